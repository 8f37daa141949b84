//! An export for somebody else's module or tool, which cannot carry every setting.

use std::collections::BTreeMap;

use super::{Export, File};
use crate::check::unsupported;
use crate::cluster::Cluster;
use crate::design::field::{Field, fields_of};
use crate::design::{Design, Path};
use crate::targets::Unsupported;
use crate::terraform::{Expr, hcl, json};

pub struct Partial {
    files: Vec<File>,
    left_out: Vec<(Path, String)>,
    /// The position of each path in `left_out`.
    positions: BTreeMap<Path, usize>,
}

impl Partial {
    /// Starts with the settings that the target cannot express, and those that match `not_carried`.
    pub fn new(cluster: &Cluster, not_carried: &'static [Unsupported]) -> Self {
        let mut partial = Self { files: Vec::new(), left_out: Vec::new(), positions: BTreeMap::new() };
        for patterns in [cluster.target.unsupported, not_carried] {
            unsupported::find(&cluster.design, patterns)
                .into_iter()
                .for_each(|(path, why)| partial.leave_out(path, why));
        }
        partial
    }

    /// A setting gets one reason, the first given for it or for what holds it.
    pub fn leave_out(&mut self, path: Path, reason: impl Into<String>) {
        if !path.lineage().any(|holder| self.positions.contains_key(&holder)) {
            self.positions.insert(path.clone(), self.left_out.len());
            self.left_out.push((path, reason.into()));
        }
    }

    /// Leaves out every option that is set and is not among `carried`, so that a new option is never dropped silently.
    pub fn carry_options(&mut self, design: &Design, carried: &[&Field], reason: &str) {
        let is_lost = |field: &&Field| carried.iter().all(|other| other.key != field.key);
        for field in fields_of(design.dialect.options).filter(is_lost).filter(|field| design.options().changes(field)) {
            self.leave_out(Design::option_path(field), reason);
        }
        for field in fields_of(design.dialect.group_options).filter(is_lost) {
            for group in design.groups.iter().filter(|group| group.options().changes(field)) {
                self.leave_out(group.option_path(field), reason);
            }
        }
    }

    /// Adds `<name>.tfvars` and `<name>.tfvars.json`. The values are literals; `Expr::Null` is written as `null`.
    pub fn add_tfvars(&mut self, name: &str, comment: &str, values: &[(&str, Expr)]) {
        let name = crate::terraform::identifier(name);
        self.files.push(File::new(format!("{name}.tfvars"), hcl::print_values(comment, values)));
        self.files.push(File::new(format!("{name}.tfvars.json"), json::print_values(values)));
    }

    /// Adds `<name>.yaml`. `comment` is our own text, never the user's.
    pub fn add_yaml(&mut self, design: &Design, name: &str, comment: &str, value: &serde_json::Value) {
        let comment: String = comment.lines().map(|line| format!("# {line}\n")).collect();
        let yaml = crate::design::write::value_to_yaml(value, design.dialect);
        self.files.push(File::new(format!("{}.yaml", crate::terraform::identifier(name)), comment + &yaml));
    }

    pub(super) fn reasons(&self, cluster: &Cluster) -> Vec<String> {
        self.left_out.iter().map(|(path, reason)| format!("{}: {reason}", path.spell(&cluster.design))).collect()
    }

    pub(super) fn into_export(self, cluster: &Cluster) -> Export {
        Export { left_out: self.reasons(cluster), files: self.files }
    }
}

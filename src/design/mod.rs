//! The design document: reading, writing, paths, edits, history and links. It knows no cloud.

pub mod edit;
pub mod field;
pub mod format;
mod group;
#[cfg(any(test, target_arch = "wasm32"))]
pub mod history;
pub mod layers;
pub mod limits;
pub mod link;
pub mod normalize;
pub mod patch;
mod path;
mod pattern;
pub mod placeholders;
#[cfg(not(target_arch = "wasm32"))]
pub mod schema;
mod settings;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod texts;
pub mod variables;
pub mod version;
pub mod workload_format;
pub mod write;

use std::collections::BTreeMap;
use std::sync::OnceLock;

use itertools::Itertools;
use serde_json::Value;

pub use self::edit::Edit;
use self::field::{Field, Kind};
use self::format::{self as f, Dialect};
pub use self::group::{Autoscaling, Disk, DiskPath, Group, Machine, Pool, Role, Shape, Taint};
pub use self::path::{Path, Step};
pub use self::pattern::Pattern;
pub use self::settings::Settings;
pub use self::texts::CloudId;
use crate::yaml::Node;
pub use crate::yaml::ReadError;

/// A document, and a typed view of it with every default filled in. Edits make a new one.
#[derive(Clone, Debug)]
pub struct Design {
    pub dialect: &'static Dialect,
    pub name: String,
    pub region: String,
    pub kubernetes: String,
    pub protect: bool,
    pub existing_cluster: Option<String>,
    pub tags: BTreeMap<String, String>,
    pub network: Network,
    pub access: Access,
    pub control_plane_zones: Vec<String>,
    pub groups: Vec<Group>,
    pub quotas: Vec<(String, u64)>,
    pub accept: Vec<Acceptance>,
    document: Value,
    variables: Vec<(Path, String)>,
    /// The document with text for its variables, if it has any.
    with_stand_ins: Option<Value>,
    /// The first group of each name, found when a path is first spelled.
    first_named: OnceLock<BTreeMap<String, usize>>,
    workload_names: OnceLock<Vec<Option<String>>>,
}

#[derive(Clone, Debug)]
pub struct Network {
    pub existing: Option<String>,
    pub cidr: String,
    pub subnets: BTreeMap<String, SubnetChoice>,
    pub nat: Nat,
    pub pods: Option<String>,
    pub services: String,
    pub dns: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct SubnetChoice {
    pub cidr: Option<String>,
    pub id: Option<String>,
    pub public_cidr: Option<String>,
    pub public_id: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nat {
    PerZone,
    Single,
    None,
}

#[derive(Clone, Debug)]
pub struct Access {
    pub public_api: bool,
    pub api_cidrs: Vec<String>,
    pub ssh_cidrs: Vec<String>,
    pub ssh_keys: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Acceptance {
    pub code: String,
    pub path: String,
    /// The summary of the one finding that it covers. Empty for any.
    pub finding: String,
    pub reason: String,
}

/// A design's YAML or JSON as a tree, before any target reads it.
pub fn parse(text: &str) -> Result<Node, ReadError> {
    crate::yaml::parse(text, &limits::TEXT)
}

impl PartialEq for Design {
    fn eq(&self, other: &Self) -> bool {
        self.document == other.document
    }
}

impl Design {
    pub fn read(root: &Node, dialect: &'static Dialect) -> Result<Self, ReadError> {
        normalize::target_of(root, &[dialect.target])?;
        Ok(Self::view(normalize::normalize(root, dialect)?, dialect).with_stand_ins())
    }

    /// Otherwise its groups join a cluster that exists.
    pub fn makes_cluster(&self) -> bool {
        self.existing_cluster.is_none()
    }

    fn view(document: Value, dialect: &'static Dialect) -> Self {
        let root = Settings(&document);
        let access = root.at("access");
        let acceptance = |entry: Settings| Acceptance {
            code: entry.at("code").string(),
            path: entry.at("path").string(),
            finding: entry.at("finding").string(),
            reason: entry.at("reason").string(),
        };
        let tags = root.pairs(&f::DESIGN_TAGS);
        let group = |(index, group)| Group::read(index, group, dialect, &tags);
        Self {
            dialect,
            name: root.at("name").string(),
            region: root.at("region").string(),
            kubernetes: root.at("kubernetes").string(),
            protect: root.flag(&f::PROTECT),
            existing_cluster: root.owned(&f::EXISTING_CLUSTER),
            network: Network::read(root.at("network"), dialect),
            access: Access {
                public_api: access.text(&f::API) == Some("public"),
                api_cidrs: access.texts(&f::API_CIDRS),
                ssh_cidrs: access.texts(&f::SSH_CIDRS),
                ssh_keys: access.texts(&f::SSH_KEYS),
            },
            control_plane_zones: root.at("control_plane").at("zones").strings(),
            groups: root.at("groups").items().enumerate().map(group).collect(),
            tags,
            quotas: root.at("quotas").entries().filter_map(|(name, n)| Some((name.clone(), n.0.as_u64()?))).collect(),
            accept: root.at("accept").items().map(acceptance).collect(),
            document,
            variables: Vec::new(),
            with_stand_ins: None,
            first_named: OnceLock::new(),
            workload_names: OnceLock::new(),
        }
    }

    pub fn document(&self) -> &Value {
        &self.document
    }

    /// The value as written, without defaults.
    pub fn get(&self, path: &Path) -> Option<&Value> {
        path.find(&self.document)
    }

    pub fn options(&self) -> Settings<'_> {
        Settings(&self.viewed()["options"])
    }

    /// The user's own monthly price for one unit of something.
    pub fn price(&self, key: &str) -> Option<f64> {
        self.document[f::PRICES.key][key].as_f64()
    }

    pub fn has_pools(&self) -> bool {
        self.groups.iter().any(|group| group.pool().is_some())
    }

    /// Whether a field is, or is in, one that Karpenter decides for its group.
    pub fn is_chosen(&self, path: &Path) -> bool {
        let group = path.group_index().and_then(|index| self.groups.get(index));
        group.is_some_and(|group| group.pool().is_some())
            && matches!(path.local_steps(), [Step::Key(key), ..] if f::CHOSEN.contains(&key.as_str()))
    }

    pub fn option_path(field: &Field) -> Path {
        Path::of("options").key(field.key)
    }

    /// The cluster's version, then that of each group that has its own.
    pub fn written_versions(&self) -> Vec<(Path, &String)> {
        let held =
            self.groups.iter().filter_map(|group| group.kubernetes.as_ref().map(|it| (group.path("kubernetes"), it)));
        [(Path::of("kubernetes"), &self.kubernetes)].into_iter().chain(held).collect()
    }

    fn first_group_named(&self, name: &str) -> Option<usize> {
        let index = || self.groups.iter().rev().map(|group| (group.name.clone(), group.index)).collect();
        self.first_named.get_or_init(index).get(name).copied()
    }

    /// What each workload goes by in a path: its name if no other has it, or else `NAMESPACE/KIND/NAME`.
    fn workload_names(&self) -> &[Option<String>] {
        use workload_format::{KIND, NAME, NAMESPACE, WORKLOADS};
        self.workload_names.get_or_init(|| {
            let entries = Settings(&self.document).at(WORKLOADS.key).items();
            let parts = entries.map(|entry| [NAMESPACE, KIND, NAME].map(|part| entry.text(&part).unwrap_or_default()));
            let choices = parts.map(|parts| [parts[2].to_owned(), parts.join("/")]).collect_vec();
            let mut uses = BTreeMap::<String, usize>::new();
            choices.iter().flatten().for_each(|name| *uses.entry(name.clone()).or_default() += 1);
            // Paths are printed, even that of a finding about a secret.
            let is_safe = |name: &String| !name.is_empty() && crate::text::secret::secret_in(name).is_none();
            choices.into_iter().map(|names| names.into_iter().take_while(is_safe).find(|it| uses[it] == 1)).collect()
        })
    }

    /// Groups in an order that reordering the design does not change: etcd first, workers last.
    pub fn groups_in_start_order(&self) -> Vec<&Group> {
        self.groups.iter().sorted_by_key(|&group| (group.role, &group.id)).collect_vec()
    }

    /// Calls `visit` with every record in the document and the fields that it may hold.
    pub fn visit_records(&self, visit: &mut dyn FnMut(&Path, &Value, &[&'static Field])) {
        self.visit(&mut Path::default(), &self.document, f::DESIGN, visit);
    }

    fn visit(
        &self,
        path: &mut Path,
        value: &Value,
        kind: Kind,
        visit: &mut dyn FnMut(&Path, &Value, &[&'static Field]),
    ) {
        match (kind, value) {
            (Kind::List(item), Value::Array(items)) => {
                for (index, value) in items.iter().enumerate() {
                    path.descend(Step::Index(index), &mut |path| self.visit(path, value, *item, visit));
                }
            }
            (Kind::Map(item), Value::Object(entries)) => {
                for (key, value) in entries {
                    path.descend(Step::Key(key.clone()), &mut |path| self.visit(path, value, *item, visit));
                }
            }
            (_, Value::Object(entries)) => {
                let fields = self.dialect.fields(kind);
                visit(path, value, &fields);
                for field in fields.iter().filter(|field| field.kind.may_hold_records()) {
                    if let Some(inner) = entries.get(field.key).filter(|inner| inner.is_object() || inner.is_array()) {
                        path.descend(Step::Key(field.key.into()), &mut |path| {
                            self.visit(path, inner, field.kind, visit)
                        });
                    }
                }
            }
            _ => {}
        }
    }
}

impl Network {
    fn read(network: Settings, dialect: &Dialect) -> Self {
        let mut subnets = BTreeMap::new();
        for (place, subnet) in network.at("subnets").entries() {
            let choice = SubnetChoice {
                cidr: subnet.0.as_str().map(str::to_owned).or_else(|| subnet.owned(&f::SUBNET_CIDR)),
                id: subnet.owned(&f::SUBNET_ID),
                public_cidr: subnet.owned(&f::PUBLIC_CIDR),
                public_id: subnet.owned(&f::PUBLIC_ID),
            };
            subnets.insert(place.clone(), choice);
        }
        Self {
            existing: network.owned(&f::EXISTING),
            cidr: network.text(&f::CIDR).unwrap_or(dialect.cidr).to_owned(),
            subnets,
            nat: match network.text(&f::NAT) {
                Some("none") => Nat::None,
                Some("single") => Nat::Single,
                _ => Nat::PerZone,
            },
            pods: network.text(&f::PODS).or(dialect.pods).map(str::to_owned),
            services: network.text(&f::SERVICES).unwrap_or(dialect.services).to_owned(),
            dns: network.owned(&f::DNS),
        }
    }
}

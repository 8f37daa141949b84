//! A child module: the root module without its providers' settings, and with the cluster's name as an input.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::{Export, Exporter, File, Module, child_readme, inputs, skeleton};
use crate::cluster::Cluster;
use crate::cluster::marks::{Marks, Part};
use crate::terraform::checks::{differs_from, fitted_names, matches, validation};
use crate::terraform::{Block, Expr, Variable, hcl, local, locals, template};

const NAME: Variable =
    Variable::text("name", "Prefixes every cloud name, so each call needs its own. A new one replaces what it names.");

/// Longer names are allowed only up to the design's own. Within this, few cloud names can need cutting.
const USUAL_NAME: usize = 40;

pub fn export(exporter: &Exporter, cluster: &Cluster, design_file: File) -> Export {
    let marks = Marks::new(&cluster.design);
    let marked = cluster.with_variables_as(&marks).with_name_as(&marks);
    let longest = cluster.facts.max_name.min(USUAL_NAME.max(cluster.design.name.len()));

    let mut module = exporter.root().tagged(&marked);
    module.variables.get_or_insert_default().insert(0, name_variable(cluster, longest));
    module.providers.iter_mut().for_each(|provider| provider.leave_to_caller());
    module.imports = None;
    (exporter.child)(&marked, &mut module);
    resolve(cluster, &marks, longest, &mut module);
    drop_unused_variables(&mut module);

    let root = exporter.root().resolved(cluster);
    let mut left_out = skeleton::left_out(cluster, &module.left_out);
    if root.imports.as_ref().is_some_and(|imports| !imports.is_empty()) {
        left_out.push("imports.tf: A child module cannot import. README.md has the blocks for its caller.".into());
    }
    let readme = child_readme::write(cluster, root, module.variables.as_deref().unwrap_or_default(), &left_out);
    let mut files = skeleton::code(&module, skeleton::HCL, &|_| true);
    files.extend([File::new("README.md", readme), design_file]);
    Export { files, left_out, refusal: None }
}

fn name_variable(cluster: &Cluster, longest: usize) -> Block {
    let slug = format!("^[a-z]([a-z0-9-]{{0,{}}}[a-z0-9])?$", longest - 2);
    let message =
        format!("A name has up to {longest} lower-case letters, digits and inner hyphens, and starts with a letter.");
    let variable = NAME.declare().set("default", &cluster.design.name).set("nullable", false);
    variable.block(validation(matches(&slug, &NAME.value()), &message))
}

/// For a target whose cloud refuses more names than are misspelled.
pub fn refuse_names(module: &mut Module, pattern: &str, message: &str) {
    if let Some(name) = module.variables.iter_mut().flatten().next() {
        *name = name.clone().block(validation(differs_from(pattern, &NAME.value()), message));
    }
}

fn resolve(cluster: &Cluster, marks: &Marks, longest: usize, module: &mut Module) {
    let names = |prefix: &str, max: usize| local(&format!("{prefix}within_{max}"), "characters");
    let may_be_cut = RefCell::new(BTreeMap::<_, BTreeSet<_>>::new());
    inputs::resolve(cluster, marks, module, &|mark| match mark {
        Part::Fitted { prefix, max, part } if prefix.len() + longest + 1 + part.len() > max => {
            may_be_cut.borrow_mut().entry((prefix.to_owned(), max)).or_default().insert(part.to_owned());
            names(prefix, max).value().index(part)
        }
        Part::Fitted { prefix, part, .. } => template([prefix.into(), NAME.value(), format!("-{part}").into()]),
        _ => NAME.value(),
    });
    let definitions = may_be_cut.take().into_iter().fold(locals(), |block, ((prefix, max), parts)| {
        let start = [Expr::from(&prefix), NAME.value()];
        block.define(&names(&prefix, max), fitted_names(&start, parts.iter().map(String::as_str).collect(), max))
    });
    let definitions = definitions.described("A cloud name that would pass its limit is cut, and ends in a hash.");
    module.variables.get_or_insert_default().extend(definitions.unless_empty());
}

/// Those that only a provider block read, such as a token.
fn drop_unused_variables(module: &mut Module) {
    let mut variables = module.variables.take().unwrap_or_default();
    let code = hcl::print("", &module.blocks_mut().map(|block| block.clone()).collect::<Vec<_>>());
    let continues =
        |rest: &str| rest.starts_with(|letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter));
    let is_read = |name: &String| code.split(&format!("var.{name}")).skip(1).any(|rest| !continues(rest));
    variables.retain(|block| block.get("default").is_some() || block.labels.first().is_none_or(is_read));
    module.variables = Some(variables);
}

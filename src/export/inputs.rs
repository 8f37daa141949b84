//! Turns the design's variables into the module's. A target sees a mark for each, and needs to know nothing of them.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::Module;
use crate::cluster::Cluster;
use crate::cluster::marks::{Marks, Part};
use crate::terraform::{Expr, Rewrite, identifier, input};

/// Puts a reference in place of each mark, and declares the variables. `name` gives the value of the other marks.
pub fn resolve(cluster: &Cluster, marks: &Marks, module: &mut Module, name: &dyn Fn(Part) -> Expr) {
    let used = RefCell::new(BTreeSet::new());
    let value = |part: Part| match part {
        Part::Text(text) => text.into(),
        Part::Variable(name) => {
            used.borrow_mut().insert(name.to_owned());
            input(name, "").1
        }
        other => name(other),
    };
    let split = |text: &str| marks.is_in(text).then(|| marks.parts(text).into_iter().map(value).collect());
    let rewrite = Rewrite { split: &split };
    module.blocks_mut().for_each(|block| rewrite.block(block));
    module.providers.iter_mut().filter_map(|provider| provider.configuration_mut()).for_each(|it| rewrite.block(it));
    let used = used.take();

    let sections = module.guide.sections.iter_mut().map(|(_, body)| body);
    let reasons = module.left_out.iter_mut().map(|(_, reason)| reason);
    sections.chain(reasons).chain(&mut module.guide.needs).for_each(|text| rewrite.prose(text));

    for (path, _) in cluster.design.variables().iter().filter(|(_, name)| !used.contains(&identifier(name))) {
        let reason = "No resource takes this variable. An id that the export has to read itself must be written out.";
        module.left_out.push((path.clone(), reason.into()));
    }
    for name in used {
        let variables = module.variables.get_or_insert_default();
        if variables.iter().all(|variable| variable.labels.first() != Some(&name)) {
            variables.push(input(&name, &description(cluster, &name)).0);
        }
    }
}

/// It says the same whatever the order or the names of the groups.
fn description(cluster: &Cluster, name: &str) -> String {
    let uses = cluster.design.variables().iter().filter(|(_, other)| identifier(other) == name);
    let fields: BTreeSet<_> =
        uses.map(|(path, _)| crate::design::Path::default().join(path.local_steps()).spell_with(None)).collect();
    format!("The value of {} in the design.", crate::text::listed(fields, "and"))
}

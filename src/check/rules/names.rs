//! The names of the cluster and its groups.

use crate::check::kit::*;
use crate::check::spelling::Spelling;
use crate::text::is_deceptive;

pub const INVALID: Rule = Rule::error(
    "invalid-name",
    CLOUD,
    invalid,
    "Cloud names come from the cluster's name and the groups' ids. A group with an id may have any name.",
);
pub const DUPLICATE: Rule = Rule::error(
    "duplicate-group",
    FORMAT,
    duplicate,
    "Paths go by a group's name and cloud resources by its id, so two groups can share neither.",
);

fn is_free(design: &Design, name: &str) -> bool {
    design.groups.iter().all(|group| group.id != name && group.name != name)
}

fn invalid(cluster: &Cluster, report: &mut Report) {
    let design = &cluster.design;
    Spelling::slug(cluster.facts.max_name).check(report, Path::of("name"), "Cluster name", &design.name);
    let spelling = if design.dialect.joiner.is_empty() { Spelling::word } else { Spelling::slug };
    let spelling = spelling(cluster.facts.max_group_id);
    for group in &design.groups {
        if !spelling.allows(&group.id) {
            let has_id = design.get(&group.path("id")).is_some();
            let (key, noun) = if has_id { ("id", "Group id") } else { ("name", "Group name") };
            let finding = spelling.refuse(report, group.path(key), noun, &group.id);
            if let Some(mended) = spelling.mend(&group.id).filter(|mended| is_free(design, mended)) {
                finding.offer_value(mended.as_str());
                if !has_id {
                    finding.offer(format!("Keep the name, with id {mended}"), [Edit::set(group.path("id"), mended)]);
                }
            }
        } else if group.name.trim().is_empty() {
            report.at(group.path("name"), "The group has no name").because("Findings and paths go by it.");
        } else if group.name.contains(is_deceptive) {
            report
                .at(group.path("name"), format!("Group name {} holds a control character", quoted(&group.name)))
                .because("It can make a terminal or a review show other text than there is.")
                .at_most(Warning)
                .offer_value(group.name.replace(is_deceptive, ""));
        }
    }
}

fn duplicate(cluster: &Cluster, report: &mut Report) {
    let design = &cluster.design;
    let names = repeats(design.groups.iter().map(|group| (group.name.clone(), group)));
    let ids = repeats(design.groups.iter().map(|group| (group.id.clone(), group)));
    let clashes = names.iter().map(|(text, group)| (text, group, group.path("name")));
    let by_id = ids.iter().map(|(text, group)| {
        (text, group, group.path(if design.get(&group.path("id")).is_some() { "id" } else { "name" }))
    });
    for (text, group, path) in clashes.chain(by_id) {
        let free = Some(format!("{text}{}{}", design.dialect.joiner, group.index + 1))
            .filter(|free| free.len() <= cluster.facts.max_group_id && is_free(design, free));
        report
            .at(path, format!("Another group is also called {}", quoted(text)))
            .because("The two would claim the same resources and paths.")
            .offer_text(free.as_deref());
    }
}

//! How a group is rolled.

use crate::check::kit::*;

pub const STALLED: Rule = Rule::error(
    "no-room-to-upgrade",
    CLOUD,
    stalled,
    "An upgrade has to add a node or stop one in order to take its first step.",
);
pub const DISRUPTIVE: Rule = Rule::warning(
    "disruptive-upgrade",
    PRACTICE,
    disruptive,
    "When half a group or more is down at once, its pods may have nowhere to go.",
);

fn stalled(cluster: &Cluster, report: &mut Report) {
    for group in cluster.design.groups.iter().filter(|group| group.max_surge == 0 && group.max_unavailable == 0) {
        let [may_add, may_stop] = (cluster.facts.upgrade_ways)(group);
        if !may_add && !may_stop {
            continue;
        }
        let finding = report
            .at(group.path("upgrade"), "An upgrade has no room to start")
            .because("With 0 extra nodes and 0 unavailable, no node can be replaced.")
            .at_most(cluster.facts.limits.stalled_upgrade);
        if may_add && !group.role.is_server() {
            finding.offer("Allow one extra node", [Edit::set(group.path("upgrade.max_surge"), 1)]);
        }
        if may_stop {
            finding.offer("Allow one node down", [Edit::set(group.path("upgrade.max_unavailable"), 1)]);
        }
    }
}

fn disruptive(cluster: &Cluster, report: &mut Report) {
    for group in cluster.design.groups.iter().filter(|group| !group.role.runs_etcd() && !group.upgrades_whole) {
        let (down, nodes) = (group.max_unavailable.min(group.nodes), group.nodes);
        // One at a time is the least that a group without extra nodes can do.
        if down > 1 && 2 * down >= nodes {
            report
                .at(group.path("upgrade.max_unavailable"), format!("An upgrade stops {down} of {nodes} nodes at once"))
                .because(format!("The group's pods have to fit on {} meanwhile.", counted(nodes - down, "node")))
                .offer_value(1)
                .safely();
        }
    }
}

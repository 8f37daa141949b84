//! The `import` blocks for pools that run already, and how their old configuration lets go of them.

use std::collections::BTreeMap;

use super::{ADOPTED_FROM, ADOPTED_POOL, INLINE, is_adopted, resource_of};
use crate::cluster::Cluster;
use crate::design::Group;
use crate::terraform::{Address, Block};
use crate::text::{counted, markdown};

pub const HEADING: &str = "Taking the pools over";

pub fn imports(cluster: &Cluster, address: fn(&Group) -> Address) -> Vec<Block> {
    let import = |group: &Group| {
        let block =
            Block::new("import").set("to", address(group).reference()).set("id", group.options().text(&ADOPTED_POOL)?);
        Some(match group.options().text(&ADOPTED_FROM) {
            Some(from) => block.described(format!("From {from}.")),
            None => block,
        })
    };
    cluster.design.groups_in_start_order().into_iter().filter_map(import).collect()
}

/// The README's section, if any pool is adopted. `updates` says what a first plan shows besides the imports.
pub fn steps(cluster: &Cluster, updates: &str) -> Option<String> {
    let mut groups = cluster.design.groups_in_start_order();
    groups.retain(|group| is_adopted(group));
    groups.first()?;
    let mut by_resource = BTreeMap::<_, Vec<_>>::new();
    let (mut blocks, mut commands, mut notes) = (String::new(), String::new(), String::new());
    for group in groups {
        let from = group.options().text(&ADOPTED_FROM).and_then(|from| from.strip_suffix(')')?.rsplit_once(" ("));
        match from.and_then(|(address, form)| Some((resource_of(address)?, address, form))) {
            Some((resource, _, INLINE)) => {
                notes += &format!("- Group {} is part of `{resource}`. {OF_CLUSTER}\n", markdown(&group.id))
            }
            Some((resource, address, form)) => by_resource.entry(resource).or_default().push((address, form)),
            None => {
                notes += &format!(
                    "- Group {} has no old address. Release its pool wherever it is managed.\n",
                    markdown(&group.id)
                )
            }
        }
    }
    for (resource, instances) in by_resource {
        if instances[0].1 == counted(instances.len() as u64, "instance") {
            blocks += &format!("removed {{\n  from = {resource}\n\n  lifecycle {{\n    destroy = false\n  }}\n}}\n");
        } else {
            commands.extend(instances.iter().map(|(at, _)| format!("tofu state rm '{}'\n", at.replace('\'', r"'\''"))));
        }
    }
    let mut text = ORDER.replace("{updates}", updates);
    if !blocks.is_empty() {
        text += &format!("\n{REMOVED}\n\n```hcl\n{blocks}```\n");
    }
    if !commands.is_empty() {
        text += &format!("\n{SOME_STAY}\n\n```sh\n{commands}```\n");
    }
    Some(format!("{text}\n{notes}"))
}

const ORDER: &str = "\
1. Back up the old state, and let nobody apply the old configuration until step 4.
2. Run `tofu plan` here, with a state of its own. It must import each adopted pool, and replace and destroy nothing.
   {updates}
3. Run `tofu apply` here.
4. Release the pools in the old configuration, as follows. Its plan must destroy nothing; then apply it. It keeps the
   cluster, the network and the nodes' accounts, so never destroy it.
";
const REMOVED: &str = "\
Delete these resources and what refers to them, and add this to the old root module. It needs Terraform 1.7 or
OpenTofu 1.10; with older ones, run `state rm` on each address.";
const SOME_STAY: &str = "Other instances of these resources stay. Take just these out of the code, and run:";
const OF_CLUSTER: &str = "Leave that resource as it is, but add `node_pool`, `node_config`, `node_locations` and \
    `node_version` to its `ignore_changes`, or it may replace the whole cluster. Never set `remove_default_node_pool`. If \
    another configuration manages the pool, release it there.";

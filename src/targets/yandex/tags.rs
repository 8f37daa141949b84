//! Where the design's own tags go. VMs have them already, as part of their group's.

use crate::cluster::Cluster;
use crate::export::Module;
use crate::targets::shared::yandex::child::is_in_folder;
use crate::terraform::identifier;

const EXCEPTION: &str = "The design's tags are labels of every resource. The target group that an instance group keeps \
    has none, since a change to them would replace the whole instance group.";

pub fn apply(cluster: &Cluster, module: &mut Module) {
    let design = &cluster.design;
    for block in module.resources_mut().filter(|block| is_in_folder(block)) {
        let mut tags = design.tags.clone();
        let is_group = block.resource_type() == "yandex_compute_instance_group";
        if let Some(group) = design.groups.iter().find(|group| is_group && identifier(&group.id) == block.labels[1]) {
            tags.iter_mut().for_each(|(key, value)| value.clone_from(&group.tags[key]));
        }
        block.supply_entries("labels", &tags);
    }
    module.guide.sections.push(("Labels", EXCEPTION.into()));
}

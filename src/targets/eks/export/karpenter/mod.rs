//! What Karpenter needs. Its chart and its pools take the Kubernetes API, so those are a command and manifests.

mod interruptions;
mod permissions;

use std::collections::BTreeMap;

use itertools::Itertools;

use super::super::karpenter::{self, DISCOVERY_TAG, OF_NODE_GROUPS, OF_THE_CLASS, VERSION, manifests};
use super::super::{options as o, placement};
use super::{CLUSTER, iam};
use crate::cluster::Cluster;
use crate::design::write::value_to_yaml;
use crate::design::{Design, Path};
use crate::export::{MANIFESTS_FILE, Module};
use crate::targets::shared::amazon::firewall;
use crate::targets::shared::amazon::iam::{Policy, Role, policy};
use crate::terraform::{Block, Expr, call, module_file, output, resource, template};

const CONTROLLER: Role = Role("karpenter");
/// EKS gives the node groups' role an access entry of its own accord, and takes it away with the last group.
const NODES: Role = Role(manifests::NODES);

pub fn add(cluster: &Cluster, module: &mut Module) {
    let design = &cluster.design;
    module.left_out.extend(left_out(design).into_iter().map(|(path, reason)| (path, reason.into())));
    let pools = karpenter::pools(design);
    if pools.is_empty() {
        return;
    }
    if karpenter::is_installed(design) {
        tag_for_discovery(cluster, module);
        module.identity.get_or_insert_default().extend(identities(cluster));
        module.pools.extend(interruptions::blocks(cluster));
        let with_own_class = pools.iter().filter(|pool| !pool.options().changes(&o::NODE_CLASS));
        module.pools.extend(with_own_class.filter_map(|pool| placement::block(cluster, pool)));
        module.outputs.push(output("karpenter_command", "Installs or upgrades Karpenter.", command()));
    }
    let documents = manifests::all(cluster);
    let text = match cluster.has_inputs() {
        true => call("join", ["---\n".into(), documents.iter().map(|it| call("yamlencode", [it.into()])).collect()]),
        false => {
            module.manifests = Some(documents.iter().map(|it| value_to_yaml(it, design.dialect)).join("---\n"));
            call("file", [module_file(MANIFESTS_FILE)])
        }
    };
    module.outputs.push(output("karpenter_manifests", "Karpenter's pools, for kubectl apply.", text));
}

fn tag_for_discovery(cluster: &Cluster, module: &mut Module) {
    let tag = BTreeMap::from([(DISCOVERY_TAG.to_owned(), cluster.design.name.clone())]);
    let is_for_nodes = |block: &&mut Block| match block.resource_type() {
        "aws_subnet" => block.labels[1].starts_with("private-"),
        "aws_security_group" => block.labels[1] == firewall::NODES.0,
        _ => false,
    };
    module.resources_mut().filter(is_for_nodes).for_each(|block| block.supply_entries("tags", &tag));
}

fn identities(cluster: &Cluster) -> Vec<Block> {
    let mut blocks = iam::of_nodes(cluster, NODES);
    blocks.extend([
        NODES.profile(cluster),
        resource("aws_eks_access_entry", NODES.0)
            .declare()
            .described("Without an entry of this type, machines start and never join.")
            .set("cluster_name", CLUSTER.attribute("name"))
            .set("principal_arn", NODES.address().attribute("arn"))
            .set("type", "EC2_LINUX"),
        iam::pod_role(cluster, CONTROLLER),
        policy(Policy(CONTROLLER, "nodes"), permissions::statements(cluster)),
        iam::pod_identity(CONTROLLER, "karpenter"),
    ]);
    blocks
}

fn command() -> Expr {
    template([
        format!(
            "helm upgrade --install karpenter oci://public.ecr.aws/karpenter/karpenter --version {VERSION} --wait \
             --namespace kube-system --kube-context "
        )
        .into(),
        CLUSTER.attribute("arn"),
        " --set-string settings.clusterName=".into(),
        CLUSTER.attribute("name"),
        " --set-string settings.interruptionQueue=".into(),
        interruptions::QUEUE.attribute("name"),
        " --set controller.resources.requests.cpu=1 --set controller.resources.requests.memory=1Gi".into(),
    ])
}

/// The settings that a group has and that its kind has no use for.
pub fn left_out(design: &Design) -> Vec<(Path, &'static str)> {
    let mut found = Vec::new();
    for group in &design.groups {
        let options = group.options();
        let mut add = |keys: &str, reason| {
            let paths = keys.split_whitespace().map(|keys| group.path(keys));
            found.extend(paths.filter(|path| design.get(path).is_some()).map(|path| (path, reason)));
        };
        if group.pool().is_none() {
            let set = o::OF_POOLS.iter().filter(|field| options.changes(field));
            set.for_each(|field| add(&format!("options.{}", field.key), "Only a Karpenter pool has it."));
            continue;
        }
        add(OF_NODE_GROUPS, "A Karpenter pool has no such setting.");
        if options.changes(&o::NODE_CLASS) {
            const REASON: &str = "The pool's node_class decides this, and the export does not hold that class.";
            add(OF_THE_CLASS, REASON);
            found.extend((group.own_tags.is_empty() && !design.tags.is_empty()).then(|| (group.path("tags"), REASON)));
        }
    }
    found
}

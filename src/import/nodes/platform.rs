//! What a platform puts on its nodes, and what Kubernetes and its usual add-ons do everywhere.

use super::{Node, Taint};
use crate::import::{Draft, Sheet};
use crate::terraform::eval::Value;
use crate::text::quoted;

pub struct Platform {
    /// No node may pass for two platforms.
    pub runs: fn(&Node) -> bool,
    /// The first that a node has names its pool. Nodes without any are grouped by what they have in common.
    pub pool_labels: &'static [&'static str],
    /// A pool's name without what was generated for it.
    pub pool_stem: fn(&str) -> &str,
    pub cluster_name: fn(&Node) -> Option<String>,
    /// For nodes that name a zone and no region.
    pub region_of: fn(zone: &str) -> Option<String>,
    /// Labels and values, of which any marks a spot node. Empty where nodes do not show it.
    pub spot_labels: &'static [(&'static str, &'static str)],
    /// Space-separated keys, and domains whose every key it sets, in subdomains too.
    pub own_labels: &'static str,
    pub is_own_taint: fn(&Node, &Taint) -> bool,
    /// Says what the node is, after "3 nodes", if no group can stand for it.
    pub foreign: fn(&Node) -> Option<&'static str>,
    /// How those versions' builds start that a design gives in full.
    pub pinned_build: Option<&'static str>,
    /// Whether a node's limit of pods is a setting of its pool, and not one that follows from its machine.
    pub pods_are_chosen: bool,
    /// Sets what only this platform's labels say of a pool's nodes, the most usual of which is first.
    pub describe_pool: fn(&[&Node], &mut Sheet),
    pub describe_cluster: fn(&mut Draft, &Value),
}

/// Of Kubernetes, its autoscalers and the drivers that label nodes by themselves.
const COMMON_LABELS: &str = "kubernetes.io/hostname kubernetes.io/arch kubernetes.io/os kubernetes.io/role beta.kubernetes.io \
    topology.kubernetes.io node-role.kubernetes.io feature.node.kubernetes.io node.kubernetes.io/instance-type \
    node.kubernetes.io/windows-build node.kubernetes.io/exclude-from-external-load-balancers node.kubernetes.io/kube-proxy-ds-ready \
    node.kubernetes.io/masq-agent-ds-ready projectcalico.org/ds-ready plan.upgrade.cattle.io";

/// They tell a node's condition, or that something is at work on it.
const PASSING_TAINTS: &str = "node.kubernetes.io/not-ready node.kubernetes.io/unreachable node.kubernetes.io/unschedulable \
    node.kubernetes.io/memory-pressure node.kubernetes.io/disk-pressure node.kubernetes.io/pid-pressure \
    node.kubernetes.io/network-unavailable node.kubernetes.io/out-of-service node.cloudprovider.kubernetes.io \
    ToBeDeletedByClusterAutoscaler DeletionCandidateOfClusterAutoscaler cluster-autoscaler.kubernetes.io karpenter.sh \
    aws-node-termination-handler node-role.kubernetes.io/control-plane node-role.kubernetes.io/controlplane \
    node-role.kubernetes.io/master node-role.kubernetes.io/etcd";

fn is_among(key: &str, listed: &str) -> bool {
    let domain = key.split_once('/').map_or("", |(domain, _)| domain);
    let is_under = |known: &str| domain.strip_suffix(known).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
    listed.split_whitespace().any(|known| known == key || is_under(known))
}

impl Platform {
    /// What every platform must state. The rest starts as it is for plain Kubernetes.
    pub const fn new(runs: fn(&Node) -> bool) -> Self {
        Self {
            runs,
            pool_labels: &[],
            pool_stem: |name| name,
            cluster_name: |_| None,
            region_of: |zone| zone.rsplit_once('-').map(|(region, _)| region.into()),
            spot_labels: &[],
            own_labels: "",
            is_own_taint: |_, _| false,
            foreign: |_| None,
            pinned_build: None,
            pods_are_chosen: true,
            describe_pool: |_, _| {},
            describe_cluster: |_, _| {},
        }
    }

    pub(super) fn pool<'a>(&self, node: &'a Node) -> Option<&'a str> {
        self.pool_labels.iter().find_map(|key| node.label(key))
    }

    pub(super) fn is_spot(&self, node: &Node) -> bool {
        self.spot_labels.iter().any(|(key, value)| node.label(key) == Some(value))
    }

    /// Those that somebody chose.
    pub(super) fn labels<'a>(&self, node: &'a Node) -> Vec<(&'a str, &'a str)> {
        // NVIDIA's feature discovery writes dozens; people set only the likes of `nvidia.com/gpu`.
        let is_discovered = |key: &str| key.strip_prefix("nvidia.com/").is_some_and(|name| name.contains('.'));
        let is_given = |key: &str| is_among(key, COMMON_LABELS) || is_among(key, self.own_labels) || is_discovered(key);
        node.labels.iter().map(|(key, value)| (&**key, &**value)).filter(|(key, _)| !is_given(key)).collect()
    }

    pub(super) fn taints<'a>(&self, node: &'a Node) -> Vec<&'a Taint> {
        let keeps_pods_off = |taint: &Taint| node.role().is_server() && taint.reserves_server();
        let is_given = |taint| keeps_pods_off(taint) || (self.is_own_taint)(node, taint);
        node.taints.iter().filter(|taint| !is_among(&taint.key, PASSING_TAINTS) && !is_given(taint)).collect()
    }

    pub(super) fn why_left_out(&self, node: &Node) -> Option<String> {
        match node.label("karpenter.sh/nodepool").or(node.label("karpenter.sh/provisioner-name")) {
            Some(pool) => Some(format!("of Karpenter's pool {}: import its manifests instead", quoted(pool))),
            None if node.label("kubernetes.io/os") == Some("windows") => {
                Some("with Windows: a design's run Linux".into())
            }
            None => (self.foreign)(node).map(str::to_owned),
        }
    }
}

//! `fit --format kubernetes`: the nodes and the platform's workloads that the model assumes, as manifests.

use serde_json::{Value, json};

use crate::cli::{Refusal, tell};
use crate::cluster::Cluster;
use crate::cluster::setup::{CLUSTER_CRITICAL, NODE_CRITICAL, NodeSetup};
use crate::design::write::value_to_yaml;
use crate::figures::fit::pools::{self, Pool};
use crate::figures::fit::{Roster, limits::MAX_NODES};
use crate::text::{grouped, quoted, slug};
use crate::workloads::{
    Budget, HOSTNAME, NodeTerm, PodTerm, Requirement, Selector, Share, Spread, Test, Toleration, Workload, quantity,
};

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";

pub fn manifests(cluster: &Cluster, setup: &NodeSetup, given: &[Workload]) -> Result<String, Refusal> {
    if cluster.layout.nodes().now > MAX_NODES {
        return Err(Refusal(format!("The design has more than {} nodes, which is the limit.", grouped(MAX_NODES))));
    }
    for group in cluster.design.groups.iter().filter(|group| cluster.placement(group).hardware.is_none()) {
        tell(&format!("note: The nodes of {} are left out, since their machine is unknown.", quoted(&group.name)));
    }
    let (pools, roster) = (pools::of(cluster, setup), Roster::new(cluster, setup, given));
    let each = pools.iter().flat_map(|pool| (0..pool.nodes).map(move |_| pool));
    let nodes = each.zip(1..).map(|(pool, number)| node(cluster, pool, number));
    let workloads = roster.assumed().iter().flat_map(|workload| {
        [controller(workload)].into_iter().chain(workload.budgets.iter().map(|it| budget(workload, it)))
    });
    let document = |object| format!("---\n{}", value_to_yaml(&without_blanks(object), cluster.design.dialect));
    Ok(nodes.chain(workloads).map(document).collect())
}

/// The number runs through the cluster, so names differ whatever the groups are called.
fn node(cluster: &Cluster, pool: &Pool, number: u64) -> Value {
    let stem = slug(&format!("{}-{}", cluster.design.groups[pool.group].id, pool.zone), 57);
    let name = format!("{}-{number}", stem.as_deref().unwrap_or("node"));
    let mut labels = pool.labels.clone();
    labels.insert(HOSTNAME.into(), name.clone());
    let taints = pool.taints.iter().map(|it| json!({"key": it.key, "value": filled(&it.value), "effect": it.effect}));
    json!({
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": name, "labels": labels},
        "spec": {"taints": taints.collect::<Value>()},
        "status": {"allocatable": quantities(pool.allocatable.iter().map(|(resource, amount)| (*resource, *amount)))},
    })
}

fn quantities<'a>(amounts: impl Iterator<Item = (&'a str, u64)>) -> Value {
    amounts.map(|(resource, amount)| (resource, quantity::spell(resource, amount))).collect()
}

fn controller(workload: &Workload) -> Value {
    let ports = workload.host_ports.iter().map(
        |it| json!({"containerPort": it.port, "hostPort": it.port, "hostIP": it.address, "protocol": it.protocol}),
    );
    let requests = quantities(workload.requests.iter().map(|(resource, amount)| (resource.as_str(), *amount)));
    let container = json!({
        "name": "main",
        "image": "pause",
        "ports": ports.collect::<Value>(),
        "resources": {"requests": requests},
    });
    let class = match workload.priority {
        NODE_CRITICAL => Some("system-node-critical"),
        CLUSTER_CRITICAL => Some("system-cluster-critical"),
        _ => None,
    };
    let pod = json!({
        "priorityClassName": class,
        "nodeSelector": workload.node_selector,
        "affinity": {
            "nodeAffinity": node_affinity(&workload.node_affinity),
            "podAffinity": pod_terms(workload, &workload.pod_affinity),
            "podAntiAffinity": pod_terms(workload, &workload.pod_anti_affinity),
        },
        "tolerations": workload.tolerations.iter().map(toleration).collect::<Value>(),
        "topologySpreadConstraints": workload.spread.iter().map(|it| spread(workload, it)).collect::<Value>(),
        "containers": [container],
    });
    json!({
        "apiVersion": "apps/v1",
        "kind": workload.kind,
        "metadata": {"name": workload.name, "namespace": workload.namespace},
        "spec": {
            "replicas": (!workload.is_daemon()).then_some(workload.replicas),
            "selector": pods(workload, None),
            "template": {"metadata": {"labels": workload.labels}, "spec": pod},
        },
    })
}

fn budget(workload: &Workload, budget: &Budget) -> Value {
    let share = |share: Share| match share {
        Share::Pods(pods) => Value::from(pods),
        Share::Percent(_) => share.to_string().into(),
    };
    json!({
        "apiVersion": "policy/v1",
        "kind": "PodDisruptionBudget",
        "metadata": {"name": budget.name, "namespace": workload.namespace},
        "spec": {
            "minAvailable": budget.min_available.map(share),
            "maxUnavailable": budget.max_unavailable.map(share),
            "selector": pods(workload, None),
        },
    })
}

fn toleration(it: &Toleration) -> Value {
    json!({
        "key": filled(&it.key),
        "operator": if it.value.is_some() { "Equal" } else { "Exists" },
        "value": it.value,
        "effect": filled(&it.effect),
        "tolerationSeconds": it.seconds,
    })
}

fn node_affinity(terms: &[NodeTerm]) -> Value {
    let required = terms.iter().filter(|term| term.weight.is_none()).map(|term| expressions(&term.selector));
    let preferred = terms
        .iter()
        .filter_map(|term| Some(json!({"weight": term.weight?, "preference": expressions(&term.selector)})));
    json!({REQUIRED: {"nodeSelectorTerms": required.collect::<Value>()}, PREFERRED: preferred.collect::<Value>()})
}

fn pod_terms(workload: &Workload, terms: &[PodTerm]) -> Value {
    let term = |it: &PodTerm| {
        let selector = pods(workload, it.selector.as_ref());
        json!({"topologyKey": it.topology, "labelSelector": selector, "namespaces": it.namespaces})
    };
    let required = terms.iter().filter(|it| it.weight.is_none()).map(term);
    let preferred = terms.iter().filter_map(|it| Some(json!({"weight": it.weight?, "podAffinityTerm": term(it)})));
    json!({REQUIRED: required.collect::<Value>(), PREFERRED: preferred.collect::<Value>()})
}

fn spread(workload: &Workload, it: &Spread) -> Value {
    json!({
        "topologyKey": it.topology,
        "labelSelector": pods(workload, it.selector.as_ref()),
        "maxSkew": it.max_skew,
        "whenUnsatisfiable": if it.strict { "DoNotSchedule" } else { "ScheduleAnyway" },
        "minDomains": (it.min_domains > 1).then_some(it.min_domains),
        "nodeAffinityPolicy": (!it.honor_affinity).then_some("Ignore"),
        "nodeTaintsPolicy": it.honor_taints.then_some("Honor"),
    })
}

fn pods(workload: &Workload, selector: Option<&Selector>) -> Value {
    selector.map_or_else(|| json!({"matchLabels": workload.labels}), expressions)
}

fn expressions(selector: &Selector) -> Value {
    let expression = |Requirement { key, test }: &Requirement| {
        let (operator, values) = match test {
            Test::In(values) => ("In", values.clone()),
            Test::NotIn(values) => ("NotIn", values.clone()),
            Test::Exists => ("Exists", Vec::new()),
            Test::Absent => ("DoesNotExist", Vec::new()),
            Test::Above(bound) => ("Gt", vec![bound.to_string()]),
            Test::Below(bound) => ("Lt", vec![bound.to_string()]),
        };
        json!({"key": key, "operator": operator, "values": values})
    };
    json!({"matchExpressions": selector.0.iter().map(expression).collect::<Value>()})
}

fn filled(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}

/// Drops each null, and each list or map that holds nothing else.
fn without_blanks(value: Value) -> Value {
    match value {
        Value::Array(items) if items.is_empty() => Value::Null,
        Value::Array(items) => items.into_iter().map(without_blanks).collect(),
        Value::Object(entries) => {
            let entries = entries.into_iter().map(|(key, value)| (key, without_blanks(value)));
            let kept: serde_json::Map<_, _> = entries.filter(|(_, value)| !value.is_null()).collect();
            if kept.is_empty() { Value::Null } else { kept.into() }
        }
        scalar => scalar,
    }
}

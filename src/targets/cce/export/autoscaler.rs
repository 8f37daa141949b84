//! The add-on without which no pool scales.

use super::addresses::{CLUSTER, lookup, named};
use super::{groups, telekom_url};
use crate::cluster::Cluster;
use crate::targets::cce::cloud::{ADDON, ADDON_TEMPLATE, Cloud, PROJECT};
use crate::targets::cce::{flavor, nodes, options as o};
use crate::terraform::{Block, Expr, Variable, call, object};

const VERSION: Variable = Variable::text(
    "autoscaler_version",
    "A release of the autoscaler add-on for this Kubernetes version, as CCE's console lists them.",
);

/// Open Telekom Cloud's releases of April 2026, by Kubernetes minor.
const TELEKOM_VERSIONS: [(u64, &str); 3] = [(33, "1.33.31"), (32, "1.32.38"), (31, "1.31.62")];

/// An existing cluster may have the add-on, and CCE refuses a second one.
fn is_needed(cluster: &Cluster) -> bool {
    cluster.design.makes_cluster() && cluster.design.groups.iter().any(nodes::scales)
}

pub fn usual_version(cloud: Cloud, minor: u64) -> Option<&'static str> {
    TELEKOM_VERSIONS.iter().find(|(known, _)| *known == minor && cloud == Cloud::Telekom).map(|(_, version)| *version)
}

fn known_version(cluster: &Cluster) -> Option<&str> {
    let given = cluster.design.options().text(&o::AUTOSCALER_VERSION);
    given.or_else(|| usual_version(Cloud::of(&cluster.design), cluster.version()?.minor))
}

pub fn variables(cluster: &Cluster) -> Vec<Block> {
    let is_asked = is_needed(cluster) && known_version(cluster).is_none();
    is_asked.then(|| VERSION.declare()).into_iter().collect()
}

pub fn blocks(cluster: &Cluster) -> Vec<Block> {
    if !is_needed(cluster) {
        return Vec::new();
    }
    let (design, cloud) = (&cluster.design, Cloud::of(&cluster.design));
    let version = known_version(cluster).map_or_else(|| VERSION.value(), Expr::from);
    let cluster_id = CLUSTER.of(cluster).attribute("id");
    let project = lookup(cluster, PROJECT, "current");
    let project_id = project.attribute(cloud.pick(["id", "projects[0].id", "id"]));
    // Open Telekom Cloud's provider gives the project that it is signed in to.
    let project = project.declare().when(cloud != Cloud::Telekom, |block| block.set("name", &design.region));
    let settings = object([
        ("cluster_id", cluster_id.clone()),
        ("tenant_id", project_id),
        ("expander", "priority".into()),
        ("maxNodesTotal", flavor::node_limit(design).into()),
        ("scaleDownEnabled", design.options().flag(&o::SCALE_DOWN).into()),
        ("scaleUpUnscheduledPodEnabled", true.into()),
    ]);
    let published = lookup(cluster, ADDON_TEMPLATE, "autoscaler");
    let (template, values) = match cloud {
        Cloud::Telekom => {
            let basic = object([
                ("region", Expr::from(&design.region)),
                ("cceEndpoint", telekom_url("cce", &design.region).into()),
                ("ecsEndpoint", telekom_url("ecs", &design.region).into()),
                ("swr_addr", published.attribute("swr_addr")),
                ("swr_user", published.attribute("swr_user")),
            ]);
            (
                published.declare().set("addon_name", "autoscaler").set("addon_version", &version),
                Block::new("values").set("basic", basic).set("custom", settings),
            )
        }
        _ => (
            published.declare().set("cluster_id", &cluster_id).set("name", "autoscaler").set("version", &version),
            over_defaults(cloud, published.attribute("spec"), settings),
        ),
    };
    let addon = named(cluster, ADDON, "autoscaler")
        .declare()
        .set("cluster_id", cluster_id)
        .set("template_name", "autoscaler")
        .set(cloud.pick(["template_version", "version", "version"]), version)
        .block(values)
        .note("Its pods need nodes to run on.")
        .set("depends_on", groups::addresses(cluster));
    vec![project, template, addon]
}

/// The template's own values with `settings` on top, as the JSON that two of the providers take.
fn over_defaults(cloud: Cloud, spec: Expr, settings: Expr) -> Block {
    let defaults = call("jsondecode", [spec]);
    let part = |keys| defaults.attribute(keys);
    let key = |name: &str| format!("{name}{}", if cloud == Cloud::Huawei { "_json" } else { "" });
    Block::new("values")
        .set_named(key("basic"), call("jsonencode", [part("basic")]))
        .set_named(key("custom"), call("jsonencode", [call("merge", [part("parameters.custom"), settings])]))
        .set_named(key("flavor"), call("jsonencode", [part("parameters.flavor2")]))
}

//! The cluster's own settings and its network.

use super::{any, kind, of_kind};
use crate::design::version::Version;
use crate::import::{Absent, Draft, Sheet};
use crate::targets::cce::options as o;
use crate::terraform::eval::{Config, Value};

pub const READ: &str = "name region description cluster_type cluster_version flavor_id authentication_mode annotations \
    extend_param vpc_id subnet_id highway_subnet_id container_network_type container_network_cidr eni_subnet_id \
    eni_subnet_cidr kubernetes_svc_ip_range service_network_cidr kube_proxy_mode eip masters multi_az \
    api_access_trustlist cluster_name cluster_desc cluster_eip cluster_flavor availability_zone network_id node_os \
    node_runtime key_pair nodes_list node_pool_list";

pub fn read(config: &Config, cluster: &Value, draft: &mut Draft) {
    masters(cluster, draft);
    let sheet = &mut draft.cluster;
    let written = cluster.get("cluster_version");
    // A suffix such as -r0 is CCE's own build.
    let version = written.text().and_then(|text| text.trim_start_matches('v').split('-').next().map(str::to_owned));
    sheet.take("kubernetes", version.filter(|text| Version::parse(text).is_some()), &written, Absent::Skip);
    for (field, names) in [
        (&o::CLUSTER_TYPE, "cluster_type"),
        (&o::DESCRIPTION, "description cluster_desc"),
        (&o::ANNOTATIONS, "annotations"),
        (&o::EXTEND_PARAM, "extend_param"),
        (&o::NETWORK_TYPE, "container_network_type"),
        (&o::HIGHWAY_SUBNET_ID, "highway_subnet_id"),
        (&o::PROXY_MODE, "kube_proxy_mode"),
        (&o::NODE_OS, "node_os"),
        (&o::NODE_RUNTIME, "node_runtime"),
        (&o::KEY_PAIR, "key_pair"),
    ] {
        sheet.option(field, &any(cluster, names));
    }
    let address = any(cluster, "eip cluster_eip");
    if !address.is_null() && address.text().is_none_or(|text| !text.is_empty()) {
        sheet.set("access.api", "public", &address);
        if config.follow(&address).and_then(kind).is_none() {
            sheet.option(&o::EIP, &address);
        }
    }
    sheet.texts("access.api_cidrs", &cluster.get("api_access_trustlist"), Absent::Skip);
    network(config, cluster, &draft.region, sheet);
}

/// A flavor such as `cce.s2.small` gives the number of masters and the cluster's size.
fn masters(cluster: &Value, draft: &mut Draft) {
    const KEYS: &str = "control_plane.zones";
    let flavor = any(cluster, "flavor_id cluster_flavor");
    let name = flavor.text().unwrap_or_default();
    let size = name.rsplit_once('.').map_or(flavor.clone(), |(_, size)| flavor.with_text(size));
    draft.cluster.option(&o::CLUSTER_SIZE, &size);
    let listed = cluster.get("masters");
    let zones: Vec<_> = listed.items().iter().map(|master| master.get("availability_zone")).collect();
    match (zones.first(), zones.iter().map(Value::text).collect::<Option<Vec<_>>>()) {
        (Some(first), Some(known)) => draft.cluster.set(KEYS, known, first),
        _ if name.is_empty() => {}
        _ => {
            let count = if name.contains("1.") { 1 } else { 3 };
            let is_spread = cluster.get("multi_az").flag() == Some(true)
                || cluster.get("extend_param.clusterAZ").text().is_some_and(|zone| zone == "multi_az");
            let zones = draft.some_zones(if is_spread { 3 } else { 1 });
            let zones: Vec<_> = zones.into_iter().cycle().take(count).collect();
            match is_spread {
                true => draft.cluster.assume(KEYS, zones, &flavor, "the masters are spread over zones"),
                false => draft.cluster.placeholder(KEYS, zones, &listed),
            }
        }
    }
}

fn network(config: &Config, cluster: &Value, region: &str, sheet: &mut Sheet) {
    let range_of =
        |id: &Value| config.follow(id).filter(|made| kind(made).is_some()).map(|made| made.value.get("cidr"));
    let (vpc, subnet, pods) =
        (cluster.get("vpc_id"), any(cluster, "subnet_id network_id"), cluster.get("eni_subnet_id"));
    match range_of(&vpc) {
        Some(range) => sheet.text("network.cidr", &range, Absent::Skip),
        None => sheet.text("network.existing", &vpc, Absent::Skip),
    }
    match range_of(&subnet) {
        Some(range) => {
            sheet.text(&format!("network.subnets.{region}"), &range, Absent::Skip);
            if of_kind(config, &["nat_gateway"]).next().is_none() {
                sheet.assume("network.nat", "none", &subnet, "the files hold no NAT gateway");
            }
        }
        None => sheet.text(&format!("network.subnets.{region}.id"), &subnet, Absent::Skip),
    }
    let pod_range = range_of(&pods).unwrap_or_else(|| {
        sheet.option(&o::POD_SUBNET_ID, &pods);
        any(cluster, "eni_subnet_cidr container_network_cidr")
    });
    sheet.text("network.pods", &pod_range, Absent::Skip);
    sheet.text("network.services", &any(cluster, "kubernetes_svc_ip_range service_network_cidr"), Absent::Skip);
}

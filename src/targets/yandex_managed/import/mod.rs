//! Reads managed clusters and their node groups.

mod cluster;
mod node_group;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use itertools::Itertools;

use self::node_group::Home;
use super::export::node_group::KIND as GROUP;
use crate::import::{Absent, Draft, Found, Importer};
use crate::targets::shared::takeover::ADOPTION;
use crate::targets::shared::takeover::homes::Kinds;
use crate::targets::shared::yandex::import::network;
use crate::terraform::eval::{Config, Resource, Value};

pub static IMPORTER: Importer = Importer {
    facts: &super::FACTS,
    example: || super::TARGET.example(),
    api_groups: &[],
    stand_ins: &[],
    zone_lookups: &[],
    adoption: ADOPTION,
    is_fallback: false,
    find,
    read,
};

const CLUSTER: &str = "yandex_kubernetes_cluster";
const LOOKUP: &str = "data.yandex_kubernetes_cluster";
const KINDS: Kinds = Kinds { cluster: CLUSTER, lookup: LOOKUP, pool: GROUP, link: "cluster_id" };

fn find(config: &Config) -> Vec<Found> {
    let found = |anchor: &Resource| {
        let id = anchor.value.get(KINDS.link);
        let name = if anchor.kind == GROUP { id } else { anchor.value.get("name").or(id) };
        let of_groups = KINDS
            .pools(config, anchor)
            .into_iter()
            .flat_map(|group| group.value.get("allocation_policy.location").items());
        let places = cluster::masters(&anchor.value).into_iter().chain(of_groups);
        let zone =
            places.map(|place| zone_of(config, &place)).find_or_first(|zone| zone.text().is_some()).unwrap_or_default();
        let region = zone.text().and_then(|text| Some(zone.with_text(text.rsplit_once('-')?.0)));
        Found { name, label: anchor.name.clone(), region: region.unwrap_or(zone), anchor: anchor.value.link }
    };
    KINDS.anchors(config).into_iter().map(found).collect()
}

/// A location's own zone, its subnet's, or else the provider's.
fn zone_of(config: &Config, place: &Value) -> Value {
    let of_subnet =
        config.follow(&place.get("subnet_id")).map(|subnet| network::zone_or_default(config, &subnet.value));
    place.get("zone").or(of_subnet.unwrap_or_default()).or(network::zone_or_default(config, place))
}

fn read(config: &Config, found: &Found, draft: &mut Draft) {
    let Some(anchor) = found.anchor.map(|at| &config.resources[at]) else { return };
    let (groups, is_whole) = (KINDS.pools(config, anchor), anchor.kind == CLUSTER && !draft.adopts);
    let block = if anchor.kind == GROUP { anchor.value.absent() } else { anchor.value.clone() };
    let of_groups = groups.iter().map(|group| group.value.get("version")).max_by_key(Value::text).unwrap_or_default();
    let own = block.get("master.version");
    let version = if own.is_unknown() && anchor.kind == LOOKUP { of_groups } else { own.or(of_groups) };
    draft.cluster.text("kubernetes", &version, Absent::Placeholder((IMPORTER.example)().kubernetes.into()));

    let masters = cluster::place(config, &block, draft);
    let home = Home {
        name: &found.name,
        version,
        is_whole,
        masters: &masters,
        design_tags: cluster::design_tags(config, &block),
    };
    let mut interfaces = groups.iter().map(|group| home.read(config, group, draft)).collect_vec();
    let sheet = &mut draft.cluster;
    if !draft.adopts {
        node_group::ssh_keys(&groups, sheet);
    }
    if is_whole {
        interfaces.push(masters);
        network::read(config, &interfaces, sheet);
        return cluster::read(config, &block, &interfaces, sheet);
    }
    sheet.text("existing_cluster", &found.name, Absent::Placeholder("your-cluster".into()));
    if let Some(name) = sheet.get("name").cloned().filter(|_| found.name.text().is_some()) {
        sheet.assume("name", name, &found.name, "the groups are for that cluster");
    }
    cluster::pod_network(&block, sheet);
    if anchor.kind == CLUSTER {
        block.consume_all();
        sheet.leave_out(&block, "the cluster and its network, which stay in the old configuration");
    } else if !draft.adopts {
        network::read(config, &interfaces, sheet);
    }
}

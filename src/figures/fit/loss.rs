//! A zone goes dark. Its nodes stay registered, and its volumes stay where they are.

use super::Cause;
use super::pools::Pool;
use super::state::{State, Status};
use crate::cluster::Cluster;
use crate::design::Taint;
use crate::figures::outage;
use crate::workloads::{BARE_POD, Workload};

pub struct Loss<'a> {
    pub zone: &'a str,
    /// For each pool. Where the cloud places a group's odd node, it is in this zone.
    pub sizes: Vec<u64>,
    api_is_up: bool,
    /// A new node needs the API, and a way to the internet.
    pub can_scale: bool,
}

pub fn losses<'a>(cluster: &'a Cluster, pools: &[Pool]) -> Vec<Loss<'a>> {
    let nat_zone = (cluster.facts.figures.only_nat_zone)(cluster);
    let losses = cluster.layout.zones.iter().zip(outage::drill(cluster)).map(|(zone, outage)| {
        let mut sizes: Vec<u64> = pools.iter().map(|pool| pool.nodes).collect();
        for (position, pool) in pools.iter().enumerate().filter(|(_, pool)| pool.zone == *zone) {
            let placement = &cluster.layout.groups[pool.group];
            if placement.at_worst_in(zone) > pool.nodes {
                sizes.swap(position, position - pool.position);
            }
        }
        // A design without masters has its own finding; its pods are placed as if it had some.
        let has_masters = cluster.etcd_members() > 0 || !cluster.design.control_plane_zones.is_empty();
        let api_is_up = outage.control_plane_up || !has_masters;
        Loss { zone, sizes, api_is_up, can_scale: api_is_up && nat_zone != Some(zone) }
    });
    losses.collect()
}

impl State<'_> {
    pub fn without(&self, loss: &Loss) -> Self {
        let (mut state, problem) = (self.clone(), self.problem);
        state.lost_zone = problem.zones.iter().position(|zone| *zone == loss.zone);
        for (node, host) in self.nodes.iter().enumerate() {
            if host.status != Status::Open || state.lost_zone != Some(problem.zone_of[host.pool]) {
                continue;
            }
            state.close_node(node);
            for pod in self.guests(node) {
                match kept_down(&problem.workloads[self.pods[pod].workload], loss) {
                    Some(cause) => state.down.push((pod, cause)),
                    None => state.pending.push(pod),
                }
                state.unbind(pod);
                state.pods[pod].is_displaced = true;
            }
        }
        if loss.api_is_up {
            state.settle();
        }
        state
    }
}

/// The taint that evicts a lost node's pods.
pub fn unreachable() -> Taint {
    Taint { key: "node.kubernetes.io/unreachable".into(), value: String::new(), effect: "NoExecute".into() }
}

pub fn stays_on_lost_node(workload: &Workload) -> bool {
    workload.tolerations.iter().find(|it| it.covers(&unreachable())).is_some_and(|it| it.seconds.is_none())
}

fn kept_down(workload: &Workload, loss: &Loss) -> Option<Cause> {
    match workload.kind.as_str() {
        _ if !loss.api_is_up => Some(Cause::ApiDown),
        BARE_POD => Some(Cause::NoController),
        _ => stays_on_lost_node(workload).then_some(Cause::StaysOnLostNode),
    }
}

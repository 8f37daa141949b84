//! These place pods on plain nodes, so that no platform's own pods blur the arithmetic.

mod changes;
mod properties;
mod rules;

use super::*;
use crate::testing::{cluster, read};
use crate::workloads;

/// Six nodes with 1.93 vCPU each.
const WEB: &str = "{name: web, role: worker, zones: *all, nodes: 6, machine: m5.large, labels: {tier: web}}";
const GROWING: &str =
    "{name: web, role: worker, zones: *all, nodes: 6, autoscaling: {min: 3, max: 12}, machine: m5.large}";

fn design(groups: &str, workloads: &str) -> Cluster {
    let text = format!(
        "zonewright: 1\nname: shop\ntarget: eks\nregion: us-east-2\nkubernetes: '1.36'
control_plane: {{zones: &all [us-east-2a, us-east-2b, us-east-2c]}}\ngroups: [{groups}]\nworkloads: [{workloads}]"
    );
    cluster(&read(&text).unwrap())
}

fn fit_on(cluster: &Cluster, setup: &NodeSetup) -> Fit {
    assert_eq!(workloads::faults(&cluster.design), []);
    run(cluster, setup, &workloads::of(&cluster.design), Effort::Whole).unwrap()
}

fn fit(groups: &str, workloads: &str) -> Fit {
    fit_on(&design(groups, workloads), &NodeSetup::PLAIN)
}

/// Each pending workload's position, its pods and their cause.
fn pending(stage: &Stage) -> Vec<(usize, u64, Cause)> {
    stage.pending.iter().map(|row| (row.workload, row.pods, row.cause)).collect()
}

#[test]
fn pods_spread_over_nodes_and_zones() {
    let now = fit(WEB, "{name: api, replicas: 6, requests: {cpu: 100m}}, {name: site, replicas: 3}").present.now;
    assert!(now.nodes.iter().all(|node| node.pods.contains(&(0, 1))));
    assert_eq!(
        now.nodes.iter().filter(|node| node.pods.contains(&(1, 1))).map(|node| node.zone).collect_vec(),
        [0, 1, 2]
    );
}

#[test]
fn what_fits_in_one_order_only_is_tight() {
    let small = "{name: small, replicas: 6, requests: {cpu: 900m}}";
    let large = "{name: large, replicas: 3, requests: {cpu: 1800m}}";
    let (lucky, unlucky) = (fit(WEB, &format!("{large}, {small}")), fit(WEB, &format!("{small}, {large}")));
    assert_eq!((lucky.present.now.verdict, pending(&lucky.present.now)), (Verdict::Tight, vec![]));
    assert_eq!((unlucky.present.now.verdict, unlucky.present.now.pending_pods()), (Verdict::Tight, 3));
    assert_eq!(fit(WEB, small).present.now.verdict, Verdict::Fits);
}

#[test]
fn the_peak_is_asked_about_only_where_it_differs() {
    let found = fit(WEB, "{name: api, replicas: 2, max_replicas: 8, requests: {cpu: 1100m}}");
    assert_eq!((found.present.now.pending_pods(), found.peak.unwrap().now.pending_pods()), (0, 2));
    assert_eq!(fit(WEB, "{name: api, replicas: 2, max_replicas: 2}").peak, None);
}

#[test]
fn a_dumped_copy_of_the_platforms_daemon_set_counts_once_with_its_own_requests() {
    let setup = NodeSetup { system: |_| vec![Workload::new("kube-system", "DaemonSet", "proxy")], ..NodeSetup::PLAIN };
    let dumped = "{name: proxy, namespace: kube-system, kind: StaticPod, requests: {cpu: 130m}, node_selector: {a: b}}";
    let found = fit_on(&design(WEB, dumped), &setup);
    assert_eq!((found.workloads.len(), found.workloads[0].is_system), (1, true));
    assert!(found.present.now.nodes.iter().all(|node| node.free.millicores == 1800));
}

#[test]
fn what_is_left_out_is_said() {
    let groups = format!("{WEB}, {{name: new, role: worker, zones: *all, nodes: 3, machine: z9.huge}}");
    let workloads = "{name: agent, kind: DaemonSet, node_selector: {a: b}}, {name: etcd, kind: StaticPod},
        {name: files, replicas: 2, volumes: [{claim: data, shared: true}]}";
    let said = fit(&groups, workloads).not_modelled;
    assert_eq!(said.iter().map(|omission| omission.workload).collect_vec(), [None, Some(0), Some(1), Some(2)]);
    assert_eq!(said[0].why, "The size of z9.huge is not known, so no pod is placed on new.");
}

#[test]
fn too_many_pods_are_refused() {
    let cluster = design(WEB, "{name: api, max_replicas: 500001}");
    let refusal = run(&cluster, &NodeSetup::PLAIN, &workloads::of(&cluster.design), Effort::Whole).unwrap_err();
    assert_eq!(refusal, "There are 500,001 pods at the peak; pods are placed for at most 500,000.");
}

#[test]
fn what_a_real_cluster_does_late_or_never_is_said() {
    let cases = [
        ("kind: StatefulSet", "For a: a StatefulSet's pods leave"),
        ("tolerations: [{operator: Exists, effect: NoExecute, seconds: 86400}]", "after more than ten minutes"),
        ("tolerations: [{operator: Exists, effect: NoSchedule}]", "can be put on one"),
        ("pod_affinity: [{topology: topology.kubernetes.io/zone}]", "may hold new pods back"),
        ("kind: Pod", "nothing makes it again"),
        ("replicas: 50, volumes: [{claim: b}, {claim: c}]", "One node gets 18 volumes"),
        ("requests: {memory: 512}", "Its memory is 512 bytes"),
    ];
    for (rest, words) in cases {
        let said = fit(WEB, &format!("{{name: a, {rest}}}")).not_modelled;
        assert!(said.len() == 1 && said[0].why.contains(words), "{rest}: {said:?}");
    }
    let both = fit(WEB, "{name: a, tolerations: [{operator: Exists, seconds: 86400}]}").not_modelled;
    let says = |words| both.iter().any(|said| said.why.contains(words));
    assert!(both.len() == 2 && says("after more than ten minutes") && says("can be put on one"), "{both:?}");
    assert_eq!(fit(WEB, "{name: a}").not_modelled, []);
}

#[test]
fn lost_nodes_that_must_go_before_new_ones_come_are_said() {
    let said = |max: u64| {
        let text = format!(
            "{{zonewright: 1, name: a, target: gke, region: europe-west1, kubernetes: '1.36',
              workloads: [{{name: a, replicas: 4, requests: {{cpu: 2500m}}}}],
              groups: [{{name: web, role: worker, zones: [europe-west1-b, europe-west1-c], nodes: 4,
                         autoscaling: {{min: 2, max: {max}}}, machine: e2-standard-4}}]}}"
        );
        fit_on(&cluster(&read(&text).unwrap()), &NodeSetup::PLAIN).not_modelled.len()
    };
    assert_eq!((said(5), said(6)), (1, 0));
}

#[test]
fn a_lone_volume_never_makes_an_outage_merely_tight() {
    let outages = fit(WEB, "{name: db, volumes: [{claim: data}]}").present.outages;
    assert_eq!((outages[0].scaled.verdict, outages[0].scaled.verdict_of_loss()), (Verdict::Tight, Verdict::Pending));
}

#[test]
fn a_kind_in_the_wrong_case_is_a_fault() {
    assert_eq!(
        workloads::faults(&design(WEB, "{name: a, kind: daemonset}").design)[0].message,
        "The kind is spelled DaemonSet."
    );
}

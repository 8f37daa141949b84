use serde_json::{Value, json};

use super::types;
use crate::cluster::Cluster;
use crate::design::{Edit, Path};
use crate::export::{Format, MANIFESTS_FILE};
use crate::figures::fit::{self, Effort};
use crate::figures::{capacity, cost};
use crate::import::tests::{expect, import};
use crate::targets::eks::TARGET;
use crate::targets::setup;
use crate::testing::{changes, cluster, export, fixtures};

/// The template, whose second group is the pool.
fn with(edits: Value) -> Cluster {
    let template = TARGET.templates.iter().find(|template| template.name == "karpenter").unwrap();
    let edit = |(keys, value): (&String, &Value)| Edit::set(Path::of(keys), value.clone());
    cluster(
        &TARGET.design_of(template).edited(&edits.as_object().unwrap().iter().map(edit).collect::<Vec<_>>()).unwrap(),
    )
}

fn launched(cluster: &Cluster, index: usize) -> (&str, u64, u64) {
    let pool = &cluster.design.groups[index];
    (pool.machine.name(), pool.nodes, pool.max_nodes())
}

fn only(machine: &str) -> Value {
    json!([format!("node.kubernetes.io/instance-type={machine}")])
}

#[test]
fn a_node_has_the_room_that_karpenter_works_out() {
    let cluster = with(json!({"groups.1.karpenter.requirements": only("m5.large")}));
    let room = capacity::node(&cluster, &cluster.design.groups[1]).unwrap().allocatable;
    assert_eq!((room.millicores, room.memory_mib, room.pods), (1930, 6903, 29));
    let large = with(json!({"groups.1.karpenter.requirements": only("m5.4xlarge")}));
    assert_eq!(large.layout.groups[1].max_pods, 234);
}

#[test]
fn the_nodes_and_their_cost_follow_the_workloads() {
    let sized = |replicas: u64| {
        with(json!({"groups.1.karpenter.requirements": only("m5.large"), "workloads.0.replicas": replicas}))
    };
    // Three pods of 500m fit beside the daemon sets, and the limit of 96 vCPU is 48 nodes.
    for (replicas, nodes) in [(0, 0), (2, 2), (9, 3), (12, 6), (19, 9), (900, 48)] {
        assert_eq!(launched(&sized(replicas), 1), ("m5.large", nodes, 48));
    }
    let month = |replicas| cost::of(&sized(replicas)).of_group(Some(1))[1].unwrap();
    assert_eq!(month(18), 2.0 * month(9));
}

#[test]
fn the_scheduler_places_every_pod_on_what_is_launched() {
    let workloads = json!([
        {"name": "web", "replicas": 20, "requests": {"cpu": "700m", "memory": "1Gi"}},
        {"name": "cache", "replicas": 4, "requests": {"cpu": "1", "memory": "14Gi"}, "pod_anti_affinity": [{"topology": "kubernetes.io/hostname"}]},
    ]);
    for cluster in [with(json!({})), with(json!({"workloads": workloads}))] {
        let fit = fit::run(&cluster, setup(&cluster), &crate::workloads::of(&cluster.design), Effort::Sketch).unwrap();
        assert_eq!(fit.present.now.pending, []);
    }
}

#[test]
fn pods_go_to_node_groups_first_and_then_to_the_heaviest_pool_that_takes_them() {
    let other = |weight: Option<u64>| json!({"name": "arm", "role": "worker", "zones": ["us-east-2a"], "karpenter": {"requirements": only("m7g.xlarge")}, "options": {"weight": weight}});
    let nodes = |edits| with(edits).design.groups.iter().skip(1).map(|group| group.nodes > 0).collect::<Vec<_>>();
    assert_eq!(nodes(json!({"groups.2": other(None)})), [true, false]);
    assert_eq!(nodes(json!({"groups.2": other(Some(5))})), [false, true]);
    assert_eq!(
        nodes(json!({"groups.2": other(Some(5)), "workloads.0.node_selector": {"kubernetes.io/arch": "amd64"}})),
        [true, false]
    );
    assert_eq!(nodes(json!({"groups.0.taints": null, "workloads.0.replicas": 2})), [false]);
}

#[test]
fn a_pod_chooses_among_what_a_pool_leaves_open() {
    let cluster = with(json!({
        "groups.1.spot": true,
        "groups.1.options.on_demand_fallback": true,
        "groups.1.karpenter.requirements": ["kubernetes.io/arch=amd64", "team in (a,b)"],
        "workloads.0.node_selector": {"karpenter.sh/capacity-type": "on-demand", "team": "b"},
    }));
    let fit = fit::run(&cluster, setup(&cluster), &crate::workloads::of(&cluster.design), Effort::Sketch).unwrap();
    assert_eq!(fit.present.now.pending, []);
}

#[test]
fn a_gpu_machine_is_launched_only_for_a_pod_that_asks() {
    let gpus = |requests: Value| {
        let cluster = with(
            json!({"groups.1.karpenter.requirements": ["kubernetes.io/arch=amd64"], "workloads.0.requests": requests}),
        );
        cluster.layout.groups[1].hardware.unwrap().gpus
    };
    assert_eq!(gpus(json!({"cpu": "1"})), 0.0);
    assert!(gpus(json!({"cpu": "1", "nvidia.com/gpu": "1"})) >= 1.0);
}

#[test]
fn types_have_karpenters_labels() {
    let catalog = crate::catalog::embedded("eks", "us-east-2");
    let label = |machine: &str, key: &str| {
        let mut labels = Default::default();
        types::describe(catalog.machine(machine).unwrap(), |_| true, &mut labels);
        labels.remove(&format!("{}instance-{key}", types::PREFIX)).unwrap_or_default()
    };
    let keys = ["category", "generation", "family", "size", "gpu-name"];
    assert_eq!(keys.map(|key| label("g4dn.xlarge", key)), ["g", "4", "g4dn", "xlarge", "t4"]);
    assert_eq!(keys.map(|key| label("m7i-flex.large", key)), ["m", "7", "m7i-flex", "large", ""]);
    assert_eq!(keys.map(|key| label("u-6tb1.56xlarge", key)), ["u", "1", "u-6tb1", "56xlarge", ""]);
}

#[test]
fn exported_pools_read_back_as_they_were() {
    for design in fixtures(&TARGET).iter().filter(|design| super::is_installed(design)) {
        let files = export(&cluster(design), Format::Hcl).unwrap().files;
        let code = files.iter().filter(|file| file.name.ends_with(".tf") || file.name == MANIFESTS_FILE);
        let imported = import(&code.map(|file| (&*file.name, &*file.text)).collect::<Vec<_>>()).unwrap();
        let found = changes(&cluster(design), &cluster(&imported.design));
        let of_groups = found.iter().filter(|change| change.path.starts_with("groups"));
        assert_eq!(of_groups.map(|change| &change.path).collect::<Vec<_>>(), [""; 0]);
    }
}

const POOL: &str = "
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: burst}
spec:
  limits: {cpu: 100}
  disruption: {consolidateAfter: 1m, budgets: [{nodes: '0', schedule: '@daily', duration: 1h}]}
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      startupTaints: [{key: node.cilium.io/agent-not-ready, effect: NoExecute}]
      requirements:
        - {key: topology.kubernetes.io/zone, operator: In, values: [eu-west-1a, eu-west-1b]}
        - {key: karpenter.k8s.aws/instance-generation, operator: Gte, values: ['5']}
        - {key: karpenter.k8s.aws/instance-family, operator: Exists, minValues: 5}
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: {name: default}
spec:
  amiSelectorTerms: [{alias: bottlerocket@v1.20.4}]
  subnetSelectorTerms: [{tags: {karpenter.sh/discovery: shop}}]
  userData: hush
  blockDeviceMappings:
    - {deviceName: /dev/xvda, ebs: {volumeSize: 100Gi}}
    - {deviceName: /dev/xvdb, ebs: {volumeSize: 100G}}
";

#[test]
fn manifests_alone_are_the_pools_of_an_existing_cluster() {
    let requirements = ["karpenter.k8s.aws/instance-generation>4", "karpenter.k8s.aws/instance-family"];
    let options = json!({
        "node_class": "default", "os": "bottlerocket", "image_version": "v1.20.4", "consolidate_after": "1m", "on_demand_fallback": true,
    });
    let fields = [
        ("/existing_cluster", json!("shop")),
        ("/region", json!("eu-west-1")),
        ("/groups/0/zones", json!(["eu-west-1a", "eu-west-1b"])),
        ("/groups/0/karpenter", json!({"requirements": requirements, "limits": {"cpu": "100"}})),
        ("/groups/0/spot", json!(true)),
        ("/groups/0/boot_disk/size_gb", json!(94)),
        ("/groups/0/options", options),
    ];
    expect(
        "pool.yaml",
        POOL,
        &fields,
        &["minValues", "startupTaints", "budgets", "userData", "/dev/xvda", "takes spot first"],
    );
}

#[test]
fn pools_in_terraform_are_read_and_what_is_unknown_in_them_is_a_placeholder() {
    let code = format!(
        r#"resource "aws_eks_cluster" "main" {{ name = "shop" }}
        resource "kubectl_manifest" "text" {{
          yaml_body = <<-YAML
{}
          YAML
        }}
        resource "kubernetes_manifest" "object" {{
          manifest = {{ apiVersion = "karpenter.sh/v1", kind = "NodePool", metadata = {{ name = "gpus" }}, spec = {{ weight = 7 }} }}
        }}
        resource "kubernetes_manifest" "old" {{
          manifest = {{ apiVersion = "karpenter.sh/v1alpha5", kind = "Provisioner", metadata = {{ name = "first" }} }}
        }}"#,
        POOL.replace("['5']", "['${var.generation}']")
    );
    let imported = import(&[("main.tf", &code)]).unwrap();
    let groups = &imported.design.document()["groups"];
    assert_eq!((&groups[0]["karpenter"]["limits"]["cpu"], &groups[1]["options"]["weight"]), (&json!("100"), &json!(7)));
    assert!(imported.design.placeholders().contains(&"groups.burst.karpenter.requirements.0".into()));
    expect("main.tf", &code, &[("/existing_cluster", Value::Null)], &["Provisioner \"first\"", "minValues"]);
}

#[test]
fn karpenter_without_its_pools_is_named() {
    let code = r#"resource "aws_eks_cluster" "main" { name = "shop" }
        resource "helm_release" "chart" { chart = "karpenter" }"#;
    expect("main.tf", code, &[], &["Karpenter (helm_release.chart): the files hold no NodePool"]);
}

use serde_json::json;

use crate::design::Nat;
use crate::import::tests::expect;
use crate::targets::shared::amazon::import::tests::{design, groups};
use crate::terraform::eval::Inputs;

fn call(inputs: &str) -> String {
    format!(
        r#"provider "aws" {{ region = "eu-west-1" }}
        module "vpc" {{
          source             = "terraform-aws-modules/vpc/aws"
          azs                = ["eu-west-1a", "eu-west-1c"]
          private_subnets    = ["10.0.1.0/24", "10.0.2.0/24"]
          enable_nat_gateway = true
          single_nat_gateway = true
        }}
        module "eks" {{
          source = "terraform-aws-modules/eks/aws"
          {inputs}
        }}"#
    )
}

#[test]
fn the_module_ignores_disk_size_beside_its_own_launch_template() {
    let inputs = r#"
        name       = "shop"
        subnet_ids = module.vpc.private_subnets
        eks_managed_node_group_defaults = { disk_size = 70 }
        eks_managed_node_groups = {
          plain = { use_custom_launch_template = false, capacity_type = "SPOT" }
          usual = { taints = { own = { key = "own", effect = "NO_SCHEDULE" } } }
        }"#;
    let design = design("main.tf", &call(inputs));
    let expected =
        ["plain worker t3.medium 1/1/3 ac gp3:70 spot", "usual worker t3.medium 1/1/3 ac gp3:20 own:NoSchedule"];
    assert_eq!(groups(&design), expected);
    assert_eq!((design.name.as_str(), design.network.nat, design.access.public_api), ("shop", Nat::Single, false));
}

#[test]
fn the_modules_old_names_are_read() {
    let inputs = r#"
        subnets       = module.vpc.private_subnets
        node_groups   = { web = { desired_capacity = 2, k8s_labels = { tier = "web" } } }
        worker_groups = [{ name = "jobs", asg_max_size = 7, kubelet_extra_args = "--node-labels=tier=jobs" }]"#;
    let expected = ["web worker m4.large 1/2/3 ac gp2:100 tier=web", "jobs worker m4.large 1/1/7 ac gp2:100 tier=jobs"];
    assert_eq!(groups(&design("main.tf", &call(inputs))), expected);
}

#[test]
fn a_node_group_on_existing_subnets_gets_a_zone_for_each() {
    let text = r#"resource "aws_eks_node_group" "web" {
          subnet_ids = ["subnet-1", "subnet-2"]
          scaling_config {
            min_size     = 2
            desired_size = 2
            max_size     = 2
          }
        }"#;
    let design = design("main.tf", text);
    assert_eq!(groups(&design), ["web worker t3.medium 2/2/2 ab gp3:20"]);
    assert!(design.document()["x-placeholders"].to_string().contains("groups.web.zones"));
}

#[test]
fn eksctl_finds_zones_through_named_subnets() {
    let text = "apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig
metadata: {name: shop, region: eu-west-1, version: 1.30}
vpc:
  subnets:
    private:
      eu-west-1a: {id: subnet-1}
      second: {id: subnet-2, az: eu-west-1c}
nodeGroups:
  - {name: web, subnets: [second], taints: {own: 'web:NoSchedule'}}
managedNodeGroups:
  - {name: jobs, minSize: 1, maxSize: 4, spot: true}
";
    let design = design("cluster.yaml", text);
    let expected =
        ["jobs worker m5.large 1/1/4 ac gp3:80 spot", "web worker m5.large 2/2/2 c gp3:80 own=web:NoSchedule"];
    assert_eq!(groups(&design), expected);
    assert_eq!(design.kubernetes, "1.30");
}

#[test]
fn the_name_of_an_eksctl_subnet_is_no_zone() {
    let text = eksctl("vpc: {id: vpc-1, subnets: {private: {gpu-1c: {id: subnet-1}, other: {id: subnet-2}}}}");
    let design = design("cluster.yaml", &text);
    assert_eq!(design.control_plane_zones, ["eu-west-1c", "eu-west-1b"]);
    assert!(design.placeholders().contains(&"control_plane.zones".into()));
}

#[test]
fn tags_that_are_unknown_as_a_whole_are_reported() {
    let text = call("tags = var.shared\nnode_groups = { web = { additional_tags = var.own } }");
    expect("main.tf", &text, &[], &["it depends on var.shared", "it depends on var.own"]);
}

#[test]
fn our_own_export_gives_back_or_names_every_field() {
    assert_eq!(crate::import::tests::fields_lost(&super::super::TARGET), [""; 0]);
}

fn eksctl(rest: &str) -> String {
    format!("apiVersion: eksctl.io/v1alpha5\nkind: ClusterConfig\nmetadata: {{name: shop, region: eu-west-1}}\n{rest}")
}

#[test]
fn a_private_or_unknown_endpoint_never_comes_out_open() {
    let closed = [("/access/api", json!("private")), ("/access/api_cidrs", json!(null))];
    for setting in [
        "privateCluster: {enabled: true}",
        "privateCluster: {enabled: '${PRIVATE}'}",
        "vpc: {clusterEndpoints: {publicAccess: false, privateAccess: true}}",
        "vpc: {clusterEndpoints: {publicAccess: $PUBLIC}}",
    ] {
        expect("cluster.yaml", &eksctl(setting), &closed, &[]);
    }
    let cluster = |setting| format!("resource \"aws_eks_cluster\" \"a\" {{\nvpc_config {{\n{setting}\n}}\n}}");
    expect("main.tf", &cluster("endpoint_public_access = var.open"), &closed, &["var.open"]);
    let known = [("/access/api_cidrs", json!(["203.0.113.0/24"]))];
    expect("main.tf", &cluster(r#"public_access_cidrs = ["203.0.113.0/24", var.office]"#), &known, &["var.office"]);
    let unknown = design("main.tf", &cluster("public_access_cidrs = var.offices"));
    assert!(unknown.access.api_cidrs.is_empty() && unknown.placeholders().contains(&"access.api_cidrs".into()));
}

#[test]
fn numbered_groups_in_one_zone_stay_apart_and_copies_for_each_zone_fold() {
    let group = |(name, zone)| format!("  - {{name: {name}, availabilityZones: [eu-west-1{zone}]}}\n");
    let all = [("ng-1", 'a'), ("ng-2", 'a'), ("web-1a", 'a'), ("web-1b", 'b')].map(group).concat();
    let names = |design: crate::design::Design| design.groups.into_iter().map(|group| group.name).collect::<Vec<_>>();
    assert_eq!(names(design("cluster.yaml", &eksctl(&format!("managedNodeGroups:\n{all}")))), ["ng-1", "ng-2", "web"]);
    let inputs = "subnet_ids = [module.vpc.private_subnets[0]]\neks_managed_node_groups = { ng-1 = {}, ng-2 = {} }";
    assert_eq!(names(design("main.tf", &call(inputs))), ["ng-1", "ng-2"]);
}

#[test]
fn what_an_eksctl_file_has_beyond_a_design_is_said() {
    let text = eksctl(
        "kubernetesNetworkConfig: {ipFamily: IPv6}
autoModeConfig: {enabled: true}
fargateProfiles: [{name: small}]
addons: [{name: vpc-cni, configurationValues: '{env: {WARM_IP_TARGET: 3}}'}]
nodeGroups:
  - {name: mix, instancesDistribution: {instanceTypes: [m5.large], onDemandPercentageAboveBaseCapacity: 25}}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: burst}",
    );
    let said = ["IPv6", "Auto Mode", "Fargate \"small\"", "WARM_IP_TARGET", "mix of spot", "NodePool \"burst\""];
    expect("cluster.yaml", &text, &[], &said);
    let open = design("cluster.yaml", &text.replace("eu-west-1", "'${AWS_REGION}'").replace("shop", "'${NAME}'"));
    assert!(["name", "region"].iter().all(|field| open.placeholders().contains(&(*field).into())));
    assert!(!open.to_json().contains('$'));
}

#[test]
fn a_state_without_its_cluster_adopts_only_that_clusters_groups() {
    let group = |cluster: &str| {
        json!({"index_key": cluster, "attributes": {
            "arn": format!("arn:aws:eks:eu-west-1:123456789012:nodegroup/{cluster}/web/1"),
            "cluster_name": cluster, "node_group_name": "web", "version": "1.35",
            "node_role_arn": "arn:aws:iam::123456789012:role/nodes", "subnet_ids": ["subnet-1", "subnet-2"],
            "ami_type": "CUSTOM", "capacity_type": "ON_DEMAND", "instance_types": [], "disk_size": 0,
            "launch_template": [{"id": "lt-1", "version": "4"}],
            "scaling_config": [{"min_size": 1, "desired_size": 3, "max_size": 5}],
        }})
    };
    let block =
        json!({"mode": "managed", "type": "aws_eks_node_group", "name": "web", "instances": [group("a"), group("b")]});
    let state = json!({"version": 4, "terraform_version": "1.9.0", "serial": 1, "lineage": "x", "resources": [block]});
    let files = [("terraform.tfstate".into(), state.to_string())].into();
    let inputs = Inputs { files, adopts: true, ..Inputs::default() };
    let survey = crate::targets::IMPORTERS.survey(&inputs, Some("b")).unwrap();
    let design = survey.read(&inputs, &crate::catalog::embedded("eks", &survey.region)).unwrap().design;
    assert_eq!((design.existing_cluster.as_deref(), design.groups.len(), &*design.kubernetes), (Some("b"), 1, "1.35"));
    let cluster = crate::testing::cluster(&design);
    assert_eq!(crate::testing::errors(&cluster), [""; 0]);
    let files = crate::testing::export(&cluster, crate::Format::Hcl).unwrap().files;
    let text = |name| &files.iter().find(|file| file.name == name).unwrap().text;
    assert!(text("imports.tf").contains(r#""b:web""#));
    // The template has the machine and the image, and EKS refuses them a second time.
    assert!(["instance_types", "1.35", "disk_size"].iter().all(|word| !text("groups.tf").contains(word)));
    assert!(text("README.md").contains(r#"tofu state rm 'aws_eks_node_group.web["b"]'"#));
    assert!(!text("README.md").contains("removed {"));
}

//! Roles and policies.

use super::cluster_tag;
use super::options::VOLUME_DRIVER;
use crate::cluster::Cluster;
use crate::terraform::{Address, Block, Expr, call, object, resource};

/// A role, by its name.
#[derive(Clone, Copy)]
pub struct Role(pub &'static str);

/// An inline policy, by its role and its name.
#[derive(Clone, Copy)]
pub struct Policy(pub Role, pub &'static str);

/// The roles of self-managed nodes.
pub const SERVERS: Role = Role("servers");
pub const WORKERS: Role = Role("workers");
pub const CLOUD_CONTROLLER: Policy = Policy(SERVERS, "cloud-controller");

impl Role {
    pub const fn address(self) -> Address {
        Address::resource("aws_iam_role", self.0)
    }

    /// What [`attach`] declares.
    pub fn attachment(self, policy: &str) -> Address {
        let last_part = policy.rsplit('/').next().unwrap_or(policy);
        resource("aws_iam_role_policy_attachment", &format!("{}-{last_part}", self.0))
    }

    pub fn profile(self, cluster: &Cluster) -> Block {
        let name = cluster.name(self.0, 64);
        self.instance_profile().declare().set("name", name).set("role", self.address().attribute("name"))
    }

    const fn instance_profile(self) -> Address {
        Address::resource("aws_iam_instance_profile", self.0)
    }
}

impl Policy {
    pub fn address(self) -> Address {
        let Self(Role(role), name) = self;
        resource("aws_iam_role_policy", &format!("{role}-{name}"))
    }
}

pub fn allow(actions: &[&str], resources: impl Into<Expr>, condition: Option<Expr>) -> Expr {
    let actions: Expr = actions.iter().copied().collect();
    object([
        ("Effect", "Allow".into()),
        ("Action", actions),
        ("Resource", resources.into()),
        ("Condition", condition.into()),
    ])
}

pub fn document(statements: Vec<Expr>) -> Expr {
    call("jsonencode", [object([("Version", Expr::from("2012-10-17")), ("Statement", statements.into())])])
}

/// A role that an AWS service, such as `ec2.amazonaws.com`, may take through these `sts:` actions.
pub fn role(cluster: &Cluster, role: Role, service: &str, actions: &[&str]) -> Block {
    let actions: Expr = actions.iter().copied().collect();
    let trust =
        object([("Effect", "Allow".into()), ("Action", actions), ("Principal", object([("Service", service)]))]);
    role.address().declare().set("name", cluster.name(role.0, 64)).set("assume_role_policy", document(vec![trust]))
}

pub fn policy(policy: Policy, statements: Vec<Expr>) -> Block {
    let Policy(role, name) = policy;
    policy
        .address()
        .declare()
        .set("name", name)
        .set("role", role.address().attribute("id"))
        .set("policy", document(statements))
}

/// Gives a role one of AWS's own policies.
pub fn attach(role: Role, policy: &str) -> Block {
    role.attachment(policy)
        .declare()
        .set("role", role.address().attribute("name"))
        .set("policy_arn", format!("arn:aws:iam::aws:policy/{policy}"))
}

/// Lets Cluster Autoscaler read any scaling group, and resize only those tagged for this cluster.
pub fn autoscaler_statements(cluster: &Cluster) -> Vec<Expr> {
    let tag = format!("aws:ResourceTag/k8s.io/cluster-autoscaler/{}", cluster.design.name);
    let read = [
        "autoscaling:DescribeAutoScalingGroups",
        "autoscaling:DescribeAutoScalingInstances",
        "autoscaling:DescribeLaunchConfigurations",
        "autoscaling:DescribeScalingActivities",
        "autoscaling:DescribeTags",
        "ec2:DescribeImages",
        "ec2:DescribeInstanceTypes",
        "ec2:DescribeLaunchTemplateVersions",
        "ec2:GetInstanceTypesFromInstanceRequirements",
    ];
    let resize = ["autoscaling:SetDesiredCapacity", "autoscaling:TerminateInstanceInAutoScalingGroup"];
    vec![allow(&read, "*", None), allow(&resize, "*", Some(tagged_owned(tag)))]
}

fn tagged_owned(key: String) -> Expr {
    object([("StringEquals", object([(key, "owned")]))])
}

/// Lets the cloud controller name nodes and make balancers for services. It can change only what is the cluster's.
fn cloud_controller_statements(cluster: &Cluster) -> Vec<Expr> {
    let owned = |scope: &str| Some(tagged_owned(format!("aws:{scope}/{}", cluster_tag(cluster))));
    let read = ["autoscaling:Describe*", "ec2:Describe*", "elasticloadbalancing:Describe*"];
    let create = ["elasticloadbalancing:CreateLoadBalancer", "elasticloadbalancing:CreateTargetGroup"];
    let change = [
        "ec2:AuthorizeSecurityGroupIngress",
        "ec2:DeleteSecurityGroup",
        "ec2:ModifyInstanceAttribute",
        "ec2:RevokeSecurityGroupIngress",
        "elasticloadbalancing:*",
    ];
    let for_balancers =
        object([("StringEquals", object([("iam:AWSServiceName", "elasticloadbalancing.amazonaws.com")]))]);
    vec![
        allow(&read, "*", None),
        allow(&["ec2:CreateSecurityGroup"], "*", None),
        allow(&create, "*", owned("RequestTag")),
        tag_at_creation("ec2", "CreateTags", &["CreateSecurityGroup"]),
        tag_at_creation(
            "elasticloadbalancing",
            "AddTags",
            &["CreateListener", "CreateLoadBalancer", "CreateTargetGroup"],
        ),
        allow(&["ec2:CreateTags"], "arn:aws:ec2:*:*:security-group/*", owned("ResourceTag")),
        allow(&change, "*", owned("ResourceTag")),
        allow(&["iam:CreateServiceLinkedRole"], "*", Some(for_balancers)),
    ]
}

/// A role that could tag what already exists could mark anything as the cluster's, and then change it.
fn tag_at_creation(service: &str, action: &str, creations: &[&str]) -> Expr {
    let creations: Expr = creations.iter().copied().collect();
    let condition = object([("StringEquals", object([(format!("{service}:CreateAction"), creations)]))]);
    allow(&[&format!("{service}:{action}")], "*", Some(condition))
}

/// Lets the EBS driver manage the volumes and snapshots that it made for this cluster, and not the nodes' own disks.
fn volume_statements(cluster: &Cluster) -> Vec<Expr> {
    let drivers = |scope: &str| {
        let tag = format!("aws:{scope}/ebs.csi.aws.com/cluster-name");
        Some(object([("StringEquals", object([(tag, &cluster.design.name)]))]))
    };
    let (volumes, snapshots) = ("arn:aws:ec2:*:*:volume/*", "arn:aws:ec2:*:*:snapshot/*");
    let attach = ["ec2:AttachVolume", "ec2:DetachVolume"];
    let change = [&attach[..], &["ec2:CreateSnapshot", "ec2:DeleteVolume", "ec2:ModifyVolume"]].concat();
    let on_nodes = tagged_owned(format!("aws:ResourceTag/{}", cluster_tag(cluster)));
    vec![
        allow(&["ec2:CreateVolume"], volumes, drivers("RequestTag")),
        allow(&["ec2:CreateSnapshot"], snapshots, drivers("RequestTag")),
        tag_at_creation("ec2", "CreateTags", &["CreateSnapshot", "CreateVolume"]),
        allow(&change, volumes, drivers("ResourceTag")),
        allow(&["ec2:CreateVolume", "ec2:DeleteSnapshot"], snapshots, drivers("ResourceTag")),
        allow(&attach, "arn:aws:ec2:*:*:instance/*", Some(on_nodes)),
    ]
}

/// The instance profile of self-managed nodes: `servers` or `workers`.
pub fn profile_name(is_server: bool) -> Expr {
    let role = if is_server { SERVERS } else { WORKERS };
    role.instance_profile().attribute("name")
}

/// The roles `servers` and `workers`. Servers run the cloud controller, the autoscaler and the EBS driver.
pub fn node_roles(cluster: &Cluster) -> Vec<Block> {
    let node_role = |nodes: Role| {
        [
            role(cluster, nodes, "ec2.amazonaws.com", &["sts:AssumeRole"]),
            attach(nodes, "AmazonSSMManagedInstanceCore")
                .described("Session Manager reaches private nodes without an open port."),
            nodes.profile(cluster),
        ]
    };
    let policies = [
        policy(CLOUD_CONTROLLER, cloud_controller_statements(cluster)),
        policy(Policy(SERVERS, "autoscaler"), autoscaler_statements(cluster)),
    ];
    let has_driver = cluster.design.options().flag(&VOLUME_DRIVER);
    let volumes = has_driver.then(|| policy(Policy(SERVERS, "ebs-csi-driver"), volume_statements(cluster)));
    node_role(SERVERS).into_iter().chain(policies).chain(volumes).chain(node_role(WORKERS)).collect()
}

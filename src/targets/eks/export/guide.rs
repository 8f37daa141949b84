//! What the module's README says.

use super::super::{image, karpenter, needs_autoscaler, node_groups, options as o, public_ranges};
use super::{existing, handover};
use crate::cluster::Cluster;
use crate::cluster::views::any_group_sets;
use crate::design::Design;
use crate::export::Guide;
use crate::targets::shared::amazon::autoscaler::known_release;
use crate::targets::shared::amazon::options::DISK_KEY;
use crate::targets::shared::amazon::{CREDENTIALS, network};

pub fn write(cluster: &Cluster) -> Guide {
    let design = &cluster.design;
    let mut needs = vec![CREDENTIALS.to_owned()];
    needs.extend(network::needs(cluster));
    if any_group_sets(design, &DISK_KEY) {
        needs.push(DISK_KEY_USE.into());
    }
    if design.options().changes(&o::SECRETS_KEY) {
        needs.push("Permission to describe the secrets key and to create grants on it.".into());
    }
    let route = match public_ranges(design).is_empty() {
        true => {
            "The API is private. Reach it from the VPC, or over a VPN or peering from a range in `access.api_cidrs`."
        }
        false => "The API is public, and admits only `access.api_cidrs`.",
    };
    let run = |output: &str| format!("```sh\neval \"$(tofu output -raw {output})\"\n```");
    let mut sections = vec![("Reaching the cluster", format!("{}\n\n{route}", run("kubeconfig_command")))];
    if needs_autoscaler(design) {
        let caveat = if known_release(cluster).is_some() { "" } else { UNKNOWN_RELEASE };
        sections.push(("Autoscaling", format!("{}\n\n{AUTOSCALING}{caveat}", run("autoscaler_command"))));
    }
    if karpenter::is_installed(design) {
        needs.extend(karpenter::pools(design).iter().any(|pool| pool.spot).then(|| SPOT_ROLE.into()));
        sections.push((
            "Karpenter",
            format!("```sh\neval \"$(tofu output -raw karpenter_command)\"\n{APPLY_POOLS}\n```\n\n{KARPENTER}"),
        ));
    }
    let versions = if design.options().flag(&o::HOLD_ADDONS) { HELD_ADDONS } else { FOLLOWING_ADDONS };
    sections.push(("Add-ons", format!("{versions}\n{}", volumes(design))));
    let is_accelerated =
        |group| image::has_drivers(image::of(&cluster.catalog, group)) && !image::is_bottlerocket(group);
    if node_groups(design).any(is_accelerated) {
        let text =
            "The image has the drivers. Install the NVIDIA or Neuron device plugin, so that pods can ask for them.";
        sections.push(("Accelerators", text.into()));
    }
    sections.push(("What to expect", EXPECT.into()));
    Guide { needs, sections }
}

pub fn for_existing(cluster: &Cluster) -> Guide {
    let design = &cluster.design;
    let mut needs =
        vec!["AWS credentials that may read the cluster, and manage its node groups and what they need.".into()];
    let mut sections = Vec::from_iter(handover::write(design).map(|steps| ("Taking the groups over", steps)));
    let mut about = EXISTING.to_owned();
    if existing::new_groups(design).next().is_some() {
        about += NEW_GROUPS;
        needs.push("A route to the internet on each subnet of a new group.".into());
    }
    if !existing::unnamed_subnets(cluster).is_empty() {
        needs.push(
            "A private subnet among the cluster's own, in each zone for which `network.subnets` gives no `id`.".into(),
        );
    }
    if existing::new_groups(design).any(|group| group.options().changes(&DISK_KEY)) {
        needs.push(DISK_KEY_USE.into());
    }
    sections.push(("The cluster exists already", about));
    if !karpenter::pools(design).is_empty() {
        sections.push(("Karpenter", format!("```sh\n{APPLY_POOLS}\n```\n\n{RUNNING_KARPENTER}")));
    }
    Guide { needs, sections }
}

fn volumes(design: &Design) -> &'static str {
    match [o::EBS_CSI, o::STORAGE_CLASS].map(|field| design.options().flag(&field)) {
        [false, _] => "No volume can be claimed until the design has `ebs_csi`, or you install another driver.",
        [true, false] => {
            "There is no default storage class, so a claim must name one. `default_storage_class` adds it."
        }
        [true, true] => {
            "Claims that name no class get gp3 volumes from `ebs-csi-default-sc`. These are encrypted only if EBS\n\
             encryption by default is on in the account's region."
        }
    }
}

const SPOT_ROLE: &str = "The account's role for spot machines: `aws iam create-service-linked-role \
                         --aws-service-name spot.amazonaws.com` makes it, and fails harmlessly if it exists.";
const APPLY_POOLS: &str = "tofu output -raw karpenter_manifests | kubectl apply -f -";

const KARPENTER: &str = "\
No pool launches until you run these, with Helm and the kubeconfig above. Terraform does not apply the pools, so run the
second command again after each change.

- Karpenter replaces a pool's nodes after a change to its labels, taints, disks or image, and after a Kubernetes upgrade.
- Delete a pool that left the design with `kubectl delete nodepool NAME`, then its `ec2nodeclass`. Before you destroy the
  cluster, delete every pool and wait for its nodes to go. They are not in the state.
- Helm does not upgrade the definitions. For a later Karpenter, follow its upgrade guide.
- Install the NVIDIA device plugin before a pool launches GPU machines on Amazon Linux, or they never count as ready.
- A disk key's policy must let Karpenter's role use it.
";

const RUNNING_KARPENTER: &str = "\
The cluster must run Karpenter 1 already, with each pool's `node_class`. A `NodePool` of the same name is overwritten, so
first run the command with `diff` in place of `apply`.
";

const DISK_KEY_USE: &str = "Permission for Auto Scaling's service-linked role to use each disk key.";

const EXISTING: &str = "\
This module holds only node groups. It looks the cluster up by `existing_cluster`, and changes nothing of it, its network
or its add-ons. Give the module a state of its own.

- `kubernetes` is the groups' version. Upgrade the cluster first, then raise it.
- Autoscaled groups scale only if the cluster runs Cluster Autoscaler, which this module does not install. Terraform
  leaves their running size alone, and EKS refuses limits that exclude it.
- `tofu destroy` deletes the groups and their nodes, adopted ones too. `protect` guards the adopted ones.
";

const NEW_GROUPS: &str = "\
- Groups that are not adopted get a node group in each zone, a launch template, and one role and security group between
  them. Those are named after the design, so its `name` must differ from that of a design that made the cluster.
- Their nodes join the cluster's own security group. If older nodes have only another, add that to
  `security_group_ids`, or pods on old and new nodes cannot reach each other.
";

const HELD_ADDONS: &str = "\
Each add-on gets EKS's default version when the cluster is made or upgraded, and the state holds it there. To move one
in between, name a version in the design's `addon_versions`.
";

const FOLLOWING_ADDONS: &str = "\
Add-ons that `addon_versions` does not name follow EKS's default version, so a plan shows it when AWS moves that default.
`hold_addons` stops that.
";

const AUTOSCALING: &str = "\
Nothing scales until you run this, with Helm and the kubeconfig above. It pins the chart and the image, so run it again
after each Kubernetes upgrade. Once no group is autoscaled, run `helm uninstall cluster-autoscaler -n kube-system`.

The autoscaler owns each zone's running size, and EKS refuses limits that exclude it. Before you apply such limits, set
them together with a size between them. The output `node_group_names` has the names.

```sh
aws eks update-nodegroup-config --cluster-name CLUSTER --nodegroup-name NAME \\
  --scaling-config minSize=MIN,maxSize=MAX,desiredSize=N
```
";

const UNKNOWN_RELEASE: &str = "
No release of the autoscaler is known for this minor. The command asks for its first, so check that it exists.
";

const EXPECT: &str = "\
- Raise `kubernetes` one minor at a time. One apply upgrades the control plane, then the add-ons and the groups.
- Disks, tags, SSH keys and `max_pods` roll a group, zone by zone. `max_unavailable` nodes are drained at once, and at
  least one. With any `max_surge`, EKS first adds nodes, and chooses how many.
- A new machine, image or spot setting makes new node groups at the design's `nodes`, then drains the old ones.
- The cluster's own zones cannot change. To replace the cluster, destroy it first or give it another name.
";

//! The README of an exported module.

use super::{DESIGN_FILE, Guide};
use crate::cluster::Cluster;
use crate::terraform::Block;
use crate::text::markdown as plain;

const NEW_CLUSTER: &str = "\
**This module builds a cluster of its own.** If the design was imported from one that runs, this builds a second cluster
beside it. Never apply it over that cluster's state, which would destroy it.

";

const YOUR_CHANGES: &str = "
## Your own changes

The next export stops at a generated file that was edited. To tighten a provider's version or change a resource's
setting, repeat just that part in a file whose name ends in `_override.tf`, which Terraform merges over the module.
`zonewright diff` does not see what such a file changes. Commit `.terraform.lock.hcl` to keep the exact versions.
";

const DESTROYING_POOLS: &str = "
## Destroying

`tofu destroy` here deletes every pool of this module with its nodes, adopted pools too. The cluster stays. To let go of
a pool and keep it running, take it out of the design and run `tofu state rm` on its address before the next apply.
";

const DESTROYING: &str = "
## Destroying

First delete every Service of type `LoadBalancer`, every Ingress with a cloud balancer, and the volume claims that may
go. What the cluster made for them is not in the state: a balancer keeps the network from being deleted, and a volume is
left behind and billed. Then apply the design with `protect: false`, and run `tofu destroy`.
";

pub fn write(cluster: &Cluster, guide: &Guide, required: &[&Block], left_out: &[String]) -> String {
    let mut text = opening(cluster, "Apply", guide, required);
    let fill_in =
        if required.is_empty() { "" } else { "cp terraform.tfvars.example terraform.tfvars   # then fill it in\n" };
    text.push_str(&format!(
        "\n```sh\n{fill_in}tofu init && tofu apply\n```\n\n\
         The module names no backend, so its state stays in this folder. For a team, add one in a file of your own, \
         such as `backend.tf`.\n",
    ));
    text + &closing(cluster, guide, left_out)
}

/// What the module holds, and under `heading` what it needs.
pub fn opening(cluster: &Cluster, heading: &str, guide: &Guide, required: &[&Block]) -> String {
    let design = &cluster.design;
    let mut text = format!(
        "# {}\n\nA Kubernetes {} cluster on {} in {}. Zonewright wrote this module from `{DESIGN_FILE}`: change the \
         design and export again, and keep your own resources in `.tf` files of other names.\n\n\
         | Group | Role | Nodes | Zones | Machine |\n|---|---|---|---|---|\n",
        plain(&design.name),
        plain(&design.kubernetes),
        cluster.facts.label,
        plain(&design.region),
    );
    for group in &design.groups {
        let limits = group.autoscaling.map(|limits| format!(" ({} to {})", limits.min, limits.max));
        let (nodes, machine) = match group.pool() {
            Some(_) => ("as pods need".into(), "chosen by Karpenter".into()),
            None => (format!("{}{}", group.nodes, limits.unwrap_or_default()), plain(&group.machine.to_string())),
        };
        text.push_str(&format!(
            "| {} | {} | {nodes} | {} | {machine}{} |\n",
            plain(&group.name),
            group.role.key(),
            plain(&group.zones.join(", ")),
            if group.spot { ", spot" } else { "" },
        ));
    }
    text.push_str(&format!("\n## {heading}\n\n"));
    if design.makes_cluster() {
        text.push_str(NEW_CLUSTER);
    }
    text.push_str("You need OpenTofu or Terraform 1.5 or later, and:\n\n");
    guide.needs.iter().for_each(|need| text.push_str(&format!("- {need}\n")));
    for variable in required {
        text.push_str(&format!("- The variable `{}`. {}\n", variable.labels[0], variable.description()));
    }
    text
}

pub fn closing(cluster: &Cluster, guide: &Guide, left_out: &[String]) -> String {
    let mut text = String::new();
    for (heading, body) in &guide.sections {
        text.push_str(&format!("\n## {heading}\n\n{}\n", body.trim_end()));
    }
    text.push_str(YOUR_CHANGES);
    text.push_str(if cluster.design.existing_cluster.is_some() { DESTROYING_POOLS } else { DESTROYING });
    if !left_out.is_empty() {
        text.push_str("\n## Settings that this module does not carry\n\n");
        left_out.iter().for_each(|line| text.push_str(&format!("- {}\n", plain(line))));
    }
    text
}

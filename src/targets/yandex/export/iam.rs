//! The account that runs the instance groups, and the one that their VMs have.

use super::MAX_NAME;
use crate::cluster::Cluster;
use crate::design::Group;
use crate::targets::yandex::options::{PUBLIC_IP, SERVICE_ACCOUNT};
use crate::terraform::{Block, Expr, code, reference, resource, template};

const FOLDER_ROLE: &str = "yandex_resourcemanager_folder_iam_member";
const ACCOUNT_ROLE: &str = "yandex_iam_service_account_iam_member";

pub fn manager_id() -> Expr {
    code("yandex_iam_service_account.groups.id")
}

pub fn vm_account_id(group: &Group) -> Expr {
    group.options().text(&SERVICE_ACCOUNT).map_or_else(|| code("yandex_iam_service_account.nodes.id"), Expr::from)
}

/// The roles that must be in place before the group is created, and until it is deleted.
pub fn prerequisites(group: &Group) -> Vec<Expr> {
    let public = group.options().flag(&PUBLIC_IP).then_some("public_addresses");
    let balancer = super::has_target_group(group).then_some("target_groups");
    let roles = ["compute"].into_iter().chain(balancer).chain(public).map(|name| reference(FOLDER_ROLE, name, ""));
    roles.chain([reference(ACCOUNT_ROLE, &binding_name(group.options().text(&SERVICE_ACCOUNT)), "")]).collect()
}

fn binding_name(existing_account: Option<&str>) -> String {
    format!("use_{}", existing_account.unwrap_or("nodes"))
}

pub fn blocks(cluster: &Cluster) -> Vec<Block> {
    let groups = cluster.design.groups_in_start_order();
    let member = || template(["serviceAccount:".into(), manager_id()]);
    let account = |name: &str, description: &str| {
        resource("yandex_iam_service_account", name)
            .set("name", cluster.name(name, MAX_NAME))
            .set("description", description)
    };
    let folder_role = |name: &str, role: &str| {
        resource(FOLDER_ROLE, name).set("folder_id", code("var.folder_id")).set("role", role).set("member", member())
    };
    let may_attach = |existing: Option<&str>| {
        resource(ACCOUNT_ROLE, &binding_name(existing))
            .set("service_account_id", existing.map_or_else(|| code("yandex_iam_service_account.nodes.id"), Expr::from))
            .set("role", "iam.serviceAccounts.user")
            .set("member", member())
    };
    let mut blocks = vec![
        account("groups", "Creates and heals the cluster's VMs"),
        folder_role("compute", "compute.editor"),
        folder_role("target_groups", "load-balancer.editor"),
    ];
    if groups.iter().any(|group| group.options().flag(&PUBLIC_IP)) {
        blocks.push(folder_role("public_addresses", "vpc.publicAdmin"));
    }
    blocks.extend([account("nodes", "The identity of the cluster's VMs; it has no roles"), may_attach(None)]);
    let existing = crate::text::distinct(groups.iter().filter_map(|group| group.options().text(&SERVICE_ACCOUNT)));
    blocks.extend(existing.into_iter().map(|id| may_attach(Some(id))));
    blocks
}

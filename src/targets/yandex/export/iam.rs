//! The account that runs the instance groups, and the one that their VMs have.

use crate::cluster::Cluster;
use crate::design::Group;
use crate::targets::shared::yandex::iam::{self, FOLDER_ROLE};
use crate::targets::yandex::options::{PUBLIC_IP, SERVICE_ACCOUNT};
use crate::terraform::{Address, Block, Expr, resource};

const MANAGER: Address = Address::resource("yandex_iam_service_account", "groups");
const VM_ACCOUNT: Address = Address::resource("yandex_iam_service_account", "nodes");

const COMPUTE: Address = Address::resource(FOLDER_ROLE, "compute");
const TARGET_GROUPS: Address = Address::resource(FOLDER_ROLE, "target_groups");
const PUBLIC_ADDRESSES: Address = Address::resource(FOLDER_ROLE, "public_addresses");

pub fn manager_id() -> Expr {
    MANAGER.attribute("id")
}

pub fn vm_account_id(group: &Group) -> Expr {
    group.options().text(&SERVICE_ACCOUNT).map_or_else(|| VM_ACCOUNT.attribute("id"), Expr::from)
}

/// The roles that must be in place before the group is created, and until it is deleted.
pub fn prerequisites(group: &Group) -> Vec<Expr> {
    let public = group.options().flag(&PUBLIC_IP).then_some(PUBLIC_ADDRESSES);
    let balancer = super::has_target_group(group).then_some(TARGET_GROUPS);
    let roles = [COMPUTE].into_iter().chain(balancer).chain(public);
    roles.chain([binding(group.options().text(&SERVICE_ACCOUNT))]).map(|role| role.reference()).collect()
}

/// The manager's leave to give VMs an account.
fn binding(existing_account: Option<&str>) -> Address {
    resource("yandex_iam_service_account_iam_member", &format!("use_{}", existing_account.unwrap_or("nodes")))
}

pub fn blocks(cluster: &Cluster) -> Vec<Block> {
    let groups = cluster.design.groups_in_start_order();
    let account = |address: Address, name: &str, description: &str| iam::account(cluster, &address, name, description);
    let folder_role = |address: Address, role: &str| iam::folder_role(&address, role, &MANAGER);
    let may_attach = |existing: Option<&str>| {
        binding(existing)
            .declare()
            .set("service_account_id", existing.map_or_else(|| VM_ACCOUNT.attribute("id"), Expr::from))
            .set("role", "iam.serviceAccounts.user")
            .set("member", iam::member(&MANAGER))
    };
    let mut blocks = vec![
        account(MANAGER, "groups", "Creates and heals the cluster's VMs"),
        folder_role(COMPUTE, "compute.editor"),
        folder_role(TARGET_GROUPS, "load-balancer.editor"),
    ];
    if groups.iter().any(|group| group.options().flag(&PUBLIC_IP)) {
        blocks.push(folder_role(PUBLIC_ADDRESSES, "vpc.publicAdmin"));
    }
    blocks
        .extend([account(VM_ACCOUNT, "nodes", "The identity of the cluster's VMs; it has no roles"), may_attach(None)]);
    let existing = crate::text::distinct(groups.iter().filter_map(|group| group.options().text(&SERVICE_ACCOUNT)));
    blocks.extend(existing.into_iter().map(|id| may_attach(Some(id))));
    blocks
}

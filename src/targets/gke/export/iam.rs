//! The nodes' service accounts.

use super::PROJECT;
use super::network::after_services;
use crate::cluster::Cluster;
use crate::design::Group;
use crate::targets::gke::options::{OWN_SERVICE_ACCOUNT, SERVICE_ACCOUNT};
use crate::terraform::{Address, Block, Expr, resource, template};

pub const SHARED: &str = "nodes";
pub const DISPLAY_NAME: &str = "GKE nodes";
pub const NODE_ROLE: &str = "roles/container.defaultNodeServiceAccount";
const MAX_ACCOUNT_ID: usize = 30;

fn account_address(account: &str) -> Address {
    resource("google_service_account", account)
}

fn role_address(account: &str) -> Address {
    resource("google_project_iam_member", account)
}

/// The name of the account that the export creates for this group alone, if it does.
fn own_account(group: &Group) -> Option<String> {
    let options = group.options();
    (options.flag(&OWN_SERVICE_ACCOUNT) && options.text(&SERVICE_ACCOUNT).is_none())
        .then(|| format!("pool-{}", group.id))
}

pub fn email(group: &Group) -> Expr {
    let created = || email_of(own_account(group).as_deref().unwrap_or(SHARED));
    group.options().text(&SERVICE_ACCOUNT).map_or_else(created, Expr::from)
}

pub fn email_of(account: &str) -> Expr {
    account_address(account).attribute("email")
}

pub fn role_of(account: &str) -> Expr {
    role_address(account).reference()
}

/// The account that is created for a pool's sake. A cluster of ours brings the shared one with it.
fn needed(cluster: &Cluster, group: &Group) -> Option<String> {
    let needs_shared = !cluster.design.makes_cluster() && !group.options().changes(&SERVICE_ACCOUNT);
    own_account(group).or_else(|| needs_shared.then(|| SHARED.into()))
}

/// The role of that account, which must be in place before the pool's nodes start.
pub fn prerequisite(cluster: &Cluster, group: &Group) -> Option<Expr> {
    needed(cluster, group).map(|name| role_of(&name))
}

pub fn blocks(cluster: &Cluster) -> Vec<Block> {
    let own = cluster.design.groups_in_start_order().into_iter().filter_map(|group| needed(cluster, group));
    let names = crate::text::distinct(cluster.design.makes_cluster().then(|| SHARED.to_owned()).into_iter().chain(own));
    let account = |name: &String| {
        [
            account_address(name)
                .declare()
                .set("account_id", cluster.name(name, MAX_ACCOUNT_ID))
                .set("display_name", DISPLAY_NAME)
                .gap()
                .set("depends_on", after_services(cluster)),
            role_address(name)
                .declare()
                .described("Logs and metrics only. Grant read access to your own image repositories as well.")
                .set("project", PROJECT.value())
                .set("role", NODE_ROLE)
                .set("member", template(["serviceAccount:".into(), email_of(name)])),
        ]
    };
    names.iter().flat_map(account).collect()
}

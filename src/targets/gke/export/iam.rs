//! The nodes' service accounts.

use super::network::after_services;
use crate::cluster::Cluster;
use crate::design::Group;
use crate::targets::gke::options::{OWN_SERVICE_ACCOUNT, SERVICE_ACCOUNT};
use crate::terraform::{Block, Expr, code, reference, resource, template};

pub const SHARED: &str = "nodes";
const MAX_ACCOUNT_ID: usize = 30;

/// The name of the account that the export creates for a group; `None` where it uses an existing one.
fn created(group: &Group) -> Option<String> {
    let options = group.options();
    let name = if options.flag(&OWN_SERVICE_ACCOUNT) { format!("pool-{}", group.id) } else { SHARED.into() };
    options.text(&SERVICE_ACCOUNT).is_none().then_some(name)
}

pub fn email(group: &Group) -> Expr {
    created(group).map_or_else(|| group.options().text(&SERVICE_ACCOUNT).into(), |name| email_of(&name))
}

pub fn email_of(account: &str) -> Expr {
    reference("google_service_account", account, "email")
}

pub fn role_of(account: &str) -> Expr {
    reference("google_project_iam_member", account, "")
}

/// The role of a pool's own account, which must be in place before its nodes start.
pub fn prerequisite(group: &Group) -> Option<Expr> {
    created(group).filter(|name| name != SHARED).map(|name| role_of(&name))
}

pub fn blocks(cluster: &Cluster) -> Vec<Block> {
    let own = cluster.design.groups_in_start_order().into_iter().filter_map(created);
    let names = crate::text::distinct(std::iter::once(SHARED.to_owned()).chain(own));
    let account = |name: &String| {
        [
            resource("google_service_account", name)
                .set("account_id", cluster.name(name, MAX_ACCOUNT_ID))
                .set("display_name", "GKE nodes")
                .gap()
                .set("depends_on", after_services()),
            resource("google_project_iam_member", name)
                .described("Logs and metrics only. Grant read access to your own image repositories as well.")
                .set("project", code("var.project_id"))
                .set("role", "roles/container.defaultNodeServiceAccount")
                .set("member", template(["serviceAccount:".into(), email_of(name)])),
        ]
    };
    names.iter().flat_map(account).collect()
}

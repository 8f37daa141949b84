//! Service accounts and their roles.

use super::{FOLDER, MAX_NAME};
use crate::cluster::Cluster;
use crate::terraform::{Address, Block, Expr, template};

pub const FOLDER_ROLE: &str = "yandex_resourcemanager_folder_iam_member";

pub fn account(cluster: &Cluster, address: &Address, name: &str, description: &str) -> Block {
    address.declare().set("name", cluster.name(name, MAX_NAME)).set("description", description)
}

pub fn member(account: &Address) -> Expr {
    template(["serviceAccount:".into(), account.attribute("id")])
}

pub fn folder_role(grant: &Address, role: &str, account: &Address) -> Block {
    grant.declare().set("folder_id", FOLDER.value()).set("role", role).set("member", member(account))
}

//! Tells Kubernetes nodes from other machines by what they are called.

use crate::design::Role;

const OTHER: &[&str] = &[
    "ansible",
    "backup",
    "balancer",
    "bastion",
    "database",
    "db",
    "dns",
    "gateway",
    "gitlab",
    "grafana",
    "haproxy",
    "jenkins",
    "jump",
    "jumpbox",
    "jumphost",
    "lb",
    "monitoring",
    "mongo",
    "mongodb",
    "mysql",
    "nat",
    "nfs",
    "pki",
    "postgres",
    "postgresql",
    "proxy",
    "redis",
    "runner",
    "teamcity",
    "vault",
    "vpn",
];
const MASTER: &[&str] = &["master", "control", "controller", "controlplane", "cp", "cplane", "apiserver"];
const WORKER: &[&str] = &["worker", "agent", "minion", "slave"];
const NODE: &[&str] = &["node", "k8s", "kube", "kubernetes", "k3s", "rke", "rke2"];

fn words(name: &str) -> Vec<String> {
    let lower = name.to_ascii_lowercase();
    let forms = |word: &str| {
        let bare = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
        [word, bare, bare.trim_end_matches('s')].map(str::to_owned)
    };
    lower.split(|letter: char| !letter.is_ascii_alphanumeric()).flat_map(forms).collect()
}

/// The role that a machine's names suggest, most telling name first; `None` for one that is no Kubernetes node.
pub fn guess(names: &[String]) -> Option<Role> {
    let mut is_node = false;
    for words in names.iter().map(|name| words(name)) {
        let has = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
        match (has(&["etcd"]), has(MASTER) || has(&["server"]) && has(NODE) && !has(OTHER)) {
            _ if has(WORKER) && !has(MASTER) => return Some(Role::Worker),
            _ if has(OTHER) && !has(NODE) => return None,
            (_, true) => return Some(Role::Master),
            (true, _) => return Some(Role::Etcd),
            _ if has(OTHER) => return None,
            _ => is_node |= has(NODE),
        }
    }
    is_node.then_some(Role::Worker)
}

/// The role of a machine that runs etcd, the API, both or neither.
pub fn running(etcd: bool, api: bool) -> Role {
    match (etcd, api) {
        (true, true) => Role::Master,
        (true, false) => Role::Etcd,
        (false, true) => Role::ControlPlane,
        (false, false) => Role::Worker,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_tell_nodes_from_other_machines() {
        let role = |names: &[&str]| guess(&names.iter().map(|name| name.to_string()).collect::<Vec<_>>());
        assert_eq!(role(&["kube-masters"]), Some(Role::Master));
        assert_eq!(role(&["node", "control_plane01"]), Some(Role::Master));
        assert_eq!(role(&["k3s_server"]), Some(Role::Master));
        assert_eq!(role(&["etcd2"]), Some(Role::Etcd));
        assert_eq!(role(&["vm", "node-1"]), Some(Role::Worker));
        for other in ["k8s-bastion", "db-master", "web-server"] {
            assert_eq!(role(&[other]), None, "{other}");
        }
    }
}

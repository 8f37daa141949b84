//! The cloud-init of an RKE2 node, and the Terraform that feeds it.

use super::options::{
    API_NAMES, CLOUD_INIT_FILE, CLUSTER_DOMAIN, CNI, INSTALL, KEY_PAIR, SNAPSHOT_HOURS, SNAPSHOTS_KEPT,
};
use crate::cluster::Cluster;
use crate::cluster::views::any_group_sets;
use crate::design::version::Version;
use crate::design::{Group, Role, Taint};
use crate::terraform::{Address, Block, Expr, Local, Provider, Variable, call, locals, module_file, object, template};

pub const PROVIDER: Provider = Provider::new("hashicorp/random", "~> 3.6");

pub const TEMPLATE: &str = "cloud-init.yaml.tftpl";
pub const SCRIPT: &str = "bootstrap.sh";
pub const ASSETS: [(&str, &str); 2] =
    [(TEMPLATE, include_str!("cloud-init.yaml.tftpl")), (SCRIPT, include_str!("bootstrap.sh"))];

const SSH_KEY: Variable =
    Variable::text("ssh_public_key", "Your SSH public key, for the user ubuntu. Fetching the kubeconfig needs it.");
const SERVER_TOKEN: Address = Address::resource("random_password", "server_token");
const AGENT_TOKEN: Address = Address::resource("random_password", "agent_token");
const SCRIPT_TEXT: Local = Local::named("bootstrap_script");
const SSH_KEYS: Local = Local::named("ssh_keys");
pub const SERVER_CONFIG: Local = Local::named("server_config");
const AGENT_CONFIG: Local = Local::named("agent_config");

pub type Entries = Vec<(&'static str, Expr)>;

/// What a cloud adds to one group's bootstrap.
#[derive(Default)]
pub struct Node {
    /// For `bootstrap.sh`: `servers`, and on etcd members `self`, `founder` and `members`.
    pub settings: Entries,
    /// For RKE2's `config.yaml`. A key here replaces the shared one.
    pub config: Entries,
    /// Node labels that the design does not set itself.
    pub labels: Vec<(&'static str, String)>,
    /// Further files, by path.
    pub files: Entries,
    /// Further cloud-config keys.
    pub extra: Entries,
}

pub fn is_on(cluster: &Cluster) -> bool {
    cluster.design.options().flag(&INSTALL)
}

pub fn applies_to(cluster: &Cluster, group: &Group) -> bool {
    is_on(cluster) && group.options().text(&CLOUD_INIT_FILE).is_none()
}

/// The contents of the user's own cloud-init file, if the group names one.
pub fn own_cloud_init(group: &Group) -> Option<Expr> {
    group.options().text(&CLOUD_INIT_FILE).map(|name| call("file", [module_file(name)]))
}

/// The group whose first node founds the cluster.
pub fn founding_group(cluster: &Cluster) -> Option<&Group> {
    cluster.design.groups_in_start_order().into_iter().find(|group| group.role.runs_etcd() && group.nodes > 0)
}

pub fn etcd_members(cluster: &Cluster) -> u64 {
    cluster.design.groups.iter().filter(|group| group.role.runs_etcd()).map(|group| group.nodes).sum()
}

/// The full RKE2 version for a version as the design writes it; `None` where the catalogue has no patch for it.
pub fn full_version(cluster: &Cluster, written: &str) -> Option<String> {
    let Version { minor, patch, build } = Version::parse(written)?;
    match patch {
        Some(patch) => Some(format!("v1.{minor}.{patch}{}", if build.is_empty() { "+rke2r1" } else { build })),
        None => cluster.catalog.release(minor)?.pinned.clone(),
    }
}

/// Asked for when the design has no key: without one, nobody could fetch the kubeconfig.
pub fn ssh_key_variable(cluster: &Cluster) -> Option<Block> {
    asks_for_key(cluster).then(|| SSH_KEY.declare())
}

fn asks_for_key(cluster: &Cluster) -> bool {
    is_on(cluster) && cluster.design.access.ssh_keys.is_empty() && !cluster.design.options().changes(&KEY_PAIR)
}

/// The keys to authorise; `None` where the cloud's own key pair is the only one.
pub fn ssh_keys(cluster: &Cluster, escape: fn(&str) -> String) -> Option<Expr> {
    match cluster.design.access.ssh_keys.as_slice() {
        [] => asks_for_key(cluster).then(|| [SSH_KEY.value()].into()),
        keys => Some(keys.iter().map(|key| escape(key)).collect()),
    }
}

/// What the README asks for where a group brings its own cloud-init.
pub fn needs(cluster: &Cluster) -> Option<String> {
    let is_named = any_group_sets(&cluster.design, &CLOUD_INIT_FILE);
    is_named.then(|| "Each cloud-init file that the design names, beside these files.".into())
}

pub fn snapshot_schedule(cluster: &Cluster) -> String {
    match cluster.design.options().count(&SNAPSHOT_HOURS) {
        Some(hours @ ..24) => format!("0 */{hours} * * *"),
        _ => "0 0 * * *".into(),
    }
}

/// The tokens and what all nodes share. `escape` keeps users' text from whatever the cloud substitutes in user data.
pub fn shared(cluster: &Cluster, api_names: Vec<Expr>, for_servers: Entries, escape: fn(&str) -> String) -> Vec<Block> {
    let (design, options) = (&cluster.design, cluster.design.options());
    let token = |address: Address| address.declare().set("length", 48u64).set("special", false);
    let names = api_names.into_iter().chain(options.texts(&API_NAMES).into_iter().map(|name| escape(&name).into()));
    let server_config = [
        ("token", SERVER_TOKEN.attribute("result")),
        ("agent-token", AGENT_TOKEN.attribute("result")),
        ("tls-san", names.collect()),
        ("cluster-cidr", design.network.pods.clone().into()),
        ("service-cidr", design.network.services.clone().into()),
        ("cluster-dns", cluster.dns().into()),
        ("cluster-domain", options.text(&CLUSTER_DOMAIN).into()),
        // Writing the default would give running servers new user data.
        ("cni", options.text(&CNI).filter(|_| options.changes(&CNI)).into()),
        ("etcd-snapshot-schedule-cron", snapshot_schedule(cluster).into()),
        ("etcd-snapshot-retention", options.count(&SNAPSHOTS_KEPT).into()),
    ];
    vec![
        token(SERVER_TOKEN),
        token(AGENT_TOKEN).described("Workers get a token of their own, which cannot add a server."),
        locals()
            .define(&SCRIPT_TEXT, call("file", [module_file(SCRIPT)]))
            .define(&SSH_KEYS, ssh_keys(cluster, escape))
            .note("Every server must agree on these.")
            .define(&SERVER_CONFIG, object(server_config.into_iter().chain(for_servers)))
            .gap()
            .define(&AGENT_CONFIG, object([("token", AGENT_TOKEN.attribute("result"))])),
    ]
}

pub fn user_data(cluster: &Cluster, group: &Group, node: Node) -> Expr {
    let written = group.kubernetes.as_deref().unwrap_or(&cluster.design.kubernetes);
    let (role, shared_config) =
        if group.role.is_server() { ("server", SERVER_CONFIG) } else { ("agent", AGENT_CONFIG) };
    let version = full_version(cluster, written).unwrap_or_else(|| written.to_owned());
    let settings = [("role", role.into()), ("version", version.into())].into_iter().chain(node.settings);
    let mut config = node_config(group, node.labels);
    config.retain(|(key, _)| node.config.iter().all(|(own, _)| own != key));
    config.extend(node.config);
    let keys = ssh_keys(cluster, str::to_owned).map(|_| SSH_KEYS.value());
    let extra = [("ssh_authorized_keys", keys.into())].into_iter().chain(node.extra);
    let variables = object([
        ("script", SCRIPT_TEXT.value()),
        ("settings", object(settings)),
        ("config", call("merge", [shared_config.value(), object(config)])),
        ("files", object(node.files)),
        ("extra", object(extra)),
    ]);
    call("templatefile", [module_file(TEMPLATE), variables])
}

/// `None` for the kubelet's own limit, so that writing it down replaces no node.
pub fn max_pods_argument(group: &Group) -> Option<String> {
    group.max_pods.filter(|pods| *pods != 110).map(|pods| format!("max-pods={pods}"))
}

/// What keeps ordinary pods off a server, unless it takes them or the design has that taint itself.
pub fn server_taint(group: &Group) -> Option<Taint> {
    let taint = Taint { key: "CriticalAddonsOnly".into(), value: "true".into(), effect: "NoExecute".into() };
    let is_written = group.taints.iter().any(|own| own.key == taint.key && own.effect == taint.effect);
    (!group.schedulable && !is_written).then_some(taint)
}

fn node_config(group: &Group, cloud_labels: Vec<(&str, String)>) -> Entries {
    let mut labels = group.labels.clone();
    for (key, value) in cloud_labels {
        labels.entry(key.into()).or_insert(value);
    }
    let mut taints: Vec<_> = group.taints.iter().map(ToString::to_string).collect();
    taints.extend(server_taint(group).map(|taint| taint.to_string()));
    let disabled: &[_] = match group.role {
        Role::Etcd => &["disable-apiserver", "disable-controller-manager", "disable-scheduler"],
        Role::ControlPlane => &["disable-etcd"],
        Role::Master | Role::Worker => &[],
    };
    let mut config = vec![
        ("node-label", labels.iter().map(|(key, value)| format!("{key}={value}")).collect::<Expr>().or_null()),
        ("node-taint", Expr::from(taints).or_null()),
        ("kubelet-arg", max_pods_argument(group).map(|argument| [argument]).into()),
    ];
    config.extend(disabled.iter().map(|key| (*key, true.into())));
    config
}

/// Copies the admin kubeconfig from a server and points it at the balancer.
pub fn kubeconfig_command(ssh_options: Vec<Expr>, server: Expr, api_address: Expr) -> Expr {
    let rest = vec![
        "ubuntu@".into(),
        server,
        " sudo cat /etc/rancher/rke2/rke2.yaml) && (umask 077; echo \"$config\" | sed s/127.0.0.1/".into(),
        api_address,
        "/ >kubeconfig)".into(),
    ];
    template([vec!["config=$(ssh ".into()], ssh_options, rest].concat())
}

/// For the module's README. `route` says how the servers are reached.
pub fn sections(cluster: &Cluster, route: &str) -> Vec<(&'static str, String)> {
    if !is_on(cluster) {
        return Vec::new();
    }
    vec![
        ("Reaching the cluster", format!("```sh\neval \"$(tofu output -raw kubeconfig_command)\"\n```\n\n{route}")),
        ("Upgrading and rebuilding", include_str!("guide.md").into()),
        ("Restoring a snapshot", include_str!("restore.md").into()),
    ]
}

//! Reads EKS clusters: resources, calls of terraform-aws-modules/eks, and eksctl files.

mod access;
mod adoption;
mod eksctl;
mod gaps;
mod groups;
mod module;
mod node_class;
mod nodeless;
mod own_export;
mod pools;
mod settings;
mod surroundings;
mod template;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use itertools::Itertools;

use self::groups::{Form, NodeGroup, Standing};
use super::adopted;
use crate::design::Role;
use crate::design::version::Version;
use crate::import::{Absent, Draft, Found, Importer, Part};
use crate::targets::shared::amazon::import::network::Network;
use crate::targets::shared::amazon::import::{ZONE_LOOKUPS, first, follow, is_given, machines, nodes, region_of};
use crate::terraform::eval::{Config, Data, Origin, Resource, Value};

pub static IMPORTER: Importer = Importer {
    facts: &super::FACTS,
    example: || super::TARGET.example(),
    api_groups: &["eksctl.io", "karpenter.sh", "karpenter.k8s.aws"],
    stand_ins: &[&module::CLUSTER, &module::GROUP],
    zone_lookups: ZONE_LOOKUPS,
    adoption: super::options::ADOPTION,
    is_fallback: false,
    find,
    read,
};

const CLUSTERS: &[&str] = &["aws_eks_cluster", module::CLUSTER_KIND, eksctl::KIND];
const GROUPS: &[&str] = &["aws_eks_node_group", module::GROUP_KIND];

const VERSION: &[&str] = &["version", "kubernetes_version", "cluster_version"];
/// The module's inputs that hold groups, each with the input that holds their shared defaults.
const MODULE_GROUPS: [(&str, &str, Form); 5] = [
    ("eks_managed_node_groups", "eks_managed_node_group_defaults", Form::Managed),
    ("self_managed_node_groups", "self_managed_node_group_defaults", Form::SelfManaged),
    ("node_groups", "node_groups_defaults", Form::OldManaged),
    ("worker_groups", "workers_group_defaults", Form::OldWorkers),
    ("worker_groups_launch_template", "workers_group_defaults", Form::OldWorkers),
];

fn name_of(cluster: &Resource) -> Value {
    first(&cluster.value, &["cluster_name", "name", "metadata.name"])
}

fn find(config: &Config) -> Vec<Found> {
    let found = |cluster: &Resource| {
        let is_yaml = cluster.kind == eksctl::KIND;
        let settled = |value: Value| if is_yaml { gaps::as_unknown(&value) } else { value };
        let region = Some(settled(first(&cluster.value, &["metadata.region", "region"]))).filter(is_given);
        let is_unfit = |region: &Value| region.text().is_some_and(|name| !crate::text::is_slug(&name));
        let region = region.map(|region| if is_unfit(&region) { region.with(Data::Unknown) } else { region });
        Found {
            name: settled(name_of(cluster)),
            label: if is_yaml { cluster.name.clone() } else { machines::name_of(cluster) },
            region: region.unwrap_or_else(|| region_of(config, Some(cluster))),
            anchor: cluster.value.link,
        }
    };
    let mut all: Vec<_> = config.of_kind(CLUSTERS).map(found).collect();
    // Node groups may be kept apart from their cluster. In code, two names may still mean one.
    let is_exact = config.origin == Origin::State;
    let names: Vec<_> = all.iter().map(|cluster| cluster.name.text()).collect();
    let apart =
        config.of_kind(GROUPS).filter(|group| names.is_empty() || is_exact && !names.contains(&name_of(group).text()));
    all.extend(apart.unique_by(|group| name_of(group).text().filter(|_| is_exact)).map(found));
    all.extend(pools::their_cluster(config).filter(|_| all.is_empty()));
    all
}

/// A cluster's own settings, and the node group resources that belong to it.
struct Subject<'a> {
    config: &'a Config,
    anchor: &'a Resource,
    name: Value,
    /// Null where the files have only its groups.
    cluster: Value,
    subnets: Value,
}

impl Subject<'_> {
    fn owns(&self, name: &Value) -> bool {
        let others = || self.config.of_kind(CLUSTERS).filter(|other| other.address != self.anchor.address);
        match follow(self.config, name, CLUSTERS) {
            Some(owner) => owner.address == self.anchor.address,
            None if name.text() == self.name.text() => true,
            None => self.config.origin != Origin::State && others().all(|other| name_of(other).text() != name.text()),
        }
    }

    fn groups(&self) -> impl Iterator<Item = &Resource> {
        self.config.of_kind(GROUPS).filter(|group| self.owns(&group.value.get("cluster_name")))
    }

    /// The cluster's version, or else that of its newest group.
    fn version(&self) -> Value {
        let minor = |version: &Value| Some(Version::parse(&version.text()?)?.minor);
        let of_groups = self.groups().map(|group| first(&group.value, VERSION)).max_by_key(minor);
        first(&self.cluster, VERSION).or(of_groups.filter(|_| self.cluster.is_null()).unwrap_or_default())
    }
}

fn read(config: &Config, found: &Found, draft: &mut Draft) {
    let Some(anchor) = found.anchor.map(|at| &config.resources[at]) else { return };
    match anchor.kind.as_str() {
        eksctl::KIND => eksctl::read(config, &gaps::as_unknown(&anchor.value), draft),
        pools::KIND => draft.cluster.text("existing_cluster", &found.name, Absent::Placeholder("cluster".into())),
        _ => terraform(config, found, anchor, draft),
    }
    pools::read(config, draft);
}

fn terraform(config: &Config, found: &Found, anchor: &Resource, draft: &mut Draft) {
    let has_only_groups = GROUPS.contains(&anchor.kind.as_str());
    let mut lookups = config.of_kind(&["data.aws_eks_cluster"]).map(|lookup| &lookup.value);
    let lookup =
        lookups.find(|it| has_only_groups && found.name.text().is_some() && it.get("name").text() == found.name.text());
    let cluster = match lookup.filter(|_| config.origin != Origin::Code) {
        Some(answer) => answer.clone(),
        None if has_only_groups => anchor.value.absent(),
        None => anchor.value.clone(),
    };
    let subnets = first(&cluster, &["vpc_config.subnet_ids", "subnet_ids", "subnets"]);
    let subject = Subject { config, anchor, name: found.name.clone(), cluster, subnets };
    let mut network = Network::new(config, draft);
    let mut parts = resource_groups(&subject, &mut network, draft);
    parts.extend(module_groups(&subject, &mut network));
    groups::add_all(draft, parts);
    self_managed(&subject, &mut network, draft);

    let Subject { cluster, subnets, .. } = &subject;
    let (adopts, sheet) = (draft.adopts, &mut draft.cluster);
    if adopts || lookup.is_some() {
        sheet.text("existing_cluster", &found.name, Absent::Skip);
    }
    if let Some(name) = sheet.get("name").cloned().filter(|_| lookup.is_some()) {
        sheet.assume("name", name, &found.name, "that is the name of the groups' cluster");
    }
    let own_subnets = Some(cluster.get("control_plane_subnet_ids")).filter(is_given).unwrap_or(subnets.clone());
    network.place(sheet, "control_plane.zones", &Value::default(), &own_subnets);
    let vpc = first(cluster, &["vpc_id", "vpc_config.vpc_id"]);
    let of_groups = |key| subject.groups().map(|group| group.value.get(key)).collect::<Vec<_>>();
    if adopts {
        let all: Vec<_> = of_groups("subnet_ids").iter().chain([subnets]).flat_map(Value::items).collect();
        adoption::network(config, sheet, &vpc, &all);
    } else {
        network.finish(sheet, &vpc);
    }
    // The module closed the public endpoint by default after it renamed `subnets`.
    let is_open = anchor.kind == CLUSTERS[0] || is_given(&cluster.get("subnets"));
    settings::read(sheet, cluster, &subject.version(), is_open);
    let tags = cluster.get("tags");
    let inherited = own_export::inherited(config, &tags);
    sheet.map("options.tags", &tags, &inherited.iter().map(String::as_str).collect::<Vec<_>>());
    own_export::read(config, sheet);
    if anchor.kind == module::CLUSTER_KIND {
        settings::module_defaults(sheet, cluster);
    }
    if !adopts {
        let templates: Vec<_> = subject.groups().map(|group| nodes::template(config, &group.value)).collect();
        access::firewall(config, sheet, cluster, &templates);
        template::ssh_keys(sheet, &templates);
    }
    surroundings::read(config, sheet, &of_groups("node_role_arn"), &|name| subject.owns(name));
}

fn resource_groups(subject: &Subject, network: &mut Network, draft: &Draft) -> Vec<groups::Named> {
    let (config, version, zones) = (subject.config, subject.version(), draft.some_zones(usize::MAX));
    let (marks, sizes) = (groups::scaling_marks(config), adoption::block_sizes(config));
    let read = |resource: &Resource| {
        let form = if resource.kind == module::GROUP_KIND { Form::Managed } else { Form::Resource };
        let name = groups::name_of(resource);
        let mut part = Part::new(&name, Role::Worker, resource);
        let is_own_adoption = config.origin == Origin::Code && resource.name.starts_with(adopted::LABEL);
        let is_adopted = draft.adopts || is_own_adoption && subject.cluster.is_null();
        // Our own export's labels end in the zone.
        let zone =
            resource.name.rsplit_once('_').map(|(_, zone)| zone).filter(|zone| zones.iter().any(|it| it == zone));
        let scales = marks.get(&resource.name).copied();
        let standing = Standing { resource: Some(resource), scales, zone, is_adopted };
        let group = NodeGroup { form, settings: resource.value.clone(), standing };
        group.read(config, &subject.subnets, &version, network, &mut part.sheet);
        if is_adopted {
            let siblings = sizes.get(&adopted::block_of(&resource.address)).copied().unwrap_or(1);
            adoption::record(config, resource, siblings, &mut part);
            return (None, part);
        }
        match machines::name_before_zone(resource, &part.sheet) {
            Some(exact) => {
                part.name_exactly(&exact);
                (None, part)
            }
            None => (Some(name), part),
        }
    };
    subject.groups().map(read).collect()
}

/// The groups among the inputs of a call of the module.
fn module_groups(subject: &Subject, network: &mut Network) -> Vec<groups::Named> {
    let (call, mut parts) = (subject.anchor, Vec::new());
    for (input, defaults, form) in MODULE_GROUPS {
        let (given, mut shared) = (call.value.get(input), call.value.get(defaults));
        if form == Form::OldManaged {
            shared = layered(&call.value.get("workers_group_defaults"), &shared);
        }
        let numbered = |group: Value| (group.get("name").text().unwrap_or_else(|| "workers".into()), group);
        let named = if matches!(given.data, Data::Map(_)) {
            given.entries()
        } else {
            given.items().into_iter().map(numbered).collect()
        };
        for (name, own) in named.into_iter().filter(|(_, own)| own.get("create").flag() != Some(false)) {
            let source = format!("{input} of {}", call.address.split(".eks_module.").next().unwrap_or_default());
            let mut part = Part::from_value(&name, Role::Worker, &source, &own);
            Some(own.get("name")).filter(|given| given.text().as_ref() == Some(&name)).iter().for_each(Value::consume);
            let group = NodeGroup { form, settings: layered(&shared, &own), standing: Standing::default() };
            group.read(subject.config, &subject.subnets, &subject.version(), network, &mut part.sheet);
            parts.push((Some(name), part));
        }
    }
    parts
}

fn self_managed(subject: &Subject, network: &mut Network, draft: &mut Draft) {
    for machine in machines::all(subject.config) {
        let Resource { kind, address, value, .. } = machine.resource;
        let is_node = kind == "aws_autoscaling_group" && machine.role.is_some();
        if !is_node || machine.cluster.as_ref().is_some_and(|name| !subject.owns(name)) {
            draft.cluster.leave_out(value, machine.not_a_node());
        } else if draft.adopts {
            let text = format!("{address}: a self-managed group cannot be taken over, so it stays where it is");
            draft.cluster.leave_out(&value.absent(), text);
        } else {
            let mut part = machine.part(subject.config, Role::Worker, network);
            part.sheet.leave_out(value, groups::BECOMES_MANAGED);
            draft.add(part);
        }
    }
}

/// A group's own settings over the shared ones.
fn layered(defaults: &Value, own: &Value) -> Value {
    let entries = defaults.entries().into_iter().chain(own.entries()).filter(|(_, value)| !value.is_null());
    if own.is_unknown() { own.clone() } else { own.with(Data::Map(std::rc::Rc::new(entries.collect()))) }
}

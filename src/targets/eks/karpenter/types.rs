//! The machine types that a pool may launch, by the labels that Karpenter gives them.

use std::cell::LazyCell;

use super::super::options::ON_DEMAND_FALLBACK;
use super::CAPACITY_LABEL;
use crate::catalog::MachineType;
use crate::cluster::Cluster;
use crate::cluster::launch::Launch;
use crate::cluster::layout::Hardware;
use crate::design::limits::MAX_COUNT;
use crate::design::{Design, Group};
use crate::targets::shared::amazon::figures::hidden_mib;
use crate::targets::shared::setup::{MACHINE, OS};
use crate::workloads::{self, CPU, GPU, Labels, MEMORY, Requirement, Selector, Test, quantity};

pub const ARCH: &str = "kubernetes.io/arch";
pub const PREFIX: &str = "karpenter.k8s.aws/";
pub const NODES: &str = "nodes";

type Fact = fn(&MachineType) -> Option<String>;

/// What the catalogue can tell of a type. `None` is a label that its nodes lack.
const FACTS: [(&str, Fact); 15] = [
    (OS, |_| Some("linux".into())),
    (ARCH, |machine| Some(if machine.arm { "arm64" } else { "amd64" }.into())),
    (MACHINE, |machine| Some(machine.name.clone())),
    ("karpenter.k8s.aws/instance-category", |machine| Some(series(machine).0.into())),
    ("karpenter.k8s.aws/instance-generation", |machine| Some(series(machine).1.into())),
    ("karpenter.k8s.aws/instance-family", |machine| Some(machine.name.split_once('.')?.0.into())),
    ("karpenter.k8s.aws/instance-size", |machine| Some(machine.name.split_once('.')?.1.into())),
    ("karpenter.k8s.aws/instance-capability-flex", |machine| Some(machine.name.contains("-flex.").to_string())),
    ("karpenter.k8s.aws/instance-cpu", |machine| Some(machine.vcpu.to_string())),
    ("karpenter.k8s.aws/instance-memory", |machine| Some(machine.memory_mib.to_string())),
    ("karpenter.k8s.aws/instance-local-nvme", |machine| {
        (machine.local_ssd_gb > 0).then(|| machine.local_ssd_gb.to_string())
    }),
    ("karpenter.k8s.aws/instance-hypervisor", |machine| {
        Some(
            if is_metal(machine) {
                ""
            } else if machine.xen {
                "xen"
            } else {
                "nitro"
            }
            .into(),
        )
    }),
    ("karpenter.k8s.aws/instance-gpu-count", |machine| (gpus(machine) > 0).then(|| gpus(machine).to_string())),
    ("karpenter.k8s.aws/instance-gpu-manufacturer", |machine| (gpus(machine) > 0).then(|| "nvidia".into())),
    ("karpenter.k8s.aws/instance-gpu-name", |machine| {
        Some(machine.gpu_type.as_ref()?.strip_prefix("NVIDIA ")?.to_ascii_lowercase().replace(' ', "-"))
    }),
];

/// Further keys after [`PREFIX`] that a requirement may have. The catalogue knows nothing of them.
pub const UNCATALOGUED: &str = "ec2nodeclass capacity-reservation-id capacity-reservation-type \
    capacity-reservation-interruptible placement-group-id placement-group-partition instance-tenancy \
    instance-encryption-in-transit-supported nitro-sandbox instance-cpu-manufacturer \
    instance-cpu-sustained-clock-speed-mhz instance-ebs-bandwidth instance-network-bandwidth instance-gpu-memory \
    instance-accelerator-name instance-accelerator-manufacturer instance-accelerator-count";

/// The letters and the generation that a name starts with. In `u-6tb1`, the memory stands between them.
fn series(machine: &MachineType) -> (&str, &str) {
    let name = &machine.name;
    let (letters, rest) = name.split_at(name.find(|letter: char| !letter.is_ascii_lowercase()).unwrap_or(0));
    let rest = rest.split_once("tb").filter(|_| rest.starts_with('-')).map_or(rest, |(_, after)| after);
    (letters, &rest[..rest.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(0)])
}

pub fn is_metal(machine: &MachineType) -> bool {
    machine.name.contains(".metal")
}

/// Those that pods ask for as `nvidia.com/gpu`.
pub fn gpus(machine: &MachineType) -> u64 {
    machine.gpu_type.as_ref().filter(|model| model.starts_with("NVIDIA")).map_or(0, |_| machine.gpus.ceil() as u64)
}

pub fn hardware(machine: &MachineType) -> Hardware {
    Hardware { vcpu: machine.vcpu, memory_mib: machine.memory_mib, gpus: machine.gpus, arm: machine.arm }
}

pub fn catalogued_keys() -> impl Iterator<Item = &'static str> + Clone {
    FACTS.into_iter().map(|(key, _)| key)
}

/// Gives `labels` the type's value for each key that is wanted.
pub fn describe(machine: &MachineType, is_wanted: impl Fn(&str) -> bool, labels: &mut Labels) {
    for (key, fact) in FACTS.into_iter().filter(|(key, _)| is_wanted(key)) {
        match fact(machine) {
            Some(value) => labels.insert(key.into(), value),
            None => labels.remove(key),
        };
    }
}

/// Without any that cannot be read, which a rule refuses.
pub fn requirements(group: &Group) -> Vec<Requirement> {
    let written = group.pool().into_iter().flat_map(|pool| &pool.requirements);
    written.filter_map(|text| Selector::parse(text)).flat_map(|selector| selector.0).collect()
}

/// Karpenter takes a label of the pool as one more requirement.
fn with_labels(group: &Group) -> Vec<Requirement> {
    [requirements(group), Selector::of_labels(&group.labels).0].concat()
}

/// The keys that the catalogue does not decide, each with the values among which a pod may choose.
pub fn choices(group: &Group) -> impl Iterator<Item = (String, Vec<String>)> {
    let all = with_labels(group);
    all.clone().into_iter().filter_map(move |Requirement { key, test }| match test {
        Test::In(mut values) if catalogued_keys().all(|known| known != key) => {
            values.retain(|value| all.iter().all(|other| other.key != key || other.test.takes(Some(value))));
            Some((key, values))
        }
        _ => None,
    })
}

/// For each choice, the value of the first workload that selects one; or else the first.
pub fn chosen_labels(design: &Design, group: &Group) -> Labels {
    let capacity = (CAPACITY_LABEL.to_owned(), capacity_types(group).iter().map(|it| (*it).to_owned()).collect());
    let workloads = LazyCell::new(|| workloads::of(design));
    let choose = |(key, values): (String, Vec<String>)| {
        let asked = || workloads.iter().filter_map(|it| it.node_selector.get(&key)).find(|it| values.contains(it));
        let value = (values.len() > 1).then(asked).flatten().or(values.first())?.clone();
        Some((key, value))
    };
    choices(group).chain([capacity]).filter_map(choose).collect()
}

/// In Karpenter's order of preference.
pub fn capacity_types(group: &Group) -> &'static [&'static str] {
    match (group.spot, group.options().flag(&ON_DEMAND_FALLBACK)) {
        (true, true) => &["spot", "on-demand"],
        (true, false) => &["spot"],
        (false, _) => &["on-demand"],
    }
}

/// The region's types that meet the requirements.
pub fn matching<'a>(cluster: &'a Cluster, group: &Group) -> Vec<&'a MachineType> {
    let fact_of = |wanted: &Requirement| FACTS.into_iter().find(|(key, _)| *key == wanted.key).map(|(_, fact)| fact);
    let all = with_labels(group).into_iter();
    let tests: Vec<_> = all.filter_map(|wanted| Some((fact_of(&wanted)?, wanted.test))).collect();
    let needs_spot = capacity_types(group) == ["spot"];
    let is_sold = |machine: &MachineType| !(cluster.catalog.lacks(&machine.name) || needs_spot && machine.no_spot);
    let meets = |machine: &MachineType| tests.iter().all(|(fact, test)| test.takes(fact(machine).as_ref()));
    // A Mac runs no Linux.
    let machines = cluster.catalog.cloud.machines.iter().filter(|machine| !machine.name.starts_with("mac"));
    machines.filter(|machine| is_sold(machine) && meets(machine)).collect()
}

/// A pool's limits, in the units of [`quantity::parse`].
pub struct Limits([Option<u64>; 4]);

impl Limits {
    pub const KEYS: [&str; 4] = [CPU, MEMORY, GPU, NODES];

    pub fn of(group: &Group) -> Self {
        Self(Self::KEYS.map(|key| quantity::parse(key, group.pool()?.limits.get(key)?)))
    }

    /// How many nodes of a type they allow; `None` where none of them binds it. They count what a node reports.
    pub fn most(&self, machine: &MachineType) -> Option<u64> {
        let memory_mib = machine.memory_mib.saturating_sub(hidden_mib(hardware(machine)));
        let capacity = [machine.vcpu * 1000, memory_mib << 20, gpus(machine), 1];
        let each = self.0.into_iter().zip(capacity).filter_map(|(limit, each)| limit?.checked_div(each));
        each.min().map(|most| most.min(MAX_COUNT))
    }
}

/// Each matching type of which the limits allow a node, with how many they allow.
pub fn allowed<'a>(cluster: &'a Cluster, group: &Group) -> Vec<(&'a MachineType, Option<u64>)> {
    let limits = Limits::of(group);
    let each = matching(cluster, group).into_iter().map(|machine| (machine, limits.most(machine)));
    each.filter(|(_, most)| *most != Some(0)).collect()
}

pub fn launches(cluster: &Cluster, group: &Group) -> Vec<Launch> {
    let launch = |(machine, most): (&MachineType, _)| Launch { machine: machine.name.clone(), nodes: 0, most };
    allowed(cluster, group).into_iter().map(launch).collect()
}

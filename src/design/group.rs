//! A group of like nodes, with every default filled in.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::{Value, json};

use super::field::Field;
use super::format::{self as f, Dialect};
use super::path::Path;
use super::settings::Settings;
use crate::yaml::number_value;

#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub index: usize,
    pub name: String,
    pub id: String,
    pub role: Role,
    pub schedulable: bool,
    /// Without repeats, in the order written.
    pub zones: Vec<String>,
    pub supply: Supply,
    pub nodes: u64,
    pub autoscaling: Option<Autoscaling>,
    pub machine: Machine,
    pub gpu: Option<Gpu>,
    pub spot: bool,
    pub boot_disk: Disk,
    pub data_disks: Vec<Disk>,
    pub kubernetes: Option<String>,
    pub max_pods: Option<u64>,
    pub max_surge: u64,
    pub max_unavailable: u64,
    /// An upgrade first makes a second set of nodes, whatever those two say.
    pub upgrades_whole: bool,
    pub labels: BTreeMap<String, String>,
    pub taints: Vec<Taint>,
    /// What its machines get: the design's tags, with its own on top.
    pub tags: BTreeMap<String, String>,
    pub own_tags: BTreeMap<String, String>,
    options: Value,
}

/// Where a group's machine and counts come from.
#[derive(Clone, Debug, PartialEq)]
pub enum Supply {
    /// The design gives them.
    Counted,
    /// Karpenter chooses them. A `Cluster` fills in what it would launch, and no document holds that.
    Launched(Pool),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pool {
    pub requirements: Vec<String>,
    pub limits: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Master,
    Etcd,
    ControlPlane,
    Worker,
}

impl Role {
    pub fn runs_etcd(self) -> bool {
        matches!(self, Self::Master | Self::Etcd)
    }

    pub fn runs_api(self) -> bool {
        matches!(self, Self::Master | Self::ControlPlane)
    }

    pub fn is_server(self) -> bool {
        self != Self::Worker
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::Master => "master",
            Self::Etcd => "etcd",
            Self::ControlPlane => "control-plane",
            Self::Worker => "worker",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Autoscaling {
    pub min: u64,
    pub max: u64,
    pub even: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Machine {
    Named(String),
    Shaped(Shape),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub platform: String,
    pub cores: u64,
    pub memory_gb: f64,
    pub core_fraction: u64,
}

impl Machine {
    /// The type's name, or the platform's.
    pub fn name(&self) -> &str {
        match self {
            Self::Named(name) => name,
            Self::Shaped(shape) => &shape.platform,
        }
    }

    pub fn shape(&self) -> Option<&Shape> {
        match self {
            Self::Named(_) => None,
            Self::Shaped(shape) => Some(shape),
        }
    }

    pub fn to_value(&self) -> Value {
        match self {
            Self::Named(name) => name.as_str().into(),
            Self::Shaped(shape) => json!({
                "platform": shape.platform,
                "cores": shape.cores,
                "memory_gb": number_value(shape.memory_gb),
                "core_fraction": shape.core_fraction,
            }),
        }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(name) => f.write_str(name),
            Self::Shaped(Shape { platform, cores, memory_gb, core_fraction }) => {
                write!(f, "{platform} with {cores} cores at {core_fraction}% and {memory_gb} GB")
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Gpu {
    pub kind: Option<String>,
    pub count: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Disk {
    pub name: String,
    pub kind: String,
    pub size_gb: u64,
    pub iops: Option<u64>,
    pub throughput_mibps: Option<u64>,
    pub mount: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Taint {
    pub key: String,
    pub value: String,
    pub effect: String,
}

impl Taint {
    pub fn repels_pods(&self) -> bool {
        matches!(self.effect.as_str(), "NoSchedule" | "NoExecute")
    }

    /// `NO_SCHEDULE` for `NoSchedule`, as the managed services' APIs want it.
    pub fn effect_in_capitals(&self) -> String {
        let mut spelled = String::new();
        for letter in self.effect.chars() {
            if letter.is_ascii_uppercase() && spelled.len() > 1 && self.effect.contains(char::is_lowercase) {
                spelled.push('_');
            }
            spelled.push(letter.to_ascii_uppercase());
        }
        spelled
    }
}

impl fmt::Display for Taint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let equals = if self.value.is_empty() { "" } else { "=" };
        write!(f, "{}{equals}{}:{}", self.key, self.value, self.effect)
    }
}

impl Group {
    pub(super) fn read(
        index: usize,
        group: Settings,
        dialect: &Dialect,
        shared_tags: &BTreeMap<String, String>,
    ) -> Self {
        let own_tags = group.pairs(&f::TAGS);
        let mut tags = shared_tags.clone();
        tags.extend(own_tags.clone());
        let name = group.at("name").string();
        let roles = [Role::Master, Role::Etcd, Role::ControlPlane];
        let role = roles.into_iter().find(|role| group.text(&f::ROLE) == Some(role.key())).unwrap_or(Role::Worker);
        let count = |from: Settings, field: &Field| from.count(field).unwrap_or_default();
        let disk = |disk: Settings, default_name: String| Disk {
            name: disk.owned(&f::DISK_NAME).unwrap_or(default_name),
            kind: disk.text(&f::DISK_TYPE).unwrap_or(dialect.disk_type).to_owned(),
            size_gb: disk.count(&f::DISK_SIZE).unwrap_or(dialect.boot_disk_gb),
            iops: disk.count(&f::IOPS),
            throughput_mibps: disk.count(&f::THROUGHPUT),
            mount: disk.owned(&f::MOUNT),
        };
        let taint = |taint: Settings| Taint {
            key: taint.at("key").string(),
            value: taint.at("value").string(),
            effect: taint.at("effect").string(),
        };
        let gpu = |gpu: Settings| Gpu { kind: gpu.owned(&f::GPU_TYPE), count: count(gpu, &f::GPU_COUNT) };
        let pool =
            |pool: Settings| Pool { requirements: pool.texts(&f::REQUIREMENTS), limits: pool.pairs(&f::POOL_LIMITS) };
        let mut zones = crate::text::distinct(group.at("zones").strings());
        zones.extend(dialect.no_zone.filter(|_| zones.is_empty()).map(str::to_owned));
        Self {
            index,
            id: group.at("id").present().map_or_else(|| name.clone(), Settings::string),
            name,
            role,
            schedulable: !role.is_server() || group.flag(&f::SCHEDULABLE),
            zones,
            supply: group.at(f::KARPENTER.key).present().map(pool).map_or(Supply::Counted, Supply::Launched),
            nodes: count(group, &f::NODES),
            autoscaling: group.at("autoscaling").present().map(|limits| Autoscaling {
                min: count(limits, &f::MIN),
                max: count(limits, &f::MAX),
                even: limits.flag(&f::EVEN),
            }),
            machine: read_machine(group.at("machine")),
            gpu: group.at("gpu").present().map(gpu).filter(|gpu| gpu.count > 0),
            spot: group.flag(&f::SPOT),
            boot_disk: disk(group.at("boot_disk"), "boot".into()),
            data_disks: group.at("data_disks").items().enumerate().map(|(i, d)| disk(d, format!("data{i}"))).collect(),
            kubernetes: group.owned(&f::GROUP_VERSION),
            max_pods: group.count(&f::MAX_PODS),
            max_surge: group.at("upgrade").count(&f::MAX_SURGE).unwrap_or((!role.is_server()).into()),
            max_unavailable: group.at("upgrade").count(&f::MAX_UNAVAILABLE).unwrap_or(role.is_server().into()),
            upgrades_whole: dialect.second_set.is_some_and(|flag| group.at("options").flag(flag)),
            labels: group.pairs(&f::LABELS),
            taints: group.at("taints").items().map(taint).collect(),
            tags,
            own_tags,
            options: group.at("options").0.clone(),
        }
    }

    /// The group on another machine, to try figures with. No document holds it.
    pub fn with_machine(&self, machine: Machine, gpus: u64) -> Self {
        Self { machine, gpu: (gpus > 0).then_some(Gpu { kind: None, count: gpus }), ..self.clone() }
    }

    pub fn pool(&self) -> Option<&Pool> {
        match &self.supply {
            Supply::Counted => None,
            Supply::Launched(pool) => Some(pool),
        }
    }

    pub fn options(&self) -> Settings<'_> {
        Settings(&self.options)
    }

    pub fn path(&self, keys: &str) -> Path {
        Path::group(self.index).into_at(keys)
    }

    pub fn option_path(&self, field: &Field) -> Path {
        self.path("options").into_at(field.key)
    }

    /// The field that sets how large the group can get.
    pub fn size_path(&self) -> Path {
        self.path(match (&self.supply, self.autoscaling) {
            (Supply::Launched(_), _) => "karpenter.limits",
            (Supply::Counted, Some(_)) => "autoscaling.max",
            (Supply::Counted, None) => "nodes",
        })
    }

    pub fn min_nodes(&self) -> u64 {
        self.autoscaling.map_or(self.nodes, |limits| limits.min)
    }

    pub fn max_nodes(&self) -> u64 {
        self.autoscaling.map_or(self.nodes, |limits| limits.max)
    }

    /// What an upgrade adds to so many nodes.
    pub fn surge(&self, nodes: u64) -> u64 {
        if self.upgrades_whole { nodes } else { self.max_surge }
    }

    pub fn gpu_count(&self) -> u64 {
        self.gpu.as_ref().map_or(0, |gpu| gpu.count)
    }

    /// Every disk with its path, the boot disk first.
    pub fn disks(&self) -> impl Iterator<Item = (DiskPath, &Disk)> {
        let disks = std::iter::once(&self.boot_disk).chain(&self.data_disks);
        disks.enumerate().map(|(position, disk)| (DiskPath { group: self.index, position }, disk))
    }
}

/// Where a disk is. Most callers need a whole path only when they have something to report.
#[derive(Clone, Copy)]
pub struct DiskPath {
    group: usize,
    position: usize,
}

impl DiskPath {
    pub fn key(self, key: &str) -> Path {
        let group = Path::group(self.group);
        match self.position.checked_sub(1) {
            None => group.into_at("boot_disk").into_at(key),
            Some(index) => group.into_at("data_disks").index(index).into_at(key),
        }
    }
}

fn read_machine(machine: Settings) -> Machine {
    match machine.0.as_str().or(machine.0.is_null().then_some("")) {
        Some(name) => Machine::Named(name.to_owned()),
        None => Machine::Shaped(Shape {
            platform: machine.at("platform").string(),
            cores: machine.0["cores"].as_u64().unwrap_or_default(),
            memory_gb: machine.0["memory_gb"].as_f64().unwrap_or_default(),
            core_fraction: machine.count(&f::CORE_FRACTION).unwrap_or_default(),
        }),
    }
}

//! Reading what both targets have: a VM's shape, its network, and its security groups.

pub mod firewall;
pub mod network;

use super::options as o;
use crate::import::{Absent, Sheet};
use crate::terraform::eval::{Config, Value};

/// Where some like machines are attached.
pub struct Interface {
    pub network_id: Value,
    pub subnet_ids: Vec<Value>,
    pub firewalls: Vec<Value>,
    /// The zones that the design gives them.
    pub placed: Vec<String>,
}

/// The export makes its own accounts and security groups in place of those that the files make.
pub fn is_existing(config: &Config, id: &Value) -> bool {
    config.follow(id).is_none_or(|made| made.kind.starts_with("data."))
}

pub fn interface_options(config: &Config, template: &Value, sheet: &mut Sheet) {
    sheet.option(&o::PUBLIC_IP, &template.get("network_interface.nat").or(template.get("nat")));
    sheet
        .option(&o::NETWORK_TYPE, &template.get("network_settings.type").or(template.get("network_acceleration_type")));
    let firewalls = template.get("network_interface.security_group_ids");
    firewalls.consume();
    let existing: Vec<_> = firewalls.items().into_iter().filter(|id| is_existing(config, id)).collect();
    sheet.option(&o::SECURITY_GROUPS, &firewalls.with_items(existing));
}

pub fn machine(template: &Value, platform: Absent, sheet: &mut Sheet) {
    let resources = template.get("resources");
    sheet.text("machine.platform", &template.get("platform_id"), platform);
    sheet.count("machine.cores", &resources.get("cores"), Absent::Placeholder(2.into()));
    sheet.number("machine.memory_gb", &resources.get("memory"), Absent::Placeholder(4.into()));
    sheet.count("machine.core_fraction", &resources.get("core_fraction"), Absent::Default(100.into()));
    [resources.get("gpus"), template.get("scheduling_policy.preemptible")].iter().for_each(Value::consume);
    if resources.get("gpus").count() != Some(0) {
        sheet.count("gpu.count", &resources.get("gpus"), Absent::Skip);
    }
    let preemptible = template.get("scheduling_policy.preemptible");
    if preemptible.flag() != Some(false) {
        sheet.flag("spot", &preemptible, Absent::Skip);
    }
}

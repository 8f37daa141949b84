//! A node group, in any of the forms in which it is written.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::super::options::AUTO_REPAIR;
use super::super::{SCALES_TAG, image};
use super::{adoption, own_export, template};
use crate::design::Role;
use crate::import::{Absent, Draft, Part, Sheet};
use crate::targets::shared::amazon::import::network::Network;
use crate::targets::shared::amazon::import::{carry, first, follow, is_given, machines, nodes, records};
use crate::terraform::eval::{Config, Data, Resource, Value};

pub const BECOMES_MANAGED: &str = "that the group is self-managed: an export makes managed node groups";

const MIN: &[&str] = &["scaling_config.min_size", "min_size", "min_capacity", "asg_min_size", "minSize"];
const NOW: &[&str] =
    &["scaling_config.desired_size", "desired_size", "desired_capacity", "asg_desired_capacity", "desiredCapacity"];
const MAX: &[&str] = &["scaling_config.max_size", "max_size", "max_capacity", "asg_max_size", "maxSize"];
const TYPES: &[&str] = &[
    "instance_types",
    "override_instance_types",
    "instance_type",
    "instanceTypes",
    "instancesDistribution.instanceTypes",
    "instanceType",
];
const SCRIPTS: &[&str] = &[
    "pre_bootstrap_user_data",
    "post_bootstrap_user_data",
    "cloudinit_pre_nodeadm",
    "additional_userdata",
    "preBootstrapCommands",
    "overrideBootstrapCommand",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Resource,
    Managed,
    SelfManaged,
    /// The module's groups before its version 18.
    OldManaged,
    OldWorkers,
    Eksctl,
}

impl Form {
    /// The machine, the boot disk's type, and its size.
    fn defaults(self) -> (&'static str, &'static str, u64) {
        match self {
            Self::Resource | Self::Managed => ("t3.medium", "gp3", 20),
            Self::SelfManaged => ("m6i.large", "gp3", 20),
            Self::OldManaged | Self::OldWorkers => ("m4.large", "gp2", 100),
            Self::Eksctl => ("m5.large", "gp3", 80),
        }
    }
}

pub struct NodeGroup<'a> {
    pub form: Form,
    pub settings: Value,
    pub standing: Standing<'a>,
}

/// What is known of a group that is a resource of its own.
#[derive(Default)]
pub struct Standing<'a> {
    pub resource: Option<&'a Resource>,
    /// Its entry among the [`scaling_marks`].
    pub scales: Option<bool>,
    /// The zone that its label ends in.
    pub zone: Option<&'a str>,
    pub is_adopted: bool,
}

/// A part, with its own name unless that is settled already.
pub type Named = (Option<String>, Part);

/// Groups whose names differ only by a number are copies for each zone, unless two of them share a zone.
pub fn add_all(draft: &mut Draft, parts: Vec<Named>) {
    let kin = |(name, part): &Named| {
        Some((name.as_ref()?.replace(char::is_numeric, ""), part.sheet.get("zones")?.to_string()))
    };
    let counts = parts.iter().filter_map(kin).counts();
    for named in parts {
        let is_crowded = kin(&named).is_some_and(|kin| counts[&kin] > 1);
        let (name, mut part) = named;
        if let Some(name) = name.filter(|_| is_crowded) {
            part.keep_apart();
            part.name_exactly(&name);
        }
        draft.add(part);
    }
}

/// Without what the provider adds to a prefix: a time of 18 digits, and a counter of 8.
pub fn name_of(resource: &Resource) -> String {
    let is_generated = |suffix: &str| {
        suffix.bytes().enumerate().all(|(at, byte)| byte.is_ascii_digit() || at >= 18 && byte.is_ascii_hexdigit())
    };
    let given = first(&resource.value, &["node_group_name", "name"]);
    [&given, &resource.value.get("node_group_name_prefix")].into_iter().for_each(Value::consume);
    let Some(name) = given.text() else { return machines::name_of(resource) };
    match name.len().checked_sub(26).and_then(|end| name.split_at_checked(end)).filter(|(_, end)| is_generated(end)) {
        Some(("terraform-" | "", _)) => machines::name_of(resource),
        Some((prefix, _)) => prefix.trim_end_matches(['-', '_']).into(),
        None => name,
    }
}

impl NodeGroup<'_> {
    /// `subnets` and `version` are the cluster's, for a group that names none.
    pub fn read(&self, config: &Config, subnets: &Value, version: &Value, network: &mut Network, sheet: &mut Sheet) {
        let group = &self.settings;
        let subnets = Some(first(group, &["subnet_ids", "subnets"])).filter(is_given).unwrap_or(subnets.clone());
        // A label says less than a subnet does, and nothing of several.
        let is_open = matches!(&subnets.items()[..], [only] if follow(config, only, &["aws_subnet"]).is_none());
        let zone = self.standing.zone.filter(|_| is_open).map(|zone| group.absent().with_text(zone));
        network.place(sheet, "zones", &zone.unwrap_or_default(), &subnets);
        self.describe(config, sheet);
        if group.is_unknown() {
            return;
        }
        let reported = ["status", "resources.autoscaling_groups.name", "resources.remote_access_security_group_id"];
        ["cluster_name", "region"].iter().chain(&reported).for_each(|keys| group.get(keys).consume());
        let own = first(group, super::VERSION);
        let follows_cluster = own.is_unknown() && follow(config, &own, super::CLUSTERS).is_some();
        match own.text() == version.text() && !own.is_unknown() || follows_cluster {
            true => own.consume(),
            false => sheet.take("kubernetes", own.text(), &own, Absent::Skip),
        }
    }

    /// Everything but its zones.
    pub fn describe(&self, config: &Config, sheet: &mut Sheet) {
        let (group, template) = (&self.settings, nodes::template(config, &self.settings));
        self.counts(sheet);
        self.machine(sheet, &template);
        if group.is_unknown() {
            return;
        }
        self.disks(sheet, &template);
        sheet.map("labels", &first(group, &["labels", "k8s_labels"]), &[]);
        taints(sheet, &first(group, &["taint", "taints"]));
        let arguments = ["kubelet_extra_args", "bootstrap_extra_args"].map(|key| group.get(key));
        machines::boot(config, &template, &arguments).describe_node(sheet, Role::Worker);
        if self.standing.is_adopted {
            adoption::tags(sheet, group);
        } else {
            nodes::tags(sheet, &[&template, group], &own_export::inherited(config, &group.get("tags")));
            sheet.map("tags", &group.get("additional_tags"), &[]);
        }
        let attached =
            first(group, &["vpc_security_group_ids", "additional_security_group_ids", "securityGroups.attachIDs"]);
        let attached = attached.or(template.get("vpc_security_group_ids"));
        // The cluster's own group reaches every node anyway.
        let clusters = config.of_kind(&["aws_eks_cluster", "data.aws_eks_cluster"]);
        let given: Vec<_> =
            clusters.filter_map(|it| it.value.get("vpc_config.cluster_security_group_id").text()).collect();
        let (usual, further): (Vec<_>, _) =
            attached.items().into_iter().partition(|id| id.text().is_some_and(|id| given.contains(&id)));
        nodes::security_groups(sheet, &attached.absent().with_items(further));
        usual.iter().for_each(Value::consume);
        carry(sheet, Sheet::count, group, &[("max_pods", &["maxPodsPerNode"])]);
        upgrade(sheet, &first(group, &["update_config", "updateConfig"]));
        sheet.option(&AUTO_REPAIR, &first(group, &["node_repair_config.enabled", "nodeRepairConfig.enabled"]));
        if matches!(self.form, Form::SelfManaged | Form::OldWorkers) {
            sheet.leave_out(group, BECOMES_MANAGED);
        }
        sheet.leave_out_keys(group, SCRIPTS, "a design holds no scripts");
        template::read(config, sheet, group, &template);
    }

    fn counts(&self, sheet: &mut Sheet) {
        let mut sizes = [MIN, NOW, MAX].map(|keys| first(&self.settings, keys));
        let Standing { resource, scales: mark, is_adopted, .. } = self.standing;
        let is_zonal = resource.is_some_and(|resource| machines::name_before_zone(resource, sheet).is_some());
        // Our own export writes a zone without nodes this way, since EKS refuses a maximum of 0.
        if is_zonal
            && !is_adopted
            && mark != Some(true)
            && sizes.each_ref().map(Value::count) == [Some(0), Some(0), Some(1)]
        {
            sizes[2].consume();
            sizes[2] = sizes[0].clone();
        }
        let defaults = match self.form {
            Form::Resource => None,
            Form::Eksctl => {
                (sizes[0].is_null() && sizes[1].is_null()).then(|| [sizes[2].count().unwrap_or(2).min(2); 3])
            }
            Form::SelfManaged => Some([0, 1, 3]),
            _ => Some([1, 1, 3]),
        };
        nodes::sizes(sheet, sizes, defaults, mark.is_some());
    }

    fn machine(&self, sheet: &mut Sheet, template: &Value) {
        let group = &self.settings;
        let mut types = nodes::overrides(group);
        if types.is_empty() {
            types = first(group, TYPES).or(template.get("instance_type")).items();
        }
        let absent = match template.is_unknown() {
            true => Absent::Placeholder(self.form.defaults().0.into()),
            false => Absent::Default(self.form.defaults().0.into()),
        };
        sheet.text("machine", types.first().unwrap_or(&group.absent()), absent);
        if let Some(second) = types.get(1) {
            sheet.texts("options.alternative_machines", &second.with_items(types[1..].to_vec()), Absent::Skip);
        }
        nodes::market(sheet, group, template);
        let market = first(group, &["capacity_type", "spot"]);
        match market.text().as_deref() {
            Some("SPOT" | "true") => sheet.set("spot", true, &market),
            Some("ON_DEMAND" | "false") => market.consume(),
            Some(_) if self.standing.is_adopted => market.consume(),
            Some(_) => sheet.leave_out(&market, "the capacity type: a group is spot or on demand"),
            None if market.is_null() => {}
            None => sheet.placeholder("spot", false, &market),
        }
        let kind = first(group, &["ami_type", "amiFamily"]);
        match kind.text() {
            Some(name) if image::TYPES.contains(&name.as_str()) => sheet.set("options.ami_type", name, &kind),
            Some(name) if name == "AmazonLinux2023" || self.standing.is_adopted => kind.consume(),
            Some(name) if name == "Bottlerocket" || image::BOTTLEROCKET_TYPES.contains(&name.as_str()) => {
                sheet.set("options.os", image::BOTTLEROCKET, &kind);
            }
            Some(_) => sheet.leave_out(&kind, "the image type: an export runs Amazon Linux 2023"),
            None => {}
        }
    }

    fn disks(&self, sheet: &mut Sheet, template: &Value) {
        let (group, (_, kind, size)) = (&self.settings, self.form.defaults());
        let launch = if template.is_null() { group } else { template };
        let (mut root, mut others) = nodes::volumes(launch);
        if sheet.get("options.os").is_some() {
            (root, others) = template::bottlerocket_volumes(sheet, launch);
        }
        let is_off = |key| group.get(key).flag() == Some(false);
        let has_own_template =
            self.form == Form::Managed && !is_off("use_custom_launch_template") && !is_off("create_launch_template");
        if has_own_template {
            sheet.leave_out_keys(
                group,
                &["disk_size"],
                "the module ignores it unless use_custom_launch_template is false",
            );
        } else if root.is_null() {
            root = group.clone();
        }
        others.extend(first(group, &["additionalVolumes", "additional_ebs_volumes"]).items());
        nodes::disk(sheet, "boot_disk", &root, kind, Absent::Default(size.into()));
        nodes::data_disks(sheet, &others, kind);
    }
}

/// The group's size must have been read.
fn upgrade(sheet: &mut Sheet, given: &Value) {
    const FIELD: &str = "upgrade.max_unavailable";
    let set = |keys| Some(first(given, keys)).filter(|value| is_given(value) && value.count() != Some(0));
    if let Some(count) = set(&["max_unavailable", "maxUnavailable"]) {
        sheet.count(FIELD, &count, Absent::Skip);
    } else if let Some(share) = set(&["max_unavailable_percentage", "maxUnavailablePercentage"]) {
        match share.count().filter(|percent| *percent <= 100).zip(sheet.get("nodes").and_then(|nodes| nodes.as_u64())) {
            Some((percent, nodes)) => {
                let reason = format!("a design takes a count, and max_unavailable_percentage is {percent}% of {nodes}");
                sheet.assume(FIELD, (nodes * percent / 100).clamp(1, 100), &share, &reason);
            }
            None => sheet.pass_over(FIELD, &share),
        }
    }
    let strategy = given.get("update_strategy");
    match strategy.text().as_deref() {
        Some("MINIMAL") => sheet.set("upgrade.max_surge", 0, &strategy),
        Some("DEFAULT") => strategy.consume(),
        _ => {}
    }
}

/// Whether our own export's tag lets the autoscaler see a node group, by the label of each that has the tag.
pub fn scaling_marks(config: &Config) -> BTreeMap<&String, bool> {
    let tags = config.of_kind(&["aws_autoscaling_group_tag"]).filter(|tag| tag.key.as_deref() == Some(SCALES_TAG));
    tags.filter_map(|tag| Some((&tag.name, tag.value.get("tag.value").flag()?))).collect()
}

/// Records, or eksctl's older map from a key to `value:effect`.
fn taints(sheet: &mut Sheet, given: &Value) {
    for (key, short) in given.entries().into_iter().filter(|_| matches!(given.data, Data::Map(_))) {
        nodes::short_taint(sheet, &key, &short);
    }
    for taint in records(given, "effect").iter().filter(|taint| taint.text().is_none()) {
        sheet.taint(&taint.get("key"), &taint.get("value"), &taint.get("effect"));
    }
}

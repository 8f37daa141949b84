//! What a Karpenter pool asks for: its requirements, its limits and its options.

use super::super::export::karpenter::left_out;
use super::super::karpenter::types::{self, ARCH, Limits, PREFIX, UNCATALOGUED};
use super::super::karpenter::{CAPACITY_LABEL, POOL_LABEL, pools};
use super::super::{options as o, pods};
use super::KARPENTER;
use crate::check::kit::*;
use crate::cluster::launch::UNLIMITED;
use crate::design::field::Field;
use crate::text::{is_alphanumeric, is_slug};
use crate::workloads::{CPU, HOSTNAME, Requirement, Selector, Test, quantity};

pub const REQUIREMENTS: Rule = Rule::error(
    "karpenter-requirements",
    KARPENTER,
    requirements,
    "A pool's requirements are label selectors on keys that Karpenter knows, and some machine type has to meet them.",
);
pub const LIMITS: Rule = Rule::error(
    "karpenter-limits",
    KARPENTER,
    limits,
    "Limits count the capacity of all a pool's nodes. Too low a one lets nothing launch, and without any only the \
     account's quotas bound the cost.",
);
pub const SETTINGS: Rule = Rule::error(
    "karpenter-setting",
    KARPENTER,
    settings,
    "Durations, budgets, images, labels and tags of a pool have set forms, and a node group's settings do not reach one.",
);

/// The domains of the keys by which Karpenter would narrow a pool's zones.
const PLACES: [&str; 4] =
    ["topology.kubernetes.io", "failure-domain.beta.kubernetes.io", "topology.k8s.aws", "topology.ebs.csi.aws.com"];
const MAX_REQUIREMENTS: usize = 100;
const EVERYDAY: &str = "karpenter.k8s.aws/instance-category in (c,m,r)";

fn requirements(cluster: &Cluster, report: &mut Report) {
    for (group, pool) in cluster.design.groups.iter().filter_map(|group| Some((group, group.pool()?))) {
        let path = group.path("karpenter.requirements");
        for (position, text) in pool.requirements.iter().enumerate() {
            written(report, path.index(position), text);
        }
        let (all, matching) = (types::requirements(group), types::matching(cluster, group));
        let with = |text: &str| [Edit::set(path.index(pool.requirements.len()), text)];
        if all.len() + group.labels.len() + 2 > MAX_REQUIREMENTS {
            report.at(path, "The pool has too many requirements").because(format!(
                "With its labels, its zones and its capacity type, more than {MAX_REQUIREMENTS} are refused."
            ));
        } else if let Some((key, _)) = types::choices(group).find(|(_, values)| values.is_empty()) {
            report
                .at(path, format!("No value of {} meets the pool's labels and requirements", quoted(&key)))
                .because("The pool would launch nothing.");
        } else if matching.is_empty() {
            let is_named = all.iter().any(names_types);
            report
                .at(path, format!("No machine type of {} meets the requirements", cluster.design.region))
                .because(format!(
                    "That is by the catalogue of {}. The pool would launch nothing.",
                    cluster.catalog.cloud.as_of
                ))
                .at_most(if is_named { Warning } else { Error });
        } else if all.iter().all(|it| it.key != ARCH) && matching.iter().any(|it| it.arm != matching[0].arm) {
            report
                .at(path.clone(), "The pool may launch Arm machines as well as x86 ones")
                .because("A pod whose image is built for one of them fails on the other.")
                .at_most(Warning)
                .offer("Keep to x86", with("kubernetes.io/arch=amd64"));
        } else if matching.iter().any(|it| it.name.starts_with('t') && it.shared_core) && !all.iter().any(names_types) {
            report
                .at(path.clone(), "The pool may launch burstable machines")
                .because("They are the cheapest, so it will. Under steady load they slow down or cost extra.")
                .at_most(Note)
                .offer("Keep to the c, m and r families", with(EVERYDAY));
        }
    }
}

/// Such a requirement may name what is newer than the catalogue.
fn names_types(requirement: &Requirement) -> bool {
    matches!(requirement.test, Test::In(_)) && ["-type", "-family"].iter().any(|end| requirement.key.ends_with(end))
}

fn written(report: &mut Report, path: Path, text: &str) {
    let Some(selector) = Selector::parse(text) else {
        report
            .at(path, format!("{} is no label selector", quoted(text)))
            .because("Write it like key=value, key in (a,b), key notin (a,b), key>2, key or !key.")
            .offer_removal("Remove it");
        return;
    };
    for Requirement { key, test } in &selector.0 {
        let is_value = |value: &String| value.len() <= 63 && is_alphanumeric(value, "-_.") && has_plain_ends(value);
        let fault = match test {
            _ if key == CAPACITY_LABEL => Some("spot and on_demand_fallback say this.".into()),
            Test::Above(..0) | Test::Below(..0) => Some("A comparison takes no negative number.".into()),
            Test::In(values) | Test::NotIn(values) if !values.iter().all(is_value) => {
                Some("A value has up to 63 letters, digits and inner - _ . signs.".into())
            }
            _ if !(crate::check::LABELS.key.fits)(key) => Some("That is no label's key.".into()),
            _ => restricted(key),
        };
        if let Some(fault) = fault {
            report
                .at(path.clone(), format!("A pool cannot require {}", quoted(text)))
                .because(fault)
                .offer_removal("Remove it");
        } else if is_uncatalogued(key) {
            report
                .at(path.clone(), format!("The estimate does not apply the requirement on {key}"))
                .because("The catalogue lacks that fact. The export has it, so Karpenter may launch another type.")
                .at_most(Note);
        }
    }
}

fn has_plain_ends(text: &str) -> bool {
    text.trim_matches(['-', '_', '.']) == text
}

fn is_uncatalogued(key: &str) -> bool {
    key.strip_prefix(PREFIX).is_some_and(|name| UNCATALOGUED.split_whitespace().any(|known| known == name))
}

/// Why Karpenter refuses this key in a pool, if it does.
fn restricted(key: &str) -> Option<String> {
    let (domain, name) = key.split_once('/').unwrap_or((key, ""));
    match (domain, name) {
        _ if PLACES.contains(&domain) && name.starts_with("zone") => return Some("The pool's zones say this.".into()),
        (_, "region") if PLACES.contains(&domain) => return Some("The design's region says this.".into()),
        ("beta.kubernetes.io", _) => return Some("Karpenter reads it as the current key. Write that one.".into()),
        _ => {}
    }
    let is_known = is_uncatalogued(key) || types::catalogued_keys().any(|known| known == key);
    if domain.ends_with("karpenter.k8s.aws") && !is_known {
        let near = nearest(key, types::catalogued_keys()).map(|near| format!(" Did you mean {near}?"));
        return Some(format!("Karpenter has no such key.{}", near.unwrap_or_default()));
    }
    (domain.ends_with("karpenter.sh") || key == HOSTNAME).then(|| "Karpenter keeps that key for itself.".into())
}

fn limits(cluster: &Cluster, report: &mut Report) {
    for (group, pool) in cluster.design.groups.iter().filter_map(|group| Some((group, group.pool()?))) {
        let path = group.size_path();
        for (key, text) in &pool.limits {
            if quantity::parse(key, text).is_none() {
                report.at(path.key(key), format!("{} is no limit", quoted(text))).because(quantity::refusal(key, text));
            } else if !Limits::KEYS.contains(&key.as_str()) {
                let near = nearest(key, Limits::KEYS).map(|near| format!(" Did you mean {near}?"));
                report
                    .at(path.key(key), format!("The figures do not apply the limit on {}", quoted(key)))
                    .because(format!("It binds only nodes that have such a resource.{}", near.unwrap_or_default()))
                    .at_most(Warning);
            }
        }
        let allowed = types::allowed(cluster, group);
        if allowed.is_empty() && !types::matching(cluster, group).is_empty() {
            report
                .at(path, "The limits are below every type that the pool may launch")
                .because("They count whole nodes, so the pool would launch nothing.");
        } else if allowed.iter().any(|(_, most)| most.is_none()) {
            report
                .at(path.clone(), "Nothing limits the pool")
                .because(format!(
                    "Only the account's quotas bound its cost. The figures take {UNLIMITED} nodes for its maximum."
                ))
                .at_most(Warning)
                .offer("Limit it to 200 vCPU", [Edit::set(path.key(CPU), "200")]);
        }
        let slots =
            allowed.iter().filter_map(|(it, _)| Some((pods::addressable(&cluster.design, it)?, &it.name))).min();
        if let Some(((slots, name), wanted)) = slots.zip(group.max_pods).filter(|((slots, _), wanted)| wanted > slots) {
            report
                .at(group.path("max_pods"), format!("The pool may launch {name}, which has addresses for {slots} pods"))
                .because(format!("The scheduler would place {wanted} there, and the rest would never start."))
                .at_most(Warning)
                .offer_removal("Let each type have its own limit");
        }
    }
}

/// `1h30m`: hours, minutes and seconds, but no days.
fn is_duration(text: &str) -> bool {
    let is_part = |part: &str| part.strip_suffix(['h', 'm', 's']).is_some_and(is_digits);
    !text.is_empty() && text.split_inclusive(['h', 'm', 's']).all(is_part)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

type Form = (&'static Field, fn(&str) -> bool, &'static str);

const DURATION: &str = "Write hours, minutes and seconds, like 720h or 1h30m. Days are refused.";
const FORMS: [Form; 6] = [
    (&o::CONSOLIDATE_AFTER, |text| text == "Never" || is_duration(text), DURATION),
    (&o::EXPIRE_AFTER, |text| text == "Never" || is_duration(text), DURATION),
    (&o::TERMINATION_GRACE, is_duration, DURATION),
    (
        &o::DISRUPTION_BUDGET,
        |text| {
            text.strip_suffix('%')
                .map_or(is_digits(text), |share| share == "100" || is_digits(share) && share.len() < 3)
        },
        "Write a number of nodes, or a share like 10%.",
    ),
    (
        &o::IMAGE_VERSION,
        |text| {
            text == "latest"
                || text.strip_prefix('v').is_some_and(|rest| rest.len() < 17 && rest.split('.').all(is_digits))
        },
        "Write latest, or a release: v20240807 is one of Amazon Linux, and v1.20.4 one of Bottlerocket.",
    ),
    (&o::NODE_CLASS, |text| text.split('.').all(|part| is_slug(&format!("a{part}"))), "That is no name of an object."),
];

fn settings(cluster: &Cluster, report: &mut Report) {
    let design = &cluster.design;
    for (path, reason) in left_out(design) {
        let is_of_class = path.group_index().is_some_and(|at| design.groups[at].options().changes(&o::NODE_CLASS));
        if !is_of_class {
            report.idle(path.clone(), &path.field(), reason);
        }
    }
    for group in pools(design) {
        let options = group.options();
        for (field, fits, advice) in FORMS {
            if let Some(text) = options.text(field).filter(|text| !fits(text)) {
                report
                    .at(group.option_path(field), format!("{} cannot be {}", field.key, quoted(text)))
                    .because(advice)
                    .offer_removal("Use the default");
            }
        }
        reserved_keys(group, report);
        image(group, report);
        if matches!(options.text(&o::DISRUPTION_BUDGET), Some("0" | "0%")) {
            report
                .at(group.option_path(&o::DISRUPTION_BUDGET), "The budget lets Karpenter replace no node")
                .because("So no edit or upgrade reaches a running node, and none is consolidated. Nodes still expire.")
                .at_most(Warning);
        }
        if options.flag(&o::ON_DEMAND_FALLBACK) && !group.spot {
            let field = &o::ON_DEMAND_FALLBACK;
            report.idle(group.option_path(field), field.label, "The pool is on demand anyway.");
        }
        if design.options().flag(&o::PREFIX_DELEGATION) && group.max_pods.is_none() && !options.changes(&o::NODE_CLASS)
        {
            report
                .at(group.path("max_pods"), "Prefixes give the pool no more pods")
                .because("Karpenter counts single addresses, unless max_pods says otherwise.")
                .at_most(Note)
                .offer_value(pods::USUAL);
        }
        if design.existing_cluster.is_some() && !options.changes(&o::NODE_CLASS) {
            report.at(group.option_path(&o::NODE_CLASS), "The pool needs a node class of the existing cluster").because(
                "The export makes no role or tags for Karpenter there. `kubectl get ec2nodeclasses` lists the classes.",
            );
        }
        if options.changes(&o::ADOPTED_NAME) {
            report
                .at(group.option_path(&o::ADOPTED_NAME), "A pool cannot take a node group over")
                .because("The node group would be deleted. Add the pool as a new group.");
        }
    }
}

fn reserved_keys(group: &Group, report: &mut Report) {
    let labels = group.labels.keys().filter_map(|key| Some((group.path("labels").key(key), key, restricted(key)?)));
    let barred = ["eks:eks-cluster-name", POOL_LABEL, "karpenter.sh/nodeclaim", "karpenter.k8s.aws/ec2nodeclass"];
    let is_barred = |key: &&String| barred.contains(&key.as_str()) || key.starts_with("kubernetes.io/cluster");
    let tags = group.tags.keys().filter(is_barred).map(|key| {
        let holder = if group.own_tags.contains_key(key) { group.path("tags") } else { Path::of("tags") };
        (holder.key(key), key, "Karpenter sets that tag itself.".into())
    });
    for (path, key, reason) in labels.chain(tags) {
        report.at(path, format!("A pool cannot have {}", quoted(key))).because(reason).offer_removal("Remove it");
    }
}

fn image(group: &Group, report: &mut Report) {
    let (options, path) = (group.options(), group.option_path(&o::IMAGE_VERSION));
    match options.text(&o::IMAGE_VERSION) {
        _ if options.changes(&o::NODE_CLASS) => {}
        Some("latest") => {
            report
                .at(path, "Each new image replaces the pool's nodes")
                .because("That happens whenever AWS releases one, with no edit of yours. image_version holds one.")
                .at_most(Note);
        }
        Some(version) if version.contains('.') != super::super::image::is_bottlerocket(group) => {
            report
                .at(path, format!("{} is no release of {}", quoted(version), options.text(&o::OS).unwrap_or_default()))
                .because("Amazon Linux has a date, like v20240807, and Bottlerocket a version, like v1.20.4.")
                .offer_removal("Use the latest");
        }
        _ => {}
    }
}

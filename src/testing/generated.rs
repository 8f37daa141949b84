//! Error-free designs for any target: a template, and a walk of random edits, each kept only if it is sound.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use super::{cluster, errors, fixtures};
use crate::check::{Finding, Severity};
use crate::cluster::Cluster;
use crate::cluster::unsupported;
use crate::design::Pattern;
use crate::design::{Design, Edit, Group, Path};
use crate::editing::zones::{self, Row};
use crate::editing::{self, convert, groups, machines};
use crate::targets::Target;
use crate::testing::check;

/// Which edit, of which group, and a number for the edit to choose its values by.
type Step = (usize, usize, usize);

/// Shrinks towards a template.
pub fn designs(target: &'static Target) -> impl Strategy<Value = Design> {
    let number = || 0..1usize << 20;
    let examples = fixtures(target);
    let steps = prop::collection::vec((number(), number(), number()), 0..40);
    (number(), number(), steps).prop_map(move |(template, region, steps)| {
        let walked = steps.into_iter().fold(start(target, template, region), |cluster, step| {
            let next = editing::apply(&cluster, &edits(&cluster, &examples, step)).ok();
            next.filter(is_sound).unwrap_or(cluster)
        });
        with_disks_written(&walked.design)
    })
}

/// A template, and the design after each of a walk of random edits, sound or not.
pub fn walks(target: &'static Target) -> impl Strategy<Value = Vec<Design>> {
    let number = || 0..1usize << 20;
    let examples = fixtures(target);
    (number(), prop::collection::vec((number(), number(), number()), 1..12)).prop_map(move |(template, steps)| {
        let mut walk = vec![start(target, template, 0)];
        for step in steps {
            let last = &walk[walk.len() - 1];
            let next = editing::apply(last, &edits(last, &examples, step)).ok();
            walk.extend(next.filter(|next| next.design.groups.iter().map(|it| it.zones.len()).min() > Some(0)));
        }
        walk.into_iter().map(|cluster| cluster.design).collect()
    })
}

/// The same designs in every run.
pub fn sample(target: &'static Target, count: usize) -> Vec<Design> {
    let (strategy, mut runner) = (designs(target), TestRunner::deterministic());
    let templates = fixtures(target);
    let drawn = std::iter::repeat_with(|| strategy.new_tree(&mut runner).unwrap().current());
    drawn.filter(|design| templates.iter().all(|other| other.groups != design.groups)).take(count).collect()
}

/// Without errors, and without a setting that the export would leave out.
fn is_sound(cluster: &Cluster) -> bool {
    let is_fault = |finding: &Finding| {
        finding.severity == Severity::Error || Pattern("groups.*.autoscaling").names(finding.path.steps())
    };
    unsupported::find(&cluster.design, cluster.facts.unsupported).is_empty() && !check(cluster).iter().any(is_fault)
}

fn pick<T>(items: &[T], number: usize) -> Option<&T> {
    items.get(number % items.len().max(1))
}

fn start(target: &'static Target, template: usize, region: usize) -> Cluster {
    let template = cluster(&target.design_of(pick(target.templates, template).unwrap()));
    let region = &pick(&template.catalog.cloud.regions, region).unwrap().id;
    let catalog = crate::catalog::embedded(target.facts.catalog, region).into();
    let moved = convert::convert(&template, target, target, region, catalog).unwrap().cluster;
    if errors(&moved).is_empty() { moved } else { template }
}

fn edits(cluster: &Cluster, examples: &[Design], (kind, group, number): Step) -> Vec<Edit> {
    let (design, catalog) = (&cluster.design, &cluster.catalog);
    let group = pick(&design.groups, group).unwrap();
    let zone = pick(catalog.zones(), number).unwrap_or(&group.zones[0]);
    let disk = pick(&catalog.cloud.disks, number).map(|disk| &disk.id);
    let size = [20, 50, 93, 100, 186, 500][number / 8 % 6];
    let set = |keys: &str, value: Value| vec![Edit::Set(group.path(keys), value)];
    let example = pick(examples, number).unwrap();
    match kind % 17 {
        0 => groups::add(design, pick(crate::targets::of(design).presets, number).unwrap(), &group.zones),
        1 => groups::split_by_zone(design, group),
        2 => groups::rename(design, group, &format!("group-{}", number % 100)),
        3 => groups::autoscale(group, group.autoscaling.is_none()),
        4 => groups::step(cluster, group, number % 3 > 0),
        5 => zones::extend(cluster, Row::Group(group.index), zone),
        6 => zones::withdraw(design, Row::Group(group.index), zone),
        7 => machine(cluster, group, number),
        8 => set("boot_disk", json!({"type": disk, "size_gb": size})),
        9 => vec![Edit::Set(
            group.path("data_disks").index(group.data_disks.len()),
            json!({"type": disk, "size_gb": size}),
        )],
        10 => set("spot", json!(!group.spot)),
        11 => set(["labels.tier", "tags.team"][number % 2], json!(["yes", "010", "web"][number % 3])),
        12 => set("taints", json!([{"key": "dedicated", "value": "jobs", "effect": "NoSchedule"}])),
        13 => vec![Edit::set(Path::of("network.nat"), ["per-zone", "single", "none"][number % 3])],
        14 => vec![Edit::Set(Path::of("access"), json!({"api": "public", "api_cidrs": ["203.0.113.0/24"]}))],
        15 => one_option(example, Path::of("options"), Path::of("options"), number),
        _ => one_option(
            example,
            pick(&example.groups, number / 8).unwrap().path("options"),
            group.path("options"),
            number,
        ),
    }
}

fn machine(cluster: &Cluster, group: &Group, number: usize) -> Vec<Edit> {
    let cloud = &cluster.catalog.cloud;
    let Some(platform) = pick(&cloud.platforms, number) else {
        let sold: Vec<_> = cloud
            .machines
            .iter()
            .filter(|known| cluster.catalog.offers.is_none() || cluster.catalog.offer(&known.name).is_some())
            .collect();
        return Vec::from_iter(pick(&sold, number).map(|known| Edit::set(group.path("machine"), known.name.as_str())));
    };
    machines::reshape(group, platform, *pick(&platform.sizes().collect::<Vec<_>>(), number / 16).unwrap())
}

fn one_option(example: &Design, from: Path, to: Path, number: usize) -> Vec<Edit> {
    let options: Vec<_> = example.get(&from).and_then(Value::as_object).into_iter().flatten().collect();
    Vec::from_iter(pick(&options, number / 64).map(|(key, value)| Edit::Set(to.key(key), (*value).clone())))
}

/// The provisioning tests compare an export with the design as written, and know no defaults.
fn with_disks_written(design: &Design) -> Design {
    let disks = design.groups.iter().flat_map(Group::disks);
    let written = disks.flat_map(|(path, disk)| {
        [Edit::set(path.key("type"), disk.kind.as_str()), Edit::set(path.key("size_gb"), disk.size_gb)]
    });
    design.edited(&written.collect::<Vec<_>>()).unwrap()
}

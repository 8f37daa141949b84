//! Karpenter's `NodePool` documents, each with its `EC2NodeClass`.

use itertools::Itertools;

use super::super::karpenter::{CAPACITY_LABEL, DISCOVERY_TAG};
use super::super::options as o;
use super::{gaps, node_class};
use crate::design::{Role, Settings};
use crate::import::{Absent, Draft, Found, Part, Sheet};
use crate::targets::shared::amazon::import::{first, is_given, region_of};
use crate::terraform::eval::{Config, Resource, Value};
use crate::text::quoted;
use crate::workloads::{Requirement, Test, ZONE};

pub const KIND: &str = "yaml.NodePool";
const MISSING: &str = "so its nodes and cost are missing";

fn is_for_ec2(pool: &Value) -> bool {
    pool.get("spec.template.spec.nodeClassRef.kind").text().is_none_or(|kind| kind == "EC2NodeClass")
}

/// The cluster that pools speak of, where the files have nothing else of it.
pub fn their_cluster(config: &Config) -> Option<Found> {
    let has_machines = config.of_kind(&["aws_instance", "aws_autoscaling_group"]).next().is_some();
    let pool = config.of_kind(&[KIND]).find(|pool| is_for_ec2(&pool.value) && !has_machines)?;
    let classes = config.of_kind(&[node_class::KIND]).map(|class| gaps::as_unknown(&class.value));
    let mut tags = classes.map(|class| class.get("spec.subnetSelectorTerms.tags").key(DISCOVERY_TAG));
    let required = gaps::as_unknown(&pool.value).get("spec.template.spec.requirements").items();
    let zone = required.iter().find(|it| it.get("key").text().as_deref() == Some(ZONE));
    let region = zone.and_then(|zone| {
        let name = zone.get("values").items().first()?.text().filter(|name| crate::text::is_slug(name))?;
        Some(zone.absent().with_text(name.strip_suffix(|letter: char| letter.is_ascii_lowercase())?))
    });
    Some(Found {
        name: tags.find(is_given).unwrap_or_else(|| pool.value.absent()),
        label: "cluster".into(),
        region: region.unwrap_or_else(|| region_of(config, None)),
        anchor: pool.value.link,
    })
}

/// The cluster must have been read.
pub fn read(config: &Config, draft: &mut Draft) {
    let mut has_pools = false;
    for Resource { kind, address, value, .. } in config.of_kind(&[KIND, "yaml.Provisioner"]) {
        let (pool, noun) = (gaps::as_unknown(value), kind.trim_start_matches("yaml."));
        let obstacle = match () {
            _ if kind != KIND => "it is from before Karpenter 0.32",
            _ if !is_for_ec2(&pool) => "its class is no EC2NodeClass",
            _ if is_given(&pool.get("spec.replicas")) => "a design's pools have no fixed size",
            _ if draft.adopts => "only node groups are taken over",
            _ => "",
        };
        has_pools = true;
        if obstacle.is_empty() {
            let part = part(config, draft, address, &pool);
            draft.add(part);
        } else {
            value.consume_all();
            let name = super::nodeless::called(pool.get("metadata.name").text());
            draft.cluster.leave_out(value, format!("Karpenter's {noun}{name} in {address}: {obstacle}, {MISSING}"));
        }
    }
    if let Some(sign) = config.resources.iter().find(|resource| !has_pools && installs_karpenter(resource)) {
        let text = format!("Karpenter ({}): the files hold no NodePool that can be read, {MISSING}", sign.address);
        draft.cluster.leave_out(&sign.value.absent(), text);
    }
}

fn installs_karpenter(resource: &Resource) -> bool {
    let names_it = |keys| resource.value.get(keys).text().is_some_and(|text| text.contains("karpenter"));
    names_it("chart")
        || resource.kind == "module"
            && (names_it("source") || resource.value.get("enable_karpenter").flag() == Some(true))
        || names_it("service_account")
        || resource.kind == super::eksctl::KIND && is_given(&resource.value.get("karpenter"))
}

fn part(config: &Config, draft: &Draft, address: &str, pool: &Value) -> Part {
    let (name, spec) = (pool.get("metadata.name"), pool.get("spec.template.spec"));
    let title = name.text().unwrap_or_else(|| "pool".into());
    let mut part = Part::from_value(&title, Role::Worker, &format!("NodePool {} in {address}", quoted(&title)), pool);
    part.keep_apart();
    part.name_exactly(&title);
    let sheet = &mut part.sheet;
    if name.is_unknown() {
        sheet.pass_over("name", &name)
    } else {
        name.consume()
    }
    sheet.set("karpenter", serde_json::json!({}), &pool.absent());
    requirements(draft, sheet, &spec.get("requirements"));
    sheet.map("karpenter.limits", &pool.get("spec.limits"), &[]);
    sheet.map("labels", &pool.get("spec.template.metadata.labels"), &[]);
    sheet.taints(&spec.get("taints"));
    disruption(sheet, pool);
    let class_name = spec.get("nodeClassRef.name");
    spec.get("nodeClassRef").consume_all();
    let is_its = |class: &&Resource| class.value.get("metadata.name").text() == class_name.text();
    let mut classes = config.of_kind(&[node_class::KIND]).filter(|class| is_its(class) || class_name.is_unknown());
    let class = classes.next().filter(|_| classes.next().is_none()).map(|class| gaps::as_unknown(&class.value));
    if draft.cluster.get("existing_cluster").is_some() {
        sheet.text("options.node_class", &class_name, Absent::Placeholder("default".into()));
    }
    match class {
        Some(class) => node_class::read(config, sheet, &class),
        None => {
            sheet.leave_out(&class_name, "the pool's image, disks and tags: the files do not say which class has them")
        }
    }
    // Before version 1, the pool had the kubelet's settings.
    sheet.count("max_pods", &spec.get("kubelet.maxPods"), Absent::Skip);
    part
}

fn requirements(draft: &Draft, sheet: &mut Sheet, given: &Value) {
    let (mut zones, mut kinds, mut count) = (Vec::new(), Vec::new(), 0);
    for entry in given.items() {
        match requirement(&entry) {
            Some(read) if read.key == ZONE => zones.push((read.test, entry.get("key"))),
            Some(read) if read.key == CAPACITY_LABEL => kinds.push((read.test, entry.get("key"))),
            Some(read) => {
                sheet.set(&format!("karpenter.requirements.{count}"), read.to_string(), &entry.get("key"));
                count += 1;
            }
            None => {
                let unknown = entry.get("values").items().into_iter().find(Value::is_unknown).unwrap_or(entry.clone());
                match entry.get("key").text().as_deref() {
                    Some(ZONE) => sheet.placeholder("zones", draft.some_zones(3), &unknown),
                    Some(CAPACITY_LABEL) => sheet.placeholder("spot", false, &unknown),
                    _ => {
                        // Without it the pool would allow more than it does, so it has to be settled.
                        let key = entry.get("key").text().unwrap_or_else(|| "kubernetes.io/os".into());
                        sheet.placeholder(&format!("karpenter.requirements.{count}"), key, &unknown);
                        count += 1;
                    }
                }
            }
        }
    }
    if sheet.get("zones").is_none() {
        place(draft, sheet, &zones, given);
    }
    if sheet.get("spot").is_none() {
        capacity(sheet, &kinds, given);
    }
}

fn requirement(entry: &Value) -> Option<Requirement> {
    let [key, operator, values] = ["key", "operator", "values"].map(|key| entry.get(key));
    [&key, &operator, &values].into_iter().for_each(Value::consume_all);
    let values: Vec<_> = values.items().iter().map(Value::text).collect::<Option<_>>()?;
    let bound = || values.iter().exactly_one().ok()?.parse::<i32>().ok().map(i64::from);
    let test = match operator.text()?.as_str() {
        "In" if !values.is_empty() => Test::In(values),
        "NotIn" if !values.is_empty() => Test::NotIn(values),
        "Exists" => Test::Exists,
        "DoesNotExist" => Test::Absent,
        "Gt" => Test::Above(bound()?),
        "Lt" => Test::Below(bound()?),
        "Gte" if bound()? == 0 => Test::Exists,
        "Gte" => Test::Above(bound()? - 1),
        "Lte" => Test::Below(bound()? + 1),
        _ => return None,
    };
    Some(Requirement { key: key.text()?, test })
}

fn place(draft: &Draft, sheet: &mut Sheet, tests: &[(Test, Value)], given: &Value) {
    let meeting = |zones: &[String]| {
        zones.iter().filter(|zone| tests.iter().all(|(test, _)| test.takes(Some(zone)))).cloned().collect_vec()
    };
    let of_cluster = draft.cluster.get("control_plane.zones").map(|zones| Settings(zones).strings());
    match (tests.iter().find(|(test, _)| matches!(test, Test::In(_))), of_cluster) {
        (Some((Test::In(zones), from)), _) => sheet.set("zones", meeting(zones), from),
        (_, Some(zones)) => {
            sheet.assume(
                "zones",
                meeting(&zones),
                &given.absent(),
                "its class is taken to select the cluster's subnets",
            );
        }
        (_, None) => sheet.placeholder("zones", meeting(&draft.some_zones(3)), &given.absent()),
    }
}

fn capacity(sheet: &mut Sheet, tests: &[(Test, Value)], given: &Value) {
    let allows = |kind: &str| tests.iter().all(|(test, _)| test.takes(Some(&kind.into())));
    let from = tests.first().map_or(given, |(_, from)| from).absent();
    if tests.is_empty() {
        sheet.assume("spot", true, &from, "a pool that names no capacity type takes spot first");
    } else if allows("spot") {
        sheet.set("spot", true, &from);
    }
    if allows("spot") && allows("on-demand") {
        sheet.set("options.on_demand_fallback", true, &from);
    }
    if !tests.is_empty() && allows("reserved") {
        sheet.leave_out(&from, "the capacity type reserved: a design's pools are spot or on demand");
    }
}

fn disruption(sheet: &mut Sheet, pool: &Value) {
    let (spec, disruption) = (pool.get("spec.template.spec"), pool.get("spec.disruption"));
    let policy = disruption.get("consolidationPolicy");
    // The default's name before version 1.
    if policy.text().as_deref() == Some("WhenUnderutilized") {
        policy.consume()
    } else {
        sheet.option(&o::CONSOLIDATION, &policy)
    }
    sheet.option(&o::WEIGHT, &pool.get("spec.weight"));
    sheet.option(&o::CONSOLIDATE_AFTER, &disruption.get("consolidateAfter"));
    sheet.option(&o::EXPIRE_AFTER, &first(pool, &["spec.template.spec.expireAfter", "spec.disruption.expireAfter"]));
    sheet.option(&o::TERMINATION_GRACE, &spec.get("terminationGracePeriod"));
    match &disruption.get("budgets").items()[..] {
        [] => {}
        [only] if only.entries().len() == 1 => sheet.option(&o::DISRUPTION_BUDGET, &only.get("nodes")),
        [one, ..] => {
            sheet.leave_out(one, "the pool's budgets: a design has one, with no schedule or reasons, so 10% applies");
            disruption.get("budgets").consume_all();
        }
    }
}

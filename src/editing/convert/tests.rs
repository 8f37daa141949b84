use std::sync::Arc;

use serde_json::{Value, json};

use super::*;
use crate::catalog::embedded;
use crate::design::{Design, Edit, Role};
use crate::targets::{self, TARGETS};
use crate::testing::{cluster, errors, fixtures};

fn moved(design: &Design, target: &str, region: Option<&str>) -> Conversion {
    let (before, target) = (cluster(design), targets::find(target).unwrap());
    let nearest = || places::nearest_region(&before, target, &embedded(target.facts.catalog, "").cloud);
    let region = region.map_or_else(nearest, str::to_owned);
    convert(&before, targets::of(design), target, &region, Arc::new(embedded(target.facts.catalog, &region))).unwrap()
}

fn production(target: &str, settings: &[(Path, Value)]) -> Design {
    let edits: Vec<_> = settings.iter().cloned().map(|(path, value)| Edit::Set(path, value)).collect();
    targets::find(target).unwrap().example().edited(&edits).unwrap()
}

fn first(keys: &str, value: Value) -> (Path, Value) {
    (Path::group(0).at(keys), value)
}

/// Every value of a design, by its path as users write it.
fn leaves(design: &Design, path: Path, found: &mut Vec<(String, Value)>) {
    match design.get(&path).unwrap() {
        Value::Object(entries) => entries.keys().for_each(|key| leaves(design, path.key(key), found)),
        Value::Array(items) if path == Path::of("groups") => {
            (0..items.len()).for_each(|index| leaves(design, path.index(index), found));
        }
        value => {
            let group = path.group_index().map(|index| design.groups[index].name.as_str());
            found.push((path.spell_with(group), value.clone()));
        }
    }
}

fn unlisted(before: &Design, conversion: &Conversion) -> Vec<String> {
    let (mut old, mut new) = (Vec::new(), Vec::new());
    leaves(before, Path::default(), &mut old);
    leaves(&conversion.cluster.design, Path::default(), &mut new);
    let differing = old.iter().filter(|leaf| !new.contains(leaf)).chain(new.iter().filter(|leaf| !old.contains(leaf)));
    let is_listed =
        |path: &str| conversion.changes.iter().any(|c| path.starts_with(&c.path) || c.path.starts_with(path));
    differing.map(|(path, _)| path.clone()).filter(|path| !is_listed(path)).collect()
}

#[test]
fn every_design_moves_to_every_target_without_errors_and_with_each_change_listed() {
    let mut faults = Vec::new();
    for design in TARGETS.iter().flat_map(|target| fixtures(target)) {
        for target in TARGETS.iter().filter(|target| target.id() != design.dialect.target) {
            let conversion = moved(&design, target.id(), None);
            let after = &conversion.cluster;
            let mut found = [errors(after), unlisted(&design, &conversion)].concat();
            for group in design.groups.iter().filter(|group| group.role == Role::Worker) {
                let twin = after.design.groups.iter().find(|twin| twin.id == group.id).unwrap();
                let has_gpus =
                    |cluster: &Cluster, group| cluster.placement(group).hardware.is_some_and(|h| h.gpus > 0.0);
                if twin.nodes < group.nodes
                    || twin.labels != group.labels
                    || has_gpus(after, twin) != has_gpus(&cluster(&design), group)
                {
                    found.push(format!("{} lost nodes, labels or GPUs", group.name));
                }
            }
            faults.extend(
                found.iter().map(|f| format!("{} {} to {}: {f}", design.dialect.target, design.name, target.id())),
            );
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn templates_move_to_other_regions_without_errors() {
    let mut faults = Vec::new();
    for target in TARGETS {
        let regions = cluster(&target.example()).catalog.cloud.regions.clone();
        let (listed, lettered): (Vec<_>, Vec<_>) = regions.iter().partition(|region| !region.zones.is_empty());
        let lettered = lettered.iter().filter(|region| region.more_zones && region.options.is_empty());
        for (position, region) in listed.iter().step_by(listed.len().div_ceil(9)).chain(lettered).enumerate() {
            let design = target.design_of(&target.templates[position % target.templates.len()]);
            let conversion = moved(&design, target.id(), Some(&region.id));
            let moved = &conversion.cluster;
            let is_there = |zone: &String| region.zones.contains(zone) || zone.starts_with(&region.id);
            assert!(moved.design.region == region.id && moved.layout.zones.iter().all(is_there));
            let found = [errors(moved), unlisted(&design, &conversion)].concat();
            faults.extend(found.iter().map(|fault| format!("{} in {}: {fault}", target.id(), region.id)));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_new_region_keeps_what_works_there() {
    let network = json!({"existing": "shared", "subnets": {"europe-west1": {"cidr": "10.0.0.0/22", "id": "old"}}});
    let design = production(
        "gke",
        &[(Path::of("network"), network), first("options.gvnic", json!(true)), first("nodes", json!(4))],
    );
    let Conversion { cluster: after, changes, .. } = moved(&design, "gke", Some("us-central1"));
    assert_eq!(after.design.groups[2].zones, ["us-central1-a", "us-central1-b"]);
    assert_eq!(
        after.design.document()["network"],
        json!({"existing": "shared", "subnets": {"us-central1": {"cidr": "10.0.0.0/22"}}})
    );
    let mut others =
        changes.iter().filter(|change| !change.path.ends_with("zones") && !change.path.contains("subnets"));
    assert_eq!((others.next().unwrap().path.as_str(), others.next()), ("region", None));
}

#[test]
fn a_cloud_run_control_plane_becomes_masters_and_back() {
    let gke = production("gke", &[]);
    let yandex = moved(&gke, "yandex", None).cluster.design;
    let masters = &yandex.groups[0];
    assert_eq!((masters.role, masters.nodes, masters.zones.len()), (Role::Master, 3, 3));
    assert_eq!(yandex.groups[2].machine.to_string(), "standard-v3 with 4 cores at 100% and 32 GB");
    let disk = &yandex.groups[2].boot_disk;
    assert_eq!((disk.kind.as_str(), disk.size_gb), ("network-ssd-io-m3", 186));

    let back = moved(&yandex, "gke", None).cluster.design;
    assert_eq!(back.control_plane_zones, gke.control_plane_zones);
    assert_eq!((back.groups.len(), &back.groups[0]), (3, &gke.groups[0]));
}

#[test]
fn counts_tags_and_data_disks_follow_what_the_target_takes() {
    let web = |keys, value| (Path::group(1).at(keys), value);
    let settings =
        [web("nodes", json!(4)), web("tags", json!({"a.b": "c"})), web("data_disks", json!([{"size_gb": 20}]))];
    let Conversion { cluster: after, changes, .. } = moved(&production("yandex", &settings), "gke", None);
    let web = &after.design.groups[0];
    assert_eq!((web.nodes, web.tags["a-b"].as_str()), (6, "c"));
    let disks = changes.iter().find(|change| change.path == "groups.web.data_disks").unwrap();
    assert_eq!((disks.from.as_deref(), &disks.to), (Some("size_gb: 20"), &None));
}

#[test]
fn an_attached_gpu_finds_the_same_chip() {
    let settings = [first("machine", json!("n1-standard-8")), first("gpu", json!({"type": "nvidia-tesla-t4"}))];
    let after = moved(&production("gke", &settings), "yandex", None).cluster.design;
    assert_eq!((after.groups[1].machine.name(), after.groups[1].gpu_count()), ("standard-v3-t4", 1));
}

#[test]
fn a_new_region_keeps_no_id_key_or_price_of_the_old_one() {
    let key = "arn:aws:kms:eu-west-1:123456789012:key/one";
    let options = json!({"kms_key_id": key, "image_id": "ami-0abc", "security_group_ids": ["sg-1", "sg-2"]});
    let account = (Path::of("options.account_id"), json!("123456789012"));
    let design = production("aws", &[first("options", options), account, (Path::of("prices"), json!({"nat": 9}))]);
    let conversion = moved(&design, "aws", Some("us-east-2"));
    let ids = conversion.cluster.design.cloud_ids().into_iter().map(|id| id.text);
    assert_eq!((ids.collect::<Vec<_>>(), conversion.cluster.design.price("nat")), (vec!["123456789012".into()], None));
    assert_eq!(unlisted(&design, &conversion), [""; 0]);
}

#[test]
fn workloads_move_whole_but_for_the_zones_of_their_existing_volumes() {
    let workloads = |volume| json!([{"name": "db", "node_selector": {"tier": "db"}, "volumes": [volume]}]);
    let bound = workloads(json!({"claim": "data", "bound_in": ["eu-west-1a"]}));
    let design = production("aws", &[(Path::of("workloads"), bound.clone())]);
    let after = |target, region| moved(&design, target, Some(region)).cluster.design.document()["workloads"].clone();
    assert_eq!(after("eks", &design.region), bound);
    assert_eq!(after("gke", "europe-west1"), workloads(json!({"claim": "data"})));
}

#[test]
fn a_variable_goes_or_stays_as_an_id_would_and_the_designs_tags_are_respelled() {
    let (network, key) = (Path::of("network.existing"), Path::of("options.key_pair"));
    let design = production(
        "aws",
        &[
            (network.clone(), json!({"variable": "vpc"})),
            (key, json!({"variable": "key"})),
            (Path::of("tags"), json!({"Team": "shop"})),
        ],
    );
    assert_eq!(moved(&design, "eks", Some(&design.region)).cluster.design.variables(), [(network, "vpc".into())]);
    let elsewhere = moved(&design, "gke", None);
    assert_eq!((elsewhere.cluster.design.variables(), &*elsewhere.cluster.design.tags["team"]), (&[][..], "shop"));
    assert_eq!(unlisted(&design, &elsewhere), [""; 0]);
}

#[test]
fn a_new_cloud_keeps_the_place_and_a_like_disk_and_names_its_own_taints() {
    for (gcp, aws) in
        [("southamerica-east1", "sa-east-1"), ("us-east4", "us-east-1"), ("northamerica-south1", "mx-central-1")]
    {
        let there = moved(&production("gke", &[]), "gke", Some(gcp)).cluster.design;
        let on_aws = moved(&there, "eks", None).cluster.design;
        assert_eq!([&on_aws.region, &moved(&on_aws, "gke", None).cluster.design.region], [aws, gcp]);
    }
    let fast = production("gke", &[first("boot_disk.type", "pd-ssd".into())]);
    let Conversion { cluster: on_eks, totals, .. } = moved(&fast, "eks", None);
    assert_eq!(on_eks.design.groups[0].boot_disk.kind, "gp3");
    assert!(totals.iter().any(|total| total.label == "Monthly cost" && total.before != total.after));
    let changes = moved(&production("eks", &[first("machine", "m7g.xlarge".into())]), "gke", None).changes;
    assert!(changes.iter().any(|change| change.setting.ends_with(": Taints") && change.to.is_some()), "{changes:#?}");
}

#[test]
fn a_region_without_zone_data_gets_lettered_zones_and_no_machine_that_it_lacks() {
    let moved = moved(&production("eks", &[]), "eks", Some("mx-central-1")).cluster;
    let found: Vec<_> = crate::testing::check(&moved).iter().map(|finding| finding.message()).collect();
    assert_eq!(moved.layout.zones, ["mx-central-1a", "mx-central-1b", "mx-central-1c"]);
    assert!(found[0].contains("is not checked") && found.iter().all(|it| !it.contains("not sold")), "{found:#?}");
}

#[test]
fn another_region_drops_an_adoption() {
    let adopted = TARGETS.iter().flat_map(|target| fixtures(target)).filter(|design| design.existing_cluster.is_some());
    let adopted: Vec<_> = adopted.collect();
    assert!(!adopted.is_empty());
    for design in adopted {
        let regions = &embedded(targets::of(&design).facts.catalog, "").cloud.regions;
        let other = regions.iter().find(|region| region.id != design.region && !region.zones.is_empty()).unwrap();
        let text = moved(&design, targets::of(&design).facts.id(), Some(&other.id)).cluster.design.to_json();
        assert!(["adopted_", "\"adopted\":", "existing_cluster"].iter().all(|key| !text.contains(key)), "{text}");
    }
}

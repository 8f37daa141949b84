use serde_json::json;

use super::machines::Part;
use super::zones::Row;
use super::*;
use crate::cluster::Cluster;
use crate::design::format as f;
use crate::design::{Edit, Path, placeholders};

fn production(target: &str) -> Cluster {
    crate::targets::cluster(crate::targets::find(target).unwrap().example())
}

fn after(cluster: &Cluster, edits: Vec<Edit>) -> Cluster {
    apply(cluster, &edits).unwrap()
}

fn names(cluster: &Cluster) -> Vec<&str> {
    cluster.design.groups.iter().map(|group| group.name.as_str()).collect()
}

fn counts(group: &crate::design::Group) -> (u64, u64, u64) {
    (group.min_nodes(), group.nodes, group.max_nodes())
}

#[test]
fn every_preset_can_be_added_twice_under_distinct_names() {
    for target in crate::targets::TARGETS {
        let mut cluster = production(target.id());
        for preset in target.presets.iter().chain(target.presets) {
            cluster = after(&cluster, groups::add(&cluster.design, preset, &cluster.layout.zones));
            let added = cluster.design.groups.last().unwrap();
            assert_eq!(added.nodes, if added.pool().is_some() { 0 } else { 3 });
        }
        assert_eq!(crate::text::distinct(names(&cluster)), names(&cluster));
    }
}

#[test]
fn a_zone_brings_and_takes_its_share() {
    let gke = production("gke");
    let wider = after(&gke, zones::extend(&gke, Row::Group(2), "europe-west1-d"));
    assert_eq!(counts(&wider.design.groups[2]), (0, 3, 15));
    assert_eq!(after(&wider, zones::withdraw(&wider.design, Row::Group(2), "europe-west1-d")).design, gke.design);
    let narrower = after(&gke, zones::remove_zone(&gke.design, "europe-west1-b"));
    assert_eq!(narrower.layout.zones, ["europe-west1-c", "europe-west1-d"]);
    assert_eq!(counts(&narrower.design.groups[0]), (2, 4, 8));
}

#[test]
fn moving_a_cell_keeps_the_totals() {
    let gke = production("gke");
    let moved = |to| after(&gke, zones::move_cell(&gke, Row::Group(2), "europe-west1-b", to));
    assert_eq!(moved("europe-west1-d").design.groups[2].zones, ["europe-west1-d", "europe-west1-c"]);
    assert_eq!(moved("europe-west1-c").design.groups[2].zones, ["europe-west1-c"]);
    assert_eq!(moved("europe-west1-c").layout.nodes(), gke.layout.nodes());
}

#[test]
fn steps_follow_what_the_target_can_express() {
    let stepped = |cluster: &Cluster, up| {
        after(cluster, groups::step(cluster, &cluster.design.groups[1], up)).design.groups[1].nodes
    };
    let gke = production("gke");
    let odd = after(&gke, vec![Edit::set(Path::group(1).at("nodes"), 4)]);
    assert_eq!([stepped(&gke, true), stepped(&gke, false), stepped(&odd, true), stepped(&odd, false)], [6, 0, 6, 3]);
    assert_eq!(stepped(&production("yandex"), true), 7);
}

#[test]
fn splitting_duplicating_and_reordering() {
    let gke = production("gke");
    let (design, web) = (&gke.design, &gke.design.groups[0]);
    let split = after(&gke, groups::split_by_zone(design, web));
    assert_eq!(names(&split), ["web", "web-c", "web-d", "search", "batch"]);
    assert_eq!(split.layout.nodes(), gke.layout.nodes());
    assert_eq!(names(&after(&gke, groups::duplicate(design, web))), ["web", "web-2", "search", "batch"]);
    assert_eq!(names(&after(&gke, groups::reorder(design, web, 2))), ["search", "batch", "web"]);
}

#[test]
fn renaming_keeps_the_id_and_what_was_accepted() {
    let accepted = json!([{"code": "x", "path": "groups.web.nodes"}, {"code": "x", "path": "groups.search"}]);
    let start = after(&production("gke"), vec![Edit::set(Path::of("accept"), accepted)]);
    let rename = |from: &Cluster, name| after(from, groups::rename(&from.design, &from.design.groups[0], name));
    let renamed = ["", "search", "front"].iter().fold(rename(&start, "we"), |cluster, name| rename(&cluster, name));
    let paths: Vec<_> = renamed.design.accept.iter().map(|accepted| accepted.path.as_str()).collect();
    assert_eq!((renamed.design.groups[0].id.as_str(), paths), ("web", vec!["groups.front.nodes", "groups.search"]));
    assert_eq!(rename(&renamed, "web").design, start.design);
    assert_eq!(after(&start, groups::delete(&start.design, &start.design.groups[0])).design.accept.len(), 1);
}

#[test]
fn autoscaling_starts_around_the_count() {
    let gke = production("gke");
    let scaled = after(&gke, groups::autoscale(&gke.design.groups[1], true));
    assert_eq!(counts(&scaled.design.groups[1]), (3, 3, 6));
    assert_eq!(after(&scaled, groups::autoscale(&scaled.design.groups[1], false)).design, gke.design);
}

#[test]
fn a_derived_address_is_written_out_only_before_it_would_move() {
    let yandex = production("yandex");
    let without = |zone| after(&yandex, zones::withdraw(&yandex.design, Row::Group(0), zone));
    let address = Path::of("options.api_address");
    assert_eq!(without("ru-central1-a").design.get(&address), Some(&json!("10.0.15.254")));
    assert_eq!(without("ru-central1-d").design.get(&address), None);
    assert_eq!(after(&yandex, vec![Edit::set(Path::of("network.cidr"), "10.8.0.0/16")]).design.get(&address), None);
}

#[test]
fn typing_keeps_a_bare_subnet_range_and_refuses_what_is_no_number() {
    let subnet = Path::of("network.subnets.europe-west1");
    let gke = after(&production("gke"), vec![Edit::set(subnet.clone(), "10.0.0.0/22")]);
    assert_eq!(fields::written(&gke.design, &subnet.at("cidr")), "10.0.0.0/22");
    let typed = after(&gke, fields::typed(&gke.design, &subnet.at("id"), &f::SUBNET_ID, "mine").unwrap());
    assert_eq!(typed.design.get(&subnet), Some(&json!({"cidr": "10.0.0.0/22", "id": "mine"})));
    for text in ["", "2.5", "-1", "3 nodes"] {
        assert!(fields::typed(&gke.design, &Path::group(0).at("nodes"), &f::NODES, text).is_err(), "{text}");
    }
}

#[test]
fn every_offered_step_leads_to_a_valid_size() {
    let yandex = production("yandex");
    for platform in &yandex.catalog.cloud.platforms {
        let Some(size) = platform.sizes().last() else { continue };
        for part in Part::ALL {
            for value in part.steps(platform, size) {
                let chosen = part.with(platform, size, value).unwrap();
                assert!(part.of(chosen) == value && platform.sizes().any(|valid| valid == chosen));
            }
        }
    }
}

#[test]
fn forms_hide_the_parts_of_what_a_target_cannot_express() {
    let count = Path::group(0).at("gpu.count");
    let offered = |cluster: Cluster| fields::is_offered(cluster.facts, &cluster.design, &count);
    assert_eq!([offered(production("gke")), offered(production("aws"))], [true, false]);
}

#[test]
fn a_stand_in_follows_its_group_until_it_is_replaced() {
    let listed = json!(["groups.web.machine", "groups.batch.nodes", "name"]);
    let imported = after(&production("gke"), vec![Edit::Set(Path::of(placeholders::KEY), listed)]);
    let renamed = after(&imported, groups::rename(&imported.design, &imported.design.groups[0], "front"));
    assert_eq!(renamed.design.placeholders(), ["groups.front.machine", "groups.batch.nodes", "name"]);
    let answered = after(&renamed, vec![Edit::set(Path::group(0).at("machine"), "e2-standard-8")]);
    let deleted = after(&answered, groups::delete(&answered.design, &answered.design.groups[2]));
    assert_eq!(deleted.design.placeholders(), ["name"]);
    let named = after(&deleted, vec![Edit::set(Path::of("name"), "real")]);
    assert_eq!(named.design.get(&Path::of(placeholders::KEY)), None);
}

#[test]
fn an_empty_field_shows_what_applies_and_a_flag_at_its_default_is_not_written() {
    let gke = production("gke");
    assert_eq!(
        fields::implied(&gke, &Path::of("groups.0.kubernetes"), &f::GROUP_VERSION),
        Some(gke.design.kubernetes.clone())
    );
    let spot = Path::of("groups.0.spot");
    let on = after(&gke, fields::switched(&spot, &f::SPOT, true));
    assert!(on.design.groups[0].spot);
    assert_eq!(after(&on, fields::switched(&spot, &f::SPOT, false)).design, gke.design);
}

#[test]
fn an_acceptance_covers_only_what_was_accepted() {
    let target = crate::targets::find("aws").unwrap();
    let one = crate::targets::cluster(target.design_of(&target.templates[1]));
    let review = |cluster: &Cluster| crate::check::review(cluster, target.rules, None);
    let is_open = |cluster: &Cluster| review(cluster).open.iter().any(|found| found.rule.code == "etcd-members");
    assert_eq!((is_open(&one), review(&one).accepted.len()), (false, 1));
    for nodes in [2, 4] {
        let more = after(&one, vec![Edit::set(Path::of("groups.0.nodes"), nodes)]);
        let found = review(&more);
        assert!(is_open(&more));
        let accepted = after(&more, accept(&more.design, &found, &found.open[0], "A test."));
        assert_eq!((is_open(&accepted), accepted.design.accept.len()), (false, 1));
    }
}

#[test]
fn the_id_of_a_group_that_is_not_running_follows_its_name() {
    let gke = production("gke");
    let rename = |from: &Cluster, index: usize, name| {
        after(from, groups::rename_unbuilt(&from.design, &from.design.groups[index], name))
    };
    assert_eq!(rename(&gke, 0, "api").design.groups[0].id, "api");
    let pinned = after(&gke, groups::rename(&gke.design, &gke.design.groups[0], "frontend"));
    assert_eq!(rename(&pinned, 1, "web").design.groups[1].id, "web-2");
    assert_eq!(rename(&pinned, 0, "front").design.groups[0].id, "web");
}

#[test]
fn numbers_are_taken_as_the_page_writes_them_and_never_guessed() {
    for (text, number) in [("2,000", 2000.0), ("1,234.50", 1234.5), (" 7 ", 7.0), (".5", 0.5)] {
        assert_eq!(fields::typed_number(text), Some(number), "{text}");
    }
    for text in ["2,", "2,0", "1,5", "0,500", "12,34", "1.234,5", "010", ""] {
        assert_eq!(fields::typed_number(text), None, "{text}");
    }
    assert!(fields::typed(&production("gke").design, &Path::of("groups.0.nodes"), &f::NODES, "2.000").is_err());
}

#[test]
fn what_a_gesture_takes_away_is_named() {
    let gke = after(&production("gke"), vec![Edit::set(Path::of("groups.0.labels.team"), "shop")]);
    let (design, b) = (&gke.design, "europe-west1-b");
    let said = |edits: Vec<Edit>| removal::describe(design, &after(&gke, edits.clone()).design, &edits).join(" ");
    assert_eq!(said(groups::delete(design, &design.groups[1])), "Deleted search.");
    assert_eq!(
        said(vec![Edit::Remove(Path::of("groups.0.labels.team"))]),
        "Removed web: Node labels › team, which was \"shop\"."
    );
    assert!(said(zones::remove_zone(design, b)).starts_with("Removed the control plane, web, search and batch from"));
    let merged = said(zones::move_cell(&gke, Row::Group(1), b, "europe-west1-c"));
    assert_eq!(merged, "Merged the nodes of search in europe-west1-b into the other zones.");
    assert_eq!(said(groups::reorder(design, &design.groups[0], 2)), "");
    assert_eq!(said(groups::step(&gke, &design.groups[0], true)), "");
}

#[test]
fn keys_in_a_sentence_become_labels() {
    let dialect = production("gke").design.dialect;
    let reword = |text| words::without_keys(dialect, &Path::of("groups.0.boot_disk.size_gb"), text);
    assert_eq!(reword("Set boot_disk.size_gb to 50"), "Set “Boot disk › Size” to 50");
    assert_eq!(reword("Raise max_surge."), "Raise “Upgrades › Extra nodes”.");
    let kept = "\"max_surge\" is in 10.0.0.0/8, on m5.large";
    assert_eq!(reword(kept), kept);
}

#[test]
fn sizing_offers_whole_gpus_and_sensible_machines_where_spot_is_unpriced() {
    let eks = production("eks");
    let spot = eks.design.groups.iter().find(|group| group.spot).unwrap();
    let rules = crate::targets::of(&eks.design).rules;
    let need = sizing::Need { millicores: 100_000, memory_mib: 200_000, ..Default::default() };
    let best = &sizing::choices(&eks, rules, spot, need)[0];
    assert!(best.nodes < 40 && best.machine.name().starts_with(['c', 'm', 'r']), "{best:?}");
    for choice in sizing::choices(&eks, rules, spot, sizing::Need { gpus: 2, ..Default::default() }) {
        let sized = after(&eks, sizing::edits(&eks, spot, &choice));
        let group = &sized.design.groups[spot.index];
        assert!(sized.placement(group).hardware.unwrap().gpus >= 1.0, "{choice:?}");
        assert_eq!(sized.design.get(&group.path("options.alternative_machines")), None);
    }
}

#[test]
fn a_minimum_above_the_maximum_is_mended_either_way() {
    let crossed =
        after(&production("aws"), vec![Edit::Set(Path::of("groups.1.autoscaling"), json!({"min": 20, "max": 12}))]);
    let fixes = crate::testing::check(&crossed).remove(0).fixes;
    let limits = fixes.into_iter().map(|fix| counts(&after(&crossed, fix.edits).design.groups[1]));
    assert_eq!(limits.collect::<Vec<_>>(), [(20, 20, 20), (6, 6, 12)]);
}

#[test]
fn a_machine_that_the_region_lacks_says_so() {
    let gke = production("gke");
    let reason = |name: &str| machines::unavailable(&gke.catalog, name, &gke.layout.zones);
    assert_eq!(reason("e2-standard-4"), None);
    assert!(
        gke.catalog
            .cloud
            .machines
            .iter()
            .any(|machine| reason(&machine.name).is_some_and(|why| why.contains("Not sold")))
    );
}

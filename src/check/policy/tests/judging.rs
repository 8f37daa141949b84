use serde_json::{Value, json};

use super::super::Policy;
use super::{read, with_rule};
use crate::check::doubts::Doubts;
use crate::check::{Review, Severity};
use crate::cluster::Cluster;
use crate::design::{Edit, Path};
use crate::figures::cost;
use crate::targets::{self, TARGETS};
use crate::testing::{self, core_settings, fixtures};

/// One group, `web`, with as little written as can be. `changes` are dotted keys with their values.
fn cluster(target: &str, changes: Value) -> Cluster {
    let example = targets::find(target).unwrap().example();
    let like = example.groups.last().unwrap();
    let machine = match target {
        "eks" => "m6i.xlarge".into(),
        "gke" => "e2-standard-4".into(),
        _ => like.machine.to_value(),
    };
    let group = json!({"name": "web", "role": "worker", "zones": like.zones[..1], "nodes": 3, "machine": machine});
    let design = json!({
        "zonewright": 1, "name": "shop", "target": target, "region": example.region, "kubernetes": "1.35",
        "control_plane": {"zones": example.control_plane_zones}, "groups": [group],
    });
    let edits = changes.as_object().unwrap().iter().map(|(keys, value)| Edit::Set(Path::of(keys), value.clone()));
    testing::cluster(&testing::read(&design.to_string()).unwrap().edited(&edits.collect::<Vec<_>>()).unwrap())
}

/// The paths of the findings. One that is no breach has a mark: `?` for an error, and `~` for anything milder.
fn found(policy: &Policy, cluster: &Cluster, doubts: &Doubts) -> String {
    let findings = policy.apply(cluster, doubts, Review::default()).open;
    let each = findings.iter().map(|finding| {
        let mark = match finding.severity {
            Severity::Error if finding.summary.contains("cannot be ") && !finding.summary.contains("set on") => "?",
            Severity::Error => "",
            _ => "~",
        };
        format!("{}{mark}", finding.path.spell(&cluster.design))
    });
    each.collect::<Vec<_>>().join(" ")
}

fn assert_cases(target: &str, cases: &[(&str, Value, &str)]) {
    for (rule, changes, expected) in cases {
        let found = found(&with_rule(rule).unwrap(), &cluster(target, changes.clone()), &Doubts::default());
        assert_eq!(found, *expected, "{rule} on {changes}");
    }
}

#[test]
fn defaults_and_inherited_values_are_judged() {
    let team = "field: groups.*.tags.team, allow: [shop]";
    let owner = "field: groups.*.tags.team, required: true";
    assert_cases(
        "eks",
        &[
            ("field: groups.*.boot_disk.size_gb, min: 900", json!({}), "groups.web.boot_disk.size_gb"),
            ("field: groups.*.boot_disk.type, allow: [gp3]", json!({}), ""),
            ("field: groups.*.max_pods, max: 5", json!({}), "groups.web.max_pods"),
            ("field: access.api, allow: [public]", json!({}), "access.api"),
            ("field: access.api, deny: [private]", json!({"access.api": ""}), "access.api"),
            ("field: network.cidr, deny: ['10.0.*']", json!({}), "network.cidr"),
            ("field: network.subnets.*, deny: [10.0.0.0/20]", json!({}), "network.subnets.us-east-2a.cidr"),
            ("field: protect, required: true", json!({}), ""),
            ("field: protect, required: true", json!({"protect": false}), "protect"),
            ("field: network.cidr, required: true", json!({}), "network.cidr"),
            (team, json!({}), ""),
            (team, json!({"tags.team": "ads"}), "tags.team"),
            (team, json!({"tags.team": "ads", "groups.0.tags.team": "shop"}), ""),
            ("field: groups.*.tags.*, deny: [ads]", json!({"tags.team": "ads"}), "tags.team"),
            (owner, json!({}), "groups.web.tags.team"),
            (owner, json!({"tags.team": "ads"}), ""),
            (owner, json!({"tags.team": "ads", "groups.0.tags.team": ""}), "groups.web.tags.team"),
            ("field: groups.*.tags.cost-*, required: true", json!({"tags.team": "ads"}), "groups.web.tags"),
            ("field: groups.*.tags.cost-*, required: true", json!({"tags.cost-centre": "7"}), ""),
            (r#"field: 'groups.w*.labels.["a.b/c"]', required: true"#, json!({}), r#"groups.web.labels.["a.b/c"]"#),
            ("field: groups.batch.spot, required: true", json!({}), ""),
            ("field: access.api, deny: [public], targets: [gke]", json!({"access.api": "public"}), ""),
            ("field: options.master_cidr, required: true", json!({}), ""),
        ],
    );
}

#[test]
fn a_rule_cannot_be_got_round_through_another_field() {
    let scaled = json!({"groups.0.autoscaling": {"min": 0, "max": 11}});
    let fallback = json!({"groups.0.options.alternative_machines": ["m6a.xlarge", "m5.xlarge"]});
    assert_cases(
        "eks",
        &[
            ("field: groups.*.nodes, max: 10", scaled.clone(), "groups.web.autoscaling.max"),
            ("field: groups.*.nodes, max: 11", scaled.clone(), ""),
            ("field: groups.*.nodes, min: 3", scaled, "groups.web.autoscaling.min"),
            ("field: groups.*.nodes, max: 2", json!({}), "groups.web.nodes"),
            ("field: groups.*.autoscaling.max, max: 2", json!({}), "groups.web.nodes"),
            ("field: groups.*.autoscaling.max, required: true", json!({}), "groups.web.autoscaling.max"),
            ("field: groups.*.machine, allow: ['m6*']", fallback, "groups.web.options.alternative_machines.1"),
            (
                "field: tags.team, allow: [a]",
                json!({"tags.team": "a", "groups.0.tags.team": "b"}),
                "groups.web.tags.team",
            ),
            ("field: kubernetes, min: 1.35", json!({"groups.0.kubernetes": "1.34"}), "groups.web.kubernetes"),
            ("field: groups.*.kubernetes, min: 1.36", json!({}), "kubernetes"),
            ("field: groups.*.machine.cores, max: 3", json!({}), "groups.web.machine.cores"),
            ("field: groups.*.machine.memory_gb, max: 16", json!({}), ""),
            ("field: groups.*.gpu.count, max: 0", json!({}), ""),
            ("field: groups.*.gpu.count, max: 0", json!({"groups.0.machine": "g5.xlarge"}), "groups.web.gpu.count"),
            ("field: groups.*.zones, deny: ['*b']", json!({"groups.0.zones": ["a", "a", "b"]}), "groups.web.zones.2"),
        ],
    );
    assert_cases(
        "gke",
        &[
            ("field: groups.*.spot, deny: [yes]", json!({"groups.0.options.preemptible": true}), "groups.web.spot"),
            (
                "field: groups.*.data_disks, required: true",
                json!({"groups.0.data_disks": [{"size_gb": 10}]}),
                "groups.web.data_disks",
            ),
        ],
    );
    assert_cases(
        "yandex",
        &[
            ("field: groups.*.machine, allow: ['standard-*']", json!({}), ""),
            ("field: groups.*.machine, deny: ['standard-*']", json!({}), "groups.web.machine.platform"),
        ],
    );
}

#[test]
fn versions_compare_as_versions() {
    let at = |version: &str| json!({"kubernetes": version});
    assert_cases(
        "aws",
        &[
            ("field: kubernetes, min: 1.30", at("1.29"), "kubernetes"),
            ("field: kubernetes, min: 1.30", at("1.4"), "kubernetes"),
            ("field: kubernetes, min: 1.9", at("1.30"), ""),
            ("field: kubernetes, max: 1.35", at("v1.35.9+rke2r1"), ""),
            ("field: kubernetes, min: 1.35.10", at("1.35.9"), "kubernetes"),
            ("field: kubernetes, min: 1.35.10", at("1.35"), "kubernetes?"),
            ("field: kubernetes, deny: [1.30]", at("v1.30.2+rke2r1"), "kubernetes"),
            ("field: kubernetes, deny: ['1.30.*']", at("1.30"), "kubernetes"),
            ("field: kubernetes, deny: [1.30.2]", at("1.30"), "kubernetes?"),
            ("field: kubernetes, allow: [1.3]", at("1.30"), "kubernetes"),
        ],
    );
}

#[test]
fn a_value_that_is_not_known_never_passes_in_silence() {
    let variable = json!({"network.existing": {"variable": "vpc"}});
    let open = |entry: &str| json!({"x-placeholders": [entry]});
    assert_cases(
        "eks",
        &[
            ("field: network.existing, deny: [vpc-1]", variable.clone(), "network.existing?"),
            ("field: network.existing, required: true", variable, ""),
            ("field: groups.*.machine, allow: ['m6*']", open("groups.web.machine"), "groups.web.machine?"),
            ("field: groups.*.machine.cores, max: 8", open("groups.web.machine"), "groups.web.machine?"),
            ("field: groups.*.kubernetes, min: 1.30", open("kubernetes"), "kubernetes?"),
            ("field: groups.*.zones, deny: [x]", open("groups.web.zones"), "groups.web.zones?"),
            ("field: groups.*.tags.team, required: true", json!({"tags.team": "CHANGE_ME"}), "tags.team?"),
            (
                "field: groups.*.machine.cores, max: 8",
                json!({"groups.0.machine": "z9.new"}),
                "groups.web.machine.cores?",
            ),
            ("field: access.api, deny: [public]", json!({"existing_cluster": "old"}), "access.api~"),
            ("field: access.api, deny: [public]", json!({"existing_cluster": "old", "access.api": "private"}), ""),
        ],
    );
    let unseen = Doubts { unseen: vec![crate::design::Pattern("groups.*.autoscaling")], ..Doubts::default() };
    let size = with_rule("field: groups.*.nodes, max: 5").unwrap();
    assert_eq!(found(&size, &cluster("eks", json!({})), &unseen), "groups.web.autoscaling.max?");
    let doubts =
        Doubts { unknown: vec![Path::of("groups.0.tags.team")], assumed: vec![Path::of("access.api")], unseen: vec![] };
    for (rule, expected) in [
        ("field: groups.*.tags.*, deny: [ads]", "groups.web.tags.team?"),
        ("field: access.api, deny: [public]", "access.api~"),
        ("field: access.api, deny: [private]", "access.api"),
    ] {
        assert_eq!(found(&with_rule(rule).unwrap(), &cluster("eks", json!({})), &doubts), expected, "{rule}");
    }
}

#[test]
fn every_value_that_a_fixture_writes_can_be_denied() {
    let mut denied = 0;
    for target in TARGETS {
        let paths: Vec<_> = core_settings().into_iter().chain(testing::options(target).map(|(path, _)| path)).collect();
        for cluster in fixtures(target).iter().map(testing::cluster) {
            for (path, value) in paths.iter().filter_map(|path| Some((path, cluster.design.get(path)?))) {
                let Some(value) = Some(value.get(0).unwrap_or(value)).filter(|it| !it.is_object() && !it.is_array())
                else {
                    continue;
                };
                let pattern = crate::text::plain(value).replace(['[', '{', '|'], "?");
                let rule = format!("field: '{}', deny: [{}]", path.spell_with(None), json!(pattern.trim()));
                let found = found(&with_rule(&rule).unwrap(), &cluster, &Doubts::default());
                assert!(!found.is_empty() || pattern.is_empty(), "{}: {rule}", target.id());
                denied += 1;
            }
        }
    }
    assert!(denied > 300, "{denied}");
}

#[test]
fn the_budget_is_for_the_maximum_and_needs_prices_in_its_currency() {
    let scaled = cluster("eks", json!({"groups.0.autoscaling": {"min": 1, "max": 9}}));
    let most = cost::of(&scaled).total()[2].unwrap();
    let judged = |cluster: &Cluster, max: f64, currency: &str| {
        let policy = read(&format!("budget: {{monthly_max: {max:.2}, currency: {currency}}}")).unwrap();
        found(&policy, cluster, &Doubts::default())
    };
    assert_eq!([judged(&scaled, most, "USD"), judged(&scaled, most - 0.01, "USD")], ["", "groups"]);
    assert_eq!(judged(&scaled, 1e9, "EUR"), "groups?");
    let with = |changes| judged(&cluster("eks", changes), 1e9, "USD");
    assert_eq!(with(json!({"groups.0.machine": "z9.new"})), "groups?");
    assert_eq!(with(json!({"groups.0.machine": "z9.new", "prices": {"machine/z9.new": 10}})), "");
    assert_eq!(with(json!({"groups.0.boot_disk.type": "new"})), "groups~");
    assert_eq!(with(json!({"x-placeholders": ["groups.web.nodes"]})), "groups?");
}

#[test]
fn accept_silences_neither_a_breach_nor_a_raised_rule() {
    let accept = json!([{"code": "no-nat", "reason": "A proxy."}, {"code": "own", "reason": "Please."}]);
    let cluster = cluster("gke", json!({"network.nat": "none", "accept": accept}));
    let before = targets::review(&cluster, Vec::new());
    assert_eq!(before.accepted.len(), 1);
    let policy = read("severity: {no-nat: error}\nrules: [{code: own, field: network.nat, deny: [none]}]").unwrap();
    let after = policy.apply(&cluster, &Doubts::default(), before);
    let errors = after.open.iter().filter(|it| it.severity == Severity::Error && policy.enforces(it));
    assert_eq!(errors.map(|it| it.rule.code).collect::<Vec<_>>(), ["no-nat", "own"]);
    assert!(after.accepted.is_empty());
}

#[test]
fn a_picker_marks_the_values_that_the_check_would_refuse() {
    for (target, rule, keys, refused, taken) in [
        ("eks", "field: groups.*.machine, allow: ['m6*']", "groups.0.machine", json!("m5.large"), json!("m6a.large")),
        ("eks", "field: groups.web.zones, deny: ['*b']", "groups.0.zones", json!(["a", "b"]), json!(["a"])),
        ("eks", "field: groups.*.zones.*, deny: ['*b']", "groups.0.zones", json!("b"), json!("a")),
        (
            "eks",
            "field: groups.*.nodes, max: 5",
            "groups.0.autoscaling",
            json!({"min": 0, "max": 6}),
            json!({"min": 0, "max": 5}),
        ),
        ("eks", "field: groups.*.autoscaling.max, max: 5", "groups.0.nodes", json!(6), json!(5)),
        ("eks", "field: groups.*.kubernetes, min: 1.35", "kubernetes", json!("1.34"), json!("1.36")),
        ("eks", "field: groups.*.tags.team, deny: [a]", "tags.team", json!("a"), json!("b")),
        ("eks", "field: protect, required: true", "protect", json!(false), json!(true)),
        ("yandex", "field: groups.*.machine, deny: ['*1']", "groups.0.machine.platform", json!("v1"), json!("v3")),
    ] {
        let (policy, design) =
            (with_rule(&format!("{rule}, message: Ask us.")).unwrap(), cluster(target, json!({})).design);
        for (value, is_refused) in [(refused, true), (taken, false)] {
            let reason = policy.forbids(&design, &Path::of(keys), &value);
            assert_eq!(reason.is_some_and(|it| it.ends_with(". Ask us.")), is_refused, "{rule}: {value}");
            let found = found(&policy, &cluster(target, json!({keys: value})), &Doubts::default());
            assert_eq!(!found.is_empty(), is_refused, "{rule}: {value}");
        }
    }
}

#[test]
fn what_can_stand_in_for_a_value_is_judged_too() {
    let large = json!({"groups.0.options.alternative_machines": ["m5.xlarge", "m5.24xlarge"]});
    let blanked = json!({"tags.team": "a", "groups.0.tags.team": ""});
    assert_cases(
        "eks",
        &[
            ("field: groups.*.machine.cores, max: 4", large.clone(), "groups.web.options.alternative_machines.1"),
            ("field: groups.*.machine.memory_gb, max: 384", large.clone(), ""),
            ("field: tags.team, required: true", blanked, "groups.web.tags.team"),
        ],
    );
    let budget = read("budget: {monthly_max: 2000, currency: USD}").unwrap();
    assert_eq!(found(&budget, &cluster("eks", large), &Doubts::default()), "groups");
    assert_eq!(found(&budget, &cluster("eks", json!({})), &Doubts::default()), "");

    // The catalogue has no spot prices here, so only the design's own can tell the machines apart.
    for (price, expected) in [(json!(null), "groups?"), (json!(900), "groups"), (json!(60), "")] {
        let spot = json!({
            "groups.0.spot": true, "groups.0.options.alternative_machines": ["m5.xlarge"],
            "prices": {"machine/m6i.xlarge/spot": 50, "machine/m5.xlarge/spot": price},
        });
        assert_eq!(found(&budget, &cluster("eks", spot), &Doubts::default()), expected, "{price}");
    }
}

#[test]
fn a_pool_is_judged_by_all_that_it_may_launch() {
    let pool = |limits: Value| {
        let karpenter =
            json!({"requirements": ["node.kubernetes.io/instance-type in (m6i.large,c6i.2xlarge)"], "limits": limits});
        json!({"groups.0.karpenter": karpenter, "groups.0.nodes": null, "groups.0.machine": null, "groups.0.autoscaling": null})
    };
    let (limited, at) = (pool(json!({"cpu": "16"})), "groups.web.karpenter");
    let mut of_other_class = limited.clone();
    of_other_class["groups.0.options.node_class"] = "default".into();
    assert_cases(
        "eks",
        &[
            ("field: groups.*.machine, allow: ['m6*']", limited.clone(), at),
            ("field: groups.*.machine, allow: ['m6*', 'c6*']", limited.clone(), ""),
            ("field: groups.*.machine.cores, max: 4", limited.clone(), at),
            ("field: groups.*.nodes, max: 7", limited.clone(), at),
            ("field: groups.*.nodes, max: 8", limited.clone(), ""),
            ("field: groups.*.nodes, max: 900", pool(json!({})), at),
            ("field: groups.*.max_pods, max: 57", limited.clone(), at),
            ("field: groups.*.max_pods, max: 58", limited.clone(), ""),
            ("field: groups.web.boot_disk.size_gb, max: 900", of_other_class, "groups.web.boot_disk.size_gb?"),
        ],
    );
    let over = |most: u64, edits| {
        let budget = read(&format!("budget: {{monthly_max: {most}, currency: USD}}")).unwrap();
        found(&budget, &cluster("eks", edits), &Doubts::default())
    };
    assert_eq!(
        [over(400, limited.clone()), over(900, limited), over(900_000, pool(json!({})))],
        ["groups", "", "groups?"]
    );
}

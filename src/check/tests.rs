//! Runs the tables in `tests/rules/`, and the properties that every rule and fix must have.
//!
//! A table is a sound design with its cases under `x-cases`. A case names a rule and a severity, the changes that
//! fire it (`fires`), and further changes that take it just back over the boundary (`quiet`). It may also give
//! the finding's path (`at`) and the title of its first fix (`fix`, empty for none).

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::{Finding, Severity};
use crate::cluster::Cluster;
use crate::design::{Design, Edit, Path, parse};
use crate::targets::{self, TARGETS};
use crate::testing::check;

struct Table {
    base: Cluster,
    cases: Vec<Value>,
}

static TABLES: LazyLock<Vec<Table>> = LazyLock::new(|| {
    TARGETS
        .iter()
        .map(|target| {
            let text =
                std::fs::read_to_string(format!("{}/tests/rules/{}.yaml", env!("CARGO_MANIFEST_DIR"), target.id()))
                    .unwrap();
            let design = targets::read(&parse(&text).unwrap()).unwrap();
            let cases = design.document()["x-cases"].as_array().unwrap().clone();
            let base = design.edited(&[Edit::Remove(Path::of("x-cases"))]).unwrap();
            Table { base: targets::cluster(base), cases }
        })
        .collect()
});

/// Dotted keys, where a number is a position; null removes.
fn edits(changes: &Value) -> Vec<Edit> {
    let edit = |(keys, value): (&String, &Value)| {
        let path = Path::of(keys);
        if value.is_null() { Edit::Remove(path) } else { Edit::Set(path, value.clone()) }
    };
    changes.as_object().expect("changes are a mapping").iter().map(edit).collect()
}

fn edited(cluster: &Cluster, edits: &[Edit]) -> Option<Cluster> {
    let design = cluster.design.edited(edits).ok()?;
    Some(match design.region == cluster.design.region {
        true => cluster.with(design),
        false => targets::cluster(design),
    })
}

fn at_least(severity: Severity, cluster: &Cluster) -> Vec<String> {
    let found = check(cluster).into_iter().filter(|finding| finding.severity >= severity);
    found.map(|finding| format!("{} at {}", finding.rule.code, finding.path.spell(&cluster.design))).collect()
}

fn cases() -> impl Iterator<Item = (&'static Value, Cluster)> {
    TABLES.iter().flat_map(|table| {
        table.cases.iter().map(|case| (case, edited(&table.base, &edits(&case["fires"])).expect("the case loads")))
    })
}

/// Fixes that leave their finding or add an error. Where several faults meet, mending one may uncover the next, so
/// `alone` says whether any new error counts, or only one in a design that had none.
fn failed_fixes(cluster: &Cluster, alone: bool) -> Vec<String> {
    let (findings, errors) = (check(cluster), at_least(Severity::Error, cluster));
    let mut failed = Vec::new();
    for (finding, fix) in findings.iter().flat_map(|finding| finding.fixes.iter().map(move |fix| (finding, fix))) {
        let same = |other: &&Finding| {
            (other.rule.code, &other.summary) == (finding.rule.code, &finding.summary) && other.detail == finding.detail
        };
        let name = format!("{}: {}", finding.message(), fix.title);
        let Some(fixed) = edited(cluster, &fix.edits) else {
            failed.push(format!("{name} does not apply"));
            continue;
        };
        if check(&fixed).iter().filter(same).count() >= findings.iter().filter(same).count() {
            failed.push(format!("{name} leaves the finding"));
        }
        let added = at_least(Severity::Error, &fixed).into_iter().filter(|error| !errors.contains(error));
        failed.extend(added.filter(|_| alone || errors.is_empty()).map(|error| format!("{name} adds {error}")));
    }
    failed
}

#[test]
fn each_case_gives_one_finding_and_none_at_the_boundary() {
    let mut failed = Vec::new();
    for (case, cluster) in cases() {
        let (severity, code) = case["rule"].as_str().unwrap().split_once(' ').unwrap();
        let found = check(&cluster);
        let fired = found.iter().filter(|finding| finding.rule.code == code && finding.severity.key() == severity);
        let loud = at_least(Severity::Warning, &cluster);
        let expected = usize::from(severity != "note") + case["others"].as_u64().unwrap_or(0) as usize;
        let is_as_given = |finding: &&Finding| {
            let title = finding.fixes.first().map_or("", |fix| &fix.title);
            case["fix"].as_str().is_none_or(|given| given == title)
                && case["at"].as_str().is_none_or(|given| given == finding.path.spell(&cluster.design))
        };
        if fired.filter(is_as_given).count() != 1 || loud.len() != expected {
            failed.push(format!("{case} gives {loud:?}"));
        }
        let quiet = edited(&cluster, &edits(&case["quiet"])).expect("the boundary loads");
        let left = check(&quiet);
        if left.iter().any(|finding| {
            finding.severity == Severity::Error || finding.rule.code == code && finding.severity.key() == severity
        }) {
            failed.push(format!("{case} still gives {:?}", at_least(Severity::Note, &quiet)));
        }
        assert!(found.iter().all(|finding| finding.path.group_index().is_none() || finding.path.steps().len() > 2));
    }
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

#[test]
fn a_groups_tags_count_together_with_the_designs() {
    for Table { base, .. } in TABLES.iter() {
        let refuses = |shared: usize| {
            let tags: Value = (0..shared).map(|number| (format!("k{number}"), "a")).collect();
            let own = serde_json::json!({"k0": "b", "own0": "a", "own1": "a", "own2": "a", "own3": "a"});
            let edits = [Edit::Set(Path::of("tags"), tags), Edit::Set(Path::group(0).at("tags"), own)];
            check(&base.edited(&edits).unwrap()).iter().any(|finding| finding.rule.code == "invalid-tag")
        };
        let max = base.facts.limits.tags.max;
        assert_eq!((refuses(max - 4), refuses(max - 3)), (false, true), "{}", base.facts.id());
    }
}

#[test]
fn a_rule_has_a_case_on_each_target_that_lists_it_and_a_shared_rule_on_some() {
    let codes = |table: &'static Table| {
        table.cases.iter().map(|case| case["rule"].as_str().unwrap().split_once(' ').unwrap().1)
    };
    let mut lacking = Vec::new();
    for (target, table) in TARGETS.iter().zip(TABLES.iter()) {
        let own = target.rules.iter().filter(|rule| codes(table).all(|code| code != rule.code));
        lacking.extend(own.map(|rule| format!("{} on {}", rule.code, target.id())));
    }
    let shared = super::shared_rules().filter(|rule| TABLES.iter().flat_map(codes).all(|code| code != rule.code));
    lacking.extend(shared.map(|rule| rule.code.to_owned()));
    assert_eq!(lacking, [""; 0]);
}

#[test]
fn each_fix_removes_its_finding_and_adds_no_error() {
    let failed: Vec<_> = cases().flat_map(|(_, cluster)| failed_fixes(&cluster, true)).collect();
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

#[test]
fn a_safe_fix_leaves_nodes_disks_and_subnets_as_they_are() {
    let paid_for = |cluster: &Cluster| {
        let groups = cluster.design.groups.iter().map(|group| {
            let disks = (&group.boot_disk, &group.data_disks);
            format!("{:?}", (&group.id, group.spot, disks, cluster.placement(group), &group.labels, &group.taints))
        });
        let subnets: Vec<_> = cluster.layout.subnets.iter().map(|subnet| subnet.range.map(|net| net.trunc())).collect();
        (groups.collect::<Vec<_>>(), subnets)
    };
    for (_, cluster) in cases() {
        for fix in check(&cluster).iter().flat_map(|finding| &finding.fixes).filter(|fix| fix.safe) {
            assert_eq!(paid_for(&edited(&cluster, &fix.edits).unwrap()), paid_for(&cluster), "{}", fix.title);
        }
    }
}

#[test]
fn templates_and_presets_are_clean() {
    for target in TARGETS {
        for template in target.templates {
            let cluster = targets::cluster(target.design_of(template));
            assert_eq!(at_least(Severity::Warning, &cluster), [""; 0], "{} {}", target.id(), template.name);
            assert!(check(&cluster).iter().all(|finding| finding.rule.code != "accept-entry"));
        }
        let base = targets::cluster(target.example());
        for preset in target.presets {
            let mut group: Value = serde_json::from_str(preset.json).unwrap();
            // A second master group would make the members even, so masters replace the template's.
            let replaced =
                base.design.groups.iter().find(|old| old.role.is_server() && group["role"] == old.role.key());
            let zones = replaced.map_or(&base.layout.zones[..1], |old| &old.zones);
            group["zones"] = json!(zones);
            group.get_mut("nodes").into_iter().for_each(|nodes| *nodes = json!(zones.len()));
            let path = Path::group(replaced.map_or(base.design.groups.len(), |old| old.index));
            let cluster = edited(&base, &[Edit::Set(path, group)]).unwrap();
            assert_eq!(at_least(Severity::Warning, &cluster), [""; 0], "{} {}", target.id(), preset.label);
        }
    }
}

/// The path of every scalar in a design.
fn leaves(value: &Value, path: Path) -> Vec<Path> {
    match value {
        Value::Array(items) => items.iter().enumerate().flat_map(|(i, item)| leaves(item, path.index(i))).collect(),
        Value::Object(entries) => entries.iter().flat_map(|(key, item)| leaves(item, path.key(key))).collect(),
        _ => vec![path],
    }
}

#[test]
fn a_secret_is_never_repeated() {
    let token = format!("ghp_{}", "x".repeat(36));
    for Table { base, .. } in TABLES.iter() {
        let values =
            leaves(base.design.document(), Path::default()).into_iter().map(|path| Edit::set(path, token.as_str()));
        let keys = ["labels", "tags", "options"].map(|keys| Edit::set(Path::group(0).at(keys).key(&token), "a"));
        for cluster in values.chain(keys).filter_map(|edit| edited(base, &[edit])) {
            let found = check(&cluster);
            assert!(found.iter().any(|finding| finding.rule.code == "secret-in-design"));
            for finding in found {
                let titles: String = finding.fixes.iter().map(|fix| fix.title.as_str()).collect();
                let shown = finding.message() + &finding.path.spell(&cluster.design) + &titles;
                assert!(!shown.contains("xxxxxxxx"), "{shown}");
            }
        }
    }
}

#[test]
fn the_largest_counts_do_not_overflow() {
    for Table { base, .. } in TABLES.iter() {
        let numbers = leaves(base.design.document(), Path::default());
        let numbers = numbers
            .into_iter()
            .filter(|path| path.group_index().is_some() && base.design.get(path).unwrap().is_number());
        let mut edits: Vec<_> = numbers.map(|path| Edit::set(path, 1_000_000)).collect();
        edits.extend(["max_pods", "upgrade.max_surge"].map(|keys| Edit::set(Path::group(0).at(keys), 1_000_000)));
        let group = edited(base, &edits).unwrap().design.document()["groups"][0].clone();
        let design: Design = base.design.edited(&[Edit::set(Path::of("groups"), vec![group; 1_000])]).unwrap();
        let found = check(&base.with(design));
        assert!(found.iter().filter(|finding| finding.severity == Severity::Error).count() >= 1_000);
    }
}

fn odd_values() -> impl Strategy<Value = Value> {
    let texts = [
        "",
        " ",
        "é",
        "日本語",
        "a\nb",
        "${x}",
        "0.0.0.0/0",
        "255.255.255.255/32",
        "10.0.0.0/31",
        "1.0",
        "1.65535",
        "-",
        "/",
        "{",
    ];
    let numbers = [0, 1, 2, 3, 4, 7, 100, 101, 1_000, 1_000_000];
    prop::sample::select(texts.map(Value::from).into_iter().chain(numbers.map(Value::from)).collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn mixed_faults_never_panic_and_their_fixes_hold(
        table in 0..TABLES.len(),
        picks in prop::collection::vec((any::<prop::sample::Index>(), any::<bool>()), 1..4),
        odd in prop::collection::vec((any::<prop::sample::Index>(), odd_values()), 0..3),
    ) {
        let Table { base, cases } = &TABLES[table];
        let mut cluster = edited(base, &[]).unwrap();
        for (pick, mended) in picks {
            let case = pick.get(cases);
            let mut changes = edits(&case["fires"]);
            changes.extend(edits(&case["quiet"]).into_iter().filter(|_| mended));
            cluster = edited(&cluster, &changes).unwrap_or(cluster);
        }
        for (pick, value) in odd {
            let path = pick.get(&leaves(cluster.design.document(), Path::default())).clone();
            cluster = edited(&cluster, &[Edit::Set(path, value)]).unwrap_or(cluster);
        }
        let failed = failed_fixes(&cluster, false);
        prop_assert!(failed.is_empty(), "{}\n{}", failed.join("\n"), cluster.design.document());
    }
}

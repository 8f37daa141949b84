//! What holds for any sound design of any target.

use std::collections::BTreeSet;

use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::{File, Module};
use crate::cluster::Cluster;
use crate::design::Edit;
use crate::editing::{self, groups};
use crate::targets::TARGETS;
use crate::terraform::{Expr, hcl::inline};
use crate::testing::export;
use crate::testing::{cluster, errors, fixtures, generated, read};

/// Each resource's address, with its `for_each` keys or its `count`.
fn addresses(cluster: &Cluster) -> BTreeSet<String> {
    let Module { network, firewall, identity, cluster, pools, addons, outputs, .. } =
        (crate::targets::of(&cluster.design).exporter.module)(cluster);
    let blocks = [network, cluster, pools, outputs].into_iter().chain(firewall).chain(identity).chain(addons).flatten();
    let mut all = BTreeSet::new();
    for block in blocks.filter(|block| block.kind == "resource") {
        let keys = block.get("for_each").or(block.get("count")).map_or_else(|| vec![String::new()], keys);
        all.extend(keys.iter().map(|key| format!("{}[{key}]", block.labels.join("."))));
    }
    all
}

fn keys(instances: &Expr) -> Vec<String> {
    match instances {
        Expr::Object(entries) => entries.iter().map(|(key, _)| key.clone()).collect(),
        Expr::Call("toset", arguments) => keys(&arguments[0]),
        Expr::List(items) => items.iter().map(inline).collect(),
        other => vec![inline(other)],
    }
}

#[test]
fn harmless_edits_keep_every_resource_address() {
    let mut moved = Vec::new();
    for design in TARGETS.iter().flat_map(|target| [fixtures(target), generated::sample(target, 3)].concat()) {
        let before = cluster(&design);
        let old = addresses(&before);
        for group in &design.groups {
            let mut reordered = group.zones.clone();
            // The zones that come first get the odd nodes, so passing that line does move a node.
            let (fuller, rest) = reordered.split_at_mut(group.nodes as usize % group.zones.len());
            fuller.reverse();
            rest.reverse();
            let gestures = [
                ("renaming", groups::rename(&design, group, "a-new-name")),
                ("moving", groups::reorder(&design, group, (group.index + 1) % design.groups.len())),
                ("reordering the zones of", vec![Edit::set(group.path("zones"), reordered)]),
                ("autoscaling", groups::autoscale(group, group.pool().is_none())),
            ];
            for (gesture, edits) in gestures {
                let after = editing::apply(&before, &edits).unwrap();
                // Autoscaling may add what the autoscaler needs, and not every group can have it.
                let may_add = gesture == "autoscaling";
                let new = addresses(&after);
                let differing: Vec<_> =
                    old.symmetric_difference(&new).filter(|a| !may_add || old.contains(*a)).collect();
                if !differing.is_empty() && (!may_add || errors(&after).is_empty()) {
                    moved.push(format!("{}: {gesture} {}: {differing:?}", design.dialect.target, group.name));
                }
            }
        }
    }
    assert!(moved.is_empty(), "{moved:#?}");
}

fn assert_parses(File { name, text }: &File) {
    let problem = match name.rsplit('.').next() {
        Some("tf" | "tfvars" | "example") => hcl::parse(text).err().map(|error| error.to_string()),
        Some("json") => serde_json::from_str::<serde_json::Value>(text).err().map(|error| error.to_string()),
        _ if name == super::MANIFESTS_FILE => {
            crate::yaml::documents(text, &crate::terraform::eval::TEXT_LIMITS).err().map(|error| error.to_string())
        }
        Some("yaml") => crate::design::parse(text).err().map(|error| error.to_string()),
        _ => None,
    };
    assert_eq!(problem, None, "{name}:\n{text}");
}

#[test]
fn every_export_of_a_generated_design_parses() {
    for target in TARGETS {
        let config = Config { cases: 12, max_shrink_iters: 40, failure_persistence: None, ..Config::default() };
        let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
        let outcome = runner.run(&generated::designs(target), |design| {
            let cluster = cluster(&design);
            assert_eq!(errors(&cluster), [""; 0]);
            target
                .exporter
                .formats()
                .iter()
                .flat_map(|format| export(&cluster, format).unwrap().files)
                .for_each(|f| assert_parses(&f));
            assert_eq!(read(&design.to_yaml()).unwrap(), design);
            Ok(())
        });
        outcome.unwrap();
    }
}

/// The provisioning tests run this by name with `SAMPLE_FOLDER` set, and apply what it writes there.
#[test]
fn generated_designs_differ_from_each_other_and_from_the_templates() {
    let folder = std::env::var_os("SAMPLE_FOLDER").map(std::path::PathBuf::from);
    for target in TARGETS {
        let mut seen = fixtures(target);
        for (number, design) in generated::sample(target, 3).into_iter().enumerate() {
            assert!(seen.iter().all(|other| other.groups != design.groups), "{}", design.to_yaml());
            if let Some(folder) = &folder {
                std::fs::write(folder.join(format!("{}-{number}.yaml", target.id())), design.to_yaml()).unwrap();
            }
            seen.push(design);
        }
    }
}

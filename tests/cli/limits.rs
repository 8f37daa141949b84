//! Designs at the limits. Tests run a debug build, in which an overflow panics.

use serde_json::{Value, json};

use crate::Workspace;

fn at_most(value: &mut Value) {
    match value {
        Value::Number(_) => *value = 1_000_000.into(),
        Value::Array(items) => items.iter_mut().for_each(at_most),
        Value::Object(entries) => entries.values_mut().for_each(at_most),
        _ => {}
    }
}

#[test]
fn the_largest_counts_overflow_nothing() {
    let workspace = Workspace::new();
    let schema: Value = serde_json::from_str(&workspace.run("schema").out).unwrap();
    for target in schema["properties"]["target"]["enum"].as_array().unwrap() {
        let target = target.as_str().unwrap();
        let file = format!("{}/tests/released/format-1-release-0.3/{target}/design.json", env!("CARGO_MANIFEST_DIR"));
        workspace.write("usual.json", std::fs::read(&file).expect(&file));
        let mut design: Value = serde_json::from_str(&workspace.read("usual.json")).unwrap();
        at_most(&mut design["groups"]);
        at_most(&mut design["options"]);
        workspace.write("large.json", design.to_string());
        for (line, status) in [
            ("check large.json", 1),
            ("report large.json", 1),
            ("diff usual.json large.json", 0),
            ("export large.json --allow-errors --force --out infra", 0),
        ] {
            let run = workspace.run(line);
            assert_eq!(run.status, status, "{target}, {line}: {}", run.err);
        }
        let report: Value = serde_json::from_str(&workspace.run("report large.json --format json").out).unwrap();
        let counted = design["groups"].as_array().unwrap().iter().filter(|group| group["karpenter"].is_null());
        assert_eq!(report["nodes"]["now"], counted.count() * 1_000_000);
    }
}

fn with_groups(target: &str, groups: impl Iterator<Item = Value>) -> String {
    let file = format!("{}/src/targets/{target}/templates/production.json", env!("CARGO_MANIFEST_DIR"));
    let mut design: Value = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    design["groups"] = groups.collect();
    design.to_string()
}

fn group(number: usize, role: &str, zone: &str, nodes: u64) -> Value {
    json!({"name": format!("g{number}"), "role": role, "zones": [zone], "nodes": nodes, "machine": "m7i.large"})
}

#[test]
fn any_number_of_different_zones_is_drilled() {
    let workspace = Workspace::new();
    workspace.write("wide.json", with_groups("eks", (0..150).map(|n| group(n, "worker", &format!("z{n:03}"), 2))));
    let report: Value =
        serde_json::from_str(&workspace.run("report wide.json --format json --without-zone z149").out).unwrap();
    assert_eq!(report["outages"][0]["workers_left"], 298);
    assert_eq!(report["outages"][0]["groups_gone"], json!(["g149"]));
}

#[test]
fn servers_that_an_export_lacks_are_named() {
    let workspace = Workspace::new();
    let groups =
        [1_000_000, 1_000_000, 3].into_iter().zip(0..).map(|(nodes, n)| group(n, "master", "eu-west-1a", nodes));
    workspace.write("huge.json", with_groups("aws", groups));
    let run = workspace.run("export huge.json --allow-errors --out infra");
    assert!(run.err.contains("left out: groups.g0.nodes: Only 50 of 1,000,000 servers"), "{}", run.err);
    assert!(run.err.contains("left out: groups.g1.nodes: Only 0 of 1,000,000 servers"), "{}", run.err);
    assert_eq!(workspace.read("infra/groups.tf").matches("resource \"aws_instance\"").count(), 53);
}

#[test]
fn many_workers_share_one_list_of_many_servers() {
    let workspace = Workspace::new();
    let groups = (0..210).map(|n| group(n, if n < 6 { "master" } else { "worker" }, "eu-west-1a", 50));
    workspace.write("many.json", with_groups("aws", groups));
    workspace.run("export many.json --allow-errors --out infra");
    let text = workspace.read("infra/groups.tf");
    assert_eq!(text.matches("aws_instance.g").count(), 300);
    assert_eq!(text.matches("terraform_data.servers").count(), 204);
}

#[test]
fn a_schema_key_is_kept_and_ignored_at_the_top_only() {
    let workspace = Workspace::new();
    let design = with_groups("eks", std::iter::once(group(0, "worker", "eu-west-1a", 2)));
    workspace.write("top.json", design.replacen('{', r#"{"$schema": "./schema.json", "#, 1));
    assert!(!workspace.run("check top.json").out.contains("unknown-key"));
    assert!(
        workspace.run("export top.json --allow-errors --format json").out.contains(r#""$schema": "./schema.json""#)
    );
    workspace.write("inner.json", design.replace(r#""role""#, r#""$schema": "a", "role""#));
    assert!(workspace.run("check inner.json").out.contains("unknown-key"));
}

#[test]
fn terraform_past_the_limits_is_refused_either_way_and_the_design_still_opens() {
    let workspace = Workspace::new();
    let half = |name: &str| format!("locals {{ {name} = [{}] }}\n", "1,".repeat(200_001));
    workspace.write("code/a.tf", half("a"));
    workspace.write("code/b.tf", half("b"));
    let run = workspace.run("import code");
    assert!(run.status == 2 && run.err.contains("more than 400,000 terms"), "{run:?}");

    // The first is found too large once it is written, and the other before.
    for (target, count) in [("eks", 700), ("aws", 990)] {
        workspace.write("usual.yaml", workspace.run(&format!("new {target}")).out);
        let mut design: Value = serde_json::from_str(&workspace.run("export usual.yaml --format json").out).unwrap();
        design["groups"] = vec![design["groups"][0].clone(); count].into();
        (0..count).for_each(|at| design["groups"][at]["name"] = format!("g{at}").into());
        workspace.write("large.json", design.to_string());
        let run = workspace.run("export large.json --allow-errors --out infra");
        assert!(run.status == 2 && run.err.contains("more than an import reads"), "{target}: {}", run.status);
        assert!(!workspace.path("infra").exists());
        assert_eq!(workspace.run("export large.json --allow-errors --format yaml").status, 0);
    }
}

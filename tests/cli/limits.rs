//! Designs at the limits. Tests run a debug build, in which an overflow panics.

use serde_json::Value;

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
    for target in ["aws", "cce", "eks", "gke", "rancher", "yandex"] {
        let file = format!("{}/tests/released/format-1/{target}/design.json", env!("CARGO_MANIFEST_DIR"));
        workspace.write("usual.json", std::fs::read(file).unwrap());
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
        assert_eq!(report["nodes"]["now"], design["groups"].as_array().unwrap().len() * 1_000_000);
    }
}

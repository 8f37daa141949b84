use serde_json::{Value, json};

use crate::Workspace;

#[test]
fn the_report_has_the_promised_keys_and_null_for_what_is_unknown() {
    let workspace = Workspace::new();
    workspace.edit("shop.yaml", "n2-highmem-4", "z9-standard-4");
    let run = workspace.run("report shop.yaml --format json --without-zone europe-west1-b");
    let report: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(report["nodes"], json!({"min": 6, "now": 11, "max": 25}));
    assert_eq!(report["groups"][2]["placement"], json!({"europe-west1-b": 1, "europe-west1-c": 1}));
    assert_eq!(
        report["groups"][0]["node"],
        json!({"allocatable_millicores": 3920, "allocatable_mib": 13621, "max_pods": 110})
    );
    assert_eq!(report["groups"][1]["node"]["allocatable_mib"], Value::Null);
    assert_eq!(report["cost"]["unpriced"], json!(["machine/z9-standard-4", "nat"]));
    assert_eq!(report["addresses"]["node_ceiling"], 1024);
    let [lost] = &report["outages"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!((&lost["control_plane_up"], &lost["workers_left"]), (&true.into(), &7.into()));
}

#[test]
fn markdown_keeps_names_as_text_and_a_wrong_zone_is_refused() {
    let workspace = Workspace::new();
    workspace.edit("shop.yaml", "name: web", "name: a|<b>\n    id: web");
    assert!(workspace.run("report shop.yaml --format markdown").out.contains(r"| a\|\<b\> | worker |"));
    let run = workspace.run("report shop.yaml --without-zone mars");
    assert!(run.status == 2 && run.err.contains("europe-west1-d"), "{run:?}");
}

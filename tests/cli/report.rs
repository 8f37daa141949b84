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

#[test]
fn elsewhere_prices_what_convert_gives_and_converts_only_at_a_given_rate() {
    let workspace = Workspace::new();
    let json = |line: &str| serde_json::from_str::<Value>(&workspace.run(line).out).unwrap();
    let row = |flags: &str, target: &str| {
        let rows = json(&format!("report shop.yaml --format json --elsewhere{flags}"))["elsewhere"].take();
        rows.as_array().unwrap().iter().find(|row| row["target"] == target).unwrap().clone()
    };
    workspace.write("aks.yaml", workspace.run("convert shop.yaml --to aks").out);
    assert_eq!(row("", "aks")["monthly"], json("report aks.yaml --format json")["cost"]["monthly"]["now"]);

    workspace.write("eks.yaml", workspace.run("convert shop.yaml --to eks").out.replace("spot: true", "spot: false"));
    let (eks, on_demand) = (row("", "eks"), json("report eks.yaml --format json")["cost"].take());
    assert_eq!((&eks["monthly"], &eks["spot_at_on_demand"]), (&on_demand["monthly"]["now"], &json!(true)));
    assert_eq!(eks["prices_as_of"], on_demand["prices_as_of"]);

    let (plain, terms) = (row("", "yandex"), row(" --rate rub=0.01 --discount 50 --discount eks=10%", "yandex"));
    let list = plain["monthly"].as_f64().unwrap();
    assert_eq!(plain["converted"], Value::Null);
    assert!((terms["converted"].as_f64().unwrap() - list * 0.005).abs() < 0.01, "{terms}");
    assert_eq!(row(" --discount eks=10 --discount 50", "eks")["discount"], 10.0);
    assert_eq!(row("", "cce")["monthly"], Value::Null);
    for wrong in ["--rate GBP=2", "--rate RUB=0,01", "--discount 100", "--discount mars=5"] {
        assert_eq!(workspace.run(&format!("report shop.yaml --elsewhere {wrong}")).status, 2, "{wrong}");
    }
}

//! What only a browser can show: storage, and that the library gives the same results as WebAssembly.

use std::sync::Arc;

use leptos::prelude::window;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

use super::browser::address;
use super::browser::slot::{Outcome, Pedigree, Slot};
use super::browser::storage::{self, Saved};
use super::code::highlight;
use super::opening;
use crate::catalog::{Catalog, Cloud};
use crate::cluster::Cluster;
use crate::design::{Design, link};
use crate::export::Format;
use crate::targets::{TARGETS, gke};

wasm_bindgen_test_configure!(run_in_browser);

fn templates() -> Vec<Design> {
    TARGETS.iter().flat_map(|target| target.templates.iter().map(|template| target.design_of(template))).collect()
}

fn empty_storage() -> web_sys::Storage {
    let local = window().local_storage().unwrap().unwrap();
    local.clear().unwrap();
    local
}

fn listed() -> Vec<String> {
    let mut texts: Vec<_> = Saved::all().iter().map(|saved| saved.content.json.to_string()).collect();
    texts.sort();
    texts
}

#[wasm_bindgen_test]
fn a_slot_never_writes_over_what_another_wrote() {
    empty_storage();
    let first = Slot::arrived(&templates()[0], None, None, Pedigree::Fresh);
    let Outcome::Saved(id) = first.save(&"a".into(), false) else { panic!("it was not saved") };
    let second = Slot::of(&Saved::find(&id).unwrap());
    assert_eq!(first.save(&"b".into(), false), Outcome::Saved(id.clone()));
    assert_eq!(second.save(&"a".into(), false), Outcome::Overtaken);
    assert!(matches!(second.save(&"c".into(), false), Outcome::Forked(other) if other != id));
    assert!(matches!(second.save(&"d".into(), false), Outcome::Saved(_)));
    assert_eq!(listed(), ["b", "d"]);
}

#[wasm_bindgen_test]
fn migration_keeps_every_design_once_and_any_damaged_text() {
    let local = empty_storage();
    for text in [r#"{"version":1,"designs":[{"design":1},{"design":1},{"design":2}]}"#, "{cut", "{cut"] {
        local.set_item("zonewright", text).unwrap();
        storage::migrate().unwrap();
        assert_eq!(local.get_item("zonewright"), Ok(None));
    }
    assert_eq!(listed(), ["1", "2", "{cut"]);
}

#[wasm_bindgen_test]
async fn every_template_survives_a_link() {
    for design in templates() {
        assert_eq!(opening::read_link(&(address::page() + &link::fragment(&design))).await, Ok(design));
    }
}

#[wasm_bindgen_test]
fn the_export_counts_nodes_per_zone() {
    let design = gke::TARGET.example();
    let cloud = Cloud::parse(include_str!("../../public/catalog/gcp/index.json")).unwrap();
    let catalog = Catalog::new(cloud, &design.region, None).unwrap();
    let cluster = Cluster::new(design, gke::TARGET.facts, Arc::new(catalog));
    let files = gke::TARGET.export(&cluster, Format::TfJson).unwrap().files;
    let groups = files.iter().find(|file| file.name == "groups.tf.json").unwrap();
    let groups: serde_json::Value = serde_json::from_str(&groups.text).unwrap();
    let pool = &groups["resource"]["google_container_node_pool"]["search"];
    assert_eq!(pool["node_count"], 1);
    assert_eq!(pool["node_locations"], serde_json::json!(["europe-west1-b", "europe-west1-c", "europe-west1-d"]));
}

#[wasm_bindgen_test]
fn numbers_are_read_as_the_command_line_reads_them() {
    let numbers = [
        ("0", 0.0),
        ("-0", -0.0),
        ("+5", 5.0),
        ("5.", 5.0),
        (".5", 0.5),
        ("010", 10.0),
        ("1e3", 1000.0),
        ("1E-3", 0.001),
        ("1e999", f64::INFINITY),
        ("0.30000000000000004", 0.1 + 0.2),
        ("9007199254740993", 9_007_199_254_740_992.0),
    ];
    for (text, number) in numbers {
        assert_eq!(crate::text::decimal(text).map(f64::to_bits), Some(number.to_bits()), "{text}");
    }
    for text in ["", ".", "1e", "e1", "--1", "1.2.3", "0x10", " 1"] {
        assert_eq!(crate::text::decimal(text), None, "{text}");
    }
}

#[wasm_bindgen_test]
fn highlighting_keeps_text_as_text() {
    let text = "a = \"<img src=x> &amp; \\\" é\" # </span><b>\n<script>\n";
    let pre = leptos::prelude::document().create_element("div").unwrap();
    let line = |(at, line)| highlight::line("groups.tf", line, at == 1);
    pre.set_inner_html(&text.lines().enumerate().map(line).collect::<String>());
    assert_eq!(pre.text_content().as_deref(), Some(text));
}

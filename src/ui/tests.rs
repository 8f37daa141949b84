//! What only a browser can show: storage, and that the library gives the same results as WebAssembly.

use std::sync::Arc;

use leptos::prelude::window;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

use super::browser::{self, storage};
use super::{highlight, opening};
use crate::catalog::{Catalog, Cloud};
use crate::cluster::Cluster;
use crate::design::{Design, link};
use crate::export::{Format, export};
use crate::targets::{self, TARGETS};

wasm_bindgen_test_configure!(run_in_browser);

fn templates() -> Vec<Design> {
    TARGETS.iter().flat_map(|target| target.templates).map(|template| template.design()).collect()
}

fn empty_storage() -> web_sys::Storage {
    let local = window().local_storage().unwrap().unwrap();
    local.clear().unwrap();
    local
}

#[wasm_bindgen_test]
fn a_replaced_design_stays_in_storage() {
    empty_storage();
    let designs = templates();
    assert_eq!(storage::restore(), Ok(None));
    storage::save(&designs[0]).unwrap();
    storage::set_aside();
    storage::save(&designs[1]).unwrap();
    assert_eq!(storage::restore(), Ok(Some(designs[1].clone())));
    assert_eq!(storage::earlier(), designs[..1]);
}

#[wasm_bindgen_test]
fn unreadable_storage_survives_the_next_save() {
    let (local, newer) = (empty_storage(), r#"{"version":2,"designs":[]}"#);
    local.set_item(storage::KEY, newer).unwrap();
    assert!(storage::restore().unwrap_err().contains("newer release"));
    storage::save(&templates()[0]).unwrap();
    assert_eq!(local.get_item(storage::UNREADABLE_KEY).unwrap().as_deref(), Some(newer));
}

#[wasm_bindgen_test]
async fn every_template_survives_a_link() {
    for design in templates() {
        assert_eq!(opening::read_link(&(browser::address() + &link::fragment(&design))).await, Ok(design));
    }
}

#[wasm_bindgen_test]
fn the_export_counts_nodes_per_zone() {
    let design = targets::find("gke").unwrap().templates[0].design();
    let cloud = Cloud::parse(include_str!("../../public/catalog/gcp/index.json")).unwrap();
    let catalog = Catalog::new(cloud, &design.region, None).unwrap();
    let files = export(&Cluster::new(design, Arc::new(catalog)), Format::TfJson).unwrap().files;
    let groups = files.iter().find(|file| file.name == "groups.tf.json").unwrap();
    let groups: serde_json::Value = serde_json::from_str(&groups.text).unwrap();
    let pool = &groups["resource"]["google_container_node_pool"]["search"];
    assert_eq!(pool["node_count"], 1);
    assert_eq!(pool["node_locations"], serde_json::json!(["europe-west1-b", "europe-west1-c", "europe-west1-d"]));
}

#[wasm_bindgen_test]
fn numbers_are_read_as_the_command_line_reads_them() {
    let texts = "|0|-0|+5|5.|.5|.|010|1e3|1E-3|1e|e1|1e999|--1|1.2.3|0x10| 1|0.30000000000000004|9007199254740993";
    for text in texts.split('|') {
        assert_eq!(crate::text::decimal(text).map(f64::to_bits), text.parse().ok().map(f64::to_bits), "{text}");
    }
}

#[wasm_bindgen_test]
fn highlighting_keeps_text_as_text() {
    let text = "a = \"<img src=x> &amp; \\\" é\" # </span><b>\n<script>\n";
    let pre = leptos::prelude::document().create_element("div").unwrap();
    pre.set_inner_html(&highlight::html("groups.tf", text, Some(1)));
    assert_eq!(pre.text_content().as_deref(), Some(text));
}

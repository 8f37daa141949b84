//! What holds for the exports of every target.

mod inputs;

use std::collections::BTreeSet;

use super::*;
use crate::design::field::fields_of;
use crate::design::{Design, Edit, Path};
use crate::targets::TARGETS;
use crate::testing::export;
use crate::testing::{cluster, fixtures};

/// Everything that provisioning reads, in every format.
fn provisioned(design: &Design) -> Vec<File> {
    let cluster = cluster(design);
    let formats = Format::ALL.into_iter().filter(|format| !format.is_design());
    let files = formats.filter_map(|format| export(&cluster, format)).flat_map(|export| export.files);
    files.filter(|file| file.name != DESIGN_FILE && file.name != "README.md").collect()
}

#[test]
fn every_option_changes_an_export() {
    for target in TARGETS {
        let designs = fixtures(target);
        let matters = |design: &Design, path: Path| {
            design.get(&path).is_some()
                && provisioned(&design.edited(&[Edit::Remove(path)]).unwrap()) != provisioned(design)
        };
        for field in fields_of(target.facts.dialect.options) {
            let shown = designs.iter().any(|design| matters(design, Design::option_path(field)));
            assert!(shown, "{}: no fixture shows that options.{} matters", target.id(), field.key);
        }
        for field in fields_of(target.facts.dialect.group_options) {
            let shown =
                designs.iter().any(|design| design.groups.iter().any(|g| matters(design, g.option_path(field))));
            assert!(shown, "{}: no fixture shows that the group option {} matters", target.id(), field.key);
        }
    }
}

#[test]
fn file_names_are_fixed_for_each_target() {
    for target in TARGETS {
        let names = |design: &Design| {
            let names = export(&cluster(design), Format::Hcl).unwrap().files.into_iter().map(|file| file.name);
            // Terraform does not read it, so a stale one does no harm.
            names.filter(|name| name != MANIFESTS_FILE).collect()
        };
        let (pools, clusters): (Vec<_>, Vec<_>) =
            fixtures(target).into_iter().partition(|design| design.existing_cluster.is_some());
        for (designs, imports) in [(pools, true), (clusters, false)] {
            let sets: BTreeSet<Vec<String>> = designs.iter().map(names).collect();
            assert!(sets.len() <= 1, "{sets:?}");
            assert!(sets.iter().all(|names| names.contains(&"imports.tf".into()) == imports), "{sets:?}");
        }
    }
}

#[test]
fn reordering_groups_changes_no_terraform() {
    for design in TARGETS.iter().flat_map(|target| fixtures(target)) {
        let reversed: Vec<_> = design.document()["groups"].as_array().unwrap().iter().rev().cloned().collect();
        let reordered = design.edited(&[Edit::set(Path::of("groups"), reversed)]).unwrap();
        let terraform = |design| {
            export(&cluster(design), Format::Hcl).unwrap().files.into_iter().filter(|f| f.name.ends_with(".tf"))
        };
        assert!(terraform(&design).eq(terraform(&reordered)), "{}", design.name);
    }
}

#[test]
fn a_setting_that_is_not_carried_is_named() {
    let design = TARGETS[0].example();
    let design =
        design.edited(&[Edit::set(Path::group(0).at("data_disks"), serde_json::json!([{"size_gb": 9}]))]).unwrap();
    let export = export(&cluster(&design), Format::Hcl).unwrap();
    assert!(export.left_out[0].starts_with("groups.web.data_disks: "), "{:?}", export.left_out);
    assert!(export.files.iter().any(|file| file.name == "README.md" && file.text.contains(&export.left_out[0])));
}

#[test]
fn default_templates_export_as_reviewed() {
    for target in TARGETS {
        let files = export(&cluster(&target.example()), Format::Hcl).unwrap().files;
        let reviewed = files.iter().filter(|file| file.name.ends_with(".tf") || file.name == "README.md");
        let text: String = reviewed.map(|file| format!("==> {} <==\n{}\n", file.name, file.text)).collect();
        insta::assert_snapshot!(target.id(), text);
    }
}

#[test]
fn what_the_node_pool_module_would_ignore_is_named() {
    let options = serde_json::json!({"image_type": "UBUNTU_CONTAINERD", "gvnic": true, "image_streaming": true, "preemptible": true});
    let set = |key, value: serde_json::Value| Edit::Set(Path::group(0).at(key), value);
    let edits = [set("options", options), set("spot", true.into()), set("kubernetes", "1.35".into())];
    let design = crate::targets::find("gke").unwrap().example().edited(&edits).unwrap();
    let left_out = export(&cluster(&design), Format::Tfvars).unwrap().left_out;
    let of_web = left_out.iter().filter_map(|line| line.strip_prefix("groups.web.")?.split(':').next());
    assert_eq!(
        of_web.collect::<Vec<_>>(),
        ["options.gvnic", "options.image_streaming", "spot", "kubernetes", "options.service_account"]
    );
}

/// Removing a setting either changes a partial export's files, or the export names it.
#[test]
fn a_partial_export_carries_or_names_each_setting() {
    let mut silent = BTreeSet::new();
    for design in TARGETS.iter().flat_map(|target| fixtures(target)) {
        let whole = cluster(&design);
        let mut paths = Vec::new();
        design.visit_records(&mut |path, record, fields| {
            let settings = crate::design::Settings(record);
            paths.extend(fields.iter().filter(|field| settings.changes(field)).map(|field| path.key(field.key)));
        });
        // It is on by default, and off asks for nothing.
        paths.retain(|path| *path != Path::of("protect"));
        for format in [Format::Tfvars, Format::Native] {
            let Some(Export { files, left_out, .. }) = export(&whole, format) else { continue };
            let module = |cluster: &Cluster| {
                let files = export(cluster, Format::TfJson).unwrap().files.into_iter();
                files.filter(|file| file.name.ends_with(".tf.json")).collect::<Vec<_>>()
            };
            for path in &paths {
                let spelled = path.spell(&design);
                let mut named = left_out.iter().filter_map(|line| line.split(": ").next());
                if named.any(|named| spelled.starts_with(named) || named.starts_with(&spelled)) {
                    continue;
                }
                let Ok(without) = design.edited(&[Edit::Remove(path.clone())]) else { continue };
                let without = whole.with(without);
                let other = export(&without, format).unwrap();
                if other.files == files && other.left_out == left_out && module(&without) != module(&whole) {
                    silent.insert(format!("{} {}: {spelled}", design.dialect.target, format.key()));
                }
            }
        }
    }
    assert!(silent.is_empty(), "{silent:#?}");
}

#[test]
fn the_readme_asks_for_variables_only_where_one_is_required() {
    let mut seen = BTreeSet::new();
    for design in TARGETS.iter().flat_map(|target| fixtures(target)) {
        let files = export(&cluster(&design), Format::Hcl).unwrap().files;
        let readme = &files.iter().find(|file| file.name == "README.md").unwrap().text;
        let is_required = readme.contains("- The variable `");
        assert_eq!(readme.contains("cp terraform.tfvars.example"), is_required, "{readme}");
        seen.insert(is_required);
    }
    assert_eq!(seen.len(), 2);
}

#[test]
fn every_terraform_file_says_where_it_came_from() {
    for design in TARGETS.iter().map(|target| target.example()) {
        for File { name, text } in provisioned(&design) {
            if [".tf", ".tf.json", ".tfvars", ".yaml"].iter().any(|ending| name.ends_with(ending)) {
                assert!(text.lines().take(2).any(|line| line.contains("Generated by Zonewright from")), "{name}");
            }
        }
    }
}

//! What holds for every importer, and a helper for their own tests.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::*;
use crate::cluster::Cluster;
use crate::design::Path;
use crate::export::{Export, Format};
use crate::targets::{IMPORTERS, Target};
use crate::testing::{cluster, export, generated};

/// Imports files given by name and text.
pub fn import(files: &[(&str, &str)]) -> Result<Imported, Failure> {
    let files = files.iter().map(|(name, text)| ((*name).to_owned(), (*text).to_owned())).collect();
    let inputs = Inputs { files, ..Inputs::default() };
    let survey = IMPORTERS.survey(&inputs, None)?;
    survey.read(&inputs, &crate::catalog::embedded(survey.facts.catalog, &survey.region))
}

fn is_code(file: &crate::export::File) -> bool {
    file.name.contains(".tf") || file.name == crate::export::MANIFESTS_FILE
}

/// What must survive an export and an import.
fn essence(cluster: &Cluster) -> Json {
    let group = |group: &&crate::design::Group| {
        let placement = cluster.placement(group);
        let zones = placement
            .cells
            .iter()
            .map(|cell| (cell.zone.clone(), if placement.cloud_picks_odd_zone { 0 } else { cell.now }));
        json!({
            "id": group.id,
            "role": group.role.key(),
            "zones": zones.collect::<Json>(),
            "counts": [group.min_nodes(), group.nodes, group.max_nodes()],
            "machine": format!("{}, {} GPUs, spot {}", group.machine, placement.hardware.map_or(0.0, |has| has.gpus), group.spot),
            "disks": group.disks().map(|(_, disk)| format!("{} {}", disk.kind, disk.size_gb)).collect::<Json>(),
            "labels": group.labels,
            "taints": group.taints.iter().map(ToString::to_string).sorted_by_key(String::clone).collect_vec(),
        })
    };
    let (design, network) = (&cluster.design, &cluster.design.network);
    json!({
        "cluster": [cluster.facts.id(), &design.region],
        "subnets": cluster.layout.subnets.iter().map(|subnet| subnet.range.map(|range| range.to_string())).collect::<Json>(),
        "ranges": [network.pods, network.services],
        "groups": design.groups_in_start_order().iter().map(group).collect::<Json>(),
    })
}

fn round_trip(target: &'static Target) {
    for design in
        target.templates.iter().map(|template| target.design_of(template)).chain(generated::sample(target, 12))
    {
        // Without our own bootstrap, an export does not hold the labels, the taints or the pod range.
        let written = design.document().to_string();
        let is_bare = written.contains(r#""install_kubernetes":false"#) || written.contains("cloud_init_file");
        let essence = |cluster| {
            let mut held = essence(&cluster);
            if is_bare {
                held["ranges"].take();
                for group in held["groups"].as_array_mut().unwrap() {
                    group["labels"].take();
                    group["taints"].take();
                }
            }
            held
        };

        // An export holds no workloads, which decide what a pool launches.
        let design = design.edited(&[crate::design::Edit::Remove(Path::of("workloads"))]).unwrap();
        let exported = cluster(&design);
        for format in [Format::Hcl, Format::TfJson] {
            let files = export(&exported, format).unwrap().files;
            let terraform: Vec<_> =
                files.iter().filter(|file| is_code(file)).map(|f| (f.name.as_str(), f.text.as_str())).collect();
            let (read, written) = (essence(cluster(&import(&terraform).unwrap().design)), essence(cluster(&design)));
            assert!(read == written, "as {}\nread    {read}\nwritten {written}", format.key());
        }
    }
}

/// The fields of a target's fixtures that its export and an import change, and that the report does not name.
pub fn fields_lost(target: &Target) -> Vec<String> {
    let mut lost = Vec::new();
    for design in crate::testing::fixtures(target) {
        for format in [Format::Hcl, Format::TfJson] {
            let Export { files, left_out, .. } = export(&cluster(&design), format).unwrap();
            let terraform = files.iter().filter(|file| is_code(file));
            let imported = import(&terraform.map(|file| (&*file.name, &*file.text)).collect_vec()).unwrap();
            let is_named = |path: &str| {
                let is_about = |other: &Path| {
                    let other = other.spell(&imported.design);
                    other.starts_with(path) || path.starts_with(&other)
                };
                let mut notes = imported.notes.iter().filter(|note| note.kind != NoteKind::Read);
                notes.any(|note| note.path.as_ref().is_some_and(is_about) || note.text.contains(path))
                    || left_out.iter().any(|line| line.contains(path))
            };
            let changes = crate::testing::changes(&cluster(&design), &cluster(&imported.design));
            // An export knows a group by its id alone.
            let unnamed = changes.iter().filter(|change| !change.path.ends_with(".name") && !is_named(&change.path));
            lost.extend(unnamed.map(|it| format!("{} as {}: {} {}", design.name, format.key(), it.path, it.values())));
        }
    }
    lost
}

macro_rules! round_trips {
    ($($target:ident,)*) => {
        mod our_own_export_reads_back {
            $(#[test]
            fn $target() {
                super::round_trip(&crate::targets::$target::TARGET);
            })*
        }
    };
}
crate::targets::with_targets!(round_trips);

/// Checks the fields of the design that one file gives, by JSON pointer, and what its notes mention.
/// The word "hush" marks what must appear in neither.
pub fn expect(file: &str, text: &str, fields: &[(&str, Json)], mentions: &[&str]) {
    let imported = import(&[(file, text)]).unwrap();
    let document = imported.design.document();
    for (pointer, value) in fields {
        assert_eq!(document.pointer(pointer).unwrap_or(&Json::Null), value, "{pointer} in {document}");
    }
    for words in mentions {
        assert!(imported.notes.iter().any(|note| note.text.contains(words)), "{words} in {:#?}", imported.notes);
    }
    assert!(!format!("{document} {:?}", imported.notes).contains("hush"));
}

fn gke(pools: &str) -> String {
    let cluster = "name = \"shop\"\nlocation = \"us-east1\"\nremove_default_node_pool = true";
    format!("resource \"google_container_cluster\" \"main\" {{\n{cluster}\n}}\n{pools}")
}

#[test]
fn a_long_account_loses_no_placeholder_and_counts_what_it_cuts() {
    let pools = r#"resource "google_container_node_pool" "p" {
        count = 700
        name  = "p${count.index}"
    }"#;
    let imported = import(&[("main.tf", &gke(pools))]).unwrap();
    let open = imported.design.document()["x-placeholders"].as_array().unwrap();
    assert!(open.contains(&json!("groups.p699.nodes")) && open.contains(&json!("groups.p699.zones")));
    let assumed: Vec<_> = imported.notes.iter().filter(|note| note.kind == NoteKind::Assumed).collect();
    assert_eq!((assumed.len(), assumed[2000].text.as_str()), (2001, "and 107 more lines"));
    assert_eq!(imported.place_of(&Path::group(699).at("labels")).unwrap().line, 6);
}

#[test]
fn a_name_is_cut_only_to_make_room_for_a_number() {
    let name = "a".repeat(39);
    let pools = format!("resource \"google_container_node_pool\" \"p\" {{\ncount = 3\nname = \"{name}\"\n}}");
    let copy = |number| json!(format!("{}-{number}", &name[..35]));
    let names = [("/groups/0/name", json!(name)), ("/groups/1/name", copy(2)), ("/groups/2/name", copy(3))];
    expect("main.tf", &gke(&pools), &names, &["us-east1-b, us-east1-c, us-east1-d, since"]);
}

#[test]
fn every_cluster_has_a_name_of_its_own() {
    let text = r#"resource "google_container_cluster" "c" {
        count = 4
        name  = ["a-3", "a", "a", "a"][count.index]
    }"#;
    let inputs = Inputs { files: [("main.tf".into(), text.into())].into(), ..Inputs::default() };
    assert_eq!(IMPORTERS.survey(&inputs, None).unwrap().clusters, ["a-3", "a", "a-4", "a-5"]);
}

#[test]
fn folders_with_code_are_the_likeliest_roots() {
    let paths = ["a/prod.tfvars", "envs/prod/main.tf", "infra/a.tf", "infra/m/b.tf", "infra/z.tf", "modules/main.tf"];
    let inputs = Inputs { files: paths.map(|path| (path.into(), String::new())).into(), ..Inputs::default() };
    assert_eq!(IMPORTERS.root_folders(&inputs), ["infra", "envs/prod", "infra/m", "modules", "a"]);
}

#[test]
fn json_syntax_has_the_limit_of_a_terraform_file_and_not_of_a_design() {
    let with_filler = |bytes: usize| {
        let cluster = json!({"google_container_cluster": {"main": {"name": "shop", "location": "us-east1"}}});
        let filler = vec!["x".repeat(96); bytes / 100];
        import(&[("main.tf.json", &json!({"resource": cluster, "locals": {"filler": filler}}).to_string())])
    };
    assert_eq!(with_filler(3_000_000).unwrap().design.name, "shop");
    let refusal = with_filler(5_000_000).err().unwrap().to_string();
    assert!(refusal.contains("4 MiB") && !refusal.contains("design"), "{refusal}");
}

#[test]
fn a_yaml_file_may_hold_several_documents() {
    let text = "apiVersion: v1\nkind: ConfigMap\n---\napiVersion: eksctl.io/v1alpha5\nkind: ClusterConfig
metadata: {name: shop, region: eu-west-1}
managedNodeGroups: [{name: web, instanceType: m6a.large, desiredCapacity: 3}]";
    expect("cluster.yaml", text, &[("/name", json!("shop")), ("/groups/0/nodes", json!(3))], &["ConfigMap"]);
}

#[test]
fn a_repository_is_read_from_the_first_folder_with_a_cluster() {
    let files = [("dns/main.tf".into(), "locals {}".into()), ("envs/prod/main.tf".into(), gke(""))];
    let mut inputs = Inputs { files: files.into(), ..Inputs::default() };
    assert_eq!(IMPORTERS.survey_repository(&mut inputs, None).unwrap().clusters, ["shop"]);
    assert_eq!(inputs.root, "envs/prod");
}

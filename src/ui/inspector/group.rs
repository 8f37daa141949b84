//! One group's settings.

use leptos::prelude::*;

use super::{machine, options, plain_fold, section, zone_boxes};
use crate::cluster::Cluster;
use crate::design::field::Field;
use crate::design::format::{self as f, GROUP};
use crate::design::{Group, Path};
use crate::editing::groups;
use crate::editing::zones::Row;
use crate::text::{counted, grouped, listed};
use crate::ui::canvas;
use crate::ui::dialogs::Dialog;
use crate::ui::editor::Editor;
use crate::ui::fields::{self, anchor, child, children, field};
use crate::ui::redraw::{live_text, when};
use crate::ui::widgets::{Choice, block, button, icon_button, nothing, switch};

const NEW_DISK: &str = r#"{"size_gb":100}"#;
const NEW_TAINT: &str = r#"{"key":"dedicated","effect":"NoSchedule"}"#;

pub fn view(editor: Editor, index: usize) -> AnyView {
    let path = Path::group(index);
    let taint = Callback::new(move |path| fields::all(editor, &path, children(child(GROUP, "taints").kind)));
    let taints = fields::records(editor, path.at("taints"), "Taint", Some(NEW_TAINT), taint);
    let more = vec![child(GROUP, "id"), &f::GROUP_VERSION, &f::MAX_PODS, &f::SCHEDULABLE, &f::TAGS];
    vec![
        heading(editor, index),
        size(editor, index),
        section("Machine", spot(editor, path.at("spot")), machine::fields(editor, index)),
        disks(editor, index),
        section("Labels and taints", nothing(), vec![field(editor, &path, &f::LABELS), taints]),
        upgrades(editor, path.clone()),
        plain_fold(editor, "Id, version, pods and tags", path.clone(), more),
        options(editor, path.at("options"), editor.now().design.dialect.group_options),
    ]
    .into_any()
}

fn upgrades(editor: Editor, group: Path) -> AnyView {
    fields::if_offered(editor, group.at("upgrade"), move || {
        section("Upgrades", nothing(), vec![field(editor, &group, child(GROUP, "upgrade"))])
    })
}

fn spot(editor: Editor, path: Path) -> AnyView {
    fields::if_offered(editor, path.clone(), move || fields::flag(editor, path.clone(), &f::SPOT))
}

fn heading(editor: Editor, index: usize) -> AnyView {
    let path = Path::group(index);
    let actions = vec![
        button("", "Duplicate", move || {
            editor.edit_group(index, &|cluster, group| groups::duplicate(&cluster.design, group));
            editor.selected.set(Some(index + 1));
        }),
        button("", "Split by zone", move || {
            editor.edit_group(index, &|cluster, group| groups::split_by_zone(&cluster.design, group));
        }),
        button("", "Delete", move || canvas::delete(editor, index)),
    ];
    view! {
        <div class="section">
            <header>
                <h2>{live_text(move || editor.group(index).map(|group| group.name).unwrap_or_default())}</h2>
                {icon_button("↑", "Move up", move || canvas::reorder(editor, index, index.saturating_sub(1)))}
                {icon_button("↓", "Move down", move || canvas::reorder(editor, index, index + 1))}
                {button("quiet", "Cluster settings", move || editor.selected.set(None))}
            </header>
            {block("actions", actions)}
            {anchor(editor, "fields", path.clone(), false, vec![field(editor, &path, &f::GROUP_NAME), field(editor, &path, &f::ROLE)])}
        </div>
    }
    .into_any()
}

fn size(editor: Editor, index: usize) -> AnyView {
    let scales = Signal::derive(move || editor.group(index).is_some_and(|group| group.autoscaling.is_some()));
    let toggle = Callback::new(move |on| editor.edit_group(index, &|_, group| groups::autoscale(group, on)));
    let limits = when(move || scales.get(), move || field(editor, &Path::group(index), child(GROUP, "autoscaling")));
    let both_ways = live_text(move || {
        let cluster = editor.cluster();
        cluster.design.groups.get(index).map(|group| spread(&cluster, group)).unwrap_or_default()
    });
    let is_worker = move || editor.group(index).is_some_and(|group| !group.role.is_server());
    let sizing =
        when(is_worker, move || button("link", "Size for a workload", move || editor.show(Dialog::Sizing(index))));
    let (nodes, zones) = (field(editor, &Path::group(index), &f::NODES), zone_boxes(editor, Row::Group(index)));
    let fields = vec![nodes, zones, limits, block("wide spread", vec![block("muted", vec![both_ways]), sizing])];
    section("Size", switch("Autoscaling", scales, toggle), fields)
}

/// "6 nodes, 2 per zone."
fn spread(cluster: &Cluster, group: &Group) -> String {
    let (placement, nodes) = (cluster.placement(group), counted(group.nodes, "node"));
    let shares = || listed(placement.cells.iter().map(|cell| grouped(cell.now)), "and");
    match placement.cells.as_slice() {
        [] => format!("{nodes}, in no zone."),
        [_] => format!("{nodes}, in one zone."),
        [first, .., last] if first.now == last.now => format!("{nodes}, {} per zone.", grouped(first.now)),
        _ if placement.cloud_picks_odd_zone => {
            format!("{nodes}, as {}. The cloud picks which zones get more.", shares())
        }
        _ => format!("{nodes}, as {}.", shares()),
    }
}

fn disks(editor: Editor, index: usize) -> AnyView {
    let disk = move |path: &Path, record: &'static Field, boots: bool| -> Vec<AnyView> {
        let one = |each: &'static Field| match each.key {
            "type" => disk_type(editor, index, path.key(each.key), boots),
            _ => field(editor, path, each),
        };
        children(record.kind).iter().map(one).collect()
    };
    let (boot, data) = (Path::group(index).at("boot_disk"), Path::group(index).at("data_disks"));
    let boot_disk = anchor(editor, "fields", boot.clone(), false, disk(&boot, child(GROUP, "boot_disk"), true));
    let data_disks = fields::if_offered(editor, data.clone(), move || {
        let draw = Callback::new(move |path| disk(&path, child(GROUP, "data_disks"), false));
        fields::records(editor, data.clone(), "Data disk", Some(NEW_DISK), draw)
    });
    section("Disks", nothing(), vec![boot_disk, data_disks])
}

fn disk_type(editor: Editor, index: usize, path: Path, boots: bool) -> AnyView {
    const BOOT_DISK_TYPE: Field = Field { label: "Boot disk type", ..f::DISK_TYPE };
    let choices = Callback::new(move |()| {
        let cluster = editor.cluster();
        let group = cluster.design.groups.get(index).filter(|_| boots);
        let bootable = group.and_then(|group| cluster.catalog.boot_disks(group.machine.name()));
        let choices = cluster.catalog.cloud.disks.iter().map(|disk| match bootable {
            Some(types) if !types.contains(&disk.id) => {
                Choice::new(&disk.id, format!("{} (does not boot this machine)", disk.id))
            }
            _ => Choice::new(&disk.id, &disk.id),
        });
        choices.collect()
    });
    let described = if boots { &BOOT_DISK_TYPE } else { &f::DISK_TYPE };
    anchor(editor, "field", path.clone(), true, vec![fields::choice(editor, path, described, choices)])
}

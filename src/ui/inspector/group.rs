//! One group's settings.

use leptos::prelude::*;

use super::machine::MachineFields;
use super::parts::{Fold, Options, Section, ZoneBoxes};
use crate::cluster::Cluster;
use crate::design::field::Field;
use crate::design::format::{self as f, GROUP};
use crate::design::{Edit, Group, Path};
use crate::editing::groups;
use crate::editing::zones::Row;
use crate::text::{counted, grouped, listed, quoted};
use crate::ui::canvas;
use crate::ui::dialogs::Dialog;
use crate::ui::editor::Editor;
use crate::ui::fields::{Anchor, Flag, IfOffered, OneOf, Record, Records, Setting, Settings, child, fields_in};
use crate::ui::widgets::{Choice, IconButton, Switch};

const NEW_DISK: &str = r#"{"size_gb":100}"#;
const NEW_TAINT: &str = r#"{"key":"dedicated","effect":"NoSchedule"}"#;

#[component]
pub fn GroupForm(index: usize) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let group = move || Path::group(index);
    let is_pool = editor.group_memo(index, |_, group| group.pool().is_some());
    let supply = move || {
        let spot =
            view! { <IfOffered path=group().at("spot")><Flag path=group().at("spot") field=&f::SPOT /></IfOffered> };
        match is_pool.get() {
            true => view! {
                <Section title="Karpenter pool" aside=spot.into_any()>
                    <ZoneBoxes row=Row::Group(index) />
                    <Setting parent=group() field=&f::KARPENTER />
                </Section>
            }
            .into_any(),
            false => {
                view! { <Size index /><Section title="Machine" aside=spot.into_any()><MachineFields index /></Section> }
                    .into_any()
            }
        }
    };
    let taint = |path: Path| view! { <Record path kind=child(GROUP, "taints").kind /> }.into_any();
    view! {
        <Heading index />
        {supply}
        <Disks index />
        <Section title="Labels and taints">
            <Setting parent=group() field=&f::LABELS />
            <Records path=group().at("taints") noun="Taint" fresh=NEW_TAINT fields=taint />
        </Section>
        <IfOffered path=group().at("upgrade")>
            <Show when=move || !is_pool.get()>
                <Section title="Upgrades"><Setting parent=group() field=child(GROUP, "upgrade") /></Section>
            </Show>
        </IfOffered>
        <Fold title="Id, version, pods and tags" parent=group()
            fields=vec![child(GROUP, "id"), &f::GROUP_VERSION, &f::MAX_PODS, &f::SCHEDULABLE, &f::TAGS] />
        <Options path=group().at("options") sections=editor.now().design.dialect.group_options />
    }
}

#[component]
fn Heading(index: usize) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let name = editor.group_memo(index, |_, group| group.name.clone());
    let is_pool = editor.group_memo(index, |_, group| group.pool().is_some());
    let split = move |_| editor.edit_group(index, |cluster, group| groups::split_by_zone(&cluster.design, group));
    view! {
        <div class="section">
            <header>
                <h2>{move || name.get()}</h2>
                <IconButton icon="↑" name="Move up" attr:data-repeats=""
                    on_click=move || canvas::reorder(editor, index, index.saturating_sub(1)) />
                <IconButton icon="↓" name="Move down" attr:data-repeats=""
                    on_click=move || canvas::reorder(editor, index, index + 1) />
                <button type="button" class="quiet" on:click=move |_| editor.selected.set(None)>
                    "Cluster settings"
                </button>
            </header>
            <div class="actions">
                <button type="button" on:click=move |_| canvas::duplicate(editor, index)>"Duplicate"</button>
                <button type="button" hidden=move || is_pool.get() on:click=split>"Split by zone"</button>
                <button type="button" on:click=move |_| canvas::delete(editor, index)>"Delete"</button>
            </div>
            <Anchor class="fields" path=Path::group(index)>
                <Settings parent=Path::group(index) fields=[&f::GROUP_NAME, &f::ROLE] />
                <PinnedId index />
            </Anchor>
        </div>
    }
}

/// Says so where the group's resources go by another name than the group does.
#[component]
fn PinnedId(index: usize) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let pin = editor.group_memo(index, move |cluster, group| {
        let is_held = cluster.design.groups.iter().any(|other| other.id == group.name);
        let why = match editor.may_run(group) {
            true => ", so that running nodes are kept",
            false if is_held => ", since another group has this name there",
            false => "",
        };
        let text = format!("The export calls it {}{why}. ", quoted(&group.id));
        let cost = if editor.may_run(group) { ", and replace its nodes" } else { "" };
        (group.id != group.name).then(|| (text, (!is_held).then(|| format!("Use {} there{cost}", quoted(&group.name)))))
    });
    let unpin = move |_| editor.edit_group(index, |_, group| vec![Edit::Remove(group.path("id"))]);
    move || {
        let (text, offer) = pin.get()?;
        let offer = offer.map(|offer| view! { <button type="button" class="link" on:click=unpin>{offer}</button> });
        Some(view! { <p class="remark pinned">{text}{offer}</p> })
    }
}

#[component]
fn Size(index: usize) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let scales = editor.group_memo(index, |_, group| group.autoscaling.is_some());
    let is_worker = editor.group_memo(index, |_, group| !group.role.is_server());
    let spread = editor.group_memo(index, spread);
    let on_switch = move |on: bool| {
        editor.edit_group(index, |_, group| match editor.earlier(group, "autoscaling").filter(|_| on) {
            Some(limits) => vec![Edit::Set(group.path("autoscaling"), limits)],
            None => groups::autoscale(group, on),
        });
    };
    view! {
        <Section title="Size" aside=view! { <Switch label="Autoscaling" is_on=scales on_switch /> }.into_any()>
            <Setting parent=Path::group(index) field=&f::NODES />
            <ZoneBoxes row=Row::Group(index) />
            <Show when=move || scales.get()>
                <Setting parent=Path::group(index) field=child(GROUP, "autoscaling") />
            </Show>
            <div class="wide spread">
                <div class="muted">{move || spread.get()}</div>
                <Show when=move || is_worker.get()>
                    <button type="button" class="link" on:click=move |_| editor.show(Dialog::Sizing(Some(index)))>
                        "Size for a workload"
                    </button>
                </Show>
            </div>
        </Section>
    }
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

#[component]
fn Disks(index: usize) -> impl IntoView {
    let (boot, data) = (move || Path::group(index).at("boot_disk"), move || Path::group(index).at("data_disks"));
    let data_disk = move |path: Path| view! { <Disk index path boots=false /> }.into_any();
    view! {
        <Section title="Disks">
            <Anchor class="fields" path=boot()><Disk index path=boot() boots=true /></Anchor>
            <IfOffered path=data()><Records path=data() noun="Data disk" fresh=NEW_DISK fields=data_disk /></IfOffered>
        </Section>
    }
}

#[component]
fn Disk(index: usize, path: Path, boots: bool) -> impl IntoView {
    let record = child(GROUP, if boots { "boot_disk" } else { "data_disks" });
    let control = |field: &'static Field| match field.key == f::DISK_TYPE.key {
        true => view! { <DiskType index path=path.key(field.key) boots /> }.into_any(),
        false => view! { <Setting parent=path.clone() field /> }.into_any(),
    };
    fields_in(record.kind).iter().map(control).collect_view()
}

#[component]
fn DiskType(index: usize, path: Path, boots: bool) -> impl IntoView {
    const BOOT_DISK_TYPE: Field = Field { label: "Boot disk type", ..f::DISK_TYPE };
    let choices = expect_context::<Editor>().group_memo(index, move |cluster, group| {
        let bootable = cluster.catalog.boot_disks(group.machine.name()).filter(|_| boots);
        let choices = cluster.catalog.cloud.disks.iter().map(|disk| match bootable {
            Some(types) if !types.contains(&disk.id) => {
                Choice::new(&disk.id, format!("{} (does not boot this machine)", disk.id))
            }
            _ => Choice::new(&disk.id, &disk.id),
        });
        choices.collect::<Vec<_>>()
    });
    let field = if boots { &BOOT_DISK_TYPE } else { &f::DISK_TYPE };
    view! { <Anchor class="field" path=path.clone() nested=true><OneOf path field choices /></Anchor> }
}

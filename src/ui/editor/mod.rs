//! The page's state: the open design with its history, and what is selected and shown.

mod notices;
mod opening;
mod steps;

use std::sync::Arc;

use leptos::prelude::*;

pub use self::notices::{Notice, Remedy};
use self::opening::Shelved;
use self::steps::Step;
use super::browser::slot::Slot;
use super::chunk::Chunk;
use super::comparison::Comparison;
use super::dialogs::Dialog;
use super::gate::gated;
use super::keeping::Keeper;
use super::panels::Panel;
use super::panes::Panes;
use super::repository::Held;
use super::targets::Basics;
use super::workloads::Placing;
use super::{focus, targets};
use crate::check::{Finding, Review, review};
use crate::cluster::Cluster;
use crate::design::history::History;
use crate::design::limits::MAX_ZONES;
use crate::design::{Group, Path};
use crate::export::Format;
use crate::figures::drill::Drill;

/// Components find it in their context.
#[derive(Clone, Copy)]
pub struct Editor {
    present: RwSignal<Arc<Cluster>>,
    /// The files that the design comes from. They change only together with it.
    pub repository: RwSignal<Held>,
    pub has_several_files: Memo<bool>,
    /// The file that edits go to, while the open design extends it.
    pub writes_to: RwSignal<Option<String>>,
    /// Of the open design alone, so that no undo can reach another.
    history: RwSignal<History<Step>>,
    /// The cluster from before the typing that is going on.
    before_typing: StoredValue<(Arc<Cluster>, Held)>,
    slot: RwSignal<Slot>,
    /// The design that was open before this one.
    shelved: StoredValue<Option<Shelved>>,
    /// Counts the slow changes that were begun, of which only the latest may finish.
    errands: StoredValue<u32>,
    /// Zones with a column on the canvas, even while nothing is in them.
    kept_zones: RwSignal<Vec<String>>,
    /// Counts the designs that were opened, so that a view can start afresh with each.
    pub opened: RwSignal<u32>,
    pub keeper: Keeper,
    pub target: Memo<&'static Basics>,
    pub placing: Placing,
    pub review: Memo<Review>,
    pub findings: Memo<Vec<Finding>>,
    /// The same, for the remarks beside each field.
    pub gated_findings: RwSignal<Vec<Finding>>,
    /// What is on screen and not in the design: for each field, a sentence. The empty path stands for the YAML.
    pub unapplied: RwSignal<Vec<(Path, String)>>,
    pub format: RwSignal<Format>,
    /// How the name of the file in the code pane starts.
    pub file: RwSignal<String>,
    /// The field that was last gone to, whose fold must have its content.
    pub revealed: RwSignal<Path>,
    /// A field that the YAML editor is to go to.
    pub yaml_goal: RwSignal<Option<Path>>,
    /// The group in the inspector, by position; `None` stands for the cluster.
    pub selected: RwSignal<Option<usize>>,
    /// The open tab under the canvas.
    pub panel: RwSignal<Panel>,
    pub panes: Panes,
    /// The zone that the outage drill has taken away. It is no part of the design.
    pub failed_zone: RwSignal<Option<String>>,
    pub drill: Memo<Option<Drill>>,
    pub comparison: RwSignal<Option<Comparison>>,
    pub dialog: RwSignal<Option<Dialog>>,
    /// Set while Find is on its way: the keys that were pressed meanwhile, which are meant for it.
    pub typed_ahead: StoredValue<Option<String>>,
    pub notice: RwSignal<Option<Notice>>,
}

impl Editor {
    pub fn new(cluster: Cluster, held: Held, slot: Slot) -> Self {
        let cluster = Arc::new(cluster);
        let (present, failed_zone) = (RwSignal::new(cluster.clone()), RwSignal::new(None::<String>));
        let target = Memo::new_owning(move |before: Option<&Basics>| {
            let target = targets::of(&present.read().design);
            (target, before.map(Basics::id) != Some(target.id()))
        });
        let (placing, repository) = (Placing::new(present), RwSignal::new(held.clone()));
        let review = Memo::new(move |_| {
            let cluster = present.get();
            let review = review(&cluster, targets::of(&cluster.design).rules, placing.findings.read().as_deref());
            match repository.get() {
                Some(repository) => repository.judge(&cluster, review),
                None => review,
            }
        });
        let findings = Memo::new(move |_| review.read().open.clone());
        let editor = Self {
            present,
            repository,
            has_several_files: Memo::new(move |_| {
                repository.read().as_ref().is_some_and(|it| it.files().all.len() > 1)
            }),
            writes_to: RwSignal::new(None),
            history: RwSignal::new(History::new(Step::new(&cluster, held, Vec::new()))),
            before_typing: StoredValue::new((cluster, None)),
            slot: RwSignal::new(slot),
            shelved: StoredValue::new(None),
            errands: StoredValue::new(0),
            kept_zones: RwSignal::default(),
            opened: RwSignal::new(0),
            keeper: Keeper::new(),
            target,
            placing,
            review,
            findings,
            gated_findings: gated(findings),
            unapplied: RwSignal::default(),
            format: RwSignal::new(Format::Hcl),
            file: RwSignal::new(super::code::GROUPS_FILE.into()),
            revealed: RwSignal::default(),
            yaml_goal: RwSignal::new(None),
            selected: RwSignal::new(None),
            panel: RwSignal::new(Panel::Problems),
            panes: Panes::remembered(),
            failed_zone,
            drill: Memo::new(move |_| failed_zone.get().map(|zone| Drill::of(&present.read(), &zone))),
            comparison: RwSignal::new(None),
            dialog: RwSignal::new(None),
            typed_ahead: StoredValue::new(None),
            notice: RwSignal::new(None),
        };
        editor.keeper.start(editor);
        editor
    }

    pub fn cluster(self) -> Arc<Cluster> {
        self.present.get()
    }

    /// The cluster, for event handlers, which subscribe to nothing.
    pub fn now(self) -> Arc<Cluster> {
        self.present.get_untracked()
    }

    /// A fact about the cluster, whose readers run again only when it changes.
    pub fn memo<T: PartialEq + Send + Sync + 'static>(
        self,
        read: impl Fn(&Cluster) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        Memo::new(move |_| read(&self.cluster()))
    }

    /// The same for a group. It has the default value once the group is gone.
    pub fn group_memo<T: Default + PartialEq + Send + Sync + 'static>(
        self,
        index: usize,
        read: impl Fn(&Cluster, &Group) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        self.memo(move |cluster| cluster.design.groups.get(index).map(|group| read(cluster, group)).unwrap_or_default())
    }

    /// A view of a group can run once more after the group is gone.
    pub fn group(self, index: usize) -> Option<Group> {
        self.cluster().design.groups.get(index).cloned()
    }

    pub fn holds_secret(self) -> bool {
        self.findings.read_untracked().iter().any(Finding::is_secret)
    }

    /// Records why a field's text is not in the design, or with `None` that it is.
    pub fn set_unapplied(self, path: &Path, why: Option<String>) {
        self.unapplied.try_maybe_update(|all| {
            let before = all.iter().position(|(other, _)| other == path).map(|position| all.remove(position).1);
            all.extend(why.clone().map(|why| (path.clone(), why)));
            (before != why, ())
        });
    }

    /// The canvas's zones, sorted. A design with more than any region has is shown in part.
    pub fn columns(self) -> Vec<String> {
        let cluster = self.cluster();
        let mut zones: Vec<_> = cluster.layout.zones.iter().take(MAX_ZONES).cloned().collect();
        zones.extend(self.kept_zones.get().into_iter().filter(|zone| cluster.may_have_zone(zone)));
        if zones.is_empty() {
            zones.extend(cluster.catalog.zones().iter().take(3).cloned());
        }
        zones.sort();
        zones.dedup();
        zones
    }

    /// Goes on once the chunk is there, or says that it did not load.
    pub fn with_code<T: Copy>(self, chunk: &'static Chunk<T>, go_on: impl FnOnce(T) + 'static) {
        wasm_bindgen_futures::spawn_local(async move {
            match chunk.load().await {
                Ok(code) => go_on(code),
                Err(problem) => self.complain(problem),
            }
        });
    }

    pub fn show(self, dialog: Dialog) {
        focus::leave_draft();
        self.typed_ahead.set_value(matches!(dialog, Dialog::Find).then(String::new));
        wasm_bindgen_futures::spawn_local(async move {
            match dialog.load().await {
                Ok(()) => self.dialog.set(Some(dialog)),
                Err(problem) => {
                    self.typed_ahead.set_value(None);
                    self.complain(problem);
                }
            }
        });
    }

    pub fn close_dialog(self) {
        self.typed_ahead.set_value(None);
        self.dialog.set(None);
    }
}

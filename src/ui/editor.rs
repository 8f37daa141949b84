//! The page's state: the open design with its history, and what is selected and shown.

use std::sync::Arc;

use leptos::prelude::*;

use super::browser::storage;
use super::dialogs::Dialog;
use super::panels::{self, Panel};
use crate::check::{self, Finding};
use crate::cluster::Cluster;
use crate::design::field::Impact;
use crate::design::history::History;
use crate::design::{Edit, Group, Path};
use crate::editing;
use crate::export::{self, Export, Format};
use crate::text::{counted, listed};

#[derive(Clone)]
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

/// The design that the open one is compared with.
#[derive(Clone)]
pub struct Comparison {
    /// Where it came from, such as "the link".
    pub source: String,
    pub old: Arc<Cluster>,
    /// Held here so that its code comes with the comparison, not with the first visit.
    pub marks: fn(old: &Cluster, new: &Cluster) -> Vec<Option<Impact>>,
}

#[derive(Clone, Copy)]
pub struct Editor {
    history: RwSignal<History<Arc<Cluster>>>,
    pub findings: Memo<Vec<Finding>>,
    pub format: RwSignal<Format>,
    pub export: Memo<Export>,
    /// The group in the inspector, by position; `None` stands for the cluster.
    pub selected: RwSignal<Option<usize>>,
    /// Zones with a column on the canvas, even while nothing is in them.
    pub kept_zones: RwSignal<Vec<String>>,
    /// The open tab under the canvas.
    pub panel: RwSignal<&'static Panel>,
    /// The zone that the outage drill has taken away. It is no part of the design.
    pub failed_zone: RwSignal<Option<String>>,
    pub comparison: RwSignal<Option<Comparison>>,
    /// The gravest change to each group, while a comparison is open.
    pub marks: Memo<Vec<Option<Impact>>>,
    pub dialog: RwSignal<Option<Dialog>>,
    pub notice: RwSignal<Option<Notice>>,
    /// Whether the last change reached the browser's storage; `None` before the first.
    pub saved: RwSignal<Option<bool>>,
}

impl Editor {
    pub fn new(cluster: Cluster) -> Self {
        let history = RwSignal::new(History::new(Arc::new(cluster)));
        let format = RwSignal::new(Format::Hcl);
        let comparison = RwSignal::new(None::<Comparison>);
        let marks = move |with: Comparison| (with.marks)(&with.old, history.read().present());
        Self {
            history,
            comparison,
            marks: Memo::new(move |_| comparison.get().map(marks).unwrap_or_default()),
            findings: Memo::new(move |_| check::check(history.read().present())),
            format,
            export: Memo::new(move |_| export::export(history.read().present(), format.get()).unwrap_or_default()),
            selected: RwSignal::new(None),
            kept_zones: RwSignal::new(Vec::new()),
            panel: RwSignal::new(&panels::PROBLEMS),
            failed_zone: RwSignal::new(None),
            dialog: RwSignal::new(None),
            notice: RwSignal::new(None),
            saved: RwSignal::new(None),
        }
    }

    pub fn cluster(self) -> Arc<Cluster> {
        self.history.read().present().clone()
    }

    /// The cluster, for event handlers, which subscribe to nothing.
    pub fn now(self) -> Arc<Cluster> {
        self.history.read_untracked().present().clone()
    }

    /// A view of a group can run once more after the group is gone.
    pub fn group(self, index: usize) -> Option<Group> {
        self.cluster().design.groups.get(index).cloned()
    }

    pub fn commit(self, edits: &[Edit]) {
        self.apply(edits, None);
    }

    pub fn edit_group(self, index: usize, edits: &dyn Fn(&Cluster, &Group) -> Vec<Edit>) {
        let cluster = self.now();
        if let Some(group) = cluster.design.groups.get(index) {
            self.commit(&edits(&cluster, group));
        }
    }

    /// Commits a change of zones, and says which totals followed it.
    pub fn rezone(self, edits: &[Edit]) {
        let before = self.now();
        self.kept_zones.set(untrack(|| self.columns()));
        self.commit(edits);
        let after = self.now();
        let resized = before.design.groups.iter().zip(&after.design.groups);
        let totals: Vec<_> = resized
            .filter(|(old, new)| (old.nodes, old.autoscaling) != (new.nodes, new.autoscaling))
            .map(|(_, group)| {
                let limits = group.autoscaling.map(|limits| format!(" ({} to {})", limits.min, limits.max));
                format!("{} now has {}{}", group.name, counted(group.nodes, "node"), limits.unwrap_or_default())
            })
            .collect();
        if !totals.is_empty() {
            self.tell(listed(totals, "and") + ".");
        }
    }

    /// Keystrokes in one field make one undo step.
    pub fn apply(self, edits: &[Edit], typing_in: Option<Path>) {
        let before = self.now();
        match editing::apply(&before, edits) {
            Ok(next) if next.design == before.design => {}
            Ok(next) => self.record(next, typing_in),
            Err(error) => self.complain(format!("That change was not made. {error}")),
        }
    }

    pub fn record(self, next: Cluster, typing_in: Option<Path>) {
        self.history.write().record(Arc::new(next), typing_in);
        self.settle();
    }

    pub fn close_step(self) {
        self.history.write_untracked().close_step();
    }

    pub fn can_undo(self) -> bool {
        self.history.read().can_undo()
    }

    pub fn can_redo(self) -> bool {
        self.history.read().can_redo()
    }

    pub fn undo(self) {
        self.travel(History::undo);
    }

    pub fn redo(self) {
        self.travel(History::redo);
    }

    /// The selection follows its group, which may have moved.
    fn travel(self, step: fn(&mut History<Arc<Cluster>>)) {
        let before = self.now();
        step(&mut self.history.write());
        let selected = self.selected.get_untracked().and_then(|index| before.design.groups.get(index));
        if let Some(moved) =
            self.now().design.groups.iter().find(|group| selected.is_some_and(|was| was.id == group.id))
        {
            self.selected.set(Some(moved.index));
        }
        self.settle();
    }

    fn settle(self) {
        let cluster = self.now();
        if self.selected.get_untracked().is_some_and(|index| index >= cluster.design.groups.len()) {
            self.selected.set(None);
        }
        if self.failed_zone.read_untracked().as_ref().is_some_and(|zone| !cluster.layout.zones.contains(zone)) {
            self.failed_zone.set(None);
        }
        if Format::of(cluster.target).all(|format| format != self.format.get_untracked()) {
            self.format.set(Format::Hcl);
        }
        self.notice.set(None);
        let outcome = storage::save(&cluster.design);
        let failed_before = self.saved.get_untracked() == Some(false);
        self.saved.set(Some(outcome.is_ok()));
        if let (Err(problem), false) = (outcome, failed_before) {
            self.complain(problem);
        }
    }

    /// The canvas's zones, sorted.
    pub fn columns(self) -> Vec<String> {
        let cluster = self.cluster();
        let mut zones = cluster.layout.zones.clone();
        zones.extend(self.kept_zones.get().into_iter().filter(|zone| cluster.may_have_zone(zone)));
        if zones.is_empty() {
            zones.extend(cluster.catalog.zones().first().cloned());
        }
        crate::order::sort(&mut zones);
        zones.dedup();
        zones
    }

    pub fn show(self, dialog: Dialog) {
        wasm_bindgen_futures::spawn_local(async move {
            match dialog.load().await {
                Ok(()) => self.dialog.set(Some(dialog)),
                Err(problem) => self.complain(problem),
            }
        });
    }

    pub fn close_dialog(self) {
        self.dialog.set(None);
    }

    /// Never covers a complaint, which matters more.
    pub fn tell(self, text: impl Into<String>) {
        if !self.notice.read_untracked().as_ref().is_some_and(|notice| notice.is_error) {
            self.notice.set(Some(Notice { text: text.into(), is_error: false }));
        }
    }

    pub fn complain(self, text: String) {
        self.notice.set(Some(Notice { text, is_error: true }));
    }
}

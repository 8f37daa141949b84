//! Keeping the open design where it outlives the page: in storage, in the address bar, and for the rescue screen.

use std::sync::Arc;
use std::time::Duration;

use leptos::prelude::*;

use super::browser::storage::{self, Outcome, Slot};
use super::browser::{self, address};
use super::editor::Editor;
use crate::design::link;

/// Browsers ignore or refuse more than about ten changes of address a second.
const ADDRESS_PAUSE: Duration = Duration::from_millis(150);

#[derive(Clone, PartialEq)]
pub enum Kept {
    Untouched,
    /// Under this id.
    Saved(String),
    Failed,
}

#[derive(Clone, Copy)]
pub struct Keeper {
    pub state: RwSignal<Kept>,
    is_address_due: StoredValue<bool>,
}

impl Keeper {
    pub fn new() -> Self {
        Self { state: RwSignal::new(Kept::Untouched), is_address_due: StoredValue::new(false) }
    }

    pub fn save(self, editor: Editor, slot: &Slot, json: &Arc<str>) {
        browser::leave_for_rescue(json);
        let before = self.state.get_untracked();
        let state = match slot.save(json) {
            Outcome::Untouched => Kept::Untouched,
            Outcome::Saved(id) => Kept::Saved(id),
            Outcome::Forked(id) => {
                editor.tell("Another tab changed this design, so this tab's version is now a copy. Designs has both.");
                Kept::Saved(id)
            }
            Outcome::Failed => Kept::Failed,
        };
        if state == Kept::Failed && before != Kept::Failed {
            editor.complain(format!("{} You can go on editing; keep the link or export the design.", storage::FULL));
        }
        if state != before {
            self.state.set(state);
        }
    }

    /// Saves an edit. The address follows shortly, or at once if a reload would otherwise open the wrong entry.
    pub fn keep(self, editor: Editor, slot: &Slot, json: &Arc<str>) {
        self.save(editor, slot, json);
        if address::saved_id() != Some(self.saved_id()) {
            self.show_address(editor);
        } else if !self.is_address_due.get_value() {
            self.is_address_due.set_value(true);
            let show = move || {
                self.is_address_due.set_value(false);
                // Otherwise a link has just been put there, and is being opened.
                if address::saved_id() == Some(self.saved_id()) {
                    self.show_address(editor);
                }
            };
            set_timeout(show, ADDRESS_PAUSE);
        }
    }

    /// A pasted secret stays out of the address and the title, which browsers remember and synchronise.
    pub fn show_address(self, editor: Editor) {
        let design = &editor.now().design;
        let (title, fragment) = match editor.holds_secret() {
            true => Default::default(),
            false => (format!("{} · ", design.name), link::fragment(design)),
        };
        address::show(&fragment, &self.saved_id());
        document().set_title(&(title + "Zonewright"));
    }

    /// Empty while the open design has no entry.
    pub fn saved_id(self) -> String {
        match self.state.get_untracked() {
            Kept::Saved(id) => id,
            _ => String::new(),
        }
    }
}

//! The YAML as it was typed. Each design has its own, which outlives the editor's view, so that looking at another
//! file or design loses nothing and mixes nothing up.

use std::sync::Arc;

use leptos::ev;
use leptos::prelude::*;

use crate::cluster::Cluster;
use crate::design::ReadError;
use crate::ui::browser::storage::Slot;
use crate::ui::editor::Editor;

#[derive(Clone, Copy)]
pub struct Draft {
    slot: StoredValue<Slot>,
    pub text: RwSignal<String>,
    /// The design that the text last stood for.
    pub agreed: StoredValue<Option<Arc<Cluster>>>,
    pub problem: RwSignal<Option<ReadError>>,
    /// Text that a change from elsewhere replaced, and that held more than the design does.
    pub set_aside: RwSignal<Option<String>>,
}

impl Draft {
    /// Whether it belongs to the design that is open.
    pub fn is_open(self, editor: Editor) -> bool {
        self.slot.read_value().is(&editor.slot())
    }
}

#[derive(Clone, Copy)]
pub struct Drafts {
    editor: Editor,
    all: StoredValue<Vec<Draft>>,
    owner: StoredValue<Owner>,
}

impl Drafts {
    /// Has the browser ask before the page is left with text that is not applied.
    pub fn guard(editor: Editor) -> Self {
        let drafts = Self { editor, all: StoredValue::default(), owner: StoredValue::new(Owner::new()) };
        window_event_listener(ev::beforeunload, move |event| {
            if drafts.all.read_value().iter().any(|draft| draft.problem.read_untracked().is_some()) {
                event.prevent_default();
            }
        });
        drafts
    }

    /// That of the open design's draft, which is made on first use.
    pub fn position(self) -> usize {
        let (slot, mut all) = (self.editor.slot(), self.all.write_value());
        all.iter().position(|draft| draft.slot.read_value().is(&slot)).unwrap_or_else(|| {
            all.push(self.owner.get_value().with(|| Draft {
                slot: StoredValue::new(slot),
                text: RwSignal::default(),
                agreed: StoredValue::default(),
                problem: RwSignal::default(),
                set_aside: RwSignal::default(),
            }));
            all.len() - 1
        })
    }

    pub fn current(self) -> Draft {
        let position = untrack(|| self.position());
        self.all.read_value()[position]
    }
}

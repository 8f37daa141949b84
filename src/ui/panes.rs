//! How the window is shared out. The browser remembers it.

use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use web_sys::Element;

use super::browser::storage;
use super::editor::Editor;
use super::focus;
use super::panels::Panel;

const KEY: &str = "zonewright/panes";
const KEY_STEP: f64 = 24.0;

#[derive(Clone, Copy)]
pub enum Pane {
    /// The panels and the code, under the canvas.
    Dock,
    Inspector,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq, Serialize)]
struct Extent {
    /// `None` leaves it to the style sheet.
    pixels: Option<u32>,
    is_folded: bool,
}

#[derive(Clone, Copy)]
pub struct Panes {
    extents: RwSignal<[Extent; 2]>,
    pub is_code_alone: RwSignal<bool>,
}

impl Panes {
    pub fn remembered() -> Self {
        let extents =
            storage::get(KEY).and_then(|text| serde_json::from_value(text.parse().ok()?).ok()).unwrap_or_default();
        Self { extents: RwSignal::new(extents), is_code_alone: RwSignal::new(false) }
    }

    pub fn track(self) {
        self.extents.track();
        self.is_code_alone.track();
    }

    fn extent(self, pane: Pane) -> Extent {
        self.extents.get()[pane as usize]
    }

    pub fn is_folded(self, pane: Pane) -> bool {
        self.extent(pane).is_folded
    }

    fn set(self, pane: Pane, extent: Extent) {
        if untrack(|| self.extent(pane)) != extent {
            self.extents.write()[pane as usize] = extent;
            storage::set(KEY, &serde_json::json!(self.extents.get_untracked()).to_string());
        }
    }

    fn fold(self, pane: Pane, is_folded: bool) {
        self.set(pane, Extent { is_folded, ..untrack(|| self.extent(pane)) });
    }

    pub fn unfold(self, pane: Pane) {
        self.fold(pane, false);
    }

    /// Brings a pane into view, also from behind the code.
    pub fn show(self, pane: Pane) {
        self.unfold(pane);
        self.is_code_alone.set(false);
    }
}

impl Pane {
    fn name(self) -> &'static str {
        match self {
            Self::Dock => "lower panes",
            Self::Inspector => "inspector",
        }
    }

    /// Its size if its edge were at a point.
    fn size_from(self, x: f64, y: f64) -> Option<f64> {
        let main = focus::find("main")?.get_bounding_client_rect();
        Some(match self {
            Self::Dock => (main.bottom() - y).clamp(80.0, main.height().max(240.0) - 160.0),
            Self::Inspector => (main.right() - x).clamp(280.0, (main.width() / 2.0).max(280.0)),
        })
    }
}

#[component]
pub fn Workspace(children: Children) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let panes = editor.panes;
    let size = move |pane| move || panes.extent(pane).pixels.map(|pixels| format!("{pixels}px"));
    let is_clear = Memo::new(move |_| editor.panel.get() == Panel::Problems && editor.review.read().is_empty());
    view! {
        <main style=("--dock", size(Pane::Dock)) style=("--inspector", size(Pane::Inspector))
            class=("dock-folded", move || panes.is_folded(Pane::Dock))
            class=("inspector-folded", move || panes.is_folded(Pane::Inspector))
            class=("code-alone", move || panes.is_code_alone.get()) class=("all-clear", move || is_clear.get())
            class=("has-pods", move || editor.placing.has_workloads.get())
            class:compares=move || editor.comparison.read().is_some() data-panel=move || editor.panel.get().title()>
            {children()}
            <div class="edge of-dock"><Splitter pane=Pane::Dock /></div>
            <div class="edge of-inspector"><Splitter pane=Pane::Inspector /><FoldButton pane=Pane::Inspector /></div>
        </main>
    }
}

#[component]
fn Splitter(pane: Pane) -> impl IntoView {
    let panes = expect_context::<Editor>().panes;
    let move_to =
        move |x, y| panes.set(pane, Extent { pixels: pane.size_from(x, y).map(|size| size as u32), is_folded: false });
    let grab = |event: PointerEvent| _ = event_target::<Element>(&event).set_pointer_capture(event.pointer_id());
    let follow = move |event: PointerEvent| {
        if event_target::<Element>(&event).has_pointer_capture(event.pointer_id()) {
            move_to(event.client_x().into(), event.client_y().into());
        }
    };
    let on_key = move |event: KeyboardEvent| {
        let step = match event.key().as_str() {
            "ArrowUp" | "ArrowLeft" => -KEY_STEP,
            "ArrowDown" | "ArrowRight" => KEY_STEP,
            _ => return,
        };
        event.prevent_default();
        let edge = event_target::<Element>(&event).get_bounding_client_rect();
        move_to(edge.x() + edge.width() / 2.0 + step, edge.y() + edge.height() / 2.0 + step);
    };
    view! {
        <div role="separator" tabindex="0" aria-label=format!("Size of the {}", pane.name())
            aria-orientation=match pane { Pane::Dock => "horizontal", Pane::Inspector => "vertical" }
            aria-valuemax="10000" aria-valuenow=move || panes.extent(pane).pixels.unwrap_or_default().to_string()
            title="Drag to resize, or double-click for the usual size"
            on:pointerdown=grab on:pointermove=follow on:keydown=on_key
            on:dblclick=move |_| panes.set(pane, Extent::default())></div>
    }
}

#[component]
pub fn FoldButton(pane: Pane) -> impl IntoView {
    let panes = expect_context::<Editor>().panes;
    let is_folded = move || panes.is_folded(pane);
    let name = move || format!("{} the {}", if is_folded() { "Unfold" } else { "Fold" }, pane.name());
    let icon = move || match (pane, is_folded()) {
        (Pane::Dock, false) => "▾",
        (Pane::Dock, true) => "▴",
        (Pane::Inspector, false) => "▸",
        (Pane::Inspector, true) => "◂",
    };
    view! {
        <button type="button" class="icon folds" aria-label=name title=name
            on:click=move |_| panes.fold(pane, !untrack(is_folded))>{icon}</button>
    }
}

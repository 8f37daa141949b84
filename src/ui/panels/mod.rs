//! The tabs under the canvas: the problems, and the working behind each figure.

mod addresses;
mod capacity;
mod changes;
mod cost;
mod outages;
pub mod pods;

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use self::addresses::Addresses;
use self::capacity::CapacitySheets;
use self::changes::Changes;
use self::cost::CostSheet;
use self::outages::Outages;
use super::chunk::chunk;
use super::editor::Editor;
use super::focus;
use super::lazy::{Lazy, LazyView};
use super::lists::Keyed;
use super::panes::Pane;
use super::problems::Problems;
use super::workloads;

#[derive(Clone, Copy, PartialEq)]
pub enum Panel {
    Problems,
    Workloads,
    Cost,
    Capacity,
    Addresses,
    Outages,
    Changes,
}

static CONTENT: LazyView<Panel> =
    chunk!(details: fn(Panel) -> AnyView = |panel| view! { <Content panel /> }.into_any());

impl Panel {
    pub const ALL: [Self; 7] =
        [Self::Problems, Self::Workloads, Self::Cost, Self::Capacity, Self::Addresses, Self::Outages, Self::Changes];

    pub fn title(self) -> &'static str {
        match self {
            Self::Problems => "Problems",
            Self::Workloads => "Workloads",
            Self::Cost => "Cost",
            Self::Capacity => "Capacity",
            Self::Addresses => "Addresses",
            Self::Outages => "Outages",
            Self::Changes => "Changes",
        }
    }

    pub fn is_offered(self, editor: Editor) -> bool {
        self != Self::Changes || editor.comparison.read().is_some()
    }

    fn tab_id(self) -> String {
        format!("tab-{}", self.title())
    }

    pub fn show(self, editor: Editor) {
        editor.panel.set(self);
        editor.panes.show(Pane::Dock);
    }

    /// Also moves the focus to its tab, which a narrow screen scrolls to.
    pub fn open(self, editor: Editor) {
        self.show(editor);
        _ = document().get_element_by_id(&self.tab_id()).map(focus::enter);
    }
}

#[component]
pub fn Panels() -> impl IntoView {
    let editor = expect_context::<Editor>();
    let open = Memo::new(move |_| editor.panel.get());
    let tab_panel = |panel: Panel| {
        view! {
            <div id="panel" class="scroll" role="tabpanel" tabindex="0" aria-labelledby=panel.tab_id()>
                {match panel {
                    // It is open on a first visit, so it waits for no download.
                    Panel::Problems => view! { <Problems /> }.into_any(),
                    Panel::Workloads => view! { <Lazy code=&workloads::PANEL subject=() /> }.into_any(),
                    _ => view! { <Lazy code=&CONTENT subject=panel /> }.into_any(),
                }}
            </div>
        }
    };
    view! {
        <section class="panels pane" aria-label="Panels">
            <div role="tablist" aria-label="Panels">
                {Panel::ALL.into_iter().map(|panel| view! { <Tab panel /> }).collect_view()}
            </div>
            <Keyed by=open children=tab_panel />
        </section>
    }
}

#[component]
fn Content(panel: Panel) -> impl IntoView {
    match panel {
        Panel::Problems | Panel::Workloads => ().into_any(),
        Panel::Cost => view! { <CostSheet /> }.into_any(),
        Panel::Capacity => view! { <CapacitySheets /> }.into_any(),
        Panel::Addresses => view! { <Addresses /> }.into_any(),
        Panel::Outages => view! { <Outages /> }.into_any(),
        Panel::Changes => view! { <Changes /> }.into_any(),
    }
}

#[component]
fn Tab(panel: Panel) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let is_current = move || editor.panel.get() == panel;
    let on_key = move |event: KeyboardEvent| {
        let tabs: Vec<_> = Panel::ALL.into_iter().filter(|tab| untrack(|| tab.is_offered(editor))).collect();
        let (position, last) = (tabs.iter().position(|tab| *tab == panel).unwrap_or(0), tabs.len() - 1);
        let to = match event.key().as_str() {
            "ArrowLeft" => position + last,
            "ArrowRight" => position + 1,
            "Home" => 0,
            "End" => last,
            _ => return,
        };
        event.prevent_default();
        tabs[to % tabs.len()].open(editor);
    };
    let text = move || match panel {
        Panel::Problems => format!("{} {}", panel.title(), editor.findings.read().len()),
        _ => panel.title().into(),
    };
    view! {
        <button type="button" role="tab" id=panel.tab_id() class="tab" class:current=is_current aria-controls="panel"
            aria-selected=move || is_current().to_string() tabindex=move || if is_current() { "0" } else { "-1" }
            hidden=move || !panel.is_offered(editor)
            on:click=move |_| panel.show(editor) on:keydown=on_key>{text}</button>
    }
}

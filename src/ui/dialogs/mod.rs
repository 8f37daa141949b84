//! The one modal dialog, and what it can hold.

mod accept;
pub mod cheapest;
mod compare;
mod conversion;
mod designs;
mod elsewhere;
mod export;
mod find;
pub mod import;
mod layout;
mod machines;
pub mod report;
mod share;
mod shortcuts;
mod sizing;
mod templates;
mod unapplied;
mod workloads;

use futures::future::{LocalBoxFuture, join, join_all};
use leptos::html;
use leptos::prelude::*;

use self::accept::Accept;
use self::compare::Compare;
use self::conversion::WhatChanged;
use self::designs::Designs;
use self::elsewhere::Elsewhere;
use self::export::{CopyDespiteErrors, Download};
pub use self::export::{REFUSED, file_stem};
use self::find::Find;
use self::import::{Importing, SourceForm};
use self::layout::{AddGroup, AddZone, MoveCell};
use self::machines::Machines;
use self::share::Share;
use self::shortcuts::ShortcutSheet;
use self::sizing::Sizing;
use self::templates::Templates;
pub use self::unapplied::Unapplied;
use self::workloads::{AddManifests, OrAsManifests, WorkloadForm};
use super::chunk::{Chunk, chunk};
use super::editor::Editor;
use super::lazy::LazyView;
use super::repository::{OfRepository, Part};
use super::targets::{ENTRIES, Entry};
use super::widgets::IconButton;
use super::{browser, focus};
use crate::check::Finding;
use crate::diff::totals::Total;
use crate::editing::convert::{Change, Conversion};
use crate::editing::zones::Row;
use crate::export::File;

#[derive(Clone)]
pub enum Dialog {
    Designs,
    Shortcuts,
    Templates,
    Conversion(Vec<Change>, Vec<Total>),
    Elsewhere,
    Find,
    Compare,
    /// An import, to compare the open design with.
    Drift(import::Source),
    /// Without a source, it asks for one.
    Import(Option<import::Source>),
    /// Asks for manifests.
    Manifests,
    ManifestsIn(import::Source),
    /// The form for the workload at this position, or for a new one.
    Workload(Option<usize>),
    Repository(Part),
    Share,
    Export,
    /// Copying a file of a design that has errors or text that is not applied.
    Copy(File),
    Machines(usize),
    /// A group, or all of them.
    Sizing(Option<usize>),
    Accept(Finding),
    Presets,
    Zones,
    Cell(Row, String),
}

static CONTENT: LazyView<Dialog> =
    chunk!(dialogs: fn(Dialog) -> AnyView = |dialog| view! { <Content dialog /> }.into_any());
type Convert = fn(Editor, String, Option<String>) -> LocalBoxFuture<'static, Result<Conversion, String>>;
/// In one file with the dialog that lists its changes, so that no design is converted without the list.
static CONVERT: Chunk<Convert> =
    chunk!(dialogs: Convert = |editor, target, region| Box::pin(conversion::converted(editor, target, region)));

impl Dialog {
    /// Downloads the code that it needs.
    pub async fn load(&self) -> Result<(), String> {
        let targets = if matches!(self, Self::Templates) { ENTRIES } else { &[] };
        let (content, targets) = join(CONTENT.load(), join_all(targets.iter().map(Entry::load))).await;
        content?;
        targets.into_iter().try_for_each(|target| target.map(drop))
    }
}

/// Moves the design to another target, in its nearest region, or to another region. It is one step to undo.
pub fn convert(editor: Editor, target: String, region: Option<String>) {
    let is_wanted = editor.begin_errand();
    wasm_bindgen_futures::spawn_local(async move {
        match async { CONVERT.load().await?(editor, target, region).await }.await {
            _ if !is_wanted() => {}
            Ok(Conversion { cluster, changes, totals }) => {
                match editor.followed(&editor.now(), editor.repository.get_untracked(), cluster) {
                    Ok(followed) => {
                        editor.selected.set(None);
                        editor.record(followed, None);
                        editor.show(Dialog::Conversion(changes, totals));
                    }
                    Err(problem) => editor.complain(problem),
                }
            }
            Err(problem) => editor.complain(format!("{problem} Your design is unchanged.")),
        }
    });
}

#[component]
pub fn Modal() -> impl IntoView {
    let editor = expect_context::<Editor>();
    let element = NodeRef::<html::Dialog>::new();
    let content = move || editor.dialog.get().zip(CONTENT.loaded()).map(|(dialog, draw)| draw(dialog));
    Effect::new(move || match (element.get(), editor.dialog.read().is_some()) {
        (Some(element), true) => request_animation_frame(move || {
            _ = element.show_modal();
            _ = focus::find("dialog input[type=text]").map(focus::enter);
            if let Some(current) = focus::find("dialog tr.current") {
                focus::scroll_to(&current, web_sys::ScrollLogicalPosition::Center);
            }
        }),
        (Some(element), false) => element.close(),
        _ => {}
    });
    // The close event comes late, and could shut the dialog that was opened next; cancel does not.
    let cancel = move |_: web_sys::Event| editor.close_dialog();
    view! { <dialog node_ref=element aria-labelledby="dialog-title" on:cancel=cancel>{content}</dialog> }
}

#[component]
fn Content(dialog: Dialog) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let (title, body) = match dialog {
        Dialog::Designs => ("Designs", view! { <Designs /> }.into_any()),
        Dialog::Shortcuts => ("Keyboard shortcuts", view! { <ShortcutSheet /> }.into_any()),
        Dialog::Templates => ("New design", view! { <Templates /> }.into_any()),
        Dialog::Conversion(changes, totals) => ("What changed", view! { <WhatChanged changes totals /> }.into_any()),
        Dialog::Elsewhere => ("What would this cost elsewhere?", view! { <Elsewhere /> }.into_any()),
        Dialog::Find => ("Find", view! { <Find /> }.into_any()),
        Dialog::Compare => ("Compare", view! { <Compare /> }.into_any()),
        Dialog::Drift(source) => ("Compare", view! { <Importing source compares=true /> }.into_any()),
        Dialog::Import(None) => ("Import", view! { <SourceForm /> }.into_any()),
        Dialog::Import(Some(source)) => {
            ("Import", view! { <OrAsManifests source=source.clone() /><Importing source /> }.into_any())
        }
        Dialog::Manifests => ("Add manifests", view! { <AddManifests source=None /> }.into_any()),
        Dialog::ManifestsIn(source) => ("Add manifests", view! { <AddManifests source=Some(source) /> }.into_any()),
        Dialog::Workload(index) => ("Workload", view! { <WorkloadForm index /> }.into_any()),
        Dialog::Repository(part) => (
            if matches!(part, Part::Downloads) { "Files" } else { "Environments" },
            view! { <OfRepository part /> }.into_any(),
        ),
        Dialog::Share => ("Share", view! { <Share /> }.into_any()),
        Dialog::Export => ("Export", view! { <Download /> }.into_any()),
        Dialog::Copy(file) => ("Copy", view! { <CopyDespiteErrors file /> }.into_any()),
        Dialog::Machines(index) => ("Choose a machine", view! { <Machines index /> }.into_any()),
        Dialog::Sizing(group) => ("Size for a workload", view! { <Sizing group /> }.into_any()),
        Dialog::Accept(finding) => ("Accept with a reason", view! { <Accept finding /> }.into_any()),
        Dialog::Presets => ("Add a group", view! { <AddGroup /> }.into_any()),
        Dialog::Zones => ("Add a zone", view! { <AddZone /> }.into_any()),
        Dialog::Cell(row, zone) => ("Move or remove", view! { <MoveCell row zone /> }.into_any()),
    };
    view! {
        <header>
            <h2 id="dialog-title">{title}</h2>
            <IconButton icon="×" name="Close" on_click=move || editor.close_dialog() />
        </header>
        {body}
    }
}

/// Copies text, closes any dialog, and says how it went.
pub fn copy(editor: Editor, what: String, text: String) {
    wasm_bindgen_futures::spawn_local(async move {
        let copied = browser::copy(&text).await;
        editor.close_dialog();
        editor.notice.set(None);
        editor.hand_out();
        if copied {
            editor.tell(format!("Copied {what}."));
        } else {
            editor.complain(format!("The browser refused to copy {what}. Select the text and copy it by hand."));
        }
    });
}

/// Hands the user a file, and closes the dialog.
pub fn download(editor: Editor, name: &str, text: &str) {
    editor.close_dialog();
    if browser::download(name, &text.into()).is_none() {
        editor.complain(REFUSED.into());
    }
}

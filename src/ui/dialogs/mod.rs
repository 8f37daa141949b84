//! The one modal dialog, and what it can hold.

mod compare;
mod conversion;
mod export;
pub mod import;
mod layout;
mod machines;
mod sizing;
mod templates;

use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::editor::Editor;
use super::widgets::{block, button, draft, form, icon_button, nothing, paragraph};
use super::{browser, problems};
use crate::check::Finding;
use crate::chunk::{Chunk, chunk};
use crate::design::link;
use crate::editing::{self, convert::Change, zones::Row};
use crate::export::File;
use crate::targets::{ENTRIES, Entry};

#[derive(Clone)]
pub enum Dialog {
    Templates,
    Conversion(Vec<Change>),
    Compare,
    /// Without a source, it asks for one.
    Import(Option<import::Source>),
    Share,
    Export,
    /// Copying a file of a design that has errors.
    Copy(File),
    Machines(usize),
    Sizing(usize),
    Accept(Finding),
    Presets,
    Zones,
    Cell(Row, String),
}

type Frame = fn(Editor, Dialog) -> AnyView;
static FRAME: Chunk<Frame> = chunk!(dialogs: Frame = frame);
/// In one file with the panel that it opens.
static COMPARE: Chunk<fn(Editor) -> AnyView> = chunk!(compare: fn(Editor) -> AnyView = compare::view);
type Import = fn(Editor, Option<import::Source>) -> AnyView;
static IMPORT: Chunk<Import> = chunk!(opening: Import = import::view);

impl Dialog {
    /// The targets that must be loaded before it opens.
    fn targets(&self) -> &'static [Entry] {
        match self {
            Self::Templates => ENTRIES,
            _ => &[],
        }
    }

    /// Downloads the code that it needs.
    pub async fn load(&self) -> Result<(), String> {
        // Starts every download at once; the loop below waits for them.
        for entry in self.targets() {
            wasm_bindgen_futures::spawn_local(async { _ = entry.load().await });
        }
        FRAME.load().await?;
        for entry in self.targets() {
            entry.load().await?;
        }
        Ok(())
    }
}

pub fn view(editor: Editor) -> AnyView {
    let element = NodeRef::<html::Dialog>::new();
    let content =
        move || editor.dialog.get().zip(FRAME.loaded()).map(|(dialog, frame)| untrack(|| frame(editor, dialog)));
    Effect::new(move || match (element.get(), editor.dialog.read().is_some()) {
        (Some(element), true) => request_animation_frame(move || {
            _ = element.show_modal();
            if let Ok(Some(input)) = element.query_selector("input[type=text]") {
                _ = input.unchecked_into::<web_sys::HtmlElement>().focus();
            }
        }),
        (Some(element), false) => element.close(),
        _ => {}
    });
    // The close event comes late, and could shut the dialog that was opened next; cancel does not.
    view! { <dialog node_ref=element aria-labelledby="dialog-title" on:cancel=move |_: web_sys::Event| editor.close_dialog()>{content}</dialog> }
        .into_any()
}

fn frame(editor: Editor, dialog: Dialog) -> AnyView {
    let (title, body) = match dialog {
        Dialog::Templates => ("New design", templates::view(editor)),
        Dialog::Conversion(changes) => ("What changed", conversion::view(editor, changes)),
        Dialog::Compare => ("Compare", super::lazy::view(&COMPARE, move |view| view(editor))),
        Dialog::Import(source) => ("Import", super::lazy::view(&IMPORT, move |view| view(editor, source.clone()))),
        Dialog::Share => ("Share", share(editor)),
        Dialog::Export => ("Export", export::download(editor)),
        Dialog::Copy(file) => ("Copy", export::copy_despite_errors(editor, file)),
        Dialog::Machines(index) => ("Choose a machine", machines::view(editor, index)),
        Dialog::Sizing(index) => ("Size for a workload", sizing::view(editor, index)),
        Dialog::Accept(finding) => ("Accept with a reason", accept(editor, finding)),
        Dialog::Presets => ("Add a group", layout::presets(editor)),
        Dialog::Zones => ("Add a zone", layout::zones(editor)),
        Dialog::Cell(row, zone) => ("Move or remove", layout::cell(editor, row, zone)),
    };
    view! { <header><h2 id="dialog-title">{title}</h2>{icon_button("×", "Close", move || editor.close_dialog())}</header>{body} }.into_any()
}

/// Copies text, closes any dialog, and says how it went.
pub fn copy(editor: Editor, what: String, text: String) {
    wasm_bindgen_futures::spawn_local(async move {
        let copied = browser::copy(&text).await;
        editor.close_dialog();
        editor.notice.set(None);
        if copied {
            editor.tell(format!("Copied {what}."));
        } else {
            editor.complain(format!("The browser refused to copy {what}. Select the text and copy it by hand."));
        }
    });
}

fn share(editor: Editor) -> AnyView {
    let link = browser::address() + &link::fragment(&editor.now().design);
    let shown = view! { <input type="text" readonly aria-label="Link" value=link.clone() on:focus:target=|event| event.target().select() /> };
    let about = "The link holds the whole design as it is now. That part of the address never reaches a server.";
    let copy = button("primary", "Copy link", move || copy(editor, "the link".into(), link.clone()));
    block("stack", vec![paragraph("muted", about), block("inline", vec![shown.into_any(), copy])])
}

fn accept(editor: Editor, finding: Finding) -> AnyView {
    let (reason, lacking) = (RwSignal::new(String::new()), RwSignal::new(false));
    let mut parts = vec![
        paragraph("strong", problems::headline(&editor.now().design, &finding)),
        paragraph("muted", finding.rule.why),
    ];
    let submit = Callback::new(move |()| match reason.get_untracked().trim() {
        "" => lacking.set(true),
        reason => {
            editor.commit(&editing::accept(&editor.now().design, &finding, reason));
            editor.close_dialog();
        }
    });
    parts.push(form(vec![draft("Reason".into(), "Why this is fine here", reason)], "Accept", submit));
    parts.push(super::widgets::live(move || {
        if lacking.get() {
            paragraph("error", "Give a reason. It is kept in the design for its next reader.")
        } else {
            nothing()
        }
    }));
    block("stack", parts)
}

//! What the user hands to the page, and whether it is a design or something to import.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::File;

use crate::design::limits::MAX_BYTES;
use crate::design::link;
use crate::import::is_relevant;
use crate::ui::browser::files::{self, Item};
use crate::ui::browser::reader;
use crate::ui::dialogs::Dialog;
use crate::ui::editor::Editor;
use crate::ui::opening;
use crate::ui::widgets::{block, button, paragraph};

#[derive(Clone)]
pub enum Source {
    Files(Vec<Item>),
    Pasted(String),
}

/// Opens a design at once, and starts an import of anything else.
pub fn receive(editor: Editor, source: Source) {
    spawn_local(async move {
        match design_in(&source).await {
            Some((name, design)) => opening::finish(editor, &name, design).await,
            None => editor.show(Dialog::Import(Some(source))),
        }
    });
}

async fn design_in(source: &Source) -> Option<(String, Result<crate::design::Design, String>)> {
    match source {
        Source::Pasted(text) if is_design(text) => Some(("the pasted design".into(), reader::read_text(text).await)),
        Source::Pasted(text) if link::is_link(text) => Some(("the link".into(), opening::read_link(text.trim()).await)),
        Source::Pasted(_) => None,
        Source::Files(items) => {
            let [item] = &items[..] else { return None };
            let file = item.dyn_ref::<File>()?;
            if is_for_import(file).await { None } else { Some((file.name(), reader::read(file.clone()).await)) }
        }
    }
}

async fn is_for_import(file: &File) -> bool {
    let name = file.name();
    if !name.ends_with(".yaml") && !name.ends_with(".yml") {
        return is_relevant(&name);
    }
    file.size() <= MAX_BYTES as f64
        && files::text(file.clone()).await.is_ok_and(|text| is_eksctl(&text) && !is_design(&text))
}

fn is_design(text: &str) -> bool {
    text.lines().any(|line| line.starts_with("zonewright:"))
        || text.contains("\"zonewright\":") && text.contains("\"groups\":")
}

fn is_eksctl(text: &str) -> bool {
    text.lines().any(|line| line.contains("apiVersion") && line.contains("eksctl.io/"))
}

/// The importer tells kinds of file apart by name, and pasted text has none.
pub fn name_for(text: &str) -> &'static str {
    let opens_block = |line: &str| {
        let line = line.trim_start();
        ["resource ", "module ", "variable ", "provider "]
            .iter()
            .any(|word| line.strip_prefix(word).is_some_and(|rest| !rest.trim_start().starts_with('=')))
    };
    match text {
        _ if text.lines().any(opens_block) => "pasted.tf",
        _ if is_eksctl(text) => "pasted.yaml",
        _ if text.trim_start().starts_with('{') => "pasted.tf.json",
        _ => "pasted.auto.tfvars",
    }
}

pub fn view(editor: Editor) -> AnyView {
    let chooser = |label: &'static str, takes_folder: bool| {
        let input = NodeRef::<leptos::html::Input>::new();
        let choose = move || {
            if let Some(input) = input.get_untracked() {
                input.set_webkitdirectory(takes_folder);
                input.click();
            }
        };
        view! {
            {button("", label, choose)}
            <input type="file" hidden multiple node_ref=input
                on:change:target=move |event| opening::open_chosen(editor, &event.target()) />
        }
        .into_any()
    };
    let text = RwSignal::new(String::new());
    let about = "Read a cluster from Terraform or an eksctl file. Nothing is uploaded. You can also drop files or a \
                 folder anywhere on the page.";
    let pasting = view! {
        <textarea rows="10" aria-label="Text to import" placeholder="Or paste the text here" spellcheck="false"
            on:input:target=move |event| text.set(event.target().value()) />
        <button type="button" class="primary confirm" disabled=move || text.read().trim().is_empty()
            on:click=move |_| receive(editor, Source::Pasted(text.get_untracked()))>"Read the text"</button>
    };
    let choosers = block("actions", vec![chooser("Choose a folder", true), chooser("Choose files", false)]);
    block("stack import", vec![paragraph("muted", about), choosers, pasting.into_any()])
}

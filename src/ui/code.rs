//! The export, live: a tab for each file, scrolled to the selected group.

use leptos::html::Pre;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::dialogs::{self, Dialog};
use super::editor::Editor;
use super::highlight;
use super::widgets::{Choice, button, select};
use crate::check::Severity;
use crate::design::Group;
use crate::export::{File, Format};
use crate::terraform::identifier;

const GROUPS_FILE: &str = "groups.";

pub fn format_chooser(editor: Editor) -> AnyView {
    let choices = move || {
        Format::of(editor.cluster().target)
            .map(|format| Choice::new(format.key(), format.key().to_ascii_uppercase()))
            .collect()
    };
    let pick = move |key: String| {
        Format::ALL.into_iter().filter(|format| format.key() == key).for_each(|format| editor.format.set(format));
    };
    select("Format", move || (editor.format.get().key().into(), choices()), pick)
}

pub fn view(editor: Editor) -> AnyView {
    let chosen = RwSignal::new(GROUPS_FILE.to_owned());
    let file = Memo::new(move |_| {
        let files = &editor.export.read().files;
        let starting = |start: &str| files.iter().find(|file| file.name.starts_with(start));
        starting(&chosen.read())
            .or_else(|| starting(GROUPS_FILE))
            .or(files.first())
            .cloned()
            .unwrap_or_else(|| File::new("", ""))
    });
    let name = Memo::new(move |_| file.read().name.clone());
    let tabs = move || {
        let tab = |file: &File| {
            let (own, is_current) = (file.name.clone(), file.name == *name.read());
            view! {
                <button type="button" class="tab" class:current=is_current aria-pressed=is_current.to_string()
                    on:click=move |_| chosen.set(own.clone())>{file.name.clone()}</button>
            }
        };
        editor.export.read().files.iter().map(tab).collect_view()
    };
    let html = move || {
        let group = editor.selected.get().and_then(|index| editor.group(index));
        let file = file.read();
        highlight::html(&file.name, &file.text, group.and_then(|group| line_of(&file, &group)))
    };
    let pre = NodeRef::<Pre>::new();
    let selected = Memo::new(move |_| editor.selected.get());
    Effect::new(move || {
        if selected.get().is_some() {
            chosen.set(GROUPS_FILE.to_owned());
        }
    });
    Effect::new(move || {
        selected.track();
        name.track();
        request_animation_frame(move || _ = pre.get_untracked().map(|pre| scroll_to_mark(&pre)));
    });
    let copy = move || {
        let file = file.get_untracked();
        if editor.findings.read_untracked().iter().any(|finding| finding.severity == Severity::Error) {
            editor.show(Dialog::Copy(file));
        } else {
            dialogs::copy(editor, file.name, file.text);
        }
    };
    view! {
        <section class="code pane" aria-label="Code">
            <header>{format_chooser(editor)}<div class="tabs">{tabs}</div>{button("small", "Copy", copy)}</header>
            <pre class="scroll" tabindex="0" node_ref=pre inner_html=html></pre>
        </section>
    }
    .into_any()
}

/// Where a group starts: at its resource in a module, or at its name in the design.
fn line_of(file: &File, group: &Group) -> Option<usize> {
    let id = identifier(&group.id);
    let starts = if file.name.starts_with(GROUPS_FILE) {
        [format!(" \"{id}\" {{"), format!(" \"{id}\": {{")]
    } else {
        [format!("- name: {}", group.name), format!("    \"name\": \"{}\",", group.name)]
    };
    let first =
        |matches: &dyn Fn(&str) -> bool| file.text.lines().position(|line| !line.starts_with("data ") && matches(line));
    // Where a group has a resource for each zone or node, their names go on with the zone.
    let by_zone: Vec<_> =
        group.zones.iter().flat_map(|zone| ['_', '-'].map(|joint| format!(" \"{id}{joint}{zone}"))).collect();
    first(&|line| starts.iter().any(|start| line.ends_with(start)))
        .or_else(|| first(&|line| line.ends_with('{') && by_zone.iter().any(|start| line.contains(start))))
}

fn scroll_to_mark(pre: &web_sys::HtmlElement) {
    let find = |within: &web_sys::Element, selector| {
        within.query_selector(selector).ok().flatten().map(JsCast::unchecked_into::<web_sys::HtmlElement>)
    };
    pre.set_scroll_top(find(pre, "mark").map_or(0, |mark| mark.offset_top() - 10));
    if let Some(tab) = pre.parent_element().and_then(|pane| find(&pane, ".current"))
        && let Some(tabs) = tab.parent_element()
    {
        tabs.set_scroll_left(tab.offset_left() - (tabs.client_width() - tab.offset_width()) / 2);
    }
}

//! The export, live: a tab for each file, scrolled to the selected group. The design's own file can be edited.

mod draft;
pub(super) mod highlight;
mod listing;
mod preview;
mod sync;
mod yaml;

use leptos::prelude::*;
use wasm_bindgen::JsCast;

use self::draft::{Draft, Drafts};
use self::preview::{OTHER_FORMATS, ReadOnly, preview};
use self::yaml::YamlEditor;
use super::chunk::chunk;
use super::dialogs::{self, Dialog};
use super::editor::Editor;
use super::focus;
use super::lazy::{Lazy, LazyView};
use super::lists::Keyed;
use super::panes::{FoldButton, Pane};
use super::widgets::{Choice, Menu, Select};
use crate::check::Severity;
use crate::design::{Group, Path};
use crate::export::{DESIGN_FILE, File, Format};
use crate::terraform::identifier;

pub const GROUPS_FILE: &str = "groups.";

#[derive(Clone, Copy, PartialEq)]
enum Body {
    ReadOnly,
    Refused,
    /// The YAML editor, on the draft at this position.
    Draft(usize),
}

static YAML: LazyView<Draft> = chunk!(reader: fn(Draft) -> AnyView = |draft| view! { <YamlEditor draft /> }.into_any());

pub fn edit_yaml_at(editor: Editor, path: Path) {
    edit_yaml(editor);
    editor.yaml_goal.set(Some(path));
}

pub fn edit_yaml(editor: Editor) {
    editor.panes.unfold(Pane::Dock);
    editor.file.set(DESIGN_FILE.into());
    if !matches!(editor.format.get_untracked(), Format::Hcl | Format::TfJson) {
        editor.format.set(Format::Yaml);
    }
    wasm_bindgen_futures::spawn_local(async {
        // The pane shows a failure itself.
        _ = YAML.load().await;
        focus::go_to(".yaml".into());
    });
}

#[component]
pub fn FormatMenu() -> impl IntoView {
    let editor = expect_context::<Editor>();
    let menu = Memo::new(move |_| {
        let formats = editor.target.get().formats.iter();
        Menu::new(
            editor.format.get().key(),
            formats.map(|format| Choice::new(format.key(), format.key().to_ascii_uppercase())),
        )
    });
    let on_pick = move |key: String| {
        let format = Format::ALL.into_iter().find(|format| format.key() == key).unwrap_or(Format::Hcl);
        editor.with_code(&OTHER_FORMATS, move |_| editor.format.set(format));
    };
    view! { <Select name="Format" menu on_pick /> }
}

#[component]
pub fn CodePane() -> impl IntoView {
    let editor = expect_context::<Editor>();
    let preview = Memo::new(move |_| preview(editor));
    let name = Memo::new(move |_| preview.read().file.name.clone());
    let is_yaml = move || *name.read() == DESIGN_FILE;
    let selected = Memo::new(move |_| editor.selected.get());
    Effect::new(move || {
        if selected.get().is_some() && !untrack(is_yaml) {
            editor.file.set(GROUPS_FILE.into());
        }
    });
    let is_folded = Memo::new(move |_| editor.panes.is_folded(Pane::Dock));
    Effect::new(move || {
        is_folded.track();
        selected.track();
        name.track();
        request_animation_frame(scroll_to_mark);
    });
    // The tabs wrap anew whenever their room changes.
    window_event_listener(leptos::ev::resize, |_| show_current_tab());
    Effect::new(move || {
        editor.panes.track();
        editor.panel.track();
        editor.review.track();
        request_animation_frame(show_current_tab);
    });
    let drafts = Drafts::guard(editor);
    let body = Memo::new(move |_| match preview.with(|preview| preview.refusal.is_some()) {
        true => Body::Refused,
        false if is_yaml() => Body::Draft(drafts.position()),
        false => Body::ReadOnly,
    });
    let copy = move |_| {
        focus::leave_draft();
        let mut file = preview.get_untracked().file;
        let is_text = file.name == DESIGN_FILE;
        if is_text {
            file = File::new(drafts.current().file.get_value(), drafts.current().text.get_untracked());
        }
        let lacks_text = editor.unapplied.read_untracked().iter().any(|(path, _)| !is_text || *path != Path::default());
        if lacks_text || editor.findings.read_untracked().iter().any(|finding| finding.severity == Severity::Error) {
            editor.show(Dialog::Copy(file));
        } else {
            dialogs::copy(editor, file.name, file.text);
        }
    };
    let is_alone = editor.panes.is_code_alone;
    view! {
        <section class="code pane" aria-label="Code">
            <header>
                <FormatMenu />
                <Tabs names=Memo::new(move |_| preview.read().names.clone()) current=name />
                <Show when=move || !is_yaml()>
                    <button type="button" class="small" on:click=move |_| edit_yaml(editor)>"Edit YAML"</button>
                </Show>
                <button type="button" class="small" disabled=move || body.get() == Body::Refused on:click=copy>"Copy"</button>
                <button type="button" class="icon grow" aria-label="Fill the window" title="Fill the window"
                    aria-pressed=move || is_alone.get().to_string()
                    on:click=move |_| is_alone.set(!is_alone.get_untracked())>"⤢"</button>
                <FoldButton pane=Pane::Dock />
            </header>
            <Keyed by=body children=move |body| match body {
                Body::ReadOnly => view! { <ReadOnly preview /> }.into_any(),
                Body::Refused => view! { <p class="refusal error">{preview.get_untracked().refusal}</p> }.into_any(),
                Body::Draft(_) => view! { <Lazy code=&YAML subject=drafts.current() /> }.into_any(),
            } />
        </section>
    }
}

#[component]
fn Tabs(names: Memo<Vec<String>>, current: Memo<String>) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let show = move |name: String| {
        editor.file.set(name);
        editor.panes.unfold(Pane::Dock);
    };
    let tab = move |name: String| {
        let (own, is_current) = (name.clone(), name == *current.read());
        view! {
            <button type="button" class="tab" class:current=is_current aria-pressed=is_current.to_string()
                on:click=move |_| show(own.clone())>{name}</button>
        }
    };
    let menu = Memo::new(move |_| Menu::new(current.get(), names.read().iter().map(|name| Choice::new(name, name))));
    view! {
        // Only whole tabs are shown, so the menu has the rest.
        <div class="tabs">{move || names.get().into_iter().map(tab).collect_view()}</div>
        <div class="all-files" title="All files"><Select name="File" menu on_pick=show /></div>
    }
}

/// Where a group starts: at its resource in a module, or at its name in the design.
fn line_of(name: &str, text: &str, group: &Group) -> Option<usize> {
    let id = identifier(&group.id);
    let starts = if name.starts_with(GROUPS_FILE) {
        [format!(" \"{id}\" {{"), format!(" \"{id}\": {{")]
    } else {
        [format!("- name: {}", group.name), format!("    \"name\": \"{}\",", group.name)]
    };
    let first =
        |matches: &dyn Fn(&str) -> bool| text.lines().position(|line| !line.starts_with("data ") && matches(line));
    // Where a group has a resource for each zone or node, their names go on with the zone.
    let by_zone: Vec<_> =
        group.zones.iter().flat_map(|zone| ['_', '-'].map(|joint| format!(" \"{id}{joint}{zone}"))).collect();
    first(&|line| starts.iter().any(|start| line.ends_with(start)))
        .or_else(|| first(&|line| line.ends_with('{') && by_zone.iter().any(|start| line.contains(start))))
}

fn find(selector: &str) -> Option<web_sys::HtmlElement> {
    focus::find(selector).map(JsCast::unchecked_into)
}

fn scroll_to_mark() {
    if let Some(listing) = find(".code pre.scroll, .code .scroll:not(:focus-within)") {
        listing.set_scroll_top(find(".code mark").map_or(0, |mark| mark.offset_top() - 10));
        listing.set_scroll_left(0);
    }
    show_current_tab();
}

fn show_current_tab() {
    if let Some((tabs, tab)) = find(".code .tabs").zip(find(".code .current")) {
        tabs.set_scroll_top(tab.offset_top());
    }
}

//! Finds any command, group or setting by a few of its words.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement, ScrollLogicalPosition};

use super::Dialog;
use crate::design::Path;
use crate::editing::fields::is_offered;
use crate::editing::{groups, words};
use crate::ui::editor::Editor;
use crate::ui::panels::Panel;
use crate::ui::shortcuts::SINGLE_KEYS;
use crate::ui::status_bar::MANUAL;
use crate::ui::{canvas, fields, focus, inspector};

const MOST_SHOWN: usize = 40;

type Command = fn(Editor);
type GroupCommand = fn(Editor, usize);

/// Those without a key of their own.
const COMMANDS: &[(&str, Command)] = &[
    ("Undo", Editor::undo),
    ("Redo", Editor::redo),
    ("Open a file", |_| {
        _ = focus::find(".top-bar [type=file]").map(|input| input.unchecked_into::<HtmlElement>().click())
    }),
    ("Import", |editor| editor.show(Dialog::Import(None))),
    ("Add manifests", |editor| editor.show(Dialog::Manifests)),
    ("Add a workload", |editor| editor.show(Dialog::Workload(None))),
    ("Compare", |editor| editor.show(Dialog::Compare)),
    ("What would this cost elsewhere?", |editor| editor.show(Dialog::Elsewhere)),
    ("Cluster settings", |editor| inspector::open(editor, None)),
    ("Read the manual", |_| _ = window().open_with_url(MANUAL)),
];

const GROUP_COMMANDS: &[(&str, GroupCommand)] = &[
    ("Duplicate", canvas::duplicate),
    ("Split by zone", |editor, index| match editor.now().design.groups[index].pool() {
        Some(_) => editor.tell("A pool's limits count all its zones, so it cannot be split."),
        None => editor.edit_group(index, |cluster, group| groups::split_by_zone(&cluster.design, group)),
    }),
    ("Size for a workload", |editor, index| editor.show(Dialog::Sizing(Some(index)))),
    ("Delete", canvas::delete),
];

#[derive(Clone)]
enum Goal {
    Command(Command),
    OnGroup(GroupCommand, usize),
    Panel(Panel),
    FailZone(String),
    Setting(Path),
}

#[derive(Clone)]
struct Entry {
    text: String,
    kind: &'static str,
    goal: Goal,
}

impl Entry {
    fn new(kind: &'static str, text: impl Into<String>, goal: Goal) -> Self {
        Self { text: text.into(), kind, goal }
    }

    /// A setting is also found by its key.
    fn has(&self, word: &str) -> bool {
        self.text.to_lowercase().contains(word)
            || matches!(&self.goal, Goal::Setting(path) if path.field().contains(word))
    }

    fn run(self, editor: Editor) {
        editor.close_dialog();
        // By then the dialog has given up the focus.
        request_animation_frame(move || match self.goal {
            Goal::Command(run) => run(editor),
            Goal::OnGroup(run, index) => run(editor, index),
            Goal::Panel(panel) => panel.open(editor),
            Goal::FailZone(zone) => {
                editor.failed_zone.set(Some(zone));
                Panel::Outages.open(editor);
            }
            Goal::Setting(path) => fields::reveal(editor, path),
        });
    }
}

/// The selected group's come before those of the others.
fn matching(editor: Editor, search: &str) -> Vec<Entry> {
    let (cluster, selected) = (editor.now(), editor.selected.get_untracked());
    let design = &cluster.design;
    let go_to: GroupCommand = |editor, index| {
        inspector::open(editor, Some(index));
        canvas::keys::enter(editor);
    };
    let groups = design.groups.iter().map(|group| Entry::new("Group", &group.name, Goal::OnGroup(go_to, group.index)));
    let commands = SINGLE_KEYS.iter().map(|shortcut| (shortcut.does, shortcut.run)).chain(COMMANDS.iter().copied());
    let commands = commands.map(|(text, run)| Entry::new("Command", text, Goal::Command(run)));
    let panels = Panel::ALL.into_iter().filter(|panel| untrack(|| panel.is_offered(editor)));
    let panels = panels.map(|panel| Entry::new("Panel", panel.title(), Goal::Panel(panel)));
    let zones = cluster.layout.zones.iter();
    let drills = zones.map(|zone| Entry::new("Command", format!("Fail zone {zone}"), Goal::FailZone(zone.clone())));
    let settings = |group| {
        let paths = words::settings(design.dialect, group).into_iter().map(|(path, _)| path);
        let offered = paths.filter(|path| is_offered(cluster.facts, design, path));
        offered.map(|path| Entry::new("Setting", words::place(design, &path), Goal::Setting(path)))
    };
    let others = (0..design.groups.len()).filter(|index| Some(*index) != selected);
    let of_groups = selected.into_iter().chain(others).flat_map(|index| {
        let command = move |(text, run): &(&str, GroupCommand)| {
            Entry::new("Command", format!("{}: {text}", design.groups[index].name), Goal::OnGroup(*run, index))
        };
        settings(Some(index)).chain(GROUP_COMMANDS.iter().map(command))
    });
    let search = search.to_lowercase();
    let all = groups.chain(commands).chain(panels).chain(drills).chain(settings(None)).chain(of_groups);
    all.filter(|entry| search.split_whitespace().all(|word| entry.has(word))).take(MOST_SHOWN).collect()
}

#[component]
pub fn Find() -> impl IntoView {
    let editor = expect_context::<Editor>();
    let (entries, active) = (RwSignal::new(matching(editor, "")), RwSignal::new(0));
    let search = move |text: String| {
        entries.set(matching(editor, &text));
        active.set(0);
    };
    let catch_up = move |input: HtmlInputElement| {
        if let Some(text) = editor.typed_ahead.try_update_value(Option::take).flatten() {
            input.set_value(&text);
            search(text);
        }
    };
    let on_key = move |event: KeyboardEvent| {
        let (position, count) = (active.get_untracked(), entries.read_untracked().len().max(1));
        match event.key().as_str() {
            "ArrowDown" => active.set((position + 1) % count),
            "ArrowUp" => active.set((position + count - 1) % count),
            "Enter" => {
                entries.get_untracked().into_iter().nth(position).into_iter().for_each(|entry| entry.run(editor))
            }
            _ => return,
        }
        event.prevent_default();
        if let Some(option) = focus::find(&format!("#found-{}", active.get_untracked())) {
            focus::scroll_to(&option, ScrollLogicalPosition::Nearest);
        }
    };
    let option = move |(position, entry): (usize, Entry)| {
        let Entry { text, kind, .. } = entry.clone();
        view! {
            <li id=format!("found-{position}") role="option" aria-selected=move || (active.get() == position).to_string()
                on:click=move |_| entry.clone().run(editor)>
                <span>{text}</span><span class="muted">{kind}</span>
            </li>
        }
    };
    let is_empty = move || entries.read().is_empty();
    view! {
        <div class="stack find">
            <input type="text" role="combobox" aria-label="Command, group or setting" placeholder="Such as: web disk size"
                aria-controls="found" aria-expanded=move || (!is_empty()).to_string() spellcheck="false" autocomplete="off"
                aria-activedescendant=move || (!is_empty()).then(|| format!("found-{}", active.get()))
                on:focus:target=move |event| catch_up(event.target())
                on:input:target=move |event| search(event.target().value()) on:keydown=on_key />
            <ul id="found" role="listbox" aria-label="Found" tabindex="0" hidden=is_empty>
                {move || entries.get().into_iter().enumerate().map(option).collect_view()}
            </ul>
            <Show when=is_empty><p class="muted">"Nothing has all of these words."</p></Show>
        </div>
    }
}

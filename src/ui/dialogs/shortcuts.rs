//! The shortcut sheet.

use leptos::prelude::*;

use crate::ui::browser::storage;
use crate::ui::canvas::keys::KEYS;
use crate::ui::shortcuts::{SINGLE_KEYS, SINGLE_KEYS_OFF};
use crate::ui::widgets::{block, paragraph, switch};

const ANYWHERE: &[(&str, &str)] = &[
    ("Ctrl Z", "Undo"),
    ("Ctrl Shift Z", "Redo"),
    ("Ctrl V", "Open a pasted link, design or Terraform"),
    ("Esc", "Close a dialog, or go back to the canvas"),
];

pub fn view() -> AnyView {
    let single: Vec<_> = SINGLE_KEYS.iter().map(|shortcut| (shortcut.key, shortcut.does)).collect();
    let is_on = RwSignal::new(storage::get(SINGLE_KEYS_OFF).is_none());
    let toggle = Callback::new(move |on| {
        match on {
            true => storage::remove(SINGLE_KEYS_OFF),
            false => _ = storage::set(SINGLE_KEYS_OFF, "true"),
        }
        is_on.set(storage::get(SINGLE_KEYS_OFF).is_none());
    });
    let mac = paragraph("muted", "On a Mac, ⌘ stands for Ctrl.");
    let columns = vec![
        block("stack", vec![list("Outside a text field", &single), switch("Use these keys", is_on.into(), toggle)]),
        block("stack", vec![list("On the canvas", KEYS), list("Anywhere", ANYWHERE), mac]),
    ];
    block("wide shortcuts", columns)
}

fn list(title: &'static str, keys: &[(&'static str, &'static str)]) -> AnyView {
    let entry = |(keys, does): &(&'static str, &'static str)| {
        view! { <dt>{keys.split(' ').map(|key| view! { <kbd>{key}</kbd> }).collect_view()}</dt><dd>{*does}</dd> }
    };
    view! { <h3>{title}</h3><dl>{keys.iter().map(entry).collect_view()}</dl> }.into_any()
}

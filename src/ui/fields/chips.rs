//! Lists of text, and maps of keys to text, as chips.

use leptos::prelude::*;
use serde_json::Value;

use crate::design::field::{Field, Kind};
use crate::design::{Edit, Path};
use crate::editing::fields::plain;
use crate::ui::editor::Editor;
use crate::ui::redraw::live;
use crate::ui::widgets::{block, draft, form, icon_button, span};

pub fn view(editor: Editor, path: Path, field: &'static Field) -> AnyView {
    let is_map = matches!(field.kind, Kind::Map(_));
    let at = path.clone();
    let entries = Memo::new(move |_| match editor.cluster().design.get(&at) {
        Some(Value::Object(pairs)) => {
            pairs.iter().map(|(key, value)| (at.key(key), format!("{key}={}", plain(value)))).collect()
        }
        Some(Value::Array(items)) => {
            items.iter().enumerate().map(|(index, item)| (at.index(index), plain(item))).collect()
        }
        _ => Vec::new(),
    });
    let chip = move |(path, text): (Path, String)| {
        let remove = icon_button("×", format!("Remove {text}"), move || editor.commit(&[Edit::Remove(path.clone())]));
        block("chip", vec![span("", text), remove])
    };
    let text = RwSignal::new(String::new());
    let add = Callback::new(move |()| {
        let typed = text.get_untracked();
        let typed = typed.trim();
        if typed.is_empty() {
            return;
        }
        let (key, value) = typed.split_once('=').unwrap_or((typed, ""));
        editor.commit(&[if is_map {
            Edit::set(path.key(key.trim_end()), value.trim_start())
        } else {
            Edit::Insert(path.index(usize::MAX), typed.into())
        }]);
        text.set(String::new());
    });
    vec![
        span("label", field.label),
        live(move || block("chips", entries.get().into_iter().map(chip).collect())),
        form(vec![draft(field.label.into(), if is_map { "key=value" } else { "" }, text)], "Add", add),
    ]
    .into_any()
}

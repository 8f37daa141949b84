//! Messages at the foot of the page, and what a screen reader hears when the findings change.

use leptos::prelude::*;

use super::editor::Editor;
use super::problems::headline;
use super::redraw::live;
use super::widgets::{block, icon_button, nothing, span};
use crate::check::tally;
use crate::text::listed;

pub fn view(editor: Editor) -> AnyView {
    let shown = move |is_error: bool| {
        live(move || match editor.notice.get().filter(|notice| notice.is_error == is_error) {
            Some(notice) => block(
                "notice",
                vec![span("", notice.text), icon_button("×", "Dismiss", move || editor.notice.set(None))],
            ),
            None => nothing(),
        })
    };
    view! {
        <div class="notices"><div role="alert">{shown(true)}</div><div role="status">{shown(false)}</div></div>
        <div class="unseen" aria-live="polite" aria-atomic="true">{announcement(editor)}</div>
    }
    .into_any()
}

/// The count of findings, and the first new one. A finding whose figures merely change is not read out again.
fn announcement(editor: Editor) -> AnyView {
    let known = StoredValue::new(Vec::new());
    let text = Memo::new(move |said: Option<&String>| {
        let findings = editor.findings.read();
        let now: Vec<_> = findings.iter().map(|found| (found.rule.code, found.severity, found.path.clone())).collect();
        let before = std::mem::replace(&mut *known.write_value(), now.clone());
        if before == now {
            return said.cloned().unwrap_or_default();
        }
        let counts = listed(tally(findings.iter()), "and");
        match now.iter().position(|finding| !before.contains(finding)).map(|at| &findings[at]) {
            Some(new) => format!("{counts}. New {}: {}.", new.severity.key(), headline(&editor.now().design, new)),
            None if findings.is_empty() => "No problems left.".into(),
            None => format!("{counts} left."),
        }
    });
    live(move || span("", text.get()))
}

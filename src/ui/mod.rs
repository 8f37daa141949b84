//! The page. Components read the [`editor::Editor`] and send it edits; they know no cloud.

mod browser;
mod canvas;
mod code;
mod dialogs;
mod editor;
mod fields;
mod figures;
mod highlight;
mod inspector;
mod lazy;
mod opening;
mod panels;
mod problems;
mod summary;
#[cfg(test)]
mod tests;
mod top_bar;
mod widgets;

use leptos::ev;
use leptos::prelude::*;

use self::editor::Editor;

/// Loads the first design and shows the page. In the Web Worker, which has no window, serves the page instead.
pub fn start() {
    console_error_panic_hook::set_once();
    if web_sys::window().is_none() {
        return browser::reader::serve();
    }
    wasm_bindgen_futures::spawn_local(async {
        let first = opening::first_design().await;
        let Some(splash) = document().get_element_by_id("splash") else { return };
        match first {
            Ok((cluster, problem)) => {
                splash.remove();
                mount_to_body(move || {
                    let editor = Editor::new(cluster);
                    problem.into_iter().for_each(|problem| editor.complain(problem));
                    app(editor)
                });
            }
            Err(problem) => splash.set_text_content(Some(&problem)),
        }
    });
}

fn app(editor: Editor) -> AnyView {
    opening::listen(editor);
    listen_for_shortcuts(editor);
    view! {
        <div class="app">
            {top_bar::view(editor)}
            <main>
                {summary::view(editor)} {canvas::view(editor)} {inspector::view(editor)} {panels::view(editor)}
                {code::view(editor)}
            </main>
            {notice(editor)}
            {dialogs::view(editor)}
        </div>
    }
    .into_any()
}

fn listen_for_shortcuts(editor: Editor) {
    window_event_listener(ev::keydown, move |event| {
        if !(event.ctrl_key() || event.meta_key()) || event.alt_key() || editor.dialog.with_untracked(Option::is_some) {
            return;
        }
        match (event.key().to_ascii_lowercase().as_str(), event.shift_key()) {
            ("z", false) => editor.undo(),
            ("z", true) | ("y", false) => editor.redo(),
            _ => return,
        }
        event.prevent_default();
    });
}

fn notice(editor: Editor) -> AnyView {
    let shown = move |is_error: bool| {
        move || {
            editor.notice.get().filter(|notice| notice.is_error == is_error).map(|notice| {
                let dismiss = widgets::icon_button("×", "Dismiss", move || editor.notice.set(None));
                view! { <div class="notice"><span>{notice.text}</span>{dismiss}</div> }
            })
        }
    };
    view! { <div class="notices"><div role="alert">{shown(true)}</div><div role="status">{shown(false)}</div></div> }
        .into_any()
}

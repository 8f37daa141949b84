//! The page. Components read the [`editor::Editor`] and send it edits; they know no cloud.

mod arrival;
mod browser;
mod canvas;
mod chunk;
mod code;
mod comparison;
mod dialogs;
mod drift;
mod editor;
mod fields;
mod figures;
mod focus;
mod gate;
mod inspector;
mod keeping;
mod lazy;
mod lists;
mod opening;
mod panels;
mod panes;
mod problems;
mod repository;
mod shortcuts;
mod status_bar;
mod summary;
mod targets;
#[cfg(test)]
mod tests;
mod top_bar;
mod widgets;
mod workloads;

use leptos::prelude::*;

use self::arrival::Arrival;
use self::canvas::Canvas;
use self::code::CodePane;
use self::dialogs::Modal;
use self::editor::Editor;
use self::inspector::Inspector;
use self::panels::Panels;
use self::panes::Workspace;
use self::repository::{OfRepository, Part};
use self::status_bar::StatusBar;
use self::summary::Summary;
use self::top_bar::{Introduction, TopBar};

/// Loads the first design and shows the page. In the Web Worker, which has no window, serves the page instead.
pub fn start() {
    console_error_panic_hook::set_once();
    if web_sys::window().is_none() {
        return wasm_bindgen_futures::spawn_local(browser::worker::start());
    }
    wasm_bindgen_futures::spawn_local(async {
        let first = Arrival::first().await;
        let Some(splash) = document().get_element_by_id("splash") else { return };
        match first {
            Ok((arrival, problem)) => {
                splash.remove();
                let is_example = arrival.is_example();
                mount_to_body(move || view! { <App is_example editor=arrival.into_editor(problem) /> });
            }
            Err(problem) => splash.set_text_content(Some(&problem)),
        }
    });
}

#[component]
fn App(editor: Editor, is_example: bool) -> impl IntoView {
    provide_context(editor);
    opening::listen(editor);
    shortcuts::listen(editor);
    view! {
        <div class="app" on:click:capture=shortcuts::drop_second_click on:pointerdown=shortcuts::hold_pressed_control
            on:keydown:capture=move |event| _ = shortcuts::keep_for_find(editor, &event)>
            <TopBar>{is_example.then(|| view! { <Introduction /> })}<OfRepository part=Part::Bar /></TopBar>
            <Workspace><Summary /><Canvas /><Inspector /><Panels /><CodePane /></Workspace>
            <StatusBar />
            <Modal />
        </div>
    }
}

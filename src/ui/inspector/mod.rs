//! The form for the selected group, or for the cluster when none is.

mod cluster;
mod group;
mod machine;
mod parts;

use leptos::prelude::*;

use self::cluster::ClusterForm;
use self::group::GroupForm;
use super::chunk::chunk;
use super::editor::Editor;
use super::lazy::{Lazy, LazyView};
use super::lists::Keyed;
use super::panes::Pane;
use super::workloads::Part;
use super::{canvas, focus};

pub static GROUP_FORM: LazyView<usize> =
    chunk!(details: fn(usize) -> AnyView = |index| view! { <GroupForm index /> }.into_any());

/// What a form is for. Each target has fields of its own.
#[derive(Clone, Copy, PartialEq)]
struct Subject {
    target: &'static str,
    group: Option<usize>,
    /// Half-typed text stays with its own design.
    opened: u32,
}

/// Selects a group, or the cluster. Where the parts are stacked the back button shows, and the focus moves there.
pub fn open(editor: Editor, group: Option<usize>) {
    editor.selected.set(group);
    editor.panes.show(Pane::Inspector);
    focus::go_to(".inspector .back".into());
}

#[component]
pub fn Inspector() -> impl IntoView {
    let editor = expect_context::<Editor>();
    let subject = Memo::new(move |_| Subject {
        target: editor.target.get().id(),
        group: editor.selected.get(),
        opened: editor.opened.get(),
    });
    let pane = move |subject: Subject| {
        view! {
            <section class="inspector" aria-label="Inspector">
                <button type="button" class="back" on:click=move |_| canvas::keys::enter(editor)>
                    "Back to the canvas"
                </button>
                {move || editor.placing.draw(Part::Node)}
                {match subject.group {
                    Some(index) => view! { <Lazy code=&GROUP_FORM subject=index /> }.into_any(),
                    None => view! { <ClusterForm /> }.into_any(),
                }}
            </section>
        }
    };
    view! { <Keyed by=subject children=pane /> }
}

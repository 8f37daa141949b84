//! Findings: the list, and their short form beside a field. A sound design has none, so their views load later.

mod list;

use leptos::prelude::*;

use self::list::{List, RemarkLines};
use super::chunk::chunk;
use super::editor::Editor;
use super::lazy::{Lazy, LazyView};
use crate::check::Finding;
use crate::design::{Design, Path};
use crate::editing::words;

static LIST: LazyView<()> = chunk!(details: fn(()) -> AnyView = |()| view! { <List /> }.into_any());
static REMARKS: LazyView<Memo<Vec<Finding>>> =
    chunk!(details: fn(Memo<Vec<Finding>>) -> AnyView = |findings| view! { <RemarkLines findings /> }.into_any());

/// The summary, after the name of its group.
pub fn headline(design: &Design, finding: &Finding) -> String {
    let group = finding.path.group_index().and_then(|index| design.groups.get(index));
    words::within(
        group.map(|group| group.name.as_str()),
        words::without_keys(design.dialect, &finding.path, &finding.summary),
    )
}

#[component]
pub fn Problems() -> impl IntoView {
    let editor = expect_context::<Editor>();
    view! {
        <section class="problems" aria-label="Problems">
            <p class="all-clear" hidden=move || !editor.findings.read().is_empty()>"✓ No problems found"</p>
            <Show when=move || !editor.review.read().is_empty()><Lazy code=&LIST subject=() /></Show>
        </section>
    }
}

/// The findings at a path; with `nested`, also those under it.
#[component]
pub fn Remarks(path: Path, #[prop(optional)] nested: bool) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let here = Memo::new(move |_| {
        let is_here = |finding: &&Finding| finding.path == path || nested && finding.path.starts_with(&path);
        editor.gated_findings.read().iter().filter(is_here).cloned().collect::<Vec<_>>()
    });
    view! { <Show when=move || !here.read().is_empty()><Lazy code=&REMARKS subject=here /></Show> }
}

//! How findings look.

use leptos::prelude::*;

use super::headline;
use crate::check::{Finding, Fix, Severity};
use crate::cluster::Cluster;
use crate::design::Edit;
use crate::design::{Design, Path};
use crate::editing::words;
use crate::text::counted;
use crate::ui::dialogs::Dialog;
use crate::ui::editor::Editor;
use crate::ui::fields;
use crate::ui::lists::by_position;
use crate::ui::widgets::SeverityMark;
use crate::ui::workloads::apply_fix;

/// A long list would slow every edit.
const FIRST_SHOWN: usize = 20;

/// A finding, with the words that depend on the names of groups.
#[derive(Clone, PartialEq)]
struct Problem {
    finding: Finding,
    headline: String,
    place: String,
}

/// With the forms' labels in place of the keys that the command line shows.
fn reworded(design: &Design, finding: &Finding) -> Finding {
    let reword = |text: &str| words::without_keys(design.dialect, &finding.path, text);
    let fixes = finding.fixes.iter().map(|fix| Fix { title: reword(&fix.title), ..fix.clone() }).collect();
    Finding { summary: reword(&finding.summary), detail: reword(&finding.detail), fixes, ..finding.clone() }
}

#[component]
pub fn List() -> impl IntoView {
    let editor = expect_context::<Editor>();
    let most = RwSignal::new(FIRST_SHOWN);
    let count = Memo::new(move |_| editor.findings.read().len());
    let item = move |position: usize| {
        let problem = editor.memo(move |Cluster { design, .. }| {
            let finding = editor.findings.read().get(position)?.clone();
            Some(Problem { headline: headline(design, &finding), place: finding.path.spell(design), finding })
        });
        move || problem.get().map(|problem| view! { <Item problem /> })
    };
    view! {
        <ul hidden=move || count.get() == 0>
            {by_position(move || 0..count.get().min(most.get()), item)}
        </ul>
        <Show when={move || count.get() > most.get()}>
            <button type="button" class="rest" on:click=move |_| most.set(usize::MAX)>
                {move || format!("Show all {}", count.get())}
            </button>
        </Show>
        <Accepted />
    }
}

#[component]
fn Accepted() -> impl IntoView {
    let editor = expect_context::<Editor>();
    let lines = editor.memo(move |Cluster { design, .. }| {
        let line = |(finding, entry): &(Finding, usize)| {
            Some((*entry, format!("{}.", headline(design, finding)), design.accept.get(*entry)?.reason.clone()))
        };
        editor.review.read().accepted.iter().filter_map(line).collect::<Vec<_>>()
    });
    let line = move |(entry, headline, reason): (usize, String, String)| {
        let reopen = move |_| editor.commit(&[Edit::Remove(Path::of("accept").index(entry))]);
        view! {
            <p>
                {headline}" "<span class="muted">{reason}</span>" "
                <button type="button" class="link" on:click=reopen>"Stop accepting"</button>
            </p>
        }
    };
    view! {
        <Show when=move || !lines.read().is_empty()>
            <details class="accepted">
                <summary>{move || counted(lines.read().len() as u64, "accepted finding")}</summary>
                {move || lines.get().into_iter().map(line).collect_view()}
            </details>
        </Show>
    }
}

#[component]
fn Item(problem: Problem) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let Problem { finding, headline, place } = problem;
    let Finding { rule, severity, path, detail, fixes, .. } = reworded(&editor.now().design, &finding);
    let is_enforced = editor.repository.get_untracked().is_some_and(|repository| repository.enforces(&finding));
    let accept = move |_| editor.show(Dialog::Accept(finding.clone()));
    view! {
        <li data-rule=rule.code>
            <SeverityMark severity />
            <div>
                <button type="button" class="headline" on:click=move |_| fields::reveal(editor, path.clone())>
                    {headline}
                </button>
                <p class="muted">{detail}</p>
                <div class="actions">
                    <Fixes fixes class="small" />
                    {(severity != Severity::Error && !is_enforced).then(|| view! {
                        <button type="button" class="small" on:click=accept>"Accept with a reason"</button>
                    })}
                </div>
                <details>
                    <summary>"Why this matters"</summary>
                    <p>{rule.why}</p>
                    <p class="muted">{format!("Source: {}.", rule.source)}</p>
                    <p class="muted">{format!("Rule {}, at {place}", rule.code)}</p>
                </details>
            </div>
        </li>
    }
}

#[component]
fn Fixes(fixes: Vec<Fix>, class: &'static str) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let button = |fix: Fix| {
        let title = fix.title.clone();
        view! { <button type="button" class=class on:click=move |_| apply_fix(editor, &fix)>{title}</button> }
    };
    fixes.into_iter().map(button).collect_view()
}

#[component]
pub fn RemarkLines(findings: Memo<Vec<Finding>>) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let remark = |Finding { severity, summary, fixes, .. }| {
        view! {
            <p class=format!("remark {}", severity.key())>
                <SeverityMark severity /><span>{format!("{summary}. ")}</span><Fixes fixes class="link" />
            </p>
        }
    };
    move || findings.read().iter().map(|finding| remark(reworded(&editor.now().design, finding))).collect_view()
}

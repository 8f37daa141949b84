//! Findings: the list, and their short form beside a field.

use leptos::prelude::*;

use super::dialogs::Dialog;
use super::editor::Editor;
use super::fields;
use super::redraw::{live, steady};
use super::widgets::{block, button, paragraph, severity_mark, span};
use crate::check::{Finding, Severity};
use crate::design::{Design, Path};

/// A long list would slow every edit.
const FIRST_SHOWN: usize = 20;

pub fn view(editor: Editor) -> AnyView {
    let most = RwSignal::new(FIRST_SHOWN);
    let names = move || editor.cluster().design.groups.iter().map(|group| group.name.clone()).collect();
    let list = steady(names, move |_| {
        let (findings, cluster) = (editor.findings.read(), editor.now());
        if findings.is_empty() {
            return paragraph("all-clear", "✓ No problems found");
        }
        let items: Vec<_> =
            findings.iter().take(most.get()).map(|found| item(editor, &cluster.design, found)).collect();
        let rest = (findings.len() > items.len())
            .then(|| button("rest", format!("Show all {}", findings.len()), move || most.set(usize::MAX)));
        view! { <ul>{items}</ul>{rest} }.into_any()
    });
    view! { <section class="problems" aria-label="Problems">{list}</section> }.into_any()
}

/// The summary, after the name of its group.
pub fn headline(design: &Design, finding: &Finding) -> String {
    match finding.path.group_index().and_then(|index| design.groups.get(index)) {
        Some(group) => format!("{}: {}", group.name, finding.summary),
        None => finding.summary.clone(),
    }
}

fn fixes(editor: Editor, finding: &Finding, class: &'static str) -> Vec<AnyView> {
    finding.fixes.iter().cloned().map(|fix| button(class, fix.title, move || editor.commit(&fix.edits))).collect()
}

fn item(editor: Editor, design: &Design, finding: &Finding) -> AnyView {
    let mut actions = fixes(editor, finding, "small");
    if finding.severity != Severity::Error {
        let finding = finding.clone();
        actions.push(button("small", "Accept with a reason", move || editor.show(Dialog::Accept(finding.clone()))));
    }
    let path = finding.path.clone();
    view! {
        <li data-rule=finding.rule.code>
            {severity_mark(finding.severity)}
            <div>
                {button("headline", headline(design, finding), move || fields::reveal(editor, path.clone()))}
                {paragraph("muted", &finding.detail)}
                {block("actions", actions)}
                <details>
                    <summary>"Why this matters"</summary>
                    {paragraph("", finding.rule.why)}
                    {paragraph("muted", format!("Source: {}.", finding.rule.source))}
                    {paragraph("muted", format!("Rule {}, at {}", finding.rule.code, finding.path.spell(design)))}
                </details>
            </div>
        </li>
    }
    .into_any()
}

/// The findings at a path; with `nested`, also those under it.
pub fn beside(editor: Editor, path: Path, nested: bool) -> AnyView {
    let here = Memo::new(move |_| {
        let is_here = |finding: &&Finding| finding.path == path || nested && finding.path.starts_with(&path);
        editor.findings.read().iter().filter(is_here).cloned().collect::<Vec<_>>()
    });
    let remark = move |finding: &Finding| {
        view! {
            <p class=format!("remark {}", finding.severity.key())>
                {severity_mark(finding.severity)}{span("", format!("{}. ", finding.summary))}{fixes(editor, finding, "link")}
            </p>
        }
    };
    live(move || here.read().iter().map(remark).collect_view().into_any())
}

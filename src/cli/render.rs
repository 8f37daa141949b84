//! Findings as text for people and as JSON for programs.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde_json::{Value, json};

use super::input::Input;
use crate::check::{Finding, Severity};
use crate::text::counted;

pub struct Checked {
    pub input: Input,
    pub findings: Vec<Finding>,
}

pub fn text(files: &[Checked]) -> String {
    let mut out = String::new();
    for Checked { input, findings } in files {
        findings.iter().for_each(|finding| out.push_str(&(annotated(input, finding) + "\n\n")));
        out.push_str(&format!("{}: {}\n", input.name, tally(findings)));
    }
    out
}

fn tally(findings: &[Finding]) -> String {
    let counts = [Severity::Error, Severity::Warning, Severity::Note].into_iter().filter_map(|severity| {
        let count = findings.iter().filter(|finding| finding.severity == severity).count();
        (count > 0).then(|| counted(count as u64, severity.key()))
    });
    if findings.is_empty() { "no problems found".into() } else { counts.collect::<Vec<_>>().join(", ") }
}

fn annotated(input: &Input, finding: &Finding) -> String {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let path = finding.path.spell(&input.design.cluster.design);
    let mut group = Group::with_title(level.primary_title(&finding.summary).id(finding.rule.code));
    let (line, bytes) = input.design.source.locate(&finding.path);
    let located = input.text.get(bytes.clone()).filter(|_| line > 0).map(|marked| {
        let start = input.text[..bytes.start].rfind(['\n', '\r']).map_or(0, |at| at + 1);
        (marked, start, input.text[start..].split(['\n', '\r']).next().unwrap_or_default())
    });
    // A line with a secret is not shown, since this output ends up in logs.
    group = match located.filter(|(.., source)| crate::check::secret_in(source).is_none()) {
        Some((marked, start, source)) => {
            let column = bytes.start - start;
            let mark = AnnotationKind::Primary.span(column..source.len().min(column + marked.len())).label(path);
            group.element(Snippet::source(source).line_start(line).path(&input.name).annotation(mark))
        }
        None => group.element(Level::NOTE.with_name("at").message(format!("{path} in {}", input.name))),
    };
    if !finding.detail.is_empty() {
        group = group.element(Level::NOTE.no_name().message(&finding.detail));
    }
    let fixes = finding.fixes.iter().map(|fix| {
        Level::HELP.with_name("fix").message(format!("{}{}", fix.title, if fix.safe { " (safe)" } else { "" }))
    });
    Renderer::styled().render(&[group.elements(fixes)])
}

pub fn json(files: &[Checked]) -> String {
    let entry = |input: &Input, finding: &Finding| {
        let described = input.design.describe(finding);
        json!({
            "file": input.name,
            "line": described.line,
            "code": described.code,
            "severity": described.severity.key(),
            "path": described.path,
            "message": described.message,
            "fixes": finding.fixes.iter().map(|fix| json!({"title": fix.title, "safe": fix.safe})).collect::<Value>(),
        })
    };
    let findings = files.iter().flat_map(|file| file.findings.iter().map(|finding| entry(&file.input, finding)));
    format!("{:#}\n", json!({"findings": findings.collect::<Value>()}))
}

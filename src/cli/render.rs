//! Findings as text for people and as JSON for programs.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde_json::{Value, json};

use super::checked::{Checked, Placed};
use super::one_line;
use crate::check::Severity;

pub fn text(files: &[Checked]) -> String {
    let mut out = String::new();
    for Checked { name, findings } in files {
        findings.iter().for_each(|placed| out.push_str(&(annotated(placed) + "\n\n")));
        out.push_str(&format!("{}: {}\n", one_line(name), tally(findings)));
    }
    out
}

fn tally(findings: &[Placed]) -> String {
    let counts = crate::check::tally(findings.iter().map(|placed| &placed.finding));
    if counts.is_empty() { "no problems found".into() } else { counts.join(", ") }
}

fn annotated(Placed { finding, path, file, line, source, .. }: &Placed) -> String {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let (file, path) = (one_line(file), one_line(path));
    let mut group = Group::with_title(level.primary_title(&finding.summary).id(finding.rule.code));
    group = match source.as_ref().zip(*line) {
        Some(((text, bytes), line)) => {
            let mark = AnnotationKind::Primary.span(bytes.clone()).label(path);
            group.element(Snippet::source(text).line_start(line).path(file).annotation(mark))
        }
        None => group.element(Level::NOTE.with_name("at").message(format!("{path} in {file}"))),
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
    let entry = |Placed { finding, path, file, line, .. }: &Placed| {
        json!({
            "file": file,
            "line": line,
            "code": finding.rule.code,
            "severity": finding.severity.key(),
            "path": path,
            "message": finding.message(),
            "fixes": finding.fixes.iter().map(|fix| json!({"title": fix.title, "safe": fix.safe})).collect::<Value>(),
        })
    };
    format!("{:#}\n", json!({"findings": files.iter().flat_map(|file| &file.findings).map(entry).collect::<Value>()}))
}

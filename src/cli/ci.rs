//! Findings in the forms that code hosts read.

use serde_json::{Value, json};

use super::checked::{Checked, Placed};
use crate::check::Severity;

/// GitHub Actions workflow commands, which annotate the pull request.
pub fn github(files: &[Checked]) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let mut out = String::new();
    for Placed { finding, path, file, is_on_disk, line, .. } in files.iter().flat_map(|file| &file.findings) {
        let level = if finding.severity == Severity::Note { "notice" } else { finding.severity.key() };
        let line = line.filter(|_| *is_on_disk);
        let place = line.map(|line| format!("file={},line={line},", property(file))).unwrap_or_default();
        let message = data(&format!("{path}: {}", finding.message()));
        out.push_str(&format!("::{level} {place}title={}::{message}\n", finding.rule.code));
    }
    out
}

/// SARIF 2.1.0, for code scanning.
pub fn sarif(files: &[Checked]) -> String {
    let (mut rules, mut results) = (std::collections::BTreeMap::new(), Vec::new());
    for Placed { finding, path, file, line, .. } in files.iter().flat_map(|file| &file.findings) {
        let rule = finding.rule;
        rules.entry(rule.code).or_insert_with(|| {
            json!({
                "id": rule.code,
                "shortDescription": {"text": rule.why},
                "help": {"text": rule.why, "markdown": rule.page()},
                "defaultConfiguration": {"level": rule.severity.key()},
            })
        });
        let mut location = json!({
            "physicalLocation": {"artifactLocation": {"uri": uri(file)}},
            "logicalLocations": [{"fullyQualifiedName": path}],
        });
        if let Some(line) = line {
            location["physicalLocation"]["region"] = json!({"startLine": line});
        }
        results.push(json!({
            "ruleId": rule.code,
            "level": finding.severity.key(),
            "message": {"text": finding.message()},
            "locations": [location],
        }));
    }
    let rules: Value = rules.into_values().collect();
    let driver = json!({"name": "Zonewright", "version": env!("CARGO_PKG_VERSION"), "rules": rules});
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "results": results}],
    });
    format!("{log:#}\n")
}

fn uri(path: &str) -> String {
    use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    utf8_percent_encode(&path.trim_start_matches("./").replace(std::path::MAIN_SEPARATOR, "/"), ESCAPED).to_string()
}

//! Generates the reference pages of the manual, and fails when a checked-in one is stale.

use super::{core_settings, options};
use crate::design::field::{Field, Kind};
use crate::design::format::DESIGN;
use crate::design::{Path, Step};
use crate::diff::judge;
use crate::targets::{TARGETS, Target};

fn assert_current(name: &str, page: &str) {
    let path = format!("{}/{name}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, page).unwrap();
    }
    assert!(std::fs::read_to_string(&path).is_ok_and(|text| text == page), "{name} is stale: run UPDATE=1 cargo test");
}

fn values(field: &Field) -> String {
    let described = match field.kind {
        Kind::Flag => "true, false".into(),
        Kind::Count { min: 0, max: crate::design::limits::MAX_COUNT } | Kind::Number => "number".into(),
        Kind::Count { min, max } => format!("{min} to {max}"),
        Kind::Text => "text".into(),
        Kind::Choice(choices) => choices.join(", "),
        Kind::List(_) => "list".into(),
        Kind::TextOrRecord(_) => "text or map".into(),
        _ => "map".to_owned(),
    };
    if field.unit.is_empty() { described } else { format!("{described} ({})", field.unit) }
}

fn row(key: &str, field: &Field) -> String {
    let default = field.default_value().map(|value| value.to_string().replace('"', ""));
    let default = if field.required { "required".into() } else { default.unwrap_or_default() };
    format!("| `{key}` | {} | {default} | {}. {} |", values(field), field.label, field.help)
}

fn core_rows(prefix: &str, kind: Kind, page: &mut String) {
    match kind {
        Kind::List(item) | Kind::Map(item) => core_rows(&format!("{prefix}*."), *item, page),
        Kind::Record(fields) | Kind::TextOrRecord(fields) => {
            for field in fields {
                if !matches!(field.kind, Kind::Record(_)) {
                    *page += &(row(&format!("{prefix}{}", field.key), field) + "\n");
                }
                core_rows(&format!("{prefix}{}.", field.key), field.kind, page);
            }
        }
        _ => {}
    }
}

fn option_table(title: &str, target: &Target, in_group: bool) -> String {
    let line = |(path, field): (Path, &Field)| {
        let effect = judge::stated(target.facts, target.impacts.rows(), &path).expect("every option has an impact");
        format!("{} {} |\n", row(field.key, field), effect.impact.describe())
    };
    let rows: String = options(target).filter(|(path, _)| path.group_index().is_some() == in_group).map(line).collect();
    format!("\n| {title} | Values | Default | Meaning | A change |\n|---|---|---|---|---|\n{rows}")
}

fn impact_table() -> String {
    let mut table = String::from(
        "\n## What a change does\n\nThe [impact](changes.md) of a change to each field, for a group of workers. It is \
         blank where the target cannot express the field. Each target's own page gives the exceptions.\n\n| Key |",
    );
    table.extend(TARGETS.iter().map(|target| format!(" `{}` |", target.id())));
    table += &format!("\n|---|{}\n", "---|".repeat(TARGETS.len()));
    for path in core_settings() {
        let keys = path.steps().iter().map(|step| if let Step::Key(key) = step { key.as_str() } else { "*" });
        table += &format!("| `{}` |", keys.collect::<Vec<_>>().join("."));
        for target in TARGETS {
            let effect = judge::stated(target.facts, target.impacts.rows(), &path)
                .filter(|_| target.facts.refusal(&path).is_none());
            table += &format!(" {} |", effect.map_or("", |effect| effect.impact.key()));
        }
        table += "\n";
    }
    table
}

#[test]
fn settings_page_is_current() {
    let mut page = String::from(
        "# Settings\n\n<!-- Generated from the field descriptions by `UPDATE=1 cargo test`. -->\n\n## Every target\n\n\
         | Key | Values | Default | Meaning |\n|---|---|---|---|\n",
    );
    core_rows("", DESIGN, &mut page);
    page += &impact_table();
    for target in TARGETS {
        let dialect = &target.facts.dialect;
        page += &format!(
            "\n## {}\n\nDefaults: nodes in {}, {}services in {}, disks of type {}, a boot disk of {} GB.\n",
            target.id(),
            dialect.cidr,
            dialect.pods.map(|pods| format!("pods in {pods}, ")).unwrap_or_default(),
            dialect.services,
            dialect.disk_type,
            dialect.boot_disk_gb,
        );
        page += &option_table("Cluster option", target, false);
        page += &option_table("Group option", target, true);
        page += "\n| Cannot be expressed | Why |\n|---|---|\n";
        page.extend(
            target.facts.unsupported.iter().map(|field| format!("| `{}` | {} |\n", field.pattern, field.reason)),
        );
    }
    assert_current("docs/settings.md", &page);
}

#[test]
fn rules_page_is_current() {
    let pages: Vec<_> = crate::targets::manual::all_rules().iter().map(|rule| rule.page()).collect();
    let head = "# Rules\n\n<!-- Generated from the rules by `UPDATE=1 cargo test`. -->\n\n\
                `zonewright explain CODE` prints one of these. A finding is milder than its rule's worst where the fact \
                behind it is uncertain.\n\n";
    assert_current("docs/rules.md", &format!("{head}{}", pages.join("\n")));
}

/// The page shows it until its code has arrived.
#[test]
fn the_picture_of_the_example_is_current() {
    assert_current("public/example.svg", &crate::report::picture::svg(&super::cluster(&TARGETS[0].example())));
}

#[test]
fn published_schema_is_current() {
    assert_current("public/schema.json", &crate::cli::schema());
}

#[test]
fn the_rules_that_a_policy_knows_are_current() {
    let line = |rule: &crate::check::Rule| format!("{} {}\n", rule.code, rule.severity.key());
    let lines: String = crate::targets::manual::all_rules().into_iter().map(line).collect();
    assert_current("src/check/policy/read/built-in.txt", &lines);
}

/// It is made from the list above as that was compiled, so a new rule takes two runs.
#[test]
fn published_policy_schema_is_current() {
    assert_current("public/policy.schema.json", &crate::cli::policy_schema());
}

//! `zonewright export`.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;

use super::checked::Checked;
use super::folder::Update;
use super::input::Input;
use super::{Outcome, Refusal, Status, one_line, print_document, tell, tell_lines};
use super::{overrides, render};
use crate::check::Severity;
use crate::export::Format;
use crate::text::{counted, listed};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: String,
    #[arg(long, default_value = "hcl", value_parser = formats())]
    format: Format,
    /// The folder to write into; yaml and json print the design without it
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write nothing, and fail if the folder is out of date
    #[arg(long, requires = "out")]
    check: bool,
    /// Export even though the design has errors
    #[arg(long)]
    allow_errors: bool,
    /// Replace files that were edited, or that Zonewright did not write
    #[arg(long)]
    force: bool,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.map(Format::key))
        .map(|key| Format::ALL.into_iter().find(|format| format.key() == key).expect("the parser admits only formats"))
}

pub fn run(arguments: &Arguments) -> Outcome {
    if arguments.out.is_none() && !arguments.format.is_design() {
        return Err(Refusal(format!(
            "--format {} writes several files, so it needs --out DIR.",
            arguments.format.key()
        )));
    }
    let input = Input::read(&arguments.file)?;
    let target = input.design.target;
    let export = input.design.export(arguments.format).ok_or_else(|| {
        let formats = listed(target.exporter.formats().iter().map(Format::key), "or");
        Refusal(format!("{} has no {} export. Use {formats}.", target.id(), arguments.format.key()))
    })?;
    if let Some(refusal) = export.refusal {
        return Err(Refusal(format!("{}: Nothing was exported. {refusal}", input.name)));
    }
    if !may_export(&input, arguments.allow_errors) {
        return Ok(Status::Failed);
    }
    export.left_out.iter().for_each(|line| tell(&format!("left out: {line}")));
    match &arguments.out {
        None => print_document(&export.files[0].text),
        Some(folder) => {
            let advice = "Check that it still fits the design.";
            if let Some(mention) = overrides::mention(&overrides::in_folder(folder), advice) {
                tell(&mention);
            }
            let update = Update::plan(folder, export.files, arguments.format, &input.files())?;
            if arguments.check { Ok(verify(&update, folder)) } else { write(update, folder, arguments.force) }
        }
    }
}

fn may_export(input: &Input, allow_errors: bool) -> bool {
    let Checked { name, mut findings } = Checked::design(input);
    let count = |severity| findings.iter().filter(|placed| placed.finding.severity == severity).count();
    let (errors, warnings) = (count(Severity::Error), count(Severity::Warning));
    findings.retain(|placed| placed.finding.severity == Severity::Error || placed.finding.is_stand_in());
    if !findings.is_empty() {
        tell_lines(&render::text(&[Checked { name, findings }]));
    }
    if errors == 0 {
        if warnings > 0 {
            tell(&format!("The design has {}; `zonewright check` shows more.", counted(warnings as u64, "warning")));
        }
        return true;
    }
    if !allow_errors {
        tell("Nothing was exported. Fix the errors, or pass --allow-errors.");
    }
    allow_errors
}

fn verify(update: &Update, folder: &Path) -> Status {
    let stale = update.changed_names();
    if stale.is_empty() {
        tell(&format!("{} is up to date.", folder.display()));
        return Status::Fine;
    }
    tell(&format!("{} is out of date: {}", folder.display(), stale.join(", ")));
    Status::Failed
}

fn write(update: Update, folder: &Path, force: bool) -> Outcome {
    if !update.conflicts.is_empty() && !force {
        tell_lines(&format!(
            "error: Nothing was written. These files in {} were edited, or are not from Zonewright:\n  {}\n\
             Move your changes into files of your own, or pass --force to replace them. A file whose name ends in \
             _override.tf can change a provider's version or a resource's settings.\n",
            one_line(&folder.to_string_lossy()),
            update.conflicts.iter().map(|name| one_line(name)).join("\n  ")
        ));
        return Ok(Status::Failed);
    }
    let changed = update.changed_names().len();
    update
        .commit()
        .map_err(|error| Refusal(format!("This export left {} as it was. Cannot write: {error}", folder.display())))?;
    tell(&format!("Changed {} in {}.", counted(changed as u64, "file"), folder.display()));
    Ok(Status::Fine)
}

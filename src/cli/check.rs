//! `zonewright check`.

use clap::ValueEnum;
use itertools::Itertools;

use super::checked::Checked;
use super::import::Terraform;
use super::input::{self, Opened, Unreadable};
use super::subject::{self, Subject};
use super::{Outcome, Refusal, Status, ci, fix, import, policy, print, print_styled, render, tell, tell_lines};
use crate::check::Severity;
use crate::design::ReadError;
use crate::import::{Note, NoteKind};

#[derive(clap::Args)]
pub struct Arguments {
    /// Designs, Terraform folders, states, JSON plans or lists of nodes
    #[arg(required = true, value_name = "FILE", value_hint = clap::ValueHint::AnyPath)]
    files: Vec<String>,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Apply the fixes that change no cost and replace no node, keeping comments and order
    #[arg(long)]
    fix: bool,
    /// Also hold each FILE to a team's own rules and budget
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    policy: Option<String>,
    /// The networks of the FILEs are joined, so their ranges must not overlap
    #[arg(long)]
    connected: bool,
    #[command(flatten)]
    choices: import::Choices,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Github,
    Sarif,
}

pub fn run(arguments: &Arguments) -> Outcome {
    if arguments.policy.as_deref() == Some("-") && arguments.files.iter().any(|file| file == "-") {
        return Err(Refusal("Standard input can be the policy or a design, but not both.".into()));
    }
    // Before any design is opened, since --fix writes to it.
    let policy = match arguments.policy.as_deref().map(policy::read).transpose() {
        Ok(policy) => policy,
        Err(broken) => {
            let status = broken.refusal().tell();
            return show(arguments.format, &[], &[broken]).map(|_| status);
        }
    };
    let (mut checked, mut joined, mut unreadable, mut status) = (Vec::new(), Vec::new(), Vec::new(), Status::Fine);
    let files = if arguments.connected { each_once(&arguments.files) } else { arguments.files.iter().collect() };
    let (mut to_fix, mut take) = (Vec::new(), |subject| match subject {
        Ok(subject) if arguments.connected => joined.push(subject),
        Ok(subject) => checked.push(Subject::check(subject, policy.as_ref(), Vec::new())),
        Err(refusal) => status = Refusal::tell(refusal),
    });
    for file in files {
        match open(file, arguments, &mut unreadable) {
            Ok(Subject::Design(input)) if arguments.fix => to_fix.push(*input),
            subject => take(subject),
        }
    }
    for input in fix::all(to_fix, unreadable.is_empty(), policy.as_ref()) {
        take(input.map(|input| Subject::Design(input.into())));
    }
    if joined.len() == 1 {
        tell("--connected has only one design, and so nothing to compare its ranges with.");
    }
    checked.extend(subject::check_connected(joined, policy.as_ref()));
    show(arguments.format, &checked, &unreadable)?;
    let failing = if arguments.deny_warnings { Severity::Warning } else { Severity::Error };
    let fails = checked.iter().flat_map(|file| &file.findings).any(|placed| placed.finding.severity >= failing);
    Ok(status.max(if fails { Status::Failed } else { Status::Fine }))
}

/// A design that two arguments name would overlap itself.
fn each_once(files: &[String]) -> Vec<&String> {
    files.iter().unique_by(|file| std::fs::canonicalize(file).unwrap_or_else(|_| file.into())).collect()
}

fn show(format: Format, checked: &[Checked], unreadable: &[Unreadable]) -> Outcome {
    match format {
        Format::Text | Format::Json if checked.is_empty() => Ok(Status::Fine),
        Format::Text => print_styled(&render::text(checked)),
        Format::Json => print(&render::json(checked)),
        Format::Github => print(&ci::github(checked, unreadable)),
        Format::Sarif => print(&ci::sarif(checked, unreadable)),
    }
}

/// A file that cannot be read is also added to `unreadable`, for the formats that place it in a pull request.
fn open(file: &str, arguments: &Arguments, unreadable: &mut Vec<Unreadable>) -> Result<Subject, Refusal> {
    let opened = (!import::is_code(file)).then(|| input::open(file)).transpose().map_err(|failure| {
        let failure = policy::recognise(failure, file);
        let refusal = failure.refusal();
        unreadable.push(failure);
        refusal
    })?;
    let (name, is_on_disk) = match &opened {
        Some(Opened::Snapshot(text)) => (text.name.clone(), text.path.is_some()),
        _ => (file.into(), true),
    };
    let terraform = match opened {
        Some(Opened::Design(input)) => return Ok(Subject::Design(input)),
        _ if arguments.fix => return Err(Refusal(format!("{name}: --fix changes design files, never Terraform."))),
        Some(Opened::Snapshot(text)) => Terraform::of(text.into(), arguments.choices.cluster()),
        None => Terraform::of_code(file, &arguments.choices),
    };
    let terraform = terraform.inspect_err(|Refusal(cause)| {
        unreadable.push(Unreadable { name: name.clone(), is_on_disk, error: ReadError::new(cause) });
    })?;
    tell_lines(&import::account(&terraform));
    let is_unplaced = |note: &Note| note.kind == NoteKind::LeftOut && note.path.is_none();
    if arguments.policy.is_some() && terraform.imported.notes.iter().any(is_unplaced) {
        tell("The policy does not judge what is left out without the path of a field.");
    }
    Ok(Subject::Terraform { name, is_on_disk, terraform: terraform.into() })
}

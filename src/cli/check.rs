//! `zonewright check`.

use clap::ValueEnum;

use super::checked::Checked;
use super::input::Input;
use super::{Outcome, Refusal, Status, ci, fix, import, print, print_styled, render, tell};
use crate::check::Severity;

#[derive(clap::Args)]
pub struct Arguments {
    /// Designs, or Terraform folders
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Apply the fixes that change no cost and replace no node, keeping comments and order
    #[arg(long)]
    fix: bool,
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
    let (mut checked, mut status) = (Vec::new(), Status::Fine);
    for file in &arguments.files {
        match check(file, arguments) {
            Ok(findings) => checked.push(findings),
            Err(refusal) => status = refusal.tell(),
        }
    }
    if checked.is_empty() {
        return Ok(status);
    }
    match arguments.format {
        Format::Text => print_styled(&render::text(&checked)),
        Format::Json => print(&render::json(&checked)),
        Format::Github => print(&ci::github(&checked)),
        Format::Sarif => print(&ci::sarif(&checked)),
    }?;
    let failing = if arguments.deny_warnings { Severity::Warning } else { Severity::Error };
    let fails = checked.iter().flat_map(|file| &file.findings).any(|placed| placed.finding.severity >= failing);
    Ok(status.max(if fails { Status::Failed } else { Status::Fine }))
}

fn check(file: &str, arguments: &Arguments) -> Result<Checked, Refusal> {
    if !import::is_terraform(file) {
        let input = Input::read(file)?;
        return Ok(Checked::design(&if arguments.fix { fix::fix(input)? } else { input }));
    }
    if arguments.fix {
        return Err(Refusal(format!("{file}: --fix changes design files, never Terraform.")));
    }
    let terraform = import::read(&[file.into()], &arguments.choices)?;
    tell(&import::account(&terraform));
    Ok(Checked::terraform(file, &terraform))
}

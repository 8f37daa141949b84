//! `zonewright check`.

use clap::ValueEnum;

use super::input::Input;
use super::render::{self, Checked};
use super::{Outcome, Status, ci, fix, print, print_styled};
use crate::check::{Severity, check};

#[derive(clap::Args)]
pub struct Arguments {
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
        match Input::read(file).and_then(|input| if arguments.fix { fix::fix(input) } else { Ok(input) }) {
            Ok(input) => checked.push(Checked { findings: check(&input.design.cluster), input }),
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
    let fails = checked.iter().flat_map(|file| &file.findings).any(|finding| finding.severity >= failing);
    Ok(status.max(if fails { Status::Failed } else { Status::Fine }))
}

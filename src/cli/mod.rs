//! The command line: arguments, files and terminal output.

mod check;
mod checked;
mod ci;
mod convert;
mod diff;
mod elsewhere;
mod export;
mod fit;
mod fix;
mod folder;
mod gate;
mod import;
mod input;
mod link;
mod overrides;
mod policy;
mod render;
mod report;
mod rewrite;
mod sources;
mod subject;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use self::terminal::{one_line, print, print_document, print_styled, tell, tell_lines};
use crate::design::format::Dialect;
use crate::targets::{self, TARGETS};
use crate::text::listed;

/// Design Kubernetes clusters across zones, check them, and export Terraform.
#[derive(Parser)]
#[command(name = "zonewright", version, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "FILE is a design file, a share link, or - for standard input.
Exit status: 0 fine; 1 the design has errors or a check failed; 2 unreadable input or wrong usage.";

#[derive(Subcommand)]
enum Command {
    /// Print a starter design
    New {
        #[arg(value_parser = target_names())]
        target: String,
        /// Which starter, such as production, development or blank
        #[arg(long, value_name = "NAME")]
        template: Option<String>,
    },
    /// Show what the cloud would refuse and what would hurt
    Check(check::Arguments),
    /// Write Terraform, or print the design as YAML or JSON
    Export(export::Arguments),
    /// Say what changes between two designs, or has drifted from one, and what that does to running nodes
    Diff(diff::Arguments),
    /// Print the link that opens a design in the page
    Link(link::Arguments),
    /// Show the layout, capacity, addresses, cost and what losing a zone does
    Report(report::Arguments),
    /// Place workloads on the nodes: do they fit, survive a zone's loss, and let each group be upgraded?
    Fit(fit::Arguments),
    /// Print a design read from Terraform code, a state, a plan, a list of nodes or an eksctl file
    Import(import::Arguments),
    /// Print the design for another target or region, and say what that changed
    Convert(convert::Arguments),
    /// Say what a rule is for
    Explain { code: String },
    /// Print the design's JSON Schema, for editors
    Schema {
        /// That of a policy instead
        #[arg(long)]
        policy: bool,
    },
    /// Print the script that completes commands and flags in a shell
    Completions { shell: Shell },
}

fn target_names() -> clap::builder::PossibleValuesParser {
    TARGETS.iter().map(|target| target.id()).collect::<Vec<_>>().into()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine = 0,
    Failed = 1,
    Unusable = 2,
}

/// A message for standard error; the command ends with [`Status::Unusable`].
struct Refusal(String);

type Outcome = Result<Status, Refusal>;

pub fn main() -> ExitCode {
    // A usage error quotes the argument at fault, so it is made from harmless ones.
    let arguments = Arguments::try_parse().unwrap_or_else(|error| {
        let harmless = std::env::args_os().map(|argument| one_line(&argument.to_string_lossy()));
        Arguments::try_parse_from(harmless).err().unwrap_or(error).exit()
    });
    let status = run(arguments.command).unwrap_or_else(Refusal::tell);
    ExitCode::from(status as u8)
}

fn run(command: Command) -> Outcome {
    match command {
        Command::New { target, template } => new(&target, template.as_deref()),
        Command::Check(arguments) => check::run(&arguments),
        Command::Export(arguments) => export::run(&arguments),
        Command::Diff(arguments) => diff::run(&arguments),
        Command::Explain { code } => print(&targets::manual::find(&code).map_err(Refusal)?.page()),
        Command::Report(arguments) => report::run(&arguments),
        Command::Fit(arguments) => fit::run(&arguments),
        Command::Import(arguments) => import::run(&arguments),
        Command::Convert(arguments) => convert::run(&arguments),
        Command::Schema { policy } => print(&if policy { policy_schema() } else { schema() }),
        Command::Link(arguments) => link::run(&arguments),
        Command::Completions { shell } => print(&completions(shell)),
    }
}

fn new(target: &str, name: Option<&str>) -> Outcome {
    let target = targets::find(target).expect("the argument parser admits only targets");
    if name == Some("blank") {
        return print(&target.blank().to_yaml());
    }
    let templates = target.templates;
    let template =
        templates.iter().find(|template| name.is_none_or(|name| name == template.name)).ok_or_else(|| {
            let names = listed(templates.iter().map(|template| template.name).chain(["blank"]), "or");
            Refusal(format!("{} has no template of that name. Use {names}.", target.id()))
        })?;
    print(&format!("# {}\n{}", template.summary, target.design_of(template).to_yaml()))
}

fn completions(shell: Shell) -> String {
    // The generator panics if it cannot write, so it is kept away from a pipe that may close.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "zonewright", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

fn dialects() -> Vec<&'static Dialect> {
    TARGETS.iter().map(|target| &target.facts.dialect).collect()
}

pub(crate) fn schema() -> String {
    format!("{:#}\n", crate::design::schema::schema(&dialects()))
}

pub(crate) fn policy_schema() -> String {
    format!("{:#}\n", crate::check::policy::schema(&dialects()))
}

impl Refusal {
    fn tell(self) -> Status {
        tell(&format!("error: {}", self.0));
        Status::Unusable
    }
}

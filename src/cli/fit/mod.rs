//! `zonewright fit`.

pub mod compared;
pub mod json;
mod kubernetes;
mod save;
mod size;
mod sources;

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::input::Input;
use super::report::mention_errors;
use super::{Outcome, Refusal, Status, print, print_document, tell};
use crate::figures::fit::{self, Effort};
use crate::report::account::Account;
use crate::report::sheet::Sheet;
use crate::targets;
use crate::text::{counted, flattened};
use crate::workloads::{self, Workload};

#[derive(clap::Args)]
#[command(after_help = "Exit status 1 also means that pods stay pending after scaling, with every zone up.")]
pub struct Arguments {
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: String,
    /// Manifests or kubectl dumps, in place of the design's own workloads: files, folders, or - for standard input
    #[arg(long, value_name = "PATH", num_args = 1..)]
    workloads: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Write the workloads into the design file, keeping the rest of its text
    #[arg(long, requires = "workloads", conflicts_with = "size")]
    save: bool,
    /// Find the cheapest machines, counts and limits for the workloads, for one group or for all
    #[arg(long, value_name = "GROUP")]
    size: Option<Option<String>>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
    /// The Nodes and the platform's own workloads that are assumed, as manifests
    Kubernetes,
}

pub fn run(arguments: &Arguments) -> Outcome {
    if arguments.workloads.iter().filter(|path| *path == Path::new("-")).count() + usize::from(arguments.file == "-")
        > 1
    {
        return Err(Refusal("Standard input can be read only once: for the design, or for workloads.".into()));
    }
    let input = Input::read(&arguments.file)?;
    let given = given(&input, &arguments.workloads)?;
    if arguments.save {
        save::save(&input, &given)?;
    }
    let cluster = &input.design.cluster;
    if let Some(group) = &arguments.size {
        return size::run(cluster, &given, group.as_deref(), arguments.format);
    }
    let setup = targets::setup(cluster);
    let write: fn(&Account) -> String = match arguments.format {
        Format::Kubernetes => return print_document(&kubernetes::manifests(cluster, setup, &given)?),
        Format::Text => |account| sheet(account).text(),
        Format::Markdown => |account| sheet(account).markdown(),
        Format::Json => |account| format!("{:#}\n", json::of(account, None)),
    };
    if given.is_empty() {
        tell("There are no workloads, so only the platform's own pods are placed. Give some with --workloads PATH.");
    }
    let fit = fit::run(cluster, setup, &given, Effort::Whole).map_err(Refusal)?;
    print(&write(&Account::new(cluster, input.design.target.rules, setup, &given, &fit)))?;
    let placing = if fit.present.scaled.pending.is_empty() { Status::Fine } else { Status::Failed };
    Ok(placing.max(mention_errors(cluster)))
}

fn given(input: &Input, paths: &[PathBuf]) -> Result<Vec<Workload>, Refusal> {
    let design = &input.design.cluster.design;
    let own = workloads::of(design);
    if paths.is_empty() {
        return refuse_faults(input).map(|()| own);
    }
    let read = workloads::manifests::read(&sources::gather(paths)?).map_err(|refusal| Refusal(plain(&refusal)))?;
    read.notes.iter().for_each(|note| tell(&format!("note: {}", plain(note))));
    if !own.is_empty() {
        tell(&format!("note: These take the place of the design's own {}.", counted(own.len() as u64, "workload")));
    }
    Ok(read.workloads)
}

fn refuse_faults(Input { design, .. }: &Input) -> Result<(), Refusal> {
    let Some(fault) = workloads::faults(&design.cluster.design).into_iter().next() else { return Ok(()) };
    let message = format!("{}: {}", fault.path.spell(&design.cluster.design), fault.message);
    let place = design.layers.locate(&fault.path);
    Err(Refusal(format!("{}: {}", place.source.name, crate::design::ReadError::at(place.line.unwrap_or(0), message))))
}

/// Names from manifests must not act on a terminal.
fn plain(text: &impl ToString) -> String {
    flattened(&text.to_string())
}

fn sheet(account: &Account) -> Sheet {
    Sheet { title: format!("{}: {}", account.cluster.design.name, account.extent()), sections: account.sections(None) }
}

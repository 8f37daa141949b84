//! `zonewright import`, and the reading of the same files for `check` and `diff`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::ValueEnum;

use super::input::Text;
use super::{Outcome, Refusal, one_line, print_document, tell_lines};
use crate::cluster::Cluster;
use crate::design::Design;
use crate::drift::{self, Evidence, Running};
use crate::import::{self, ADDRESS_WARNING, Imported, POOLS_WARNING, Survey};
use crate::targets::IMPORTERS;
use crate::terraform::eval::{Failure, Inputs};
use crate::text::listed;

#[derive(clap::Args)]
pub struct Arguments {
    /// A Terraform folder; .tf, .tf.json, tfvars and eksctl files; or one state, JSON plan or list of nodes
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// From a state: record what an export needs to take the running pools over
    #[arg(long)]
    adopt: bool,
    #[arg(long, value_enum, default_value_t = Format::Yaml)]
    format: Format,
    #[command(flatten)]
    choices: Choices,
}

#[derive(clap::Args)]
#[command(next_help_heading = "For Terraform")]
pub struct Choices {
    /// A tfvars file, after the automatic ones
    #[arg(long, value_name = "F")]
    var_file: Vec<PathBuf>,
    /// One variable, after every file
    #[arg(long, value_name = "K=V", value_parser = pair)]
    var: Vec<(String, String)>,
    #[arg(long, value_name = "W")]
    workspace: Option<String>,
    /// Which cluster, where there are several
    #[arg(long, value_name = "NAME")]
    cluster: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Yaml,
    Json,
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.into(), value.into())).ok_or("write it as NAME=VALUE")
}

pub struct Terraform {
    pub cluster: Cluster,
    pub imported: Imported,
    pub inputs: Inputs,
    pub evidence: Evidence,
}

const AFTER_ADOPTION: &str = "This design takes over the pools of the running cluster, which stays in its old configuration. \
                              Run zonewright check on it, export it into a new folder, and follow the steps in that \
                              folder's README. Apply only a plan that imports each pool and destroys nothing.";

pub fn run(arguments: &Arguments) -> Outcome {
    let inputs = Inputs { adopts: arguments.adopt, ..arguments.choices.gather(&arguments.paths)? };
    let survey = IMPORTERS.survey(&inputs, arguments.choices.cluster())?;
    let terraform = Terraform::surveyed(inputs, &survey)?;
    let advice = match survey.obstacle_to_adoption() {
        _ if arguments.adopt => AFTER_ADOPTION.into(),
        // An export of pools alone builds no cluster.
        _ if terraform.imported.design.existing_cluster.is_some() => POOLS_WARNING.into(),
        None => format!("{ADDRESS_WARNING} To take the running pools over instead, import with --adopt."),
        Some(_) => ADDRESS_WARNING.into(),
    };
    tell_lines(&format!("{}\n{advice}\n", account(&terraform)));
    print_document(&match arguments.format {
        Format::Yaml => terraform.imported.design.to_yaml(),
        Format::Json => terraform.imported.design.to_json(),
    })
}

/// What was read, assumed and left out.
pub fn account(Terraform { imported, inputs, .. }: &Terraform) -> String {
    let mut out = String::new();
    for notes in imported.notes.chunk_by(|a, b| a.kind == b.kind) {
        out += &format!("{}:\n", notes[0].kind.title());
        for note in notes {
            let place = note.place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
            let path = note.path.as_ref().map(|path| format!("{}: ", path.spell(&imported.design))).unwrap_or_default();
            out += &format!("  {}\n", one_line(&format!("{place}{path}{}", note.text)));
        }
    }
    let unused: Vec<_> =
        import::var_files(inputs).into_iter().filter(|file| !inputs.var_files.contains(file)).collect();
    if !unused.is_empty() {
        out += &format!("Not used, unless named with --var-file: {}\n", one_line(&listed(unused, "and")));
    }
    out
}

impl Choices {
    pub fn cluster(&self) -> Option<&str> {
        self.cluster.as_deref()
    }

    fn gather(&self, paths: &[PathBuf]) -> Result<Inputs, Refusal> {
        let inputs = super::sources::gather(paths, &self.var_file)?;
        Ok(Inputs { vars: self.var.clone(), workspace: self.workspace.clone(), ..inputs })
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        Self(failure.to_string())
    }
}

impl Terraform {
    pub fn of_code(path: &str, choices: &Choices) -> Result<Self, Refusal> {
        Self::of(choices.gather(&[path.into()])?, choices.cluster())
    }

    pub fn of(inputs: Inputs, cluster: Option<&str>) -> Result<Self, Refusal> {
        let survey = IMPORTERS.survey(&inputs, cluster)?;
        Self::surveyed(inputs, &survey)
    }

    pub fn surveyed(inputs: Inputs, survey: &Survey) -> Result<Self, Refusal> {
        let catalog = crate::catalog::embedded(survey.facts.catalog, &survey.region);
        let imported = survey.read(&inputs, &catalog)?;
        let cluster = Cluster::new(imported.design.clone(), survey.facts, Arc::new(catalog));
        Ok(Self { cluster, imported, evidence: Evidence::of(survey, &inputs), inputs })
    }
}

/// For `diff`: the cluster that the design is about, with its pools adopted if the design holds only pools.
pub fn running(mut inputs: Inputs, design: Option<&Design>, cluster: Option<&str>) -> Result<Running, Refusal> {
    let mut survey = IMPORTERS.survey(&inputs, cluster)?;
    if cluster.is_none() && survey.clusters.len() > 1 {
        let Some(name) = design.and_then(|design| drift::counterpart(design, &survey.clusters)).cloned() else {
            let (file, names) = (inputs.files.keys().next().map_or("", String::as_str), listed(&survey.clusters, "or"));
            return Err(Refusal(format!("{file}: It has several clusters. Use --cluster with {names}.")));
        };
        drop(survey);
        survey = IMPORTERS.survey(&inputs, Some(&name))?;
    }
    inputs.adopts = design.is_some_and(drift::calls_for_adoption) && survey.obstacle_to_adoption().is_none();
    let Terraform { cluster, imported, evidence, .. } = Terraform::surveyed(inputs, &survey)?;
    let notes = imported.notes.into_iter().filter_map(|note| Some((note.kind, note.path?))).collect();
    Ok(Running { cluster, notes, evidence })
}

impl From<Text> for Inputs {
    fn from(Text { name, text, .. }: Text) -> Self {
        Self { files: [(name, text)].into(), ..Self::default() }
    }
}

/// Whether `check` should take this argument for Terraform code.
pub fn is_code(argument: &str) -> bool {
    Path::new(argument).is_dir() || import::is_terraform(argument)
}

//! `zonewright convert`.

use std::sync::Arc;

use clap::ValueEnum;

use super::diff::total_line;
use super::input::Input;
use super::report::error_count;
use super::{Outcome, Refusal, Status, print_document, target_names, tell, tell_lines};
use crate::catalog::embedded;
use crate::cluster::Cluster;
use crate::editing::convert::{Change, Conversion, convert, places};
use crate::targets::{self, Target};
use crate::text::secret::secret_in;
use crate::text::{counted, flattened, listed, nearest, quoted};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: String,
    /// The new target, or the design's own to change only the region
    #[arg(long, value_name = "TARGET", value_parser = target_names())]
    to: String,
    /// By default the one nearest to the design's
    #[arg(long, value_name = "R")]
    region: Option<String>,
    #[arg(long, value_enum, default_value_t = Format::Yaml)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Yaml,
    Json,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let input = Input::read(&arguments.file)?;
    let before = &input.design.cluster;
    let target = targets::find(&arguments.to).expect("the argument parser admits only targets");
    let region = region(before, target, arguments.region.as_deref())?;
    let catalog = Arc::new(embedded(target.facts.catalog, &region));
    let mut conversion = convert(before, input.design.target, target, &region, catalog)
        .map_err(|error| Refusal(format!("{}: {error}", input.name)))?;
    // The reason for a region is for one that we chose.
    if arguments.region.is_some() {
        conversion.changes.iter_mut().filter(|change| change.path == "region").for_each(|change| change.why.clear());
    }
    tell_lines(&account(&conversion));
    print_document(&match arguments.format {
        Format::Yaml => conversion.cluster.design.to_yaml(),
        Format::Json => conversion.cluster.design.to_json(),
    })?;
    let errors = error_count(&conversion.cluster);
    if errors == 0 {
        return Ok(Status::Fine);
    }
    tell(&format!("The new design has {}: run zonewright check.", counted(errors, "error")));
    Ok(Status::Failed)
}

/// Zones and machines are mapped by the catalogue, so a region that it lacks is refused.
fn region(before: &Cluster, target: &Target, given: Option<&str>) -> Result<String, Refusal> {
    let cloud = embedded(target.facts.catalog, "").cloud;
    let ids = || cloud.regions.iter().map(|region| region.id.as_str());
    match given {
        None if before.facts.id() == target.id() => Ok(before.design.region.clone()),
        None => Ok(places::nearest_region(before, target, &cloud)),
        Some(region) if ids().any(|id| id == region) => Ok(region.into()),
        Some(region) => {
            let advice = nearest(region, ids())
                .map_or_else(|| format!("Use {}.", listed(ids(), "or")), |near| format!("Did you mean {near}?"));
            Err(Refusal(format!("The catalogue of {} has no region {}. {advice}", target.id(), quoted(region))))
        }
    }
}

fn account(Conversion { cluster, changes, totals }: &Conversion) -> String {
    if changes.is_empty() {
        return "Nothing changed: the design has that target and region already.\n".into();
    }
    let mut out = String::from("Changed:\n");
    for Change { path, from, to, why, .. } in changes {
        let (from, to) = (from.as_deref().unwrap_or("not set"), to.as_deref().unwrap_or("dropped"));
        let line = flattened(&format!("{path}: {from} → {to}. {why}"));
        // This output ends up in logs.
        out +=
            &format!("  {}\n", if secret_in(&line).is_some() { "a setting that holds a secret" } else { line.trim() });
    }
    out += "\n";
    out.extend(totals.iter().map(total_line));
    format!(
        "{out}\nThe design is now for {} ({}). Applying it makes a new cluster; nothing running is moved.\n",
        cluster.facts.label, cluster.design.region
    )
}

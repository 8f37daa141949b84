//! `zonewright fit --save`: writes workloads into a design file, and leaves the rest of its text alone.

use serde_json::Value;

use crate::cli::input::Input;
use crate::cli::{Refusal, rewrite, tell};
use crate::design::limits::MAX_ENTRIES;
use crate::design::workload_format::WORKLOADS;
use crate::design::{Edit, Path};
use crate::text::{counted, grouped};
use crate::workloads::Workload;

pub fn save(input: &Input, workloads: &[Workload]) -> Result<(), Refusal> {
    let refuse = |cause: &str| Refusal(format!("{}: --save changed nothing. {cause}", input.name));
    if !input.is_writable() {
        return Err(refuse("It needs a design file to write to. Make one with zonewright export --format yaml."));
    }
    if workloads.len() > MAX_ENTRIES {
        let (most, found) = (grouped(MAX_ENTRIES as u64), grouped(workloads.len() as u64));
        return Err(refuse(&format!(
            "A design holds {most} workloads, and these are {found}. Run fit without --save."
        )));
    }
    if workloads.is_empty() {
        return Err(refuse("The manifests hold no workloads."));
    }
    let (old, entries) = (&input.design.cluster.design, workloads.iter().map(Workload::to_value).collect::<Value>());
    let new = old.edited(&[Edit::set(Path::of(WORKLOADS.key), entries)]).map_err(|error| refuse(error.message()))?;
    let edited = input.design.layers.edited(old, &new, 0, &[]).map_err(|cause| refuse(&cause))?;
    rewrite::replace(&input.design.layers, &edited.sources).map_err(|error| refuse(&error.to_string()))?;
    edited.losses.iter().for_each(|loss| tell(&format!("note: {loss}")));
    tell(&format!("{}: saved {}.", input.name, counted(workloads.len() as u64, "workload")));
    Ok(())
}

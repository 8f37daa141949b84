//! `zonewright diff --fail-on`.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use super::{Status, tell};
use crate::design::field::Impact;
use crate::diff::Change;
use crate::text::listed;

/// A kind of change that fails the command.
#[derive(Clone, Copy, PartialEq)]
pub enum Gate {
    Impact(Impact),
    LosesData,
}

impl Gate {
    fn key(self) -> &'static str {
        match self {
            Self::Impact(impact) => impact.key(),
            Self::LosesData => "loses-data",
        }
    }

    fn stops(self, change: &Change) -> bool {
        match self {
            Self::Impact(impact) => change.impact == impact,
            Self::LosesData => change.loses_data,
        }
    }
}

impl ValueEnum for Gate {
    fn value_variants<'a>() -> &'a [Self] {
        &[
            Self::Impact(Impact::InPlace),
            Self::Impact(Impact::NewNodesOnly),
            Self::Impact(Impact::Rolling),
            Self::Impact(Impact::Manual),
            Self::Impact(Impact::Refused),
            Self::Impact(Impact::ReplaceGroup),
            Self::Impact(Impact::ReplaceCluster),
            Self::Impact(Impact::Add),
            Self::Impact(Impact::Remove),
            Self::LosesData,
        ]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.key().into())
    }
}

/// Names the changes that fail on standard error, since the comparison itself often goes to a file.
pub fn pass(gates: &[Gate], changes: &[Change]) -> Status {
    let mut status = Status::Fine;
    for gate in Gate::value_variants().iter().filter(|gate| gates.contains(gate)) {
        let paths: Vec<_> = changes.iter().filter(|change| gate.stops(change)).map(|change| &change.path).collect();
        if !paths.is_empty() {
            tell(&format!("Failed on {}: {}.", gate.key(), listed(paths, "and")));
            status = Status::Failed;
        }
    }
    status
}

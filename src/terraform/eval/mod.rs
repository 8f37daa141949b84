//! Evaluates Terraform without providers, state or any file that it is not handed.

mod access;
mod blocks;
mod config;
mod convert;
mod data;
mod evaluator;
mod expressions;
mod functions;
mod json;
mod limits;
mod lower;
mod modules;
mod operators;
mod read;
mod references;
mod repair;
mod scan;
mod source;
mod syntax;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod usage;
mod value;
mod variables;

pub use self::config::{Config, Failure, Inputs, Knowledge, Origin, Resource, StandIn};
pub use self::evaluator::evaluate;
pub use self::limits::{MAX_FILE_BYTES, MAX_TERMS, TEXT as TEXT_LIMITS};
pub use self::read::terms_in;
pub use self::usage::Mark;
pub use self::value::{Data, Place, Value};

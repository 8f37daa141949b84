//! Evaluates Terraform without providers, state or any file that it is not handed.

mod config;
mod value;

pub use self::config::{Config, Failure, Inputs, Knowledge, Resource, StandIn};
pub use self::value::{Data, Place, Value};

pub fn evaluate(_inputs: &Inputs, _knowledge: &Knowledge) -> Result<Config, Failure> {
    Ok(Config::default())
}

//! What a design costs, holds and survives. It asks for capabilities, never for a target's name.

pub mod addresses;
pub mod capacity;
pub mod cost;
pub mod diff;
pub mod outage;
pub mod report;
pub mod sizing;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

//! A folder for each target, what several of them share, and the registry.

pub mod aks;
pub mod aws;
pub mod cce;
pub mod eks;
pub mod gke;
#[cfg(not(target_arch = "wasm32"))]
pub mod manual;
pub mod rancher;
mod registry;
mod shared;
mod starters;
mod target;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
pub mod yandex;
pub mod yandex_managed;

pub use self::registry::*;
pub use self::starters::{Preset, Template};
pub use self::target::Target;

//! A cluster in words and pictures, for the page and the CLI alike.

pub mod account;
pub mod elsewhere;
#[cfg(any(test, target_arch = "wasm32"))]
pub mod picture;
#[cfg(any(test, target_arch = "wasm32"))]
pub mod row;
pub mod sheet;
pub mod summary;
pub mod workloads;

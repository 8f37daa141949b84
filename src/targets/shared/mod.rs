//! What several targets use.

pub mod amazon;
pub mod boot;
pub mod existing;
pub mod rke2;
pub mod setup;
pub mod takeover;
pub mod yandex;

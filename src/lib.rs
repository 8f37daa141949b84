//! Design Kubernetes clusters across zones, check them, and export Terraform.

mod analysis;
mod catalog;
mod check;
mod cluster;
mod design;
mod export;
mod layout;
mod targets;
mod terraform;
mod text;

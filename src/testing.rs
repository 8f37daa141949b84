//! Helpers for unit tests.

use crate::cluster::Cluster;
use crate::design::{Design, ReadError, parse};
use crate::targets::{self, Target};

pub fn read(text: &str) -> Result<Design, ReadError> {
    targets::read(&parse::parse(text)?)
}

pub fn cluster(design: &Design) -> Cluster {
    Cluster::with_embedded_catalog(design.clone())
}

/// A target's templates, and its designs in `tests/designs`.
pub fn fixtures(target: &Target) -> Vec<Design> {
    let entries = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/designs")).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect();
    paths.sort();
    let designs = paths.iter().map(|path| read(&std::fs::read_to_string(path).unwrap()).unwrap());
    let own = designs.filter(|design| design.dialect.target == target.id());
    target.templates.iter().map(|template| template.design()).chain(own).collect()
}

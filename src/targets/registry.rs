//! The list of targets. Tests, benchmarks, the CLI and the page all derive theirs from it.

use crate::cluster::Cluster;
use crate::cluster::setup::NodeSetup;
use crate::import::{Claims, Importers};

/// Hands the names of the targets' modules to another macro. The first one's example is what a new visitor sees.
macro_rules! with_targets {
    ($then:ident) => {
        $then! { gke, aws, rancher, yandex, eks, cce, aks, yandex_managed, }
    };
}
#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) use with_targets;

macro_rules! lists {
    ($($module:ident,)*) => {
        /// The page has a list of its own, since using this one would put every target into the first download.
        #[cfg(any(test, not(target_arch = "wasm32")))]
        pub static TARGETS: &[&super::Target] = &[$(&super::$module::TARGET),*];

        /// Apart from the importers, so that the page can tell a file's kind without their code.
        pub static CLAIMS: Claims = Claims(&[$(super::$module::import::IMPORTER.api_groups),*]);

        pub static IMPORTERS: Importers = Importers {
            each: &[$(&super::$module::import::IMPORTER),*],
            platforms: &[$(&super::$module::platform::PLATFORM),*],
            claims: &CLAIMS,
        };

        /// Apart from the targets, so that the page loads these with the scheduler.
        static SETUPS: &[(&str, &NodeSetup)] = &[$((super::$module::TARGET.id(), &super::$module::setup::SETUP)),*];
    };
}
with_targets!(lists);

pub fn setup(cluster: &Cluster) -> &'static NodeSetup {
    SETUPS.iter().find(|(id, _)| *id == cluster.facts.id()).expect("every target is registered").1
}

#[cfg(not(target_arch = "wasm32"))]
pub use self::linked::*;

/// For a program that holds every target and catalogue.
#[cfg(not(target_arch = "wasm32"))]
mod linked {
    use std::sync::Arc;

    use super::TARGETS;
    use crate::check::{self, Finding, Review};
    use crate::cluster::Cluster;
    use crate::design::{Design, ReadError, normalize};
    use crate::targets::Target;
    use crate::yaml::Node;

    pub fn find(id: &str) -> Option<&'static Target> {
        TARGETS.iter().copied().find(|target| target.id() == id)
    }

    pub fn of(design: &Design) -> &'static Target {
        find(design.dialect.target).expect("a design is read only for a registered target")
    }

    pub fn read(root: &Node) -> Result<Design, ReadError> {
        let ids: Vec<_> = TARGETS.iter().map(|target| target.id()).collect();
        TARGETS[normalize::target_of(root, &ids)?].read(root)
    }

    /// Every finding that the design does not accept, those about its workloads too.
    pub fn findings(cluster: &Cluster) -> Vec<Finding> {
        review(cluster, Vec::new()).open
    }

    /// `more` were found elsewhere, and the design may accept them like the others.
    pub fn review(cluster: &Cluster, mut more: Vec<Finding>) -> Review {
        let rules = of(&cluster.design).rules;
        more.extend(check::workloads::check(cluster, rules, super::setup(cluster)));
        check::review(cluster, rules, Some(&more))
    }

    pub fn cluster(design: Design) -> Cluster {
        let facts = of(&design).facts;
        let catalog = crate::catalog::embedded(facts.catalog, &design.region);
        Cluster::new(design, facts, Arc::new(catalog))
    }
}

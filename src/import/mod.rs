//! Reads a design from Terraform or YAML files. Each target's importer knows its cloud; this knows none.

mod claims;
mod documents;
mod draft;
mod embedded;
mod files;
mod fold;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod fuzz;
mod imported;
mod names;
pub mod nodes;
mod options;
pub mod roles;
#[cfg(any(test, target_arch = "wasm32"))]
mod roots;
mod sheet;
pub mod snapshot;
#[cfg(all(test, not(target_arch = "wasm32")))]
pub mod tests;
mod unread;

pub use self::claims::Claims;
pub use self::documents::yaml;
pub use self::draft::{Draft, Part};
#[cfg(target_arch = "wasm32")]
pub use self::files::is_relevant;
pub use self::files::{MAX_BYTES, is_source, is_terraform, is_tfvars, var_files, with_plain_ending};
pub use self::imported::Imported;
use self::names::Names;
use self::nodes::{Nodes, Platform};
pub use self::sheet::{Absent, Note, NoteKind, Sheet, total};
pub use self::snapshot::Snapshot;
use crate::catalog::Catalog;
use crate::cluster::Facts;
use crate::design::Design;
use crate::design::field::Field;
use crate::terraform::eval::{self, Config, Failure, Inputs, Knowledge, Origin, Place, StandIn, Value};
use crate::terraform::state;
use crate::text::{listed, quoted};

pub const ADDRESS_WARNING: &str = "An export of this design builds a second cluster, and takes over nothing that is \
                                   running. Do not apply it to the old state: its resource addresses differ, so it \
                                   would destroy the cluster and create another.";

/// In its place, for a design with `existing_cluster` that adopts nothing.
pub const POOLS_WARNING: &str = "An export of this design adds a second set of pools to the cluster, and takes over none that \
                                 is running. Do not apply it to the old state: it would destroy the pools that are there.";

/// Every target's importer.
pub struct Importers {
    pub each: &'static [&'static Importer],
    /// In the same order.
    pub platforms: &'static [&'static Platform],
    pub claims: &'static Claims,
}

pub struct Importer {
    pub facts: &'static Facts,
    /// A sound design, which gives the stand-ins for what the files do not settle.
    pub example: fn() -> Design,
    /// The YAML documents that it reads, by what their `apiVersion` has before the slash.
    pub api_groups: &'static [&'static str],
    pub stand_ins: &'static [&'static StandIn],
    /// Data sources that list the region's zones, each with the attribute that holds them.
    pub zone_lookups: &'static [(&'static str, &'static str)],
    /// The options of a group in which it records what an export needs to take a running pool over, if it can.
    /// The first names the pool.
    pub adoption: &'static [Field],
    /// It takes plain machines for a cluster, so it yields to any other importer that finds one on the same cloud.
    pub is_fallback: bool,
    /// The clusters of this target, in a fixed order.
    pub find: fn(&Config) -> Vec<Found>,
    /// Sets what the files say. The name, the region and `kubernetes`, if left unset, are taken care of.
    pub read: fn(&Config, &Found, &mut Draft),
}

/// A cluster in a configuration.
#[derive(Clone, Debug)]
pub struct Found {
    pub name: Value,
    /// What to call it where its name is unknown: the resource's label.
    pub label: String,
    pub region: Value,
    /// The position in `Config::resources` of the cluster's own resource, if it has one.
    pub anchor: Option<usize>,
}

impl Found {
    fn title(&self) -> String {
        self.name.text().filter(|name| !name.is_empty()).unwrap_or_else(|| self.label.clone())
    }
}

/// Which cluster will be read, which says which catalogue is needed.
pub struct Survey {
    /// Every cluster in the files, by the names that choose them.
    pub clusters: Vec<String>,
    pub chosen: usize,
    pub facts: &'static Facts,
    pub region: String,
    /// `None` for code.
    pub snapshot: Option<Snapshot>,
    /// Whether a state or a plan has user data without its text.
    pub lacks_user_data: bool,
    guesses: Vec<(Place, String)>,
    nodes: Option<Nodes>,
    importers: &'static Importers,
    importer: &'static Importer,
    /// Its position among the importer's own clusters.
    position: usize,
    /// As evaluated with no lookup answered.
    config: Config,
}

impl Importers {
    fn evaluate(
        &self,
        inputs: &Inputs,
        lookups: Vec<(&'static str, &'static str, Vec<String>)>,
    ) -> Result<Config, Failure> {
        let stand_ins = self.each.iter().flat_map(|importer| importer.stand_ins).copied().collect();
        let mut config = eval::evaluate(inputs, &Knowledge { stand_ins, lookups })?;
        documents::add(inputs, self.claims, &mut config)?;
        embedded::add(self.claims, &mut config);
        Ok(config)
    }

    /// Finds the clusters, and chooses the one named, or else the first.
    pub fn survey(&'static self, inputs: &Inputs, cluster: Option<&str>) -> Result<Survey, Failure> {
        let snapshot = Snapshot::among(inputs)?;
        let (mut found, mut nodes) = (Vec::new(), None);
        let state::Read { config, guesses, lacks_user_data } = match snapshot {
            Some((Snapshot::Nodes, path, text)) => {
                let (at, listed) = Nodes::read(path, text, self.platforms)?;
                found.push((self.each[at], (0, nodes.insert(listed).found())));
                state::Read::default()
            }
            Some((_, path, text)) => {
                let mut read = state::read(path, text)?;
                embedded::add(self.claims, &mut read.config);
                read
            }
            None => state::Read { config: self.evaluate(inputs, Vec::new())?, ..Default::default() },
        };
        for importer in self.each {
            found.extend((importer.find)(&config).into_iter().enumerate().map(|each| (*importer, each)));
        }
        let claimed: Vec<_> = found.iter().filter(|(by, _)| !by.is_fallback).map(|(by, _)| by.facts.catalog).collect();
        found.retain(|(by, _)| !by.is_fallback || !claimed.contains(&by.facts.catalog));
        let mut names = Names::default();
        let titles = found.iter().map(|(_, (_, each))| each.title());
        let clusters: Vec<_> =
            titles.zip(1..).map(|(title, ordinal)| names.claim(&title, &format!("{title}-"), ordinal)).collect();
        let Some(chosen) = clusters.iter().position(|name| cluster.is_none_or(|wanted| wanted == name)) else {
            return Err(Failure::new(match cluster.filter(|_| !clusters.is_empty()) {
                Some(wanted) => format!("There is no cluster {}. Use {}.", quoted(wanted), listed(&clusters, "or")),
                None => nothing_found(&config),
            }));
        };
        let (importer, (position, each)) = &found[chosen];
        let region = each.region.text().filter(|region| !region.is_empty());
        let region = region.unwrap_or_else(|| (importer.example)().region);
        Ok(Survey {
            clusters,
            chosen,
            facts: importer.facts,
            importers: self,
            region,
            snapshot: snapshot.map(|(snapshot, ..)| snapshot),
            lacks_user_data,
            guesses,
            nodes,
            importer,
            position: *position,
            config,
        })
    }
}

fn nothing_found(config: &Config) -> String {
    let kinds = config.resources.iter().map(|resource| match resource.value.get("source").text() {
        // A source address can hold a credential.
        Some(source) if resource.kind == "module" && !source.contains('@') => format!("module {}", quoted(&source)),
        _ => resource.kind.clone(),
    });
    let kinds = kinds.filter(|kind| !kind.starts_with("data.") && !kind.starts_with("provider.")).take(200);
    let seen = match &crate::text::distinct(kinds)[..] {
        [] if config.origin != Origin::Code => "It has no resources.".into(),
        [] => "It has no resources; the root module may be in another folder.".into(),
        kinds => format!("It has {}.", listed(&kinds[..kinds.len().min(8)], "and")),
    };
    format!("No Kubernetes cluster of a supported kind was found. {seen}")
}

impl Survey {
    /// `catalog` is that of [`Self::facts`] and [`Self::region`].
    pub fn read(&self, inputs: &Inputs, catalog: &Catalog) -> Result<Imported, Failure> {
        if let Some(obstacle) = self.obstacle_to_adoption().filter(|_| inputs.adopts) {
            return Err(Failure::new(obstacle));
        }
        let answered = self.with_zones(inputs, catalog).transpose()?;
        let config = answered.as_ref().unwrap_or(&self.config);
        let found = self.nodes.as_ref().map(Nodes::found);
        let found = found.or_else(|| (self.importer.find)(config).into_iter().nth(self.position));
        let found = found.ok_or_else(|| Failure::new("The cluster depends on a lookup that cannot be answered."))?;
        let mut draft = Draft::new(self.importer, catalog, &self.region, &found);
        draft.adopts = inputs.adopts;
        match &self.nodes {
            Some(nodes) => nodes.describe(self.facts, &mut draft),
            None => (self.importer.read)(config, &found, &mut draft),
        }
        for other in self.clusters.iter().filter(|name| **name != self.clusters[self.chosen]) {
            draft
                .cluster
                .leave_out(&Value::default(), format!("the cluster {}; choose it to import it", quoted(other)));
        }
        for (place, text) in self.guesses.iter().cloned().chain(self.default_workspace(inputs)) {
            draft.cluster.notes.push(Note::plain(NoteKind::Assumed, Some(place), text));
        }
        draft.finish(config, &found)
    }

    /// Why the running pools cannot be taken over, if they cannot.
    pub fn obstacle_to_adoption(&self) -> Option<String> {
        const REMEDY: &str = "Import the state, as `terraform state pull` prints it.";
        match self.snapshot {
            _ if self.importer.adoption.is_empty() => Some(format!(
                "The nodes of a {} cluster cannot be taken over. Import it without adopting, to design a second cluster.",
                quoted(self.facts.id())
            )),
            Some(Snapshot::State) => None,
            Some(other) => Some(format!("Pools cannot be taken over from a {}. {REMEDY}", other.noun())),
            None => Some(format!("Pools cannot be taken over from code, which lacks the cloud's ids. {REMEDY}")),
        }
    }

    /// The first use of the workspace's name, if none was given.
    fn default_workspace(&self, inputs: &Inputs) -> Option<(Place, String)> {
        let uses = |line: &str| {
            !line.trim_start().starts_with(['#', '/'])
                && ["terraform.workspace", "tofu.workspace"].iter().any(|it| line.contains(it))
        };
        let mut code = inputs.files.iter().filter(|(path, _)| self.snapshot.is_none() && is_terraform(path));
        let place = code
            .find_map(|(path, text)| Some(Place { file: (&**path).into(), line: text.lines().position(uses)? + 1 }));
        let text = "the workspace is \"default\", since the code depends on it and none was named";
        place.filter(|_| inputs.workspace.is_none()).map(|place| (place, text.into()))
    }

    /// Evaluates again with the region's zones as the answer, if the files look them up.
    fn with_zones(&self, inputs: &Inputs, catalog: &Catalog) -> Option<Result<Config, Failure>> {
        if self.snapshot.is_some() {
            return None;
        }
        let zones = draft::zones_to_assume(catalog, &self.region);
        let asked = self.importer.zone_lookups.iter().filter(|(kind, _)| self.config.of_kind(&[kind]).next().is_some());
        let answers: Vec<_> = asked.map(|(kind, key)| (*kind, *key, zones.clone())).collect();
        (!answers.is_empty()).then(|| self.importers.evaluate(inputs, answers))
    }
}

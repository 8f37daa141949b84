//! What an import could not know, for the checks that must not pass on it.

use super::judge::IN_USER_DATA;
use super::{Evidence, HIDDEN_FROM_NODES};
use crate::check::doubts::Doubts;
use crate::cluster::Cluster;
use crate::design::{Path, Pattern};
use crate::import::{NoteKind, Snapshot};

impl Evidence {
    /// `notes` are those of the import that are about a field.
    pub fn doubts(&self, cluster: &Cluster, notes: &[(NoteKind, Path)]) -> Doubts {
        let of_kind = |wanted| notes.iter().filter(move |(kind, _)| *kind == wanted).map(|(_, path)| path.clone());
        let mut doubts = Doubts {
            unknown: of_kind(NoteKind::Placeholder).chain(of_kind(NoteKind::LeftOut)).collect(),
            assumed: of_kind(NoteKind::Assumed).collect(),
            unseen: Vec::new(),
        };
        // Where the files give no range, the cloud chooses one, and not by a design's defaults.
        if cluster.design.makes_cluster() {
            doubts.unseen.push(Pattern("network.cidr network.services"));
            doubts.unseen.extend(cluster.design.dialect.pods.map(|_| Pattern("network.pods")));
        }
        // An importer may read the ranges only of an API that it takes for public.
        if doubts.unknown.contains(&Path::of("access.api")) {
            doubts.unseen.push(Pattern("access.api_cidrs"));
        }
        if self.snapshot == Some(Snapshot::Nodes) {
            doubts.unseen.push(Pattern(HIDDEN_FROM_NODES));
        }
        if self.lacks_user_data && cluster.facts.managed().is_none() {
            doubts.unseen.push(IN_USER_DATA);
        }
        doubts
    }
}

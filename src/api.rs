//! The library's public face. Everything here is kept in every later release, so it is small.

use crate::check::{self, Severity};
use crate::cluster::Cluster;
use crate::design::layers::{Fault, Layers, Source};
use crate::design::{ReadError, link, parse};
use crate::export::{Export, Format};
use crate::targets::{self, Target};

/// A cluster design, with the catalogue of its cloud and region.
#[derive(Debug)]
pub struct Design {
    pub(crate) target: &'static Target,
    pub(crate) cluster: Cluster,
    pub(crate) layers: Layers,
}

/// Something that the cloud would refuse, that would hurt, or that is worth knowing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The rule's code, which stays the same in every release.
    pub code: &'static str,
    /// How much it matters.
    pub severity: Severity,
    /// The field at fault, such as `groups.web.boot_disk.size_gb`.
    pub path: String,
    /// Its line, counted from 1; `None` for a link.
    pub line: Option<usize>,
    /// The values and the consequence.
    pub message: String,
}

impl Design {
    /// Reads YAML, JSON or a share link. An unwise design still loads, and has [`findings`](Self::findings).
    ///
    /// It opens no file, so it refuses a design that `extends` another.
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        Self::alone(Source { name: String::new(), text: text.into() })
    }

    pub(crate) fn alone(source: Source) -> Result<Self, ReadError> {
        let root = if link::is_link(&source.text) { link::unpack(&source.text)? } else { parse(&source.text)? };
        Self::of(Layers::alone(source, root)).map_err(|fault| fault.error)
    }

    pub(crate) fn of(layers: Layers) -> Result<Self, Fault> {
        let design = targets::read(layers.root()).map_err(|error| layers.blame(error))?;
        Ok(Self { target: targets::of(&design), cluster: targets::cluster(design), layers })
    }

    /// Every finding that the design does not accept, worst first. If it has workloads, this places them.
    pub fn findings(&self) -> Vec<Finding> {
        targets::findings(&self.cluster).iter().map(|finding| self.describe(finding)).collect()
    }

    /// The files of one format, or `None` if the design's target has no such format.
    ///
    /// It exports a design with errors too, so look at the findings first. Past the limit on size, it has a
    /// [`refusal`](Export::refusal) and no files.
    pub fn export(&self, format: Format) -> Option<Export> {
        let export = self.target.export(&self.cluster, format)?;
        Some(export.with_design_text(|| self.layers.whole_text(&self.cluster.design)))
    }

    /// The link that opens this design in the page at `base`.
    ///
    /// It holds the whole design, a pasted secret too, so look at the findings first.
    pub fn link(&self, base: &str) -> String {
        format!("{}{}", base.split('#').next().unwrap_or(base), link::fragment(&self.cluster.design))
    }

    fn describe(&self, finding: &check::Finding) -> Finding {
        Finding {
            code: finding.rule.code,
            severity: finding.severity,
            path: finding.path.spell(&self.cluster.design),
            line: self.layers.locate(&finding.path).line,
            message: finding.message(),
        }
    }
}

//! The files of each export format.

mod child;
mod child_readme;
mod inputs;
pub mod manifest;
mod module;
mod partial;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod properties;
mod readme;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod references;
mod size;
mod skeleton;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

pub use self::child::refuse_names;
pub use self::module::{Guide, Module};
pub use self::partial::Partial;
use self::skeleton::{HCL, TF_JSON, root_module};
use crate::cluster::Cluster;
use crate::cluster::marks::Marks;
use crate::terraform::Expr;

pub const DESIGN_FILE: &str = "zonewright.yaml";
pub const MANIFESTS_FILE: &str = "karpenter.yaml";

/// What to export a design as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A whole Terraform root module.
    Hcl,
    /// The same module in Terraform's JSON syntax.
    TfJson,
    /// Variables, in HCL and in JSON, for the public module that the target grew from.
    Tfvars,
    /// The input of the cloud's own tool, such as `yc` or eksctl.
    Native,
    /// The design itself.
    Yaml,
    /// The design itself.
    Json,
    /// A Terraform child module, without provider blocks, whose `name` is an input.
    Module,
}

impl Format {
    pub(crate) const ALL: [Self; 7] =
        [Self::Hcl, Self::TfJson, Self::Module, Self::Tfvars, Self::Native, Self::Yaml, Self::Json];

    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Hcl => "hcl",
            Self::TfJson => "tf-json",
            Self::Module => "module",
            Self::Tfvars => "tfvars",
            Self::Native => "native",
            Self::Yaml => "yaml",
            Self::Json => "json",
        }
    }

    /// Whether a file of an earlier export is stale when this format no longer writes it.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn replaces(self, name: &str) -> bool {
        let is_tfvars = name.ends_with(".tfvars") || name.ends_with(".tfvars.json");
        let is_native = name.ends_with(".yaml") && ![DESIGN_FILE, MANIFESTS_FILE].contains(&name);
        match self {
            Self::Hcl | Self::TfJson | Self::Module => !is_tfvars && !is_native && name != "zonewright.json",
            Self::Tfvars => is_tfvars,
            Self::Native => is_native,
            Self::Yaml | Self::Json => false,
        }
    }

    /// Whether it is the design and nothing more.
    pub(crate) fn is_design(self) -> bool {
        matches!(self, Self::Yaml | Self::Json)
    }
}

/// The result of an export.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Export {
    /// The same design always gives the same files, but for its own comments and layout in `zonewright.yaml`.
    pub files: Vec<File>,
    /// One line for each setting that the format cannot carry, with the reason.
    pub left_out: Vec<String>,
    /// Why there are no files: the design is past the limit on the size of Terraform.
    pub refusal: Option<String>,
}

impl Export {
    fn refused(refusal: String) -> Self {
        Self { refusal: Some(refusal), ..Self::default() }
    }

    /// With the design as its author wrote it, where that is known.
    pub(crate) fn with_design_text(mut self, text: impl FnOnce() -> Option<String>) -> Self {
        if let Some(file) = self.files.iter_mut().find(|file| file.name == DESIGN_FILE)
            && let Some(text) = text()
        {
            file.text = text;
        }
        self
    }
}

/// One file of an export.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct File {
    /// A bare file name.
    pub name: String,
    /// Its contents.
    pub text: String,
}

impl File {
    pub(crate) fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }
}

/// How a target writes each format.
#[derive(Debug)]
pub struct Exporter {
    pub module: fn(&Cluster) -> Module,
    /// Puts the design's own tags on each resource that takes them.
    pub tag: fn(&Cluster, &mut Module),
    /// Gives or checks in a child module what a root module's provider block sets.
    pub child: fn(&Cluster, &mut Module),
    /// Variables for the public module that the target grew from.
    pub tfvars: Option<fn(&Cluster) -> Partial>,
    /// The input of the cloud's own tool.
    pub native: Option<fn(&Cluster) -> Partial>,
}

/// The part of it that writes a root module.
#[derive(Clone, Copy)]
pub struct RootExporter {
    module: fn(&Cluster) -> Module,
    tag: fn(&Cluster, &mut Module),
}

/// Which formats it has.
#[derive(Clone, Copy)]
pub struct Formats {
    has_tfvars: bool,
    has_native: bool,
}

impl Formats {
    pub fn iter(self) -> impl Iterator<Item = Format> {
        Format::ALL.into_iter().filter(move |format| match format {
            Format::Tfvars => self.has_tfvars,
            Format::Native => self.has_native,
            _ => true,
        })
    }
}

impl Exporter {
    pub const fn root(&self) -> RootExporter {
        RootExporter { module: self.module, tag: self.tag }
    }

    pub const fn formats(&self) -> Formats {
        Formats { has_tfvars: self.tfvars.is_some(), has_native: self.native.is_some() }
    }

    /// `None` where the target has no such format.
    pub fn export(&self, cluster: &Cluster, format: Format) -> Option<Export> {
        if !matches!(format, Format::Hcl | Format::TfJson | Format::Module) {
            return self.written(cluster, format);
        }
        let export = size::foreseen(&cluster.design).map(|()| self.written(cluster, format).unwrap_or_default());
        let export = export.and_then(|export| size::measured(&export.files).map(|()| export));
        Some(export.unwrap_or_else(Export::refused))
    }

    fn written(&self, cluster: &Cluster, format: Format) -> Option<Export> {
        let only = |file: File| Export { files: vec![file], ..Export::default() };
        let design = || File::new(DESIGN_FILE, cluster.design.to_yaml());
        Some(match format {
            Format::Hcl => root_module(cluster, self.root().resolved(cluster), HCL, design(), &|_| true),
            Format::TfJson => root_module(cluster, self.root().resolved(cluster), TF_JSON, design(), &|_| true),
            Format::Module => child::export(self, cluster, design()),
            Format::Tfvars => (self.tfvars?)(cluster).into_export(cluster),
            Format::Native => (self.native?)(cluster).into_export(cluster),
            Format::Yaml => only(design()),
            Format::Json => only(File::new("zonewright.json", cluster.design.to_json())),
        })
    }
}

impl RootExporter {
    fn tagged(&self, cluster: &Cluster) -> Module {
        let mut module = (self.module)(cluster);
        if !cluster.design.tags.is_empty() {
            (self.tag)(cluster, &mut module);
        }
        module
    }

    fn resolved(&self, cluster: &Cluster) -> Module {
        if cluster.design.variables().is_empty() {
            return self.tagged(cluster);
        }
        let marks = Marks::new(&cluster.design);
        let mut module = self.tagged(&cluster.with_variables_as(&marks));
        inputs::resolve(cluster, &marks, &mut module, &|_| Expr::Null);
        module
    }

    /// The `hcl` export for a live view, in which the design's file and any that is not wanted may be empty. That is
    /// several times quicker, and needs no other format's code.
    #[cfg(target_arch = "wasm32")]
    pub fn hcl_in_part(&self, cluster: &Cluster, is_wanted: &dyn Fn(&str) -> bool) -> Export {
        match size::foreseen(&cluster.design) {
            Ok(()) => root_module(cluster, self.resolved(cluster), HCL, File::new(DESIGN_FILE, ""), is_wanted),
            Err(refusal) => Export::refused(refusal),
        }
    }
}

//! The files of each export format.

pub mod manifest;
mod partial;
pub mod picture;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod properties;
mod readme;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

pub use self::partial::Partial;
use crate::cluster::Cluster;
use crate::design::field::fields_of;
use crate::targets::Target;
use crate::terraform::{Block, Expr, hcl, json};

pub const DESIGN_FILE: &str = "zonewright.yaml";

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
}

impl Format {
    pub(crate) const ALL: [Self; 6] = [Self::Hcl, Self::TfJson, Self::Tfvars, Self::Native, Self::Yaml, Self::Json];

    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Hcl => "hcl",
            Self::TfJson => "tf-json",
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
        let is_native = name.ends_with(".yaml") && name != DESIGN_FILE;
        match self {
            Self::Hcl | Self::TfJson => !is_tfvars && !is_native && name != "zonewright.json",
            Self::Tfvars => is_tfvars,
            Self::Native => is_native,
            Self::Yaml | Self::Json => false,
        }
    }

    /// The formats that a target can be exported in.
    pub(crate) fn of(target: &Target) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|format| match format {
            Self::Tfvars => target.tfvars.is_some(),
            Self::Native => target.native.is_some(),
            _ => true,
        })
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
    /// The same design always gives the same files.
    pub files: Vec<File>,
    /// One line for each setting that the format cannot carry, with the reason.
    pub left_out: Vec<String>,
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

/// `None` where the target has no such format.
pub fn export(cluster: &Cluster, format: Format) -> Option<Export> {
    let only = |file: File| Export { files: vec![file], left_out: Vec::new() };
    let design = || File::new(DESIGN_FILE, cluster.design.to_yaml());
    Some(match format {
        Format::Hcl => root_module(cluster, HCL, design(), &|_| true),
        Format::TfJson => root_module(cluster, TF_JSON, design(), &|_| true),
        Format::Tfvars => (cluster.target.tfvars?)(cluster).into_export(cluster),
        Format::Native => (cluster.target.native?)(cluster).into_export(cluster),
        Format::Yaml => only(design()),
        Format::Json => only(File::new("zonewright.json", cluster.design.to_json())),
    })
}

/// The `hcl` export for a live view, in which the design's file and any that is not wanted may be empty. That is
/// several times quicker, and needs no other format's code.
pub fn hcl_in_part(cluster: &Cluster, is_wanted: &dyn Fn(&str) -> bool) -> Export {
    root_module(cluster, HCL, File::new(DESIGN_FILE, ""), is_wanted)
}

/// A file name's ending, and its printer.
type Syntax = (&'static str, fn(&[Block]) -> String);
const HCL: Syntax = ("tf", hcl::print);
const TF_JSON: Syntax = ("tf.json", json::print);

const GITIGNORE: &str = "\
# State and plans hold secrets, such as the token that lets a node join.
*.tfstate
*.tfstate.*
*.tfplan
tfplan
.terraform/
crash.log
kubeconfig*
";

fn root_module(
    cluster: &Cluster,
    (ending, print): Syntax,
    design_file: File,
    is_wanted: &dyn Fn(&str) -> bool,
) -> Export {
    let module = (cluster.target.module)(cluster);
    let (design, mut partial) = (&cluster.design, Partial::new(cluster, &[]));
    let options = fields_of(design.dialect.options).chain(fields_of(design.dialect.group_options));
    let current: Vec<_> = options.filter(|field| !field.retired).collect();
    partial.carry_options(design, &current, "It belongs to a retired product, and only the tfvars export carries it.");
    module.left_out.iter().for_each(|(path, reason)| partial.leave_out(path.clone(), reason));
    let left_out = partial.reasons(cluster);
    let blocks = || module.documents.iter().flat_map(|(_, blocks)| blocks);
    let required: Vec<_> =
        blocks().filter(|block| block.kind == "variable" && block.get("default").is_none()).collect();

    let file =
        |name: &str, write: &dyn Fn() -> String| File::new(name, if is_wanted(name) { write() } else { String::new() });
    let documents = module.documents.iter();
    let mut files: Vec<_> =
        documents.map(|(name, blocks)| file(&format!("{name}.{ending}"), &|| print(blocks))).collect();
    files.extend(module.assets.iter().map(|(name, text)| File::new(*name, text)));
    files.extend([
        File::new("terraform.tfvars.example", example_variables(&required)),
        file("README.md", &|| readme::write(cluster, &module.guide, &required, &left_out)),
        File::new(".gitignore", GITIGNORE),
        design_file,
    ]);
    Export { files, left_out }
}

fn description(variable: &Block) -> &str {
    match variable.get("description") {
        Some(Expr::Text(text)) => text,
        _ => "",
    }
}

fn example_variables(required: &[&Block]) -> String {
    if required.is_empty() {
        return "# Every variable of this module has a default. To change one, set it in terraform.tfvars.\n".into();
    }
    let mut text = String::from("# Copy this file to terraform.tfvars and fill it in.\n");
    for variable in required {
        let name = &variable.labels[0];
        let line = match variable.get("sensitive") {
            Some(_) => format!("# It is a secret: set TF_VAR_{name} in the environment."),
            None => format!("{name} = \"your-{}\"", name.replace('_', "-")),
        };
        text.push_str(&format!("\n# {}\n{line}\n", description(variable)));
    }
    text
}

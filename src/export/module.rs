//! The parts of a Terraform module, as a target supplies them.

use crate::design::Path;
use crate::terraform::{Block, Provider};

/// A part that is `None` is one that the target never has. One that is merely empty for this design still gets its
/// file, so that a target's file names are fixed.
#[derive(Debug, Default)]
pub struct Module {
    pub providers: Vec<Provider>,
    pub variables: Option<Vec<Block>>,
    pub network: Vec<Block>,
    /// Security groups, where they are not among the network's blocks.
    pub firewall: Option<Vec<Block>>,
    /// Roles and service accounts.
    pub identity: Option<Vec<Block>>,
    /// The control plane, or what all self-managed nodes share.
    pub cluster: Vec<Block>,
    /// The machines of every group.
    pub pools: Vec<Block>,
    /// Add-ons, where they are not among the cluster's blocks.
    pub addons: Option<Vec<Block>>,
    /// `import` blocks for pools that are running already. Only a root module can hold them.
    pub imports: Option<Vec<Block>>,
    pub outputs: Vec<Block>,
    /// Templates and scripts that the blocks read: each name with its text.
    pub assets: Vec<(&'static str, &'static str)>,
    /// Kubernetes objects, as YAML, for the user to apply afterwards.
    pub manifests: Option<String>,
    pub guide: Guide,
    /// Settings that this module cannot carry although the target has them, each with the reason.
    pub left_out: Vec<(Path, String)>,
}

impl Module {
    /// Every block but those of the providers.
    pub fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        let Self { variables, network, firewall, identity, cluster, pools, addons, imports, outputs, .. } = self;
        let optional = [variables, firewall, identity, addons, imports].into_iter().flatten();
        optional.chain([network, cluster, pools, outputs]).flatten()
    }

    pub fn resources_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        self.blocks_mut().filter(|block| block.kind == "resource")
    }
}

/// What the module's README says.
#[derive(Debug, Default)]
pub struct Guide {
    /// What must exist before an apply.
    pub needs: Vec<String>,
    /// Headings, each with its Markdown.
    pub sections: Vec<(&'static str, String)>,
}

//! What the two Yandex Cloud targets share.

pub mod child;
pub mod figures;
pub mod iam;
pub mod import;
pub mod limits;
pub mod network;
pub mod options;
pub mod platform;

use crate::cluster::{Cluster, Scope, Subnets, Unsupported};
use crate::diff::effect::{Case, Effect};
use crate::terraform::{Provider, Variable};

pub const USUAL_RANGE: &str = "10.0.0.0/16";
pub const SUBNETS: Subnets = Subnets { scope: Scope::Zone, widest: 16, narrowest: 28, reserved: 4 };

const NO_PUBLIC_SUBNETS: &str = "Yandex Cloud has no separate public subnets.";
pub const SPEED_FOLLOWS_SIZE: &str = "A Yandex disk's speed follows from its type and size.";
pub const GPU_TYPE: Unsupported =
    Unsupported { pattern: "groups.*.gpu.type", reason: "On Yandex Cloud the platform decides the GPU type." };
pub const IOPS: Unsupported = Unsupported { pattern: "groups.*.boot_disk.iops", reason: SPEED_FOLLOWS_SIZE };
pub const THROUGHPUT: Unsupported =
    Unsupported { pattern: "groups.*.boot_disk.throughput_mibps", reason: SPEED_FOLLOWS_SIZE };
pub const PUBLIC_CIDR: Unsupported =
    Unsupported { pattern: "network.subnets.*.public_cidr", reason: NO_PUBLIC_SUBNETS };
pub const PUBLIC_ID: Unsupported = Unsupported { pattern: "network.subnets.*.public_id", reason: NO_PUBLIC_SUBNETS };

pub const MAX_NAME: usize = 63;

pub const FOLDER: Variable = Variable::text("folder_id", "The folder that holds the cluster.");

pub fn provider(cluster: &Cluster) -> Provider {
    let endpoint = (cluster.design.region == "kz1").then_some("api.yandexcloud.kz:443");
    Provider::new("yandex-cloud/yandex", ">= 0.181, < 1.0")
        .configured(|block| block.set("folder_id", FOLDER.value()).set("endpoint", endpoint))
}

pub const LABELS_STAY: Effect =
    Effect::manual(&["Apply.", "Remove the label from the network and the other shared resources in the console."])
        .note("The provider keeps a resource's labels when the export names none.");

pub fn loses_last_label(case: &Case) -> bool {
    case.groups.is_none() && case.is("tags") && case.new.design.tags.is_empty()
}

//! The labels and taints that the platform puts on a node.

use crate::import::nodes::Platform;
use crate::targets::shared::yandex::platform::{GROUP_ID, describe_pool};

pub const PREEMPTIBLE: &str = "yandex.cloud/preemptible";

pub static PLATFORM: Platform = Platform {
    pool_labels: &[GROUP_ID],
    spot_labels: &[(PREEMPTIBLE, "true")],
    own_labels: "yandex.cloud node.kubernetes.io/node-problem-detector-ds-ready node.kubernetes.io/nvidia-device-plugin-ds-ready",
    pods_are_chosen: false,
    describe_pool,
    ..Platform::new(|node| node.label(GROUP_ID).is_some())
};

//! The labels and taints that the platform puts on a node.

use crate::import::nodes::{Node, Platform};
use crate::targets::shared::yandex::platform::{GROUP_ID, describe_pool};

pub static PLATFORM: Platform =
    Platform { own_labels: "yandex.cloud", pinned_build: Some("+rke2"), describe_pool, ..Platform::new(runs) };

/// Managed Kubernetes, whose nodes have a group's id, is not this target.
fn runs(node: &Node) -> bool {
    let is_there = node.zone().is_some_and(|zone| zone.starts_with("ru-central1-") || zone.starts_with("kz1-"));
    (is_there || node.provider_id.starts_with("yandex://")) && node.label(GROUP_ID).is_none()
}

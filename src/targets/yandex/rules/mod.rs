//! What Yandex Cloud takes and refuses.

mod api_address;
mod health;
mod image;
mod instance_group;
mod names;

use super::has_target_group;
use crate::check::kit::*;
use crate::cluster::limits::Limits;
use crate::targets::shared::rke2::rules as rke2;
use crate::targets::shared::yandex::limits::{self, LABELS};

const SOURCE: &str = "Yandex Cloud documentation and the instance group API";

pub static ALL: &[&Rule] = &[
    &rke2::VERSION,
    &rke2::SERVER_SIZE,
    &rke2::SERVER_TAINT,
    &rke2::NAMES,
    &rke2::CLOUD_INIT,
    &rke2::NOT_INSTALLED,
    &names::NAMES,
    &names::TEMPLATE,
    &names::METADATA,
    &instance_group::AUTOSCALER,
    &instance_group::LIMITS,
    &image::BOOT_DISK,
    &image::GPU_DRIVER,
    &image::TOO_OLD,
    &instance_group::ETCD_STRATEGY,
    &instance_group::IDLE,
    &health::CHECK,
    &health::FIRST_BOOT,
    &api_address::RULE,
];

pub static LIMITS: Limits = limits::LIMITS;

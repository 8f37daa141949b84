//! The rules that hold on every cloud, a file for each subject.

pub mod accept;
mod access;
mod addresses;
pub mod connected;
mod disks;
mod fields;
mod group_size;
pub mod labels;
mod machines;
mod names;
mod network;
pub mod pools;
mod prices;
mod quorum;
mod quotas;
mod roles;
mod scale;
pub mod secrets;
pub mod stand_ins;
mod upgrades;
pub mod variables;
mod versions;
mod zones;

use super::Rule;

/// Causes come before their consequences: a field keeps only its first error.
pub static SHARED: &[&Rule] = &[
    &fields::UNKNOWN_KEY,
    &variables::NAME,
    &stand_ins::EXPRESSION,
    &stand_ins::OTHER_REGION,
    &stand_ins::PLACEHOLDER,
    &fields::VALUE,
    &fields::UNSUPPORTED,
    &pools::RULE,
    &names::INVALID,
    &names::DUPLICATE,
    &zones::REGION,
    &zones::ZONE,
    &zones::CONTROL_PLANE,
    &roles::MANAGED,
    &roles::MISSING,
    &roles::NO_WORKERS,
    &roles::ALL_TAINTED,
    &roles::OPEN_GROUP_EMPTY,
    &group_size::ORDER,
    &group_size::TOO_LARGE,
    &group_size::UNEVEN,
    &quorum::MEMBERS,
    &quorum::ZONE_LOSS,
    &quorum::UNSTABLE,
    &quorum::ROLLOUT,
    &machines::UNKNOWN,
    &machines::SHAPE,
    &machines::NOT_SOLD,
    &machines::DEPRECATED,
    &disks::TYPE,
    &disks::SIZE,
    &disks::SMALL_BOOT,
    &disks::SPEED,
    &disks::DATA,
    &versions::INVALID,
    &versions::SUPPORT,
    &versions::SKEW,
    &network::RANGE,
    &network::SUBNET,
    &network::SERVICES,
    &network::OVERLAP,
    &network::DNS,
    &network::NAT,
    &scale::MAX_PODS,
    &scale::ENVELOPE,
    &addresses::PODS,
    &addresses::NODES,
    &labels::LABEL,
    &labels::RESERVED,
    &labels::TAINT,
    &labels::TAG,
    &upgrades::STALLED,
    &upgrades::DISRUPTIVE,
    &access::OPEN,
    &access::UNREACHABLE,
    &access::SSH_KEY,
    &quotas::RULE,
    &prices::RULE,
];

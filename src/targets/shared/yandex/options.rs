//! Settings of any VM's network interface.

use crate::design::field::Impact::Rolling;
use crate::design::field::{Field, Reach};

pub const PUBLIC_IP: Field =
    Field::flag("public_ip", "Public addresses", false).impact(Rolling).help("Gives each VM an internet address.");
pub const NETWORK_TYPE: Field = Field::choice("network_type", "Network type", &["STANDARD", "SOFTWARE_ACCELERATED"])
    .or_text("STANDARD")
    .impact(Rolling)
    .help("Acceleration handles traffic on extra cores, at a price.");
pub const SECURITY_GROUPS: Field = Field::texts("security_group_ids", "Further security groups")
    .id(Reach::Region)
    .help("Ids of your own groups, for example to admit ingress traffic.");

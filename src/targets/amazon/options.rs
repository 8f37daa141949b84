//! Settings that several AWS targets offer. Each target lists those that it has.

use crate::design::field::Field;
use crate::design::field::Impact::Rolling;

pub const ACCOUNT_ID: Field = Field::text("account_id", "Account id").help("Terraform then refuses any other account.");
pub const INTERNET_GATEWAY: Field = Field::text("internet_gateway_id", "Existing internet gateway")
    .help("For new public subnets in an existing VPC. By default the one attached to it.");

pub const IMAGE_ID: Field = Field::text("image_id", "AMI")
    .impact(Rolling)
    .help("One exact image, in place of the newest Ubuntu 24.04 for the machine's architecture.");
pub const SECURITY_GROUPS: Field = Field::texts("security_group_ids", "Further security groups")
    .impact(Rolling)
    .help("Ids of your own groups, for example to admit ingress traffic.");
pub const DISK_KEY: Field = Field::text("kms_key_id", "Disk key")
    .impact(Rolling)
    .help("The ARN of a KMS key. Without it, the account's default key encrypts the disks.");
pub const INSTANCE_REFRESH: Field = Field::flag("instance_refresh", "Replace nodes on change", true)
    .help("Rolls the group, without draining, when its template changes. Otherwise only new nodes get the change.");

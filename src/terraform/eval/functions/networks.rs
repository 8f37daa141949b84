//! The `cidr` functions.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use ipnet::IpNet;

use super::Needs::All;
use super::{Call, Function, MANY};
use crate::terraform::eval::Value;
use crate::terraform::eval::limits::{Outcome, Stop, error};

pub const FUNCTIONS: &[Function] = &[
    ("cidrcontains", 2, 2, All, |call| {
        let outer = network(&call[0])?;
        match call.text(1)?.parse::<IpAddr>() {
            Ok(address) => call.give(outer.contains(&address)),
            Err(_) => call.give(outer.contains(&network(&call[1])?)),
        }
    }),
    ("cidrhost", 2, 2, All, |call| {
        let (range, host) = (network(&call[0])?, i128::from(call[1].need_whole()?));
        let last = last_offset(range, range.prefix_len());
        let offset = if host < 0 { last.checked_sub((host + 1).unsigned_abs()) } else { Some(host.unsigned_abs()) };
        call.give(address(range, offset)?.to_string())
    }),
    ("cidrnetmask", 1, 1, All, |call| match network(&call[0])? {
        IpNet::V4(range) => call.give(range.netmask().to_string()),
        IpNet::V6(_) => error("only IPv4 has netmasks"),
    }),
    ("cidrsubnet", 3, 3, All, |call| {
        let range = network(&call[0])?;
        let length = longer(range, &call[1])?;
        let number = u128::try_from(call[2].need_whole()?).ok();
        let offset = number.and_then(|number| number.checked_mul(last_offset(range, length).saturating_add(1)));
        call.give(format!("{}/{length}", address(range, offset)?))
    }),
    ("cidrsubnets", 1, MANY, All, subnets),
];

fn network(value: &Value) -> Outcome<IpNet> {
    let range = value.need_text()?.parse::<IpNet>();
    range.map(|range| range.trunc()).or_else(|_| error("a string is not a range in CIDR notation"))
}

fn longer(range: IpNet, bits: &Value) -> Outcome<u8> {
    let length = u8::try_from(bits.need_index()?).ok().and_then(|bits| bits.checked_add(range.prefix_len()));
    length.filter(|length| *length <= range.max_prefix_len()).ok_or_else(no_room)
}

/// The offset of the last address under a prefix of this length.
fn last_offset(range: IpNet, length: u8) -> u128 {
    u128::MAX.checked_shr(u32::from(128 - range.max_prefix_len() + length)).unwrap_or(0)
}

fn address(range: IpNet, offset: Option<u128>) -> Outcome<IpAddr> {
    let offset = offset.filter(|offset| *offset <= last_offset(range, range.prefix_len())).ok_or_else(no_room)?;
    Ok(match range.network() {
        IpAddr::V4(first) => Ipv4Addr::from(u32::from(first) + offset as u32).into(),
        IpAddr::V6(first) => Ipv6Addr::from(u128::from(first) + offset).into(),
    })
}

fn no_room() -> Stop {
    Stop::Error("the range has no room for that".into())
}

fn subnets(call: &Call) -> Outcome {
    let (range, mut free, mut made) = (network(&call[0])?, Some(0_u128), Vec::new());
    for bits in &call.arguments[1..] {
        let length = longer(range, bits)?;
        let size = last_offset(range, length).saturating_add(1);
        let offset = free.and_then(|free| free.checked_next_multiple_of(size));
        made.push(format!("{}/{length}", address(range, offset)?));
        free = offset.and_then(|offset| offset.checked_add(size));
    }
    call.list(made)
}

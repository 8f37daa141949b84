//! How many nodes Rancher upgrades at once.

/// For a count or a percentage of `nodes`; `None` if the text is neither. Zero means all, and shares round up.
pub fn at_once(text: &str, nodes: u64) -> Option<u64> {
    let (digits, is_share) = text.strip_suffix('%').map_or((text, false), |digits| (digits, true));
    let number = u64::from(digits.parse::<u32>().ok().filter(|_| !digits.starts_with('+'))?);
    match (number, is_share) {
        (0, _) => Some(nodes),
        (101.., true) => None,
        (_, true) => Some((nodes * number).div_ceil(100)),
        (_, false) => Some(number.min(nodes)),
    }
}

#[cfg(test)]
mod tests {
    use super::at_once;

    #[test]
    fn counts_and_shares_become_nodes() {
        let texts = ["2", "9", "0", "10%", "50%", "100%", "101%", "-1", "+1", "1.5", "%"];
        let nodes = [Some(2), Some(5), Some(5), Some(1), Some(3), Some(5), None, None, None, None, None];
        assert_eq!(texts.map(|text| at_once(text, 5)), nodes);
    }
}

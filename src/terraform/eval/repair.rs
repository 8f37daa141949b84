//! Rewrites what Terraform takes or took and the parser does not. Every line keeps its number.

/// Terraform 0.11 wrote maps as blocks, with quoted keys and commas. Those become `name = {`.
pub fn map_blocks(text: &str) -> String {
    let mut lines: Vec<String> = text.split('\n').map(String::from).collect();
    let (mut opener, mut heredoc) = (None, None);
    for (number, line) in text.split('\n').map(str::trim).enumerate() {
        if let Some(end) = heredoc {
            heredoc = (line != end).then_some(end);
            continue;
        }
        heredoc = line.rsplit_once("<<").map(|(_, end)| end.trim_start_matches('-')).filter(|end| is_name(end));
        let mut entry = line;
        match line.split_once('{') {
            Some((name, rest)) if is_name(name.trim_end()) => (opener, entry) = (Some(number), rest.trim_start()),
            _ if line.ends_with('{') || line.starts_with('}') => opener = None,
            _ => {}
        }
        if let Some(opener) = opener.take_if(|_| is_map_entry(entry)) {
            lines[opener] = lines[opener].replacen('{', "= {", 1);
        }
        if line.ends_with('}') {
            opener = None;
        }
    }
    lines.join("\n")
}

fn is_map_entry(line: &str) -> bool {
    line.split_once('=').is_some_and(|(key, value)| {
        let key = key.trim_end();
        (key.len() > 1 && key.starts_with('"') && key.ends_with('"')) || (is_name(key) && value.ends_with("\","))
    })
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
}

/// An object may repeat a key, and the last one wins. Spells the key at `offset` in a way that the parser has not seen.
pub fn repeated_key(text: &str, offset: usize) -> Option<String> {
    let (before, rest) = text.split_at_checked(offset)?;
    let (key, after) = match rest.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"')?,
        None => rest.split_at(rest.find([' ', '\t', '=', ':'])?),
    };
    (rest.starts_with('"') || is_name(key)).then(|| format!("{before}([\"{key}\", {offset}][0]){after}"))
}

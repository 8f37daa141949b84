//! Reads one of a policy's rules.

use super::super::Clause;
use super::super::demand::Demand;
use super::super::selector::Selector;
use super::{advice, built_in, field, only_keys, required, shown, text, texts, values};
use crate::design::field::Kind;
use crate::design::format::Dialect;
use crate::text::secret::secret_in;
use crate::text::{flattened, is_alphanumeric, listed};
use crate::yaml::{Entry, Node, ReadError};

const DEMANDS: [&str; 5] = ["allow", "deny", "min", "max", "required"];
/// What a file that cannot be read is reported under.
const RESERVED: &str = "unreadable";

pub fn read(node: &Node, dialects: &[&Dialect], earlier: &[Clause]) -> Result<Clause, ReadError> {
    only_keys(node, "A rule", &[&["code", "field", "message", "targets"], &DEMANDS[..]].concat())?;
    let code = code(required(node, "This rule", "code")?, earlier)?;
    let entry = required(node, "This rule", "field")?;
    let at_field = |fault| ReadError::at(entry.line, fault);
    let field = field::parse(text(entry)?).map_err(at_field)?;
    let fits = match node.entry("targets") {
        Some(targets) => named_targets(targets, &field, entry, dialects)?,
        None => field::kinds(&field, dialects).map_err(at_field)?,
    };
    let (targets, kinds): (Vec<_>, Vec<_>) = fits.into_iter().unzip();
    let demand = demand(node, &field, &kinds, dialects)?;
    Ok(Clause { code, field, demand, message: message(node.entry("message"))?, targets })
}

/// Every output format prints it as it is, so it holds nothing that any of them would have to escape.
fn code(entry: &Entry, earlier: &[Clause]) -> Result<String, ReadError> {
    let code = text(entry)?;
    let fault = match () {
        _ if !(1..=64).contains(&code.len()) || !is_alphanumeric(code, "-_.") => {
            "cannot be a code. Use up to 64 letters, digits, dots, - and _"
        }
        _ if code == RESERVED || built_in().any(|(known, _)| known == code) => {
            "is the code of a built-in rule. Choose another, or raise that rule under `severity`"
        }
        _ if earlier.iter().any(|clause| clause.code == code) => "is the code of an earlier rule. Choose another",
        _ => return Ok(code.into()),
    };
    Err(ReadError::at(entry.line, format!("{} {fault}.", shown(code))))
}

/// Each has to have the field, since the rule would pass every design of one that does not.
fn named_targets(
    targets: &Entry,
    field: &Selector,
    field_entry: &Entry,
    dialects: &[&Dialect],
) -> Result<Vec<(&'static str, Kind)>, ReadError> {
    let mut fits = Vec::new();
    for (line, name) in texts(targets)? {
        let Some(dialect) = dialects.iter().find(|dialect| dialect.target == name) else {
            let ids: Vec<_> = dialects.iter().map(|dialect| dialect.target).collect();
            return Err(ReadError::at(line, format!("{} is not a target.{}", shown(name), advice(name, &ids))));
        };
        let on_target = |fault| ReadError::at(field_entry.line, format!("On {name}: {fault}"));
        fits.extend(field::kinds(field, &[dialect]).map_err(on_target)?);
    }
    Ok(fits)
}

fn demand(node: &Node, field: &Selector, kinds: &[Kind], dialects: &[&Dialect]) -> Result<Demand, ReadError> {
    let given: Vec<_> = DEMANDS.iter().filter_map(|key| node.entry(key)).collect();
    let entry = match given[..] {
        [only] => only,
        [] => return Err(ReadError::at(node.line, format!("This rule needs one of {}.", listed(DEMANDS, "or")))),
        [.., last] => {
            let keys = listed(given.iter().map(|entry| format!("`{}`", entry.key)), "and");
            return Err(ReadError::at(last.line, format!("This rule has {keys}. Write a rule for each.")));
        }
    };
    let subject = values::Subject { field, kinds, dialects };
    Ok(match entry.key.as_str() {
        "allow" => Demand::Allow(subject.entries(entry)?),
        "deny" => Demand::Deny(subject.entries(entry)?),
        "min" => Demand::Min(subject.limit(entry)?),
        "max" => Demand::Max(subject.limit(entry)?),
        _ if crate::design::normalize::flag(text(entry)?) == Some(true) => Demand::Required,
        _ => return Err(ReadError::at(entry.line, "`required` can only be true. Otherwise remove the rule.")),
    })
}

/// On one line.
fn message(entry: Option<&Entry>) -> Result<String, ReadError> {
    let Some(entry) = entry else { return Ok(String::new()) };
    let message = text(entry)?;
    if let Some(kind) = secret_in(message) {
        return Err(ReadError::at(entry.line, format!("{kind} is pasted into this message. Remove it.")));
    }
    Ok(flattened(message).split_whitespace().collect::<Vec<_>>().join(" "))
}

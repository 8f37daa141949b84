//! Taking over a pool that runs already, where a provider has one resource for each pool.

pub mod homes;
pub mod record;
pub mod steps;

use crate::design::Group;
use crate::design::field::Impact::ReplaceGroup;
use crate::design::field::{Field, Reach};
use crate::text::is_alphanumeric;

/// What `import --adopt` records.
pub const ADOPTION: &[Field] = &[ADOPTED_POOL, ADOPTED_FROM, ADOPTED_SETTINGS];
pub const ADOPTED_POOL: Field = Field::text("adopted_pool", "Adopted pool")
    .id(Reach::Region)
    .impact(ReplaceGroup)
    .help("The id of a running pool that the export takes over. Importing a state with --adopt sets it.");
pub const ADOPTED_FROM: Field = Field::text("adopted_from", "Adopted from")
    .id(Reach::Region)
    .help("The pool's old address, then in brackets how many instances its resource had, or inline.");
pub const ADOPTED_SETTINGS: Field = Field::pairs("adopted_settings", "Adopted settings")
    .id(Reach::Region)
    .help("What the running pool has, by the provider's names. Edits are checked against it, so leave it as it is.");

/// Ends the old address of a pool that has no resource of its own.
pub const INLINE: &str = "inline";

pub fn is_adopted(group: &Group) -> bool {
    group.options().changes(&ADOPTED_POOL)
}

/// An address without its instance keys, as `removed` takes it. `None` for text that is no address.
pub fn resource_of(address: &str) -> Option<String> {
    let (mut bare, mut in_key, mut in_quotes, mut is_escaped) = (String::new(), false, false, false);
    for letter in address.chars() {
        match letter {
            _ if letter.is_control() => return None,
            _ if is_escaped => is_escaped = false,
            '\\' if in_quotes => is_escaped = true,
            '"' if in_key => in_quotes = !in_quotes,
            '[' | ']' if !in_quotes => in_key = letter == '[',
            _ if !in_key => bare.push(letter),
            _ => {}
        }
    }
    bare.split('.').all(|name| is_alphanumeric(name, "-_")).then_some(bare)
}

//! Numbers the names that repeat.

use std::collections::BTreeMap;

/// The names handed out so far, each with the next number to try for a copy of it.
#[derive(Default)]
pub struct Names(BTreeMap<String, usize>);

impl Names {
    /// `wanted` if it is free, or else `stem` with the first free number from `least` on.
    pub fn claim(&mut self, wanted: &str, stem: &str, least: usize) -> String {
        let (mut name, mut number) = (wanted.to_owned(), self.0.get(wanted).map_or(least, |next| least.max(*next)));
        while self.0.contains_key(&name) {
            name = format!("{stem}{number}");
            number += 1;
        }
        self.0.insert(name.clone(), 0);
        self.0.insert(wanted.into(), number);
        name
    }
}

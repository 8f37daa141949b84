//! Patterns for names, keys and values, with the nearest spelling that fits.

use std::collections::BTreeMap;

use super::kit::*;
use crate::text::{is_slug, slug};

#[derive(Clone, Copy, Debug)]
pub struct Spelling {
    pub max: usize,
    pub fits: fn(&str) -> bool,
    /// Completes "It takes …".
    pub takes: &'static str,
}

/// A mapping with keys of the user's own choosing.
#[derive(Debug)]
pub struct Pairs {
    pub max: usize,
    pub key: Spelling,
    pub value: Spelling,
}

impl Spelling {
    pub const fn slug(max: usize) -> Self {
        Self { max, fits: is_slug, takes: "lower-case letters, digits and inner hyphens, starting with a letter" }
    }

    pub const fn any(max: usize) -> Self {
        Self { max, fits: |_| true, takes: "any text" }
    }

    pub fn allows(&self, text: &str) -> bool {
        text.chars().count() <= self.max && (self.fits)(text)
    }

    /// The least change that makes `text` fit. A slug comes last, since it loses most.
    pub fn mend(&self, text: &str) -> Option<String> {
        let trimmed = text.trim();
        let hyphenated = trimmed.replace(' ', "-");
        let tries =
            [hyphenated.clone(), crate::text::lower_case(&hyphenated), slug(trimmed, self.max).unwrap_or_default()];
        tries.into_iter().find(|mended| !mended.is_empty() && self.allows(mended))
    }

    /// Reports text that does not fit, without a fix.
    pub fn refuse<'a>(&self, report: &'a mut Report, path: Path, noun: &str, text: &str) -> &'a mut super::Finding {
        let (length, max) = (text.chars().count(), self.max);
        let (fault, detail) = match length > max {
            true => ("is too long", format!("It has {length} characters, and more than {max} are refused.")),
            false => ("is not valid", format!("It takes {}; anything else is refused.", self.takes)),
        };
        report.at(path, format!("{noun} {} {fault}", quoted(text))).because(detail)
    }

    pub fn check(&self, report: &mut Report, path: Path, noun: &str, text: &str) {
        if !self.allows(text) {
            self.refuse(report, path, noun, text).offer_text(self.mend(text).as_deref());
        }
    }
}

impl Pairs {
    pub fn check(&self, report: &mut Report, path: &Path, noun: &str, pairs: &BTreeMap<String, String>) {
        if pairs.len() > self.max {
            report
                .at(path.clone(), format!("{} entries in {} are too many", pairs.len(), path.field()))
                .because(format!("There is room for {} of your own, and more are refused.", self.max));
        }
        for (key, value) in pairs {
            if !self.key.allows(key) {
                let finding = self.key.refuse(report, path.key(key), &format!("{noun} key"), key);
                if let Some(mended) = self.key.mend(key).filter(|mended| !pairs.contains_key(mended)) {
                    let edits = [Edit::set(path.key(&mended), value.as_str()), Edit::Remove(path.key(key))];
                    finding.offer(format!("Use {mended}"), edits);
                }
            } else if !self.value.allows(value) {
                self.value.check(report, path.key(key), &format!("{noun} value"), value);
            }
        }
    }
}

/// A lower-case DNS name.
pub fn is_domain(text: &str) -> bool {
    let is_part = |part: &str| (1..=63).contains(&part.len()) && !part.starts_with('-') && !part.ends_with('-');
    text.len() <= 253 && crate::text::is_lower(text, "-.") && text.split('.').all(is_part)
}

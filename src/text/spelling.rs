//! Patterns for names, keys and values, with the nearest spelling that fits.

use super::{is_slug, slug};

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

    pub const fn word(max: usize) -> Self {
        let takes = "lower-case letters and digits, starting with a letter";
        Self { max, fits: |text| is_slug(text) && !text.contains('-'), takes }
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
        let slug = |text: &str| slug(text, self.max).unwrap_or_default();
        let joined = slug(&trimmed.replace(|letter: char| !letter.is_ascii_alphanumeric(), ""));
        let tries = [hyphenated.clone(), hyphenated.to_ascii_lowercase(), slug(trimmed), joined];
        tries.into_iter().find(|mended| !mended.is_empty() && self.allows(mended))
    }
}

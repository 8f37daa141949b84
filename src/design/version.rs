//! Kubernetes versions as people write them: `1.36`, `v1.36.3+rke2r1`, `1.36.3-gke.1480000`.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version<'a> {
    pub minor: u64,
    pub patch: Option<u64>,
    /// The distribution's own part, with its leading `+` or `-`.
    pub build: &'a str,
}

impl<'a> Version<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let text = text.strip_prefix('v').unwrap_or(text);
        let (numbers, build) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let number = |digits: &str| digits.parse::<u16>().ok().map(u64::from);
        let (minor, patch) = match numbers.split('.').collect::<Vec<_>>()[..] {
            ["1", minor] if build.is_empty() => (number(minor)?, None),
            ["1", minor, patch] => (number(minor)?, Some(number(patch)?)),
            _ => return None,
        };
        let is_plain = build.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte));
        is_plain.then_some(Self { minor, patch, build })
    }
}

/// For a cloud that chooses the patch itself: 1.36 for v1.36.3. Text that is no version stays as it is.
pub fn minor(version: &str) -> String {
    Version::parse(version).map_or_else(|| version.into(), |version| format!("1.{}", version.minor))
}

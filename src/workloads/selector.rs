//! Label selectors, written as for `kubectl --selector`.

use std::fmt;

use itertools::Itertools;

use super::{ANY, Labels};
use crate::text::is_alphanumeric;

/// Every requirement must hold, so one without any matches everything.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Selector(pub Vec<Requirement>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Requirement {
    pub key: String,
    pub test: Test,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    In(Vec<String>),
    NotIn(Vec<String>),
    Exists,
    Absent,
    Above(i64),
    Below(i64),
}

impl Selector {
    pub fn of_labels(labels: &Labels) -> Self {
        let equal =
            |(key, value): (&String, &String)| Requirement { key: key.clone(), test: Test::In(vec![value.clone()]) };
        Self(labels.iter().map(equal).collect())
    }

    pub fn parse(text: &str) -> Option<Self> {
        if text.trim() == ANY {
            return Some(Self::default());
        }
        let mut in_set = false;
        let parts = text.split(|letter| {
            in_set = letter == '(' || in_set && letter != ')';
            letter == ',' && !in_set
        });
        parts.map(|part| Requirement::parse(part.trim())).collect::<Option<_>>().map(Self)
    }

    pub fn matches(&self, labels: &Labels) -> bool {
        self.0.iter().all(|requirement| requirement.matches(labels))
    }
}

impl Requirement {
    fn parse(text: &str) -> Option<Self> {
        let word = |text: &str| is_alphanumeric(text.trim(), "-_./").then(|| text.trim().to_owned());
        let set = |text: &str| {
            text.trim().strip_prefix('(')?.strip_suffix(')')?.split(',').map(word).collect::<Option<Vec<_>>>()
        };
        if let Some(key) = text.strip_prefix('!') {
            return Some(Self { key: word(key).filter(|key| !key.is_empty())?, test: Test::Absent });
        }
        let (key, rest) = text.split_at(text.find([' ', '=', '!', '<', '>']).unwrap_or(text.len()));
        let rest = rest.trim();
        let operator = ["==", "=", "!=", ">", "<", "in", "notin"].into_iter().find(|sign| rest.starts_with(sign));
        let operand = &rest[operator.map_or(0, str::len)..];
        let test = match operator {
            Some("==" | "=") => Test::In(vec![word(operand)?]),
            Some("!=") => Test::NotIn(vec![word(operand)?]),
            Some(">") => Test::Above(operand.trim().parse().ok()?),
            Some("<") => Test::Below(operand.trim().parse().ok()?),
            Some("in") => Test::In(set(operand)?),
            Some(_) => Test::NotIn(set(operand)?),
            None => rest.is_empty().then_some(Test::Exists)?,
        };
        Some(Self { key: word(key).filter(|key| !key.is_empty())?, test })
    }

    pub fn matches(&self, labels: &Labels) -> bool {
        self.test.takes(labels.get(&self.key))
    }
}

impl Test {
    /// `None` for a label that is missing.
    pub fn takes(&self, value: Option<&String>) -> bool {
        let number = || value.and_then(|value| value.parse::<i64>().ok());
        match self {
            Self::In(values) => value.is_some_and(|value| values.contains(value)),
            Self::NotIn(values) => value.is_none_or(|value| !values.contains(value)),
            Self::Exists => value.is_some(),
            Self::Absent => value.is_none(),
            Self::Above(bound) => number().is_some_and(|number| number > *bound),
            Self::Below(bound) => number().is_some_and(|number| number < *bound),
        }
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() { f.write_str(ANY) } else { write!(f, "{}", self.0.iter().format(",")) }
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = &self.key;
        match &self.test {
            Test::In(values) if values.len() == 1 => write!(f, "{key}={}", values[0]),
            Test::NotIn(values) if values.len() == 1 => write!(f, "{key}!={}", values[0]),
            Test::In(values) => write!(f, "{key} in ({})", values.join(",")),
            Test::NotIn(values) => write!(f, "{key} notin ({})", values.join(",")),
            Test::Exists => f.write_str(key),
            Test::Absent => write!(f, "!{key}"),
            Test::Above(bound) => write!(f, "{key}>{bound}"),
            Test::Below(bound) => write!(f, "{key}<{bound}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_operator_is_read_matched_and_written_back() {
        let labels = Labels::from([("app", "api"), ("cores", "8"), ("blank", "")].map(|(k, v)| (k.into(), v.into())));
        let matching = ["*", "app=api", "app in (api,site),!gone", "gone!=a", "gone notin (a,b)", "cores>4", "blank="];
        let failing = ["app=site", "app=api,gone", "app notin (api,site)", "!app", "cores<8", "app>1", "gone="];
        for (texts, expected) in [(matching, true), (failing, false)] {
            for text in texts {
                let selector = Selector::parse(text).unwrap();
                assert_eq!((selector.matches(&labels), selector.to_string().as_str()), (expected, text));
            }
        }
        assert_eq!(Selector::parse(" app == api , a in ( b, c ) "), Selector::parse("app=api,a in (b,c)"));
    }

    #[test]
    fn broken_text_is_refused() {
        for text in ["", "app: api", "app in api", "a in (b", "=b", "a=b,", "a>b", "a b", "!", "a=b c"] {
            assert_eq!(Selector::parse(text), None, "{text}");
        }
    }
}

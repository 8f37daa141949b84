//! Values. Text is always escaped when printed; code is a different kind, made only in this folder.

use std::borrow::Cow;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::hcl::inline;

#[derive(Clone, Debug)]
pub enum Expr {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    Code(Code),
    /// Text and interpolations, joined.
    Template(Vec<Expr>),
    List(Vec<Expr>),
    Object(Vec<(String, Expr)>),
    Call(&'static str, Vec<Expr>),
}

/// A reference, a keyword or an operation, printed as it is. A target cannot write one by hand.
#[derive(Clone, Debug)]
pub struct Code(pub(super) Cow<'static, str>);

pub const EACH_KEY: Expr = Expr::Code(Code(Cow::Borrowed("each.key")));
pub const EACH_VALUE: Expr = Expr::Code(Code(Cow::Borrowed("each.value")));
pub const COUNT_INDEX: Expr = Expr::Code(Code(Cow::Borrowed("count.index")));

pub(super) fn code(code: impl Into<Cow<'static, str>>) -> Expr {
    Expr::Code(Code(code.into()))
}

/// No operator adds brackets, so a term may not be an [`at_most`] or a [`conditional`].
pub fn sum(terms: &[Expr]) -> Expr {
    code(terms.iter().map(inline).join(" + "))
}

pub fn at_most(value: &Expr, limit: u64) -> Expr {
    code(format!("{} <= {limit}", inline(value)))
}

pub fn conditional(condition: &Expr, then: &Expr, otherwise: &Expr) -> Expr {
    code(format!("{} ? {} : {}", inline(condition), inline(then), inline(otherwise)))
}

pub fn call(function: &'static str, arguments: impl Into<Vec<Expr>>) -> Expr {
    Expr::Call(function, arguments.into())
}

pub fn template(parts: impl Into<Vec<Expr>>) -> Expr {
    Expr::Template(parts.into())
}

/// The path of a file beside the module's own.
pub fn module_file(name: &str) -> Expr {
    template([code("path.module"), format!("/{name}").into()])
}

/// Entries that are `None` are left out.
pub fn object<K: Into<String>, V: Into<Expr>>(entries: impl IntoIterator<Item = (K, V)>) -> Expr {
    let entries = entries.into_iter().map(|(key, value)| (key.into(), value.into()));
    Expr::Object(entries.filter(|(_, value)| !matches!(value, Expr::Null)).collect())
}

impl Expr {
    /// An attribute of what a reference or a call gives.
    pub fn attribute(&self, path: &'static str) -> Self {
        code(format!("{}.{path}", inline(self)))
    }

    /// An element of what a reference or a call gives.
    pub fn index(&self, key: impl Into<Expr>) -> Self {
        code(format!("{}[{}]", inline(self), inline(&key.into())))
    }

    /// `Null` in place of `false` or an empty collection.
    pub fn or_null(self) -> Self {
        match &self {
            Self::Bool(false) => Self::Null,
            Self::List(items) if items.is_empty() => Self::Null,
            Self::Object(entries) if entries.is_empty() => Self::Null,
            _ => self,
        }
    }
}

impl From<bool> for Expr {
    fn from(on: bool) -> Self {
        Self::Bool(on)
    }
}

impl From<u64> for Expr {
    fn from(number: u64) -> Self {
        Self::Number(number as f64)
    }
}

impl From<f64> for Expr {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Expr {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Expr {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<serde_json::Value> for Expr {
    fn from(value: serde_json::Value) -> Self {
        use serde_json::Value;
        match value {
            Value::Null => Self::Null,
            Value::Bool(on) => on.into(),
            Value::Number(number) => number.as_f64().into(),
            Value::String(text) => text.into(),
            Value::Array(items) => items.into(),
            Value::Object(entries) => object(entries),
        }
    }
}

impl<T: Into<Expr> + Clone> From<&T> for Expr {
    fn from(value: &T) -> Self {
        value.clone().into()
    }
}

impl<T: Into<Expr>> From<Option<T>> for Expr {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl<T: Into<Expr>> From<Vec<T>> for Expr {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Into<Expr>, const N: usize> From<[T; N]> for Expr {
    fn from(items: [T; N]) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Into<Expr>> From<BTreeMap<String, T>> for Expr {
    fn from(entries: BTreeMap<String, T>) -> Self {
        object(entries)
    }
}

impl<T: Into<Expr>> FromIterator<T> for Expr {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

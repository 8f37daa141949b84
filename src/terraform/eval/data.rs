//! Making, comparing and demanding values, inside the evaluator.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::limits::{Outcome, Stop, error};
use super::{Data, Place, Value};

pub type Entries = BTreeMap<String, Value>;

impl From<Data> for Value {
    fn from(data: Data) -> Self {
        Self { data, ..Self::default() }
    }
}

impl From<bool> for Data {
    fn from(on: bool) -> Self {
        Self::Bool(on)
    }
}

impl From<f64> for Data {
    fn from(number: f64) -> Self {
        // The sum is never a negative zero.
        Self::Number(number + 0.0)
    }
}

impl From<usize> for Data {
    fn from(number: usize) -> Self {
        Self::Number(number as f64)
    }
}

impl From<&str> for Data {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Data {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<Vec<Value>> for Data {
    fn from(items: Vec<Value>) -> Self {
        Self::List(Rc::new(items))
    }
}

impl From<Entries> for Data {
    fn from(entries: Entries) -> Self {
        Self::Map(Rc::new(entries))
    }
}

impl Data {
    /// Unknown elements all stay, last and in their order, since each may lead to a resource.
    pub(super) fn set(mut items: Vec<Value>) -> Self {
        items.sort_by(Value::order);
        items.dedup_by(|next, kept| next.order(kept).is_eq() && next.first_unknown().is_none());
        Self::Set(Rc::new(items))
    }
}

impl Value {
    pub(super) fn at(place: &Place, data: impl Into<Data>) -> Self {
        Self { data: data.into(), place: Some(place.clone()), ..Self::default() }
    }

    pub(super) fn unknown(place: &Place, doubt: &str) -> Self {
        Self { doubt: Some(doubt.into()), ..Self::at(place, Data::Unknown) }
    }

    /// Takes on the doubt of what it depends on.
    pub(super) fn doubting(mut self, source: &Self) -> Self {
        self.doubt = self.doubt.or_else(|| source.doubt.clone());
        self
    }

    pub(super) fn holding(self, inside: Self) -> Self {
        Self { inside: Some(Rc::new(inside)), ..self }
    }

    pub(super) fn children(&self) -> impl Iterator<Item = &Self> {
        let entries = if let Data::Map(entries) = &self.data { Some(entries.values()) } else { None };
        self.sequence().unwrap_or_default().iter().chain(entries.into_iter().flatten())
    }

    pub(super) fn sequence(&self) -> Option<&[Self]> {
        match &self.data {
            Data::List(items) | Data::Set(items) => Some(items),
            _ => None,
        }
    }

    pub(super) fn first_unknown(&self) -> Option<&Self> {
        if self.is_unknown() { Some(self) } else { self.children().find_map(Self::first_unknown) }
    }

    pub(super) fn first_doubted(&self) -> Option<&Self> {
        if self.doubt.is_some() { Some(self) } else { self.children().find_map(Self::first_doubted) }
    }

    /// The order of a set's elements.
    pub(super) fn order(&self, other: &Self) -> Ordering {
        let rank = |value: &Self| match value.data {
            Data::Bool(_) => 0,
            Data::Number(_) => 1,
            Data::Text(_) => 2,
            Data::List(_) => 3,
            Data::Set(_) => 4,
            Data::Map(_) => 5,
            Data::Unknown => 6,
            Data::Null => 7,
        };
        let own = match (&self.data, &other.data) {
            (Data::Bool(left), Data::Bool(right)) => left.cmp(right),
            (Data::Number(left), Data::Number(right)) => left.total_cmp(right),
            (Data::Text(left), Data::Text(right)) => left.cmp(right),
            (Data::Map(left), Data::Map(right)) => left.keys().cmp(right.keys()),
            _ => rank(self).cmp(&rank(other)),
        };
        let length = |value: &Self| value.sequence().map(<[_]>::len);
        own.then_with(|| {
            let mut pairs = self.children().zip(other.children()).map(|(left, right)| left.order(right));
            pairs.find(|order| order.is_ne()).unwrap_or_else(|| length(self).cmp(&length(other)))
        })
    }

    pub(super) fn is_not(&self, wanted: &str) -> Stop {
        let found = match self.data {
            Data::Null => "null",
            Data::Unknown => "an unknown value",
            Data::Bool(_) => "a bool",
            Data::Number(_) => "a number",
            Data::Text(_) => "a string",
            Data::List(_) => "a list",
            Data::Set(_) => "a set",
            Data::Map(_) => "a map",
        };
        Stop::Error(format!("{found} stands where {wanted} is needed"))
    }

    pub(super) fn need_text(&self) -> Outcome<String> {
        self.text().ok_or_else(|| self.is_not("a string"))
    }

    pub(super) fn need_number(&self) -> Outcome<f64> {
        self.number().ok_or_else(|| self.is_not("a number"))
    }

    pub(super) fn need_whole(&self) -> Outcome<i64> {
        let number = self.need_number()?;
        if number.fract() == 0.0 { Ok(number as i64) } else { error("a number is not whole") }
    }

    pub(super) fn need_index(&self) -> Outcome<usize> {
        match self.need_whole()? {
            ..0 => error("a number is negative"),
            index => Ok(usize::try_from(index).unwrap_or(usize::MAX)),
        }
    }

    pub(super) fn need_flag(&self) -> Outcome<bool> {
        self.flag().ok_or_else(|| self.is_not("a bool"))
    }

    pub(super) fn need_list(&self) -> Outcome<&[Self]> {
        self.sequence().ok_or_else(|| self.is_not("a list"))
    }

    pub(super) fn need_map(&self) -> Outcome<&Entries> {
        match &self.data {
            Data::Map(entries) => Ok(entries),
            _ => Err(self.is_not("a map")),
        }
    }
}

/// Terraform computes with far more digits, so a result within rounding of a short decimal is that decimal.
pub fn computed(number: f64) -> Outcome<Data> {
    if !number.is_finite() {
        return error("the result is not a finite number");
    }
    let short = (number * 1e9).round() / 1e9;
    let near = number.fract() != 0.0 && (short - number).abs() <= number.abs() * 4.0 * f64::EPSILON;
    Ok(if near { short } else { number }.into())
}

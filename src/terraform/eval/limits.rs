//! What ends an evaluation early, and the budget that bounds its time and memory.

use std::cell::Cell;

use super::{Data, Failure, Place, Value};

pub const MAX_FILE_BYTES: usize = 4 << 20;
/// In all the files. The parser takes several hundred bytes for each.
pub const MAX_TERMS: usize = 400_000;
pub const MAX_INSTANCES: usize = 20_000;
pub const MAX_MODULE_DEPTH: usize = 16;
/// A reference met below this many expressions is evaluated from the top instead, which bounds the stack.
pub const MAX_STACK: usize = 48;
/// How many such references may wait for each other.
pub const MAX_WAITING: usize = 128;
const MAX_VALUE_DEPTH: usize = 64;
const FUEL: usize = 40_000_000;
/// What evaluating an expression or making a value costs. Looking at one costs a quarter, and 2 bytes of text cost 1.
pub const STEP: usize = 20;

/// A named value of one instance of a module: `local.zones`, `aws_subnet.a`.
#[derive(Clone, PartialEq)]
pub struct Key {
    pub module: usize,
    pub name: String,
}

pub enum Stop {
    /// An expression's own error, which `try` can catch. It never quotes a value.
    Error(String),
    Refused(Failure),
    /// This has to be evaluated first, with an empty stack.
    Needs(Key),
}

pub type Outcome<T = Value> = Result<T, Stop>;

pub fn error<T>(cause: impl Into<String>) -> Outcome<T> {
    Err(Stop::Error(cause.into()))
}

pub fn refuse<T>(message: impl Into<String>) -> Outcome<T> {
    Err(Stop::Refused(Failure::new(message)))
}

impl Stop {
    /// Gives a refusal a place if it has none.
    pub fn at(mut self, place: &Place) -> Self {
        if let Self::Refused(failure) = &mut self {
            failure.place.get_or_insert_with(|| place.clone());
        }
        self
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Refused(failure)
    }
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self { place: None, message: message.into() }
    }

    pub(super) fn at(place: &Place, message: impl Into<String>) -> Self {
        Self { place: Some(place.clone()), message: message.into() }
    }
}

#[derive(Default)]
pub struct Fuel {
    used: Cell<usize>,
}

impl Fuel {
    pub fn spend(&self, times: usize, cost: usize) -> Outcome<()> {
        self.used.set(self.used.get().saturating_add(times.saturating_mul(cost)));
        if self.used.get() > FUEL { refuse("The configuration expands too far to evaluate.") } else { Ok(()) }
    }

    /// Pays for a walk over the whole value. Values share parts, so a few lines can describe a huge one.
    pub fn weigh(&self, value: &Value) -> Outcome<()> {
        self.weigh_at(value, 0)
    }

    fn weigh_at(&self, value: &Value, depth: usize) -> Outcome<()> {
        if depth > MAX_VALUE_DEPTH {
            return refuse(format!("A value is nested more than {MAX_VALUE_DEPTH} levels deep."));
        }
        self.spend(1, STEP / 4)?;
        match &value.data {
            Data::Text(text) => self.spend(text.len() / 2, 1)?,
            Data::List(items) | Data::Set(items) => {
                for item in items.iter() {
                    self.weigh_at(item, depth + 1)?;
                }
            }
            Data::Map(entries) => {
                for (key, item) in entries.iter() {
                    self.spend(key.len() / 2, 1)?;
                    self.weigh_at(item, depth + 1)?;
                }
            }
            _ => {}
        }
        value.inside.as_ref().map_or(Ok(()), |inside| self.weigh_at(inside, depth + 1))
    }
}

/// For JSON and YAML among the files, and for what the files decode.
pub const TEXT: crate::yaml::Limits =
    crate::yaml::Limits { noun: "file to import", bytes: MAX_FILE_BYTES, values: 400_000, depth: 32 };

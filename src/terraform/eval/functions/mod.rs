//! Terraform's functions. None reads a file or a clock.

mod collections;
mod encodings;
mod format;
mod networks;
mod numbers;
mod patterns;
mod strings;

use super::limits::{Fuel, Outcome, STEP, Stop, error};
use super::{Data, Place, Resource, Value};

/// How much of its arguments a function has to know.
#[derive(Clone, Copy, PartialEq)]
pub enum Needs {
    /// It deals with unknown arguments itself.
    Nothing,
    /// The arguments but not their parts, of which it touches only a few.
    Glance,
    /// The arguments but not their parts.
    Tops,
    All,
}

/// Its name, its least and most arguments, what it needs of them, and its work.
pub type Function = (&'static str, usize, usize, Needs, fn(&Call) -> Outcome);

const MANY: usize = usize::MAX;

const TABLES: [&[Function]; 7] = [
    collections::FUNCTIONS,
    encodings::FUNCTIONS,
    format::FUNCTIONS,
    networks::FUNCTIONS,
    numbers::FUNCTIONS,
    patterns::FUNCTIONS,
    strings::FUNCTIONS,
];

/// Functions whose results depend on the machine or the moment, or say nothing about a cluster.
const OPAQUE: [&str; 17] = [
    "abspath",
    "base64sha",
    "bcrypt",
    "file",
    "formatdate",
    "issensitive",
    "md5",
    "pathexpand",
    "plantimestamp",
    "provider::",
    "rsadecrypt",
    "sha1",
    "sha512",
    "templatestring",
    "text",
    "time",
    "uuid",
];

pub fn all() -> impl Iterator<Item = &'static Function> {
    TABLES.into_iter().flatten()
}

pub struct Call<'a> {
    arguments: &'a [Value],
    /// Has the place and the doubt of new values.
    origin: Value,
    fuel: &'a Fuel,
    resources: &'a [Resource],
}

pub fn call(name: &str, arguments: &[Value], place: &Place, fuel: &Fuel, resources: &[Resource]) -> Outcome {
    let name = name.trim_start_matches("core::");
    let Some(&(_, least, most, needs, work)) = all().find(|function| function.0 == name) else {
        if OPAQUE.iter().any(|start| name.starts_with(start)) {
            return Ok(Value::unknown(place, &format!("{name}()")));
        }
        // Not an error for `try` to catch: Terraform may well know the function.
        return Ok(Value::unknown(place, &format!("{name}(), which the importer does not evaluate")));
    };
    if !(least..=most).contains(&arguments.len()) {
        return error(format!("`{name}` has the wrong number of arguments"));
    }
    fuel.spend(2, STEP)?;
    if needs != Needs::Glance {
        arguments.iter().try_for_each(|argument| fuel.weigh(argument))?;
        fuel.spend(arguments.iter().map(|argument| argument.children().count()).sum(), STEP / 2)?;
    }
    let (unknown, doubted) = match needs {
        Needs::Nothing => (None, None),
        Needs::All => {
            (arguments.iter().find_map(Value::first_unknown), arguments.iter().find_map(Value::first_doubted))
        }
        Needs::Glance | Needs::Tops => {
            // A default for `lookup` matters only if it is taken.
            let mut needed = arguments.iter().take(if name == "lookup" { 2 } else { MANY });
            (needed.clone().find(|argument| argument.is_unknown()), needed.find(|argument| argument.doubt.is_some()))
        }
    };
    let doubt = doubted.and_then(|doubted| doubted.doubt.clone());
    let call = Call { arguments, origin: Value { doubt, ..Value::at(place, Data::Null) }, fuel, resources };
    match unknown.map_or_else(|| work(&call), |unknown| call.unknown(unknown)) {
        Ok(value) => Ok(value.doubting(&call.origin)),
        Err(Stop::Error(cause)) => error(format!("in `{name}`, {cause}")),
        stopped => stopped,
    }
}

impl std::ops::Index<usize> for Call<'_> {
    type Output = Value;

    fn index(&self, position: usize) -> &Value {
        &self.arguments[position]
    }
}

impl Call<'_> {
    fn value(&self, data: impl Into<Data>) -> Value {
        self.origin.with(data.into())
    }

    fn give(&self, data: impl Into<Data>) -> Outcome {
        Ok(self.value(data))
    }

    /// A list of new values, each paid for before the next is made.
    fn list<T: Into<Data>>(&self, items: impl IntoIterator<Item = T>) -> Outcome {
        let paid = items.into_iter().map(|item| self.fuel.spend(1, STEP).and_then(|()| self.give(item)));
        self.give(paid.collect::<Outcome<Vec<_>>>()?)
    }

    fn unknown(&self, cause: &Value) -> Outcome {
        let unknown = Value { link: cause.link, doubt: cause.doubt.clone(), ..self.value(Data::Unknown) };
        Ok(unknown.holding(self.value(self.arguments.to_vec())))
    }

    fn text(&self, position: usize) -> Outcome<String> {
        self[position].need_text()
    }
}

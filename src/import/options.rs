//! A target's options, read by their own descriptions, and the arguments that nothing reads.

use serde_json::Value as Json;

use super::sheet::{Absent, Sheet};
use crate::design::field::{Field, Kind};
use crate::terraform::eval::Value;

impl Sheet {
    /// Sets an option, unless the value is its default. One that the option cannot hold is reported.
    pub fn option(&mut self, field: &Field, from: &Value) {
        let keys = format!("options.{}", field.key);
        let read: Option<Json> = match field.kind {
            Kind::List(_) => return self.texts(&keys, from, Absent::Skip),
            Kind::Map(_) => return self.map(&keys, from, &[]),
            Kind::Flag => from.flag().map(Json::from),
            Kind::Count { min, max } => from.count().filter(|count| (min..=max).contains(count)).map(Json::from),
            Kind::Choice(choices) => from
                .text()
                .and_then(|text| choices.iter().find(|choice| choice.eq_ignore_ascii_case(&text)))
                .map(|choice| (*choice).into()),
            _ => from.text().filter(|text| !text.is_empty()).map(Json::from),
        };
        from.consume();
        if read.is_none() || read != field.default_value() {
            self.take(&keys, read, from, Absent::Skip);
        }
    }

    /// Sets an option whose default is not the provider's.
    pub fn option_or(&mut self, field: &Field, from: &Value, default: impl Into<Json>) {
        match from.is_null() {
            true => self.assume(&format!("options.{}", field.key), default, from, "that is the default"),
            false => self.option(field, from),
        }
    }

    /// A map of texts, without the keys in `except`. It is reported if the whole of it is unknown.
    pub fn map(&mut self, keys: &str, from: &Value, except: &[&str]) {
        match from.is_unknown() {
            true => self.pass_over(keys, from),
            false => self.pairs(keys, from.entries(), |key| !except.contains(&key)),
        }
    }

    /// The tags that a resource does not have from the whole design.
    pub fn tags_beyond(&mut self, keys: &str, tags: &Value, of_design: &Value) {
        let mut inherited = of_design.entries();
        inherited.retain(|(key, value)| tags.key(key).text() == value.text());
        inherited.iter().for_each(|(key, _)| tags.key(key).consume());
        self.map(keys, tags, &inherited.iter().map(|(key, _)| key.as_str()).collect::<Vec<_>>());
    }

    /// Takes entries out of one of the sheet's own maps again.
    pub fn remove_entries(&mut self, map: &str, keys: &[&str]) {
        if let Some(Json::Object(entries)) = self.document.get_mut(map) {
            entries.retain(|key, _| !keys.contains(&key.as_str()));
        }
        if let Some(fields) = self.document.as_object_mut() {
            fields.retain(|key, value| key != map || value.as_object().is_none_or(|entries| !entries.is_empty()));
        }
    }

    /// Adds a taint that is written as `key=value:Effect`.
    pub fn taint_text(&mut self, given: &Value) {
        let text = given.text().unwrap_or_default();
        let Some((pair, effect)) = text.rsplit_once(':') else { return self.pass_over("taints", given) };
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        self.taint(&given.with_text(key), &given.with_text(value), &given.with_text(effect));
    }

    /// Adds the taints of a list of blocks.
    pub fn taints(&mut self, blocks: &Value) {
        for taint in blocks.items() {
            self.taint(&taint.get("key"), &taint.get("value"), &taint.get("effect"));
        }
    }
}

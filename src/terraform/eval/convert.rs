//! Converts a variable's value to its type, filling in the defaults of `optional()`.

use super::data::Entries;
use super::evaluator::{Evaluator, Scope};
use super::limits::{Outcome, STEP, Stop, error};
use super::syntax::{Expr, Kind};
use super::{Data, Value, access};

impl Evaluator<'_> {
    /// A part that does not fit becomes unknown, with a remark.
    pub fn convert(&mut self, value: Value, kind: &Expr, scope: &Scope, variable: &str) -> Outcome {
        self.fuel.spend(1, STEP)?;
        if value.is_null() || value.is_unknown() {
            return Ok(value);
        }
        match self.converted(&value, kind, scope, variable) {
            Ok(data) => Ok(Value { data, ..value }),
            Err(Stop::Error(cause)) => {
                let place = value.place.as_ref().unwrap_or(&kind.place);
                self.remark(place, format!("A value does not fit the type of `{variable}`: {cause}."));
                Ok(Value::unknown(place, variable))
            }
            Err(stop) => Err(stop),
        }
    }

    fn converted(&mut self, value: &Value, kind: &Expr, scope: &Scope, variable: &str) -> Outcome<Data> {
        let Kind::Call { name, arguments, .. } = &kind.kind else {
            return Ok(match kind.words().as_deref() {
                Some("string") => value.need_text()?.into(),
                Some("number") => value.need_number()?.into(),
                Some("bool") => value.need_flag()?.into(),
                _ => value.data.clone(),
            });
        };
        let Some(inner) = arguments.first() else { return Ok(value.data.clone()) };
        let mut convert = |item: &Value, kind: &Expr| self.convert(item.clone(), kind, scope, variable);
        Ok(match (name.as_str(), &inner.kind) {
            ("list" | "set", _) => {
                let items = value.need_list()?.iter().map(|item| convert(item, inner)).collect::<Outcome<Vec<_>>>()?;
                if name == "set" { Data::set(items) } else { items.into() }
            }
            ("map", _) => {
                let entries = value.need_map()?.iter().map(|(key, item)| Ok((key.clone(), convert(item, inner)?)));
                entries.collect::<Outcome<Entries>>()?.into()
            }
            ("tuple", Kind::List(kinds)) => {
                if kinds.len() != value.need_list()?.len() {
                    return error("a tuple has another length");
                }
                value.children().zip(kinds).map(|(item, kind)| convert(item, kind)).collect::<Outcome<Vec<_>>>()?.into()
            }
            ("object", Kind::Object(fields)) => self.fields(value, fields, scope, variable)?.into(),
            _ => value.data.clone(),
        })
    }

    fn fields(&mut self, value: &Value, fields: &[(Expr, Expr)], scope: &Scope, variable: &str) -> Outcome<Entries> {
        value.need_map()?;
        let mut entries = Entries::new();
        for (name, kind) in fields {
            let name = name.words().unwrap_or_default();
            self.fuel.spend(name.len(), 1)?;
            let given = access::attribute(value, &name, &self.resources).ok();
            let optional = match &kind.kind {
                Kind::Call { name, arguments, .. } if name == "optional" => arguments.split_first(),
                _ => None,
            };
            let field = match (given, optional) {
                (Some(given), _) if !given.is_null() => given,
                (_, Some((_, [default]))) => self.eval(default, scope)?,
                (Some(null), _) => null,
                (None, Some(_)) => value.with(Data::Null),
                (None, None) => {
                    let place = value.place.as_ref().unwrap_or(&kind.place);
                    self.remark(place, format!("A value of `{variable}` lacks the attribute `{name}`."));
                    Value::unknown(place, variable)
                }
            };
            entries.insert(name, self.convert(field, optional.map_or(kind, |(kind, _)| kind), scope, variable)?);
        }
        Ok(entries)
    }
}

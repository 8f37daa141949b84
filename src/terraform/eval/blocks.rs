//! Evaluates resources: `count`, `for_each`, arguments, and nested and dynamic blocks.

use std::collections::BTreeMap;

use super::data::Entries;
use super::evaluator::{Evaluator, Scope};
use super::limits::{MAX_INSTANCES, Outcome, STEP, error, refuse};
use super::source::Declaration;
use super::syntax::{Block, Body, Expr};
use super::{Data, Place, Resource, Value};

/// One instance of a resource or a module call.
#[derive(Clone, Default)]
pub struct Instance {
    pub key: Option<String>,
    /// The end of its address: `[0]`.
    pub suffix: String,
    /// `count` or `each`, and what that holds.
    pub name: &'static str,
    pub binding: Value,
}

#[derive(Clone, Default)]
pub enum Shape {
    #[default]
    Single,
    /// With the `count` or `for_each`.
    List(Value),
    Map(Value),
    Unknown(Value),
}

impl Shape {
    /// What a reference to all instances gives.
    pub fn gather(&self, mut instances: Vec<(Option<String>, Value)>) -> Value {
        match self {
            Self::List(count) => count.with(instances.into_iter().map(|(_, value)| value).collect::<Vec<_>>().into()),
            Self::Map(each) => {
                let entries = instances.into_iter().map(|(key, value)| (key.unwrap_or_default(), value));
                each.with(entries.collect::<Entries>().into())
            }
            Self::Single => instances.pop().unwrap_or_default().1,
            Self::Unknown(count) => {
                let (_, only) = instances.pop().unwrap_or_default();
                Value { link: only.link, ..count.with(Data::Unknown) }.holding(only)
            }
        }
    }

    pub fn unknown(&self) -> Option<Value> {
        if let Self::Unknown(count) = self { Some(count.clone()) } else { None }
    }
}

impl Evaluator<'_> {
    pub fn resource(&mut self, module: usize, declaration: &Declaration) -> Outcome {
        self.check_dependencies(module, &declaration.body);
        let (shape, instances) = self.expand(module, &declaration.body)?;
        let (scope, mut bodies) = (Scope::of(module), Vec::new());
        for instance in &instances {
            let scope = scope.bind(instance.name, &instance.binding);
            bodies.push(self.body(&declaration.body, &scope, Some(&declaration.address))?);
        }
        // Nothing is recorded until here, since the evaluation above may be started again.
        let (first, mut values) = (self.resources.len(), Vec::new());
        for (instance, body) in instances.into_iter().zip(bodies) {
            let link = self.record(module, declaration, &instance, &shape, body)?;
            values.push((instance.key, self.resources[link].value.clone()));
        }
        self.modules[module].instances.insert(declaration.address.clone(), (first..self.resources.len()).collect());
        Ok(shape.gather(values))
    }

    pub fn record(
        &mut self,
        module: usize,
        of: &Declaration,
        instance: &Instance,
        shape: &Shape,
        value: Value,
    ) -> Outcome<usize> {
        let (link, module) = (self.resources.len(), &self.modules[module]);
        if link >= MAX_INSTANCES {
            return too_many();
        }
        let address = format!("{}{}{}", module.prefix, of.address, instance.suffix);
        self.fuel.spend(address.len(), 2)?;
        self.resources.push(Resource {
            kind: of.kind.clone(),
            name: of.name.clone(),
            key: instance.key.clone(),
            address,
            value: Value { link: Some(link), ..value },
            unknown_count: shape.unknown().or_else(|| module.unknown_count.clone()),
        });
        Ok(link)
    }

    pub fn expand(&mut self, module: usize, body: &Body) -> Outcome<(Shape, Vec<Instance>)> {
        let (name, expr) = match (body.get("count"), body.get("for_each")) {
            (Some(count), _) => ("count", count),
            (_, Some(each)) => ("each", each),
            _ => return Ok((Shape::Single, vec![Instance::default()])),
        };
        let (place, value) = (self.place(module, &expr.place).clone(), self.eval(expr, &Scope::of(module))?);
        let value = self.recover(if name == "count" { as_count(value) } else { as_keyed(value) }, &place)?;
        let count = value.count().unwrap_or(value.children().count() as u64);
        if count > MAX_INSTANCES as u64 {
            return too_many().map_err(|stop| stop.at(&place));
        }
        self.fuel.spend(count as usize, 10 * STEP)?;
        let instance = |key: Option<String>, suffix, entries: &[(&str, &Value)]| Instance {
            key,
            suffix,
            name,
            binding: binding(&place, entries),
        };
        if value.is_unknown() {
            let unknown = &value.with(Data::Unknown);
            let only = instance(None, String::new(), &[("index", unknown), ("key", unknown), ("value", &value)]);
            return Ok((Shape::Unknown(value), vec![only]));
        }
        if name == "count" {
            let indexed = |index: usize| {
                instance(Some(index.to_string()), format!("[{index}]"), &[("index", &value.with(index.into()))])
            };
            return Ok((Shape::List(value.clone()), (0..count as usize).map(indexed).collect()));
        }
        self.fuel.weigh(&value)?;
        let keyed = |(key, item): (Value, Value)| {
            let quoted = serde_json::Value::from(key.text());
            instance(key.text(), format!("[{quoted}]"), &[("key", &key), ("value", &item)])
        };
        let instances = self.pairs(&value)?.into_iter().map(keyed).collect();
        Ok((Shape::Map(value), instances))
    }

    /// `address` is the resource's, if this is its own body rather than a nested block's.
    pub fn body(&mut self, body: &Body, scope: &Scope, address: Option<&str>) -> Outcome {
        self.fuel.spend(5, STEP)?;
        let (place, mut entries) = (self.place(scope.module, &body.place).clone(), Entries::new());
        for (name, expr) in &body.attributes {
            self.fuel.spend(name.len(), 1)?;
            let value = match name.as_str() {
                "count" | "for_each" | "depends_on" | "providers" if address.is_some() => continue,
                "provider" if address.is_some() => self.keyword(expr, scope),
                "when" | "on_failure" if scope.provisioned.is_some() => self.keyword(expr, scope),
                "ignore_changes" | "replace_triggered_by" => {
                    Value::at(&place, expr.elements().iter().map(|item| self.keyword(item, scope)).collect::<Vec<_>>())
                }
                _ => self.eval(expr, scope)?,
            };
            entries.insert(name.clone(), value);
        }
        let mut nested = BTreeMap::<&str, Vec<Value>>::new();
        for block in &body.blocks {
            let scope = match (block.kind.as_str(), address) {
                ("precondition" | "postcondition", _) => continue,
                ("provisioner" | "connection", Some(address)) => scope.provisioning(address),
                _ => *scope,
            };
            self.depth += 1;
            let made = self.block(block, &scope);
            self.depth -= 1;
            nested.entry(block.name()).or_default().extend(made?);
        }
        for (name, blocks) in nested {
            if let Some(place) = blocks.first().map(|first| first.place.clone()) {
                entries.insert(name.into(), Value { place, ..Data::from(blocks).into() });
            }
        }
        Ok(Value::at(&place, entries))
    }

    fn keyword(&self, expr: &Expr, scope: &Scope) -> Value {
        Value::at(self.place(scope.module, &expr.place), expr.words().map_or(Data::Null, Data::from))
    }

    fn block(&mut self, block: &Block, scope: &Scope) -> Outcome<Vec<Value>> {
        let content = block.body.blocks.iter().find(|inner| inner.kind == "content");
        let ("dynamic", Some(each), Some(content)) = (block.kind.as_str(), block.body.get("for_each"), content) else {
            return Ok(vec![self.body(&block.body, scope, None)?]);
        };
        let place = self.place(scope.module, &each.place).clone();
        let iterator = block.body.get("iterator").and_then(Expr::words).unwrap_or_else(|| block.name().into());
        let each = self.eval(each, scope)?;
        let each = match each.data {
            Data::Unknown | Data::List(_) | Data::Set(_) | Data::Map(_) => each,
            _ => self.recover(Err(each.is_not("a collection")), &place)?,
        };
        let pairs = if each.is_unknown() { vec![(each.with(Data::Unknown), each.clone())] } else { self.pairs(&each)? };
        let mut made = Vec::new();
        for (key, item) in pairs {
            let bound = binding(&place, &[("key", &key), ("value", &item)]);
            let value = self.body(&content.body, &scope.bind(&iterator, &bound), None)?;
            made.push(if each.is_unknown() { each.with(Data::Unknown).holding(value) } else { value });
        }
        Ok(made)
    }
}

pub fn too_many<T>() -> Outcome<T> {
    refuse(format!("The configuration expands to more than {MAX_INSTANCES} instances."))
}

fn binding(place: &Place, entries: &[(&str, &Value)]) -> Value {
    Value::at(place, entries.iter().map(|(key, value)| (key.to_string(), (*value).clone())).collect::<Entries>())
}

/// Terraform 0.11 also counted with a bool.
fn as_count(value: Value) -> Outcome {
    match value.count().or_else(|| value.flag().map(u64::from)) {
        Some(count) => Ok(value.with(Data::Number(count as f64))),
        None if value.is_unknown() => Ok(value),
        None => error("`count` needs a whole number that is not negative"),
    }
}

fn as_keyed(value: Value) -> Outcome {
    match &value.data {
        Data::Unknown | Data::Map(_) => Ok(value),
        Data::Set(keys) => match keys.iter().find(|key| key.is_unknown()) {
            Some(unknown) => Ok(unknown.clone()),
            None => keys.iter().try_for_each(|key| key.need_text().map(drop)).map(|()| value.clone()),
        },
        _ => Err(value.is_not("a map or a set for `for_each`")),
    }
}

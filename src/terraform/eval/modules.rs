//! Module calls: local ones, stand-ins, and those whose code is not at hand.

use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;

use super::blocks::{Instance, Shape, too_many};
use super::data::Entries;
use super::evaluator::{Evaluator, ROOT, Scope};
use super::limits::{Key, MAX_INSTANCES, MAX_MODULE_DEPTH, Outcome, STEP, Stop, refuse};
use super::source::{Declaration, Source, files_in, is_override};
use super::syntax::Body;
use super::{Data, Place, Value};

/// The name under which an unread call's arguments are evaluated.
pub const ARGUMENTS: &str = "arguments";

/// One instance of a module.
#[derive(Default)]
pub struct Module {
    pub source: Rc<Source>,
    /// Among the input files, and as `path.module` gives it.
    folder: String,
    pub path: String,
    /// The start of its resources' addresses.
    pub prefix: String,
    depth: usize,
    /// The calling module, the call's address there, and which of its instances this is.
    caller: (usize, String, Instance),
    pub stands_in_at: Option<Place>,
    /// The resource that records a call whose code is not at hand.
    pub unread: Option<usize>,
    pub unknown_count: Option<Value>,
    /// By name. `None` is being evaluated.
    pub values: BTreeMap<String, Option<Value>>,
    /// The resources or modules that each declaration made.
    pub instances: BTreeMap<String, Vec<usize>>,
    shapes: BTreeMap<String, Shape>,
}

impl Module {
    pub fn root(folder: &str, source: Rc<Source>) -> Self {
        Self { source, folder: folder.into(), path: ".".into(), ..Self::default() }
    }
}

impl Evaluator<'_> {
    /// `None` if the folder holds no Terraform.
    pub fn load(&mut self, folder: &str) -> Outcome<Option<Rc<Source>>> {
        if let Some(source) = self.sources.get(folder) {
            return Ok(Some(source.clone()));
        }
        let files = files_in(&self.inputs.files, folder);
        let of_kind = |overriding| files.iter().filter(move |(_, name, _)| is_override(name) == Some(overriding));
        let files: Vec<_> = of_kind(false).chain(of_kind(true)).copied().collect();
        if files.is_empty() { Ok(None) } else { self.parse(folder, &files).map(Some) }
    }

    fn parse(&mut self, key: &str, files: &[(&str, &str, &str)]) -> Outcome<Rc<Source>> {
        let mut source = Source::default();
        for (path, name, text) in files {
            let body = self.read_file(path, text)?;
            source.add(body, is_override(name) == Some(true), &mut |place, text| self.remark(place, text));
        }
        Ok(self.sources.entry(key.into()).or_insert(Rc::new(source)).clone())
    }

    fn stand_in(&mut self, origin: &str, call: &Body) -> Outcome<Option<Rc<Source>>> {
        let arguments: Vec<_> = call.attributes.iter().map(|(name, _)| name.as_str()).collect();
        let Some(found) = self.knowledge.stand_ins.iter().find(|stand_in| (stand_in.matches)(origin, &arguments))
        else {
            return Ok(None);
        };
        let is_meta =
            |name: &str| ["source", "version", "count", "for_each", "providers", "depends_on"].contains(&name);
        let words = || found.hcl.split(|letter: char| !letter.is_ascii_alphanumeric() && !"_.".contains(letter));
        let used: Vec<_> = words().filter_map(|word| word.strip_prefix("var.")?.split('.').next()).collect();
        let unread: Vec<_> = arguments.iter().filter(|name| !is_meta(name) && !used.contains(name)).collect();
        if !unread.is_empty() {
            self.remark(
                &call.place,
                format!("Inputs of this module that are not read: {}.", crate::text::listed(unread, "and")),
            );
        }
        match self.sources.get(found.hcl) {
            Some(source) => Ok(Some(source.clone())),
            None => self.parse(found.hcl, &[("stand-in.tf", "stand-in.tf", found.hcl)]).map(Some),
        }
    }

    /// The keys inside a call's inputs that its stand-in neither read nor passed on.
    pub fn remark_on_unread_inputs(&mut self) {
        for (call, name, input) in std::mem::take(&mut self.stand_in_inputs) {
            let unread = input.unconsumed();
            if let Some(place) = unread.iter().find_map(|(_, value)| value.place.as_ref()) {
                let keys = unread.iter().map(|(keys, _)| format!("{name}.{keys}").trim_end_matches('.').to_owned());
                self.remark(place, format!("{call}: these inputs are not read: {}", keys.unique().join(", ")));
            }
        }
    }

    /// Makes a call's instances. Their variables and outputs wait until they are needed.
    pub fn expand_call(&mut self, module: usize, call: &Declaration) -> Outcome {
        let (scope, depth) = (Scope::of(module), self.modules[module].depth + 1);
        if depth > MAX_MODULE_DEPTH {
            return refuse(format!("Modules call each other more than {MAX_MODULE_DEPTH} deep, perhaps in a cycle."));
        }
        // Parsing needs much of the stack.
        if self.depth > 1 {
            return Err(Stop::Needs(Key { module, name: call.address.clone() }));
        }
        self.check_dependencies(module, &call.body);
        let place = self.place(module, &call.body.place).clone();
        let origin = call.body.get("source").map(|source| self.eval(source, &scope)).transpose()?;
        let origin = origin.and_then(|origin| origin.text()).unwrap_or_default().replace('\\', "/");
        let (shape, instances) = self.expand(module, &call.body)?;

        let is_local = matches!(origin.split('/').next(), Some("." | ".."));
        let folder = crate::text::joined(&self.modules[module].folder, &origin);
        let path = Some(crate::text::joined(&self.modules[module].path, &origin)).filter(|path| !path.is_empty());
        let local = if is_local { self.load(&folder)? } else { None };
        let stands_in_at = local.is_none().then(|| place.clone());
        let source = if local.is_some() { local } else { self.stand_in(&origin, &call.body)? };
        if is_local && source.is_none() {
            self.remark(&place, format!("The folder of `{}` is not among these files.", call.address));
        }

        let first = self.modules.len();
        if first + instances.len() > MAX_INSTANCES {
            return too_many();
        }
        for instance in instances {
            let record = || self.record(module, call, &instance, &shape, Value::default());
            let unread = source.is_none().then(record).transpose()?;
            let prefix = format!("{}{}{}.", self.modules[module].prefix, call.address, instance.suffix);
            self.fuel.spend(1, 10 * STEP + prefix.len() + 2 * folder.len())?;
            self.modules.push(Module {
                source: source.clone().unwrap_or_default(),
                folder: folder.clone(),
                path: path.clone().unwrap_or_else(|| ".".into()),
                prefix,
                depth,
                caller: (module, call.address.clone(), instance),
                stands_in_at: stands_in_at.clone(),
                unread,
                unknown_count: shape.unknown().or_else(|| self.modules[module].unknown_count.clone()),
                ..Module::default()
            });
        }
        let children = (first..self.modules.len()).collect();
        self.modules[module].instances.insert(call.address.clone(), children);
        self.modules[module].shapes.insert(call.address.clone(), shape);
        Ok(Value::at(&place, Data::Null))
    }

    /// A named value that has no declaration: a stand-in's variable, a call's output or outputs, or its arguments.
    pub fn implied(&mut self, module: usize, name: &str) -> Outcome {
        let value = if let Some(variable) = name.strip_prefix("var.") {
            let unset = Value { place: self.modules[module].stands_in_at.clone(), ..Value::default() };
            let mut input = self.argument(module, variable)?.unwrap_or(unset);
            self.fuel.weigh(&input)?;
            input.track();
            let call = self.modules[module].prefix.trim_end_matches('.').to_owned();
            self.stand_in_inputs.push((call, variable.into(), input.clone()));
            input
        } else if let Some((call, output)) = name.split_once(' ') {
            self.outputs(module, call, output)?
        } else {
            let arguments = self.in_caller(module, |this, call, scope| this.body(call, scope, Some("")).map(Some))?;
            let value = Value { link: self.modules[module].unread, ..arguments.unwrap_or_default() };
            value.link.iter().for_each(|link| self.resources[*link].value = value.clone());
            value
        };
        self.fuel.weigh(&value).map(|()| value)
    }

    /// What the call, or for the root the user, sets a variable to.
    pub fn argument(&mut self, module: usize, name: &str) -> Outcome<Option<Value>> {
        if module == ROOT {
            return Ok(self.given.get(name).cloned());
        }
        self.in_caller(module, |this, call, scope| {
            this.fuel.spend(call.attributes.len(), 1)?;
            call.get(name).map(|expr| this.eval(expr, scope)).transpose()
        })
    }

    fn in_caller(
        &mut self,
        module: usize,
        evaluate: impl FnOnce(&mut Self, &Body, &Scope) -> Outcome<Option<Value>>,
    ) -> Outcome<Option<Value>> {
        let (caller, address, instance) = self.modules[module].caller.clone();
        let source = self.modules[caller].source.clone();
        let Some(call) = source.find(&address) else { return Ok(None) };
        evaluate(self, &call.body, &Scope::of(caller).bind(instance.name, &instance.binding))
    }

    /// A call's instances, with only the output that is wanted, or with all if none is named.
    fn outputs(&mut self, module: usize, call: &str, wanted: &str) -> Outcome {
        let place = self.named(module, call)?.place;
        let mut instances = Vec::new();
        for child in self.modules[module].instances.get(call).cloned().unwrap_or_default() {
            self.fuel.spend(5, STEP)?;
            let Module { source, prefix, unread, caller: (.., instance), .. } = &self.modules[child];
            let doubt = Some(format!("{prefix}{wanted}").trim_end_matches('.').into());
            let unknown = Value { data: Data::Unknown, place: place.clone(), link: *unread, doubt, ..Value::default() };
            let (source, key, mut entries) = (source.clone(), instance.key.clone(), Entries::new());
            if wanted.is_empty() {
                for output in source.declarations.iter().filter(|declaration| declaration.kind == "output") {
                    entries.insert(output.name.clone(), self.named(child, &output.address)?);
                }
            } else if let Some(output) = source.find(&format!("output.{wanted}")) {
                entries.insert(wanted.into(), self.named(child, &output.address)?);
            } else if self.modules[child].stands_in_at.is_some() {
                entries.insert(wanted.into(), unknown.clone());
            }
            let opaque = wanted.is_empty() && unknown.link.is_some();
            instances.push((
                key,
                if opaque { unknown } else { Value { place: place.clone(), ..Data::from(entries).into() } },
            ));
        }
        Ok(self.modules[module].shapes.get(call).cloned().unwrap_or_default().gather(instances))
    }
}

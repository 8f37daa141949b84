//! Evaluates each named value once, when it is first needed, and gathers the results.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::data::Entries;
use super::limits::{Fuel, Key, MAX_STACK, MAX_WAITING, Outcome, STEP, Stop, refuse};
use super::modules::{ARGUMENTS, Module};
use super::source::{Role, Source};
use super::{Config, Data, Failure, Inputs, Knowledge, Place, Resource, Value};

pub const ROOT: usize = 0;

pub struct Evaluator<'a> {
    pub inputs: &'a Inputs,
    pub knowledge: &'a Knowledge,
    pub fuel: Fuel,
    /// In the files that were read so far.
    terms: usize,
    pub modules: Vec<Module>,
    /// By folder, or by the text of a stand-in.
    pub sources: BTreeMap<String, Rc<Source>>,
    /// In the order of evaluation.
    pub resources: Vec<Resource>,
    /// The root's variables that tfvars and `-var` set.
    pub given: Entries,
    pub remarks: BTreeSet<(Place, String)>,
    /// Each input that a stand-in asked for, after the address of its call.
    pub stand_in_inputs: Vec<(String, String, Value)>,
    /// How many expressions and blocks are being evaluated.
    pub depth: usize,
    /// Whether something waits to catch an error, as `try` does.
    pub catching: bool,
}

/// The names that an expression can use.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub module: usize,
    /// The resource whose provisioner this is, which may refer to it.
    pub provisioned: Option<&'a str>,
    binding: Option<(&'a str, &'a Value, &'a Scope<'a>)>,
}

impl<'a> Scope<'a> {
    pub fn of(module: usize) -> Self {
        Self { module, provisioned: None, binding: None }
    }

    pub fn bind(&'a self, name: &'a str, value: &'a Value) -> Self {
        Self { binding: Some((name, value, self)), ..*self }
    }

    pub fn provisioning(self, address: &'a str) -> Self {
        Self { provisioned: Some(address), ..self }
    }

    pub fn get(&self, name: &str) -> Option<&'a Value> {
        let mut bindings = std::iter::successors(self.binding, |(_, _, outer)| outer.binding);
        bindings.find(|(bound, ..)| *bound == name).map(|(_, value, _)| value)
    }
}

pub fn evaluate(inputs: &Inputs, knowledge: &Knowledge) -> Result<Config, Failure> {
    let evaluator = Evaluator {
        inputs,
        knowledge,
        fuel: Fuel::default(),
        modules: Vec::new(),
        sources: BTreeMap::new(),
        resources: Vec::new(),
        given: Entries::new(),
        remarks: BTreeSet::new(),
        stand_in_inputs: Vec::new(),
        terms: 0,
        depth: 0,
        catching: false,
    };
    evaluator.run().map_err(|stop| match stop {
        Stop::Refused(failure) => failure,
        Stop::Error(message) | Stop::Needs(Key { name: message, .. }) => Failure::new(message),
    })
}

impl Evaluator<'_> {
    fn run(mut self) -> Outcome<Config> {
        let folder = self.inputs.root.trim_end_matches('/');
        let source = self.load(folder)?.unwrap_or_default();
        self.modules.push(Module::root(folder, source.clone()));
        self.read_given()?;
        let mut order = Vec::new();
        self.visit(ROOT, &mut order)?;

        let (mut variables, mut defaulted, mut unset) = (self.given.clone(), Vec::new(), Vec::new());
        for variable in source.declarations.iter().filter(|declaration| declaration.role == Role::Variable) {
            match variable.body.get("default") {
                _ if self.given.contains_key(&variable.name) => {}
                Some(_) => defaulted.push(variable.name.clone()),
                None if variable.body.flag("sensitive") == Some(true) => {}
                None => unset.push(variable.name.clone()),
            }
            variables.insert(variable.name.clone(), self.settle(ROOT, &variable.address)?);
        }

        let mut positions = vec![0; self.resources.len()];
        for (position, link) in order.iter().enumerate() {
            positions[*link] = position;
        }
        let mut config = Config { variables: Data::from(variables).into(), defaulted, unset, ..Config::default() };
        config.variables.track();
        for link in order {
            let mut resource = self.resources[link].clone();
            self.relink(&mut resource.value, &positions)?;
            resource.unknown_count.iter_mut().try_for_each(|count| self.relink(count, &positions))?;
            config.add(resource);
        }
        self.remark_on_unread_inputs();
        config.remarks.extend(self.remarks);
        Ok(config)
    }

    /// Evaluates all of a module, and lists its resources in the order in which they are written.
    fn visit(&mut self, module: usize, order: &mut Vec<usize>) -> Outcome<()> {
        if let Some(link) = self.modules[module].unread {
            self.settle(module, ARGUMENTS)?;
            order.push(link);
        }
        for declaration in &self.modules[module].source.clone().declarations {
            self.settle(module, &declaration.address)?;
            let made = self.modules[module].instances.get(&declaration.address).cloned().unwrap_or_default();
            match declaration.role {
                Role::Call => made.into_iter().try_for_each(|child| self.visit(child, order))?,
                _ => order.extend(made),
            }
        }
        Ok(())
    }

    fn relink(&self, value: &mut Value, positions: &[usize]) -> Outcome<()> {
        self.fuel.spend(1, STEP)?;
        value.link = value.link.map(|link| positions[link]);
        if let Some(inside) = &mut value.inside {
            self.relink(Rc::make_mut(inside), positions)?;
        }
        let relink = |part| self.relink(part, positions);
        match &mut value.data {
            Data::List(items) | Data::Set(items) => Rc::make_mut(items).iter_mut().try_for_each(relink),
            Data::Map(entries) => Rc::make_mut(entries).values_mut().try_for_each(relink),
            _ => Ok(()),
        }
    }

    /// Evaluates from the top, starting again after each value that lay too deep for the stack.
    fn settle(&mut self, module: usize, name: &str) -> Outcome {
        let (mut key, mut waiting) = (Key { module, name: name.into() }, Vec::new());
        loop {
            match self.named(key.module, &key.name) {
                Err(Stop::Needs(first)) if waiting.len() < MAX_WAITING => {
                    self.modules[key.module].values.insert(key.name.clone(), None);
                    waiting.push(std::mem::replace(&mut key, first));
                }
                Err(Stop::Needs(first)) => {
                    let place = self.modules[module].source.find(name).map(|found| found.body.place.clone());
                    let message = format!("The chain of references from `{name}` to `{}` is too long.", first.name);
                    return Err(Failure { place, message }.into());
                }
                Ok(value) => {
                    let Some(next) = waiting.pop() else { return Ok(value) };
                    self.modules[next.module].values.remove(&next.name);
                    key = next;
                }
                stopped => return stopped,
            }
        }
    }

    pub fn named(&mut self, module: usize, name: &str) -> Outcome {
        match self.modules[module].values.get(name) {
            Some(Some(value)) => return Ok(value.clone()),
            Some(None) => return refuse(format!("`{name}` depends on itself: the references form a cycle.")),
            None if self.depth > MAX_STACK => return Err(Stop::Needs(Key { module, name: name.into() })),
            None => self.modules[module].values.insert(name.into(), None),
        };
        let catching = std::mem::replace(&mut self.catching, false);
        self.depth += 1;
        let outcome = self.compute(module, name);
        self.depth -= 1;
        self.catching = catching;
        match &outcome {
            Ok(value) => self.modules[module].values.insert(name.into(), Some(value.clone())),
            Err(_) => self.modules[module].values.remove(name),
        };
        outcome
    }

    fn compute(&mut self, module: usize, name: &str) -> Outcome {
        self.fuel.spend(5, STEP)?;
        let source = self.modules[module].source.clone();
        let Some(declaration) = source.find(name) else { return self.implied(module, name) };
        let value = match (declaration.role, declaration.body.get("value")) {
            (Role::Variable, _) => self.variable(module, declaration),
            (Role::Resource, _) => self.resource(module, declaration),
            (Role::Call, _) => self.expand_call(module, declaration),
            (Role::Named, Some(expr)) => self.eval(expr, &Scope::of(module)),
            (Role::Named, None) => Ok(Value::at(&declaration.body.place, Data::Null)),
        };
        let weighed = value.and_then(|value| self.fuel.weigh(&value).map(|()| value));
        weighed.map_err(|stop| stop.at(self.place(module, &declaration.body.place)))
    }

    /// A stand-in's lines are not the user's, so all of it is at its call.
    pub fn place<'p>(&'p self, module: usize, written: &'p Place) -> &'p Place {
        self.modules[module].stands_in_at.as_ref().unwrap_or(written)
    }

    pub fn read_file(&mut self, path: &str, text: &str) -> Result<super::syntax::Body, Failure> {
        super::read::file(path, text, &mut self.terms, &mut |place, text| {
            _ = self.remarks.insert((place.clone(), text))
        })
    }

    pub fn remark(&mut self, place: &Place, text: String) {
        self.remarks.insert((place.clone(), text));
    }

    /// Turns an error that nothing waits for into a remark and an unknown.
    pub fn recover(&mut self, outcome: Outcome, place: &Place) -> Outcome {
        match outcome {
            Err(Stop::Error(cause)) if !self.catching => {
                self.fuel.spend(5, STEP)?;
                self.remark(place, format!("Could not evaluate an expression: {cause}."));
                Ok(Value::unknown(place, &format!("the expression at {place}")))
            }
            outcome => outcome.map_err(|stop| stop.at(place)),
        }
    }
}

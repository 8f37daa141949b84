//! Gives variables their values, with Terraform's precedence.

use super::evaluator::{Evaluator, ROOT, Scope};
use super::limits::{Outcome, refuse};
use super::source::{Declaration, files_in};
use super::syntax::Expr;
use super::{Data, Place, Value, read};

impl Evaluator<'_> {
    /// Reads tfvars files and `-var`. Each replaces what came before.
    pub fn read_given(&mut self) -> Outcome<()> {
        let inputs = self.inputs;
        let files = files_in(&inputs.files, &inputs.root);
        let named = |ending: fn(&str) -> bool| {
            files.iter().filter(move |(_, name, _)| ending(name.trim_end_matches(".json"))).map(|(path, ..)| *path)
        };
        let automatic = named(|name| name == "terraform.tfvars").chain(named(|name| name.ends_with(".auto.tfvars")));
        // Values may refer to nothing, so they are evaluated in a module that declares nothing.
        self.modules.push(Default::default());
        let scope = Scope::of(self.modules.len() - 1);
        for path in automatic.chain(inputs.var_files.iter().map(String::as_str)) {
            let Some(text) = inputs.files.get(path) else {
                return refuse(format!("The variables file {path} is not among these files."));
            };
            let body = self.read_file(path, text)?;
            for (name, expr) in body.without_blocks().attributes {
                self.give(name, &expr, &scope)?;
            }
        }
        for (name, text) in &inputs.vars {
            let place = Place { file: format!("--var {name}").into(), line: 1 };
            let declared = self.modules[ROOT].source.find(&format!("var.{name}"));
            let structured = match declared.and_then(|variable| variable.body.get("type")).map(Expr::words) {
                Some(Some(kind)) if ["string", "number", "bool"].contains(&kind.as_str()) => false,
                Some(None) => true,
                _ => text.starts_with(['[', '{']),
            };
            // People type a list without its brackets and quotes.
            let listed = serde_json::Value::from_iter(text.split(',').map(str::trim)).to_string();
            let text = if structured && !text.trim_start().starts_with(['[', '{']) { &listed } else { text };
            let expr = if structured { read::expression(text, &place)? } else { Expr::text(&place, text) };
            self.give(name.clone(), &expr, &scope)?;
        }
        Ok(())
    }

    fn give(&mut self, name: String, expr: &Expr, scope: &Scope) -> Outcome<()> {
        let value = self.eval(expr, scope)?;
        self.fuel.weigh(&value)?;
        self.given.insert(name, value);
        Ok(())
    }

    pub fn variable(&mut self, module: usize, declaration: &Declaration) -> Outcome {
        let (body, scope) = (&declaration.body, Scope::of(module));
        let place = self.place(module, &body.place).clone();
        let unknown = Value::unknown(&place, &declaration.address);
        if body.flag("sensitive") == Some(true) {
            return Ok(unknown);
        }
        let given = self.argument(module, &declaration.name)?;
        let given = given.filter(|given| !given.is_null() || body.flag("nullable") != Some(false));
        let value = match (given, body.get("default")) {
            (Some(given), _) => given,
            (None, Some(default)) => self.eval(default, &scope)?,
            (None, None) if self.modules[module].stands_in_at.is_some() => Value::at(&place, Data::Null),
            (None, None) => unknown,
        };
        self.fuel.weigh(&value)?;
        match body.get("type") {
            Some(kind) => self.convert(value, kind, &scope, &declaration.address),
            None => Ok(value),
        }
    }
}

//! What a module's files declare, with its override files merged in.

use std::collections::{BTreeMap, BTreeSet};

use super::syntax::{Block, Body, Expr, Kind};
use super::{Data, Place};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Variable,
    /// A local or an output, held as the attribute `value`.
    Named,
    Resource,
    Call,
}

pub struct Declaration {
    pub role: Role,
    /// As a reference spells it: `var.size`, `data.aws_ami.ubuntu`.
    pub address: String,
    pub kind: String,
    pub name: String,
    pub body: Body,
}

#[derive(Default)]
pub struct Source {
    pub declarations: Vec<Declaration>,
    positions: BTreeMap<String, usize>,
    /// It has syntax that only Terraform 0.11 needed, whose values were all strings.
    pub legacy: bool,
}

/// The files directly in a folder, as path, name and text, in the order of their names.
pub fn files_in<'a>(files: &'a BTreeMap<String, String>, folder: &str) -> Vec<(&'a str, &'a str, &'a str)> {
    let prefix = if folder.is_empty() { String::new() } else { format!("{}/", folder.trim_end_matches('/')) };
    let below = files
        .range(prefix.clone()..)
        .map_while(|(path, text)| Some((path.as_str(), path.strip_prefix(&prefix)?, text.as_str())));
    below.filter(|(_, name, _)| !name.contains('/') && !name.starts_with('.')).collect()
}

/// Whether a file of a module overrides the others. `None` for any other file.
pub fn is_override(name: &str) -> Option<bool> {
    let stem = name.strip_suffix(".tf").or_else(|| name.strip_suffix(".tf.json"))?;
    Some(stem == "override" || stem.ends_with("_override"))
}

impl Source {
    pub fn find(&self, address: &str) -> Option<&Declaration> {
        self.positions.get(address).map(|position| &self.declarations[*position])
    }

    pub fn add(&mut self, file: Body, overriding: bool, remark: &mut dyn FnMut(&Place, String)) {
        for (name, expr) in &file.attributes {
            remark(&expr.place, format!("Skipped `{name}`, which is outside any block."));
        }
        for block in file.blocks {
            for declaration in self.declared_by(block, remark) {
                match self.positions.get(&declaration.address) {
                    Some(position) if overriding => merge(&mut self.declarations[*position].body, declaration.body),
                    Some(_) => remark(
                        &declaration.body.place,
                        format!("Skipped `{}`, which is already declared.", declaration.address),
                    ),
                    None => {
                        self.positions.insert(declaration.address.clone(), self.declarations.len());
                        self.declarations.push(declaration);
                    }
                }
            }
        }
    }

    fn declared_by(&mut self, block: Block, remark: &mut dyn FnMut(&Place, String)) -> Vec<Declaration> {
        let declare = |role, kind: &str, name: &str, body| Declaration {
            role,
            address: format!("{kind}.{name}"),
            kind: kind.into(),
            name: name.into(),
            body,
        };
        let Block { kind, labels, mut body } = block;
        vec![match (kind.as_str(), labels.as_slice()) {
            ("locals", []) => {
                let local = |(name, expr): (String, Expr)| {
                    let mut body = Body::empty(expr.place.clone());
                    body.attributes.push(("value".into(), expr));
                    declare(Role::Named, "local", &name, body)
                };
                return body.without_blocks().attributes.into_iter().map(local).collect();
            }
            ("variable", [name]) => {
                body.blocks.retain(|block| block.kind == "default");
                let quoted = matches!(body.get("type"), Some(Expr { kind: Kind::Literal(Data::Text(_)), .. }));
                self.legacy |= quoted || !body.blocks.is_empty();
                declare(Role::Variable, "var", name, body.without_blocks())
            }
            ("output", [name]) => declare(Role::Named, "output", name, body.without_blocks()),
            ("module", [name]) => declare(Role::Call, "module", name, body.without_blocks()),
            ("resource", [kind, name]) => declare(Role::Resource, kind, name, body),
            ("data" | "ephemeral", [of, name]) => declare(Role::Resource, &format!("{kind}.{of}"), name, body),
            ("provider", [name]) => {
                let kind = format!("provider.{name}");
                let alias = body.get("alias").and_then(Expr::words);
                let address = alias.map_or_else(|| kind.clone(), |alias| format!("{kind}.{alias}"));
                Declaration { address, ..declare(Role::Resource, &kind, name, body) }
            }
            ("terraform" | "moved" | "import" | "removed" | "check", _) => return Vec::new(),
            _ => {
                remark(&body.place, format!("Skipped a `{kind}` block, whose type or labels Terraform does not take."));
                return Vec::new();
            }
        }]
    }
}

/// An override replaces each attribute that it sets, and all nested blocks of each type that it has.
fn merge(body: &mut Body, over: Body) {
    let attributes = over.attributes.iter().map(|(name, _)| name.as_str());
    let replaced: BTreeSet<_> = attributes.chain(over.blocks.iter().map(Block::name)).collect();
    body.attributes.retain(|(name, _)| !replaced.contains(name.as_str()));
    body.blocks.retain(|block| !replaced.contains(block.name()));
    body.attributes.extend(over.attributes);
    body.blocks.extend(over.blocks);
}

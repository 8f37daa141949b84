//! A small tree of Terraform blocks, printed as HCL or as JSON. It knows no cloud.

mod escape;
pub mod eval;
mod expr;
pub mod hcl;
pub mod json;

use std::borrow::Cow;

pub use self::expr::{Expr, call, code, module_file, object, template};

/// A root module.
#[derive(Debug, Default)]
pub struct Module {
    /// By file name without its ending.
    pub documents: Vec<(&'static str, Vec<Block>)>,
    /// Templates and scripts that the documents read.
    pub assets: Vec<(&'static str, String)>,
    pub guide: Guide,
    /// Settings that this module cannot carry although the target has them, each with the reason.
    pub left_out: Vec<(crate::design::Path, String)>,
}

/// What the module's README says.
#[derive(Debug, Default)]
pub struct Guide {
    /// What must exist before an apply.
    pub needs: Vec<String>,
    /// Headings, each with its Markdown.
    pub sections: Vec<(&'static str, String)>,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub kind: &'static str,
    pub labels: Vec<String>,
    pub items: Vec<Item>,
    /// Printed above the block.
    pub comment: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Item {
    Attribute(Cow<'static, str>, Expr),
    Block(Block),
    Comment(String),
    Gap,
}

pub fn resource(kind: &str, name: &str) -> Block {
    Block { labels: vec![kind.into(), identifier(name)], ..Block::new("resource") }
}

pub fn data(kind: &str, name: &str) -> Block {
    Block { kind: "data", ..resource(kind, name) }
}

/// An attribute of a resource, such as `yandex_vpc_subnet.ru-central1-a.id`. An empty attribute names the resource.
pub fn reference(kind: &str, name: &str, attribute: &str) -> Expr {
    let mut address = String::with_capacity(kind.len() + name.len() + attribute.len() + 2);
    address.extend([kind, ".", &identifier(name), if attribute.is_empty() { "" } else { "." }, attribute]);
    Expr::Code(address)
}

pub fn variable(name: &str, kind: &str, description: &str) -> Block {
    Block::new("variable").label(name).set("description", description).set("type", code(kind))
}

pub fn output(name: &str, description: &str, value: impl Into<Expr>) -> Block {
    Block::new("output").label(name).set("description", description).set("value", value)
}

/// The `terraform` block. Each provider is a source address and a version constraint.
pub fn requirements(providers: &[(&str, &str)]) -> Block {
    let required = providers.iter().fold(Block::new("required_providers"), |block, (source, version)| {
        let name = source.rsplit('/').next().unwrap_or(source);
        block.set_named(name.into(), object([("source", *source), ("version", *version)]))
    });
    Block::new("terraform").set("required_version", ">= 1.5").block(required)
}

pub fn ignore_changes(attributes: &[&str]) -> Block {
    Block::new("lifecycle").set("ignore_changes", attributes.iter().map(code).collect::<Vec<_>>())
}

/// A valid name for a block. Different texts never share one, even in a design exported with its errors.
pub fn identifier(text: &str) -> String {
    if text.as_bytes().first().is_some_and(u8::is_ascii_alphabetic) && is_word(text) {
        return text.into();
    }
    let mut name = String::new();
    for (position, letter) in text.chars().enumerate() {
        match letter {
            'a'..='z' | 'A'..='Z' => name.push(letter),
            '0'..='9' | '-' | '_' if position > 0 => name.push(letter),
            _ => name.push_str(&format!("_x{:x}_", u32::from(letter))),
        }
    }
    if name.is_empty() { "_".into() } else { name }
}

fn is_word(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'_'))
}

impl Block {
    pub fn new(kind: &'static str) -> Self {
        Self { kind, labels: Vec::new(), items: Vec::new(), comment: None }
    }

    pub fn label(mut self, label: &str) -> Self {
        self.labels.push(label.into());
        self
    }

    /// A comment above the block.
    pub fn described(mut self, comment: impl Into<String>) -> Self {
        self.comment = Some(comment.into());
        self
    }

    /// `None` sets nothing.
    pub fn set(self, key: &'static str, value: impl Into<Expr>) -> Self {
        self.attribute(key, value.into())
    }

    /// The same for a key that is put together.
    pub fn set_named(mut self, key: String, value: Expr) -> Self {
        if !matches!(value, Expr::Null) {
            self.items.push(Item::Attribute(key.into(), value));
        }
        self
    }

    fn attribute(mut self, key: &'static str, value: Expr) -> Self {
        if !matches!(value, Expr::Null) {
            self.items.push(Item::Attribute(key.into(), value));
        }
        self
    }

    /// Leaves out `false`, and an empty list or map.
    pub fn set_any(self, key: &'static str, value: impl Into<Expr>) -> Self {
        self.attribute(key, value.into().or_null())
    }

    pub fn block(mut self, block: impl Into<Option<Block>>) -> Self {
        self.items.extend(block.into().map(Item::Block));
        self
    }

    pub fn blocks(mut self, blocks: impl IntoIterator<Item = Block>) -> Self {
        self.items.extend(blocks.into_iter().map(Item::Block));
        self
    }

    /// A comment above what follows.
    pub fn note(mut self, comment: impl Into<String>) -> Self {
        self.items.push(Item::Comment(comment.into()));
        self
    }

    pub fn gap(mut self) -> Self {
        self.items.push(Item::Gap);
        self
    }

    pub fn when(self, condition: bool, then: impl FnOnce(Self) -> Self) -> Self {
        if condition { then(self) } else { self }
    }

    /// Joins the resource's `lifecycle` block, since it may have only one.
    pub fn prevent_destroy(mut self) -> Self {
        let guard = Item::Attribute("prevent_destroy".into(), true.into());
        match self.items.iter_mut().find(|item| matches!(item, Item::Block(block) if block.kind == "lifecycle")) {
            Some(Item::Block(lifecycle)) => lifecycle.items.push(guard),
            _ => self.items.push(Item::Block(Self { items: vec![guard], ..Self::new("lifecycle") })),
        }
        self
    }

    pub fn unless_empty(self) -> Option<Self> {
        (!self.items.is_empty()).then_some(self)
    }

    pub fn get(&self, key: &str) -> Option<&Expr> {
        self.items.iter().find_map(|item| match item {
            Item::Attribute(name, value) if name == key => Some(value),
            _ => None,
        })
    }
}

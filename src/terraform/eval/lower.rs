//! The parser's tree into ours: lines for spans, and plain expressions for template directives.

use hcl::edit::expr::{BinaryOperator, Expression, Object, ObjectKey, TraversalOperator, UnaryOperator};
use hcl::edit::structure::{self, Structure};
use hcl::edit::template::{Directive, Element, Strip, Template};
use hcl::edit::{Decorated, Span};

use super::scan::RUN;
use super::syntax::{Block, Body, Expr, For, Kind, Step};
use super::{Data, Place};

/// Splats within splats beyond this are taken for unknown, since each one costs stack.
const MAX_SPLATS: usize = 8;

/// How a template is written. Within directives, the parser leaves its escapes and its indentation as they are.
#[derive(Clone, Copy)]
pub struct Quoting {
    escapes: bool,
    indent: usize,
    in_directive: bool,
}

impl Quoting {
    pub const NONE: Self = Self { escapes: false, indent: 0, in_directive: false };

    fn read(self, text: &str) -> String {
        match self {
            Self { in_directive: false, .. } => text.into(),
            Self { escapes: true, .. } => serde_json::from_str(&format!("\"{text}\"")).unwrap_or_else(|_| text.into()),
            Self { indent, .. } => {
                let lines = text.split_inclusive('\n').enumerate().map(|(number, line)| {
                    let blanks = line.len() - line.trim_start_matches([' ', '\t']).len();
                    if number == 0 { line } else { &line[blanks.min(indent)..] }
                });
                lines.collect()
            }
        }
    }
}

pub struct Lowering {
    start: Place,
    line_ends: Vec<usize>,
}

impl Lowering {
    pub fn of_file(start: Place, text: &str) -> Self {
        Self { start, line_ends: text.match_indices('\n').map(|(offset, _)| offset).collect() }
    }

    /// For text that was quoted on one line.
    pub fn of_line(start: Place) -> Self {
        Self { start, line_ends: Vec::new() }
    }

    fn place(&self, node: &dyn Span, outer: &Place) -> Place {
        let Some(span) = node.span() else { return outer.clone() };
        let line = self.start.line + self.line_ends.partition_point(|end| *end < span.start);
        Place { file: self.start.file.clone(), line }
    }

    pub fn body(&self, body: &structure::Body, place: Place) -> Body {
        let mut lowered = Body::empty(place);
        for item in body {
            let place = self.place(item, &lowered.place);
            match item {
                Structure::Attribute(attribute) => {
                    lowered.attributes.push((attribute.key.as_str().into(), self.expr(&attribute.value, &place)));
                }
                Structure::Block(block) => lowered.blocks.push(Block {
                    kind: block.ident.as_str().into(),
                    labels: block.labels.iter().map(|label| label.as_str().into()).collect(),
                    body: self.body(&block.body, place),
                }),
            }
        }
        lowered
    }

    pub fn expr(&self, expr: &Expression, outer: &Place) -> Expr {
        let place = self.place(expr, outer);
        match expr {
            Expression::Parenthesis(inner) => self.expr(inner.inner(), &place),
            Expression::StringTemplate(template) => {
                self.string(template, &place, Quoting { escapes: true, ..Quoting::NONE })
            }
            Expression::HeredocTemplate(heredoc) => self.template(
                &heredoc.template,
                &place,
                [false; 2],
                Quoting { indent: heredoc.indent().unwrap_or(0), ..Quoting::NONE },
            ),
            Expression::BinaryOp(operation) => {
                let sides = [self.expr(&operation.lhs_expr, &place), self.expr(&operation.rhs_expr, &place)];
                Expr { place, kind: Kind::Binary(*operation.operator.value(), Box::new(sides)) }
            }
            _ => Expr { kind: self.term(expr, &place), place },
        }
    }

    fn term(&self, expr: &Expression, place: &Place) -> Kind {
        let lower = |expr: &Expression| self.expr(expr, place);
        match expr {
            Expression::Bool(on) => Kind::Literal(Data::Bool(*on.value())),
            Expression::Number(number) => {
                Kind::Literal(number.as_f64().filter(|number| number.is_finite()).map_or(Data::Unknown, Data::from))
            }
            Expression::String(text) => Kind::Literal(Data::Text(text.as_str().into())),
            Expression::Array(items) => Kind::List(items.iter().map(lower).collect()),
            Expression::Object(object) => Kind::Object(self.entries(object, place)),
            Expression::Variable(name) => Kind::Reference(name.as_str().into(), Vec::new()),
            Expression::Conditional(choice) => {
                Kind::Conditional(Box::new([&choice.cond_expr, &choice.true_expr, &choice.false_expr].map(lower)))
            }
            Expression::FuncCall(call) => {
                let path: Vec<_> =
                    call.name.namespace.iter().chain([&call.name.name]).map(|part| part.as_str()).collect();
                let arguments = call.args.iter().map(lower).collect();
                Kind::Call { name: path.join("::"), arguments, spread: call.args.expand_final() }
            }
            Expression::Traversal(path) => match (self.steps(&path.operators, place, 0), &path.expr) {
                (None, _) => Kind::Literal(Data::Unknown),
                (Some(steps), Expression::Variable(name)) => Kind::Reference(name.as_str().into(), steps),
                (Some(steps), start) => Kind::Steps(Box::new(lower(start)), steps),
            },
            Expression::UnaryOp(operation) => match operation.operator.value() {
                UnaryOperator::Not => Kind::Not(Box::new(lower(&operation.expr))),
                UnaryOperator::Neg => {
                    Kind::Binary(BinaryOperator::Minus, Box::new([number(place, 0), lower(&operation.expr)]))
                }
            },
            Expression::ForExpr(each) => Kind::For(Box::new(For {
                key_name: each.intro.key_var.as_ref().map(|name| name.as_str().into()),
                value_name: each.intro.value_var.as_str().into(),
                collection: lower(&each.intro.collection_expr),
                key: each.key_expr.as_ref().map(lower),
                value: lower(&each.value_expr),
                grouped: each.grouping,
                condition: each.cond.as_ref().map(|condition| lower(&condition.expr)),
            })),
            _ => Kind::Literal(Data::Null),
        }
    }

    fn entries(&self, object: &Object, place: &Place) -> Vec<(Expr, Expr)> {
        let mut entries = Vec::with_capacity(object.len());
        for (key, value) in object {
            match (key, value.expr()) {
                (ObjectKey::Ident(name), Expression::Object(run)) if name.starts_with(RUN) => {
                    entries.extend(self.entries(run, place));
                }
                (key, value) => entries.push((self.key(key, place), self.expr(value, place))),
            }
        }
        entries
    }

    fn key(&self, key: &ObjectKey, place: &Place) -> Expr {
        match key {
            ObjectKey::Ident(name) => Expr::text(place, name.as_str()),
            ObjectKey::Expression(Expression::Null(_)) => Expr::text(place, "null"),
            ObjectKey::Expression(expr) => self.expr(expr, place),
        }
    }

    fn steps(&self, mut rest: &[Decorated<TraversalOperator>], place: &Place, splats: usize) -> Option<Vec<Step>> {
        use TraversalOperator::{AttrSplat, FullSplat, GetAttr, Index, LegacyIndex};
        let mut steps = Vec::new();
        while let Some((first, after)) = rest.split_first() {
            rest = after;
            steps.push(match first.value() {
                GetAttr(name) => Step::Attribute(name.as_str().into()),
                Index(key) => Step::Index(self.expr(key, place)),
                LegacyIndex(index) => Step::Index(number(place, *index.value())),
                _ if splats == MAX_SPLATS => return None,
                splat @ (AttrSplat(_) | FullSplat(_)) => {
                    // `.*` reaches only over dots, and `[*]` over all that follows.
                    let reaches = |step: &&Decorated<TraversalOperator>| {
                        matches!(splat, FullSplat(_)) || matches!(step.value(), GetAttr(_) | LegacyIndex(_))
                    };
                    let (each, after) = rest.split_at(rest.iter().take_while(reaches).count());
                    rest = after;
                    Step::Splat(self.steps(each, place, splats + 1)?)
                }
            });
        }
        Some(steps)
    }

    /// A string that is one interpolation has that value, of whatever type.
    pub fn string(&self, template: &Template, place: &Place, quoting: Quoting) -> Expr {
        match template.as_single_element() {
            Some(Element::Interpolation(only)) => self.expr(&only.expr, place),
            Some(Element::Literal(text)) => Expr::text(place, text),
            _ => self.template(template, place, [false; 2], quoting),
        }
    }

    fn template(
        &self,
        template: &Template,
        place: &Place,
        [strip_start, strip_end]: [bool; 2],
        quoting: Quoting,
    ) -> Expr {
        let parts = template.iter().enumerate().map(|(position, element)| match element {
            Element::Literal(text) => {
                let before = position.checked_sub(1).and_then(|position| template.get(position));
                let start = before.map_or(strip_start, |element| markers(element).1.strip_end());
                let end = template.get(position + 1).map_or(strip_end, |element| markers(element).0.strip_start());
                Expr::text(place, &quoting.read(stripped(text, start, end)))
            }
            Element::Interpolation(inner) => self.expr(&inner.expr, place),
            Element::Directive(directive) => {
                Expr { place: place.clone(), kind: self.directive(directive, place, quoting) }
            }
        });
        let parts = Expr { place: place.clone(), kind: Kind::List(parts.collect()) };
        Expr { place: place.clone(), kind: Kind::Template(Box::new(parts)) }
    }

    fn directive(&self, directive: &Directive, place: &Place, outer: Quoting) -> Kind {
        let quoting = Quoting { in_directive: true, ..outer };
        let between = |template, open: Strip, close: Strip| {
            self.template(template, place, [open.strip_end(), close.strip_start()], quoting)
        };
        match directive {
            Directive::If(choice) => {
                let (first, other, end) = (&choice.if_expr, choice.else_expr.as_ref(), choice.endif_expr.strip);
                Kind::Conditional(Box::new([
                    self.expr(&first.cond_expr, place),
                    between(&first.template, first.strip, other.map_or(end, |other| other.strip)),
                    other.map_or_else(|| Expr::text(place, ""), |other| between(&other.template, other.strip, end)),
                ]))
            }
            Directive::For(each) => {
                let head = &each.for_expr;
                let kind = Kind::For(Box::new(For {
                    key_name: head.key_var.as_ref().map(|name| name.as_str().into()),
                    value_name: head.value_var.as_str().into(),
                    collection: self.expr(&head.collection_expr, place),
                    key: None,
                    value: between(&head.template, head.strip, each.endfor_expr.strip),
                    grouped: false,
                    condition: None,
                }));
                Kind::Template(Box::new(Expr { place: place.clone(), kind }))
            }
        }
    }
}

fn number(place: &Place, number: u64) -> Expr {
    Expr { place: place.clone(), kind: Kind::Literal(Data::Number(number as f64)) }
}

/// The strip markers of an element's first and last braces.
fn markers(element: &Element) -> (Strip, Strip) {
    match element {
        Element::Literal(_) => (Strip::None, Strip::None),
        Element::Interpolation(inner) => (inner.strip, inner.strip),
        Element::Directive(directive) => match &**directive {
            Directive::If(choice) => (choice.if_expr.strip, choice.endif_expr.strip),
            Directive::For(each) => (each.for_expr.strip, each.endfor_expr.strip),
        },
    }
}

/// Terraform reads a template line by line, so a marker strips only the line next to it.
fn stripped(mut text: &str, start: bool, end: bool) -> &str {
    if start {
        let line = text.split_inclusive('\n').next().unwrap_or_default();
        text = &text[line.len() - line.trim_start().len()..];
    }
    if end {
        let line = text.split_inclusive('\n').next_back().unwrap_or_default();
        text = &text[..text.len() - (line.len() - line.trim_end().len())];
    }
    text
}

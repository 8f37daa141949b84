//! Prints blocks as `terraform fmt` would leave them.

use super::{Block, Expr, Item};

/// The longest value that stays on one line.
const INLINE: usize = 80;

pub fn print(blocks: &[Block]) -> String {
    let mut out = String::new();
    for block in blocks {
        if !out.is_empty() {
            out.push('\n');
        }
        write_block(&mut out, block, 0);
    }
    out
}

/// A `.tfvars` file.
pub fn print_values(comment: &str, values: &[(&str, Expr)]) -> String {
    let mut out = String::new();
    write_comment(&mut out, comment, 0);
    write_attributes(&mut out, &mut values.iter().map(|(name, value)| ((*name).to_owned(), value)), 0);
    out
}

/// An expression on one line.
pub fn inline(expr: &Expr) -> String {
    let joined = |items: &[Expr]| items.iter().map(inline).collect::<Vec<_>>().join(", ");
    match expr {
        Expr::Null => "null".into(),
        Expr::Bool(on) => on.to_string(),
        Expr::Number(number) => number.to_string(),
        Expr::Text(text) => format!("\"{}\"", escape_quoted(text)),
        Expr::Code(code) => code.clone(),
        Expr::Template(parts) => format!("\"{}\"", join_template(parts, escape_quoted)),
        Expr::List(items) => format!("[{}]", joined(items)),
        Expr::Object(entries) if entries.is_empty() => "{}".into(),
        Expr::Object(entries) => {
            let entries: Vec<_> =
                entries.iter().map(|(name, value)| format!("{} = {}", key(name), inline(value))).collect();
            format!("{{ {} }}", entries.join(", "))
        }
        Expr::Call(function, arguments) => format!("{function}({})", joined(arguments)),
    }
}

/// Stops text from starting an interpolation or a directive.
pub(super) fn escape_template(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for piece in text.split_inclusive('{') {
        let before = piece.strip_suffix('{').unwrap_or("");
        let signs = &before[before.trim_end_matches(['$', '%']).len()..];
        match signs.len() {
            0 => out.push_str(piece),
            1 => out.extend([before, signs, "{"]),
            // Doubling the last of several signs is read differently by different HCL parsers.
            _ => out.extend([&before[..before.len() - signs.len()], "${\"", signs, "\"}{"]),
        }
    }
    out
}

fn escape_quoted(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '"' => out.push_str("\\\""),
            '\\' => out.push_str("\\\\"),
            '\n' => out.push_str("\\n"),
            '\t' => out.push_str("\\t"),
            _ if letter.is_control() => out.push_str(&format!("\\u{:04x}", u32::from(letter))),
            _ => out.push(letter),
        }
    }
    escape_template(&out)
}

pub(super) fn join_template(parts: &[Expr], escape: fn(&str) -> String) -> String {
    let (mut out, mut text) = (String::new(), String::new());
    for part in parts {
        if let Expr::Text(more) = part {
            text.push_str(more);
            continue;
        }
        // A sign just before `${` would turn the interpolation into text.
        let (plain, signs) = text.split_at(text.trim_end_matches(['$', '%']).len());
        out.push_str(&escape(plain));
        if !signs.is_empty() {
            out.extend(["${\"", signs, "\"}"]);
        }
        out.extend(["${", &inline(part), "}"]);
        text.clear();
    }
    out + &escape(&text)
}

fn key(name: &str) -> String {
    let is_bare = name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && crate::text::is_alphanumeric(name, "-_")
        && !["for", "null", "true", "false"].contains(&name);
    if is_bare { name.to_owned() } else { format!("\"{}\"", escape_quoted(name)) }
}

fn indent(depth: usize) -> String {
    "  ".repeat(depth)
}

fn wrapped(expr: &Expr, depth: usize) -> String {
    let line = inline(expr);
    let (outer, inner) = (indent(depth), indent(depth + 1));
    match expr {
        Expr::Object(entries) if line.len() > INLINE || entries.len() > 3 => {
            let mut out = String::from("{\n");
            write_attributes(&mut out, &mut entries.iter().map(|(name, value)| (key(name), value)), depth + 1);
            out + &outer + "}"
        }
        _ if line.len() <= INLINE => line,
        Expr::List(items) => {
            let items: String = items.iter().map(|item| format!("{inner}{},\n", wrapped(item, depth + 1))).collect();
            format!("[\n{items}{outer}]")
        }
        Expr::Call(function, arguments) if !arguments.is_empty() => {
            let mut printed: Vec<_> = arguments[..arguments.len() - 1].iter().map(inline).collect();
            printed.push(wrapped(&arguments[arguments.len() - 1], depth));
            format!("{function}({})", printed.join(", "))
        }
        _ => line,
    }
}

/// Aligns the `=` of neighbours. A value over several lines stands apart.
fn write_attributes(out: &mut String, attributes: &mut dyn Iterator<Item = (String, &Expr)>, depth: usize) {
    let lines: Vec<_> = attributes.map(|(name, value)| (name, wrapped(value, depth))).collect();
    for run in lines.chunk_by(|a, b| !a.1.contains('\n') && !b.1.contains('\n')) {
        let width = run.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
        for (name, value) in run {
            out.push_str(&format!("{}{name:width$} = {value}\n", indent(depth)));
        }
    }
}

fn write_comment(out: &mut String, comment: &str, depth: usize) {
    let mut line = String::new();
    for word in comment.split(|letter: char| letter.is_whitespace() || letter.is_control()) {
        if !line.is_empty() && line.len() + word.len() > 100 {
            out.push_str(&format!("{}#{}\n", indent(depth), std::mem::take(&mut line)));
        }
        line.extend([" ", word]);
    }
    out.push_str(&format!("{}#{}\n", indent(depth), line.trim_end()));
}

fn write_block(out: &mut String, block: &Block, depth: usize) {
    if let Some(comment) = &block.comment {
        write_comment(out, comment, depth);
    }
    out.extend([&indent(depth), &block.kind].map(String::as_str));
    block.labels.iter().for_each(|label| out.extend([" \"", label, "\""]));
    if block.items.iter().all(|item| matches!(item, Item::Gap)) {
        return out.push_str(" {}\n");
    }
    out.push_str(" {\n");
    write_body(out, &block.items, depth + 1);
    out.extend([&indent(depth), "}\n"]);
}

fn write_body(out: &mut String, items: &[Item], depth: usize) {
    let mut needs_gap = false;
    for run in items.chunk_by(|a, b| matches!((a, b), (Item::Attribute(..), Item::Attribute(..)))) {
        if needs_gap && !matches!(run[0], Item::Gap) {
            out.push('\n');
        }
        match &run[0] {
            Item::Gap => continue,
            Item::Comment(comment) => write_comment(out, comment, depth),
            Item::Block(block) => write_block(out, block, depth),
            Item::Attribute(..) => {
                let mut attributes = run.iter().filter_map(|item| match item {
                    Item::Attribute(name, value) => Some((name.clone(), value)),
                    _ => None,
                });
                write_attributes(out, &mut attributes, depth);
            }
        }
        needs_gap = !matches!(run[0], Item::Comment(_));
    }
}

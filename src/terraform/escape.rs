//! Keeps text from being read as Terraform code.

use super::Expr;
use super::hcl::inline;

/// Stops text from starting an interpolation or a directive.
pub fn escape_template(text: &str) -> String {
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

/// `false` where [`escape_quoted`] is sure to change nothing, as it is for most text.
pub fn needs_escapes(text: &str) -> bool {
    let mut previous = 0;
    for &byte in text.as_bytes() {
        if matches!((previous, byte), (_, ..b' ' | b'"' | b'\\' | 0x7f..) | (b'$' | b'%', b'{')) {
            return true;
        }
        previous = byte;
    }
    false
}

pub fn escape_quoted(text: &str) -> String {
    if !needs_escapes(text) {
        return text.into();
    }
    let mut out = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '"' => out.push_str("\\\""),
            '\\' => out.push_str("\\\\"),
            '\n' => out.push_str("\\n"),
            '\t' => out.push_str("\\t"),
            _ if crate::text::is_deceptive(letter) => out.push_str(&format!("\\u{:04x}", u32::from(letter))),
            _ => out.push(letter),
        }
    }
    escape_template(&out)
}

pub fn join_template(parts: &[Expr], escape: fn(&str) -> String) -> String {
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

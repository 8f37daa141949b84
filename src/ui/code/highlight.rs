//! Colours for HCL, JSON, YAML and shell, as HTML in which all of the file's text is escaped.

use std::fmt::Write;

/// What goes in a line's element, its break included. Markdown gets no colours.
pub fn line(file_name: &str, line: &str, is_marked: bool) -> String {
    let mut html = String::with_capacity(line.len() * 2);
    html.push_str(if is_marked { "<mark>" } else { "" });
    if file_name.ends_with(".md") {
        escape(line, &mut html)
    } else {
        colour(line, &mut html)
    }
    html + if is_marked { "</mark>\n" } else { "\n" }
}

fn colour(line: &str, html: &mut String) {
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let before = &line[..line.len() - rest.len()];
        let is_word = |letter: char| letter.is_alphanumeric() || "_-./".contains(letter);
        let length = match first {
            '#' if before.is_empty() || before.ends_with(' ') => rest.len(),
            '"' => string_length(rest),
            _ if is_word(first) => rest.find(|letter| !is_word(letter)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        let (token, after) = rest.split_at(length);
        let class = match first {
            '#' if length > 1 || after.is_empty() => "comment",
            _ if after.starts_with(':') => "keyword",
            '"' => "string",
            _ if token.bytes().all(|byte| byte.is_ascii_digit()) || matches!(token, "true" | "false" | "null") => {
                "literal"
            }
            _ if first.is_alphabetic() && before.is_empty() && line.ends_with('{') => "keyword",
            _ => "",
        };
        if class.is_empty() {
            escape(token, html);
        } else {
            _ = write!(html, "<span class=\"{class}\">");
            escape(token, html);
            html.push_str("</span>");
        }
        rest = after;
    }
}

fn string_length(text: &str) -> usize {
    let mut escaped = false;
    for (position, byte) in text.bytes().enumerate().skip(1) {
        if byte == b'"' && !escaped {
            return position + 1;
        }
        escaped = byte == b'\\' && !escaped;
    }
    text.len()
}

fn escape(text: &str, html: &mut String) {
    for letter in text.chars() {
        match letter {
            '<' => html.push_str("&lt;"),
            '&' => html.push_str("&amp;"),
            _ => html.push(letter),
        }
    }
}

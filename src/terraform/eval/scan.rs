//! A quick look at native HCL before the parser. Its memory follows the number of terms, its time grows with the square
//! of an object's keys, and it takes an empty heredoc to go on until the next one ends.

use std::ops::Range;

/// Starts each key that holds a run of its object's entries. Lowering puts them back.
pub const RUN: &str = "zonewright-run-";
const ENTRIES_IN_A_RUN: usize = 256;

pub struct Scan {
    /// Names, numbers, texts and opening brackets. A dot or a brace costs the parser as much as two.
    pub terms: usize,
    /// What to put in place of which bytes.
    splices: Vec<(Range<usize>, String)>,
}

enum Inside<'a> {
    Quotes,
    Heredoc(&'a str),
    Brackets,
    Object { start: usize, entries: usize },
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || "_-".contains(letter)
}

fn word(text: &str) -> &str {
    &text[..text.find(|letter| !is_word(letter)).unwrap_or(text.len())]
}

impl Scan {
    pub fn of(text: &str) -> Self {
        let mut scan = Self { terms: 0, splices: Vec::new() };
        let (mut stack, mut at, mut last) = (Vec::new(), 0, '\n');
        while let Some(letter) = text[at..].chars().next() {
            let rest = &text[at..];
            at += match stack.last() {
                Some(Inside::Quotes | Inside::Heredoc(_)) => {
                    last = '"';
                    scan.template(rest, letter, &mut stack)
                }
                _ if letter == '#' || rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
                _ if rest.starts_with("/*") => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
                _ if letter.is_whitespace() && letter != '\n' => letter.len_utf8(),
                _ => scan.code(rest, at, [std::mem::replace(&mut last, letter), letter], &mut stack),
            };
        }
        scan
    }

    /// Takes one token, and gives its length.
    fn code<'a>(&mut self, rest: &'a str, at: usize, [last, letter]: [char; 2], stack: &mut Vec<Inside<'a>>) -> usize {
        self.terms += match letter {
            '.' | '{' => 2,
            _ => usize::from(is_word(letter) || "\"([".contains(letter)),
        };
        match (letter, stack.last_mut()) {
            (_, Some(inside @ Inside::Object { entries: 0, .. })) if word(rest) == "for" => *inside = Inside::Brackets,
            _ if is_word(letter) => return word(rest).len(),
            ('"', _) => stack.push(Inside::Quotes),
            ('<', _) if rest.starts_with("<<") => {
                let (end, mut lines) = (word(rest[2..].trim_start_matches('-')), rest.split('\n'));
                let opener = lines.next().unwrap_or_default();
                if let Some(next) = lines.next().filter(|next| next.trim() == end) {
                    self.splices.push((at..at + opener.len() + 1 + next.len(), "(\"\"\n)".into()));
                }
                stack.push(Inside::Heredoc(end));
                return 2;
            }
            // A block's brace follows its type or a label.
            ('{', _) if !is_word(last) && last != '"' => stack.push(Inside::Object { start: at + 1, entries: 0 }),
            ('(' | '[' | '{', _) => stack.push(Inside::Brackets),
            (')' | ']' | '}', _) => {
                if let Some(Inside::Object { start, entries: ENTRIES_IN_A_RUN.. }) = stack.pop() {
                    self.splices.extend([(start..start, format!("{RUN}0={{")), (at..at, "}".into())]);
                }
            }
            (',' | '\n', Some(Inside::Object { entries, .. })) if !",\n{".contains(last) => {
                *entries += 1;
                if *entries % ENTRIES_IN_A_RUN == 0 {
                    self.splices.push((at + 1..at + 1, format!("}},{RUN}{entries}={{")));
                }
            }
            _ => {}
        }
        letter.len_utf8()
    }

    fn template(&mut self, rest: &str, letter: char, stack: &mut Vec<Inside>) -> usize {
        match (letter, stack.last()) {
            _ if rest.starts_with("$${") || rest.starts_with("%%{") => return 3,
            ('$' | '%', _) if rest[1..].starts_with('{') => {
                self.terms += 2;
                stack.push(Inside::Brackets);
                return 2;
            }
            ('\\', Some(Inside::Quotes)) if rest[1..].starts_with(['"', '\\']) => return 2,
            ('"', Some(Inside::Quotes)) => _ = stack.pop(),
            ('\n', Some(Inside::Heredoc(end))) if rest[1..].lines().next().map(str::trim) == Some(end) => {
                stack.pop();
                return 1 + rest[1..].find('\n').unwrap_or(rest.len() - 1);
            }
            _ => {}
        }
        letter.len_utf8()
    }

    /// The text with its long objects in runs and its empty heredocs in quotes, if it has any. Every line keeps its number.
    pub fn eased(mut self, text: &str) -> Option<String> {
        self.splices.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
        let (mut out, mut done) = (String::new(), 0);
        for (bytes, written) in &self.splices {
            out.extend([text.get(done..bytes.start)?, written]);
            done = bytes.end;
        }
        (done > 0).then(|| out + &text[done..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_object_is_divided_between_its_entries_whatever_they_hold() {
        let values = [
            "1,",
            "\"a, \\\" } ${ { b = \"}\" }.b }\"\n",
            "<<-EOT\n  }, \"\n  ${1}\n  EOT\n",
            "<<EOT\nEOT\n",
            "[1,\n2], # }\n",
            "{ for a, b in {} : a => b } /* , } */\n",
            "(true\n? 1\n: 2)\n\n",
        ];
        for value in values {
            let entries: String = (0..600).map(|n| format!("k{n} = {value}")).collect();
            let text = format!("locals {{\n  m = {{ # Keys.\n{entries}}}\n}}\n");
            let divided = Scan::of(&text).eased(&text).unwrap();
            assert_eq!((divided.matches(RUN).count(), divided.lines().count()), (3, text.lines().count()), "{value}");
            hcl::edit::parser::parse_body(&divided).unwrap();
        }
    }
}

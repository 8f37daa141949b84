//! All output. Users' text passes through here, and so cannot act on a terminal or forge a line of a log.

use std::io::{self, IsTerminal, Write};

use super::{Outcome, Refusal, Status};
use crate::text::is_deceptive;

const ESCAPE: char = '\u{1b}';

/// The spelling is JSON's, so a JSON text keeps its meaning.
fn escaped(text: &str, is_ours: impl Fn(char, &str) -> bool) -> String {
    let mut out = String::with_capacity(text.len());
    for (at, letter) in text.char_indices() {
        match is_deceptive(letter) && !is_ours(letter, &text[at + letter.len_utf8()..]) {
            true => out.push_str(&format!("\\u{:04x}", u32::from(letter))),
            false => out.push(letter),
        }
    }
    out
}

fn is_layout(letter: char, rest: &str) -> bool {
    matches!(letter, '\n' | '\t') || letter == '\r' && rest.starts_with('\n')
}

fn is_layout_or_colour(letter: char, rest: &str) -> bool {
    let ends_colour =
        |code: &str| code.trim_start_matches(|it: char| it.is_ascii_digit() || it == ';').starts_with('m');
    is_layout(letter, rest) || letter == ESCAPE && rest.strip_prefix('[').is_some_and(ends_colour)
}

/// For a file's name, or other text that goes into a line.
pub fn one_line(text: &str) -> String {
    escaped(text, |_, _| false)
}

/// Writes a result.
pub fn print(text: &str) -> Outcome {
    write(&mut io::stdout(), &escaped(text, is_layout))
}

/// Writes YAML, whose meaning an escape could change, so only a terminal gets any.
pub fn print_document(text: &str) -> Outcome {
    if io::stdout().is_terminal() { print(text) } else { write(&mut io::stdout(), text) }
}

/// Writes a result whose colours are dropped unless it goes to a terminal.
pub fn print_styled(text: &str) -> Outcome {
    write(&mut anstream::stdout(), &escaped(text, is_layout_or_colour))
}

/// A reader that has gone away, as `head` does, is no failure.
fn write(out: &mut dyn Write, text: &str) -> Outcome {
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Refusal(format!("Cannot write: {error}"))),
        _ => Ok(Status::Fine),
    }
}

/// One line on standard error.
pub fn tell(line: &str) {
    tell_lines(&(one_line(line) + "\n"));
}

/// Whole lines, whose maker has used [`one_line`] on names.
pub fn tell_lines(text: &str) {
    // With standard error closed, there is nowhere left to complain.
    let _ = anstream::stderr().write_all(escaped(text, is_layout_or_colour).as_bytes());
}

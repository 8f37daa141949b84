//! One file's text, as people save it, into a body.

use hcl::edit::parser::{self, Error};

use super::limits::{MAX_FILE_BYTES, MAX_TERMS};
use super::lower::{Lowering, Quoting};
use super::scan::Scan;
use super::syntax::{Body, Expr};
use super::{Failure, Place, json, repair};

/// Each repair costs another reading of the file.
const MAX_REPAIRED_BYTES: usize = 2 << 20;

/// `terms` counts those of all the files so far.
pub fn file(
    path: &str,
    text: &str,
    terms: &mut usize,
    remark: &mut dyn FnMut(&Place, String),
) -> Result<Body, Failure> {
    let start = Place { file: path.into(), line: 1 };
    if text.len() > MAX_FILE_BYTES {
        return Err(Failure::at(&start, format!("The file is larger than {} MiB.", MAX_FILE_BYTES >> 20)));
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n") + "\n";
    let first = text.lines().next().unwrap_or_default();
    let skipped = if is_file_name(first.trim()) { first.len() } else { 0 };
    if skipped > 0 {
        remark(&start, "Skipped the first line, which holds only a file name.".into());
    }
    let text = &text[skipped..];
    let scan = Scan::of(text);
    *terms += scan.terms;
    if *terms > MAX_TERMS {
        let most = crate::text::grouped(MAX_TERMS as u64);
        return Err(Failure::at(
            &start,
            format!("With this file, the code has more than {most} terms, such as names and values."),
        ));
    }
    match path.strip_suffix(".json") {
        Some(stem) if stem.ends_with(".tf") => json::configuration(text, &start),
        Some(_) => json::variables(text, &start),
        None => native(text, scan, &start),
    }
}

fn is_file_name(line: &str) -> bool {
    [".tf", ".tfvars", ".json"].iter().any(|ending| line.ends_with(ending))
        && !line.starts_with("//")
        && line.chars().all(|letter| letter.is_alphanumeric() || "._-/\\".contains(letter))
}

pub fn terms_in(text: &str) -> usize {
    Scan::of(text).terms
}

/// Only the text as it was written gives an error.
fn native(text: &str, scan: Scan, start: &Place) -> Result<Body, Failure> {
    let eased = scan.eased(text).and_then(|eased| repaired(&eased, start).ok());
    eased.map_or_else(|| repaired(text, start), Ok)
}

fn repaired(text: &str, start: &Place) -> Result<Body, Failure> {
    let (mut text, mut repaired_bytes) = (text.to_string(), 0);
    loop {
        let error = match parser::parse_body(&text) {
            Ok(body) => return Ok(Lowering::of_file(start.clone(), &text).body(&body, start.clone())),
            Err(error) => error,
        };
        let repaired = if error.message().contains("redefined object key") {
            repair::repeated_key(&text, error.location().offset())
        } else {
            Some(repair::map_blocks(&text))
        };
        match repaired.filter(|repaired| *repaired != text && repaired_bytes < MAX_REPAIRED_BYTES) {
            Some(repaired) => text = repaired,
            None => {
                let line = error.location().line().min(text.trim_end().lines().count().max(1));
                return Err(invalid(&Place { line, ..start.clone() }, &error));
            }
        }
        repaired_bytes += text.len().max(MAX_REPAIRED_BYTES / 64);
    }
}

pub fn expression(text: &str, place: &Place) -> Result<Expr, Failure> {
    let parsed = parser::parse_expr(text.trim()).map_err(|error| invalid(place, &error))?;
    Ok(Lowering::of_line(place.clone()).expr(&parsed, place))
}

pub fn template(text: &str, place: &Place) -> Result<Expr, Failure> {
    let parsed = parser::parse_template(text).map_err(|error| invalid(place, &error))?;
    Ok(Lowering::of_line(place.clone()).string(&parsed, place, Quoting::NONE))
}

fn invalid(place: &Place, error: &Error) -> Failure {
    Failure::at(place, format!("This is not valid HCL: {}.", error.message().replace('\n', "\\n")))
}

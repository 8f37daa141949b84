//! `<page>#v1=<base64url of raw DEFLATE of the design's JSON>`.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use serde_json::Value;

use super::limits::MAX_BYTES;
use super::source::Node;
use super::{Design, ReadError};

const CUT_SHORT: &str = "The link is cut short. Copy the whole link again, or ask for the design file.";

pub fn fragment(design: &Design) -> String {
    let packed = miniz_oxide::deflate::compress_to_vec(design.document().to_string().as_bytes(), 6);
    format!("#v1={}", URL_SAFE_NO_PAD.encode(packed))
}

/// The version and payload, if the text is a link at all.
fn parts(text: &str) -> Option<(&str, &str)> {
    let (page, fragment) = text.trim().split_once('#')?;
    let (version, payload) = fragment.strip_prefix('v')?.split_once('=')?;
    let is_version = !version.is_empty() && version.bytes().all(|byte| byte.is_ascii_digit());
    (is_version && !page.contains(char::is_whitespace)).then_some((version, payload))
}

pub fn is_link(text: &str) -> bool {
    parts(text).is_some()
}

pub fn unpack(link: &str) -> Result<Node, ReadError> {
    let (version, payload) = parts(link).ok_or_else(|| ReadError::new("The link holds no design: it lacks #v1=."))?;
    if version != "1" {
        let message = format!("The link has format v{version}, from a newer release. This release reads v1.");
        return Err(ReadError::new(message));
    }
    // Mail wraps long lines, and prose puts punctuation after a link.
    let payload: String = payload.split_whitespace().collect();
    let payload = payload.trim_end_matches(['=', '.', ',', ')', '>']);
    let packed = URL_SAFE_NO_PAD.decode(payload).map_err(|error| match error {
        base64::DecodeError::InvalidByte(at, _) => {
            ReadError::new(format!("The link is damaged: character {} after #v1= does not belong in it.", at + 1))
        }
        _ => ReadError::new(CUT_SHORT),
    })?;
    let json = decompress_to_vec_with_limit(&packed, MAX_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => {
            ReadError::new(format!("The link unpacks to more than {} MiB, the limit for a design.", MAX_BYTES >> 20))
        }
        TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => ReadError::new(CUT_SHORT),
        _ => ReadError::new("The link is damaged: its data does not unpack."),
    })?;
    let json = String::from_utf8(json).map_err(|_| ReadError::new("The link is damaged: it holds no valid JSON."))?;
    let document: Value = serde_json::from_str(&json)
        .map_err(|error| ReadError::new(format!("The link is damaged: it holds no valid JSON ({error}).")))?;
    Ok((&document).into())
}

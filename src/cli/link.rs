//! `zonewright link`.

use super::checked::Checked;
use super::input::Input;
use super::{Outcome, Refusal, Status, print, render, tell, tell_lines};
use crate::design::link::{LONG, unpack};
use crate::text::grouped;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: String,
    /// The page's address
    #[arg(long, value_name = "URL", env = "ZONEWRIGHT_BASE", default_value = "http://127.0.0.1:8080/")]
    base: String,
    /// Print the link even though the design seems to hold a token or a private key
    #[arg(long)]
    allow_secrets: bool,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let input = Input::read(&arguments.file)?;
    if !arguments.allow_secrets && tell_secrets(&input) {
        tell("No link was made. Remove the secret, or pass --allow-secrets if it is none.");
        return Ok(Status::Failed);
    }
    let link = input.design.link(&arguments.base);
    // With its aliases expanded, a design can be larger than its file.
    unpack(&link).map_err(|error| Refusal(format!("{}: Its link would not open. {error}", input.name)))?;
    let length = link.chars().count();
    if length > LONG {
        tell(&format!(
            "warning: The link has {} characters, and chat and mail tools may cut one of more than {}. \
             Send the design file instead.",
            grouped(length as u64),
            grouped(LONG as u64)
        ));
    }
    print(&(super::one_line(&link) + "\n"))
}

/// Says where secrets are pasted, and whether there are any.
fn tell_secrets(input: &Input) -> bool {
    let mut checked = Checked::design(input);
    checked.findings.retain(|placed| placed.finding.is_secret());
    let has_secrets = !checked.findings.is_empty();
    if has_secrets {
        tell_lines(&render::text(&[checked]));
    }
    has_secrets
}

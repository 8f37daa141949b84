//! Files that a design names, and that Terraform hands to nodes.

use crate::text::is_alphanumeric;

/// Why `file` cannot be one, if it cannot. `exported` are the target's own assets.
pub fn refusal(file: &str, exported: &[&str]) -> Option<&'static str> {
    let lower = file.strip_prefix("./").unwrap_or(file).to_ascii_lowercase();
    let is_plain =
        is_alphanumeric(file, "/-_.") && lower.split('/').all(|part| !part.is_empty() && !part.starts_with('.'));
    let is_terraform =
        lower.split(['.', '/']).skip(1).any(|part| ["tf", "tfvars", "tfstate", "tfplan"].contains(&part));
    let is_ours = lower == "readme.md" || lower.starts_with("zonewright.") || exported.contains(&lower.as_str());
    if !is_plain {
        Some("Give a relative path of letters, digits, -, _ and dots, with no part that starts with a dot.")
    } else if is_terraform || is_ours || lower == "kubeconfig" {
        Some("That is a file of Terraform's or of the export's, and every VM would be handed its contents.")
    } else {
        None
    }
}

//! An export that the import could not read back is refused, and one far past that before it takes the memory.

use super::File;
use crate::design::Design;
use crate::terraform::eval::{MAX_FILE_BYTES, MAX_TERMS, terms_in};

const MAX_ESTIMATE: usize = 2 * MAX_FILE_BYTES;
const BYTES_FOR_A_POOL: usize = 1_000;
/// Each node's start-up script may list the servers.
const BYTES_FOR_A_SERVER_GROUP: usize = 50;

fn refusal() -> String {
    format!(
        "Its Terraform would be more than an import reads: {} MiB for a file, or {} terms in all. Export fewer \
         groups at a time.",
        MAX_FILE_BYTES >> 20,
        crate::text::grouped(MAX_TERMS as u64)
    )
}

/// Takes each of a group's zones to repeat the group's settings, and those that all groups share.
pub fn foreseen(design: &Design) -> Result<(), String> {
    let (document, servers) = (design.document(), design.groups.iter().filter(|group| group.role.is_server()).count());
    let shared: usize = ["tags", "access", "options"].iter().map(|key| document[key].to_string().len()).sum();
    let each = BYTES_FOR_A_POOL + BYTES_FOR_A_SERVER_GROUP * servers + shared;
    let estimate = design.groups.iter().fold(0_usize, |sum, group| {
        let own = document["groups"][group.index].to_string().len();
        sum.saturating_add(group.zones.len().saturating_mul(each + own))
    });
    if estimate > MAX_ESTIMATE { Err(refusal()) } else { Ok(()) }
}

pub fn measured(files: &[File]) -> Result<(), String> {
    let code = || files.iter().filter(|file| file.name.contains(".tf")).map(|file| file.text.as_str());
    let fits = code().all(|text| text.len() <= MAX_FILE_BYTES) && code().map(terms_in).sum::<usize>() <= MAX_TERMS;
    if fits { Ok(()) } else { Err(refusal()) }
}

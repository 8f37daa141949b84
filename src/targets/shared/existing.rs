//! What a module leaves out when it makes only the pools of a cluster that exists.

use super::takeover::is_adopted;
use crate::design::field::Field;
use crate::design::{Design, Path, Pattern};

const NOT_OURS: &str = "The cluster exists already, and this module makes only its pools.";

/// Each field that `of_cluster` names and the design sets, but for the options that are `carried`.
pub fn left_out(design: &Design, of_cluster: &str, carried: &[&Field]) -> Vec<(Path, String)> {
    let set = Pattern(of_cluster).find(design.document()).into_iter().map(|(path, _)| path);
    let paths = set.filter(|path| carried.iter().all(|field| *path != Design::option_path(field)));
    let unguarded = (design.protect && !design.groups.iter().any(is_adopted)).then(|| Path::of("protect"));
    paths.chain(unguarded).map(|path| (path, NOT_OURS.into())).collect()
}

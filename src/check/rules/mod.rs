//! The rules that hold on every cloud, a file for each.

use super::Rule;

pub static SHARED: &[&Rule] = &[];

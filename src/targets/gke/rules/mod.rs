use crate::check::Rule;

pub static ALL: &[&Rule] = &[];

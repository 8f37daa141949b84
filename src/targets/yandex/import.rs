use crate::import::Importer;

pub static IMPORTER: Importer =
    Importer { target: &super::TARGET, stand_ins: &[], zone_lookups: &[], find: |_| Vec::new(), read: |_, _, _| {} };

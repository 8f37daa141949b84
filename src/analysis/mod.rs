//! What a design holds and survives. It asks for capabilities, never for a target's name.

pub mod outage;

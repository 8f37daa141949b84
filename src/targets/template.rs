//! Starter designs. A name means the same kind of cluster on every target.

use crate::design::Design;

#[derive(Debug)]
pub struct Template {
    pub name: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    /// The design, as JSON: the page's main thread has no YAML reader.
    pub json: &'static str,
}

impl Template {
    pub(super) const fn production(summary: &'static str, json: &'static str) -> Self {
        Self { name: "production", title: "Production", summary, json }
    }

    pub(super) const fn development(summary: &'static str, json: &'static str) -> Self {
        Self { name: "development", title: "Development", summary, json }
    }

    pub(super) const fn batch(summary: &'static str, json: &'static str) -> Self {
        Self { name: "batch", title: "Batch", summary, json }
    }

    pub(super) const fn gpu(summary: &'static str, json: &'static str) -> Self {
        Self { name: "gpu", title: "GPU", summary, json }
    }

    pub fn design(&self) -> Design {
        let document: serde_json::Value = serde_json::from_str(self.json).expect("templates are JSON");
        super::read(&(&document).into()).expect("templates are designs")
    }
}

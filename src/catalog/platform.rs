//! Hardware that is sold by the core and gigabyte, in set steps.

use serde::Deserialize;

use super::Size;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Platform {
    pub id: String,
    pub hardware: String,
    pub max_memory_gb: Option<f64>,
    /// Why an account may not be able to use it at once.
    pub restriction: Option<String>,
    shapes: Vec<Steps>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Steps {
    core_fraction: u64,
    cores: Vec<u64>,
    gb_per_core: Vec<f64>,
    gpus: u64,
}

impl Platform {
    /// Every valid configuration.
    pub fn sizes(&self) -> impl Iterator<Item = Size> {
        let all = self.shapes.iter().flat_map(|steps| {
            steps.cores.iter().flat_map(move |&cores| {
                steps.gb_per_core.iter().map(move |per_core| Size {
                    cores,
                    core_fraction: steps.core_fraction,
                    memory_gb: per_core * cores as f64,
                    gpus: steps.gpus,
                })
            })
        });
        all.filter(|size| self.max_memory_gb.is_none_or(|max| size.memory_gb <= max))
    }

    /// The valid configuration that differs least, in proportion, from `wanted`.
    pub fn nearest(&self, wanted: Size) -> Option<Size> {
        let gap = |a: f64, b: f64| (a - b).abs() / a.max(b).max(1.0);
        let distance = |size: &Size| {
            2.0 * gap(size.cores as f64, wanted.cores as f64)
                + gap(size.memory_gb, wanted.memory_gb)
                + gap(size.core_fraction as f64, wanted.core_fraction as f64)
                + gap(size.gpus as f64, wanted.gpus as f64)
        };
        self.sizes().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}

//! Cloud facts as data: machines, zones, disks, versions and prices. It knows nothing of designs.
//!
//! Each cloud has `public/catalog/<cloud>/index.json`, and a file of offers for each region that has data.

#[cfg(not(target_arch = "wasm32"))]
mod embedded;
mod platform;

use std::collections::BTreeMap;

use serde::Deserialize;

#[cfg(not(target_arch = "wasm32"))]
pub use self::embedded::embedded;
pub use self::platform::Platform;

/// One cloud, seen from one region.
#[derive(Debug)]
pub struct Catalog {
    pub cloud: Cloud,
    /// `None` where the catalogue lacks the region.
    pub region: Option<Region>,
    /// `None` where nothing is known of what the region sells.
    pub offers: Option<Offers>,
}

#[derive(Debug, Deserialize)]
pub struct Cloud {
    /// Support dates are judged as of this day, never the clock.
    pub as_of: String,
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code, reason = "only the page reads it"))]
    pub sources: Vec<String>,
    pub currency: String,
    pub hours_per_month: f64,
    pub regions: Vec<Region>,
    /// Another catalogue, whose offers this one shares.
    offers_folder: Option<String>,
    /// Zones that exist in name only, each with the reason.
    pub closed_zones: BTreeMap<String, String>,
    /// Newest first.
    pub versions: Vec<Release>,
    /// Sorted by name.
    pub machines: Vec<MachineType>,
    pub platforms: Vec<Platform>,
    pub disks: Vec<DiskType>,
    /// The disk types that machines can boot from, by name prefix. The longest prefix counts.
    pub boot_disks: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    pub choices: Choices,
}

/// What a design gets when it moves to this cloud.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Choices {
    /// Name prefixes of the current everyday families.
    pub machines: Vec<String>,
    /// The slow, the general-purpose, the fast and the provisioned disk types, each list with the first choice first.
    pub disks: Vec<Vec<String>>,
    /// Whether one network serves every region.
    pub global_networks: bool,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Region {
    pub id: String,
    pub place: String,
    /// Its part of the world, then its place, each spelled alike in every catalogue. Empty where they are unknown.
    pub whereabouts: Vec<String>,
    pub zones: Vec<String>,
    pub has_offers: bool,
    /// The cluster options that a design in this region has, where several clouds share a catalogue.
    #[serde(default)]
    pub options: BTreeMap<String, String>,
    /// It may have zones that are not listed.
    #[serde(default)]
    pub more_zones: bool,
    /// It sells machines that are not listed.
    #[serde(default)]
    pub more_machines: bool,
}

#[derive(Debug, Deserialize)]
pub struct Release {
    pub minor: u64,
    /// The full version that a self-installed cluster pins.
    pub pinned: Option<String>,
    /// ISO dates, or only their start where the day is not known.
    pub supported_until: Option<String>,
    pub extended_until: Option<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct MachineType {
    pub name: String,
    pub vcpu: u64,
    pub memory_mib: u64,
    pub arm: bool,
    /// Built in. A share of one GPU is a fraction.
    pub gpus: f64,
    pub gpu_type: Option<String>,
    pub local_ssd_gb: u64,
    /// It has a local disk, which may be larger than that.
    pub local_ssd_in_doubt: bool,
    pub no_premium_disks: bool,
    pub shared_core: bool,
    pub deprecated: bool,
    /// Network interfaces, and the addresses that each can have.
    pub interfaces: Option<(u64, u64)>,
    pub no_spot: bool,
    /// It runs on the old hypervisor, which lacks NVMe disks and address prefixes.
    pub xen: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct DiskType {
    pub id: String,
    pub min_gb: Option<u64>,
    pub max_gb: Option<u64>,
    pub step_gb: Option<u64>,
    /// The range that can be chosen; `None` where the type has no such setting.
    pub iops: Option<(u64, u64)>,
    pub throughput_mibps: Option<(u64, u64)>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Offers {
    pub prices_as_of: Option<String>,
    /// The zones that the bits of [`Offer::zones`] stand for.
    pub zones: Vec<String>,
    /// The zones are ids, and which id has which name differs between accounts.
    pub zones_are_ids: bool,
    /// By machine type or platform. One that is missing is not sold in the region.
    pub machines: BTreeMap<String, Offer>,
    /// GPU types that attach to machines, with their zone bits.
    pub gpus: BTreeMap<String, u32>,
    /// Further prices by name, such as `disk/pd-ssd/gb_month`. One that is missing is unknown.
    pub rates: BTreeMap<String, f64>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Offer {
    pub zones: u32,
    pub hour: Option<f64>,
    pub spot_hour: Option<f64>,
    /// A whole month, where the cloud discounts that.
    pub month: Option<f64>,
}

fn read<T: serde::de::DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_json::from_str(json)
        .and_then(serde_json::from_value)
        .map_err(|error| format!("The catalogue is damaged: {error}"))
}

impl Cloud {
    pub fn parse(json: &str) -> Result<Self, String> {
        read(json)
    }

    pub fn index_file(cloud: &str) -> String {
        format!("{cloud}/index.json")
    }

    /// The file to load for a region, if there is one. Only catalogue names reach a path or a URL.
    pub fn offers_file(&self, cloud: &str, region: &str) -> Option<String> {
        let region = self.regions.iter().find(|known| known.id == region && known.has_offers)?;
        Some(format!("{}/{}.json", self.offers_folder.as_deref().unwrap_or(cloud), region.id))
    }
}

impl Catalog {
    pub fn new(cloud: Cloud, region: &str, offers_json: Option<&str>) -> Result<Self, String> {
        Ok(Self {
            region: cloud.regions.iter().find(|known| known.id == region).cloned(),
            offers: offers_json.map(read).transpose()?,
            cloud,
        })
    }

    pub fn zones(&self) -> &[String] {
        self.region.as_ref().map_or(&[], |region| &region.zones)
    }

    /// Whether [`Self::zones`] may lack some of the region's.
    #[cfg(target_arch = "wasm32")]
    pub fn has_more_zones(&self) -> bool {
        self.region.as_ref().is_none_or(|region| region.more_zones)
    }

    pub fn machine(&self, name: &str) -> Option<&MachineType> {
        let machines = &self.cloud.machines;
        machines.binary_search_by(|machine| machine.name.as_str().cmp(name)).ok().map(|index| &machines[index])
    }

    pub fn platform(&self, id: &str) -> Option<&Platform> {
        self.cloud.platforms.iter().find(|platform| platform.id == id)
    }

    pub fn disk(&self, id: &str) -> Option<&DiskType> {
        self.cloud.disks.iter().find(|disk| disk.id == id)
    }

    pub fn release(&self, minor: u64) -> Option<&Release> {
        self.cloud.versions.iter().find(|release| release.minor == minor)
    }

    /// Whether a support date has passed, as of the catalogue's day.
    pub fn has_passed(&self, date: &str) -> bool {
        date < &self.cloud.as_of[..date.len().min(self.cloud.as_of.len())]
    }

    /// The day on which a release's standard support ended, if it has.
    pub fn support_ended<'a>(&self, release: &'a Release) -> Option<&'a String> {
        release.supported_until.as_ref().filter(|date| self.has_passed(date))
    }

    /// The supported minor that is the shortest step from an old one, such as "1.35".
    pub fn oldest_supported(&self) -> Option<String> {
        let oldest = self.cloud.versions.iter().rfind(|release| self.support_ended(release).is_none())?;
        Some(format!("1.{}", oldest.minor))
    }

    pub fn boot_disks(&self, machine: &str) -> Option<&[String]> {
        let matching = self.cloud.boot_disks.iter().filter(|(prefix, _)| machine.starts_with(*prefix));
        matching.max_by_key(|(prefix, _)| prefix.len()).map(|(_, types)| types.as_slice())
    }

    pub fn offer(&self, machine: &str) -> Option<&Offer> {
        self.offers.as_ref()?.machines.get(machine)
    }

    /// Whether the region is known not to sell a machine type or platform.
    pub fn lacks(&self, machine: &str) -> bool {
        self.offers.is_some() && self.offer(machine).is_none()
    }

    pub fn rate(&self, name: &str) -> Option<f64> {
        self.offers.as_ref()?.rates.get(name).copied()
    }

    /// Whether a zone sells a machine type or platform; `None` where that is not known.
    pub fn sells(&self, machine: &str, zone: &str) -> Option<bool> {
        self.zone_has(self.offer(machine).map_or(0, |offer| offer.zones), zone)
    }

    pub fn sells_gpu(&self, gpu: &str, zone: &str) -> Option<bool> {
        self.zone_has(self.offers.as_ref()?.gpus.get(gpu).copied().unwrap_or(0), zone)
    }

    fn zone_has(&self, bits: u32, zone: &str) -> Option<bool> {
        let offers = self.offers.as_ref()?;
        if offers.zones_are_ids && !offers.zones.is_empty() && self.zones().iter().any(|known| known == zone) {
            let everywhere = bits.count_ones() as usize == offers.zones.len();
            return (bits == 0 || everywhere).then_some(everywhere);
        }
        let position = offers.zones.iter().position(|known| known == zone)?;
        Some(bits >> position & 1 == 1)
    }

    /// A month of one machine of a named type; `None` where it is unpriced.
    pub fn machine_month(&self, name: &str, spot: bool) -> Option<f64> {
        let (offer, hours) = (self.offer(name)?, self.cloud.hours_per_month);
        if spot {
            offer.spot_hour.map(|hour| hour * hours)
        } else {
            offer.month.or(offer.hour.map(|hour| hour * hours))
        }
    }

    /// A month of one machine put together from a platform's parts; `None` where any part is unpriced.
    pub fn shape_month(&self, platform: &str, size: Size, spot: bool) -> Option<f64> {
        let rate = |part: &str| self.rate(&format!("{platform}/{}{part}_hour", if spot { "spot_" } else { "" }));
        let gpus = if size.gpus > 0 { size.gpus as f64 * rate("gpu")? } else { 0.0 };
        let cores = size.cores as f64 * rate(&format!("core{}", size.core_fraction))?;
        Some((cores + size.memory_gb * rate("gb")? + gpus) * self.cloud.hours_per_month)
    }
}

/// One configuration of a platform.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub cores: u64,
    pub core_fraction: u64,
    pub memory_gb: f64,
    pub gpus: u64,
}

//! What a design would cost on each target.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::check::Severity;
use crate::cluster::Cluster;
use crate::editing::convert::Change;
use crate::figures::cost::{self, Item, amount};
use crate::targets::Target;
use crate::text::{counted, distinct, listed};

pub const BASIS: &str = "Each row is the design converted to that target, in its nearest region, at today's size. A \
                         discount applies to list prices, and not to your own. Traffic and logs are not counted, and tax only where list prices include it.";

/// The design on one target.
#[derive(Clone, Debug, PartialEq)]
pub struct Quote {
    pub target: &'static str,
    pub label: &'static str,
    pub region: String,
    /// Each with how many there are.
    pub machines: Vec<(String, u64)>,
    pub currency: String,
    pub prices_as_of: Option<String>,
    /// A month at list prices, and at the design's own. `None` where a machine has no price.
    parts: Option<[f64; 2]>,
    /// Spot machines without a price are counted at the on-demand one.
    pub is_ceiling: bool,
    pub unpriced: Vec<String>,
    /// The settings that the conversion dropped.
    pub lost: Vec<String>,
    pub errors: u64,
}

/// What only the user can say.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Terms {
    /// The design's own currency.
    pub currency: String,
    /// What one unit of another currency is worth in that.
    pub rates: BTreeMap<String, f64>,
    /// In percent, by target.
    pub discounts: BTreeMap<String, f64>,
}

impl Quote {
    pub fn of(cluster: &Cluster, target: &Target, changes: &[Change]) -> Self {
        let (mut parts, mut is_ceiling, mut unpriced) = (Some([0.0; 2]), false, Vec::new());
        for item in cost::of(cluster).items.iter().filter(|item| item.times[1] > 0) {
            let ceiling = item.unit_price().is_none().then(|| on_demand(cluster, item)).flatten();
            is_ceiling |= ceiling.is_some();
            match item.monthly()[1].or(ceiling) {
                Some(month) => parts.iter_mut().for_each(|parts| parts[usize::from(item.entered.is_some())] += month),
                None => {
                    parts.take_if(|_| item.charge.key.starts_with("machine/"));
                    unpriced.push(item.charge.key.clone());
                }
            }
        }
        // Masters take its place, or the cloud places it.
        let is_lost = |change: &&Change| {
            change.to.is_none() && change.path != "control_plane" && !change.path.starts_with("accept")
        };
        let running = cluster.design.groups.iter().filter(|group| group.nodes > 0);
        let mut machines = BTreeMap::new();
        running.for_each(|group| *machines.entry(group.machine.to_string()).or_default() += group.nodes);
        Self {
            target: target.id(),
            label: target.facts.label,
            region: cluster.design.region.clone(),
            machines: machines.into_iter().collect(),
            currency: cluster.catalog.cloud.currency.clone(),
            prices_as_of: cluster.catalog.offers.as_ref().and_then(|offers| offers.prices_as_of.clone()),
            parts,
            is_ceiling,
            unpriced: distinct(unpriced),
            lost: changes.iter().filter(is_lost).map(|change| change.path.clone()).collect(),
            errors: target.check(cluster).iter().filter(|finding| finding.severity == Severity::Error).count() as u64,
        }
    }

    /// In the target's own currency.
    pub fn monthly(&self, terms: &Terms) -> Option<f64> {
        let share = 1.0 - terms.discounts.get(self.target).unwrap_or(&0.0) / 100.0;
        self.parts.map(|[listed, entered]| listed * share + entered)
    }

    /// In the design's currency; `None` too where that takes a rate which the user has not given.
    pub fn converted(&self, terms: &Terms) -> Option<f64> {
        let rate = if self.currency == terms.currency { &1.0 } else { terms.rates.get(&self.currency)? };
        Some(self.monthly(terms)? * rate)
    }

    /// "at most 1,200.00 RUB = 15.00 USD".
    pub fn price(&self, terms: &Terms) -> String {
        let Some(monthly) = self.monthly(terms) else { return amount(None) };
        let bound = match (self.is_ceiling, self.unpriced.is_empty()) {
            (true, true) => "at most ",
            (true, false) => "about ",
            (false, false) => "at least ",
            (false, true) => "",
        };
        let converted = self.converted(terms).filter(|_| self.currency != terms.currency);
        let converted = converted.map(|converted| format!(" = {} {}", amount(Some(converted)), terms.currency));
        format!("{bound}{} {}{}", amount(Some(monthly)), self.currency, converted.unwrap_or_default())
    }

    pub fn machines_in_words(&self) -> String {
        self.machines.iter().map(|(machine, count)| format!("{count} × {machine}")).join(", ")
    }

    /// What the price does not show, in whole sentences.
    pub fn reservations(&self) -> Vec<String> {
        let named = |heading: &str, names: &[String]| {
            (!names.is_empty()).then(|| format!("{heading}: {}.", listed(names, "and")))
        };
        let all = [
            self.is_ceiling.then(|| "Spot is unpriced, so it counts at the on-demand price.".into()),
            named("Unpriced", &self.unpriced),
            named("Lost", &self.lost),
            (self.errors > 0).then(|| format!("It has {} there.", counted(self.errors, "error"))),
        ];
        all.into_iter().flatten().collect()
    }
}

/// What a group's spot machines would cost without the discount.
fn on_demand(cluster: &Cluster, item: &Item) -> Option<f64> {
    let mut group = cluster.design.groups[item.group.filter(|_| item.charge.key.ends_with("/spot"))?].clone();
    group.spot = false;
    Some(cost::machine_price(cluster, &group)? * item.times[1] as f64)
}

/// A percentage, with or without its sign.
pub fn parse_discount(text: &str) -> Result<f64, String> {
    let percent = crate::text::decimal(text.trim().trim_end_matches('%').trim_end());
    percent
        .filter(|percent| (0.0..100.0).contains(percent))
        .ok_or_else(|| "A discount is a percentage below 100.".into())
}

pub fn parse_rate(text: &str) -> Result<f64, String> {
    let rate = crate::text::decimal(text.trim()).filter(|rate| *rate > 0.0 && *rate < 1e9);
    rate.ok_or_else(|| "A rate is a number above 0, with a point, such as 0.0125.".into())
}

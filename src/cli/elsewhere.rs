//! `zonewright report --elsewhere`.

use std::sync::Arc;

use serde_json::{Value, json};

use super::Refusal;
use crate::catalog::embedded;
use crate::cluster::Cluster;
use crate::editing::convert::{convert, places};
use crate::report::elsewhere::{BASIS, Quote, Terms, parse_discount, parse_rate};
use crate::report::sheet::{Section, header};
use crate::targets::{self, TARGETS, Target};
use crate::text::{distinct, listed, quoted};

#[derive(clap::Args)]
pub struct Elsewhere {
    /// Add what the design would cost on every target
    #[arg(long)]
    elsewhere: bool,
    /// What one unit of a currency is worth in the design's, such as RUB=0.0125
    #[arg(long, value_name = "CURRENCY=RATE", requires = "elsewhere", value_parser = rate)]
    rate: Vec<(String, f64)>,
    /// Off list prices, on every target or on one, such as 10 or eks=25
    #[arg(long, value_name = "[TARGET=]PERCENT", requires = "elsewhere", value_parser = discount)]
    discount: Vec<(Option<&'static Target>, f64)>,
}

fn rate(text: &str) -> Result<(String, f64), String> {
    let (currency, rate) = text.split_once('=').ok_or("Write it like RUB=0.0125.")?;
    Ok((currency.trim().to_ascii_uppercase(), parse_rate(rate)?))
}

fn discount(text: &str) -> Result<(Option<&'static Target>, f64), String> {
    let Some((id, percent)) = text.split_once('=') else { return Ok((None, parse_discount(text)?)) };
    let unknown = || format!("There is no such target. Use {}.", listed(TARGETS.iter().map(|it| it.id()), "or"));
    Ok((Some(targets::find(id.trim()).ok_or_else(unknown)?), parse_discount(percent)?))
}

pub struct Table {
    quotes: Vec<Quote>,
    terms: Terms,
}

impl Elsewhere {
    pub fn table(&self, cluster: &Cluster) -> Result<Option<Table>, Refusal> {
        if !self.elsewhere {
            return Ok(None);
        }
        let quotes: Vec<_> = TARGETS.iter().map(|target| quote(cluster, target)).collect::<Result<_, _>>()?;
        let currency = cluster.catalog.cloud.currency.clone();
        let foreign = distinct(quotes.iter().map(|quote| &quote.currency).filter(|other| **other != currency));
        if let Some((unknown, _)) = self.rate.iter().find(|(named, _)| !foreign.contains(&named)) {
            let known = listed(foreign, "or");
            return Err(Refusal(format!(
                "No rate for {} is needed. Give one for {known}, in {currency}.",
                quoted(unknown)
            )));
        }
        let percent = |target: &Target| {
            let given = |wanted| self.discount.iter().rfind(|(named, _)| named.map(Target::id) == wanted);
            Some((target.id().to_owned(), given(Some(target.id())).or(given(None))?.1))
        };
        let discounts = TARGETS.iter().filter_map(|target| percent(target)).collect();
        Ok(Some(Table { quotes, terms: Terms { currency, rates: self.rate.iter().cloned().collect(), discounts } }))
    }
}

fn quote(cluster: &Cluster, target: &'static Target) -> Result<Quote, Refusal> {
    if target.id() == cluster.facts.id() {
        return Ok(Quote::of(cluster, target, &[]));
    }
    let region = places::nearest_region(cluster, target, &embedded(target.facts.catalog, "").cloud);
    let catalog = Arc::new(embedded(target.facts.catalog, &region));
    let moved = convert(cluster, targets::of(&cluster.design), target, &region, catalog)
        .map_err(|error| Refusal(format!("The design cannot be converted to {}. {error}", target.id())))?;
    Ok(Quote::of(&moved.cluster, target, &moved.changes))
}

impl Table {
    pub fn section(&self) -> Section {
        let (mut table, mut remarks) =
            (header(&["Target", "Region", "A month", "Discount", "Prices of", "Machines"]), Vec::new());
        for quote in &self.quotes {
            table.push(vec![
                quote.target.into(),
                quote.region.clone(),
                quote.price(&self.terms),
                self.terms.discounts.get(quote.target).map(|percent| format!("{percent}%")).unwrap_or_default(),
                quote.prices_as_of.clone().unwrap_or_default(),
                quote.machines_in_words(),
            ]);
            let reservations = quote.reservations();
            remarks.extend((!reservations.is_empty()).then(|| format!("{}: {}", quote.target, reservations.join(" "))));
        }
        remarks.push(format!("{BASIS} Currencies are converted only at a --rate."));
        Section::new("Elsewhere", vec![table], remarks)
    }

    pub fn json(&self) -> Value {
        let cents = |amount: Option<f64>| amount.map(|amount| (amount * 100.0).round() / 100.0);
        let row = |quote: &Quote| {
            json!({
                "target": quote.target,
                "region": quote.region,
                "machines": quote.machines.iter().cloned().collect::<Value>(),
                "currency": quote.currency,
                "monthly": cents(quote.monthly(&self.terms)),
                "converted": cents(quote.converted(&self.terms)),
                "discount": self.terms.discounts.get(quote.target),
                "prices_as_of": quote.prices_as_of,
                "spot_at_on_demand": quote.is_ceiling,
                "unpriced": quote.unpriced,
                "lost": quote.lost,
                "errors": quote.errors,
            })
        };
        self.quotes.iter().map(row).collect()
    }
}

//! The most that a cluster may cost.

use super::{SOURCE, alternatives};
use crate::check::Finding;
use crate::check::doubts::{Doubt, Doubts};
use crate::check::kit::*;
use crate::design::Pattern;
use crate::figures::cost::{self, amount};
use crate::text::secret::secret_in;

pub const BUDGET: Rule = Rule::error(
    "policy-budget",
    SOURCE,
    |_, _| {},
    "With every group at its autoscaling maximum, a month has to cost no more than the policy's budget. A machine \
     without a price, or prices in another currency, cannot show that.",
);

/// The fields that decide most of the cost.
const PRICED_BY: Pattern = Pattern(
    "region groups.*.nodes groups.*.autoscaling groups.*.machine groups.*.gpu groups.*.spot groups.*.boot_disk \
     groups.*.data_disks groups.*.karpenter",
);

#[derive(Clone, Debug, PartialEq)]
pub struct Budget {
    pub monthly_max: f64,
    pub currency: String,
}

impl Budget {
    pub fn finding(&self, cluster: &Cluster, doubts: &Doubts) -> Option<Finding> {
        let dearest = alternatives::at_their_dearest(cluster);
        let (summary, mut detail, severity) = self.fault(dearest.as_ref().unwrap_or(cluster), doubts)?;
        detail.extend(dearest.map(|_| " A group counts with the dearest machine that it may get."));
        let mut finding = Finding::new(&BUDGET, Path::of("groups"), summary);
        finding.because(detail).at_most(severity);
        Some(finding)
    }

    fn fault(&self, cluster: &Cluster, doubts: &Doubts) -> Option<(String, String, crate::check::Severity)> {
        let (currency, cost) = (&cluster.catalog.cloud.currency, cost::of(cluster));
        let budget = format!("{} {}", amount(Some(self.monthly_max)), self.currency);
        let unjudged = |why: String| Some((format!("The cost cannot be held to the budget of {budget}"), why, Error));
        if *currency != self.currency {
            return unjudged(format!("This cloud's prices are in {currency}, and no exchange rate is applied."));
        }
        let unsettled = unsettled(&cluster.design, doubts);
        if !unsettled.is_empty() {
            return unjudged(format!("The files do not settle {}.", some(unsettled)));
        }
        let is_unlimited = |group: &&Group| cluster.launchable(group).iter().any(|launch| launch.most.is_none());
        if let Some(pool) = cluster.design.groups.iter().find(is_unlimited) {
            return unjudged(format!("Nothing limits the pool {}.", some(vec![pool.name.clone()])));
        }
        let unpriced: Vec<_> = cost.unpriced().iter().map(|charge| charge.key.clone()).collect();
        let lacks_machine = unpriced.iter().any(|key| key.starts_with("machine/"));
        let lacking = (!unpriced.is_empty())
            .then(|| format!("There is no price for {}. Enter yours under prices.", some(unpriced)));
        let most = cost.total()[2].unwrap_or_default();
        // In whole cents, as it is shown.
        if (most * 100.0).round() > (self.monthly_max * 100.0).round() {
            let summary = format!("{} {currency} a month is over the budget of {budget}", amount(Some(most)));
            let detail = format!("That is with every group at its maximum. {}", lacking.unwrap_or_default());
            return Some((summary, detail.trim_end().into(), Error));
        }
        match lacking? {
            why if lacks_machine => unjudged(why),
            why => Some((format!("Only the priced part of the cost is known to be within {budget}"), why, Note)),
        }
    }
}

fn unsettled(design: &Design, doubts: &Doubts) -> Vec<String> {
    let listed = doubts.unknown.iter().filter(|path| PRICED_BY.covers(path.steps())).cloned();
    let limits = design.groups.iter().map(|group| group.path("autoscaling"));
    let unseen = limits.filter(|path| doubts.about(design, path) == Some(Doubt::Unsettled));
    crate::text::distinct(listed.chain(unseen).map(|path| path.spell(design)))
}

fn some(names: Vec<String>) -> String {
    const SHOWN: usize = 5;
    let rest = (names.len() > SHOWN).then(|| format!("{} more", names.len() - SHOWN));
    let shown = |name: &String| if secret_in(name).is_some() { "a secret".into() } else { quoted(name) };
    listed(names.iter().take(SHOWN).map(shown).chain(rest), "and")
}

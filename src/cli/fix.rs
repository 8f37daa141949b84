//! `zonewright check --fix`: applies the safe fixes, each to the file that is at fault.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::input::Input;
use super::rewrite::replace;
use super::{Refusal, tell};
use crate::check::doubts::Doubts;
use crate::check::policy::Policy;
use crate::check::{Finding, Fix, Review};
use crate::cluster::Cluster;
use crate::design::layers::{Edited, Layers};
use crate::design::{Design, Edit, ReadError, edit};
use crate::targets;
use crate::text::counted;

/// One fix can uncover the next; this bounds two that would undo each other.
const MAX_ROUNDS: usize = 500;

/// The designs as they are afterwards. They may share a parent, so each is read again once others have been fixed.
pub fn all(inputs: Vec<Input>, all_were_read: bool, policy: Option<&Policy>) -> Vec<Result<Input, Refusal>> {
    if !all_were_read && !inputs.is_empty() {
        tell("--fix changed nothing, since a file could not be read.");
        return inputs.into_iter().map(Ok).collect();
    }
    let again = |input: Input| if input.path.is_some() { Input::read(&input.name) } else { Ok(input) };
    let fixed = inputs.into_iter().map(|input| fix(again(input)?, policy)).collect_vec();
    fixed.into_iter().map(|input| again(input?)).collect()
}

fn fix(input: Input, policy: Option<&Policy>) -> Result<Input, Refusal> {
    let refuse = |cause: &str| Refusal(format!("{}: --fix changed nothing. {cause}", input.name));
    if input.path.is_none() {
        return Err(refuse("It needs a file to write to."));
    }
    let first = &input.design.cluster;
    let mut fixer = Fixer {
        input: &input,
        policy,
        cluster: first.with(first.design.clone()),
        layers: input.design.layers.clone(),
        applied: Vec::new(),
        refused: BTreeMap::new(),
    };
    for _ in 0..MAX_ROUNDS {
        let round = fixer.due();
        if round.is_empty() {
            break;
        }
        fixer.apply(&round).map_err(|error| refuse(error.message()))?;
    }
    let Fixer { layers, applied, refused, .. } = fixer;
    for (title, _) in refused.iter().filter(|(_, why)| **why == Obstacle::Text) {
        tell(&format!("left for you, since an anchor or a comment is in the way: {title}"));
    }
    if applied.is_empty() {
        tell(&format!(
            "{}: nothing was changed. --fix makes only fixes that change no cost and replace no node.",
            input.name
        ));
        return Ok(input);
    }
    let sources = layers.sources().cloned().collect_vec();
    replace(&input.design.layers, &sources).map_err(|error| refuse(&error.to_string()))?;
    applied.iter().for_each(|title| tell(&format!("fixed {title}")));
    tell(&format!("{}: made {}.", input.name, counted(applied.len() as u64, "change")));
    Ok(input)
}

#[derive(PartialEq)]
enum Obstacle {
    /// The design or the policy does not take it.
    Design,
    Text,
}

struct Due {
    title: String,
    edits: Vec<Edit>,
    layer: usize,
}

struct Fixer<'a> {
    input: &'a Input,
    policy: Option<&'a Policy>,
    cluster: Cluster,
    layers: Layers,
    applied: Vec<String>,
    /// By title.
    refused: BTreeMap<String, Obstacle>,
}

impl Fixer<'_> {
    /// The safe fixes that can be made at once, in one file. A check takes as long for one as for all.
    fn due(&self) -> Vec<Due> {
        let (design, mut of_parents) = (&self.cluster.design, BTreeMap::new());
        let due = self.input.design.target.check(&self.cluster).into_iter().filter_map(|finding| {
            let fix = finding.fixes.iter().find(|fix| fix.safe)?;
            let (title, layer) = (title(design, &finding, fix), self.layers.locate(&finding.path).layer);
            // Other designs may extend a parent too. So a fix goes there only if it respells a value or a key, which
            // the parent has wrong whatever extends it. Any other becomes an override.
            let is_parents = layer > 0
                && respells(design, fix)
                && of_parents.entry(layer).or_insert_with(|| self.fixes_of_parent(layer)).contains(&title);
            let due = Due { title, edits: fix.edits.clone(), layer: if is_parents { layer } else { 0 } };
            (!self.refused.contains_key(&due.title)).then_some(due)
        });
        let mut round = edit::independent(due, |due| due.edits.iter().collect());
        let layer = round.first().map(|first| first.layer);
        round.retain(|due| Some(due.layer) == layer);
        round
    }

    fn fixes_of_parent(&self, layer: usize) -> BTreeSet<String> {
        let Some(parent) = self.layers.by_itself(layer, &self.cluster.design).map(targets::cluster) else {
            return BTreeSet::new();
        };
        let findings = targets::of(&parent.design).check(&parent);
        findings.iter().flat_map(|found| found.fixes.iter().map(|fix| title(&parent.design, found, fix))).collect()
    }

    /// Makes them all, or else each half, down to those that cannot be made.
    fn apply(&mut self, round: &[Due]) -> Result<(), ReadError> {
        match (self.written(round), round) {
            (Ok(edited), _) => {
                self.layers = self.layers.with(&edited.sources)?;
                self.cluster = self.cluster.with(edited.design);
                let parent = self.layers.sources().nth(round[0].layer).filter(|_| round[0].layer > 0);
                let place = parent.map(|parent| format!(" (in {})", parent.name)).unwrap_or_default();
                self.applied.extend(round.iter().map(|due| format!("{}{place}", due.title)));
            }
            (Err(obstacle), [only]) => _ = self.refused.insert(only.title.clone(), obstacle),
            (Err(_), _) => round.chunks(round.len().div_ceil(2)).try_for_each(|half| self.apply(half))?,
        }
        Ok(())
    }

    fn written(&self, round: &[Due]) -> Result<Edited, Obstacle> {
        let edits = round.iter().flat_map(|due| due.edits.clone()).collect_vec();
        let is_allowed = |fixed: &Cluster| self.policy.is_none_or(|policy| keeps_to(policy, &self.cluster, fixed));
        let fixed = self.cluster.edited(&edits).ok().filter(is_allowed).ok_or(Obstacle::Design)?;
        let edited = self.layers.edited(&self.cluster.design, &fixed.design, round[0].layer, &[]).ok();
        edited.filter(|edited| edited.losses.is_empty() && self.input.is_writable()).ok_or(Obstacle::Text)
    }
}

fn title(design: &Design, finding: &Finding, fix: &Fix) -> String {
    format!("{}: {}", finding.path.spell(design), fix.title)
}

fn keeps_to(policy: &Policy, before: &Cluster, after: &Cluster) -> bool {
    let breaches = |cluster: &Cluster| {
        let found = policy.apply(cluster, &Doubts::default(), Review::default()).open;
        found.into_iter().map(|finding| (finding.rule.code, finding.severity, finding.path)).collect::<BTreeSet<_>>()
    };
    breaches(after).is_subset(&breaches(before))
}

fn respells(design: &Design, fix: &Fix) -> bool {
    match &fix.edits[..] {
        [Edit::Set(path, _)] => design.get(path).is_some_and(|old| old.is_string()),
        [Edit::Set(_, new), Edit::Remove(old)] | [Edit::Remove(old), Edit::Set(_, new)] => design.get(old) == Some(new),
        _ => false,
    }
}

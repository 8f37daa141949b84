//! Why pods are pending, in the user's terms.

use itertools::Itertools;

use super::amounts::{self, Amounts, CPU, GPUS, MEMORY, OTHER, SLOTS, STORAGE};
use super::diagnosis::Diagnosis;
use super::filter::{self, Objection};
use super::growth::EXPENDABLE_BELOW;
use super::relations::Avoided;
use super::state::State;
use super::tallies::Topology;
use super::{Cause, Subject};
use crate::cluster::Cluster;
use crate::design::Machine;
use crate::text::{counted, grouped, listed};
use crate::workloads::{HOSTNAME, PodTerm, Selector, Workload, ZONE};

pub struct Reason<'a> {
    pub cluster: &'a Cluster,
    pub subjects: &'a [Subject],
    pub state: &'a State<'a>,
    pub rooms: &'a [Amounts],
    pub workload: usize,
    /// All the pods that it should have.
    pub wanted: u64,
    pub found: &'a Diagnosis,
}

/// For pods that went with their zone.
pub fn for_lost(cause: Cause) -> &'static str {
    match cause {
        Cause::ApiDown => "The control plane is down too, so nothing starts them elsewhere.",
        Cause::NoController => "It has no controller to start it elsewhere.",
        _ => "They tolerate an unreachable node without a time limit, so they are never evicted from it.",
    }
}

impl Reason<'_> {
    pub fn text(&self) -> String {
        let text = match (self.found.cause, self.found.objection) {
            (_, Some(Objection::Volume(zone))) => self.volume(zone),
            (_, Some(Objection::Affinity)) => self.affinity(),
            (_, Some(Objection::Spread(position))) => self.spread(position),
            (_, Some(Objection::Avoided(avoided))) => self.avoided(avoided),
            (Cause::Selector, _) => self.selector(),
            (Cause::Taint, _) => self.taint(),
            (Cause::TooLarge, _) => self.too_large(),
            (Cause::NoRoom, _) => self.no_room(),
            _ => "No node is up.".into(),
        };
        let is_expendable = self.own().priority < EXPENDABLE_BELOW && self.found.cause == Cause::NoRoom;
        let is_choosy = matches!(self.found.cause, Cause::Selector | Cause::Taint | Cause::TooLarge);
        text + match () {
            () if is_expendable => " The autoscaler adds no node for so low a priority.",
            () if is_choosy && self.cluster.design.has_pools() => {
                " A Karpenter pool is taken to launch one kind of node, and may launch another for it."
            }
            () => "",
        }
    }

    fn own(&self) -> &Workload {
        &self.state.problem.workloads[self.workload]
    }

    fn asks(&self) -> &Amounts {
        &self.state.problem.specs[self.workload].asks
    }

    fn group_names(&self, conjunction: &str) -> String {
        let groups = self.found.pools.iter().map(|pool| self.state.problem.pools[*pool].group).dedup();
        some_of(groups.map(|group| &self.cluster.design.groups[group].name), conjunction)
    }

    /// "an m5.large".
    fn a_node_of(&self, pool: usize) -> String {
        let group = &self.cluster.design.groups[self.state.problem.pools[pool].group];
        match &group.machine {
            // Its first letter is said by name.
            Machine::Named(name) if name.starts_with(|letter| "aefhilmnorsx".contains(letter)) => format!("an {name}"),
            Machine::Named(name) => format!("a {name}"),
            Machine::Shaped(_) => format!("a node of {}", group.name),
        }
    }

    fn selector(&self) -> String {
        let own = self.own();
        let labels = (!own.node_selector.is_empty()).then(|| Selector::of_labels(&own.node_selector).to_string());
        let terms = own.node_affinity.iter().filter(|term| term.weight.is_none()).map(|term| &term.selector);
        let wanted = listed(labels.into_iter().chain([some_of(terms, "or")]).filter(|text| !text.is_empty()), "and");
        let (problem, pools) = (self.state.problem, 0..self.state.open.len());
        match pools.filter(|pool| problem.welcome(self.workload, *pool).selected).count() {
            0 => format!("It asks for nodes with {wanted}, and no group has such nodes."),
            _ => format!("It asks for nodes with {wanted}, and none of those is up."),
        }
    }

    fn taint(&self) -> String {
        let taints = self.found.pools.iter().flat_map(|pool| &self.state.problem.pools[*pool].taints);
        let refused = taints.filter(|taint| taint.repels_pods() && !self.own().tolerates(taint));
        let refused = some_of(refused.map(ToString::to_string).unique(), "or");
        format!("It could run only on {}, and does not tolerate {refused}.", self.group_names("or"))
    }

    fn too_large(&self) -> String {
        if self.asks().0[OTHER] > 0 {
            return format!(
                "It asks for {}, which no node is known to offer.",
                some_of(amounts::others(self.own()), "and")
            );
        }
        let room =
            |pool: usize| if self.own().is_daemon() { self.state.problem.allocatable[pool] } else { self.rooms[pool] };
        let lack = |pool: &usize| (*pool, room(*pool).times(self.asks()).1);
        let share =
            |(pool, resource): &(usize, usize)| room(*pool).0[*resource] as f64 / self.asks().0[*resource] as f64;
        let nearest = self.found.pools.iter().map(lack).max_by(|one, other| share(one).total_cmp(&share(other)));
        let (pool, resource) = nearest.expect("a cause comes from a pool");
        let (asked, node) = (self.asked(resource), self.a_node_of(pool));
        match (resource, room(pool).0[resource]) {
            (SLOTS, _) => format!("Daemon sets take every pod slot of {node}."),
            (GPUS, 0) => format!("Each asks for {asked}, and {} has none.", self.group_names("or")),
            (_, free) => format!("Each asks for {asked}, and {node} has only {} free.", self.beside(resource, free)),
        }
    }

    fn no_room(&self) -> String {
        let (nodes, asks) = (&self.found.nodes, self.asks());
        let Some(first) = nodes.first() else {
            return format!("It needs {}, which has no node for it.", self.group_names("or"));
        };
        let host = |node: &usize| &self.state.nodes[*node];
        let lacks =
            |resource: &usize| nodes.iter().filter(|node| host(node).free.0[*resource] < asks.0[*resource]).count();
        let resource = [STORAGE, GPUS, SLOTS, MEMORY, CPU].into_iter().max_by_key(lacks).unwrap_or(CPU);
        let (pool, place) = (host(first).pool, self.place());
        let (fitting, binding) = self.rooms[pool].times(asks);
        let is_uniform = self.found.pools.iter().all(|other| self.rooms[*other] == self.rooms[pool]);
        if resource == SLOTS {
            let slots = counted(self.state.problem.allocatable[pool].0[SLOTS], "pod");
            return format!(
                "Pod slots have run out{place}: {} holds {slots}, the platform's among them.",
                self.a_node_of(pool)
            );
        }
        let asked = self.asked(resource);
        if is_uniform
            && place.is_empty()
            && binding == resource
            && (1..self.wanted).contains(&(fitting * nodes.len() as u64))
        {
            let fit = if fitting == 1 { "one fits".into() } else { format!("{} fit", grouped(fitting)) };
            let free = self.beside(resource, self.rooms[pool].0[resource]);
            return format!("Each asks for {asked}, and {} has {free} free, so {fit} on a node.", self.a_node_of(pool));
        }
        let most = nodes.iter().map(|node| host(node).free.0[resource]).max().unwrap_or_default();
        let (most, groups) = (self.beside(resource, most), self.group_names("or"));
        match self.own().is_daemon() {
            true => format!("Each asks for {asked}, and other pods leave {most} free on a node of {groups}."),
            false if lacks(&resource) < nodes.len() => {
                format!(
                    "Each asks for {asked}, and the nodes of {groups}{place} that have as much free lack something else."
                )
            }
            false => format!("Each asks for {asked}, and no node of {groups}{place} has more than {most} free."),
        }
    }

    /// What narrows the nodes that it may use, besides labels and taints.
    fn place(&self) -> &'static str {
        let (state, problem) = (self.state, self.state.problem);
        let suited = state.open.iter().enumerate().filter(|(pool, _)| problem.welcome(self.workload, *pool).admits());
        let (spec, relations) = (&problem.specs[self.workload], &problem.specs[self.workload].relations);
        match () {
            () if self.own().is_daemon()
                || suited.map(|(_, nodes)| nodes).sum::<u64>() == self.found.nodes.len() as u64 =>
            {
                ""
            }
            () if spec.own_volumes.is_some() || !spec.claims.is_empty() => " in its volume's zone",
            () if !relations.strict_spread.is_empty() => " that its spread allows",
            () if !relations.needs.is_empty() => " that its affinity allows",
            () if !relations.avoids.is_empty() => " that it may share",
            () => "",
        }
    }

    fn volume(&self, zone: usize) -> String {
        let name = self.state.problem.zones[zone];
        match self.state.lost_zone == Some(zone) {
            true => format!("Its volume is in {name}, and a pod cannot leave its volume's zone."),
            false => format!("Its volume is in {name}, which has no node that suits it."),
        }
    }

    fn affinity(&self) -> String {
        let beside = |term: &PodTerm| {
            let pods =
                term.selector.as_ref().map_or("its own pods".into(), |selector| format!("a pod with {selector}"));
            format!("a {} with {pods}", domain_noun(&term.topology))
        };
        let terms = self.own().pod_affinity.iter().filter(|term| term.weight.is_none()).map(beside);
        format!("It must share {}, and no node that suits it does.", some_of(terms, "and"))
    }

    fn spread(&self, position: usize) -> String {
        let (state, problem) = (self.state, self.state.problem);
        let skew = &problem.specs[self.workload].relations.strict_spread[position];
        let key = &self.own().spread.iter().filter(|it| it.strict).nth(position).expect("they are in step").topology;
        if self.found.pools.iter().all(|pool| problem.topology(skew.tally).domain(*pool, 0).is_none()) {
            return format!("It must spread over {key}, a label that its nodes lack.");
        }
        let (noun, domains) = (domain_noun(key), filter::domains(state, skew));
        let counts_lost =
            (0..state.open.len()).any(|pool| state.registered[pool] > state.open[pool]) && !skew.honor_taints;
        let why = match state.lost_zone.filter(|_| counts_lost) {
            _ if domains < skew.min_domains => format!("it asks for {} where there are {domains}", skew.min_domains),
            Some(zone) => format!("the nodes of {} are still registered, with none", problem.zones[zone]),
            None => "the one with the fewest cannot take any".into(),
        };
        format!("No {noun} may have more than {} above another, and {why}.", counted(skew.max, "pod"))
    }

    fn avoided(&self, avoided: Avoided) -> String {
        let is_own = avoided.example == self.workload;
        let other = &self.subjects[avoided.example].label;
        let nodes = counted(self.found.nodes.len() as u64, "node");
        let terms =
            self.own().pod_anti_affinity.iter().chain(&self.state.problem.workloads[avoided.example].pod_anti_affinity);
        let noun = match self.state.problem.topology(avoided.tally) {
            Topology::Host => "node".into(),
            Topology::Pools(_) => {
                let mut keys = terms.filter(|term| term.weight.is_none() && term.topology != HOSTNAME);
                keys.next().map(|term| domain_noun(&term.topology)).unwrap_or_default()
            }
        };
        match avoided.cause {
            Cause::Volume => "Its volume takes one pod at a time.".into(),
            Cause::HostPort => {
                let ports = some_of(self.own().host_ports.iter().map(|port| port.port), "or");
                format!(
                    "A host port can be used once on a node, and {ports} is taken on the {nodes} that it could use."
                )
            }
            _ if is_own => {
                format!("Its anti-affinity allows one pod to a {noun}, and every {noun} that suits it has one.")
            }
            _ => format!("Anti-affinity keeps it from a {noun} that runs {other}, as every {noun} that suits it does."),
        }
    }

    fn asked(&self, resource: usize) -> String {
        let amount = self.asks().0[resource];
        match resource {
            GPUS => counted(amount, "GPU"),
            CPU => format!("{} vCPU", decimal(amount, 1000)),
            STORAGE => format!("{} of ephemeral storage", bytes(amount)),
            _ => format!("{} of memory", bytes(amount)),
        }
    }

    /// An amount that follows what was asked for, and so needs no noun.
    fn beside(&self, resource: usize, amount: u64) -> String {
        match resource {
            CPU => decimal(amount, 1000),
            MEMORY | STORAGE => bytes(amount),
            _ => grouped(amount),
        }
    }
}

fn domain_noun(key: &str) -> String {
    match key {
        HOSTNAME => "node".into(),
        ZONE => "zone".into(),
        _ => format!("value of {key}"),
    }
}

/// Names the first few.
pub fn some_of(items: impl Iterator<Item = impl ToString>, conjunction: &str) -> String {
    const NAMED: usize = 3;
    let mut items = items.map(|item| item.to_string()).collect_vec();
    if items.len() > NAMED + 1 {
        let more = items.split_off(NAMED).len();
        items.push(format!("{more} more"));
    }
    listed(items, conjunction)
}

/// To three places, rounded down.
fn decimal(amount: u64, unit: u64) -> String {
    let text = format!("{}.{:03}", grouped(amount / unit), amount % unit * 1000 / unit);
    text.trim_end_matches('0').trim_end_matches('.').into()
}

fn bytes(amount: u64) -> String {
    if amount < 1 << 30 {
        format!("{} MiB", grouped(amount >> 20))
    } else {
        format!("{} GiB", decimal((amount >> 20) * 100 / 1024, 100))
    }
}

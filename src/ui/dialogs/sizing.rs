//! From the workloads, or from what a group must hold, to the cheapest machines and counts.

use leptos::prelude::*;

use super::cheapest::Cheapest;
use crate::design::Path;
use crate::design::limits::MAX_COUNT;
use crate::editing::fields::typed_number;
use crate::editing::sizing::{self, Choice, Need};
use crate::figures::capacity;
use crate::figures::phrases::money;
use crate::text::{counted, grouped};
use crate::ui::editor::{Editor, Remedy};
use crate::ui::figures::{Sheet, holding};
use crate::ui::targets;
use crate::ui::widgets::{DraftInput, InlineForm, Labelled};

const AMOUNTS: [&str; 3] = ["vCPU", "Memory, GiB", "GPUs"];

#[derive(Clone, Copy, PartialEq)]
enum Way {
    /// One group, or all.
    Workloads(Option<usize>),
    Amounts(usize),
}

#[component]
pub fn Sizing(group: Option<usize>) -> impl IntoView {
    let cluster = expect_context::<Editor>().now();
    let mut ways = vec![("All groups".to_owned(), Way::Workloads(None))];
    if let Some(group) = group.and_then(|index| cluster.design.groups.get(index)) {
        if group.pool().is_some() {
            return view! { <p>"Karpenter sizes this pool itself, within its requirements and limits."</p> }.into_any();
        }
        if cluster.design.get(&Path::workload(0)).is_none() {
            return view! { <ByAmounts index=group.index /> }.into_any();
        }
        ways.insert(0, (format!("Only {}", group.name), Way::Workloads(Some(group.index))));
        ways.push(("By amounts".into(), Way::Amounts(group.index)));
    }
    let (chosen, is_only_way) = (RwSignal::new(ways[0].1), ways.len() == 1);
    let choice = |(name, way): (String, Way)| {
        view! {
            <label>
                <input type="radio" name="way" prop:checked=move || chosen.get() == way on:change=move |_| chosen.set(way) />
                {name}
            </label>
        }
    };
    view! {
        <div class="stack wide">
            <div class="ways" role="radiogroup" aria-label="What to size" hidden=is_only_way>
                {ways.into_iter().map(choice).collect_view()}
            </div>
            {move || match chosen.get() {
                Way::Workloads(group) => view! { <Cheapest group /> }.into_any(),
                Way::Amounts(index) => view! { <ByAmounts index /> }.into_any(),
            }}
        </div>
    }
    .into_any()
}

#[component]
fn ByAmounts(index: usize) -> impl IntoView {
    let cluster = expect_context::<Editor>().now();
    let Some(group) = cluster.design.groups.get(index) else { return ().into_any() };
    let now = capacity::node(&cluster, group).map(|node| node.allocatable.times(group.nodes)).unwrap_or_default();
    let texts = [now.vcpu(), now.gib(), now.gpus.floor().to_string()].map(RwSignal::new);
    let survives = RwSignal::new(false);
    let read = move || need(texts.map(|text| text.get()), survives.get());
    // A search runs every rule on each candidate, which is too slow for each keystroke.
    let asked = RwSignal::new(untrack(read));
    let is_stale = Memo::new(move |_| read() != asked.get());
    let survive = move |is_wanted| {
        survives.set(is_wanted);
        asked.set(untrack(read));
    };
    let input = |(name, text)| view! { <Labelled label=name><DraftInput name placeholder="0" text /></Labelled> };
    let about =
        format!("What must the pods of {} have, in all? The counts allow for what each node reserves.", group.name);
    view! {
        <div class="stack wide sizing">
            <p class="muted">{about}</p>
            <InlineForm action="Find machines" on_submit=move || asked.set(untrack(read))>
                {AMOUNTS.into_iter().zip(texts).map(input).collect_view()}
                <label class="survive">
                    <input type="checkbox" on:change:target=move |event| survive(event.target().checked()) />
                    "Survive losing a zone"
                </label>
            </InlineForm>
            {move || match asked.get() {
                _ if is_stale.get() => view! { <p class="muted">"Press Enter to find machines for these amounts."</p> }.into_any(),
                Ok(need) => view! { <Results index need /> }.into_any(),
                Err(refusal) => view! { <p class="error">{refusal}</p> }.into_any(),
            }}
        </div>
    }
    .into_any()
}

fn need(texts: [String; 3], survive_zone_loss: bool) -> Result<Need, String> {
    let amount = |position: usize, scale: f64| match texts[position].trim() {
        "" => Ok(0),
        text => typed_number(text)
            .map(|amount| (amount * scale).ceil() as u64)
            .ok_or_else(|| format!("{}: type a number from 0 to {}.", AMOUNTS[position], grouped(MAX_COUNT))),
    };
    Ok(Need {
        millicores: amount(0, 1000.0)?,
        memory_mib: amount(1, 1024.0)?,
        gpus: amount(2, 1.0)?,
        survive_zone_loss,
    })
}

#[component]
fn Results(index: usize, need: Need) -> impl IntoView {
    let cluster = expect_context::<Editor>().now();
    let Some(group) = cluster.design.groups.get(index) else { return ().into_any() };
    let choices = sizing::choices(&cluster, targets::of(&cluster.design).rules, group, need);
    if choices.is_empty() {
        let why = if need.survive_zone_loss && group.zones.len() < 2 {
            "A group must be in two zones or more to survive losing one."
        } else {
            "No machine holds that without a new error. Ask for less, or change the group's zones, boot disk or ranges."
        };
        return view! { <p class="warning">{why}</p> }.into_any();
    }
    let kind = if (cluster.facts.figures.is_spot)(group) { "spot" } else { "on-demand" };
    let basis = if choices.iter().any(|choice| choice.monthly.is_some()) {
        format!("The cheapest first, at {kind} prices, with the disks that have a price.")
    } else if choices.iter().any(|choice| choice.on_demand.is_some()) {
        format!("The catalogue has no {kind} prices for these, so they are in the order of their on-demand prices.")
    } else {
        "The catalogue has no prices for these, so everyday families and the least hardware come first.".into()
    };
    view! {
        <div class="stack">
            <Sheet headings=&["Machine", "Count", "Pods get", "A month", "Choice"]>
                {choices.into_iter().map(|choice| view! { <Candidate index choice /> }).collect_view()}
            </Sheet>
            <p class="muted">{basis}</p>
        </div>
    }
    .into_any()
}

#[component]
fn Candidate(index: usize, choice: Choice) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let Choice { machine, nodes, holds, monthly, .. } = choice.clone();
    let apply = move |_| {
        editor.close_dialog();
        editor.notice.set(None);
        editor.edit_group(index, |cluster, group| sizing::edits(cluster, group, &choice));
        let dropped = editor.notice.get_untracked().map(|notice| notice.text).unwrap_or_default();
        editor.offer(
            format!("The group now has {} of {}. {dropped}", counted(nodes, "node"), choice.machine),
            Remedy::Undo,
        );
    };
    view! {
        <tr>
            <td><span class="strong">{machine.to_string()}</span></td>
            <td><span>{counted(nodes, "node")}</span></td>
            <td><span class="muted">{holding(holds)}</span></td>
            <td><span>{money(monthly, &editor.now().catalog.cloud.currency)}</span></td>
            <td><button type="button" class="small" on:click=apply>"Apply"</button></td>
        </tr>
    }
}

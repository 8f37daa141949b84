//! The monthly cost by group and item, with a field for the user's own price of each.

use leptos::html::Input;
use leptos::prelude::*;

use crate::cluster::Cluster;
use crate::cluster::figures::Charge;
use crate::design::Path;
use crate::design::field::{Field, Kind};
use crate::design::format::PRICES;
use crate::editing::fields::{typed, written};
use crate::figures::cost::{self, Cost, Item, Monthly, amount};
use crate::text::{distinct, grouped, listed, quoted};
use crate::ui::dialogs::Dialog;
use crate::ui::editor::Editor;
use crate::ui::fields::report_refusal;
use crate::ui::figures::{Rank, Sheet};
use crate::ui::widgets::Tone;

const PRICE: Field = Field::new("price", "Price", Kind::Number);

#[derive(Clone, PartialEq)]
struct Line {
    rank: Rank,
    name: String,
    price: Price,
    monthly: Monthly,
}

/// What stands in the column of unit prices.
#[derive(Clone, PartialEq)]
enum Price {
    OfSum { is_partial: bool },
    OfCharge { charge: Charge, own: String },
}

#[component]
pub fn CostSheet() -> impl IntoView {
    let editor = expect_context::<Editor>();
    let (cost, basis) = (editor.memo(cost::of), editor.memo(cost::basis));
    let lines = editor.memo(move |cluster| lines(cluster, &cost.read()));
    let unpriced = Memo::new(move |_| listed(cost.read().unpriced().iter().map(|charge| quoted(&charge.label)), "and"));
    view! {
        <div class="working">
            <Show when=move || !unpriced.read().is_empty()>
                <p class="warning">{move || format!("Unpriced, so left out of the sums: {}.", unpriced.get())}</p>
            </Show>
            <Sheet headings=&["Item", "Unit price", "Minimum", "Now", "Maximum"]>
                <For each=move || lines.get().into_iter().enumerate() key=|(position, _)| *position
                    children=move |(position, _)| view! { <CostLine lines position /> } />
            </Sheet>
            <p><button type="button" on:click=move |_| editor.show(Dialog::Elsewhere)>"What would this cost elsewhere?"</button></p>
            <p class="muted">"Type a monthly unit price to use your own. It is saved in the design."</p>
            <p class="muted">{move || basis.get()}</p>
        </div>
    }
}

fn lines(cluster: &Cluster, cost: &Cost) -> Vec<Line> {
    let sum = |rank, name, has_unpriced: bool, monthly: Monthly| {
        let price = Price::OfSum { is_partial: has_unpriced && monthly[1].is_some() };
        Line { rank, name, price, monthly }
    };
    let part = |item: &Item| {
        let own = written(&cluster.design, &price_path(&item.charge));
        let price = Price::OfCharge { charge: item.charge.clone(), own };
        Line { rank: Rank::Part, name: label(item), price, monthly: item.monthly() }
    };
    let total = format!("Total, {} a month", cluster.catalog.cloud.currency);
    let mut lines = vec![sum(Rank::Sum, total, !cost.unpriced().is_empty(), cost.total())];
    for group in distinct(cost.items.iter().map(|item| item.group)) {
        let name = group.map_or("Cluster", |index| &cluster.design.groups[index].name);
        let items = || cost.items.iter().filter(|item| item.group == group);
        let has_unpriced = items().any(|item| item.unit_price().is_none());
        lines.push(sum(Rank::Heading, name.into(), has_unpriced, cost.of_group(group)));
        lines.extend(items().map(part));
    }
    lines
}

fn label(item: &Item) -> String {
    let charge = &item.charge;
    let count = if charge.unit == "each" && charge.units > 1 {
        format!(" × {}", grouped(charge.units))
    } else {
        String::new()
    };
    let own = if item.entered.is_some() { " (your price)" } else { "" };
    format!("{}{count}{own}", charge.label)
}

fn price_path(charge: &Charge) -> Path {
    Path::of(PRICES.key).key(&charge.key)
}

/// Its price's field is kept while only the sums change, and with it any text that is typed there.
#[component]
fn CostLine(lines: Memo<Vec<Line>>, position: usize) -> impl IntoView {
    let line = Memo::new(move |_| lines.read().get(position).cloned());
    let price = Memo::new(move |_| Some(line.get()?.price));
    let price = move || {
        price.get().map(|price| match price {
            Price::OfSum { is_partial } => {
                view! { <span class="warning">{if is_partial { "at least" } else { "" }}</span> }.into_any()
            }
            Price::OfCharge { charge, own } => view! { <PriceInput charge own /> }.into_any(),
        })
    };
    let sum = |sum: Option<f64>| {
        let tone = if sum.is_some() { Tone::Plain } else { Tone::Warning };
        view! { <td><span class=tone.class()>{amount(sum)}</span></td> }
    };
    view! {
        <tr class=move || line.get().map(|line| line.rank.class())>
            <td><span>{move || line.get().map(|line| line.name)}</span></td>
            <td>{price}</td>
            {move || line.get().map(|line| line.monthly.into_iter().map(sum).collect_view())}
        </tr>
    }
}

/// Applied when the field is left.
#[component]
fn PriceInput(charge: Charge, own: String) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let path = price_path(&charge);
    let scale = if charge.listed.is_some_and(|price| price < 10.0) { 10_000.0 } else { 100.0 };
    let listed = charge.listed.map_or("unpriced".into(), |price| ((price * scale).round() / scale).to_string());
    let refusal = RwSignal::new(None);
    report_refusal(editor, path.clone(), refusal);
    let enter = move |text: String| {
        let edits = typed(&editor.now().design, &path, &PRICE, text.trim());
        refusal.try_set(edits.as_ref().err().cloned());
        match edits {
            Ok(edits) => editor.commit(&edits),
            Err(refusal) => editor.complain(refusal),
        }
    };
    // Set each time it is built, since the element may be reused with other text in it.
    let input = NodeRef::<Input>::new();
    Effect::new(move || {
        if let Some(input) = input.get() {
            input.set_value(&own);
        }
    });
    view! {
        <label class="price">
            <input type="text" node_ref=input data-draft inputmode="decimal" autocomplete="off" aria-label=format!("Price of {}", charge.label)
                placeholder=listed on:change:target=move |event| enter(event.target().value()) />
            <span class="muted">{if charge.unit == "each" { "each".into() } else { format!("/{}", charge.unit) }}</span>
        </label>
    }
}

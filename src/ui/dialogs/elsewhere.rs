//! What the design would cost on each target.

use std::collections::BTreeMap;

use futures::future::join_all;
use leptos::prelude::*;

use super::conversion::converted;
use crate::report::elsewhere::{BASIS, Quote, Terms, parse_discount, parse_rate};
use crate::text::distinct;
use crate::ui::editor::Editor;
use crate::ui::targets::{self, ENTRIES, Entry};
use crate::ui::widgets::Table;

async fn quote(editor: Editor, entry: &Entry) -> Result<Quote, String> {
    let cluster = editor.now();
    if entry.id == cluster.facts.id() {
        return Ok(Quote::of(&cluster, targets::whole(&cluster.design), &[]));
    }
    let moved = converted(editor, entry.id.into(), None).await.map_err(|why| format!("{}: {why}", entry.label))?;
    Ok(Quote::of(&moved.cluster, targets::whole(&moved.cluster.design), &moved.changes))
}

#[component]
pub fn Elsewhere() -> impl IntoView {
    let (editor, answers) = (expect_context::<Editor>(), RwSignal::new(None));
    wasm_bindgen_futures::spawn_local(async move {
        answers.try_set(Some(join_all(ENTRIES.iter().map(|entry| quote(editor, entry))).await));
    });
    move || match answers.get() {
        Some(answers) => view! { <Quotes answers /> }.into_any(),
        None => view! { <p class="muted" role="status">"Converting the design to each target…"</p> }.into_any(),
    }
}

#[component]
fn Quotes(answers: Vec<Result<Quote, String>>) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let (own, currency) = (editor.now().facts.id(), editor.now().catalog.cloud.currency.clone());
    let terms = RwSignal::new(Terms { currency: currency.clone(), ..Terms::default() });
    let priced = answers.iter().flatten().filter(|quote| quote.monthly(&Terms::default()).is_some());
    let foreign = distinct(priced.map(|quote| quote.currency.clone()).filter(|other| *other != currency));
    let rate = |other: String| {
        let name = format!("1 {other} in {currency}");
        view! { <label>{name.clone()}" "<Term name key=other terms parse=parse_rate among=|terms| &mut terms.rates /></label> }
    };
    let row = move |quote: &Quote| {
        let (target, shown, name) = (quote.target, quote.clone(), format!("Discount on {}", quote.label));
        let switch = move |_| super::convert(editor, target.into(), None);
        let action = match target == own {
            true => view! { <span class="muted">"This design"</span> }.into_any(),
            false => view! { <button type="button" class="link" on:click=switch>"Convert"</button> }.into_any(),
        };
        view! {
            <tr>
                <td><strong>{quote.label}</strong><div class="muted">{quote.region.clone()}</div>{action}</td>
                <td>
                    <strong>{move || shown.price(&terms.read())}</strong>
                    <div class="muted">{quote.prices_as_of.as_ref().map(|date| format!("Prices of {date}"))}</div>
                </td>
                <td><Term name key=target.into() terms parse=parse_discount among=|terms| &mut terms.discounts /></td>
                <td>
                    {quote.machines_in_words()}
                    {quote.reservations().into_iter().map(|text| view! { <div class="muted">{text}</div> }).collect_view()}
                </td>
            </tr>
        }
    };
    let rows = answers.iter().flatten().map(row).collect_view();
    let failures = answers.iter().filter_map(|answer| answer.clone().err());
    view! {
        <div class="stack wide elsewhere">
            <p class="muted">{BASIS}" Currencies are converted only at your rate."</p>
            <div class="inline">{foreign.into_iter().map(rate).collect_view()}</div>
            {failures.map(|why| view! { <p class="warning" role="alert">{why}</p> }).collect_view()}
            <Table headings=&["Target", "A month", "Discount, %", "Machines"]>{rows}</Table>
        </div>
    }
}

/// A rate or a discount. Text that is refused counts as none.
#[component]
fn Term(
    name: String,
    key: String,
    terms: RwSignal<Terms>,
    parse: fn(&str) -> Result<f64, String>,
    among: fn(&mut Terms) -> &mut BTreeMap<String, f64>,
) -> impl IntoView {
    let refusal = RwSignal::new(None);
    let enter = move |text: String| {
        let read = parse(&text);
        refusal.set(read.clone().err().filter(|_| !text.trim().is_empty()));
        terms.update(|terms| match read {
            Ok(value) => _ = among(terms).insert(key.clone(), value),
            Err(_) => _ = among(terms).remove(&key),
        });
    };
    view! {
        <input type="text" inputmode="decimal" autocomplete="off" aria-label=name
            on:input:target=move |event| enter(event.target().value()) />
        <div class="warning">{move || refusal.get().map(|why| format!("Not applied. {why}"))}</div>
    }
}

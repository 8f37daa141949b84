//! Small controls. Each boxes its handler at once, so that its view is compiled only once.

use leptos::prelude::*;

use super::redraw::live;
use crate::check::Severity;
use crate::design::field::Impact;

fn any_button(class: &'static str, text: String, name: Option<String>, on_click: Callback<()>) -> AnyView {
    view! {
        <button type="button" class=class aria-label=name.clone() title=name on:click=move |_| on_click.run(())>
            {text}
        </button>
    }
    .into_any()
}

pub fn button(class: &'static str, text: impl Into<String>, on_click: impl Fn() + Send + Sync + 'static) -> AnyView {
    any_button(class, text.into(), None, Callback::new(move |()| on_click()))
}

pub fn icon_button(icon: &str, name: impl Into<String>, on_click: impl Fn() + Send + Sync + 'static) -> AnyView {
    any_button("icon", icon.into(), Some(name.into()), Callback::new(move |()| on_click()))
}

/// Text with a class.
pub fn span(class: &'static str, text: impl Into<String>) -> AnyView {
    fn concrete(class: &'static str, text: String) -> AnyView {
        view! { <span class=class>{text}</span> }.into_any()
    }
    concrete(class, text.into())
}

pub fn paragraph(class: &'static str, text: impl Into<String>) -> AnyView {
    fn concrete(class: &'static str, text: String) -> AnyView {
        view! { <p class=class>{text}</p> }.into_any()
    }
    concrete(class, text.into())
}

pub fn block(class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{children}</div> }.into_any()
}

pub fn nothing() -> AnyView {
    ().into_any()
}

/// A list of things to compare. Each row's first cell heads it.
pub fn table(headings: &[&'static str], rows: Vec<Vec<String>>) -> AnyView {
    let heading = |text: &&'static str| view! { <th scope="col">{*text}</th> };
    let row = |cells: Vec<String>| view! { <tr>{cells.into_iter().map(|text| view! { <td>{text}</td> }).collect_view()}</tr> };
    view! {
        <table>
            <thead><tr>{headings.iter().map(heading).collect_view()}</tr></thead>
            <tbody>{rows.into_iter().map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}

pub fn impact_badge(impact: Impact) -> AnyView {
    let class = match impact {
        Impact::InPlace | Impact::Add | Impact::NewNodesOnly => "impact",
        Impact::Rolling | Impact::Manual => "impact disruptive",
        Impact::Remove | Impact::Refused | Impact::ReplaceGroup | Impact::ReplaceCluster => "impact grave",
    };
    span(class, impact.key())
}

pub fn severity_mark(severity: Severity) -> AnyView {
    let sign = match severity {
        Severity::Error => "×",
        Severity::Warning => "!",
        Severity::Note => "i",
    };
    view! { <span class=format!("mark {}", severity.key()) role="img" aria-label=severity.key()>{sign}</span> }
        .into_any()
}

pub fn warning(text: impl Into<String>) -> AnyView {
    block("fault", vec![severity_mark(Severity::Warning), paragraph("", text)])
}

/// What went wrong inside a dialog, which would hide a notice.
pub fn problem(text: RwSignal<Option<String>>) -> AnyView {
    live(move || text.get().map(|text| view! { <p class="error" role="alert">{text}</p> }).into_any())
}

#[derive(Clone, PartialEq)]
pub struct Choice {
    pub value: String,
    pub text: String,
}

impl Choice {
    pub fn new(value: impl Into<String>, text: impl Into<String>) -> Self {
        Self { value: value.into(), text: text.into() }
    }
}

/// A drop-down's current value and its choices.
pub type Menu = (String, Vec<Choice>);

/// A current value that is not among the choices is shown too.
pub fn select(
    name: &'static str,
    menu: impl Fn() -> Menu + Send + Sync + 'static,
    on_pick: impl Fn(String) + Send + Sync + 'static,
) -> AnyView {
    any_select(name, Callback::new(move |()| menu()), Callback::new(on_pick))
}

fn any_select(name: &'static str, menu: Callback<(), Menu>, on_pick: Callback<String>) -> AnyView {
    let menu = Memo::new(move |_| menu.run(()));
    let options = move || {
        let (current, mut choices) = menu.get();
        if choices.iter().all(|choice| choice.value != current) {
            choices.insert(0, Choice::new(current.as_str(), current.as_str()));
        }
        let option = |Choice { value, text }| {
            let selected = value == current;
            view! { <option value=value prop:selected=selected>{text}</option> }
        };
        choices.into_iter().map(option).collect_view()
    };
    view! {
        <select aria-label=name on:change:target=move |event| {
            let picked = event.target().value();
            // The design decides what is shown, and a pick may not change it.
            event.target().set_value(&menu.read_untracked().0);
            on_pick.run(picked);
        }>{options}</select>
    }
    .into_any()
}

pub fn switch(label: &'static str, on: Signal<bool>, on_switch: Callback<bool>) -> AnyView {
    view! {
        <label class="switch">
            <span>{label}</span>
            <input type="checkbox" role="switch" prop:checked=move || on.get()
                on:change:target=move |event| on_switch.run(event.target().checked()) />
        </label>
    }
    .into_any()
}

/// An input for text that is not part of the design until something is done with it.
pub fn draft(name: String, placeholder: &'static str, text: RwSignal<String>) -> AnyView {
    view! {
        <input type="text" aria-label=name placeholder=placeholder spellcheck="false" autocomplete="off"
            prop:value=move || text.get() on:input:target=move |event| text.set(event.target().value()) />
    }
    .into_any()
}

/// Inputs and a button, which Enter presses too.
pub fn form(inputs: Vec<AnyView>, action: &'static str, on_submit: Callback<()>) -> AnyView {
    view! {
        <form class="inline" on:submit=move |event| { event.prevent_default(); on_submit.run(()); }>
            {inputs}<button type="submit">{action}</button>
        </form>
    }
    .into_any()
}

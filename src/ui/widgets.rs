//! Small components that know nothing of the design.

use std::time::Duration;

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use web_sys::HtmlSelectElement;

use crate::check::Severity;
use crate::design::field::Impact;

/// The colour of a piece of text.
#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Plain,
    Muted,
    Good,
    Warning,
    Error,
}

impl Tone {
    pub fn class(self) -> &'static str {
        match self {
            Self::Plain => "",
            Self::Muted => "muted",
            Self::Good => "good",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

#[component]
pub fn IconButton(
    icon: &'static str,
    #[prop(into)] name: String,
    #[prop(into)] on_click: Callback<()>,
) -> impl IntoView {
    let title = name.clone();
    view! {
        <button type="button" class="icon" aria-label=name title=title on:click=move |_| on_click.run(())>
            {icon}
        </button>
    }
}

#[component]
pub fn Table(headings: &'static [&'static str], children: Children) -> impl IntoView {
    view! {
        <table>
            <thead><tr>{headings.iter().map(|text| view! { <th scope="col">{*text}</th> }).collect_view()}</tr></thead>
            <tbody>{children()}</tbody>
        </table>
    }
}

#[component]
pub fn ImpactBadge(impact: Impact) -> impl IntoView {
    let class = match impact {
        Impact::InPlace | Impact::Add | Impact::NewNodesOnly => "impact",
        Impact::Rolling | Impact::Manual => "impact disruptive",
        Impact::Remove | Impact::Refused | Impact::ReplaceGroup | Impact::ReplaceCluster => "impact grave",
    };
    view! { <span class=class>{impact.key()}</span> }
}

#[component]
pub fn SeverityMark(severity: Severity) -> impl IntoView {
    let sign = match severity {
        Severity::Error => "×",
        Severity::Warning => "!",
        Severity::Note => "i",
    };
    view! { <span class=format!("mark {}", severity.key()) role="img" aria-label=severity.key()>{sign}</span> }
}

#[component]
pub fn Fault(severity: Severity, text: String) -> impl IntoView {
    view! { <div class="fault"><SeverityMark severity /><span>{text}</span></div> }
}

#[component]
pub fn Warning(#[prop(into)] text: String) -> impl IntoView {
    view! { <div class="fault"><SeverityMark severity=Severity::Warning /><p>{text}</p></div> }
}

/// What went wrong inside a dialog, which would hide a notice.
#[component]
pub fn Alert(text: RwSignal<Option<String>>) -> impl IntoView {
    move || text.get().map(|text| view! { <p class="error" role="alert">{text}</p> })
}

#[component]
pub fn Labelled(label: &'static str, #[prop(optional)] help: &'static str, children: Children) -> impl IntoView {
    view! { <label title=help><span class="label">{label}</span>{children()}</label> }
}

#[derive(Clone, PartialEq)]
pub struct Choice {
    pub value: String,
    pub text: String,
    /// Follows the text in the list, and is left off the current choice, which has less room.
    remark: String,
}

impl Choice {
    pub fn new(value: impl Into<String>, text: impl Into<String>) -> Self {
        Self { value: value.into(), text: text.into(), remark: String::new() }
    }

    pub fn with_remark(self, remark: impl AsRef<str>) -> Self {
        Self { remark: self.remark + remark.as_ref(), ..self }
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Menu {
    pub current: String,
    pub choices: Vec<Choice>,
}

impl Menu {
    pub fn new(current: impl Into<String>, choices: impl IntoIterator<Item = Choice>) -> Self {
        Self { current: current.into(), choices: choices.into_iter().collect() }
    }
}

/// A current value that is not among the choices is shown too.
#[component]
pub fn Select(
    name: &'static str,
    menu: Memo<Menu>,
    #[prop(into)] on_pick: Callback<String>,
    /// For a choice with large consequences. Keys then move through a closed menu without picking, until Enter.
    #[prop(optional)]
    waits_for_enter: bool,
) -> impl IntoView {
    let (is_key_down, is_browsing) = (StoredValue::new(false), RwSignal::new(false));
    // The design decides what is shown, and a pick may not change it.
    let reset = move |select: &HtmlSelectElement| {
        select.set_value(&menu.read_untracked().current);
        is_browsing.set(false);
    };
    let pick = move |select: HtmlSelectElement| {
        let picked = select.value();
        reset(&select);
        if picked != menu.read_untracked().current {
            on_pick.run(picked);
        }
    };
    let on_key = move |event: KeyboardEvent| match event.key().as_str() {
        "Enter" if is_browsing.get_untracked() => {
            event.prevent_default();
            pick(event_target(&event));
        }
        "Escape" => reset(&event_target(&event)),
        // These open the list, where a pick is deliberate.
        "Enter" | " " | "F4" => {}
        _ => {
            is_key_down.set_value(waits_for_enter && !event.alt_key());
            set_timeout(move || _ = is_key_down.try_set_value(false), Duration::ZERO);
        }
    };
    let options = move || {
        let Menu { current, mut choices } = menu.get();
        if choices.iter().all(|choice| choice.value != current) {
            choices.insert(0, Choice::new(&current, &current));
        }
        let option = |Choice { value, text, remark }| {
            let selected = value == current;
            let text = if selected { text } else { text + &remark };
            view! { <option value=value prop:selected=selected>{text}</option> }
        };
        choices.into_iter().map(option).collect_view()
    };
    view! {
        <select aria-label=name on:keydown=on_key on:blur:target=move |event| if waits_for_enter { reset(&event.target()) }
            on:change:target=move |event| if is_key_down.get_value() { is_browsing.set(true) } else { pick(event.target()) }>
            {options}
        </select>
        {waits_for_enter.then(|| view! {
            <span class="hint" aria-live="polite">{move || is_browsing.get().then_some("Press Enter to move the design")}</span>
        })}
    }
}

#[component]
pub fn Switch(
    label: &'static str,
    #[prop(into)] is_on: Signal<bool>,
    #[prop(into)] on_switch: Callback<bool>,
) -> impl IntoView {
    view! {
        <label class="switch">
            <span>{label}</span>
            <input type="checkbox" role="switch" prop:checked=move || is_on.get()
                on:change:target=move |event| on_switch.run(event.target().checked()) />
        </label>
    }
}

/// An input for text that is not part of the design until something is done with it.
#[component]
pub fn DraftInput(
    name: &'static str,
    #[prop(optional)] placeholder: &'static str,
    text: RwSignal<String>,
) -> impl IntoView {
    view! {
        <input type="text" data-draft aria-label=name placeholder=placeholder spellcheck="false" autocomplete="off"
            prop:value=move || text.get() on:input:target=move |event| text.set(event.target().value()) />
    }
}

/// Inputs and a button, which Enter presses too.
#[component]
pub fn InlineForm(action: &'static str, #[prop(into)] on_submit: Callback<()>, children: Children) -> impl IntoView {
    view! {
        <form class="inline" on:submit=move |event| { event.prevent_default(); on_submit.run(()); }>
            {children()}<button type="submit">{action}</button>
        </form>
    }
}

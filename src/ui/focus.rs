//! Moving the keyboard's focus, and keeping it when an edit removes the control that had it.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};

const CONTROLS: &str = "button:enabled, input, select, textarea, summary";

pub fn find(selector: &str) -> Option<Element> {
    document().query_selector(selector).ok()?
}

/// Focuses an element's first control, or else the element.
pub fn enter(element: Element) {
    let control = element.query_selector(CONTROLS).ok().flatten();
    _ = control.unwrap_or(element).unchecked_into::<HtmlElement>().focus();
}

/// Enters the element once the pending changes are drawn.
pub fn go_to(selector: String) {
    request_animation_frame(move || _ = find(&selector).map(enter));
}

pub fn is_typing() -> bool {
    find("input[type=text]:focus, textarea:focus, select:focus").is_some()
}

/// Has a box that applies its text when it is left do so now. A tap on a button does not always take the focus.
pub fn leave_draft() {
    if let Some(input) = find("main [data-draft]:focus") {
        _ = input.unchecked_into::<HtmlElement>().blur();
    }
}

pub fn scroll_to(element: &Element, position: ScrollLogicalPosition) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(position);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

/// Should the next redraw remove the focused control, the focus goes to the nearest part that is left.
pub fn hold() {
    let is_in_main = |focused: &Element| focused.closest("main").is_ok_and(|main| main.is_some());
    let Some(focused) = document().active_element().filter(is_in_main) else { return };
    let around: Vec<Element> = std::iter::successors(Some(focused), |inner| inner.parent_element()).collect();
    let section = around.iter().find(|element| element.tag_name() == "SECTION");
    let same_section = section.map(|section| format!("section[class='{}']", section.class_name()));
    request_animation_frame(move || {
        if find(":focus").is_some() {
            return;
        }
        let can_hold = |element: &Element| {
            element.client_height() > 0
                && element.closest("section").is_ok_and(|section| section.is_some())
                && (element.has_attribute("tabindex") || element.query_selector(CONTROLS).is_ok_and(|c| c.is_some()))
        };
        _ = around.into_iter().find(can_hold).or_else(|| find(&same_section?)).map(enter);
    });
}

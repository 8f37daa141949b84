//! The design's link, and the file for when a link will not do.

use leptos::prelude::*;

use crate::design::link;
use crate::text::{grouped, slug};
use crate::ui::browser::address;
use crate::ui::editor::Editor;
use crate::ui::widgets::{block, button, paragraph, warning};

pub fn view(editor: Editor) -> AnyView {
    if editor.holds_secret() {
        return warning("The design holds a pasted secret, which a link would carry. Erase it from Problems first.");
    }
    let link = address::page() + &link::fragment(&editor.now().design);
    let is_long = link.len() > link::LONG;
    let about = "The link holds the whole design as it is now. That part of the address never reaches a server.";
    let mut parts = vec![paragraph("muted", about)];
    parts.extend(is_long.then(|| {
        let (length, limit) = (grouped(link.len() as u64), grouped(link::LONG as u64));
        warning(format!("This link has {length} characters, and chat tools may cut one over {limit}. Send the file."))
    }));
    let shown = view! { <input type="text" readonly aria-label="Link" value=link.clone() on:focus:target=|event| event.target().select() /> };
    let (link_class, file_class) = if is_long { ("", "primary") } else { ("primary", "") };
    let copy = button(link_class, "Copy link", move || super::copy(editor, "the link".into(), link.clone()));
    let file = button(file_class, "Download the file", move || {
        let design = &editor.now().design;
        let name = slug(&design.name, 63).unwrap_or("zonewright".into());
        super::download(editor, &format!("{name}.yaml"), &design.to_yaml());
    });
    parts.extend([block("inline", vec![shown.into_any(), copy]), block("actions", vec![file])]);
    block("stack", parts)
}

//! The chosen file of the export, which can only be read.

use leptos::ev::KeyboardEvent;
use leptos::html::Pre;
use leptos::prelude::*;

use super::listing::{self, Shown};
use super::{GROUPS_FILE, line_of};
use crate::cluster::Cluster;
use crate::export::{DESIGN_FILE, Export, File, Format};
use crate::ui::chunk::{Chunk, chunk};
use crate::ui::editor::Editor;
use crate::ui::targets;

/// The shown file of an export, and the names of them all.
#[derive(Clone, PartialEq)]
pub struct Preview {
    pub names: Vec<String>,
    pub file: File,
    /// Shown in place of a file, where the export is too large.
    pub refusal: Option<String>,
}

type Exporter = fn(&Cluster, Format) -> Option<Export>;
/// Loaded before any format but HCL is chosen.
pub static OTHER_FORMATS: Chunk<Exporter> =
    chunk!(dialogs: Exporter = |cluster, format| targets::whole(&cluster.design).export(cluster, format));

pub fn preview(editor: Editor) -> Preview {
    let (cluster, target, chosen) = (editor.cluster(), editor.target.get(), editor.file.get());
    let wishes = [&chosen, GROUPS_FILE];
    let export = match (editor.format.get(), OTHER_FORMATS.loaded()) {
        (Format::Hcl, _) | (_, None) => {
            target.hcl_in_part(&cluster, &|name| wishes.iter().any(|wish| name.starts_with(wish)))
        }
        (format, Some(export)) => export(&cluster, format).unwrap_or_default(),
    };
    let mut files = export.files;
    if export.refusal.is_some() {
        files.push(File::new(DESIGN_FILE, ""));
    }
    let refusal = export.refusal.filter(|_| chosen != DESIGN_FILE);
    let names = files.iter().map(|file| file.name.clone()).collect();
    let at = wishes.iter().find_map(|wish| files.iter().position(|file| file.name.starts_with(wish))).unwrap_or(0);
    let file = if files.is_empty() || refusal.is_some() { File::new("", "") } else { files.swap_remove(at) };
    Preview { names, file, refusal }
}

#[component]
pub fn ReadOnly(preview: Memo<Preview>) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let pre = NodeRef::<Pre>::new();
    listing::draw(pre, move || {
        let (file, group) = (preview.read().file.clone(), editor.selected.get().and_then(|index| editor.group(index)));
        let marked = group.and_then(|group| line_of(&file.name, &file.text, &group));
        Shown { name: file.name, text: file.text, marked }
    });
    view! { <pre class="scroll" tabindex="0" node_ref=pre on:keydown=move |event| _ = select_all(pre, &event)></pre> }
}

/// The browser would select the whole page.
fn select_all(pre: NodeRef<Pre>, event: &KeyboardEvent) -> Option<()> {
    let pre = pre.get_untracked().filter(|_| event.key() == "a" && (event.ctrl_key() || event.meta_key()))?;
    event.prevent_default();
    window().get_selection().ok()??.select_all_children(&pre).ok()
}

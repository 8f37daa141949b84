//! Lists of records, such as disks or taints.

use leptos::prelude::*;

use super::Anchor;
use crate::design::{Edit, Path};
use crate::ui::editor::Editor;
use crate::ui::lists::Keyed;
use crate::ui::widgets::IconButton;

#[component]
pub fn Records(
    path: Path,
    noun: &'static str,
    /// The JSON of a new one, where one can be added here.
    #[prop(optional)]
    fresh: Option<&'static str>,
    /// The fields of the record at a path.
    #[prop(into)]
    fields: Callback<Path, AnyView>,
) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let list = StoredValue::new(path.clone());
    let count = editor.memo(move |cluster| {
        cluster.design.get(&list.read_value()).and_then(|list| list.as_array()).map_or(0, Vec::len)
    });
    let record = move |index: usize| {
        let path = move || list.read_value().index(index);
        let title = format!("{noun} {}", index + 1);
        let name = format!("Remove {}", title.to_ascii_lowercase());
        view! {
            <fieldset class="record">
                <legend>{title}</legend>
                <IconButton icon="×" name on_click=move || editor.commit(&[Edit::Remove(path())]) />
                <Anchor class="fields" path=path()>{fields.run(path())}</Anchor>
            </fieldset>
        }
    };
    let add = move |fresh: &str| {
        let added = list.read_value().index(count.get_untracked());
        editor.commit(&[Edit::Insert(added.clone(), serde_json::from_str(fresh).expect("new records are JSON"))]);
        super::reveal(editor, added);
    };
    view! {
        <Anchor class="field wide" path>
            // Records have no ids, so half-typed text must not outlive a shift of their positions.
            <Keyed by=count children=move |count| (0..count).map(record).collect_view() />
            <div class="actions">
                {fresh.map(|fresh| view! {
                    <button type="button" class="quiet" on:click=move |_| add(fresh)>{format!("+ {noun}")}</button>
                })}
            </div>
        </Anchor>
    }
}

//! One row: its card, and a cell for each zone.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::drag::{Dragging, Load};
use super::zone::is_failed;
use super::{Bar, index_of};
use crate::cluster::layout::Cell;
use crate::editing::groups;
use crate::editing::zones::{self, Row};
use crate::report::row::{MOST_TILES, Model};
use crate::text::{counted, grouped};
use crate::ui::comparison::{Absent, Marks};
use crate::ui::dialogs::Dialog;
use crate::ui::editor::Editor;
use crate::ui::gate::gated;
use crate::ui::lists::{by_name, by_position};
use crate::ui::widgets::{IconButton, ImpactBadge};
use crate::ui::workloads::Part;
use crate::ui::{focus, inspector};

/// `None` once the group is gone.
type Shown = RwSignal<Option<Model>>;

fn name_of(model: Shown) -> String {
    model.read_untracked().as_ref().map(|model| model.name.clone()).unwrap_or_default()
}

#[component]
pub fn CanvasRow(row: Row, columns: Memo<Vec<String>>) -> impl IntoView {
    let (editor, dragging) = (expect_context::<Editor>(), expect_context::<Dragging>());
    let model = gated(editor.memo(move |cluster| {
        let mut model = Model::of(cluster, &editor.findings.read(), row)?;
        if let Some((drill, group)) = editor.drill.read().as_ref().zip(row.group(&cluster.design)) {
            model.cells = drill.cells(group);
        }
        Some(model)
    }));
    let index = index_of(row);
    let is_counted = Memo::new(move |_| model.read().as_ref().is_some_and(|model| model.nodes.is_some()));
    view! {
        <div class="row" role="group" data-row=index.map(|index| index.to_string())
            aria-label=move || model.read().as_ref().map(|model| model.name.clone())
            data-tone=move || model.read().as_ref().map(|model| model.tone)
            class:selected=move || index.is_some() && editor.selected.get() == index
            class:over=move || dragging.is_over_row(index)
            on:keydown=move |event| super::keys::handle(editor, row, &event)>
            <div class="card">
                {match index {
                    Some(index) => view! { <Grip index model /> }.into_any(),
                    None => view! { <span class="grip"></span> }.into_any(),
                }}
                <About index model />
                {index.map(|index| view! { <Show when=move || is_counted.get()><Stepper index model /></Show> })}
            </div>
            {by_name(columns, move |zone| view! { <ZoneCell row model zone /> })}
        </div>
    }
}

/// While a comparison is open, the groups that only the other design has.
#[component]
pub fn AbsentRows() -> impl IntoView {
    let marks = expect_context::<Memo<Marks>>();
    let row = |Absent { name, about, impact }| {
        view! {
            <div class="row absent">
                <div class="card">
                    <span class="title"><span class="name">{name}</span><ImpactBadge impact /></span>
                    <span class="muted">{about}</span>
                </div>
            </div>
        }
    };
    move || marks.read().absent.iter().cloned().map(row).collect_view()
}

#[component]
fn About(index: Option<usize>, model: Shown) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let marks = expect_context::<Memo<Marks>>();
    let change = Memo::new(move |_| *marks.read().present.get(index?)?);
    let heading = Memo::new(move |_| model.read().as_ref().map(|it| (it.name.clone(), it.badge.clone(), it.trouble)));
    let title = move || {
        let (name, badge, trouble) = heading.get()?;
        let trouble = trouble.map(|(severity, count)| {
            view! { <span class=format!("badge {}", severity.key())>{counted(count, severity.key())}</span> }
        });
        Some(view! {
            <span class="name">{name}</span>
            <span class="badge">{badge}</span>
            {trouble}
            {change.get().map(|impact| view! { <ImpactBadge impact /> })}
        })
    };
    // They have no attribute, since a redraw would set it again and have the browser restyle each line.
    let lines = move || {
        let lines = model.read().as_ref().map(|model| model.lines.clone()).unwrap_or_default();
        lines.into_iter().map(|line| view! { <span>{line}</span> }).collect_view()
    };
    view! {
        <button type="button" class="about" on:click=move |_| inspector::open(editor, index)>
            <span class="title">{title}</span>{lines}
        </button>
    }
}

#[component]
fn Grip(index: usize, model: Shown) -> impl IntoView {
    let (editor, dragging) = (expect_context::<Editor>(), expect_context::<Dragging>());
    let on_key = move |event: KeyboardEvent| {
        let to = match event.key().as_str() {
            "ArrowUp" => index.saturating_sub(1),
            "ArrowDown" => index + 1,
            _ => return,
        };
        event.prevent_default();
        super::reorder(editor, index, to);
        event.stop_propagation();
        _ = focus::find(&format!("[data-row='{to}'] .grip")).map(focus::enter);
    };
    view! {
        <button type="button" class="grip draggable" aria-label="Reorder" title="Drag, or press ↑ or ↓, to reorder"
            on:keydown=on_key
            on:pointerdown=move |event| dragging.press(&event, Load::Group(index), name_of(model))></button>
    }
}

#[component]
fn Stepper(index: usize, model: Shown) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let step = move |up| editor.edit_group(index, |cluster, group| groups::step(cluster, group, up));
    let total = move || model.read().as_ref().and_then(|model| model.nodes).map(grouped).unwrap_or_default();
    view! {
        <div class="stepper" data-repeats>
            <IconButton icon="−" name="Fewer nodes" on_click=move || step(false) />
            <div class="total">{total}</div>
            <IconButton icon="+" name="More nodes" on_click=move || step(true) />
        </div>
    }
}

#[component]
fn ZoneCell(row: Row, model: Shown, zone: String) -> impl IntoView {
    let (editor, dragging) = (expect_context::<Editor>(), expect_context::<Dragging>());
    let zone = StoredValue::new(zone);
    let cell =
        Memo::new(move |_| model.read().as_ref()?.cells.iter().find(|cell| cell.zone == *zone.read_value()).cloned());
    let is_used = Memo::new(move |_| cell.read().is_some());
    let content = move || match is_used.get() {
        true => view! { <Nodes row model cell zone /> }.into_any(),
        false => view! { <Extend row zone=zone.get_value() /> }.into_any(),
    };
    view! {
        <div class="cell" class:failed=move || is_failed(editor, zone)
            class:over=dragging.is_over(Some(row), zone.get_value()) data-zone=zone.get_value()>{content}</div>
    }
}

#[component]
fn Extend(row: Row, zone: String) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let name = format!("Extend here: {zone}");
    let extend = move |_| editor.rezone(&zones::extend(&editor.now(), row, &zone));
    view! { <button type="button" class="dashed extend" aria-label=name on:click=extend>"+ Extend here"</button> }
}

#[component]
fn Nodes(row: Row, model: Shown, cell: Memo<Option<Cell>>, zone: StoredValue<String>) -> impl IntoView {
    let (editor, dragging) = (expect_context::<Editor>(), expect_context::<Dragging>());
    let size = Memo::new(move |_| model.read().as_ref().map(|model| model.size.clone()));
    let counts = move || cell.read().as_ref().map_or((0, 0), |cell| (cell.now, cell.max.max(cell.now)));
    let is_crowded = Memo::new(move |_| counts().1 > MOST_TILES);
    let tile = move |position| {
        let class = move || if (position as u64) < counts().0 { "tile" } else { "tile spare" };
        view! { <span class=class data-size=move || size.get()></span> }
    };
    let tiles = move || {
        let group = index_of(row).filter(|_| editor.placing.has_workloads.get());
        match group.and_then(|group| editor.placing.draw(Part::Tiles(group, cell.get()?))) {
            Some(with_pods) => with_pods,
            None if is_crowded.get() => view! { <Bar counts=Signal::derive(counts) /> }.into_any(),
            None => by_position(move || 0..counts().1.min(MOST_TILES) as usize, tile),
        }
    };
    let headroom = move || match counts() {
        (now, most) if most > now => format!(" up to {}", grouped(most)),
        _ => String::new(),
    };
    let name = move || format!("{}{} in {}", counted(counts().0, "node"), headroom(), zone.get_value());
    view! {
        <button type="button" class="nodes" aria-label=name
            on:pointerdown=move |event| dragging.press(&event, Load::Cell(row, zone.get_value()), name_of(model))
            on:click=move |_| editor.selected.set(index_of(row))>
            <span class="tiles draggable" title="A tile is a node, with its vCPUs and GiB. A dashed one is room to scale">{tiles}</span>
            <span><span class="count">{move || grouped(counts().0)}</span><span class="muted">{headroom}</span></span>
        </button>
        <IconButton icon="⋯" name=format!("Move or remove: {}", zone.get_value())
            on_click=move || editor.show(Dialog::Cell(row, zone.get_value())) />
    }
}

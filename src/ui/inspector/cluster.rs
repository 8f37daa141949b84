//! The cluster's own settings.

use leptos::prelude::*;

use super::{fold, options, plain_fold, section, zone_boxes};
use crate::design::Path;
use crate::design::format::{self as f, DESIGN};
use crate::editing::zones::Row;
use crate::ui::editor::Editor;
use crate::ui::fields::{self, anchor, child, children, field};
use crate::ui::problems::beside;
use crate::ui::redraw::keyed;
use crate::ui::widgets::{nothing, paragraph};

pub fn view(editor: Editor) -> AnyView {
    let (root, network) = (Path::default(), Path::of("network"));
    let mut general: Vec<_> =
        ["name", "kubernetes", "protect"].map(|key| field(editor, &root, child(DESIGN, key))).into();
    general.extend(["region", "groups"].map(|key| anchor(editor, "field wide", Path::of(key), false, Vec::new())));
    let control_plane = fields::if_offered(editor, Row::ControlPlane.path(), move || {
        let zones =
            anchor(editor, "field wide", Row::ControlPlane.path(), false, vec![zone_boxes(editor, Row::ControlPlane)]);
        section("Control plane", nothing(), vec![zones])
    });
    let mut ranges: Vec<_> = [&f::CIDR, &f::PODS, &f::SERVICES, &f::DNS, &f::NAT, &f::EXISTING]
        .map(|each| field(editor, &network, each))
        .into();
    ranges.push(beside(editor, network.clone(), false));
    view! {
        <div class="section">
            <h2>"Cluster"</h2>
            {paragraph("muted", "Select a group on the canvas to edit it.")}
            {crate::ui::widgets::block("fields", general)}
        </div>
        {control_plane}
        {section("Network", nothing(), ranges)}
        {fold(editor, "Subnets", network, vec![&f::SUBNETS], vec![subnets(editor)])}
        {plain_fold(editor, "Access", Path::of("access"), children(child(DESIGN, "access").kind).iter().collect())}
        {options(editor, Path::of("options"), editor.now().design.dialect.options)}
        {plain_fold(editor, "Quotas", Path::default(), vec![child(DESIGN, "quotas")])}
        {accepted(editor)}
        <div class="section">{paragraph("help", editor.now().catalog.cloud.sources.join(". ") + ".")}</div>
    }
    .into_any()
}

fn subnets(editor: Editor) -> AnyView {
    let places = move || {
        let cluster = editor.cluster();
        let used = cluster.layout.subnets.iter().map(|subnet| &subnet.place);
        crate::text::distinct(used.chain(cluster.design.network.subnets.keys()).cloned())
    };
    let subnet = move |place: String| {
        let path = Path::of("network.subnets").key(&place);
        let content =
            anchor(editor, "fields", path.clone(), false, fields::all(editor, &path, children(f::SUBNETS.kind)));
        view! { <fieldset class="record"><legend>{place}</legend>{content}</fieldset> }.into_any()
    };
    let list =
        keyed(move || places().join(" "), move || places().into_iter().map(subnet).collect::<Vec<_>>().into_any());
    anchor(editor, "field wide", Path::of("network.subnets"), false, vec![list])
}

fn accepted(editor: Editor) -> AnyView {
    let accept = child(DESIGN, "accept");
    let draw = Callback::new(move |path| fields::all(editor, &path, children(accept.kind)));
    let content = vec![
        paragraph("help", "Accept a warning or a note from the list of problems. Remove it here to see it again."),
        fields::records(editor, Path::of("accept"), "Accepted finding", None, draw),
    ];
    fold(editor, accept.label, Path::default(), vec![accept], content)
}

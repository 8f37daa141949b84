//! The cluster's own settings.

use leptos::prelude::*;

use super::parts::{Fold, Options, Section, ZoneBoxes};
use crate::design::Path;
use crate::design::format::{self as f, DESIGN};
use crate::editing::zones::Row;
use crate::text::distinct;
use crate::ui::chunk::chunk;
use crate::ui::editor::Editor;
use crate::ui::fields::{Anchor, IfOffered, Record, Records, Settings, child, fields_in};
use crate::ui::lazy::{Lazy, LazyView};
use crate::ui::lists::by_name;
use crate::ui::problems::Remarks;

static SUBNETS: LazyView<()> = chunk!(details: fn(()) -> AnyView = |()| view! { <Subnets /> }.into_any());
static ACCEPTED: LazyView<()> = chunk!(details: fn(()) -> AnyView = |()| view! { <Accepted /> }.into_any());

#[component]
pub fn ClusterForm() -> impl IntoView {
    let cluster = expect_context::<Editor>().now();
    view! {
        <div class="section">
            <h2>"Cluster"</h2>
            <p class="muted">"Select a group on the canvas to edit it."</p>
            <div class="fields">
                <Settings parent=Path::default()
                    fields={["name", "kubernetes", "protect"].map(|key| child(DESIGN, key))} />
                <Anchor class="field wide" path=Path::of("region") />
                <Anchor class="field wide" path=Path::of("groups") />
            </div>
        </div>
        <IfOffered path=Row::ControlPlane.path()>
            <Section title="Control plane">
                <Anchor class="field wide" path=Row::ControlPlane.path()><ZoneBoxes row=Row::ControlPlane /></Anchor>
            </Section>
        </IfOffered>
        <Section title="Network">
            <Settings parent=Path::of("network")
                fields=[&f::CIDR, &f::PODS, &f::SERVICES, &f::DNS, &f::NAT, &f::EXISTING] />
            <Remarks path=Path::of("network") />
        </Section>
        <Fold title="Subnets" parent=Path::of("network") fields=vec![&f::SUBNETS]><Lazy code=&SUBNETS subject=() /></Fold>
        <Fold title="Access" parent=Path::of("access") fields=Vec::from_iter(fields_in(child(DESIGN, "access").kind)) />
        <Options path=Path::of("options") sections=cluster.design.dialect.options />
        <Fold title="Existing cluster and tags" parent=Path::default() fields=vec![&f::EXISTING_CLUSTER, &f::DESIGN_TAGS] />
        <Fold title="Quotas" parent=Path::default() fields=vec![child(DESIGN, "quotas")] />
        <Fold title="Accepted findings" parent=Path::default() fields=vec![child(DESIGN, "accept")]>
            <Lazy code=&ACCEPTED subject=() />
        </Fold>
        <div class="section"><p class="help">{cluster.catalog.cloud.sources.join(". ") + "."}</p></div>
    }
}

#[component]
fn Subnets() -> impl IntoView {
    let places = expect_context::<Editor>().memo(|cluster| {
        let used = cluster.layout.subnets.iter().map(|subnet| &subnet.place);
        distinct(used.chain(cluster.design.network.subnets.keys()).cloned())
    });
    view! {
        <Anchor class="field wide" path=Path::of("network.subnets")>
            {by_name(places, |place| view! { <Subnet place /> })}
        </Anchor>
    }
}

#[component]
fn Subnet(place: String) -> impl IntoView {
    let path = Path::of("network.subnets").key(&place);
    view! {
        <fieldset class="record">
            <legend>{place}</legend>
            <Anchor class="fields" path=path.clone()><Record path kind=f::SUBNETS.kind /></Anchor>
        </fieldset>
    }
}

#[component]
fn Accepted() -> impl IntoView {
    let accept = child(DESIGN, "accept");
    let fields = move |path: Path| view! { <Record path kind=accept.kind /> }.into_any();
    view! {
        <p class="help">"Accept a warning or a note from the list of problems. Remove it here to see it again."</p>
        <Records path=Path::of("accept") noun="Accepted finding" fields />
    }
}

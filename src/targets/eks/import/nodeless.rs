//! Capacity that is in no node group or pool: Fargate and Auto Mode. A design holds neither, so the report names each.

use crate::import::Sheet;
use crate::targets::shared::amazon::import::is_given;
use crate::terraform::eval::{Data, Resource, Value};
use crate::text::secret::secret_in;
use crate::text::{is_slug, quoted};

const REASON: &str = "a design has only node groups and pools, so its nodes and cost are missing";

pub fn of_cluster(sheet: &mut Sheet, cluster: &Value) {
    let mut say = |what: &str, keys: &[&str]| {
        for key in keys {
            let given = cluster.get(key);
            if is_given(&given) && given.get("enabled").flag() != Some(false) {
                let names = match given.data {
                    Data::Map(_) if what == "Fargate" => given.entries().into_iter().map(|(name, _)| name).collect(),
                    _ => given.items().iter().filter_map(|item| item.get("name").text()).collect::<Vec<_>>(),
                };
                let names: String = names.iter().map(|name| called(Some(name.clone()))).collect();
                sheet.leave_out(&given, format!("{what}{names} ({key}): {REASON}"));
            }
        }
    };
    say("Fargate", &["fargate_profiles", "fargateProfiles"]);
    say("Auto Mode", &["compute_config", "cluster_compute_config", "autoModeConfig"]);
}

pub fn fargate(sheet: &mut Sheet, profile: &Resource) {
    sheet.leave_out(&profile.value, format!("the Fargate profile {}: {REASON}", profile.address));
}

pub fn called(name: Option<String>) -> String {
    let name = name.filter(|name| is_slug(&name.replace('_', "-")) && secret_in(name).is_none());
    name.map(|name| format!(" {}", quoted(&name))).unwrap_or_default()
}

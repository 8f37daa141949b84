//! The cluster's zones, version and options.

use super::super::adopted::is_adopted;
use super::super::options as o;
use super::SOURCE;
use crate::check::kit::*;
use crate::design::field::Field;
use crate::design::version::Version;
use crate::targets::shared::amazon::rules::LIMITS;

pub const ZONES: Rule = Rule::error(
    "eks-cluster-zones",
    SOURCE,
    zones,
    "A cluster needs subnets in two zones or more, and three of AWS's zones cannot hold them.",
);
pub const VERSION: Rule = Rule::warning(
    "eks-version",
    SOURCE,
    version,
    "EKS takes a minor version and chooses the patch. It makes a node group at the cluster's own version.",
);
pub const OPTIONS: Rule = Rule::error(
    "eks-cluster-option",
    SOURCE,
    options,
    "Tags, log types and the ARNs of keys, roles and policies have set forms.",
);
pub const NO_ADMIN: Rule = Rule::warning(
    "eks-no-administrator",
    SOURCE,
    no_admin,
    "Only an IAM identity with an access entry can use the API.",
);

const BARRED: [(&str, &str); 3] = [("us-east-1", "use1-az3"), ("us-west-1", "usw1-az2"), ("ca-central-1", "cac1-az3")];
/// The name that use1-az3 commonly has. AWS does not promise it, so it earns only a warning.
const LIKELY_BARRED: &str = "us-east-1e";

fn zones(cluster: &Cluster, report: &mut Report) {
    let (zones, path) = (crate::text::distinct(&cluster.design.control_plane_zones), Path::of("control_plane.zones"));
    if report.refused(&path) || cluster.design.existing_cluster.is_some() {
        return;
    }
    if let [only] = zones[..] {
        let finding = report
            .at(path.clone(), "The cluster has subnets in only one zone")
            .because("EKS refuses fewer than two. The groups may still keep to one.");
        if let Some(second) = cluster.catalog.zones().iter().find(|zone| *zone != only) {
            finding.offer(format!("Add {second}"), [Edit::set(path, vec![only.as_str(), second])]);
        }
    } else if cluster.design.region == "us-east-1" && zones.iter().any(|zone| *zone == LIKELY_BARRED) {
        report
            .at(path, format!("EKS may refuse a cluster subnet in {LIKELY_BARRED}"))
            .because("In many accounts that is the zone with id use1-az3, where no cluster can be made. `aws ec2 describe-availability-zones` shows yours.")
            .at_most(Warning);
    } else if let Some((_, id)) = BARRED.iter().find(|(region, _)| *region == cluster.design.region) {
        report
            .at(path, format!("EKS refuses a cluster subnet in the zone with id {id}"))
            .because(
                "Its letter differs between accounts. Check with `aws ec2 describe-availability-zones` that it is \
                 none of these.",
            )
            .at_most(Note);
    }
}

fn version(cluster: &Cluster, report: &mut Report) {
    let design = &cluster.design;
    for (path, text) in design.written_versions() {
        let Some(Version { minor, patch, build }) = Version::parse(text) else { continue };
        if patch.is_some() {
            report
                .at(path, format!("EKS cannot be held to {}", quoted(text)))
                .because(format!("It chooses the patch itself, so the export asks for 1.{minor}."))
                .at_most(if build.is_empty() { Note } else { Warning })
                .offer_value(format!("1.{minor}"))
                .safely();
        } else if cluster.version().is_some_and(|api| minor < api.minor)
            && !path.group_index().is_some_and(|index| is_adopted(&design.groups[index]))
        {
            report
                .at(path, format!("A new group may be refused at 1.{minor}"))
                .because("A running group can stay behind, but EKS documents only the cluster's version for a new one.")
                .at_most(Note);
        }
    }
}

/// Whether it is `arn:<partition>:<service>:<region>:<account>:<kind>/<name>`.
fn is_arn(text: &str, service: &str, kinds: &[&str]) -> bool {
    let ["arn", partition, named, _, account, resource] = text.split(':').collect::<Vec<_>>()[..] else { return false };
    let is_account = account.len() == 12 && account.bytes().all(|byte| byte.is_ascii_digit());
    let is_named = |(kind, name): (&str, &str)| {
        kinds.contains(&kind) && !name.is_empty() && (is_account || account == "aws" && kind == "policy")
    };
    partition.starts_with("aws")
        && named == service
        && !text.contains(char::is_whitespace)
        && resource.split_once('/').is_some_and(is_named)
}

fn options(cluster: &Cluster, report: &mut Report) {
    let options = cluster.design.options();
    LIMITS.tags.check(report, &Design::option_path(&o::CLUSTER_TAGS), "Tag", &options.pairs(&o::CLUSTER_TAGS));
    let items = |field: &Field| {
        let path = Design::option_path(field);
        options.texts(field).into_iter().enumerate().map(move |(position, text)| (path.index(position), text))
    };
    for (path, text) in items(&o::LOG_TYPES).filter(|(_, text)| !o::ALL_LOG_TYPES.contains(&text.as_str())) {
        report
            .at(path, format!("There is no log called {}", quoted(&text)))
            .because(format!("EKS takes {}.", listed(o::ALL_LOG_TYPES, "and")))
            .offer_text(nearest(&text, o::ALL_LOG_TYPES));
    }
    let mut check_arn = |(path, text): (Path, String), service: &str, kinds: &[&str]| {
        if !is_arn(&text, service, kinds) {
            let region = if service == "kms" { "<region>" } else { "" };
            report
                .at(path, format!("{} is not the ARN of a {}", quoted(&text), listed(kinds, "or")))
                .because(format!("Anything but arn:aws:{service}:{region}:<account>:{}/… is refused.", kinds[0]))
                .offer_removal("Remove it");
        }
    };
    items(&o::ADMINS).for_each(|item| check_arn(item, "iam", &["role", "user"]));
    items(&o::NODE_POLICIES).for_each(|item| check_arn(item, "iam", &["policy"]));
    if let Some(key) = options.owned(&o::SECRETS_KEY) {
        check_arn((Design::option_path(&o::SECRETS_KEY), key), "kms", &["key"]);
    }
}

fn no_admin(cluster: &Cluster, report: &mut Report) {
    let options = cluster.design.options();
    if cluster.design.makes_cluster() && !options.flag(&o::CREATOR_ADMIN) && !options.changes(&o::ADMINS) {
        report
            .at(Design::option_path(&o::CREATOR_ADMIN), "Nobody has access to the cluster")
            .because("The creator gets none and admin_arns is empty, so kubectl is refused until an entry is added.")
            .offer_removal("Give the creator access");
    }
}

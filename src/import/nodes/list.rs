//! The nodes of a list in JSON or YAML. It is read a node at a time, and little of each is kept.

use std::collections::BTreeMap;
use std::net::Ipv4Addr;
use std::rc::Rc;

use crate::design::Role;
use crate::import::roles;
use crate::terraform::eval::{Place, TEXT_LIMITS, Value};
use crate::yaml::raw::{Lines, Raw};
use crate::yaml::{self, Content, Limits};

/// Twice what Kubernetes supports.
const MAX_NODES: usize = 10_000;
/// Of all nodes together.
const MAX_LABELS_AND_TAINTS: usize = 600_000;
const LIMITS: Limits = Limits { noun: "node", ..TEXT_LIMITS };

pub struct Node {
    /// Null, at the node's line.
    pub value: Value,
    pub name: String,
    pub(super) labels: BTreeMap<String, String>,
    pub(super) taints: Vec<Taint>,
    /// The kubelet's.
    pub version: String,
    pub provider_id: String,
    pub(super) address: Option<Ipv4Addr>,
    pub cores: Option<u64>,
    pub memory_kib: Option<u64>,
    pub gpus: Option<u64>,
    pub(crate) max_pods: Option<u64>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Taint {
    pub key: String,
    pub value: String,
    pub effect: String,
}

impl Taint {
    /// Whether it is one of the ways to keep ordinary pods off a server.
    pub(super) fn reserves_server(&self) -> bool {
        self.key.starts_with("node-role.kubernetes.io/")
            || self.key == "CriticalAddonsOnly" && self.effect == "NoExecute"
    }
}

impl Node {
    /// An empty one counts as missing.
    pub fn label(&self, key: &str) -> Option<&str> {
        self.labels.get(key).map(String::as_str).filter(|value| !value.is_empty())
    }

    pub fn has_label_under(&self, domain: &str) -> bool {
        self.labels.keys().any(|key| key.split_once('/').is_some_and(|(own, _)| own == domain))
    }

    fn topology(&self, name: &str) -> Option<&str> {
        ["topology", "failure-domain.beta"].iter().find_map(|kind| self.label(&format!("{kind}.kubernetes.io/{name}")))
    }

    /// Without a label, as some providers' ids have it: `aws:///eu-west-1a/i-0abc`.
    pub fn zone(&self) -> Option<&str> {
        let in_id = || Some(self.provider_id.split_once(":///")?.1.split_once('/')?.0);
        self.topology("zone").or_else(in_id).filter(|zone| zone.contains('-'))
    }

    pub fn region(&self) -> Option<String> {
        self.topology("region").map(str::to_owned)
    }

    /// Where no cloud gives the type, a distribution puts its own name there.
    pub fn machine(&self) -> Option<&str> {
        let given = self.label("node.kubernetes.io/instance-type").or(self.label("beta.kubernetes.io/instance-type"));
        given.filter(|name| !matches!(*name, "rke2" | "k3s"))
    }

    pub(super) fn role(&self) -> Role {
        let is = |role: &str| self.labels.contains_key(&format!("node-role.kubernetes.io/{role}"));
        let runs_api = is("control-plane") || is("controlplane") || is("master");
        // Only the distributions that can run etcd apart label it, and they write "true" where kubeadm writes nothing.
        let says_etcd =
            self.label("node-role.kubernetes.io/control-plane").or(self.label("node-role.kubernetes.io/controlplane"));
        roles::running(is("etcd") || runs_api && says_etcd.is_none(), runs_api)
    }
}

fn at<'a>(tree: &'a yaml::Node, keys: &[&str]) -> Option<&'a yaml::Node> {
    keys.iter().try_fold(tree, |tree, key| Some(&tree.entry(key)?.value))
}

fn items<'a>(tree: &'a yaml::Node, keys: &[&str]) -> &'a [yaml::Node] {
    match at(tree, keys).map(|list| &list.content) {
        Some(Content::List(items)) => items,
        _ => &[],
    }
}

fn text(tree: &yaml::Node, keys: &[&str]) -> String {
    at(tree, keys).and_then(yaml::Node::text).unwrap_or_default().to_owned()
}

fn node(tree: &yaml::Node, place: Place) -> Node {
    let labels = match at(tree, &["metadata", "labels"]).map(|labels| &labels.content) {
        Some(Content::Map(entries)) => entries.iter().map(|it| (it.key.clone(), text(&it.value, &[]))).collect(),
        _ => BTreeMap::new(),
    };
    let taint = |it| Taint { key: text(it, &["key"]), value: text(it, &["value"]), effect: text(it, &["effect"]) };
    let mut addresses = items(tree, &["status", "addresses"]).iter().filter(|it| text(it, &["type"]) == "InternalIP");
    let capacity = |name, unit| text(tree, &["status", "capacity", name]).strip_suffix(unit)?.parse().ok();
    Node {
        value: Value { place: Some(place), ..Value::default() },
        name: text(tree, &["metadata", "name"]),
        labels,
        taints: items(tree, &["spec", "taints"]).iter().map(taint).collect(),
        version: text(tree, &["status", "nodeInfo", "kubeletVersion"]),
        provider_id: text(tree, &["spec", "providerID"]),
        address: addresses.find_map(|it| text(it, &["address"]).parse().ok()),
        cores: capacity("cpu", ""),
        memory_kib: capacity("memory", "Ki"),
        gpus: capacity("nvidia.com/gpu", ""),
        max_pods: capacity("pods", ""),
    }
}

struct Reader {
    file: Rc<str>,
    nodes: Vec<Node>,
    kept: usize,
}

impl Reader {
    /// A part of the file that starts on this line. An error's own words could quote the text, so they are not passed on.
    fn part(&mut self, text: &str, line: usize) -> Result<(), String> {
        let trees = yaml::documents(text, &LIMITS).map_err(|error| match error.line() {
            Some(within) => format!("This is not valid YAML, or is too complex, at line {}.", line + within - 1),
            None => format!("What starts on line {line} is too large for a node."),
        })?;
        trees.iter().try_for_each(|tree| self.tree(tree, line))
    }

    fn tree(&mut self, tree: &yaml::Node, line: usize) -> Result<(), String> {
        for inner in items(tree, &[]).iter().chain(items(tree, &["items"])) {
            self.tree(inner, line)?;
        }
        // The API's own list does not repeat the kind.
        let kind = text(tree, &["kind"]);
        if kind == "Node" || kind.is_empty() && at(tree, &["metadata", "labels"]).is_some() {
            let node = node(tree, Place { file: self.file.clone(), line: line + tree.line.saturating_sub(1) });
            self.kept += node.labels.len() + node.taints.len();
            self.nodes.push(node);
        }
        match self.nodes.len() > MAX_NODES || self.kept > MAX_LABELS_AND_TAINTS {
            true => Err(format!("It has more than {MAX_NODES} nodes, or {MAX_LABELS_AND_TAINTS} labels and taints.")),
            false => Ok(()),
        }
    }

    fn json(&mut self, text: &str) -> Result<(), String> {
        let (root, lines) = (Raw::checked(text)?, Lines::of(text));
        match root.get("items") {
            items if items.is_list() => items.items().try_for_each(|item| self.part(item.source(), lines.line(item))),
            _ => self.part(root.source(), lines.line(root)),
        }
    }

    /// kubectl starts each item at the margin. A list that is laid out otherwise is one part.
    fn yaml(&mut self, text: &str) -> Result<(), String> {
        let (mut start, mut first_line, mut end, mut in_items, mut is_item) = (0, 1, 0, false, false);
        for (line, number) in text.split_inclusive('\n').zip(1..) {
            let (starts_item, at_margin) =
                (in_items && line.starts_with("- "), !line.starts_with([' ', '#', '\r', '\n']));
            if starts_item || is_item && at_margin || line.trim_end() == "---" {
                self.part(&text[start..end], first_line)?;
                (start, first_line, is_item) = (end, number, starts_item);
            }
            in_items = line.trim_end() == "items:" || in_items && (starts_item || !at_margin);
            end += line.len();
        }
        self.part(&text[start..], first_line)
    }
}

/// There is at least one.
pub fn read(path: &str, text: &str) -> Result<Vec<Node>, String> {
    let mut reader = Reader { file: path.into(), nodes: Vec::new(), kept: 0 };
    if Raw::new(text).is_object() { reader.json(text) } else { reader.yaml(text) }?;
    Some(reader.nodes).filter(|nodes| !nodes.is_empty()).ok_or_else(|| "There is no node in this list.".into())
}

use super::super::StandIn;
use super::*;

pub const RESOURCES: &str = r#"
resource "node" "n" {
  for_each   = toset(slice(data.zones.all.names, 0, 2))
  depends_on = [node.gone]
  subnet     = subnet.s[0].id
  range      = subnet.s[0].range
  zone       = upper(each.key)
  dynamic "disk" {
    for_each = { a = 1, b = 2 }
    iterator = it
    content { size = "${it.key}${it.value}" }
  }
  lifecycle { ignore_changes = [zone] }
  provisioner "local-exec" { command = "${self.id} ${node.n["x"].id}" }
}
resource "subnet" "s" {
  count = 1
  range = "${terraform.workspace} ${path.module}"
}
data "zones" "all" {}
"#;

#[test]
fn references_lead_to_resources_in_any_order() {
    let knowledge = Knowledge {
        lookups: vec![("data.zones", "names", vec!["x".into(), "y".into(), "z".into()])],
        ..Knowledge::default()
    };
    let config = evaluate(&inputs(&[("main.tf", RESOURCES)]), &knowledge).unwrap();
    let addresses: Vec<_> = config.resources.iter().map(|resource| resource.address.as_str()).collect();
    assert_eq!(addresses, [r#"node.n["x"]"#, r#"node.n["y"]"#, "subnet.s[0]", "data.zones.all"]);
    let node = &config.resources[1].value;
    for (key, expected) in [("subnet", "?subnet.s[0].id"), ("range", r#""default .""#)] {
        assert_eq!(shown(&node.get(key)), expected);
        assert_eq!(config.follow(&node.get(key)).unwrap().address, "subnet.s[0]");
    }
    assert_eq!(shown(&node.get("disk")), r#"[{"size":"a1"},{"size":"b2"}]"#);
    assert_eq!((shown(&node.get("zone")).as_str(), node.get("zone").doubt), (r#""Y""#, Some("data.zones.all".into())));
    assert_eq!(remarks(&config), ["main.tf:4: `node.gone` is referred to, but these files do not declare it."]);
}

#[test]
fn an_unknown_count_leaves_one_instance() {
    let config = config(&[("main.tf", RESOURCES)]);
    assert_eq!(config.resources[0].address, "node.n");
    assert_eq!(shown(config.resources[0].unknown_count.as_ref().unwrap()), "?data.zones.all.names");
}

pub const CALLER: &str = r#"
module "a" {
  source = "./m"
  x      = 1
  y      = module.b["k"].x
}
module "b" {
  source   = "./m/../m"
  for_each = { k = 2 }
  x        = each.value
  y        = module.a.x
}
resource "all" "of" { v = [for m in module.b : m.y] }
"#;

pub const CALLED: &str = r#"
variable "x" { type = string }
variable "y" {}
output "x" { value = var.x }
output "y" { value = var.y }
resource "r" "r" { v = [var.x, var.y, path.module] }
"#;

#[test]
fn modules_may_use_each_others_outputs() {
    let config = config(&[("main.tf", CALLER), ("m/main.tf", CALLED)]);
    assert_eq!(shown(at(&config, "module.a.r.r")), r#"{"v":["1","2","m"]}"#);
    assert_eq!(shown(at(&config, r#"module.b["k"].r.r"#)), r#"{"v":["2","1","m"]}"#);
    assert_eq!(shown(at(&config, "all.of")), r#"{"v":["1"]}"#);
    assert_eq!(place(&at(&config, "module.a.r.r").get("v").items()[0]), "main.tf:4");
}

#[test]
fn an_unread_call_has_arguments_and_unknown_outputs() {
    let config = config(&[("main.tf", CALLER)]);
    let call = at(&config, "module.a");
    assert_eq!(shown(call), r#"{"source":"./m","x":1,"y":?module.b["k"].x}"#);
    assert_eq!(config.follow(&call.get("y")).unwrap().kind, "module");
    assert_eq!(remarks(&config)[0], "main.tf:2: The folder of `module.a` is not among these files.");
}

#[test]
fn a_stand_in_is_at_its_call() {
    static STAND_IN: StandIn = StandIn {
        matches: |source, arguments| source == "./m" && arguments.contains(&"x"),
        hcl: "resource \"r\" \"r\" { v = [var.x, var.unset, 3] }",
    };
    let knowledge = Knowledge { stand_ins: vec![&STAND_IN], ..Knowledge::default() };
    let config = evaluate(&inputs(&[("main.tf", CALLER)]), &knowledge).unwrap();
    let value = at(&config, "module.a.r.r").get("v");
    assert_eq!(shown(&value), "[1,null,3]");
    assert_eq!(value.items().iter().map(place).collect::<Vec<_>>(), ["main.tf:4", "main.tf:2"]);
    assert_eq!(shown(&at(&config, r#"module.b["k"]"#).get("y")), "?module.a.x");
}

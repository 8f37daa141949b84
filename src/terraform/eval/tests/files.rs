use super::*;

#[test]
fn later_variable_files_win() {
    let set = |names: &str, to: &str| names.chars().map(|name| format!("{name} = \"{to}\"\n")).collect::<String>();
    let declared: String = "abcdefg".chars().map(|name| format!("variable \"{name}\" {{ default = 0 }}\n")).collect();
    let mut inputs = inputs(&[
        ("env/main.tf", &declared),
        ("env/terraform.tfvars", &set("bcdefg", "plain")),
        ("env/terraform.tfvars.json", r#"{"c": "${json}", "d": 1}"#),
        ("env/1.auto.tfvars", &set("defg", "1")),
        ("env/2.auto.tfvars", &set("efg", "2")),
        ("env/unused.tfvars", &set("abcdefg", "unused")),
        ("live.tfvars", &set("fg", "live")),
    ]);
    (inputs.root, inputs.var_files, inputs.vars) =
        ("env".into(), vec!["live.tfvars".into()], vec![("g".into(), "flag".into())]);
    let config = evaluate(&inputs, &Knowledge::default()).unwrap();
    assert_eq!(shown(&config.variables), r#"{"a":0,"b":"plain","c":"${json}","d":"1","e":"2","f":"live","g":"flag"}"#);
    assert_eq!(config.defaulted, ["a"]);
    assert_eq!(place(&config.variables.get("e")), "env/2.auto.tfvars:1");
}

#[test]
fn tfvars_need_no_declarations() {
    assert_eq!(shown(&config(&[("terraform.tfvars", "a = [1]")]).variables), r#"{"a":[1]}"#);
}

pub const TYPED: &str = r#"
variable "pools" {
  type = map(object({ size = number, disk = optional(object({ gb = optional(number, 20) }), {}), zones = optional(set(string)) }))
  default = { a = { size = "2", zones = ["b", "a", "b"], extra = 1 } }
}
variable "firm" {
  default  = 1
  nullable = false
}
variable "secret" { sensitive = true }
"#;

#[test]
fn variables_take_their_types() {
    let config = config(&[("main.tf", TYPED), ("terraform.tfvars", "firm = null\nsecret = \"x\"")]);
    let expected = r#"{"firm":1,"pools":{"a":{"disk":{"gb":20},"size":2,"zones":["a","b"]}},"secret":?var.secret}"#;
    assert_eq!(shown(&config.variables), expected);
}

#[test]
fn files_are_read_as_they_are_saved() {
    let config = config(&[
        (
            "main.tf",
            "\u{feff}main.tf\r\nresource \"a\" \"b\" {\r\n  t = <<E\r\nx\r\nE\r\n  n = 1\r\n  d { v = 1 }\r\n}",
        ),
        ("a_override.tf", "resource \"a\" \"b\" {\n  n = 2\n  d { w = 2 }\n}"),
    ]);
    assert_eq!(shown(at(&config, "a.b")), r#"{"d":[{"w":2}],"n":2,"t":"x\n"}"#);
    assert_eq!(remarks(&config), ["main.tf:1: Skipped the first line, which holds only a file name."]);
}

pub const JSON: &str = r#"{
	"//": "a comment",
	"variable": {"n": {"type": "list(number)", "default": ["1", "2"]}},
	"resource": {"a": {"b": {
		"count": "${length(var.n)}",
		"disk": {"size": "${var.n[count.index]}"},
		"dynamic": {"tag": {"for_each": ["x"], "content": {"key": "k-${tag.value}"}}}
	}}}
}"#;

#[test]
fn json_is_read_with_its_lines() {
    let config = config(&[("main.tf.json", JSON)]);
    assert_eq!(shown(at(&config, "a.b[1]")), r#"{"disk":{"size":2},"tag":[{"key":"k-x"}]}"#);
    assert_eq!(place(&at(&config, "a.b[1]").get("disk.size")), "main.tf.json:3");
}

pub const OLD: &str = r#"
variable "on" { default = "1" }
variable "sizes" {
  type = "map"
  default {
    a = "3"
  }
}
resource "a" "b" {
  count = "${var.on == 1 ? lookup(var.sizes, "a") - 1 : 0}"
  tags {
    Name = "n${count.index}"
    "kubernetes.io/role" = "master"
  }
}
resource "a" "c" {
  depends_on = ["a.b"]
  v = ["${a.b.*.id}", "${a.b.1.tags.Name}", "${a.b.count}"]
}
"#;

#[test]
fn the_syntax_of_0_11_is_read() {
    let config = config(&[("main.tf", OLD)]);
    assert_eq!(shown(at(&config, "a.c")), r#"{"v":[[?a.b[0].id,?a.b[1].id],"n1",2]}"#);
    assert_eq!(shown(&at(&config, "a.b[0]").get("tags")), r#"{"Name":"n0","kubernetes.io/role":"master"}"#);
    assert!(config.remarks.is_empty());
}

#[test]
fn invalid_syntax_has_a_file_a_line_and_a_cause() {
    let failure = |path, text| evaluate(&inputs(&[(path, text)]), &Knowledge::default()).unwrap_err().to_string();
    assert!(failure("a.tf", "locals {\n  a = = 1\n}").starts_with("a.tf:2: This is not valid HCL: invalid expression"));
    assert!(failure("a.tf.json", "{\n\"a\" 1}").starts_with("a.tf.json:2: This is not valid JSON: expected `:`"));
}

#[test]
fn an_empty_heredoc_ends_at_its_own_marker() {
    let code = "resource \"a\" \"b\" {\n  c = <<-EOT\n  EOT\n  n = 7\n  d = <<EOT\nx\nEOT\n}\n";
    let config = config(&[("main.tf", code)]);
    let values = ["c", "n", "d"].map(|key| at(&config, "a.b").get(key));
    assert_eq!(values.each_ref().map(|value| value.text().unwrap()), ["", "7", "x\n"]);
    assert_eq!(place(&values[1]), "main.tf:4");
}

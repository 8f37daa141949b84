use super::super::functions;
use super::*;

pub const TABLE: &str = include_str!("../../../../tests/expressions.txt");

/// What the console cannot show: old functions, unknowns, rounding and heredocs.
const OUR_OWN: [(&str, &str); 9] = [
    (r#"[list("a", 1), map("k", "v")]"#, r#"[["a",1],{"k":"v"}]"#),
    (r#"[nonsensitive(1), sensitive("a"), file("a"), base64gzip("a")]"#, "[1,?sensitive(),?file(),?base64gzip()]"),
    (r#"try(templatefile("a", {}), 1)"#, "?templatefile()"),
    ("[var.u + 1, var.u ? 1 : 1, var.u ? 1 : 2, var.u && false, can(var.u.a)]", "[?var.u,1,?var.u,false,?var.u]"),
    ("[length([var.u]), merge({a = var.u}, {b = 1}), lookup({a = 1}, \"a\", var.u)]", r#"[1,{"a":?var.u,"b":1},1]"#),
    (
        "[[for v in var.u : v], concat([1], var.u), flatten([var.u]), contains([var.u], 1)]",
        "[?var.u,?var.u,?var.u,?var.u]",
    ),
    ("[length(compact([var.u])), length(toset([var.u, 1])), length(distinct([var.u, 1]))]", "[?var.u,?var.u,?var.u]"),
    ("[ceil(0.1 * 3 * 10), floor(1 / 3 * 3), 0.1 + 0.2]", "[3,1,0.3]"),
    ("<<-E\n    a\n    %{ for v in [1, 2] ~}\n    ${v}\n    %{ endfor ~}\n    E", r#""a\n    1\n    2\n""#),
];

fn value_of(expression: &str) -> (Value, Vec<String>) {
    let config = config(&[("main.tf", &format!("variable \"u\" {{}}\nresource \"a\" \"b\" {{\nv = {expression}\n}}"))]);
    (at(&config, "a.b").get("v"), remarks(&config))
}

#[test]
fn expressions_have_their_values() {
    let rows = TABLE.lines().filter_map(|line| line.split_once(" ==> ")).chain(OUR_OWN);
    let results = rows.map(|(expression, expected)| (value_of(expression), expected));
    let results = results.map(|((value, remarks), expected)| (shown(&value), remarks, expected));
    let wrong: Vec<_> = results.filter(|(value, remarks, expected)| value != expected || !remarks.is_empty()).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_function_is_in_a_table() {
    let text = format!("{TABLE} {}", OUR_OWN.map(|(expression, _)| expression).join(" "));
    let called: Vec<_> =
        text.split('(').filter_map(|before| before.rsplit(|c: char| !c.is_alphanumeric()).next()).collect();
    for (name, ..) in functions::all() {
        assert!(called.contains(name), "{name}");
    }
}

#[test]
fn a_failure_spoils_only_its_own_part_and_quotes_no_value() {
    let (value, remarks) = value_of("[1, tonumber(\"hunter2\")]");
    assert_eq!(shown(&value), "[1,?the expression at main.tf:3]");
    let cause = "in `tonumber`, a string stands where a number is needed";
    assert_eq!(remarks, [format!("main.tf:3: Could not evaluate an expression: {cause}.")]);
}

#[test]
fn encodings_keep_what_is_inside() {
    let inside = |value: &Value| value.inside.as_deref().unwrap().clone();
    assert_eq!(shown(&inside(&inside(&value_of("base64encode(yamlencode({a = var.u}))").0))), r#"{"a":?var.u}"#);
    assert_eq!(shown(&inside(&value_of("jsonencode([1])").0)), "[1]");
    assert_eq!(shown(&inside(&value_of("templatefile(\"a\", {b = 1})").0)), r#"{"b":1}"#);
    assert_eq!(shown(&inside(&value_of("\"a${var.u}\"").0)), r#"["a",?var.u]"#);
}

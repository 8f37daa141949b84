use super::*;

/// The page has 1 MB, but its frames are several times smaller than those of an unoptimised build.
const STACK: usize = if cfg!(debug_assertions) { 8 << 20 } else { 1 << 20 };

pub fn on_small_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work).unwrap().join().unwrap()
    })
}

/// The refusal, or how many resources there are.
fn outcome(text: &str) -> Result<usize, String> {
    on_small_stack(|| {
        let config = evaluate(&inputs(&[("main.tf", text)]), &Knowledge::default());
        config.map(|config| config.resources.len()).map_err(|failure| failure.to_string())
    })
}

/// Locals that each put the next one in place of `@`.
fn chain(length: usize, link: &str, end: &str) -> String {
    let links = (0..length).map(|n| format!("l{n} = {}\n", link.replace('@', &format!("local.l{}", n + 1))));
    format!("locals {{\n{}l{length} = {end}\n}}\n", links.collect::<String>())
}

fn local(expression: &str) -> String {
    chain(0, "", expression)
}

fn refused(text: &str, cause: &str) {
    let message = outcome(text).expect_err(cause);
    assert!(message.starts_with("main.tf:") && message.contains(cause), "{message}");
}

#[test]
fn cycles_are_refused() {
    refused(&chain(1, "@", "local.l0"), "cycle");
    refused(&chain(300, "try(@, 1)", "local.l0"), "cycle");
    refused("resource \"a\" \"b\" { v = a.b.id }", "cycle");
    refused("module \"a\" { source = \"./\" }", "cycle");
}

#[test]
fn runaway_expansion_is_refused() {
    for (link, end) in
        [("\"${@}${@}\"", "\"ab\""), ("[@, @]", "1"), ("concat(@, @)", "[1]"), ("jsonencode([@])", "\"\\\"\"")]
    {
        refused(&chain(50, link, end), "expands too far");
    }
    for expression in [
        "[for a in range(999) : [for b in range(999) : [for c in range(999) : 1]]]",
        "setproduct(range(999), range(999), range(999))",
        "try(format(\"%999999999s\", 1), 1)",
        "indent(1e15, \"a\")",
        "replace(format(\"%99999s\", 1), \"\", format(\"%99999s\", 1))",
        "regexall(\".*x| \", format(\"%99999s\", 1))",
    ] {
        refused(&local(expression), "expands too far");
    }
    refused("resource \"a\" \"b\" { count = 1e12 }", "instances");
}

#[test]
fn depth_is_bounded() {
    refused(&chain(9_000, "@", "1"), "too long");
    refused(&chain(100, "[@]", "1"), "nested");
    for (open, close) in
        [("[", "]"), ("(", ")"), ("\"${", "}\""), ("-", ""), ("1 + ", ""), ("true ? 1 : ", ""), ("f(", ")")]
    {
        refused(&local(&format!("{}1{}", open.repeat(5_000), close.repeat(5_000))), "not valid HCL");
    }
    refused(&"a {\n".repeat(5_000), "not valid HCL");
    assert_eq!(outcome(&local(&format!("[1]{}", "[*]".repeat(5_000)))), Ok(0));
    assert_eq!(
        outcome(&chain(20, &format!("{}@{}{}", "abs(".repeat(55), " + 1".repeat(120), ")".repeat(55)), "1")),
        Ok(0)
    );
}

#[test]
fn a_large_configuration_fits_the_budget() {
    let resource = |n| {
        format!(
            "resource \"a\" \"r{n}\" {{\ncount = 3\nv = merge({{ a = local.l0 }}, {{ b = \"n${{count.index}}\" }})\n}}\n"
        )
    };
    assert_eq!(outcome(&(chain(1_000, "@ + 1", "0") + &(0..2_500).map(resource).collect::<String>())), Ok(7_500));
}

#[test]
fn a_long_map_keeps_its_entries_and_their_lines_and_the_last_of_a_repeated_key() {
    let entries: String = (0..1000).map(|n| format!("k{} = {n}\n", n % 999)).collect();
    let code = format!(
        "locals {{\nm = {{\n{entries}}}\n}}\nresource \"a\" \"b\" {{ c = {{ for k, v in local.m : k => local.m[k] }} }}"
    );
    let config = config(&[("main.tf", &code)]);
    let map = at(&config, "a.b").get("c");
    assert_eq!((map.entries().len(), map.get("k0").count()), (999, Some(999)));
    assert_eq!(place(&map.get("k700")), "main.tf:703");
}

use serde_json::Value;

use crate::Workspace;

#[test]
fn a_finding_shows_its_source_line() {
    let workspace = Workspace::new();
    assert_eq!(workspace.run("check shop.yaml --deny-warnings").status, 0);
    workspace.edit("shop.yaml", "size_gb: 100", "size_gb: 10");
    let line = workspace.read("shop.yaml").lines().position(|line| line.contains("size_gb: 10}")).unwrap() + 1;

    let text = workspace.run("check shop.yaml");
    assert_eq!(text.status, 1);
    assert!(text.out.contains(&format!("shop.yaml:{line}:")) && text.out.contains("size_gb: 10}"), "{}", text.out);

    let json: Value = serde_json::from_str(&workspace.run("check shop.yaml --format json").out).unwrap();
    let finding = &json["findings"][0];
    assert_eq!(finding["path"], "groups.web.boot_disk.size_gb");
    assert_eq!((&finding["line"], &finding["severity"]), (&line.into(), &"error".into()));
}

#[test]
fn warnings_fail_only_when_denied() {
    let workspace = Workspace::new();
    workspace.edit("shop.yaml", "e2-standard-4", "e2-standard-3");
    assert_eq!(workspace.run("check shop.yaml").status, 0);
    assert_eq!(workspace.run("check shop.yaml --deny-warnings").status, 1);
}

#[test]
fn one_unreadable_file_does_not_hide_the_others() {
    let workspace = Workspace::new();
    workspace.write("broken.yaml", "zonewright: 1\nname: [shop\n");
    let run = workspace.run("check broken.yaml shop.yaml");
    assert!(run.status == 2 && run.err.contains("broken.yaml: line ") && run.out.contains("shop.yaml"), "{run:?}");
}

#[test]
fn files_saved_by_powershell_are_read() {
    let workspace = Workspace::new();
    let text = format!("\u{feff}{}", workspace.read("shop.yaml").replace('\n', "\r\n"));
    workspace.write("utf16.yaml", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(workspace.run("link utf16.yaml").out, workspace.run("link shop.yaml").out);
}

#[test]
fn a_line_with_a_secret_is_not_shown() {
    let workspace = Workspace::new();
    workspace.edit("shop.yaml", "tier: web", &format!("tier: ghp_{}", "x".repeat(36)));
    let run = workspace.run("check shop.yaml");
    assert!(run.out.contains("secret-in-design") && !run.out.contains("ghp_"), "{run:?}");
}

#[test]
fn fix_applies_only_safe_fixes_and_keeps_the_rest_of_the_file() {
    let workspace = Workspace::new();
    workspace.edit("shop.yaml", "size_gb: 100", "size_gb: 10");
    workspace.edit("shop.yaml", "name: shop", "name: shop   # ours");
    let expected = format!("\u{feff}{}", workspace.read("shop.yaml").replace('\n', "\r\n"));
    workspace.write("shop.yaml", expected.replace("10.64.0.0/14", "10.64.0.1/14"));
    let run = workspace.run("check shop.yaml --fix");
    assert!(run.status == 1 && run.err.contains("fixed network.pods") && !run.out.contains("network.pods"), "{run:?}");
    assert_eq!(workspace.read("shop.yaml"), expected);
    assert!(workspace.run("check shop.yaml --fix").err.contains("nothing was changed"));
    assert_eq!(workspace.pipe(&expected, "check - --fix").status, 2);
}

#[test]
fn code_hosts_get_the_file_and_line() {
    let workspace = Workspace::new();
    workspace.write("a,b.yaml", workspace.read("shop.yaml").replace("name: shop", "name: 100%"));
    let github = workspace.run("check a,b.yaml --format github");
    assert!(github.out.starts_with("::error file=a%2Cb.yaml,line=3,title=invalid-name::name: "), "{github:?}");
    assert!(github.status == 1 && github.out.contains("100%25"));

    let sarif: Value = serde_json::from_str(&workspace.run("check a,b.yaml --format sarif").out).unwrap();
    let (run, place) = (&sarif["runs"][0], &sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"]);
    assert_eq!(run["tool"]["driver"]["rules"][0]["id"], run["results"][0]["ruleId"]);
    assert_eq!((&place["artifactLocation"]["uri"], &place["region"]["startLine"]), (&"a%2Cb.yaml".into(), &3.into()));
}

#[test]
fn explain_prints_a_rule_or_the_nearest_code() {
    let workspace = Workspace::new();
    assert!(workspace.run("explain zone-loss").out.contains("- Applies to: every target"));
    let slip = workspace.run("explain zone-los");
    assert!(slip.status == 2 && slip.err.contains("zone-loss"), "{slip:?}");
}

#[test]
fn code_hosts_hear_of_an_unreadable_file() {
    let workspace = Workspace::new();
    workspace.edit("shop.yaml", "name: shop", "name: [shop]");
    let github = workspace.run("check shop.yaml missing.yaml --format github");
    let lines: Vec<_> = github.out.lines().collect();
    assert_eq!(lines[0], "::error file=shop.yaml,line=3,title=unreadable::`name` must be text, not a list.");
    assert!(github.status == 2 && lines[1].starts_with("::error file=missing.yaml,title=unreadable::Cannot read it"));

    let sarif = workspace.run("check shop.yaml --format sarif");
    let run = &serde_json::from_str::<Value>(&sarif.out).unwrap()["runs"][0];
    let (result, rule) = (&run["results"][0], &run["tool"]["driver"]["rules"][0]);
    assert!(sarif.status == 2 && result["ruleId"] == "unreadable" && rule["id"] == "unreadable");
    assert!(result["level"] == "error" && result["locations"][0]["physicalLocation"]["region"]["startLine"] == 3);
}

#[test]
fn minified_json_gets_findings_without_its_one_line() {
    let workspace = Workspace::new();
    let mut design: Value = serde_json::from_str(&workspace.run("export shop.yaml --format json").out).unwrap();
    (design["name"], design["x-note"]) = ("100%".into(), "long ".repeat(300).into());
    let run = workspace.pipe(&design.to_string(), "check -");
    assert!(run.out.contains("invalid-name") && run.out.contains("name in <stdin>"), "{run:?}");
}

#[test]
fn fix_keeps_the_comments_of_json() {
    let workspace = Workspace::new();
    let json = workspace.run("export shop.yaml --format json").out.replace("10.64.0.0/14", "10.64.0.1/14");
    let commented = format!("// Ours.\n{json}");
    workspace.write("shop.json", &commented);
    assert!(workspace.run("check shop.json --fix").err.contains("fixed network.pods"));
    assert_eq!(workspace.read("shop.json"), commented.replace("10.64.0.1/14", "10.64.0.0/14"));
}

#[test]
fn every_group_is_fixed_however_many_there_are() {
    let workspace = Workspace::new();
    let group = |n| {
        format!(
            "  - name: g{n}\n    role: worker\n    zones: [europe-west1-b]\n    nodes: 4\n    machine: e2-standard-2\n    upgrade: {{max_unavailable: 3}}  # Stays.\n"
        )
    };
    let start = "zonewright: 1\nname: shop\ntarget: gke\nregion: europe-west1\nkubernetes: \"1.35\"\ngroups:\n";
    workspace.write("many.yaml", start.to_owned() + &(0..600).map(group).collect::<String>());
    let expected = workspace.read("many.yaml").replace("max_unavailable: 3", "max_unavailable: 1");
    let run = workspace.run("check --fix many.yaml");
    assert!(run.err.contains("made 600 changes"), "{}", run.err);
    assert_eq!(workspace.read("many.yaml"), expected);
}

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

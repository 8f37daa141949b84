use crate::Workspace;

#[test]
fn a_link_stands_for_its_file() {
    let workspace = Workspace::new();
    let link = workspace.run("link shop.yaml --base https://example.com/z/#old").out;
    assert!(link.starts_with("https://example.com/z/#v1=") && link.len() < 1000, "{link}");
    let expected = workspace.run("export shop.yaml --format json").out;
    assert_eq!(workspace.run(&format!("export {} --format json", link.trim())).out, expected);
    assert_eq!(workspace.pipe(&link, "export - --format json").out, expected);
}

#[test]
fn an_argument_may_be_a_link_in_brackets_or_a_piece_of_one() {
    let workspace = Workspace::new();
    let link = workspace.run("link shop.yaml").out;
    assert_eq!(workspace.run(&format!("link <{}>", link.trim())).out, link);
    for length in ["http://".len(), link.find('#').unwrap() + 2, 100] {
        let run = workspace.run(&format!("check {}", &link[..length]));
        assert!(run.status == 2 && run.err.contains("cut short"), "{run:?}");
    }
}

#[test]
fn a_long_link_comes_with_a_warning() {
    let workspace = Workspace::new();
    let length = workspace.run("link shop.yaml --base /").out.trim().len();
    for (total, is_long) in [(2_000, false), (2_001, true)] {
        let run = workspace.run(&format!("link shop.yaml --base {}/", "a".repeat(total - length)));
        assert_eq!((run.status, run.out.trim().len()), (0, total));
        assert_eq!(run.err.contains("has 2,001 characters"), is_long, "{run:?}");
        assert_eq!(run.err.is_empty(), !is_long);
    }
}

#[test]
fn a_secret_stays_out_of_a_link() {
    let workspace = Workspace::new();
    workspace.edit("shop.yaml", "tier: web", &format!("tier: ghp_{}", "x".repeat(36)));
    let run = workspace.run("link shop.yaml");
    assert!(run.status == 1 && run.out.is_empty(), "{run:?}");
    assert!(run.err.contains("groups.web.labels.tier") && !run.err.contains("ghp_"), "{run:?}");
    assert!(workspace.run("link shop.yaml --allow-secrets").out.contains("#v1="));
}

#[test]
fn a_link_that_would_not_open_is_not_made() {
    let workspace = Workspace::new();
    let design = format!("{}x-a: &a {}\nx-b: *a\n", workspace.read("shop.yaml"), "a".repeat(1 << 20));
    let run = workspace.pipe(&design, "link -");
    assert!(run.status == 2 && run.out.is_empty() && run.err.contains("would not open"), "{}", run.err);
}

//! Exports that cannot finish.

use std::collections::BTreeMap;
use std::ffi::OsString;

use crate::Workspace;

const EXPORT: &str = "export shop.yaml --out infra";

/// Everything in the folder, hidden files and folders too.
fn contents(workspace: &Workspace) -> BTreeMap<OsString, Option<Vec<u8>>> {
    let entries = std::fs::read_dir(workspace.path("infra")).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name(), std::fs::read(entry.path()).ok())).collect()
}

/// An export, and a design that would change most of its files.
fn outdated() -> Workspace {
    let workspace = Workspace::new();
    assert_eq!(workspace.run(EXPORT).status, 0);
    workspace.edit("shop.yaml", "name: shop", "name: store");
    workspace
}

#[test]
fn running_out_of_room_leaves_the_folder_as_it_was() {
    let workspace = outdated();
    let before = contents(&workspace);
    // Files may hold 2 KiB, so some are written before one fails.
    let output = workspace.shell(&format!("ulimit -f 2; zonewright {EXPORT}")).output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stderr).contains("left infra as it was"));
    assert_eq!(contents(&workspace), before);

    workspace.shell("ulimit -f 2; zonewright export shop.yaml --out new/infra").output().unwrap();
    assert!(!workspace.path("new").exists());
}

#[test]
fn a_folder_in_a_files_place_stops_even_a_forced_export() {
    let workspace = outdated();
    std::fs::remove_file(workspace.path("infra/network.tf")).unwrap();
    workspace.write("infra/network.tf/mine", "");
    let before = contents(&workspace);
    assert_eq!(workspace.run(&format!("{EXPORT} --force")).status, 2);
    assert_eq!(contents(&workspace), before);
}

/// The signal is sent as soon as writing starts, but may still come too late; the export must then be whole.
#[test]
fn a_signal_never_leaves_half_an_export() {
    for signal in ["INT", "TERM", "HUP"] {
        let workspace = outdated();
        let before = contents(&workspace);
        let watcher = "until compgen -G 'infra/.zonewright-*/' >/dev/null; do kill -0 $$ || exit; done";
        let script = format!("({watcher}; kill -{signal} $$) &>/dev/null & exec zonewright {EXPORT}");
        let output = workspace.shell(&script).output().unwrap();
        let after = contents(&workspace);
        if output.status.success() {
            assert!(after.keys().eq(before.keys()));
            assert_eq!(workspace.run(&format!("{EXPORT} --check")).status, 0);
        } else {
            assert_eq!((output.status.code(), after), (Some(2), before), "{signal}: {output:?}");
        }
    }
}

#[cfg(unix)]
#[test]
fn no_name_acts_on_a_terminal_or_starts_a_line() {
    let workspace = Workspace::new();
    let (file, name) = ("a\n::error::b\u{202e}.yaml", "name: \"w\\x9b2J\\u202eeb\\u2066\"\n    id: web");
    workspace.write(file, workspace.read("shop.yaml").replacen("name: web", name, 1));
    workspace.write("code/a\n::error::b.tf", "resource \"google_container_cluster\" \"a\" {\n  bad = x.y\n}\n");
    let commands = ["check", "check --fix", "check --format json", "check --format github", "report", "fit", "link"];
    let others = [
        "diff shop.yaml",
        "export --out infra",
        "check missing\n::error::",
        "import --var-file",
        "link shop.yaml",
        "export --format json",
    ];
    let lines = commands.iter().chain(&others).map(|command| format!("{command} {file}"));
    for line in lines.chain(["import code".into(), "check code".into(), "export shop.yaml --out a\n::error::".into()]) {
        let run = workspace.run(&line);
        let all = run.out + &run.err;
        assert!(!all.contains(['\u{9b}', '\u{202e}', '\u{2066}']) && !all.contains("\n::error::"), "{line}: {all}");
    }
    assert!(workspace.run(&format!("check {file}")).out.contains("holds a control character"));
}

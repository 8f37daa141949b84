//! The commands of the example workflow, in a repository of their own.

use std::process::Output;

use crate::Workspace;

const WORKFLOW: &str = include_str!("../../examples/ci/.github/workflows/design.yml");

/// The script of each step that runs the command.
fn scripts() -> Vec<&'static str> {
    let runs = WORKFLOW.split("\n      - ").filter_map(|step| step.split_once(" run: "));
    runs.map(|(_, script)| script.trim_start_matches('|')).filter(|script| script.contains("zonewright ")).collect()
}

/// Commits everything and runs the steps, as far as the first that fails.
fn pull_request(workspace: &Workspace) -> Output {
    let commit = "git add -A; git -c user.name=test -c user.email=test@example.com commit -qm change --allow-empty";
    let mut shell = workspace.shell(&format!("set -e; git init -q; {commit}\n{}", scripts().join("\n")));
    workspace.write("summary", "");
    // Neither the developer's settings nor the repository of a hook that runs the tests may reach this one.
    shell.env("GIT_CONFIG_GLOBAL", "/dev/null").env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE");
    shell.env("GITHUB_STEP_SUMMARY", "summary").output().unwrap()
}

#[test]
fn the_example_workflow_passes_only_a_sound_and_exported_design() {
    let workspace = Workspace::new();
    workspace.write("cluster.yaml", include_str!("../../examples/ci/cluster.yaml"));
    workspace.run("export cluster.yaml --out infra");
    assert_eq!(scripts().len(), 3);
    assert!(pull_request(&workspace).status.success());

    workspace.edit("cluster.yaml", "e2-standard-4", "e2-standard-8");
    let stale = pull_request(&workspace);
    assert!(!stale.status.success() && String::from_utf8_lossy(&stale.stderr).contains("out of date"), "{stale:?}");
    assert!(workspace.read("summary").contains("- **rolling** `groups.web.machine`"), "{}", workspace.read("summary"));
    workspace.run("export cluster.yaml --out infra");
    assert!(pull_request(&workspace).status.success());

    workspace.edit("cluster.yaml", "size_gb: 100", "size_gb: 1");
    let refused = pull_request(&workspace);
    assert!(!refused.status.success() && refused.stdout.starts_with(b"::error file=cluster.yaml,line="), "{refused:?}");
}

//! The command, as users run it.
#![cfg(not(target_arch = "wasm32"))]

mod check;
mod diff;
mod export;
mod import;
mod report;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

struct Workspace(tempfile::TempDir);

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Workspace {
    /// A folder that holds the GKE starter as `shop.yaml`.
    fn new() -> Self {
        let workspace = Self(tempfile::tempdir().unwrap());
        workspace.write("shop.yaml", workspace.run("new gke").out);
        workspace
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn edit(&self, name: &str, from: &str, to: &str) {
        assert!(self.read(name).contains(from), "{name} lacks {from}");
        self.write(name, self.read(name).replacen(from, to, 1));
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zonewright"));
        command.args(line.split(' ')).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, line: &str) -> Run {
        self.pipe("", line)
    }

    fn pipe(&self, input: &str, line: &str) -> Run {
        let mut child = self.command(line).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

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
fn wrong_usage_says_what_would_work() {
    let workspace = Workspace::new();
    for (line, hint) in [
        ("new gke --template nope", "production, development or gpu"),
        ("new azure", "gke"),
        ("export shop.yaml --format hcl", "--out DIR"),
        ("check missing.yaml", "missing.yaml: Cannot read it"),
    ] {
        let run = workspace.run(line);
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(hint), "{line}: {run:?}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let workspace = Workspace::new();
    let mut child = workspace.command("export - --format yaml").spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(workspace.read("shop.yaml").as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

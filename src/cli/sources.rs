//! Collects a configuration's files: those named, and the Terraform files of the local modules that they call.

use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use super::{Refusal, input};
use crate::design::ReadError;
use crate::import::{MAX_BYTES, is_source, is_terraform, is_tfvars, with_plain_ending};
use crate::targets::CLAIMS;
use crate::terraform::eval::Inputs;

const MAX_FOLDERS: usize = 1_000;

pub fn gather(paths: &[PathBuf], var_files: &[PathBuf]) -> Result<Inputs, Refusal> {
    let first = &paths[0];
    let root = key(if first.is_dir() { first } else { first.parent().unwrap_or(first) });
    let mut sources = Sources { inputs: Inputs { root, ..Inputs::default() }, folders: Vec::new(), bytes: 0 };
    for path in paths {
        let name = key(path);
        if path.is_dir() {
            sources.folder(&name)?;
        } else if is_tfvars(&name) {
            sources.var_file(path)?;
        } else {
            sources.named(&name)?;
        }
    }
    var_files.iter().try_for_each(|path| sources.var_file(path))?;
    Ok(sources.inputs)
}

/// A path as the evaluator spells it: with `/`, and with `.` and `..` resolved as far as they can be.
fn key(path: &Path) -> String {
    let mut parts: Vec<String> = Vec::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::RootDir => parts.push(String::new()),
            Component::ParentDir if parts.last().is_some_and(|last| !matches!(last.as_str(), ".." | "")) => {
                drop(parts.pop())
            }
            other => parts.push(other.as_os_str().to_string_lossy().into_owned()),
        }
    }
    parts.join("/")
}

struct Sources {
    inputs: Inputs,
    folders: Vec<String>,
    bytes: usize,
}

fn cannot_read(path: &Path, error: io::Error) -> Refusal {
    Refusal(format!("{}: Cannot read it: {error}", path.display()))
}

impl Sources {
    fn read(&mut self, name: &str) -> Result<String, Refusal> {
        let too_large = || ReadError::new(format!("The files exceed {} MiB together.", MAX_BYTES >> 20));
        let room = MAX_BYTES.checked_sub(self.bytes).ok_or_else(too_large);
        let text = room.and_then(|room| input::read(Path::new(name), room, too_large));
        text.inspect(|text| self.bytes += text.len()).map_err(|error| Refusal(format!("{name}: {error}")))
    }

    /// A file on the command line, which its content can speak for where its name does not.
    fn named(&mut self, name: &str) -> Result<(), Refusal> {
        if is_terraform(name) {
            return self.file(name);
        }
        let text = self.read(name)?;
        let name = match name {
            "-" => format!("stdin.{}", CLAIMS.ending_for(&text)),
            _ if is_source(name.rsplit('/').next().unwrap_or(name)) || CLAIMS.cover(&text) => name.into(),
            _ => {
                let kinds = "Terraform, tfvars or YAML file, state, plan or node list";
                return Err(Refusal(format!("{name}: This is no folder, and no {kinds}.")));
            }
        };
        self.inputs.files.insert(name, text);
        Ok(())
    }

    fn var_file(&mut self, path: &Path) -> Result<(), Refusal> {
        self.inputs.var_files.push(with_plain_ending(&key(path)));
        self.file(&key(path))
    }

    fn file(&mut self, name: &str) -> Result<(), Refusal> {
        if self.inputs.files.contains_key(&with_plain_ending(name)) {
            return Ok(());
        }
        let (path, text) = (Path::new(name), self.read(name)?);
        let called: Vec<_> = local_modules(&text).map(|source| key(&path.with_file_name("").join(source))).collect();
        self.inputs.files.insert(with_plain_ending(name), text);
        called
            .iter()
            .filter(|folder| is_terraform(name) && Path::new(folder).join(".").is_dir())
            .try_for_each(|folder| self.folder(folder))
    }

    fn folder(&mut self, name: &str) -> Result<(), Refusal> {
        if self.folders.len() >= MAX_FOLDERS || self.folders.iter().any(|seen| seen == name) {
            return Ok(());
        }
        self.folders.push(name.into());
        let (path, is_root) = (Path::new(name).join("."), name == self.inputs.root);
        let entries = fs::read_dir(&path)
            .and_then(Iterator::collect::<io::Result<Vec<_>>>)
            .map_err(|error| cannot_read(&path, error))?;
        let names = || {
            entries
                .iter()
                .filter(|entry| entry.path().is_file())
                .map(|entry| entry.file_name().to_string_lossy().into_owned())
        };
        let has_code = names().any(|file| is_terraform(&file));
        for file in names().filter(|file| is_source(file) && (is_terraform(file) || is_root)) {
            let name = key(&path.join(&file));
            if is_terraform(&file) || is_tfvars(&file) || !has_code {
                self.file(&name)?;
            // Beside Terraform, most YAML files are the code's own, such as cloud-init. Those may hold anything.
            } else if let Some(text) = self.read(&name).ok().filter(|text| CLAIMS.have_document_in(text)) {
                self.inputs.files.insert(name, text);
            }
        }
        Ok(())
    }
}

/// The relative paths that follow a `source` key, in either syntax.
fn local_modules(text: &str) -> impl Iterator<Item = &str> {
    let after_key = text
        .split("source")
        .skip(1)
        .filter_map(|rest| rest.trim_start_matches('"').trim_start().strip_prefix(['=', ':']));
    after_key
        .filter_map(|rest| rest.trim_start().strip_prefix('"')?.split('"').next())
        .filter(|source| source.starts_with('.'))
}

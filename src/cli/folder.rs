//! Brings a folder up to date with an export: all of it or none, and only files that are ours.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, io};

use super::Refusal;
use crate::export::manifest::{self, Manifest, digest};
use crate::export::{File, Format};

/// A terminal that closes, and a limit on the size of files.
#[cfg(unix)]
const OTHER_ENDINGS: &[i32] = &[signal_hook::consts::SIGHUP, signal_hook::consts::SIGXFSZ];
#[cfg(not(unix))]
const OTHER_ENDINGS: &[i32] = &[];

pub struct Update {
    folder: PathBuf,
    /// Each file's new text, or `None` to delete it.
    changes: Vec<(String, Option<String>)>,
    /// The digest of each file that the plan rests on; `None` for one that was not there.
    seen: Vec<(String, Option<String>)>,
    /// Files among the changes that somebody else wrote or edited.
    pub conflicts: Vec<String>,
}

impl Update {
    pub fn plan(folder: &Path, files: Vec<File>, format: Format, design_files: &[&Path]) -> Result<Self, Refusal> {
        let inputs: Vec<_> = design_files.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let is_input = |name: &str| folder.join(name).canonicalize().is_ok_and(|path| inputs.contains(&path));
        // A damaged record proves nothing, so every differing file then counts as somebody else's.
        let read = |name: &str| {
            let refuse = |error| format!("Nothing was written. Cannot read {}: {error}", folder.join(name).display());
            read(&folder.join(name)).map_err(|error| Refusal(refuse(error)))
        };
        // Half of another export would look like somebody's edits. A folder that is not there yet has no lock.
        let _held = lock(folder);
        let record_text = read(manifest::FILE)?;
        let recorded: Manifest =
            record_text.as_ref().and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();

        let is_stale = |name: &&String| format.replaces(name) && files.iter().all(|file| file.name != **name);
        let stale = recorded.keys().filter(|name| is_ours_to_delete(name)).filter(is_stale);
        let wanted = files.iter().map(|file| (&file.name, Some(&file.text))).chain(stale.map(|name| (name, None)));

        let seen = vec![(manifest::FILE.into(), record_text.as_deref().map(digest))];
        let mut update = Self { folder: folder.into(), changes: Vec::new(), seen, conflicts: Vec::new() };
        let mut record = recorded.clone();
        for (name, text) in wanted {
            let wanted_digest = text.map(|text| digest(text));
            record.remove(name);
            record.extend(wanted_digest.clone().map(|digest| (name.clone(), digest)));
            let present = read(name)?.as_deref().map(digest);
            update.seen.push((name.clone(), present.clone()));
            if is_input(name) || present == wanted_digest {
                continue;
            }
            if present.is_some() && present.as_ref() != recorded.get(name) {
                update.conflicts.push(name.clone());
            }
            update.changes.push((name.clone(), text.cloned()));
        }
        if record != recorded {
            update.changes.push((manifest::FILE.into(), Some(manifest::print(&record))));
        }
        Ok(update)
    }

    pub fn changed_names(&self) -> Vec<&str> {
        self.changes.iter().map(|(name, _)| name.as_str()).filter(|name| *name != manifest::FILE).collect()
    }

    pub fn commit(self) -> io::Result<()> {
        let interrupted = Arc::new(AtomicBool::new(false));
        for signal in signal_hook::consts::TERM_SIGNALS.iter().chain(OTHER_ENDINGS) {
            signal_hook::flag::register(*signal, Arc::clone(&interrupted))?;
        }
        self.commit_unless(&|| interrupted.load(Ordering::Relaxed))
    }

    fn commit_unless(&self, is_interrupted: &dyn Fn() -> bool) -> io::Result<()> {
        let created: Vec<_> = self.folder.ancestors().take_while(|folder| !folder.exists()).collect();
        let result = fs::create_dir_all(&self.folder).and_then(|()| self.swap_in(is_interrupted));
        if result.is_err() {
            created.into_iter().for_each(|folder| drop(fs::remove_dir(folder)));
        }
        result
    }

    /// Writes everything aside first, then renames; a failure renames it all back.
    fn swap_in(&self, is_interrupted: &dyn Fn() -> bool) -> io::Result<()> {
        let _held = lock(&self.folder)?;
        for (name, seen) in &self.seen {
            if read(&self.folder.join(name))?.as_deref().map(digest) != *seen {
                return Err(io::Error::other("another program has just changed the folder. Export again."));
            }
        }
        let staging = tempfile::Builder::new().prefix(".zonewright-").tempdir_in(&self.folder)?;
        let mut moves = Vec::new();
        for (name, text) in &self.changes {
            let place = self.folder.join(name);
            if place.symlink_metadata().is_ok() {
                moves.push((place.clone(), staging.path().join(format!("old-{name}"))));
            }
            if let Some(text) = text {
                let staged = staging.path().join(format!("new-{name}"));
                fs::write(&staged, text)?;
                moves.push((staged, place));
            }
        }
        for (done, (from, to)) in moves.iter().enumerate() {
            let moved = if is_interrupted() { Err(io::ErrorKind::Interrupted.into()) } else { fs::rename(from, to) };
            if moved.is_err() {
                moves[..done].iter().rev().try_for_each(|(from, to)| fs::rename(to, from))?;
                return moved;
            }
        }
        Ok(())
    }
}

/// The record is a file in somebody's repository, so what it lists is not taken on trust.
fn is_ours_to_delete(name: &str) -> bool {
    let is_users = name.contains(".tfstate")
        || name.starts_with(".terraform")
        || name.starts_with("backend.")
        || ["terraform.tfvars", "terraform.tfvars.json"].contains(&name);
    !is_users && Path::new(name).file_name().is_some_and(|bare| bare == name)
}

/// Waits for any other export into the folder. The system lets go when the handle is closed, however that comes about.
#[cfg(not(windows))]
fn lock(folder: &Path) -> io::Result<fs::File> {
    let handle = fs::File::open(folder)?;
    handle.lock().map(|()| handle)
}

/// Windows cannot lock a folder. A second export fails to open this file, which goes when it is closed.
#[cfg(windows)]
fn lock(folder: &Path) -> io::Result<fs::File> {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    let mut options = fs::File::options();
    options.write(true).create(true).truncate(true).share_mode(0).custom_flags(DELETE_ON_CLOSE);
    options.open(folder.join(".zonewright-lock"))
}

fn read(path: &Path) -> io::Result<Option<String>> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(String::from_utf8_lossy(&bytes).into_owned())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::collections::BTreeMap;

    use super::*;

    fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
        fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .map(|p| (p.clone(), fs::read(p).unwrap()))
            .collect()
    }

    fn plan(folder: &Path, files: &[(&str, &str)]) -> Update {
        let files = files.iter().map(|(name, text)| File::new(*name, *text)).collect();
        Update::plan(folder, files, Format::Hcl, &[]).ok().unwrap()
    }

    #[test]
    fn an_interruption_at_any_step_leaves_the_folder_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        plan(folder.path(), &[("a.tf", "1"), ("b.tf", "1")]).commit_unless(&|| false).unwrap();
        let before = contents(folder.path());
        let update = plan(folder.path(), &[("a.tf", "2"), ("c.tf", "2")]);
        for step in 0..6 {
            let left = Cell::new(step);
            assert!(update.commit_unless(&|| left.replace(left.get() - 1) == 0).is_err());
            assert_eq!(contents(folder.path()), before, "interrupted at step {step}");
        }
        update.commit_unless(&|| false).unwrap();
        assert!(folder.path().join("c.tf").exists() && !folder.path().join("b.tf").exists());
    }

    #[test]
    fn of_exports_that_were_planned_at_once_one_wins_whole() {
        let folder = tempfile::tempdir().unwrap();
        plan(folder.path(), &[("a.tf", "0"), ("b.tf", "0")]).commit_unless(&|| false).unwrap();
        let updates =
            [["1", "0"], ["0", "2"], ["3", "3"]].map(|[a, b]| plan(folder.path(), &[("a.tf", a), ("b.tf", b)]));
        let won: Vec<_> = std::thread::scope(|scope| {
            let runs = updates.each_ref().map(|update| scope.spawn(|| update.commit_unless(&|| false).is_ok()));
            runs.into_iter()
                .zip(["10", "02", "33"])
                .filter_map(|(run, texts)| run.join().unwrap().then_some(texts))
                .collect()
        });
        assert_eq!(won, [["a.tf", "b.tf"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap()).concat()]);
    }

    #[test]
    fn a_failed_first_export_leaves_no_folder() {
        let root = tempfile::tempdir().unwrap();
        assert!(plan(&root.path().join("infra/shop"), &[("a.tf", "1")]).commit_unless(&|| true).is_err());
        assert!(contents(root.path()).is_empty());
    }
}

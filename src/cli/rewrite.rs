//! Writes new texts into users' own files, which keep their owner, their permissions, their mark and any link to them.

use std::fs::{self, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use tempfile::NamedTempFile;

use crate::design::layers::{Layers, Source};

enum Staged {
    /// Written aside, to be swapped in in one step.
    Aside(NamedTempFile),
    /// For a file whose owner or hard links a new one could not have.
    InPlace(Vec<u8>),
}

/// Changes no file unless all are ready.
pub fn replace(old: &Layers, new: &[Source]) -> io::Result<()> {
    let pairs = old.sources().cartesian_product(new).filter(|(old, new)| old.name == new.name && old.text != new.text);
    let staged: Vec<_> = pairs.map(|(old, new)| stage(Path::new(&old.name), &old.text, &new.text)).try_collect()?;
    staged.into_iter().try_for_each(|(staged, path)| match staged {
        Staged::Aside(file) => file.persist(path).map(drop).map_err(io::Error::from),
        Staged::InPlace(bytes) => fs::write(path, bytes),
    })
}

fn stage(path: &Path, old: &str, new: &str) -> io::Result<(Staged, PathBuf)> {
    let refuse = |message: String| Err(io::Error::other(message));
    let (about, name) = (path.metadata()?, path.display());
    if about.permissions().readonly() {
        return refuse(format!("{name} is read-only."));
    }
    // The right to swap a file is the folder's, so this asks for the file's own.
    fs::File::options().write(true).open(path)?;
    let Ok(present) = String::from_utf8(fs::read(path)?) else {
        return refuse(format!("Save {name} as UTF-8 first."));
    };
    let Some(mark) = present.strip_suffix(old).filter(|mark| ["", "\u{feff}"].contains(mark)) else {
        return refuse(format!("{name} has changed since it was read. Run this again."));
    };
    let (bytes, path) = ([mark, new].concat().into_bytes(), path.canonicalize()?);
    let mut aside = NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    if !takes_over(aside.as_file(), &about) {
        return Ok((Staged::InPlace(bytes), path));
    }
    aside.write_all(&bytes)?;
    aside.as_file().set_permissions(about.permissions())?;
    Ok((Staged::Aside(aside), path))
}

#[cfg(unix)]
fn takes_over(new: &fs::File, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    old.nlink() == 1 && fchown(new, Some(old.uid()), Some(old.gid())).is_ok()
}

/// Elsewhere an owner is part of an access list, which cannot be copied.
#[cfg(not(unix))]
fn takes_over(_: &fs::File, _: &Metadata) -> bool {
    false
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

    use super::*;

    fn rewritten(on_disk: &[u8], prepare: impl Fn(&Path)) -> Result<(String, Metadata), String> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.yaml");
        fs::write(&path, on_disk).unwrap();
        prepare(&path);
        let source = |text: &str| Source { name: path.to_string_lossy().into(), text: text.into() };
        let layers = Layers::read(source("a: 1\n"), &|_, _| unreachable!()).unwrap();
        replace(&layers, &[source("a: 2\n")]).map_err(|error| error.to_string())?;
        Ok((fs::read_to_string(&path).unwrap(), path.metadata().unwrap()))
    }

    #[test]
    fn a_refusal_names_its_cause() {
        for changed in ["a: 3\n", "b: 0\na: 1\n"] {
            assert!(rewritten(changed.as_bytes(), |_| ()).unwrap_err().contains("has changed since"));
        }
        assert!(rewritten(b"\xff\xfea\0", |_| ()).unwrap_err().contains("as UTF-8"));
        let protect = |path: &Path| fs::set_permissions(path, fs::Permissions::from_mode(0o444)).unwrap();
        assert!(rewritten(b"a: 1\n", protect).unwrap_err().contains("is read-only"));
    }

    #[test]
    fn a_file_keeps_its_owner_its_mark_and_its_links() {
        let owner = std::cell::Cell::new(0);
        // Only root can give a file away.
        let give_away = |path: &Path| {
            let _ = chown(path, Some(4242), None);
            owner.set(path.metadata().unwrap().uid());
        };
        let (text, about) = rewritten("\u{feff}a: 1\n".as_bytes(), give_away).unwrap();
        assert_eq!((text.as_str(), about.uid()), ("\u{feff}a: 2\n", owner.get()));
        let link = |path: &Path| fs::hard_link(path, path.with_extension("link")).unwrap();
        assert_eq!(rewritten(b"a: 1\n", link).unwrap().1.nlink(), 2);
    }
}

//! Finding a target. The CLI holds them all; the page holds the first, and downloads each other one on first use.

use super::{ENTRIES, Target};
#[cfg(target_arch = "wasm32")]
use crate::chunk::Chunk;
use crate::design::source::Node;
use crate::design::{Design, ReadError, normalize};

/// What is known of a target before it is loaded.
pub struct Entry {
    pub id: &'static str,
    pub label: &'static str,
    pub(super) code: Code,
}

pub(super) enum Code {
    Linked(&'static Target),
    #[cfg(target_arch = "wasm32")]
    Split(&'static Chunk<&'static Target>),
}

/// Declares `ENTRIES` and `TARGETS` from the names of the targets' modules.
macro_rules! register {
    ($first:ident, $($other:ident,)*) => {
        /// The page has no such list: using it would put every target into the first download.
        #[cfg(any(test, not(target_arch = "wasm32")))]
        pub static TARGETS: &[&Target] = &[&$first::TARGET, $(&$other::TARGET),*];

        /// Apart from the targets, so that the page downloads them only to import.
        pub static IMPORTERS: &[&crate::import::Importer] = &[&$first::import::IMPORTER, $(&$other::import::IMPORTER),*];

        pub static ENTRIES: &[Entry] = &[
            register!(@entry $first, registry::Code::Linked(&$first::TARGET)),
            $(
                #[cfg(any(test, not(target_arch = "wasm32")))]
                register!(@entry $other, registry::Code::Linked(&$other::TARGET)),
                #[cfg(all(not(test), target_arch = "wasm32"))]
                register!(@entry $other, {
                    use crate::chunk::{Chunk, chunk};
                    static CODE: Chunk<&Target> = chunk!($other: &'static Target = &$other::TARGET);
                    registry::Code::Split(&CODE)
                }),
            )*
        ];
    };
    (@entry $module:ident, $code:expr) => {
        Entry { id: $module::TARGET.dialect.target, label: $module::TARGET.label, code: $code }
    };
}
pub(super) use register;

impl Entry {
    pub fn loaded(&self) -> Option<&'static Target> {
        match self.code {
            Code::Linked(target) => Some(target),
            #[cfg(target_arch = "wasm32")]
            Code::Split(chunk) => chunk.loaded(),
        }
    }

    #[cfg(target_arch = "wasm32")]
    pub async fn load(&self) -> Result<&'static Target, String> {
        match self.code {
            Code::Linked(target) => Ok(target),
            Code::Split(chunk) => chunk.load().await,
        }
    }
}

pub fn entry(id: &str) -> Option<&'static Entry> {
    ENTRIES.iter().find(|entry| entry.id == id)
}

/// In the page, only a target that has been loaded.
pub fn find(id: &str) -> Option<&'static Target> {
    entry(id)?.loaded()
}

pub fn of(design: &Design) -> &'static Target {
    find(design.dialect.target).expect("a design is read only for a loaded target")
}

fn entry_for(root: &Node) -> Result<&'static Entry, ReadError> {
    let ids: Vec<_> = ENTRIES.iter().map(|entry| entry.id).collect();
    Ok(&ENTRIES[normalize::target_of(root, &ids)?])
}

/// Reads a design of any registered target. The page must have loaded that target.
pub fn read(root: &Node) -> Result<Design, ReadError> {
    let entry = entry_for(root)?;
    let target = entry.loaded().ok_or_else(|| ReadError::at(root.line, format!("{} is not loaded.", entry.label)))?;
    Design::read(root, &target.dialect)
}

/// Loads the target that a design names. A design that names none is left for [`read`] to refuse.
#[cfg(target_arch = "wasm32")]
pub async fn load_for(root: &Node) -> Result<(), String> {
    if let Ok(entry) = entry_for(root) {
        entry.load().await?;
    }
    Ok(())
}

#[cfg(target_arch = "wasm32")]
pub async fn load_and_read(root: &Node) -> Result<Design, String> {
    load_for(root).await?;
    read(root).map_err(|error| error.to_string())
}

//! The catalogues that the CLI carries inside it.

use include_dir::{Dir, include_dir};

use super::{Catalog, Cloud};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/public/catalog");

pub fn embedded(name: &str, region: &str) -> Catalog {
    let read = |path: String| FILES.get_file(path).and_then(|file| file.contents_utf8());
    let index = read(Cloud::index_file(name)).expect("every target's catalogue is embedded");
    let cloud = Cloud::parse(index).expect("embedded catalogues are valid");
    let offers = cloud.offers_file(name, region).and_then(read);
    Catalog::new(cloud, region, offers).expect("embedded catalogues are valid")
}

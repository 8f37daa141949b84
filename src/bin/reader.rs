//! The entry point of the Web Worker that reads design files and writes zips, which keeps the page small.

fn main() {
    #[cfg(target_arch = "wasm32")]
    zonewright::ui::serve_reader();
}

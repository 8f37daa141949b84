//! The entry point of the Web Worker that reads design files, so that the page carries no YAML parser.

fn main() {
    #[cfg(target_arch = "wasm32")]
    zonewright::ui::serve_reader();
}

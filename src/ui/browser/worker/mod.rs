//! The page's end of the Web Worker that parses YAML, handles zips and imports. It runs the page's own module.

mod archive;
mod import;
pub mod jobs;
pub mod manifests;
pub mod message;
mod scheduler;
mod serve;

use base64::prelude::{BASE64_STANDARD, Engine};
use js_sys::{Promise, Uint8Array};
use leptos::prelude::window;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;

use self::message::{Message, Outcome, Picks, Report, Settled, TextFile};
pub use self::serve::start;
use super::files::{self, Progress};
use crate::design::{Design, limits};
use crate::export::File;
use crate::ui::targets;

const NOT_LOADED: &str = "The part of the page that handles files did not load. Check the connection and try again.";
const NO_IMPORT: &str = "The importer stopped without an answer.";
const MAX_ZIP_BYTES: usize = 32 << 20;
/// A download that stalls raises no error event.
const PATIENCE_MS: i32 = 30_000;

/// Answers one request.
#[derive(Clone)]
pub struct Worker(web_sys::Worker);

impl Worker {
    pub fn spawn() -> Result<Self, String> {
        Ok(Self::running("reader.js").ok_or(NOT_LOADED)?)
    }

    fn running(script: &str) -> Option<Self> {
        web_sys::Worker::new(&(super::release_folder()? + script)).ok().map(Self)
    }

    pub fn stop(&self) {
        self.0.terminate();
    }

    pub async fn import(&self, files: Vec<TextFile>, picks: Picks, progress: Progress<'_>) -> Result<Outcome, String> {
        match self.ask(Message::Import(files, picks), progress).await? {
            Some(Message::Imported(outcome)) => Ok(*outcome),
            _ => Err(NO_IMPORT.into()),
        }
    }

    pub async fn manifests(&self, files: Vec<TextFile>) -> Result<manifests::Found, String> {
        match self.ask(Message::Manifests(files), &|_| Ok(())).await? {
            Some(Message::Workloads(found)) => Ok(*found),
            _ => Err("Reading the manifests took too long. Give fewer of them.".into()),
        }
    }

    /// `None` where the worker took the request and fell silent.
    async fn ask(&self, request: Message, progress: Progress<'_>) -> Result<Option<Message>, String> {
        let Ok(Message::Ready) = Message::decode(self.next_event().await.ok_or(NOT_LOADED)?) else {
            return Err(NOT_LOADED.into());
        };
        self.0.post_message(&request.encoded()).map_err(|_| NOT_LOADED)?;
        while let Some(event) = self.next_event().await {
            match Message::decode(event)? {
                Message::Step(step) => progress(step)?,
                Message::Refused(reason) => return Err(reason),
                answer => return Ok(Some(answer)),
            }
        }
        Ok(None)
    }

    async fn next_event(&self) -> Option<JsValue> {
        self.event_within(PATIENCE_MS).await
    }

    async fn event_within(&self, milliseconds: i32) -> Option<JsValue> {
        let event = Promise::new(&mut |resolve, reject| {
            self.0.set_onmessage(Some(&resolve));
            self.0.set_onerror(Some(&reject));
            _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(&reject, milliseconds);
        });
        JsFuture::from(event).await.ok()
    }
}

async fn ask_new_worker(request: Message) -> Result<Option<Message>, String> {
    let worker = Worker::spawn()?;
    let answer = worker.ask(request, &|_| Ok(())).await;
    worker.stop();
    answer
}

pub async fn zip(files: Vec<File>) -> Result<Uint8Array, String> {
    let files = files.into_iter().map(|file| TextFile { path: file.name, text: file.text }).collect();
    let Some(Message::Zipped { base64 }) = ask_new_worker(Message::Zip(files)).await? else {
        return Err(NOT_LOADED.into());
    };
    Ok(BASE64_STANDARD.decode(base64).map_err(|error| error.to_string())?.as_slice().into())
}

/// Makes an import comparable with a design.
pub async fn settle(report: Report, design: &Design) -> Result<Settled, String> {
    match ask_new_worker(Message::Settle(Box::new(report), design.document().clone())).await? {
        Some(Message::Settled(settled)) => Ok(*settled),
        _ => Err(NO_IMPORT.into()),
    }
}

/// Of a design's file, or of the design in the zip of an export.
pub async fn design_text(file: web_sys::File) -> Result<String, String> {
    let is_zip = file.name().to_ascii_lowercase().ends_with(".zip");
    match file.size() as usize {
        ..=MAX_ZIP_BYTES if is_zip => {
            match ask_new_worker(Message::Unzip { base64: BASE64_STANDARD.encode(files::bytes(file).await?) }).await? {
                Some(Message::Unzipped(text)) => Ok(text),
                _ => Err(NOT_LOADED.into()),
            }
        }
        _ if is_zip => {
            Err(format!("The zip is larger than {} MiB. Unpack it, and open the design in it.", MAX_ZIP_BYTES >> 20))
        }
        ..=limits::MAX_BYTES => files::text(file).await,
        _ => Err(limits::TEXT.too_large().to_string()),
    }
}

/// The design alone, without its text.
pub async fn read(file: web_sys::File) -> Result<Design, String> {
    match ask_new_worker(Message::Read(design_text(file).await?)).await? {
        Some(Message::Design(document)) => targets::read_document(&document).await,
        _ => Err(NOT_LOADED.into()),
    }
}

//! Both ends of the Web Worker that holds what a first visit does not need: the YAML parser and the zip writer.
//!
//! The worker posts `null` once it is ready. To a file's text it answers with the design as JSON text, or with an
//! array that holds the reason why it is none. To an array of names and texts, in turn, it answers with a zip.

use std::io::{Cursor, Write};

use js_sys::{Array, Promise, Uint8Array};
use serde_json::Value;
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent, Worker};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::design::limits::MAX_BYTES;
use crate::design::{Design, parse};
use crate::export::File;
use crate::targets;

const NOT_LOADED: &str = "The part of the page that handles files did not load. Check the connection and try again.";

/// Runs in the worker.
pub fn serve() {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let replies = scope.clone();
    let answer = Closure::<dyn Fn(MessageEvent)>::new(move |message: MessageEvent| {
        let request = message.data();
        _ = replies.post_message(&match request.as_string() {
            Some(text) => parsed(&text),
            None => zipped(&Array::from(&request)).into(),
        });
    });
    scope.set_onmessage(Some(answer.into_js_value().unchecked_ref()));
    _ = scope.post_message(&JsValue::NULL);
}

fn parsed(text: &str) -> JsValue {
    match parse::parse(text).and_then(|root| targets::read(&root)) {
        Ok(design) => design.document().to_string().into(),
        Err(error) => Array::of1(&error.to_string().into()).into(),
    }
}

fn zipped(files: &Array) -> Option<Uint8Array> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for at in (0..files.length()).step_by(2) {
        zip.start_file(files.get(at).as_string()?, SimpleFileOptions::default()).ok()?;
        zip.write_all(files.get(at + 1).as_string()?.as_bytes()).ok()?;
    }
    Some(zip.finish().ok()?.into_inner().as_slice().into())
}

async fn next_message(worker: &Worker) -> Result<JsValue, JsValue> {
    let message = Promise::new(&mut |resolve, reject| {
        worker.set_onmessage(Some(&resolve));
        worker.set_onerror(Some(&reject));
        // A worker whose WebAssembly fails to download raises no error event.
        _ = leptos::prelude::window().set_timeout_with_callback_and_timeout_and_arguments_0(&reject, 30_000);
    });
    Ok(JsFuture::from(message).await?.unchecked_into::<MessageEvent>().data())
}

async fn ask(request: JsValue) -> Result<JsValue, String> {
    let worker = Worker::new("reader_loader.js").map_err(|_| NOT_LOADED)?;
    let answer = async {
        next_message(&worker).await?;
        worker.post_message(&request)?;
        next_message(&worker).await
    };
    let answer = answer.await;
    worker.terminate();
    answer.map_err(|_| NOT_LOADED.into())
}

/// The zip's bytes.
pub async fn zip(files: &[File]) -> Result<JsValue, String> {
    let request: Array = files.iter().flat_map(|file| [&file.name, &file.text]).map(JsValue::from).collect();
    Some(ask(request.into()).await?).filter(JsValue::is_object).ok_or_else(|| "The zip could not be written.".into())
}

pub async fn read(file: web_sys::File) -> Result<Design, String> {
    if file.size() > MAX_BYTES as f64 {
        return Err(parse::too_large().to_string());
    }
    let text = gloo_file::futures::read_as_text(&gloo_file::File::from(file)).await;
    let text = text.map_err(|error| format!("The browser could not read it: {error}."))?;
    let answer = ask(text.into()).await?;
    let json = answer.as_string().ok_or_else(|| Array::from(&answer).get(0).as_string().unwrap_or_default())?;
    let document: Value = serde_json::from_str(&json).map_err(|error| error.to_string())?;
    targets::read(&(&document).into()).map_err(|error| error.to_string())
}

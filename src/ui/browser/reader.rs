//! Both ends of the Web Worker that parses YAML and writes zips. It runs the page's own module.
//!
//! The worker posts `null` once it is ready, and answers one request: a file's text with the design as JSON text, or an
//! array of names and texts, in turn, with a zip. If it cannot, it answers with an array that holds the reason.

use std::io::{Cursor, Write};
use std::pin::Pin;

use js_sys::{Array, Promise, Uint8Array};
use serde_json::Value;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent, Worker};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::chunk::{Chunk, chunk};
use crate::design::limits::MAX_BYTES;
use crate::design::{Design, parse};
use crate::export::File;
use crate::targets;

const NOT_LOADED: &str = "The part of the page that handles files did not load. Check the connection and try again.";

type Answer = fn(JsValue) -> Pin<Box<dyn Future<Output = JsValue>>>;
static ANSWER: Chunk<Answer> = chunk!(reader: Answer = |request| Box::pin(answer(request)));

/// Runs in the worker.
pub fn serve() {
    spawn_local(async {
        let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
        let request = JsFuture::from(Promise::new(&mut |resolve, _| scope.set_onmessage(Some(&resolve))));
        _ = scope.post_message(&JsValue::NULL);
        let Ok(request) = request.await else { return };
        _ = scope.post_message(&match ANSWER.load().await {
            Ok(answer) => answer(request.unchecked_into::<MessageEvent>().data()).await,
            Err(problem) => refusal(problem),
        });
    });
}

fn refusal(reason: String) -> JsValue {
    Array::of1(&reason.into()).into()
}

async fn answer(request: JsValue) -> JsValue {
    match request.as_string() {
        Some(text) => parsed(&text).await.map_or_else(refusal, |design| design.document().to_string().into()),
        None => {
            zipped(&Array::from(&request)).map_or_else(|| refusal("The zip could not be written.".into()), Into::into)
        }
    }
}

async fn parsed(text: &str) -> Result<Design, String> {
    targets::load_and_read(&parse::parse(text).map_err(|error| error.to_string())?).await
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
        // A download that stalls raises no error event.
        _ = leptos::prelude::window().set_timeout_with_callback_and_timeout_and_arguments_0(&reject, 30_000);
    });
    Ok(JsFuture::from(message).await?.unchecked_into::<MessageEvent>().data())
}

async fn ask(request: JsValue) -> Result<JsValue, String> {
    let script = leptos::prelude::document().query_selector("script[data-reader]").ok().flatten();
    let worker = script.and_then(|script| Worker::new(&script.get_attribute("data-reader")?).ok()).ok_or(NOT_LOADED)?;
    let answer = async {
        next_message(&worker).await?;
        worker.post_message(&request)?;
        next_message(&worker).await
    };
    let answer = answer.await;
    worker.terminate();
    match answer.map_err(|_| NOT_LOADED)?.dyn_into::<Array>() {
        Ok(refusal) => Err(refusal.get(0).as_string().unwrap_or_default()),
        Err(answer) => Ok(answer),
    }
}

/// The zip's bytes.
pub async fn zip(files: &[File]) -> Result<JsValue, String> {
    let request: Array = files.iter().flat_map(|file| [&file.name, &file.text]).map(JsValue::from).collect();
    ask(request.into()).await
}

pub async fn read(file: web_sys::File) -> Result<Design, String> {
    if file.size() > MAX_BYTES as f64 {
        return Err(parse::too_large().to_string());
    }
    let text = gloo_file::futures::read_as_text(&gloo_file::File::from(file)).await;
    let text = text.map_err(|error| format!("The browser could not read it: {error}."))?;
    let json = ask(text.into()).await?.as_string().unwrap_or_default();
    let document: Value = serde_json::from_str(&json).map_err(|error| error.to_string())?;
    targets::load_and_read(&(&document).into()).await
}

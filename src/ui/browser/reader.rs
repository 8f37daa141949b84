//! Both ends of the Web Worker that parses design files.
//!
//! The worker posts `null` once it is ready, takes a file's text, and answers with the design as JSON text or with
//! an array that holds the reason why it is none.

use js_sys::{Array, Promise};
use serde_json::Value;
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent, Worker};

use crate::design::limits::MAX_BYTES;
use crate::design::{Design, parse};
use crate::targets;

const NOT_LOADED: &str = "The file reader did not load. Check the connection and try again.";

/// Runs in the worker.
pub fn serve() {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let replies = scope.clone();
    let answer = Closure::<dyn Fn(MessageEvent)>::new(move |message: MessageEvent| {
        let text = message.data().as_string().unwrap_or_default();
        _ = replies.post_message(&match parse::parse(&text).and_then(|root| targets::read(&root)) {
            Ok(design) => design.document().to_string().into(),
            Err(error) => Array::of1(&error.to_string().into()).into(),
        });
    });
    scope.set_onmessage(Some(answer.into_js_value().unchecked_ref()));
    _ = scope.post_message(&JsValue::NULL);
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

async fn ask(worker: &Worker, text: &str) -> Result<JsValue, JsValue> {
    next_message(worker).await?;
    worker.post_message(&text.into())?;
    next_message(worker).await
}

pub async fn read(file: web_sys::File) -> Result<Design, String> {
    if file.size() > MAX_BYTES as f64 {
        return Err(parse::too_large().to_string());
    }
    let text = gloo_file::futures::read_as_text(&gloo_file::File::from(file)).await;
    let text = text.map_err(|error| format!("The browser could not read it: {error}."))?;
    let worker = Worker::new("reader_loader.js").map_err(|_| NOT_LOADED)?;
    let answer = ask(&worker, &text).await;
    worker.terminate();
    let answer = answer.map_err(|_| NOT_LOADED)?;
    let json = answer.as_string().ok_or_else(|| Array::from(&answer).get(0).as_string().unwrap_or_default())?;
    let document: Value = serde_json::from_str(&json).map_err(|error| error.to_string())?;
    targets::read(&(&document).into()).map_err(|error| error.to_string())
}

//! Downloading the export. A design with errors takes a deliberate override.

use leptos::prelude::*;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

use super::unapplied::Unapplied;
use crate::check::{Finding, Severity};
use crate::cluster::Cluster;
use crate::design::Design;
use crate::editing::words;
use crate::export::{Export, File, Format, manifest};
use crate::report::picture;
use crate::text::{counted, slug};
use crate::ui::code::FormatMenu;
use crate::ui::editor::Editor;
use crate::ui::targets;
use crate::ui::widgets::{Alert, Fault, Labelled};
use crate::ui::{browser, problems};

pub const REFUSED: &str = "The browser refused the download.";

fn exported(editor: Editor) -> Export {
    let cluster = editor.cluster();
    let export = targets::whole(&cluster.design).export(&cluster, editor.format.get()).unwrap_or_default();
    export.with_design_text(|| editor.repository.get()?.whole_text(&cluster.design))
}

#[component]
pub fn Download() -> impl IntoView {
    let editor = expect_context::<Editor>();
    let label = Signal::derive(move || if editor.format.get().is_design() { "Download file" } else { "Download zip" });
    let (waived, export) = (RwSignal::default(), Memo::new(move |_| exported(editor)));
    let is_refused = Memo::new(move |_| export.read().refusal.is_some());
    view! {
        <div class="stack">
            <Labelled label="Format"><FormatMenu /></Labelled>
            {move || view! { <Contents format=editor.format.get() export=export.get() /> }}
            // Text that was still being read, or the workloads' findings, may arrive while this is open.
            {move || {
                editor.findings.track();
                let action = move || save(editor, export.get_untracked().files);
                (!is_refused.get()).then(|| view! { <Guarded label waived action /> })
            }}
            <Documents />
        </div>
    }
}

#[component]
fn Contents(format: Format, export: Export) -> impl IntoView {
    let about = match format {
        Format::Hcl | Format::TfJson => "A root module for Terraform or OpenTofu. Its README says how to apply it.",
        Format::Module => "A child module, with no provider block or backend. Its README shows how to call it.",
        Format::Tfvars => "Variables for an existing module, which the top of each file names.",
        Format::Native => "Input for the cloud's own tool, which the top of each file names.",
        Format::Yaml | Format::Json => "The design itself. Open it here again, or give it to the command line.",
    };
    let Export { files, left_out, refusal } = export;
    view! {
        <div class="stack">
            <p class="muted">{about}</p>
            <Alert text=RwSignal::new(refusal) />
            <div class="chips">
                {files.into_iter().map(|file| view! { <span class="chip">{file.name}</span> }).collect_view()}
            </div>
            {(!left_out.is_empty()).then(|| view! { <p class="strong warning">"This format leaves out:"</p> })}
            {left_out.into_iter().map(|line| view! { <p>{line}</p> }).collect_view()}
        </div>
    }
}

/// These describe the design, so its errors do not hold them back.
#[component]
fn Documents() -> impl IntoView {
    let editor = expect_context::<Editor>();
    let download = move |extension, text: String| super::download(editor, &file_name(&editor.now(), extension), &text);
    let (is_writing, problem) = (RwSignal::new(false), RwSignal::new(None));
    let report = move |_| {
        let cluster = editor.now();
        is_writing.set(true);
        spawn_local(async move {
            let written = super::report::markdown(&cluster).await;
            let saved = written.map(|text| super::download(editor, &file_name(&cluster, "md"), &text));
            is_writing.try_set(false);
            problem.try_set(saved.err());
        });
    };
    view! {
        <div class="documents">
            <span class="muted">"For a document or a review"</span>
            <button type="button" on:click=move |_| download("svg", picture::svg(&editor.now()))>
                "Picture (SVG)"
            </button>
            <button type="button" aria-busy=move || is_writing.get().to_string() on:click=report>
                "Report (Markdown)"
            </button>
        </div>
        <Alert text=problem />
    }
}

pub fn file_stem(design: &Design) -> String {
    slug(&design.name, 63).unwrap_or("cluster".into())
}

fn file_name(cluster: &Cluster, extension: &str) -> String {
    format!("{}.{extension}", file_stem(&cluster.design))
}

#[component]
pub fn CopyDespiteErrors(file: File) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let action = move || super::copy(editor, file.name.clone(), file.text.clone());
    view! { <Guarded label=Signal::stored("Copy file") action /> }
}

fn save(editor: Editor, mut files: Vec<File>) {
    let exported = editor.now();
    let (is_design, name) = (editor.format.get_untracked().is_design(), file_name(&editor.now(), "zip"));
    editor.close_dialog();
    editor.hand_out();
    spawn_local(async move {
        let (name, contents) = match files.as_slice() {
            [file] if is_design => (file.name.clone(), Ok(file.text.as_str().into())),
            _ => {
                let digests = files.iter().map(|file| (file.name.clone(), manifest::digest(&file.text))).collect();
                files.push(File::new(manifest::FILE, manifest::print(&digests)));
                (name, browser::worker::zip(files).await.map(JsValue::from))
            }
        };
        let refused = || REFUSED.to_owned();
        match contents.and_then(|contents| browser::download(&name, &contents).ok_or_else(refused)) {
            Ok(()) => browser::exports::remember(&exported.design),
            Err(problem) => editor.complain(format!("{problem} The files can still be copied from the code pane.")),
        }
    });
}

/// The design's errors, if any, and a button that waits for them to be overridden.
#[component]
fn Guarded(
    label: Signal<&'static str>,
    #[prop(into)] action: Callback<()>,
    /// The errors that were overridden. That holds for as long as they stay the same.
    #[prop(optional)]
    waived: RwSignal<Vec<Finding>>,
) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let (cluster, findings) = (editor.now(), editor.findings.get_untracked());
    let fault = |finding: &Finding| {
        let detail = words::without_keys(cluster.design.dialect, &finding.path, &finding.detail);
        let text = format!("{}. {detail}", problems::headline(&cluster.design, finding));
        view! { <Fault severity=finding.severity text /> }
    };
    let (errors, others): (Vec<_>, Vec<_>) = findings.iter().partition(|finding| finding.severity == Severity::Error);
    let listed = StoredValue::new(errors.iter().copied().cloned().collect::<Vec<_>>());
    let allowed = Signal::derive(move || listed.with_value(|errors| errors.is_empty() || *waived.read() == *errors));
    let warning = (!errors.is_empty()).then(|| {
        let count = counted(errors.len() as u64, "error");
        let repository = editor.repository.get_untracked();
        let is_of_policy = |error: &&Finding| repository.as_ref().is_some_and(|it| it.enforces(error));
        let text = match errors.iter().all(is_of_policy) {
            true => format!("The design has {count}, by the policy."),
            false => format!("The design has {count}. The cloud would refuse it, or the cluster would not come up."),
        };
        view! {
            <div class="errors">
                <p class="strong">{text}</p>
                {errors.into_iter().map(fault).collect_view()}
                <label>
                    <input type="checkbox" prop:checked=allowed on:change:target=move |event| {
                        waived.set(if event.target().checked() { listed.get_value() } else { Vec::new() });
                    } />
                    "Export despite the errors"
                </label>
            </div>
        }
    });
    view! {
        <div class="stack">
            <Unapplied />
            {others.into_iter().filter(|finding| finding.is_stand_in()).map(fault).collect_view()}
            {warning}
            <button type="button" class="primary confirm" disabled=move || !allowed.get()
                on:click=move |_| action.run(())>
                {move || label.get()}
            </button>
        </div>
    }
}

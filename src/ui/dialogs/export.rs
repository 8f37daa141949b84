//! Downloading the export. A design with errors takes a deliberate override.

use leptos::prelude::*;

use crate::analysis::report;
use crate::check::Severity;
use crate::cluster::Cluster;
use crate::export::{File, manifest, picture};
use crate::text::{counted, slug};
use crate::ui::editor::Editor;
use crate::ui::widgets::{block, button, live, nothing, paragraph, severity_mark, span};
use crate::ui::{browser, code, fields, problems};

const REFUSED: &str = "The browser refused the download.";

pub fn download(editor: Editor) -> AnyView {
    let contents = live(move || {
        let export = editor.export.read();
        let about = if editor.format.get().is_design() {
            "The design itself. Open it here again, or give it to the command line."
        } else {
            "A root module for Terraform or OpenTofu. Its README says how to apply it."
        };
        let names = export.files.iter().map(|file| span("chip", &file.name));
        let mut parts = vec![paragraph("muted", about), block("chips", names.collect())];
        if !export.left_out.is_empty() {
            parts.push(paragraph("strong warning", "This format leaves out:"));
            parts.extend(export.left_out.iter().map(|line| paragraph("", line)));
        }
        block("stack", parts)
    });
    let label = Signal::derive(move || if editor.format.get().is_design() { "Download file" } else { "Download zip" });
    let chooser = fields::labelled("Format", "", code::format_chooser(editor));
    block(
        "stack",
        vec![chooser, contents, guarded(editor, label, Callback::new(move |()| save(editor))), documents(editor)],
    )
}

/// These describe the design, so its errors do not hold them back.
fn documents(editor: Editor) -> AnyView {
    let offer = |label: &'static str, extension: &'static str, write: fn(&Cluster) -> String| {
        button("", label, move || {
            let cluster = editor.now();
            editor.close_dialog();
            if browser::download(&file_name(&cluster, extension), &write(&cluster).into()).is_none() {
                editor.complain(REFUSED.into());
            }
        })
    };
    let report = offer("Report (Markdown)", "md", |cluster| report::markdown(cluster, None));
    block(
        "documents",
        vec![span("muted", "For a document or a review"), offer("Picture (SVG)", "svg", picture::svg), report],
    )
}

fn file_name(cluster: &Cluster, extension: &str) -> String {
    format!("{}.{extension}", slug(&cluster.design.name, 63).unwrap_or("cluster".into()))
}

pub fn copy_despite_errors(editor: Editor, file: File) -> AnyView {
    guarded(
        editor,
        Signal::stored("Copy file"),
        Callback::new(move |()| super::copy(editor, file.name.clone(), file.text.clone())),
    )
}

fn save(editor: Editor) {
    let (mut files, exported) = (editor.export.get_untracked().files, editor.now());
    let (is_design, name) = (editor.format.get_untracked().is_design(), file_name(&editor.now(), "zip"));
    editor.close_dialog();
    wasm_bindgen_futures::spawn_local(async move {
        let (name, contents) = match files.as_slice() {
            [file] if is_design => (file.name.clone(), Ok(file.text.as_str().into())),
            _ => {
                files.push(manifest::of(&files));
                (name, browser::reader::zip(&files).await)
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
fn guarded(editor: Editor, label: Signal<&'static str>, action: Callback<()>) -> AnyView {
    let (cluster, findings) = (editor.now(), editor.findings.get_untracked());
    let errors: Vec<_> = findings
        .iter()
        .filter(|finding| finding.severity == Severity::Error)
        .map(|error| {
            let text = format!("{}. {}", problems::headline(&cluster.design, error), error.detail);
            block("fault", vec![severity_mark(error.severity), span("", text)])
        })
        .collect();
    let allowed = RwSignal::new(errors.is_empty());
    let warning = if errors.is_empty() {
        nothing()
    } else {
        let count = counted(errors.len() as u64, "error");
        view! {
            <div class="errors">
                {paragraph("strong", format!("The design has {count}. The cloud would refuse it, or the cluster would not come up."))}
                {errors}
                <label>
                    <input type="checkbox" on:change:target=move |event| allowed.set(event.target().checked()) />
                    "Export despite the errors"
                </label>
            </div>
        }
        .into_any()
    };
    view! {
        <div class="stack">
            {warning}
            <button type="button" class="primary confirm" disabled=move || !allowed.get() on:click=move |_| action.run(())>
                {move || label.get()}
            </button>
        </div>
    }
    .into_any()
}

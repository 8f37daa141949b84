//! Importing Terraform or an eksctl file. Each pick runs the import again; only "Open" changes the design.

mod placeholders;
mod report;
mod source;

use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::Worker;

use self::placeholders::Answers;
pub use self::source::{Source, receive};
use crate::import::MAX_BYTES;
use crate::ui::browser::files::{self, Progress};
use crate::ui::browser::importer::{self, Choices, Outcome, Picks, Report};
use crate::ui::browser::reader;
use crate::ui::editor::Editor;
use crate::ui::redraw::{live, when};
use crate::ui::widgets::{Choice, block, button, select, span};

#[derive(Clone)]
enum Stage {
    Working,
    Failed(String),
    Ready(Report),
}

#[derive(Clone, Copy)]
struct Import {
    source: StoredValue<Source>,
    texts: StoredValue<Option<Vec<(String, String)>>>,
    worker: StoredValue<Option<Worker>>,
    /// Counts runs, so that one that was overtaken shows nothing.
    runs: StoredValue<u32>,
    step: RwSignal<String>,
    stage: RwSignal<Stage>,
    picks: RwSignal<Picks>,
    choices: RwSignal<Choices>,
    answers: Answers,
}

pub fn view(editor: Editor, source: Option<Source>) -> AnyView {
    let Some(source) = source else { return source::view(editor) };
    let import = Import {
        source: StoredValue::new(source),
        texts: StoredValue::new(None),
        worker: StoredValue::new(None),
        runs: StoredValue::new(0),
        step: RwSignal::new(String::new()),
        stage: RwSignal::new(Stage::Working),
        picks: RwSignal::default(),
        choices: RwSignal::default(),
        answers: Answers::default(),
    };
    on_cleanup(move || import.stop());
    import.start();
    let cancel = move || button("", "Cancel", move || editor.close_dialog());
    let body = live(move || {
        match import.stage.get() {
        Stage::Working => view! {
            <p role="status">{move || import.step.get()}</p>
            <progress aria-label="Import" />
            {block("actions confirm", vec![cancel()])}
        }
        .into_any(),
        Stage::Failed(cause) => view! {
            <div class="errors" role="alert"><p class="cause">{cause}</p><p class="muted">"Your design is unchanged."</p></div>
            {block("actions confirm", vec![cancel()])}
        }
        .into_any(),
        Stage::Ready(report) => untrack(|| report::view(editor, report, import, cancel())),
    }
    });
    block("stack wide import", vec![pickers(import), body])
}

impl Import {
    fn stop(self) {
        if let Some(Some(worker)) = self.worker.try_update_value(Option::take) {
            worker.terminate();
        }
    }

    fn start(self) {
        self.stop();
        let run = self.runs.get_value() + 1;
        self.runs.set_value(run);
        self.stage.set(Stage::Working);
        spawn_local(async move {
            let is_wanted = move || self.runs.try_get_value() == Some(run);
            let progress = |step| is_wanted().then(|| self.step.set(step)).ok_or_else(String::new);
            let outcome = self.run(&progress).await;
            if is_wanted() {
                self.stop();
                let report = outcome.and_then(|(choices, report)| {
                    self.choices.set(choices);
                    report
                });
                self.stage.set(report.map_or_else(Stage::Failed, Stage::Ready));
            }
        });
    }

    async fn run(self, progress: Progress<'_>) -> Result<Outcome, String> {
        progress("Reading…".into())?;
        let texts = match (self.texts.get_value(), self.source.get_value()) {
            (Some(texts), _) => texts,
            (None, Source::Files(items)) => files::read_relevant(items, progress).await?,
            (None, Source::Pasted(text)) if text.len() > MAX_BYTES => {
                return Err(format!("The text is larger than {} MiB.", MAX_BYTES >> 20));
            }
            (None, Source::Pasted(text)) => vec![(source::name_for(&text).into(), text)],
        };
        progress("Starting the importer…".into())?;
        self.texts.set_value(Some(texts.clone()));
        let worker = reader::spawn()?;
        self.worker.set_value(Some(worker.clone()));
        importer::run(&worker, texts, &self.picks.get_untracked(), progress).await
    }

    fn pick(self, change: Change, value: String) {
        let root = Some(self.choices.read_untracked().root.clone());
        self.picks.update(|picks| {
            picks.root = root;
            change(picks, value);
        });
        self.start();
    }
}

/// Sets one pick, and forgets those that depend on it.
type Change = fn(&mut Picks, String);

fn given(text: String) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

fn pickers(import: Import) -> AnyView {
    let root = menu(
        import,
        ["Root folder", "The top folder"],
        |choices, picks| (picks.root.clone().unwrap_or_else(|| choices.root.clone()), choices.roots.clone()),
        |picks, root| *picks = Picks { root: Some(root), workspace: picks.workspace.take(), ..Picks::default() },
    );
    let var_file = menu(
        import,
        ["Variables file", "Only the automatic ones"],
        |choices, picks| optional(&picks.var_file, &choices.var_files),
        |picks, file| (picks.var_file, picks.cluster, picks.region) = (given(file), None, None),
    );
    let cluster = menu(
        import,
        ["Cluster", ""],
        |choices, picks| (picks.cluster.clone().unwrap_or_else(|| choices.cluster.clone()), choices.clusters.clone()),
        |picks, cluster| (picks.cluster, picks.region) = (Some(cluster), None),
    );
    let region = menu(
        import,
        ["Cluster's region", "Not in the files"],
        |choices, picks| optional(&picks.region, &choices.regions),
        |picks, region| picks.region = given(region),
    );
    block("picks", vec![root, var_file, workspace(import), cluster, region])
}

fn optional(picked: &Option<String>, values: &[String]) -> (String, Vec<String>) {
    (picked.clone().unwrap_or_default(), [&[String::new()], values].concat())
}

/// A drop-down, while there are several values. `blank` stands for the empty one.
fn menu(
    import: Import,
    [label, blank]: [&'static str; 2],
    values: fn(&Choices, &Picks) -> (String, Vec<String>),
    change: Change,
) -> AnyView {
    let now = move || values(&import.choices.read(), &import.picks.read());
    let choice = move |value: &String| Choice::new(value, if value.is_empty() { blank } else { value });
    let menu = move || {
        let (current, values) = now();
        (current, values.iter().map(choice).collect())
    };
    picker(
        label,
        Callback::new(move |()| now().1.len() > 1),
        Callback::new(move |()| select(label, menu, move |value| import.pick(change, value))),
    )
}

fn workspace(import: Import) -> AnyView {
    let change: Change = |picks, name| (picks.workspace, picks.cluster, picks.region) = (given(name), None, None);
    let input = move |()| {
        view! {
            <input type="text" placeholder="default" spellcheck="false" autocomplete="off"
                on:change:target=move |event| import.pick(change, event.target().value()) />
        }
        .into_any()
    };
    picker("Workspace", Callback::new(move |()| import.choices.read().has_workspaces), Callback::new(input))
}

/// The control is kept from run to run, and so keeps the focus.
fn picker(label: &'static str, is_shown: Callback<(), bool>, control: Callback<(), AnyView>) -> AnyView {
    let labelled = move || view! { <label>{span("muted", label)}{control.run(())}</label> }.into_any();
    when(move || is_shown.run(()), labelled)
}

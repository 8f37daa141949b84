//! Both ends of an import in the Web Worker. The request is JSON as bytes, and each [`Message`] is JSON text.

use js_sys::Uint8Array;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wasm_bindgen::JsValue;
use web_sys::Worker;

use super::files::Progress;
use super::{catalogs, reader};
use crate::design::{Path, Step};
use crate::import::{self, Imported, NoteKind, Survey};
use crate::targets::ENTRIES;
use crate::terraform::eval::{Failure, Inputs};

/// What the user has picked. `None` leaves it to the importer.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Picks {
    pub root: Option<String>,
    pub var_file: Option<String>,
    pub workspace: Option<String>,
    pub cluster: Option<String>,
    /// Only where the files name none.
    pub region: Option<String>,
}

/// What there is to pick from. It comes with a failure too, since another pick may succeed.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Choices {
    pub root: String,
    pub roots: Vec<String>,
    pub var_files: Vec<String>,
    pub has_workspaces: bool,
    pub cluster: String,
    pub clusters: Vec<String>,
    /// Empty where the files name the region.
    pub regions: Vec<String>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Report {
    pub document: Value,
    pub lines: Vec<Line>,
}

/// One of the importer's notes.
#[derive(Clone, Deserialize, Serialize)]
pub struct Line {
    kind: u8,
    steps: Vec<Value>,
    pub place: String,
    /// The field as users write it; empty for a note about none.
    pub field: String,
    pub text: String,
}

impl Line {
    pub fn is(&self, kind: NoteKind) -> bool {
        self.kind == kind as u8
    }

    pub fn path(&self) -> Path {
        self.steps.iter().fold(Path::default(), |path, step| match step.as_u64() {
            Some(index) => path.index(index as usize),
            None => path.key(step.as_str().unwrap_or_default()),
        })
    }
}

pub type Outcome = (Choices, Result<Report, String>);

#[derive(Deserialize, Serialize)]
enum Message {
    Step(String),
    Done(Box<Outcome>),
}

/// The caller ends the worker.
pub async fn run(
    worker: &Worker,
    files: Vec<(String, String)>,
    picks: &Picks,
    progress: Progress<'_>,
) -> Result<Outcome, String> {
    let request = json!([files, picks]).to_string();
    reader::send(worker, &Uint8Array::from(request.as_bytes())).await?;
    loop {
        let message = reader::next_message(worker).await.map_err(|_| "The importer stopped without an answer.")?;
        let text = reader::unless_refused(message)?.as_string().unwrap_or_default();
        match serde_json::from_str(&text).map_err(|error| error.to_string())? {
            Message::Step(step) => progress(step)?,
            Message::Done(outcome) => return Ok(*outcome),
        }
    }
}

/// Runs in the worker.
pub async fn answer(request: JsValue) -> JsValue {
    let mut choices = Choices::default();
    let report = imported(&Uint8Array::from(request).to_vec(), &mut choices).await;
    encoded(&Message::Done(Box::new((choices, report))))
}

fn encoded(message: &Message) -> JsValue {
    json!(message).to_string().into()
}

fn announce(step: String) {
    _ = reader::scope().post_message(&encoded(&Message::Step(step)));
}

async fn imported(request: &[u8], choices: &mut Choices) -> Result<Report, String> {
    let (files, picks): (Vec<(String, String)>, Picks) =
        serde_json::from_str(&String::from_utf8_lossy(request)).map_err(|error| error.to_string())?;
    let mut inputs = Inputs { workspace: picks.workspace.clone(), ..Inputs::default() };
    inputs.files.extend(files);
    inputs.var_files.extend(picks.var_file.clone());
    choices.roots = import::root_folders(&inputs);
    choices.has_workspaces = inputs.files.values().any(|text| text.contains("terraform.workspace"));

    // Any target's templates may be read. Their code came with the importers.
    for entry in ENTRIES {
        entry.load().await?;
    }
    announce("Evaluating the configuration…".into());
    let survey = survey(&mut inputs, &picks, &choices.roots);
    (choices.root, choices.var_files) = (inputs.root.clone(), import::var_files(&inputs));
    let mut survey = survey.map_err(|failure| failure.to_string())?;
    (choices.cluster, choices.clusters) = (survey.clusters[survey.chosen].clone(), survey.clusters.clone());

    // Zones are assumed from the region, so an answer for it has to come before the reading.
    survey.region = picks.region.unwrap_or(survey.region);
    announce(format!("Loading the catalogue of {}…", survey.region));
    let catalog = catalogs::load(survey.target, &survey.region).await?;
    announce(format!("Reading the cluster {}…", choices.cluster));
    let report = report(&survey.read(&inputs, &catalog).map_err(|failure| failure.to_string())?);
    if report.lines.iter().any(|line| line.is(NoteKind::Placeholder) && line.field == "region") {
        choices.regions = catalog.cloud.regions.iter().map(|region| region.id.clone()).collect();
    }
    Ok(report)
}

/// Without a pick, the root is the likeliest folder that has a cluster or a faulty line.
fn survey(inputs: &mut Inputs, picks: &Picks, roots: &[String]) -> Result<Survey, Failure> {
    const TRIED: usize = 20;
    let mut attempt = |root: &str| {
        inputs.root = root.into();
        import::survey(inputs, picks.cluster.as_deref())
    };
    if let Some(root) = &picks.root {
        return attempt(root);
    }
    let mut attempts = roots.iter().take(TRIED).map(|root| attempt(root));
    let found = attempts.find(|survey| !matches!(survey, Err(Failure { place: None, .. })));
    found.unwrap_or_else(|| attempt(roots.first().map_or("", String::as_str)))
}

fn report(Imported { design, notes, .. }: &Imported) -> Report {
    let step = |step: &Step| match step {
        Step::Key(key) => Value::from(key.as_str()),
        Step::Index(index) => Value::from(*index),
    };
    let lines = notes.iter().map(|note| Line {
        kind: note.kind as u8,
        steps: note.path.iter().flat_map(Path::steps).map(step).collect(),
        place: note.place.as_ref().map(ToString::to_string).unwrap_or_default(),
        field: note.path.as_ref().map(|path| path.spell(design)).unwrap_or_default(),
        text: note.text.clone(),
    });
    Report { document: design.document().clone(), lines: lines.collect() }
}

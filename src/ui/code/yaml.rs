//! The design's YAML, as a field to type in, with its findings.

use leptos::ev::KeyboardEvent;
use leptos::html::{Pre, Textarea};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::draft::Draft;
use super::line_of;
use super::listing::{self, Shown};
use crate::check::Severity;
use crate::design::Path;
use crate::export::DESIGN_FILE;
use crate::ui::editor::Editor;
use crate::ui::focus;
use crate::ui::problems::headline;
use crate::ui::widgets::SeverityMark;

/// In pixels, as in `style/code.css`.
const LINE_HEIGHT: i32 = 18;

#[wasm_bindgen]
extern "C" {
    /// The one way to put text into a field that its own undo remembers.
    #[wasm_bindgen(js_namespace = document, js_name = execCommand)]
    fn exec_command(command: &str, shows_prompt: bool, text: &str) -> bool;
}

/// What is said about one line, counted from 1.
#[derive(Clone, PartialEq)]
struct Remark {
    line: usize,
    severity: Severity,
    text: String,
}

#[derive(Clone, Copy)]
struct Yaml {
    editor: Editor,
    draft: Draft,
    field: NodeRef<Textarea>,
    caret_line: RwSignal<usize>,
}

#[component]
pub fn YamlEditor(draft: Draft) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let yaml = Yaml { editor, draft, field: NodeRef::new(), caret_line: RwSignal::new(0) };
    untrack(|| draft.follow(editor));
    Effect::new(move || draft.follow(editor));
    let has_pasted = StoredValue::new(false);
    Effect::new(move || {
        let text = draft.text.read();
        if let Some(field) = yaml.field.get().filter(|field| field.value() != *text) {
            let caret = field.selection_start().ok().flatten().unwrap_or_default();
            field.set_value(&text);
            _ = field.set_selection_range(caret, caret);
        }
    });
    Effect::new(move || {
        if let Some(path) = editor.yaml_goal.get().filter(|_| yaml.field.get().is_some()) {
            editor.yaml_goal.set(None);
            yaml.go_to(untrack(|| yaml.lines(&[&path]))[0].unwrap_or(1));
        }
    });
    let pre = NodeRef::<Pre>::new();
    let shown = move || {
        let (text, group) = (draft.text.get(), editor.selected.get().and_then(|index| editor.group(index)));
        Shown { marked: group.and_then(|group| line_of(DESIGN_FILE, &text, &group)), name: DESIGN_FILE.into(), text }
    };
    listing::draw(pre, shown);
    let lines = Memo::new(move |_| draft.text.read().split('\n').count());
    let numbers = move || (1..=lines.get()).map(|line| format!("{line}\n")).collect::<String>();
    let remarks = Memo::new(move |_| yaml.remarks());
    let flag = |Remark { line, severity, text }| {
        view! {
            <span class=format!("flag {}", severity.key()) title=text style=("--number", line.to_string())>
                <SeverityMark severity />
            </span>
        }
    };
    // The worst is drawn last, on top.
    let flags = move || remarks.get().into_iter().rev().map(flag).collect_view();
    view! {
        <div class="yaml">
            <div class="scroll">
                <div class="text">
                    <div class="gutter" aria-hidden="true"><span class="numbers">{numbers}</span>{flags}</div>
                    <pre aria-hidden="true" node_ref=pre></pre>
                    <textarea node_ref=yaml.field aria-label="Design YAML" aria-describedby="yaml-state" wrap="off"
                        spellcheck="false" autocapitalize="off" autocomplete="off"
                        aria-invalid=move || draft.problem.read().is_some().to_string()
                        on:paste=move |_| has_pasted.set_value(true)
                        on:input:target=move |event| {
                            draft.take(editor, event.target().value(), has_pasted.try_update_value(std::mem::take) == Some(true));
                        }
                        on:keydown=move |event| _ = yaml.keep_indent(&event)
                        on:keyup=move |_| yaml.note_caret() on:click=move |_| yaml.note_caret()
                        on:blur=move |_| editor.close_step() />
                </div>
            </div>
            <div id="yaml-state" aria-live="polite"><State yaml remarks /></div>
        </div>
    }
}

/// The lines under the text: the remark at the caret or else the first error, and which file this is.
#[component]
fn State(yaml: Yaml, remarks: Memo<Vec<Remark>>) -> impl IntoView {
    let Draft { problem, agreed, file, .. } = yaml.draft;
    let remark = Memo::new(move |_| {
        let remarks = remarks.read();
        let at_caret = remarks.iter().find(|remark| remark.line == yaml.caret_line.get());
        at_caret.or(remarks.first().filter(|remark| remark.severity == Severity::Error)).cloned()
    });
    let remark_line = move |Remark { line, severity, text }| {
        let discard = move |_| yaml.draft.discard(yaml.editor);
        view! {
            <div class="state">
                <SeverityMark severity />
                <button type="button" class="link" on:click=move |_| yaml.go_to(line)>{text}</button>
                <Show when=move || problem.read().is_some()>
                    <button type="button" class="small" on:click=discard>"Discard"</button>
                </Show>
            </div>
        }
    };
    let is_behind = move || problem.read().is_some() && yaml.draft.applied(yaml.editor) != *agreed.read_value();
    let one_of_several = move || {
        let files = yaml.editor.repository.get()?.files().clone();
        let name = files.label(&file.read_value()).to_owned();
        let text = format!("This is {name}. An export holds the merged design.");
        (files.chain().len() > 1).then(|| view! { <div class="state"><span class="muted">{text}</span></div> })
    };
    view! {
        {move || remark.get().map(remark_line)}
        <Show when=is_behind>
            <div class="state">
                <span class="muted">"The design has changed meanwhile. Once the text is readable, both changes are kept."</span>
            </div>
        </Show>
        {one_of_several}
    }
}

impl Yaml {
    /// Why the text is unreadable, or else the findings.
    fn remarks(self) -> Vec<Remark> {
        if let Some(problem) = self.draft.problem.get() {
            let text = format!("Not applied: {problem}");
            return vec![Remark { line: problem.line().unwrap_or(1), severity: Severity::Error, text }];
        }
        let (findings, cluster) = (self.editor.findings.read(), self.editor.cluster());
        let lines = self.lines(&findings.iter().map(|finding| &finding.path).collect::<Vec<_>>());
        let remark = |(finding, line): (&crate::check::Finding, Option<usize>)| {
            let text = format!("Line {}, {}.", line?, headline(&cluster.design, finding));
            Some(Remark { line: line?, severity: finding.severity, text })
        };
        findings.iter().zip(lines).filter_map(remark).collect()
    }

    /// The line of each field, unless another file gives its value.
    fn lines(self, paths: &[&Path]) -> Vec<Option<usize>> {
        let layers = paths.first().and_then(|_| self.draft.files(self.editor).layers().ok());
        let line = |path: &&Path| {
            let place = layers.as_ref()?.locate(path);
            place.line.filter(|_| place.source.name == *self.draft.file.read_value())
        };
        paths.iter().map(line).collect()
    }

    fn before_caret(self) -> Option<String> {
        let field = self.field.try_get_untracked()??;
        let units: Vec<_> = field.value().encode_utf16().take(field.selection_start().ok()?? as usize).collect();
        Some(String::from_utf16_lossy(&units))
    }

    fn line_at_caret(self) -> Option<usize> {
        Some(self.before_caret()?.split('\n').count())
    }

    fn note_caret(self) {
        self.caret_line.set(self.line_at_caret().unwrap_or(0));
    }

    fn go_to(self, line: usize) {
        let text = self.draft.text.get_untracked();
        let start: usize = text.split_inclusive('\n').take(line - 1).map(|line| line.encode_utf16().count()).sum();
        if let Some(field) = self.field.get_untracked() {
            _ = field.set_selection_range(start as u32, start as u32);
            _ = field.focus();
            if let Some(scroller) = focus::find(".yaml .scroll") {
                scroller.set_scroll_top(LINE_HEIGHT * line as i32 - scroller.client_height() / 2);
            }
            self.note_caret();
        }
    }

    /// Enter starts the next line under this one's first key. Tab is left alone, so that the focus can move on.
    fn keep_indent(self, event: &KeyboardEvent) -> Option<()> {
        let before = (event.key() == "Enter" && !event.is_composing()).then(|| self.before_caret())??;
        let line = before.rsplit('\n').next()?;
        let indent = line.len() - line.trim_start_matches([' ', '-']).len() + if line.ends_with(':') { 2 } else { 0 };
        exec_command("insertText", false, &format!("\n{}", " ".repeat(indent))).then(|| event.prevent_default())?;
        // The field grows only once the new line is drawn, too late for the browser to follow the caret.
        request_animation_frame(move || _ = self.show_new_line());
        Some(())
    }

    fn show_new_line(self) -> Option<()> {
        let (scroller, line) = (focus::find(".yaml .scroll")?, self.line_at_caret()? as i32);
        let least = LINE_HEIGHT * (line + 1) - scroller.client_height();
        scroller.set_scroll_top(scroller.scroll_top().max(least).min(LINE_HEIGHT * (line - 1)));
        scroller.set_scroll_left(0);
        Some(())
    }
}

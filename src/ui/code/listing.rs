//! A highlighted file. It is drawn in blocks of lines, and an edit redraws only the lines that it changes.

use std::iter::successors;

use leptos::html::Pre;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::highlight;

const BLOCK_LINES: usize = 24;

#[derive(Clone, PartialEq)]
pub struct Shown {
    pub name: String,
    pub text: String,
    /// The line to mark, counted from 0.
    pub marked: Option<usize>,
}

struct Block {
    text: String,
    lines: usize,
    /// What the element shows: the file's name and the marked line of this block.
    drawn: Option<(String, Option<usize>)>,
    element: HtmlElement,
}

impl Block {
    fn replace_text(&mut self, lines: &[&str]) {
        let text = lines.concat();
        match self.drawn.as_ref().filter(|_| lines.len() == self.lines) {
            Some((name, marked)) => {
                let elements = successors(self.element.first_element_child(), Element::next_element_sibling);
                for (at, ((old, new), element)) in self.text.lines().zip(text.lines()).zip(elements).enumerate() {
                    if old != new {
                        element.set_inner_html(&highlight::line(name, new, *marked == Some(at)));
                    }
                }
            }
            None => self.drawn = None,
        }
        (self.text, self.lines) = (text, lines.len());
    }

    fn paint(&mut self, name: &str, marked: Option<usize>) {
        if self.drawn.as_ref().is_none_or(|drawn| drawn.0 != name || drawn.1 != marked) {
            let line = |(at, line)| ["<span>", &highlight::line(name, line, marked == Some(at)), "</span>"].concat();
            self.element.set_inner_html(&self.text.lines().enumerate().map(line).collect::<String>());
            let columns = self.text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
            for (property, count) in [("--lines", self.lines), ("--columns", columns)] {
                _ = HtmlElement::style(&self.element).set_property(property, &count.to_string());
            }
            self.element.set_class_name(if marked.is_some() { "marked" } else { "" });
            self.drawn = Some((name.into(), marked));
        }
    }
}

/// Fills `pre`, and keeps it in step with `shown`.
pub fn draw(pre: NodeRef<Pre>, shown: impl Fn() -> Shown + 'static) {
    Effect::new(move |blocks: Option<Vec<Block>>| {
        let (shown, mut blocks) = (shown(), blocks.unwrap_or_default());
        if let Some(pre) = pre.get() {
            replace_changed(&pre, &mut blocks, &shown.text);
            paint(&mut blocks, &shown);
        }
        blocks
    });
}

fn replace_changed(pre: &Element, blocks: &mut Vec<Block>, text: &str) -> Option<()> {
    let (mut start, mut end, mut changed) = (0, blocks.len(), text);
    while let Some(block) = blocks.get(start).filter(|block| block.text.ends_with('\n'))
        && let Some(rest) = changed.strip_prefix(&block.text)
    {
        (start, changed) = (start + 1, rest);
    }
    while let Some(block) = blocks[start..end].last()
        && let Some(rest) = changed.strip_suffix(&block.text).filter(|rest| rest.is_empty() || rest.ends_with('\n'))
    {
        (end, changed) = (end - 1, rest);
    }
    let lines: Vec<_> = changed.split_inclusive('\n').collect();
    // Even shares, so that typing leaves no trail of tiny blocks.
    let share = lines.len().div_ceil(lines.len().div_ceil(BLOCK_LINES).max(1)).max(1);
    for lines in lines.chunks(share) {
        if start == end {
            let element: HtmlElement = document().create_element("span").ok()?.unchecked_into();
            pre.insert_before(&element, blocks.get(end).map(|next| next.element.as_ref())).ok()?;
            blocks.insert(end, Block { text: String::new(), lines: 0, drawn: None, element });
            end += 1;
        }
        blocks[start].replace_text(lines);
        start += 1;
    }
    blocks.drain(start..end).for_each(|block| block.element.remove());
    Some(())
}

fn paint(blocks: &mut [Block], shown: &Shown) {
    let mut first = 0;
    for block in blocks {
        let marked = shown.marked.and_then(|line| line.checked_sub(first)).filter(|line| *line < block.lines);
        block.paint(&shown.name, marked);
        first += block.lines;
    }
}

//! Titled tables with remarks, printed as Markdown or as plain text.

#[cfg(not(target_arch = "wasm32"))]
use crate::text::flattened;
use crate::text::markdown as escaped;

pub struct Sheet {
    pub title: String,
    pub sections: Vec<Section>,
}

pub struct Section {
    title: String,
    tables: Vec<Table>,
    remarks: Vec<String>,
}

/// The first row is the header.
pub type Table = Vec<Vec<String>>;

pub fn header(names: &[&str]) -> Table {
    vec![names.iter().map(|name| (*name).to_owned()).collect()]
}

impl Section {
    pub fn new(title: &str, tables: Vec<Table>, remarks: Vec<String>) -> Self {
        Self { title: title.into(), tables, remarks }
    }
}

impl Sheet {
    pub fn markdown(&self) -> String {
        let mut out = format!("# {}\n", escaped(&self.title));
        for Section { title, tables, remarks } in &self.sections {
            out += &format!("\n## {}\n", escaped(title));
            for table in tables {
                out.push('\n');
                for (position, row) in table.iter().enumerate() {
                    out += &format!("| {} |\n", row.iter().map(|cell| escaped(cell)).collect::<Vec<_>>().join(" | "));
                    if position == 0 {
                        out += &format!("|{}\n", "---|".repeat(row.len()));
                    }
                }
            }
            for remark in remarks {
                // It may start with a user's name for something, which must open no heading or list.
                let guard = if remark.starts_with(['#', '-', '+', '_', '~', '=']) { "\\" } else { "" };
                out += &format!("\n{guard}{}\n", escaped(remark));
            }
        }
        out
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn text(&self) -> String {
        let lines = |table: &Table| {
            let width = |column: usize| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(60);
            let widths: Vec<_> = (0..table[0].len()).map(width).collect();
            let line = |row: &Vec<String>| {
                let cells = row.iter().zip(&widths).map(|(cell, width)| format!("  {:width$}", flattened(cell)));
                format!("{}\n", cells.collect::<String>().trim_end())
            };
            table.iter().map(line).collect::<String>()
        };
        let mut out = flattened(&self.title) + "\n";
        for Section { title, tables, remarks } in &self.sections {
            let remarks: String = remarks.iter().map(|remark| format!("  {}\n", flattened(remark))).collect();
            let parts: Vec<_> = tables.iter().map(lines).chain([remarks]).filter(|part| !part.is_empty()).collect();
            out += &format!("\n{}\n{}", flattened(title), parts.join("\n"));
        }
        out
    }
}

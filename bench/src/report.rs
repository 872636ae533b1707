//! What the works found, as JSON and as tables.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::level::Level;
use crate::library::Library;
use crate::options::Options;
use crate::summary;
use crate::timing::geometric_mean;

/// The results so far. Works write their figures into the JSON, and draw tables from there.
pub struct Report {
    pub json: Value,
    libraries: Vec<Library>,
    /// The tables that sum the run up, and then the rest.
    summaries: Vec<Table>,
    tables: Vec<Table>,
    faults: Vec<String>,
}

/// A table whose first row is its header.
pub struct Table {
    pub title: String,
    pub rows: Vec<Vec<String>>,
}

impl Report {
    pub fn new(options: &Options, levels: &[Level]) -> Self {
        let level = |l: &Level| json!({ "name": l.name, "triangles": l.scene.faces.len() });
        let json = json!({
            "build": options.build(),
            "processor": processor(),
            "rounds": options.rounds,
            "steps": options.steps,
            "casts": options.casts,
            "seed": options.seed,
            "levels": levels.iter().map(level).collect::<Vec<_>>(),
            "speedup": {},
        });
        let libraries = options.libraries.clone();
        Self { json, libraries, summaries: Vec::new(), tables: Vec::new(), faults: Vec::new() }
    }

    /// The JSON of the level with this index. A library's figures go under `[work][library]`.
    pub fn level(&mut self, index: usize) -> &mut Value {
        &mut self.json["levels"][index]
    }

    /// Records `speedup.WORK` and `speedup.WORK_fixed`, for each level and over all of them: the
    /// fastest peer's `time` in `work`, divided by Jostle's. One that lacks a side is left out.
    pub fn speedup(&mut self, work: &str, time: &str) {
        let sides =
            [(Library::Jostle, work.into()), (Library::JostleFixed, format!("{work}_fixed"))];
        for (jostle, name) in sides {
            let mut ratios = Vec::new();
            for level in self.json["levels"].as_array_mut().into_iter().flatten() {
                let time = |library: &Library| level[work][library.key()][time].as_f64();
                let peers = self.libraries.iter().filter(|library| library.is_peer());
                if let (Some(peer), Some(own)) =
                    (peers.filter_map(time).reduce(f64::min), time(&jostle))
                {
                    level["speedup"][&name] = json!(peer / own);
                    ratios.push(peer / own);
                }
            }
            if !ratios.is_empty() {
                self.json["speedup"][&name] = json!(geometric_mean(&ratios));
            }
        }
    }

    /// Adds a table with a row for each level and a column for each library that did `work`.
    /// `cell` is given that library's figures.
    pub fn tabulate(&mut self, title: &str, work: &str, cell: impl Fn(&Value) -> String) {
        let took_part = |library: &&Library| !self.json["levels"][0][work][library.key()].is_null();
        let libraries: Vec<_> = self.libraries.iter().filter(took_part).copied().collect();
        let columns: Vec<_> = libraries.iter().map(|library| library.title()).collect();
        self.tabulate_columns(title, &columns, |level| {
            libraries.iter().map(|library| cell(&level[work][library.key()])).collect()
        });
    }

    /// Adds a table with a row for each level. `cells` is given that level's JSON.
    pub fn tabulate_columns(
        &mut self,
        title: &str,
        columns: &[impl ToString],
        cells: impl Fn(&Value) -> Vec<String>,
    ) {
        if !columns.is_empty() {
            let mut rows = vec![row("Level", columns.iter().map(ToString::to_string))];
            rows.extend(self.level_rows(cells));
            self.add_table(Table { title: title.into(), rows });
        }
    }

    pub fn add_table(&mut self, table: Table) {
        self.tables.push(table);
    }

    pub fn add_summary(&mut self, table: Table) {
        self.summaries.push(table);
    }

    /// Notes a wrong result. The run goes on, and fails at its end.
    pub fn fault(&mut self, fault: String) {
        self.faults.push(fault);
    }

    pub fn verdict(&self) -> Result<()> {
        ensure!(self.faults.is_empty(), "{}", self.faults.join("; "));
        Ok(())
    }

    pub fn print(&self, options: &Options) {
        if options.json {
            return println!("{:#}", self.json);
        }
        let Options { rounds, steps, casts, seed, .. } = options;
        let (processor, build) = (processor(), options.build());
        let conditions = format!(
            "{processor}, {build} build; rounds {rounds}, steps {steps}, casts {casts}, seed {seed}."
        );
        let first = [summary::speedups(&self.json), summary::crowds(&self.json, &self.libraries)];
        let summaries = first.iter().flatten().chain(&self.summaries);
        if !options.markdown {
            println!("{conditions}");
            return self.tables.iter().chain(summaries).for_each(|table| table.print(false));
        }
        println!("<!-- summary -->\n{conditions}");
        summaries.for_each(|table| table.print(true));
        println!("\n<!-- details -->\n{conditions}");
        self.tables.iter().for_each(|table| table.print(true));
        if let Some(item) = summary::readme(&self.json) {
            println!("\n<!-- readme -->\n{item}");
        }
    }

    fn level_rows(&self, cells: impl Fn(&Value) -> Vec<String>) -> Vec<Vec<String>> {
        let levels = self.json["levels"].as_array().into_iter().flatten();
        levels.map(|level| row(level["name"].as_str().unwrap_or_default(), cells(level))).collect()
    }
}

impl Table {
    fn print(&self, markdown: bool) {
        let escape = |cell: &String| if markdown { cell.replace('|', "\\|") } else { cell.clone() };
        let width =
            |i: usize| self.rows.iter().map(|row| row[i].chars().count()).max().unwrap_or(0);
        println!("\n{}{}\n", if markdown { "### " } else { "" }, self.title);
        for (number, row) in self.rows.iter().enumerate() {
            let cells = row.iter().map(escape).enumerate().map(|(i, cell)| match i {
                0 => format!("{cell:<0$}", width(i)),
                _ => format!("{cell:>0$}", width(i)),
            });
            let cells: Vec<_> = cells.collect();
            if markdown {
                println!("| {} |", cells.join(" | "));
            } else {
                println!("{}", cells.join("   "));
            }
            if markdown && number == 0 {
                println!("| --- |{}", " ---: |".repeat(row.len() - 1));
            }
        }
    }
}

/// A number to three significant digits, or whole if it is larger.
pub fn figure(value: &Value) -> String {
    match value.as_f64() {
        None => "-".into(),
        Some(x) if x >= 99.95 => format!("{x:.0}"),
        Some(x) if x >= 9.995 => format!("{x:.1}"),
        Some(x) => format!("{x:.2}"),
    }
}

pub fn row(name: &str, cells: impl IntoIterator<Item = String>) -> Vec<String> {
    [name.to_owned()].into_iter().chain(cells).collect()
}

fn processor() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let name = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    name.map_or(std::env::consts::ARCH, |(_, name)| name.trim()).into()
}

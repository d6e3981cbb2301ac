//! Runs the parts, and turns their findings into files.

use std::path::{Path, PathBuf};

use noisy_newton_files::{self as files, Format, Staging};
use noisy_newton_plot::Figure;
use noisy_newton_report::reproduction_page;
use noisy_newton_study::Monitor;
use noisy_newton_tables::{Table, TableError, round_to_digits};
use rayon::prelude::*;
use serde_json::Value;

use crate::error::Result;
use crate::findings::{DIGITS, Findings};
use crate::part::{Context, Part};
use crate::{ReproduceError, ledger, observed, parts, staleness};

const FIGURES: &str = "figures";
const RESULTS: &str = "data/results";
const LEDGER: &str = "data/results/claims.csv";
const PAGE: &str = "figures/index.html";

/// What to reproduce, and where.
#[derive(Clone, Debug)]
pub struct Request {
    /// The papers, parts or figures to run; everything if empty.
    pub only: Vec<String>,
    /// The folder that holds, or is to hold, `figures/` and `data/results/`.
    pub folder: PathBuf,
    /// A folder of trial tables, each named after a built-in design.
    pub data: Option<PathBuf>,
    /// The source of all randomness.
    pub seed: u64,
}

/// Finished results, not yet saved.
pub struct Reproduction {
    folder: PathBuf,
    /// Whether every part was run.
    whole: bool,
    figures: Vec<Figure>,
    /// Every file but the PNGs, by its path within the folder.
    texts: Vec<(String, Vec<u8>)>,
    counts: Table,
}

impl Reproduction {
    /// Runs the requested parts. The ledger and the page keep what is saved of the other parts.
    pub fn run(request: &Request, monitor: &dyn Monitor) -> Result<Self> {
        let chosen = choose(&request.only)?;
        let data = request.data.as_ref().map(|folder| observed::read(folder, monitor));
        let context = Context { seed: request.seed, data: data.transpose()?.unwrap_or_default() };
        monitor.begin("reproducing", chosen.len());
        let run = |part: &Part| {
            let mut findings = Findings::new(*part);
            (part.run)(&context, &mut findings)?;
            findings.check_complete()?;
            monitor.advance(1);
            Ok(findings)
        };
        let findings: Vec<Findings> =
            chosen.par_iter().with_max_len(1).map(run).collect::<Result<_>>()?;

        let mut texts = Vec::new();
        let mut figures = Vec::new();
        for figure in findings.iter().flat_map(|findings| &findings.figures) {
            // Drawing from the rounded series keeps the last bits of a result out of the picture.
            let series = series_of(figure)?;
            let figure = figure_of(&figure.id, &series)?;
            texts.extend([
                (series_path(&figure.id), series),
                (format!("{FIGURES}/{}.svg", figure.id), figure.svg()?.into_bytes()),
            ]);
            figures.push(figure);
        }
        for (name, table) in findings.iter().flat_map(|findings| &findings.tables) {
            texts.push((format!("{RESULTS}/{name}.csv"), files::render(table, Format::Csv)?));
        }

        let whole = chosen.len() == parts().len();
        let saved = request.folder.join(LEDGER);
        let saved = (!whole && saved.exists()).then(|| files::read(&saved)).transpose()?;
        let entries: Vec<_> = findings.iter().flat_map(|findings| &findings.entries).collect();
        let ledger = ledger::table(&entries, saved.as_ref());
        let counts = ledger::counts(&ledger)?;
        let page = reproduction_page(&gallery(&figures, &request.folder)?, &counts, &ledger);
        texts.extend([
            (LEDGER.into(), files::render(&ledger, Format::Csv)?),
            (PAGE.into(), page.into_bytes()),
        ]);
        Ok(Self { folder: request.folder.clone(), whole, figures, texts, counts })
    }

    /// The number of claims of each paper, by verdict.
    pub fn counts(&self) -> &Table {
        &self.counts
    }

    /// The page that shows everything, once saved.
    pub fn page(&self) -> PathBuf {
        self.folder.join(PAGE)
    }

    /// Writes every file, or none.
    pub fn save(&self, monitor: &dyn Monitor) -> Result<()> {
        monitor.begin("drawing", self.figures.len());
        let draw =
            |figure: &Figure| Ok((png_path(figure), figure.png().inspect(|_| monitor.advance(1))?));
        let pictures: Vec<_> =
            self.figures.par_iter().with_max_len(1).map(draw).collect::<Result<_>>()?;
        let mut staging = Staging::default();
        for (path, bytes) in self.texts.iter().chain(&pictures) {
            staging.add(&self.folder.join(path), bytes)?;
        }
        Ok(staging.commit()?)
    }

    /// Fails if the saved files differ from these by more than another CPU's rounding would.
    pub fn check(&self) -> Result<()> {
        let saved = |path: &str| std::fs::read(self.folder.join(path));
        let mut complaints: Vec<String> = Vec::new();
        for (path, fresh) in &self.texts {
            let complaint = saved(path)
                .map_or(Some("missing".into()), |saved| staleness::difference(path, &saved, fresh));
            complaints.extend(complaint.map(|complaint| format!("{path}: {complaint}")));
        }
        let pictures: Vec<String> = self.figures.iter().map(png_path).collect();
        complaints.extend(
            pictures
                .iter()
                .filter(|path| saved(path).is_err())
                .map(|path| format!("{path}: missing")),
        );
        if self.whole {
            let made: Vec<PathBuf> = self
                .texts
                .iter()
                .map(|(path, _)| path)
                .chain(&pictures)
                .map(|path| self.folder.join(path))
                .collect();
            let present = [FIGURES, RESULTS]
                .into_iter()
                .flat_map(|folder| staleness::files_in(&self.folder.join(folder)));
            complaints.extend(
                present
                    .filter(|path| !made.contains(path))
                    .map(|path| format!("{}: no longer made; delete it", path.display())),
            );
        }
        if complaints.is_empty() { Ok(()) } else { Err(ReproduceError::Stale(complaints)) }
    }
}

fn choose(only: &[String]) -> Result<Vec<Part>> {
    if let Some(id) = only.iter().find(|id| !parts().iter().any(|part| part.answers_to(id))) {
        return Err(ReproduceError::UnknownPart {
            id: id.clone(),
            parts: parts().iter().map(|part| part.id).collect(),
        });
    }
    Ok(parts()
        .into_iter()
        .filter(|part| only.is_empty() || only.iter().any(|id| part.answers_to(id)))
        .collect())
}

fn series_path(id: &str) -> String {
    format!("{RESULTS}/{id}.json")
}

fn png_path(figure: &Figure) -> String {
    format!("{FIGURES}/{}.png", figure.id)
}

fn series_of(figure: &Figure) -> Result<Vec<u8>> {
    fn round(value: &mut Value) {
        match value {
            Value::Number(number) if number.is_f64() => {
                *value = number.as_f64().map(|x| round_to_digits(x, DIGITS - 1)).into()
            }
            Value::Array(items) => items.iter_mut().for_each(round),
            Value::Object(fields) => fields.values_mut().for_each(round),
            _ => {}
        }
    }
    let mut value =
        serde_json::to_value(figure).map_err(|error| TableError::new(&figure.id, error))?;
    round(&mut value);
    Ok(format!("{value}\n").into_bytes())
}

fn figure_of(id: &str, series: &[u8]) -> Result<Figure> {
    Ok(serde_json::from_slice(series).map_err(|error| TableError::new(series_path(id), error))?)
}

/// Every figure that is fresh or saved, by paper and then by name.
fn gallery(fresh: &[Figure], folder: &Path) -> Result<Vec<Figure>> {
    let mut gallery = Vec::new();
    for paper in parts().chunk_by(|a, b| a.paper() == b.paper()) {
        let mut ids: Vec<String> = paper.iter().flat_map(Part::figure_ids).collect();
        ids.sort();
        for id in ids {
            if let Some(figure) = fresh.iter().find(|figure| figure.id == id) {
                gallery.push(figure.clone());
            } else if let Ok(series) = std::fs::read(folder.join(series_path(&id))) {
                gallery.push(figure_of(&id, &series)?);
            }
        }
    }
    Ok(gallery)
}

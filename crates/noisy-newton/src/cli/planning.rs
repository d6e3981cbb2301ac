//! The commands `design` and `experiment`.

use std::path::Path;

use clap::Args;
use noisy_newton_experiments::designs;
use noisy_newton_files::Staging;
use noisy_newton_report::BrowserStudy;
use noisy_newton_study::planning::{Power, Ranges, Search};
use noisy_newton_tables::{Column, Table};

use super::args::{assignment, range};
use super::settings::Populations;
use super::simulations::Sample;
use super::{Context, Result};

/// The sample size that a design file gets if none reaches the target.
const FALLBACK_PARTICIPANTS: usize = 20;
/// The most trials, over all participants, that a browser is given.
const MOST_SHOWN: usize = 200_000;

#[derive(Debug, Args)]
pub struct Planning {
    #[command(flatten)]
    populations: Populations,
    /// What a display allows, as NAME=LO:HI or NAME=VALUE [default: the 2013 paper's ranges]
    #[arg(long, value_name = "NAME=LO:HI", value_parser = extent)]
    range: Vec<(String, [f64; 2])>,
    /// How many displays to choose
    #[arg(long, value_name = "N", default_value_t = 24)]
    displays: usize,
    /// The trials of each participant
    #[arg(long, value_name = "N", default_value_t = 240)]
    trials: usize,
    /// The share of studies in which the true model should win
    #[arg(long, value_name = "P", default_value_t = 0.9)]
    target: f64,
    /// How many people to simulate from each model; samples of up to half as many are tried
    #[arg(long, value_name = "N", default_value_t = 200)]
    pool: usize,
    /// Also find how many participants this design would need
    #[arg(long, value_name = "DESIGN")]
    pub against: Vec<String>,
}

fn extent(text: &str) -> std::result::Result<(String, [f64; 2]), &'static str> {
    let (name, ends) = assignment(text)?;
    Ok((name, ends.parse().map_or_else(|_| range(&ends), |value| Ok([value; 2]))?))
}

impl Planning {
    pub fn run(&self, out: Option<&Path>, context: &Context) -> Result<Table> {
        let (out, session) =
            (out.ok_or("design needs --out, for the design file")?, context.session);
        let mut designs = Vec::new();
        for name in &self.against {
            let design = designs::load(name)?;
            if design.task != session.task {
                return Err(
                    format!("--against {name}: that design needs --task {}", design.task).into()
                );
            }
            designs.push((name.as_str(), design));
        }
        let populations = &self.populations.resolve(session.task, context)?;
        let power =
            Power { populations, target: self.target, pool: self.pool, trials: self.trials };
        power.check()?;
        let ranges = Ranges::new(session.task, &self.range)?;
        let chosen = Search { populations, ranges, displays: self.displays, trials: self.trials }
            .run(session)?;
        designs.insert(0, ("chosen", chosen.design()?));

        let (mut table, mut sizes) = (Table::default(), Vec::new());
        for (name, design) in designs {
            let (mut rows, enough) = power.of(&design, session)?;
            rows.insert(0, Column::new("design", vec![name.into(); rows.len()]));
            table.append(rows);
            sizes.push(enough);
        }
        if sizes[0].is_none() {
            session.monitor.note(&format!("half the --pool is too few people for the target, so the file says {FALLBACK_PARTICIPANTS}; try more --trials or a wider --range"));
        }
        Staging::replace(out, chosen.file(sizes[0].unwrap_or(FALLBACK_PARTICIPANTS)).as_bytes())?;
        Ok(table)
    }
}

/// Writes the study, and lists its files.
pub fn experiment(sample: &Sample, out: Option<&Path>, context: &Context) -> Result<Table> {
    let (folder, design) =
        (out.ok_or("experiment needs --out, for the study's folder")?, sample.design(context)?);
    if design.trials_each()?.saturating_mul(design.participants) > MOST_SHOWN {
        return Err(format!(
            "{}: a study may have at most {MOST_SHOWN} trials in all",
            sample.design
        )
        .into());
    }
    let trials = &design.trials(design.participants, context.session.seed)?;
    let study =
        BrowserStudy { title: &design.title, task: design.task, scale: design.scale, trials };
    let (mut staging, mut table) = (Staging::default(), Table::with_columns(["file"]));
    for (name, text) in study.files()? {
        let path = folder.join(name);
        // People edit their instructions, and a running study must keep its lists.
        if std::fs::read(&path).is_ok_and(|old| old != text.as_bytes()) {
            return Err(format!(
                "{} exists and differs; name another folder, or remove it",
                path.display()
            )
            .into());
        }
        staging.add(&path, text.as_bytes())?;
        table.push([path.display().to_string().into()]);
    }
    staging.commit()?;
    context
        .session
        .monitor
        .note(&format!("run `npm install` in {}, then open its index.html", folder.display()));
    Ok(table)
}

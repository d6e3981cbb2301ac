//! The participants of an experiment: the user's, or else simulated ones.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use noisy_newton_observer::{Model, Task};
use noisy_newton_study::{
    Contest, Monitor, Reading, SIMULATED_FROM, Session, Trials, compare, simulate,
};
use noisy_newton_tables::{Group, PARTICIPANT, Table, TableError};

use crate::designs::{self, BUILT_IN};
use crate::error::Result;
use crate::part::Context;
use crate::staleness::files_in;

/// Reads each table in `folder` that is named after a design, as `paper/name.csv` or `paper-name.csv`.
pub fn read(folder: &Path, monitor: &dyn Monitor) -> Result<BTreeMap<&'static str, Trials>> {
    let mut data = BTreeMap::new();
    for path in files_in(folder) {
        let stem = path
            .strip_prefix(folder)
            .unwrap_or(&path)
            .with_extension("")
            .to_string_lossy()
            .replace(['/', '\\'], "-");
        let Some((name, _)) = BUILT_IN
            .into_iter()
            .find(|(name, _)| name.replace('/', "-").eq_ignore_ascii_case(&stem))
        else {
            monitor
                .note(&format!("{} is not named after a design, and is not used", path.display()));
            continue;
        };
        let (design, table) = (designs::load(name)?, noisy_newton_files::read(&path)?);
        table.require(PARTICIPANT)?;
        let reading = Reading { scale: design.scale, ..Reading::default() };
        if data
            .insert(
                name,
                Trials::new(table, reading, Session { task: design.task, seed: 0, monitor })?,
            )
            .is_some()
        {
            return Err(TableError::new(
                path.display(),
                format!("another file is also named after {name}"),
            )
            .into());
        }
    }
    if data.is_empty() {
        let names = BUILT_IN.map(|(name, _)| format!("{name}.csv")).join(", ");
        return Err(TableError::new(
            format!("--data {}", folder.display()),
            format!("found none of {names}"),
        )
        .into());
    }
    Ok(data)
}

/// The trials of one experiment.
pub struct Participants<'a> {
    pub trials: Cow<'a, Trials>,
}

impl Context {
    /// The user's participants in an experiment, if there are any.
    pub fn observed(&self, design: &str) -> Option<Participants<'_>> {
        self.data.get(design).map(|trials| Participants { trials: Cow::Borrowed(trials) })
    }

    /// As many participants as the paper had, simulated from `model`.
    pub fn simulated(&self, design: &str, model: &Model) -> Result<Participants<'_>> {
        let design = designs::load(design)?;
        let session = self.session(design.task);
        let table = simulate(&design, model, design.participants, session)?;
        let reading = Reading { scale: design.scale, ..Reading::default() };
        Ok(Participants { trials: Cow::Owned(Trials::new(table, reading, session)?) })
    }

    pub fn observed_or_simulated(&self, design: &str, model: &Model) -> Result<Participants<'_>> {
        self.observed(design).map_or_else(|| self.simulated(design, model), Ok)
    }

    /// The models' ranking by AIC on these participants.
    pub fn ranking(
        &self,
        participants: &Participants,
        task: Task,
        models: &[Model],
    ) -> Result<Table> {
        let (mut trials, contest) =
            (participants.trials.clone().into_owned(), Contest::pooled(models));
        Ok(compare(&mut trials, &contest, self.session(task))?.ranking())
    }
}

impl Participants<'_> {
    /// Whether a model made the trials, even if the user supplied them.
    pub fn are_simulated(&self) -> bool {
        self.trials.table().find(SIMULATED_FROM).is_some()
    }

    /// What a panel calls them.
    pub fn title(&self) -> &'static str {
        if self.are_simulated() { "Simulated" } else { "People" }
    }

    /// What a figure of them says beneath its legend.
    pub fn footnote(&self) -> String {
        let count = self.people().len();
        if self.are_simulated() {
            format!(
                "Simulated: {count} participants made by a model, not people. Bars are ±1 standard error."
            )
        } else {
            format!(
                "People: the {count} participants whose data were supplied. Bars are ±1 standard error."
            )
        }
    }

    /// Each participant's rows.
    pub fn people(&self) -> Vec<Group> {
        self.trials.people(&(0..self.trials.table().len()).collect::<Vec<_>>())
    }
}

/// The place among `levels` of each row's value in a column, which may be a derived one.
/// A value that is not one of them, to within rounding, is not from this experiment.
pub fn levels_of(table: &Table, name: &str, levels: &[f64]) -> Result<Vec<usize>> {
    let mut table = table.clone();
    noisy_newton_tables::derive(&mut table, name)?;
    let column = table.require(name)?;
    let place = |row: usize| {
        let value = table.number(column, row)?;
        let found =
            levels.iter().position(|level| (value - level).abs() <= 0.012 + 0.025 * level.abs());
        found.ok_or_else(|| {
            table.complain(row, column, format!("the experiment has no level {value}"))
        })
    };
    Ok((0..table.len()).map(place).collect::<std::result::Result<_, _>>()?)
}

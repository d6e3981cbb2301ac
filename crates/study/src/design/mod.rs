//! Experimental designs, read from TOML. `docs/designs.md` describes the format.

mod display;
mod levels;

use indexmap::IndexMap;
use noisy_newton_observer::{Stream, Task, stream};
use noisy_newton_tables::{self as tables, Cell, Column, PARTICIPANT, Table};
use rand::seq::SliceRandom;
use serde::Deserialize;

use self::display::Row;
use self::levels::Levels;
use crate::StudyError;

/// The version of the design format that this release reads.
const FORMAT: u32 = 1;
/// The most trials, over all participants, that a design may make.
pub const MOST_TRIALS: usize = 5_000_000;
/// How often a trial is drawn again before its limits are taken to be out of reach.
const MOST_REDRAWS: usize = 10_000;

type Variables = IndexMap<String, Levels>;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: u32,
    title: String,
    task: String,
    participants: usize,
    repetitions: usize,
    scale: Option<[f64; 2]>,
    #[serde(default)]
    crossed: Variables,
    #[serde(default)]
    drawn: Variables,
    #[serde(default)]
    kind: Vec<Variables>,
    #[serde(default)]
    group: Vec<Variables>,
    #[serde(default)]
    limits: IndexMap<String, [f64; 2]>,
}

/// Which displays each participant sees.
#[derive(Clone, Debug)]
pub struct Design {
    /// What the design is called. It also names the design's random streams.
    pub title: String,
    /// The question that participants answer.
    pub task: Task,
    /// How many took part.
    pub participants: usize,
    /// How often each participant sees each kind of trial with each combination of crossed variables.
    pub repetitions: usize,
    /// The ends of the rating scale; `None` for binary answers.
    pub scale: Option<[f64; 2]>,
    name: String,
    file: File,
}

impl Design {
    /// Reads the contents of the design file called `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self, StudyError> {
        let complain = |problem: String| StudyError::Design { name: name.into(), problem };
        let mut file: File = toml::from_str(text).map_err(|error| complain(error.to_string()))?;
        if file.format != FORMAT {
            return Err(complain(format!(
                "the design has format {}, but this release reads format {FORMAT}",
                file.format
            )));
        }
        for sets in [&mut file.kind, &mut file.group].into_iter().filter(|sets| sets.is_empty()) {
            sets.push(Variables::new());
        }
        let File { title, participants, repetitions, scale, .. } = file.clone();
        let task = file.task.parse().map_err(|error| complain(format!("{error}")))?;
        let design =
            Self { title, task, participants, repetitions, scale, name: name.into(), file };
        for (group, kind) in design.branches() {
            let variables = design.file.crossed.iter().chain(design.drawn(group, kind));
            variables.clone().try_for_each(|(name, levels)| {
                levels.check().map_err(|problem| complain(format!("{name}: {problem}")))
            })?;
            display::check_names(variables.map(|(name, _)| name.as_str())).map_err(complain)?;
        }
        design.trials_each()?;
        Ok(design)
    }

    fn complain(&self, problem: impl ToString) -> StudyError {
        StudyError::Design { name: self.name.clone(), problem: problem.to_string() }
    }

    /// Each group of participants with each kind of trial.
    fn branches(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.file.group.len())
            .flat_map(|group| (0..self.file.kind.len()).map(move |kind| (group, kind)))
    }

    fn drawn(&self, group: usize, kind: usize) -> impl Iterator<Item = (&String, &Levels)> + Clone {
        self.file.drawn.iter().chain(&self.file.group[group]).chain(&self.file.kind[kind])
    }

    /// The product of `factors` and the variables' numbers of levels, if that is within the limit.
    fn count<'a>(
        &self,
        factors: &[usize],
        variables: impl IntoIterator<Item = (&'a String, &'a Levels)>,
    ) -> Result<usize, StudyError> {
        let mut count = factors.iter().copied().fold(1, usize::saturating_mul);
        for (name, levels) in variables {
            count = count.saturating_mul(levels.count().ok_or_else(|| {
                self.complain(format!("{name} is continuous, so it can only be drawn"))
            })?);
        }
        match count {
            0 => Err(self.complain("there must be at least one participant and one repetition")),
            count if count > MOST_TRIALS => {
                Err(self
                    .complain(format!("that makes more than the limit of {MOST_TRIALS} trials")))
            }
            count => Ok(count),
        }
    }

    /// The number of trials that one participant sees.
    pub fn trials_each(&self) -> Result<usize, StudyError> {
        self.count(&[self.repetitions, self.file.kind.len()], &self.file.crossed)
    }

    /// Every display that the design can show, once for each kind and group, if there are finitely many.
    pub fn displays(&self) -> Result<Table, StudyError> {
        let mut rows = Vec::new();
        for (group, kind) in self.branches() {
            let variables: Vec<_> =
                self.file.crossed.iter().chain(self.drawn(group, kind)).collect();
            for index in 0..self.count(&[], variables.iter().copied())? {
                rows.extend(
                    self.within_limits(&combination(variables.iter().copied(), index)).transpose(),
                );
            }
        }
        self.tabulate(rows.into_iter())
    }

    /// The trials of so many participants, each in their own random order, without answers.
    pub fn trials(&self, participants: usize, seed: u64) -> Result<Table, StudyError> {
        let each = self.count(&[participants, self.trials_each()?], [])? / participants;
        let of_participant = |participant: usize| {
            let mut rng = stream(seed, &format!("{} trials {participant}", self.title));
            let mut order: Vec<usize> = (0..each).collect();
            order.shuffle(&mut rng);
            order
                .into_iter()
                .map(move |index| self.trial(participant % self.file.group.len(), index, &mut rng))
        };
        let mut table = self.tabulate((0..participants).flat_map(of_participant))?;
        let name = |participant: usize| {
            std::iter::repeat_n(Cell::from(format!("simulated-{}", participant + 1)), each)
        };
        table.insert(
            0,
            Column::new("trial", (1..=each).cycle().take(table.len()).map(Cell::from).collect()),
        );
        table.insert(0, Column::new(PARTICIPANT, (0..participants).flat_map(name).collect()));
        Ok(table)
    }

    fn trial(&self, group: usize, index: usize, rng: &mut Stream) -> Result<Row, StudyError> {
        let kinds = self.file.kind.len();
        for _ in 0..MOST_REDRAWS {
            let mut values = combination(self.file.crossed.iter(), index / kinds);
            values.extend(
                self.drawn(group, index % kinds)
                    .map(|(name, levels)| (name.as_str(), levels.draw(rng))),
            );
            if let Some(row) = self.within_limits(&values)? {
                return Ok(row);
            }
        }
        Err(self.complain("some trials can hardly ever be drawn within the limits"))
    }

    fn within_limits(&self, values: &[(&str, Cell)]) -> Result<Option<Row>, StudyError> {
        let row = display::row(values).map_err(|problem| self.complain(problem))?;
        for (name, [lo, hi]) in &self.file.limits {
            let value =
                row.iter().find(|(column, _)| column == name).and_then(|(_, cell)| cell.number());
            if !(*lo..=*hi).contains(&value.ok_or_else(|| {
                self.complain(format!("limits: the trials have no number '{name}'"))
            })?) {
                return Ok(None);
            }
        }
        Ok(Some(row))
    }

    fn tabulate(
        &self,
        rows: impl Iterator<Item = Result<Row, StudyError>>,
    ) -> Result<Table, StudyError> {
        let mut columns: IndexMap<&str, Vec<Cell>> = IndexMap::new();
        // A kind of trial that leaves these out has none, as a table that leaves them out has.
        let absent =
            |name: &str| Cell::from(["gap", "delay", "background"].contains(&name).then_some(0.0));
        let mut count = 0;
        for row in rows {
            for (name, cell) in row? {
                let cells = columns.entry(name).or_default();
                cells.resize(count, absent(name));
                cells.push(cell);
            }
            count += 1;
        }
        columns.iter_mut().for_each(|(name, cells)| cells.resize(count, absent(name)));
        let table = Table::from_columns(
            columns.into_iter().map(|(name, cells)| Column::new(name, cells)).collect(),
            Vec::new(),
        );
        tables::scenes(&table).map_err(|error| self.complain(error))?;
        Ok(table)
    }
}

/// The combination of levels with this index, in which the last variable changes fastest.
fn combination<'a>(
    variables: impl DoubleEndedIterator<Item = (&'a String, &'a Levels)>,
    mut index: usize,
) -> Vec<(&'a str, Cell)> {
    let mut chosen = Vec::new();
    for (name, levels) in variables.rev() {
        let count = levels.count().unwrap_or(1);
        chosen.push((name.as_str(), levels.level(index % count)));
        index /= count;
    }
    chosen
}

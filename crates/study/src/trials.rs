//! A table of answered trials, checked and ready to fit.

use noisy_newton_fit::{Dataset, FitError, RatingScale, Tally};
use noisy_newton_observer::{Model, Scene, Task};
use noisy_newton_tables::{self as tables, Answer, Column, Group, PARTICIPANT, Table, TableError};

use crate::{SIMULATED_FROM, Session, StudyError};

/// How to read a table's trials.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    /// The ends of the rating scale. With it the answers are in `rating`, and otherwise in `response`.
    pub scale: Option<[f64; 2]>,
    /// Whether to accept mass judgments of displays that no collision could produce.
    pub allow_impossible: bool,
}

#[derive(Clone, Debug)]
enum Answers {
    Choices(Vec<Tally>),
    Ratings(RatingScale, Vec<f64>),
}

/// Answered trials of one task.
#[derive(Clone, Debug)]
pub struct Trials {
    table: Table,
    task: Task,
    scenes: Vec<Scene>,
    answers: Answers,
}

impl Trials {
    /// Reads the displays and answers of `table`, and tells the monitor what it leaves out.
    pub fn new(mut table: Table, reading: Reading, session: Session) -> Result<Self, StudyError> {
        if reading.scale.is_none()
            && table.find("response").is_none()
            && table.find("rating").is_some()
        {
            return Err(TableError::new(
                table.source(),
                "the answers are ratings; give their scale with --scale LO:HI",
            )
            .into());
        }
        keep_answered(
            &mut table,
            if reading.scale.is_some() { "rating" } else { "response" },
            session,
        )?;
        let scenes = tables::scenes(&table)?;
        if session.task == Task::Mass && !reading.allow_impossible {
            tables::require_collisions(&table, &scenes)?;
        }
        let answers = match reading.scale {
            None => Answers::Choices(tallies(&table, "response")?),
            Some(ends) => {
                let ratings = tables::ratings(&table, ends)?;
                Answers::Ratings(rating_scale(ends, &ratings)?, ratings)
            }
        };
        Ok(Self { table, task: session.task, scenes, answers })
    }

    /// Each row's display.
    pub fn scenes(&self) -> &[Scene] {
        &self.scenes
    }

    /// A row's answers. A rating counts as a share of one yes, by its place on the scale.
    pub fn tally(&self, row: usize) -> Tally {
        match &self.answers {
            Answers::Choices(tallies) => tallies[row],
            Answers::Ratings(scale, ratings) => {
                let [lo, hi] = scale.ends();
                Tally::expected((ratings[row] - lo) / (hi - lo))
            }
        }
    }

    /// Some rows, split by who answered. Without a `participant` column, they are one person's.
    pub fn people(&self, rows: &[usize]) -> Vec<Group> {
        self.table
            .split(rows.to_vec(), &[PARTICIPANT])
            .unwrap_or_else(|_| vec![Group { key: Vec::new(), rows: rows.to_vec() }])
    }

    /// Whether any display has a moving background.
    pub fn background_moves(&self) -> bool {
        self.scenes.iter().any(|scene| scene.stimulus.background != 0.0)
    }

    /// The answered rows.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Splits the trials by columns, which may be derived ones.
    pub fn groups(&mut self, by: &[String]) -> Result<Vec<Group>, StudyError> {
        by.iter().try_for_each(|name| tables::derive(&mut self.table, name))?;
        Ok(self.table.groups(by)?)
    }

    /// The trials of some rows.
    pub fn dataset(&self, rows: &[usize]) -> Dataset {
        let stimulus = |row: usize| self.scenes[row].stimulus;
        match &self.answers {
            Answers::Choices(tallies) => Dataset::of_choices(
                self.task,
                rows.iter().map(|&row| (row, stimulus(row), tallies[row])),
            ),
            Answers::Ratings(scale, ratings) => {
                let rated = |person: &Group| {
                    person.rows.iter().map(|&row| (row, stimulus(row), ratings[row])).collect()
                };
                Dataset::of_ratings(
                    self.task,
                    *scale,
                    self.people(rows)
                        .iter()
                        .map(|person| (person.label(), rated(person)))
                        .collect(),
                )
            }
        }
    }

    /// A failed fit, with the place of the trial at fault.
    pub(crate) fn blame(&self, model: &Model, cause: FitError) -> StudyError {
        match cause {
            FitError::Model(error) => error.into(),
            cause => {
                let place =
                    cause.row().map_or_else(|| self.table.source(), |row| self.table.place(row));
                StudyError::Fit { place, model: model.label.clone(), cause: cause.into() }
            }
        }
    }
}

pub(crate) fn rating_scale(ends: [f64; 2], ratings: &[f64]) -> Result<RatingScale, StudyError> {
    RatingScale::new(ends, ratings).ok_or_else(|| {
        StudyError::Request("a rating scale's ends must be finite, and must rise".into())
    })
}

/// Drops the rows with no answer in `column`, and says how many.
pub(crate) fn keep_answered(
    table: &mut Table,
    column: &str,
    session: Session,
) -> Result<(), StudyError> {
    for (participant, count) in tables::drop_unanswered(table, column)? {
        let whose = if participant.is_empty() {
            String::new()
        } else {
            format!(" of participant {participant}")
        };
        session.monitor.note(&format!("left out {count} row(s){whose} with no {column}"));
    }
    Ok(())
}

/// The same for a column that may have to be derived from the responses.
pub(crate) fn keep_measured(
    table: &mut Table,
    column: &str,
    session: Session,
) -> Result<(), StudyError> {
    if table.find(column).is_none() && tables::DERIVED.contains(&column) {
        keep_answered(table, "response", session)?;
        tables::derive(table, column)?;
    }
    keep_answered(table, column, session)
}

pub(crate) fn tallies(table: &Table, column: &str) -> Result<Vec<Tally>, StudyError> {
    Ok(tables::answers(table, column)?
        .into_iter()
        .map(|Answer { yes, trials }| Tally { yes, trials })
        .collect())
}

/// One table of each group's results, led by the grouping columns. Results that come from
/// simulated participants say so.
pub(crate) fn join_groups(source: &Table, by: &[String], results: Vec<(&Group, Table)>) -> Table {
    let mut joined = Table::default();
    for (group, mut result) in results {
        for (name, cell) in by.iter().zip(&group.key).rev() {
            let taken = |name: &str| result.find(name).is_some();
            let name = if taken(name) { format!("input_{name}") } else { name.clone() };
            result.insert(0, Column::new(name, vec![cell.clone(); result.len()]));
        }
        if result.find(SIMULATED_FROM).is_none()
            && let Ok(generators) = source.split(group.rows.clone(), &[SIMULATED_FROM])
        {
            let labels: Vec<String> =
                generators.iter().map(Group::label).filter(|label| !label.is_empty()).collect();
            result.add(SIMULATED_FROM, vec![labels.join("; ").into(); result.len()]);
        }
        joined.append(result);
    }
    joined
}

//! A table of answered trials, checked and ready to fit.

use noisy_newton_fit::{Dataset, FitError, RatingScale, Tally};
use noisy_newton_observer::{Model, Scene, Task};
use noisy_newton_tables::{self as tables, Group, PARTICIPANT, Table, TableError};

use crate::{Session, StudyError};

/// How to read a table's trials.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    /// The ends of the rating scale. With it the answers are in `rating`, and otherwise in `response`.
    pub scale: Option<[f64; 2]>,
    /// Whether to accept mass judgments of displays that no collision could produce.
    pub allow_impossible: bool,
}

#[derive(Clone, Copy, Debug)]
enum Answer {
    Choices(Tally),
    Rating(f64),
}

/// Answered trials.
#[derive(Clone, Debug, Default)]
pub struct Trials {
    table: Table,
    /// Each task with the row at which its trials end.
    tasks: Vec<(Task, usize)>,
    scenes: Vec<Scene>,
    answers: Vec<Answer>,
    /// The task whose answers are ratings, with their scale, for each such task.
    scales: Vec<(Task, RatingScale)>,
}

impl Trials {
    /// Reads the displays and answers of `table`, and tells the monitor what it leaves out.
    /// The task is the session's, unless the column `task` gives each row's.
    pub fn new(mut table: Table, reading: Reading, session: Session) -> Result<Self, StudyError> {
        let scale = reading.scale.map_or_else(|| tables::rating_ends(&table), |it| Ok(Some(it)))?;
        let mut trials = Self::default();
        let Some(tasks) = Self::answered_tasks(&mut table, session)? else {
            trials.extend(table, Reading { scale, ..reading }, session)?;
            return Ok(trials);
        };
        let first = tasks.first().copied().unwrap_or(session.task);
        if tasks.iter().all(|&task| task == first) {
            trials.extend(
                table,
                Reading { scale, ..reading },
                Session { task: first, ..session },
            )?;
            return Ok(trials);
        }
        for task in Task::ALL {
            let mut part = table.clone();
            part.retain(&tasks.iter().map(|&own| own == task).collect::<Vec<_>>());
            // Mass is often a choice where causality is a rating, and each has columns of its own.
            let part = part.select(|column| !column.cells.iter().all(|cell| cell.is_blank()));
            let scale = scale.filter(|_| part.find("rating").is_some());
            trials.extend(part, Reading { scale, ..reading }, Session { task, ..session })?;
        }
        Ok(trials)
    }

    /// Each row's task. Rows with neither a task nor an answer are no trials, and are dropped.
    fn answered_tasks(
        table: &mut Table,
        session: Session,
    ) -> Result<Option<Vec<Task>>, StudyError> {
        let answers = Vec::from_iter(
            ["response", "rating"].into_iter().filter(|it| table.find(it).is_some()),
        );
        if let (Err(_), &[column]) = (tables::tasks(table), &answers[..]) {
            keep_answered(table, column, session)?;
        }
        Ok(tables::tasks(table)?)
    }

    fn extend(
        &mut self,
        mut table: Table,
        reading: Reading,
        session: Session,
    ) -> Result<(), StudyError> {
        if reading.scale.is_none()
            && table.find("response").is_none()
            && table.find("rating").is_some()
        {
            let problem = "the answers are ratings; give their scale with --scale LO:HI";
            return Err(TableError::new(table.source(), problem).into());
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
        match reading.scale {
            None => {
                self.answers.extend(tallies(&table, "response")?.into_iter().map(Answer::Choices))
            }
            Some(ends) => {
                let ratings = tables::ratings(&table, ends)?;
                self.scales.push((session.task, rating_scale(ends, &ratings)?));
                self.answers.extend(ratings.into_iter().map(Answer::Rating));
            }
        }
        self.tasks.push((session.task, self.answers.len()));
        if self.scenes.is_empty() {
            (self.scenes, self.table) = (scenes, table);
        } else {
            self.scenes.extend(scenes);
            self.table.append(table);
        }
        Ok(())
    }

    /// The tasks that have trials.
    pub fn tasks(&self) -> Vec<Task> {
        self.tasks.iter().map(|(task, _)| *task).collect()
    }

    pub(crate) fn task(&self, row: usize) -> Task {
        self.tasks[self.tasks.partition_point(|(_, end)| *end <= row)].0
    }

    /// The scale of a task's answers, if they are ratings.
    pub fn scale(&self, task: Task) -> Option<RatingScale> {
        self.scales.iter().find(|(rated, _)| *rated == task).map(|(_, scale)| *scale)
    }

    /// Each row's display.
    pub fn scenes(&self) -> &[Scene] {
        &self.scenes
    }

    /// A row's answers. A rating counts as a share of one yes, by its place on the scale.
    pub fn tally(&self, row: usize) -> Tally {
        let ([lo, hi], sum) =
            (self.scale(self.task(row)).map_or([0.0, 1.0], RatingScale::ends), self.sum(row));
        Tally { yes: (sum.yes - lo) / (hi - lo), ..sum }
    }

    /// A row's answers, with a rating in place of the number of yeses.
    pub(crate) fn sum(&self, row: usize) -> Tally {
        match self.answers[row] {
            Answer::Choices(tally) => tally,
            Answer::Rating(rating) => Tally::expected(rating),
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

    /// The trials of some rows of one task.
    pub fn dataset(&self, rows: &[usize]) -> Dataset {
        self.dataset_of(rows.first().map_or(Task::Mass, |&row| self.task(row)), rows, true)
    }

    /// The same for rows that may be none. Raters' parameters carry their names if `named`.
    pub(crate) fn dataset_of(&self, task: Task, rows: &[usize], named: bool) -> Dataset {
        let trial = |&row: &usize| (row, self.scenes[row].stimulus, self.sum(row));
        let Some(scale) = self.scale(task) else {
            return Dataset::of_choices(task, rows.iter().map(trial));
        };
        let rated = |person: &Group| {
            let ratings =
                person.rows.iter().map(trial).map(|(row, seen, sum)| (row, seen, sum.yes));
            (if named { person.label() } else { String::new() }, ratings.collect())
        };
        Dataset::of_ratings(task, scale, self.people(rows).iter().map(rated).collect())
    }

    /// A failed fit, with the place of the trial at fault.
    pub(crate) fn blame(&self, model: &Model, cause: FitError) -> StudyError {
        match cause {
            FitError::Model(error) => error.into(),
            FitError::Interrupted => StudyError::Interrupted,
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
        .map(|tables::Answer { yes, trials }| Tally { yes, trials })
        .collect())
}

//! A table of answered trials, checked and ready to fit.

use noisy_newton_fit::{Dataset, FitError, Tally};
use noisy_newton_observer::{Model, Scene, Task};
use noisy_newton_tables::{self as tables, Answer, Column, Group, Table};

use crate::{SIMULATED_FROM, Session, StudyError};

/// Answered trials of one task.
#[derive(Clone, Debug)]
pub struct Trials {
    table: Table,
    task: Task,
    scenes: Vec<Scene>,
    tallies: Vec<Tally>,
}

impl Trials {
    /// Reads the displays and answers of `table`, and tells the monitor what it leaves out.
    ///
    /// Mass judgments of impossible displays are refused unless `allow_impossible`.
    pub fn new(
        mut table: Table,
        allow_impossible: bool,
        session: Session,
    ) -> Result<Self, StudyError> {
        keep_answered(&mut table, "response", session)?;
        let scenes = tables::scenes(&table)?;
        if session.task == Task::Mass && !allow_impossible {
            tables::require_collisions(&table, &scenes)?;
        }
        Ok(Self { tallies: tallies(&table, "response")?, table, task: session.task, scenes })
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
        Dataset::of_choices(
            self.task,
            rows.iter().map(|&row| (row, self.scenes[row].stimulus, self.tallies[row])),
        )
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

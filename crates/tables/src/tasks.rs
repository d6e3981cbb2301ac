//! The optional columns that say what participants were asked.

use noisy_newton_observer::Task;

use crate::{Table, TableError};

/// The column that names each row's task.
pub const TASK: &str = "task";

/// Each row's task, if the table says. jsPsych users put their own labels in a column of this
/// name, so one that never says `mass` or `causality` is not ours.
pub fn tasks(table: &Table) -> Result<Option<Vec<Task>>, TableError> {
    let Some(column) = table.find(TASK) else { return Ok(None) };
    let task = |row: usize| column.cells[row].to_string().parse::<Task>();
    if (0..table.len()).all(|row| task(row).is_err()) {
        return Ok(None);
    }
    let checked = |row| task(row).map_err(|error| table.complain(row, column, error));
    (0..table.len()).map(checked).collect::<Result<_, _>>().map(Some)
}

/// The ends of the rating scale, if the columns `rating_min` and `rating_max` give them.
pub fn rating_ends(table: &Table) -> Result<Option<[f64; 2]>, TableError> {
    let end = |name| {
        let Some(column) = table.find(name) else { return Ok(None) };
        let mut end = None;
        for row in (0..table.len()).filter(|&row| !column.cells[row].is_missing()) {
            let number = table.number(column, row)?;
            if *end.get_or_insert(number) != number {
                return Err(table.complain(row, column, "all ratings must be on one scale"));
            }
        }
        Ok(end)
    };
    Ok(end("rating_min")?.zip(end("rating_max")?).map(Into::into))
}

//! Taking up the values of a saved fit.

use noisy_newton_observer::{Model, Task};
use noisy_newton_tables::{PARTICIPANT, Table, TableError};

use crate::StudyError;

/// `model` with the options and estimates of a table that [`fit`](crate::fit) made, wherever it has
/// no setting of its own. Of per-person fits it takes the means. `None` if the table is of another model.
pub fn with_saved_fit(
    model: &Model,
    saved: &Table,
    task: Task,
) -> Result<Option<Model>, StudyError> {
    let column = |name| {
        let problem = || format!("this is no saved fit: it has no column '{name}'");
        saved.find(name).ok_or_else(|| TableError::new(saved.source(), problem()))
    };
    let (settings, names, estimates) =
        (column("settings")?, column("parameter")?, column("estimate")?);
    let description = model.describe(task);
    let texts: Vec<String> = settings.cells.iter().map(ToString::to_string).collect();
    let settings_of = |row: usize| {
        Model::settings_in(&texts[row]).filter(|(name, _)| *name == description.name).map(|it| it.1)
    };
    let mut rows: Vec<usize> = (0..saved.len()).filter(|&row| settings_of(row).is_some()).collect();
    let is_mean =
        |row: &usize| saved.find(PARTICIPANT).is_some_and(|ids| ids.cells[*row].is_blank());
    if rows.iter().any(is_mean) {
        rows.retain(is_mean);
    }
    let Some(options) = rows.first().and_then(|&row| settings_of(row)) else { return Ok(None) };
    let options = options
        .into_iter()
        .filter(|(name, _)| description.choices.iter().any(|it| it.name == *name));
    let mut model =
        options.fold(model.clone(), |model, (name, value)| model.with_default(name, value));
    // A fit to both tasks names what they do not share as in `lapse[mass]`.
    let name_in = |row: usize| names.cells[row].to_string().replace(&format!("[{task}]"), "");
    let of_a_task = |name: &str| Task::ALL.iter().any(|task| name.ends_with(&format!("[{task}]")));
    rows.retain(|&row| !of_a_task(&name_in(row)));
    for name in model.names(task)? {
        let mut own =
            rows.iter().copied().filter(|&row| name_in(row).split('[').next() == Some(&name));
        let Some(row) = own.next().filter(|_| !model.has_setting(&name)) else { continue };
        if let Some(other) = own.find(|&other| estimates.cells[other] != estimates.cells[row]) {
            let problem = "the parameter has several values; keep the rows of one group";
            return Err(saved.complain(other, names, problem).into());
        }
        model = model.with(&name, saved.number(estimates, row)?);
    }
    model.prepare(task, &[], 0)?;
    Ok(Some(model))
}

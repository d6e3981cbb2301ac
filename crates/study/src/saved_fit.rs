//! A fit's table as a record: what made it, and how to take its values up again.

use noisy_newton_observer::{Model, Task};
use noisy_newton_tables::{Cell, Table, TableError};

use crate::{Session, StudyError};

/// Adds the columns that say how a result was made.
pub(crate) fn record(table: &mut Table, model: &Model, session: Session) {
    let facts = [
        model.to_string(),
        session.task.to_string(),
        session.seed.to_string(),
        env!("CARGO_PKG_VERSION").into(),
    ];
    for (name, fact) in ["settings", "task", "seed", "version"].into_iter().zip(facts) {
        table.add(name, vec![Cell::from(fact); table.len()]);
    }
}

/// `model` with the options and estimates of a table that [`fit`](crate::fit) made, wherever it has
/// no setting of its own. `None` if the table is of another model.
pub fn with_saved_fit(
    model: &Model,
    saved: &Table,
    task: Task,
) -> Result<Option<Model>, StudyError> {
    let column = |name| {
        saved.find(name).ok_or_else(|| {
            TableError::new(
                saved.source(),
                format!("this is no saved fit: it has no column '{name}'"),
            )
        })
    };
    let (settings, names, estimates) =
        (column("settings")?, column("parameter")?, column("estimate")?);
    let description = model.describe(task);
    let settings = settings.cells.first().map(Cell::to_string).unwrap_or_default();
    let Some(settings) = Model::settings_in(&settings)
        .filter(|(name, _)| *name == description.name)
        .map(|(_, settings)| settings)
    else {
        return Ok(None);
    };
    let options = settings
        .into_iter()
        .filter(|(name, _)| description.choices.iter().any(|choice| choice.name == *name));
    let mut model =
        options.fold(model.clone(), |model, (name, value)| model.with_default(name, value));
    let known = model.names(task)?;
    for parameter in saved
        .groups(&["parameter"])?
        .into_iter()
        .filter(|parameter| known.contains(&parameter.label()))
    {
        let row = parameter.rows[0];
        if let Some(&other) =
            parameter.rows.iter().find(|&&other| estimates.cells[other] != estimates.cells[row])
        {
            return Err(saved
                .complain(
                    other,
                    names,
                    "the parameter has several values; keep the rows of one group",
                )
                .into());
        }
        model = model.with_default(&parameter.label(), saved.number(estimates, row)?);
    }
    model.prepare(task, &[], 0)?;
    Ok(Some(model))
}

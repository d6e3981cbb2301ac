//! The table of models.

use noisy_newton_observer::Task;
use noisy_newton_tables::{Cell, Table};

use super::Result;

/// A row for each parameter and option of each model, in one task or in all.
pub fn models(only: Option<Task>) -> Result<Table> {
    let mut table = Table::with_columns([
        "task",
        "model",
        "name",
        "default",
        "accepts",
        "fitted_within",
        "meaning",
    ]);
    let range = |[lo, hi]: [f64; 2]| format!("{}:{}", Cell::from(lo), Cell::from(hi));
    for task in Task::ALL.into_iter().filter(|&task| only.is_none_or(|only| only == task)) {
        for model in noisy_newton_models::for_task(task) {
            let mut push = |row: [String; 5]| {
                table.push(
                    [task.to_string(), model.label.clone()].into_iter().chain(row).map(Cell::from),
                )
            };
            for parameter in model.prepare(task, &[], 0)?.parameters {
                let fitted = if parameter.free {
                    range(parameter.search)
                } else {
                    "only with --bound".into()
                };
                push([
                    parameter.name,
                    Cell::from(parameter.value).to_string(),
                    range(parameter.valid),
                    fitted,
                    parameter.meaning,
                ]);
            }
            for choice in model.describe(task).choices {
                let default = choice.options.first().copied().unwrap_or_default();
                push([
                    choice.name.into(),
                    default.into(),
                    choice.options.join("|"),
                    String::new(),
                    choice.meaning.into(),
                ]);
            }
        }
    }
    Ok(table)
}

//! What every table of results has: its groups, and a record of how it was made.

use noisy_newton_observer::Task;
use noisy_newton_tables::{Cell, Column, Group, TASK, Table};

/// The column that marks simulated trials, and every result computed from them.
pub const SIMULATED_FROM: &str = "simulated_from";

/// The columns that say how a result was made, and not what it is.
pub const RECORD: [&str; 5] = ["settings", TASK, "seed", "version", SIMULATED_FROM];

pub(crate) fn record(table: &mut Table, tasks: &[Task], seed: u64) {
    table.fill(TASK, tasks.iter().map(Task::to_string).collect::<Vec<_>>().join(" and "));
    table.fill("seed", seed.to_string());
    table.fill("version", env!("CARGO_PKG_VERSION"));
}

/// One table of each group's results, led by the grouping columns. Results that come from
/// simulated participants say so.
pub(crate) fn join_groups(source: &Table, by: &[String], results: Vec<(&Group, Table)>) -> Table {
    let mut joined = Table::default();
    for (group, mut result) in results {
        for (name, cell) in by.iter().zip(&group.key).rev() {
            if name.eq_ignore_ascii_case(TASK) && cell.to_string().parse::<Task>().is_ok() {
                result = result.select(|column| column.name != TASK);
            }
            let taken = |name: &str| result.find(name).is_some();
            let name = if taken(name) { format!("input_{name}") } else { name.clone() };
            result.insert(0, Column::new(name, vec![cell.clone(); result.len()]));
        }
        if result.find(SIMULATED_FROM).is_none()
            && let Ok(generators) = source.split(group.rows.clone(), &[SIMULATED_FROM])
        {
            let labels: Vec<String> =
                generators.iter().map(Group::label).filter(|label| !label.is_empty()).collect();
            result.fill(SIMULATED_FROM, Cell::from(labels.join("; ")));
        }
        joined.append(result);
    }
    joined
}

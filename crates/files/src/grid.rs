//! From a grid of cells, as people lay one out, to a table.

use std::sync::Arc;

use noisy_newton_tables::{Cell, Column, Origin, Table, TableError};

/// The rows that are looked at to find the header.
const SAMPLE: usize = 60;

/// Finds the header, and drops blank rows, titles above the header and repeats of it.
/// A column that is wholly blank may have no cells at all.
pub fn to_table(name: &str, grid: Vec<Vec<Cell>>, lines: Vec<usize>) -> Result<Table, TableError> {
    let filled = |row: usize| {
        let grid = &grid;
        (0..grid.len())
            .filter(move |&column| grid[column].get(row).is_some_and(|cell| !cell.is_blank()))
    };
    let extent = |row: usize| filled(row).next_back().map_or(0, |last| last + 1);
    let sample: Vec<usize> = (0..lines.len()).filter(|&row| extent(row) > 0).take(SAMPLE).collect();
    let mut extents: Vec<usize> = sample.iter().map(|&row| extent(row)).collect();
    extents.sort_unstable();
    // The header is the first row that is as wide as most, or wider than one cell and all text.
    let usual = *extents
        .get(extents.len() / 2)
        .ok_or_else(|| TableError::new(name, "the file is empty"))?;
    let wordy = |row: usize| filled(row).all(|column| grid[column][row].number().is_none());
    let full = |row: usize| extent(row) >= usual && 2 * filled(row).count() > usual;
    let widest_wordy = sample
        .iter()
        .copied()
        .take_while(|&row| wordy(row))
        .max_by_key(|&row| (extent(row), usize::MAX - row));
    let header = match sample.iter().copied().find(|&row| full(row)) {
        Some(row) if wordy(row) => row,
        other => widest_wordy.or(other).unwrap_or(sample[0]),
    };

    let width = extent(header);
    if let Some(row) = (header..lines.len()).find(|&row| extent(row) > width) {
        let problem = format!(
            "the row has {} fields, but the header on line {} has {width}",
            extent(row),
            lines[header]
        );
        return Err(TableError::new(
            format!("{name}, line {}, column {}", lines[row], extent(row)),
            problem,
        ));
    }
    let repeats_header =
        |row: usize| filled(header).all(|column| grid[column][row] == grid[column][header]);
    let keep: Vec<bool> = (0..lines.len())
        .map(|row| row > header && extent(row) > 0 && !repeats_header(row))
        .collect();

    let mut columns: Vec<Column> = Vec::new();
    for (place, cells) in grid
        .into_iter()
        .enumerate()
        .filter(|(_, cells)| cells[header.min(cells.len())..].iter().any(|cell| !cell.is_blank()))
    {
        let heading = if cells[header].is_blank() {
            format!("column_{}", place + 1)
        } else {
            cells[header].to_string().trim().into()
        };
        match columns.iter().find(|column| column.name == heading) {
            Some(twin) if twin.cells[header..] == cells[header..] => {}
            Some(_) => {
                return Err(TableError::new(
                    format!("{name}, line {}", lines[header]),
                    format!("two different columns are named '{heading}'"),
                ));
            }
            None => columns.push(Column::new(heading, cells)),
        }
    }
    let file: Arc<str> = name.into();
    let mut table = Table::from_columns(
        columns,
        lines
            .into_iter()
            .map(|line| Origin { file: file.clone(), line, in_records: false })
            .collect(),
    );
    table.retain(&keep);
    Ok(table)
}

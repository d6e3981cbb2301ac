//! Tables as bytes: aligned for a person, xlsx for a spreadsheet, or CSV or JSON for a program.

use std::ops::Range;
use std::path::Path;

use comfy_table::{CellAlignment, presets};
use noisy_newton_tables::{Cell, Column, Table, TableError};
use polars::prelude::{CsvWriter, DataFrame, PolarsResult, SerWriter};
use serde_json::Value;

use crate::{formulas, workbook};

/// Rows are turned into text this many at a time, which bounds the memory that it takes.
const ROWS_AT_ONCE: usize = 16_384;

/// How a table is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Aligned columns, with numbers rounded for reading.
    Table,
    /// Comma-separated values, at full precision.
    Csv,
    /// An array with an object per row, at full precision.
    Json,
    /// An Excel workbook.
    Xlsx,
}

impl Format {
    /// The format that a file's extension asks for.
    pub fn of_path(path: &Path) -> Self {
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "json" => Self::Json,
            Some(extension) if extension == "xlsx" => Self::Xlsx,
            _ => Self::Csv,
        }
    }
}

/// The table's bytes in `format`.
pub fn render(table: &Table, format: Format) -> Result<Vec<u8>, TableError> {
    match format {
        Format::Table => Ok(aligned(table).into_bytes()),
        Format::Csv => csv(table).map_err(|error| TableError::new("writing CSV", error)),
        Format::Json => Ok(json(table).into_bytes()),
        Format::Xlsx => {
            workbook::workbook(table).map_err(|error| TableError::new("writing xlsx", error))
        }
    }
}

fn aligned(table: &Table) -> String {
    // A terminal would obey control characters in a user's text.
    let readable = |cell: &Cell| cell.readable().replace(char::is_control, " ");
    let mut text = comfy_table::Table::new();
    text.load_preset(presets::NOTHING)
        .set_header(table.columns().map(|column| readable(&column.name.as_str().into())));
    text.add_rows((0..table.len()).map(|row| table.row(row).map(readable).collect::<Vec<_>>()));
    for (shown, column) in text.column_iter_mut().zip(table.columns()) {
        shown.set_padding((0, 2));
        if column.is_numeric() {
            shown.set_cell_alignment(CellAlignment::Right);
        }
    }
    text.trim_fmt() + "\n"
}

fn csv(table: &Table) -> PolarsResult<Vec<u8>> {
    let column = |column: &Column, rows: Range<usize>| {
        let text = |cell: &Cell| (*cell != Cell::Empty).then(|| formulas::guard(cell));
        let name = formulas::guard(&column.name.as_str().into());
        polars::prelude::Column::new(
            name.into(),
            column.cells[rows].iter().map(text).collect::<Vec<_>>(),
        )
    };
    let mut bytes = Vec::new();
    for first in (0..table.len().max(1)).step_by(ROWS_AT_ONCE) {
        let rows = first..table.len().min(first + ROWS_AT_ONCE);
        let mut frame = DataFrame::new(
            rows.len(),
            table.columns().map(|it| column(it, rows.clone())).collect(),
        )?;
        CsvWriter::new(&mut bytes).include_header(first == 0).finish(&mut frame)?;
    }
    Ok(bytes)
}

fn json(table: &Table) -> String {
    let columns: Vec<(&Column, bool)> =
        table.columns().map(|column| (column, column.is_numeric())).collect();
    let value = |cell: &Cell, numeric: bool| match cell {
        Cell::Empty => Value::Null,
        Cell::Text(text) if !numeric => Value::from(&**text),
        _ => (cell.to_string().trim().parse().ok())
            .or_else(|| serde_json::Number::from_f64(cell.number()?))
            .map_or_else(|| Value::from(cell.to_string()), Value::Number),
    };
    let object = |row: usize| {
        let fields = columns
            .iter()
            .map(|(column, numeric)| (column.name.clone(), value(&column.cells[row], *numeric)));
        Value::Object(fields.collect()).to_string()
    };
    format!("[\n{}\n]\n", (0..table.len()).map(object).collect::<Vec<_>>().join(",\n"))
}

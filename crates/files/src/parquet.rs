//! Parquet files.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::Arc;

use noisy_newton_tables::{Cell, Column, Origin, Table, TableError};
use polars::prelude::{DataType, ParquetReader, PolarsResult, SerReader};

use crate::{MOST_CELLS, too_many_cells};

/// Reads a table from the contents of the file called `name`.
pub fn parse_parquet(name: &str, bytes: &[u8]) -> Result<Table, TableError> {
    let failed = |error| TableError::new(name, format!("it cannot be read as Parquet: {error}"));
    let mut reader = ParquetReader::new(Cursor::new(bytes));
    let rows = reader.num_rows().map_err(failed)?;
    if rows.saturating_mul(reader.schema().map_err(failed)?.len()) > MOST_CELLS {
        return Err(too_many_cells(name));
    }
    let frame = reader.finish().map_err(failed)?;
    let columns = frame.columns().iter().filter(|column| !column.dtype().is_nested()).map(cells);
    let file: Arc<str> = name.into();
    let origin = |line| Origin { file: file.clone(), line, in_records: true };
    Ok(Table::from_columns(
        columns.collect::<PolarsResult<_>>().map_err(failed)?,
        (1..=rows).map(origin).collect(),
    ))
}

/// Going through text keeps a single-precision 0.1 as 0.1, and a long identifier whole.
fn cells(column: &polars::prelude::Column) -> PolarsResult<Column> {
    let plain = match column.dtype() {
        // Naming a time zone would need a table of them, so times are read as UTC.
        DataType::Datetime(unit, Some(_)) => column.cast(&DataType::Datetime(*unit, None))?,
        _ => column.clone(),
    };
    let (texts, mut known) = (plain.cast(&DataType::String)?, HashMap::new());
    let cells = texts.str()?.iter().map(|text| {
        known.entry(text).or_insert_with(|| Cell::from(text.unwrap_or_default())).clone()
    });
    Ok(Column::new(column.name().as_str(), cells.collect()))
}

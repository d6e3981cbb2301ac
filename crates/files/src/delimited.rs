//! Text tables whose fields are separated by commas, semicolons or tabs.

use std::collections::HashMap;
use std::io::Cursor;

use noisy_newton_tables::{Cell, Table, TableError};
use polars::prelude::{
    CsvParseOptions, CsvReadOptions, DataFrame, DataType, Field, PolarsResult, Schema, SerReader,
};

use crate::{formulas, grid};

const SEPARATORS: [char; 4] = ['|', ',', ';', '\t'];
/// The lines that are looked at to tell the separator and the width.
const SAMPLE: usize = 200;

/// Reads a table from the contents of the file called `name`.
pub fn parse_delimited(name: &str, bytes: &[u8]) -> Result<Table, TableError> {
    let text = crate::text_of(name, bytes)?;
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let sample: Vec<&str> =
        text.split(line_end).filter(|line| !line.trim().is_empty()).take(SAMPLE).collect();
    let separator = SEPARATORS
        .into_iter()
        .max_by_key(|&separator| regularity(&sample, separator))
        .unwrap_or(',');
    // Spare columns catch a row with too many fields, so that its line can be named.
    let width = sample.iter().map(|line| line.matches(separator).count()).max().unwrap_or(0) + 3;
    let frame = split_fields(&text, separator, line_end, width).map_err(|error| {
        let line = line_of_unclosed_quote(&text, line_end);
        line.map_or_else(
            || TableError::new(name, error),
            |line| {
                TableError::new(format!("{name}, line {line}"), "a quotation mark is never closed")
            },
        )
    })?;

    let mut columns = Vec::with_capacity(width);
    let mut line_breaks = vec![0; frame.height()];
    for column in frame.columns() {
        let fields = column.str().map_err(|error| TableError::new(name, error))?;
        if column.null_count() == column.len() {
            columns.push(Vec::new());
            continue;
        }
        // Columns repeat a few values many times, so equal fields share their text.
        let mut known: HashMap<&str, (Cell, usize)> = HashMap::new();
        let cells = fields.iter().zip(&mut line_breaks).map(|(field, breaks)| {
            let field = field.unwrap_or_default();
            let (cell, inner_breaks) = known
                .entry(field)
                .or_insert_with(|| (cell_of(field, separator), field.matches(line_end).count()));
            *breaks += *inner_breaks;
            cell.clone()
        });
        columns.push(cells.collect());
    }
    let lines = line_breaks
        .iter()
        .scan(1, |next, breaks| Some(std::mem::replace(next, *next + breaks + 1)));
    grid::to_table(name, columns, lines.collect())
}

/// How many lines have the commonest number of `separator` outside quotes, if that is not zero.
/// A header breaks the tie that decimal commas would otherwise make.
fn regularity(lines: &[&str], separator: char) -> usize {
    let mut frequencies = HashMap::new();
    for line in lines {
        let count: usize =
            line.split('"').step_by(2).map(|unquoted| unquoted.matches(separator).count()).sum();
        *frequencies.entry(count).or_insert(0) += usize::from(count > 0);
    }
    frequencies.into_values().max().unwrap_or(0)
}

fn split_fields(
    text: &str,
    separator: char,
    line_end: char,
    width: usize,
) -> PolarsResult<DataFrame> {
    // A first row of full width keeps polars from judging the width by a title or a blank line.
    let padded = format!("{}{line_end}{text}", separator.to_string().repeat(width - 1));
    let schema: Schema =
        (0..width).map(|n| Field::new(n.to_string().into(), DataType::String)).collect();
    let parsing = CsvParseOptions::default()
        .with_separator(separator as u8)
        .with_eol_char(line_end as u8)
        .with_truncate_ragged_lines(true);
    let options = CsvReadOptions::default()
        .with_has_header(false)
        .with_schema(Some(schema.into()))
        .with_parse_options(parsing);
    let frame = options.into_reader_with_file_handle(Cursor::new(padded)).finish()?;
    Ok(frame.slice(1, frame.height()))
}

fn line_of_unclosed_quote(text: &str, line_end: char) -> Option<usize> {
    text.split(line_end).position(|line| line.matches('"').count() % 2 == 1).map(|index| index + 1)
}

/// Where commas do not separate fields, `1,5` is one and a half.
fn cell_of(field: &str, separator: char) -> Cell {
    if separator != ',' && field.contains(',') {
        let pointed = Cell::from(field.replace(',', "."));
        if pointed.number().is_some() {
            return pointed;
        }
    }
    formulas::unguard(field).into()
}

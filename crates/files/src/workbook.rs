//! Excel workbooks.

use std::io::Cursor;

use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use noisy_newton_tables::{Cell, Table, TableError};
use rust_xlsxwriter::Workbook;

use crate::{MOST_CELLS, grid, too_many_cells};

/// Reads the named sheet of the workbook called `name`, or else its only sheet with a table.
pub fn parse_workbook(name: &str, bytes: &[u8], sheet: Option<&str>) -> Result<Table, TableError> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(|error| unreadable(name, error))?;
    let sheets: Vec<String> = (book.sheets_metadata().iter())
        .filter(|it| it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible)
        .map(|it| it.name.clone())
        .collect();
    let mut grids = Vec::new();
    for title in sheet.map_or(sheets, |chosen| vec![chosen.into()]) {
        grids.push((cells(&mut book, name, &title)?, title));
    }
    // A sheet with one column holds notes.
    if grids.len() > 1 {
        grids.retain(|(grid, _)| grid.iter().filter(|column| !column.is_empty()).count() > 1);
    }
    if grids.len() > 1 {
        let titles: Vec<_> = grids.iter().map(|(_, title)| title.as_str()).collect();
        let problem = format!(
            "several sheets hold tables ({}); name those to read, as in '{name}#{}'",
            titles.join(", "),
            titles[0]
        );
        return Err(TableError::new(name, problem));
    }
    let mut grid = grids.pop().unwrap_or_default().0;
    let rows = grid.iter().map(Vec::len).max().unwrap_or(0);
    grid.iter_mut().filter(|it| !it.is_empty()).for_each(|it| it.resize(rows, Cell::Empty));
    grid.iter_mut().for_each(|column| read_decimal_commas(column));
    grid::to_table(name, grid, (1..=rows).collect())
}

fn unreadable(name: &str, error: XlsxError) -> TableError {
    TableError::new(name, format!("it cannot be read as an xlsx workbook: {error}"))
}

/// A sheet's columns. Cells are streamed, so that one stray cell far away costs no memory.
fn cells(
    book: &mut Xlsx<Cursor<&[u8]>>,
    name: &str,
    title: &str,
) -> Result<Vec<Vec<Cell>>, TableError> {
    let mut reader = book.worksheet_cells_reader(title).map_err(|error| unreadable(name, error))?;
    let (mut grid, mut height, mut width) = (Vec::<Vec<Cell>>::new(), 0, 0);
    while let Some(found) = reader.next_cell().map_err(|error| unreadable(name, error))? {
        let cell = match Data::from(found.get_value().clone()) {
            Data::Empty => continue,
            Data::Float(number) => number.into(),
            // As a count of days, a date would pass for a measurement.
            Data::DateTime(date) => format!("date {date}").into(),
            other => other.to_string().into(),
        };
        let (row, column) = (found.get_position().0 as usize, found.get_position().1 as usize);
        (height, width) = (height.max(row + 1), width.max(column + 1));
        if height.saturating_mul(width) > MOST_CELLS {
            return Err(too_many_cells(name));
        }
        grid.resize(width, Vec::new());
        grid[column].resize(height, Cell::Empty);
        grid[column][row] = cell;
    }
    Ok(grid)
}

/// Numbers that were pasted as text may have decimal commas. As `1,234` could mean thousands, some
/// other cell of the column must show that they do.
fn read_decimal_commas(column: &mut [Cell]) {
    let pointed = |cell: &Cell| match cell {
        Cell::Text(text) => {
            let decimals = text.rsplit_once(',')?.1.trim().len();
            Some((Cell::from(text.replace(',', ".")), decimals))
                .filter(|(it, _)| it.number().is_some())
        }
        _ => None,
    };
    if column.iter().filter_map(pointed).any(|(_, decimals)| decimals != 3) {
        for cell in column {
            if let Some((number, _)) = pointed(cell) {
                *cell = number;
            }
        }
    }
}

/// A workbook of one sheet, in which text is never a formula.
pub fn workbook(table: &Table) -> Result<Vec<u8>, rust_xlsxwriter::XlsxError> {
    let mut book = Workbook::new();
    // A fixed date keeps the bytes the same from run to run.
    let created = rust_xlsxwriter::ExcelDateTime::from_ymd(2000, 1, 1)?;
    book.set_properties(&rust_xlsxwriter::DocProperties::new().set_creation_datetime(&created));
    let sheet = book.add_worksheet();
    for (column, place) in table.columns().zip(0..=u16::MAX) {
        sheet.write_string(0, place, &column.name)?;
        let numeric = column.is_numeric();
        for (cell, row) in column.cells.iter().zip(1..).filter(|(cell, _)| **cell != Cell::Empty) {
            match cell.number().filter(|_| numeric || matches!(cell, Cell::Number(_))) {
                Some(number) => sheet.write_number(row, place, number)?,
                None => sheet.write_string(row, place, cell.to_string())?,
            };
        }
    }
    book.save_to_buffer()
}

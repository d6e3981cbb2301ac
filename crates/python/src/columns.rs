//! Tables as named columns: arrays of numbers, or lists of text.

use std::collections::HashMap;

use noisy_newton::tables::{Cell, Column, Table};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

#[derive(FromPyObject)]
pub enum Given<'py> {
    Numbers(Bound<'py, PyArray1<f64>>),
    Texts(Vec<Option<PyBackedStr>>),
}

#[derive(IntoPyObject)]
pub enum Values<'py> {
    Numbers(Bound<'py, PyArray1<f64>>),
    Texts(Vec<Option<String>>),
}

pub type Columns<'py> = Vec<(String, Values<'py>)>;

pub fn table(columns: Vec<(String, Given)>) -> Table {
    let column = |(name, values): (String, Given)| {
        let cells = match values {
            Given::Numbers(array) => {
                array.readonly().as_array().iter().map(|&it| it.into()).collect()
            }
            Given::Texts(texts) => {
                let mut known = HashMap::new();
                let cell =
                    |text| Cell::clone(known.entry(text).or_insert_with(|| Cell::from(text)));
                texts.iter().map(Option::as_deref).map(cell).collect()
            }
        };
        Column::new(name, cells)
    };
    Table::from_columns(columns.into_iter().map(column).collect(), Vec::new())
}

pub fn of<'py>(py: Python<'py>, table: &Table) -> Columns<'py> {
    let number = |cell: &Cell| match cell {
        Cell::Number(number) => *number,
        other => other.number().unwrap_or(f64::NAN),
    };
    let text = |cell: &Cell| (*cell != Cell::Empty).then(|| cell.to_string());
    let values = |column: &Column| match column.is_numeric() {
        true => Values::Numbers(PyArray1::from_iter(py, column.cells.iter().map(number))),
        false => Values::Texts(column.cells.iter().map(text).collect()),
    };
    table.columns().map(|column| (column.name.clone(), values(column))).collect()
}

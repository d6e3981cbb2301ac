//! Tables as named columns: arrays of numbers, or texts as places in a list of the distinct ones.

use std::collections::HashMap;

use noisy_newton::tables::{Cell, Column, Table};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;

#[derive(FromPyObject, IntoPyObject)]
pub enum Values<'py> {
    Numbers(Bound<'py, PyArray1<f64>>),
    /// A place of −1 is a missing value.
    Texts(Bound<'py, PyArray1<isize>>, Vec<String>),
}

pub type Columns<'py> = Vec<(String, Values<'py>)>;

pub fn table(columns: Columns) -> Table {
    let column = |(name, values): (String, Values)| {
        let cells = match values {
            Values::Numbers(array) => {
                array.readonly().as_array().iter().map(|&it| it.into()).collect()
            }
            Values::Texts(places, texts) => {
                let texts: Vec<Cell> = texts.into_iter().map(Cell::from).collect();
                let cell = |&place| {
                    usize::try_from(place).ok().and_then(|it| texts.get(it)).cloned().into()
                };
                places.readonly().as_array().iter().map(cell).collect()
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
    let values = |column: &Column| {
        if column.is_numeric() {
            return Values::Numbers(PyArray1::from_iter(py, column.cells.iter().map(number)));
        }
        let (mut texts, mut known, mut places) = (Vec::new(), HashMap::new(), Vec::new());
        for run in column.cells.chunk_by(PartialEq::eq) {
            let place = *known.entry(run[0].to_string()).or_insert_with_key(|text| {
                texts.push(text.clone());
                if text.is_empty() { -1 } else { texts.len().cast_signed() - 1 }
            });
            places.resize(places.len() + run.len(), place);
        }
        Values::Texts(PyArray1::from_vec(py, places), texts)
    };
    table.columns().map(|column| (column.name.clone(), values(column))).collect()
}

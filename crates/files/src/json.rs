//! JSON with an object per row: in an array, or one after another as in JSON Lines.

use std::sync::Arc;

use noisy_newton_tables::{Cell, Column, Origin, Table, TableError};
use serde_json::{Deserializer, Value};

/// Reads a table from the contents of the file called `name`. Nested values stay as JSON text.
pub fn parse_json(name: &str, bytes: &[u8]) -> Result<Table, TableError> {
    let (text, file) = (crate::text_of(name, bytes)?, Arc::<str>::from(name));
    let (mut columns, mut origins) = (Vec::<Column>::new(), Vec::new());
    for value in Deserializer::from_str(&text).into_iter() {
        let records = match value.map_err(|error| TableError::new(name, error))? {
            Value::Array(records) => records,
            record => vec![record],
        };
        for record in records {
            let (row, line) = (origins.len(), origins.len() + 1);
            let Value::Object(fields) = record else {
                let problem = "each row must be an object, with a field for each column";
                return Err(TableError::new(format!("{name}, record {line}"), problem));
            };
            for (key, value) in fields {
                let place = columns.iter().position(|old| old.name == key).unwrap_or_else(|| {
                    columns.push(Column::new(key, Vec::new()));
                    columns.len() - 1
                });
                columns[place].cells.resize(row, Cell::Empty);
                columns[place].cells.push(match value {
                    Value::Null => Cell::Empty,
                    Value::String(text) => text.into(),
                    other => other.to_string().into(),
                });
            }
            origins.push(Origin { file: file.clone(), line, in_records: true });
        }
    }
    origins.truncate(columns.iter().map(|column| column.cells.len()).max().unwrap_or(0));
    Ok(Table::from_columns(columns, origins))
}

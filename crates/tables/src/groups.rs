//! Splitting a table's rows by the values of some columns.

use indexmap::IndexMap;

use crate::{Cell, Column, PARTICIPANT, Table, TableError};

/// The rows that share their values in some columns.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    /// The shared value of each column.
    pub key: Vec<Cell>,
    /// The rows, in the table's order.
    pub rows: Vec<usize>,
}

impl Group {
    /// The key as text, such as `S1, 0.5`.
    pub fn label(&self) -> String {
        self.key.iter().map(Cell::to_string).collect::<Vec<_>>().join(", ")
    }
}

impl Table {
    /// Whether `column` holds the participants' names, under our name for it or the user's.
    pub fn names_participants(&self, column: &Column) -> bool {
        self.find(PARTICIPANT).is_some_and(|ids| ids.heading == column.heading)
    }

    /// All rows, split by the columns `by`.
    pub fn groups(&self, by: &[impl AsRef<str>]) -> Result<Vec<Group>, TableError> {
        self.split((0..self.len()).collect(), by)
    }

    /// Some rows, split by the columns `by`. Numbers come in rising order, and text as first seen.
    pub fn split(
        &self,
        rows: Vec<usize>,
        by: &[impl AsRef<str>],
    ) -> Result<Vec<Group>, TableError> {
        let mut groups = vec![Group { key: Vec::new(), rows }];
        for name in by {
            let column = self.require(name.as_ref())?;
            let is_participant = self.names_participants(column);
            groups = groups
                .into_iter()
                .flat_map(|group| subdivide(group, column, is_participant))
                .collect();
        }
        Ok(groups)
    }
}

fn subdivide(group: Group, column: &Column, verbatim: bool) -> Vec<Group> {
    let mut parts: IndexMap<String, Group> = IndexMap::new();
    let mut previous: Option<(&Cell, usize)> = None;
    for row in group.rows {
        let cell = &column.cells[row];
        let part = previous.filter(|(same, _)| *same == cell).map_or_else(
            || {
                let level = level(cell, verbatim);
                let entry = parts.entry(level.to_string());
                let part = entry.index();
                entry.or_insert_with(|| Group {
                    key: [&group.key[..], &[level]].concat(),
                    rows: Vec::new(),
                });
                part
            },
            |(_, part)| part,
        );
        parts[part].rows.push(row);
        previous = Some((cell, part));
    }
    let mut parts: Vec<Group> = parts.into_values().collect();
    let number = |group: &Group| match group.key.last() {
        Some(Cell::Number(number)) => *number,
        _ => f64::INFINITY,
    };
    parts.sort_by(|a, b| number(a).total_cmp(&number(b)));
    parts
}

/// `1.0` and `1` are one level, unless they are participants' names.
fn level(cell: &Cell, verbatim: bool) -> Cell {
    cell.level().filter(|_| !verbatim).map_or_else(|| cell.to_string().trim().into(), Cell::from)
}

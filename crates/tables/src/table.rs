//! Named columns of cells, with the origin of each row.

use std::sync::Arc;

use crate::{Cell, TableError};

/// One column.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// The name by which it is found.
    pub name: String,
    /// What the user calls it, for messages. It differs from `name` in an alias.
    pub heading: String,
    /// One cell per row.
    pub cells: Vec<Cell>,
    /// Aliases and derived columns can be looked up, but are not written out.
    pub hidden: bool,
}

impl Column {
    /// A visible column.
    pub fn new(name: impl Into<String>, cells: Vec<Cell>) -> Self {
        let name = name.into();
        Self { heading: name.clone(), name, cells, hidden: false }
    }

    /// Whether every cell is empty or a plain number. Participants' names and labels such as `007`
    /// are not.
    pub fn is_numeric(&self) -> bool {
        let is_names = self.name.eq_ignore_ascii_case(crate::PARTICIPANT);
        self.cells
            .iter()
            .all(|cell| !matches!(cell, Cell::Text(_)) || (!is_names && cell.level().is_some()))
    }
}

/// Where a row came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The file's name.
    pub file: Arc<str>,
    /// The line on which the row starts, counting from 1.
    pub line: usize,
    /// Whether `line` counts records instead, as it does in JSON.
    pub in_records: bool,
}

/// A table of trials or results.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    columns: Vec<Column>,
    /// One per row, or none if the table was not read from files.
    origins: Vec<Origin>,
    rows: usize,
}

impl Table {
    /// A table with these columns and no rows.
    pub fn with_columns<S: Into<String>>(names: impl IntoIterator<Item = S>) -> Self {
        Self {
            columns: names.into_iter().map(|name| Column::new(name, Vec::new())).collect(),
            ..Self::default()
        }
    }

    /// A table of these columns. Shorter ones are filled with empty cells.
    pub fn from_columns(mut columns: Vec<Column>, origins: Vec<Origin>) -> Self {
        let rows = columns.iter().map(|column| column.cells.len()).max().unwrap_or(0);
        columns.iter_mut().for_each(|column| column.cells.resize(rows, Cell::Empty));
        Self { columns, origins, rows }
    }

    /// Adds a row. Columns beyond its cells are left empty.
    pub fn push(&mut self, row: impl IntoIterator<Item = Cell>) {
        let mut cells = row.into_iter();
        self.columns
            .iter_mut()
            .for_each(|column| column.cells.push(cells.next().unwrap_or_default()));
        self.rows += 1;
    }

    /// Adds the rows of `other`, matching columns by name. A column that one lacks is empty there.
    pub fn append(&mut self, other: Self) {
        for mut column in other.columns {
            let place = self
                .place_among(&column.name, |ours| ours.hidden == column.hidden)
                .unwrap_or_else(|| {
                    let place = if column.hidden { 0 } else { self.columns.len() };
                    let (name, heading) = (column.name.clone(), column.heading.clone());
                    self.columns.insert(
                        place,
                        Column { cells: vec![Cell::Empty; self.rows], name, heading, ..column },
                    );
                    place
                });
            self.columns[place].cells.append(&mut column.cells);
        }
        self.rows += other.rows;
        self.columns.iter_mut().for_each(|column| column.cells.resize(self.rows, Cell::Empty));
        self.origins.extend(other.origins);
    }

    /// Adds a column of results at `place`, counted among all columns. An existing column of that
    /// name is kept, with `input_` before its name.
    pub fn insert(&mut self, place: usize, mut column: Column) {
        if let Some(taken) = self
            .columns
            .iter()
            .position(|old| !old.hidden && old.name.eq_ignore_ascii_case(&column.name))
        {
            let mut old = self.columns.remove(taken);
            old.name = format!("input_{}", old.name);
            self.insert(taken, old);
        }
        column.cells.resize(self.rows, Cell::Empty);
        self.columns.insert(place.min(self.columns.len()), column);
    }

    /// Adds a column of results after the others; see [`insert`](Self::insert).
    pub fn add(&mut self, name: &str, cells: impl IntoIterator<Item = Cell>) {
        self.insert(usize::MAX, Column::new(name, cells.into_iter().collect()));
    }

    /// Makes `name` stand for these cells in every lookup, without changing what is written out.
    pub fn overlay(&mut self, name: &str, heading: &str, cells: Vec<Cell>) {
        self.columns.retain(|column| !(column.hidden && column.name == name));
        self.columns
            .insert(0, Column { name: name.into(), heading: heading.into(), cells, hidden: true });
        self.columns[0].cells.resize(self.rows, Cell::Empty);
    }

    /// Keeps the rows for which `keep` is true.
    pub fn retain(&mut self, keep: &[bool]) {
        fn filter<T>(values: &mut Vec<T>, keep: &[bool]) {
            let mut flags = keep.iter();
            values.retain(|_| flags.next() == Some(&true));
        }
        self.columns.iter_mut().for_each(|column| filter(&mut column.cells, keep));
        filter(&mut self.origins, keep);
        self.rows = keep.iter().take(self.rows).filter(|&&kept| kept).count();
    }

    /// The same table with only the columns that `keep` accepts.
    pub fn select(mut self, keep: impl Fn(&Column) -> bool) -> Self {
        self.columns.retain(keep);
        self
    }

    /// Adds a column that has one value in every row.
    pub fn fill(&mut self, name: &str, value: impl Into<Cell>) {
        self.add(name, vec![value.into(); self.rows]);
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.rows
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.rows == 0
    }

    /// The columns that are written out.
    pub fn columns(&self) -> impl Iterator<Item = &Column> + Clone {
        self.columns.iter().filter(|column| !column.hidden)
    }

    /// The cells of one row, in the columns that are written out.
    pub fn row(&self, row: usize) -> impl Iterator<Item = &Cell> {
        self.columns().map(move |column| &column.cells[row])
    }

    /// The same table with each number replaced by `change` of it.
    pub fn map_numbers(mut self, change: impl Fn(f64) -> f64) -> Self {
        for cell in self.columns.iter_mut().flat_map(|column| &mut column.cells) {
            if let Cell::Number(number) = cell {
                *number = change(*number);
            }
        }
        self
    }

    fn place_among(&self, name: &str, eligible: impl Fn(&Column) -> bool) -> Option<usize> {
        let plain = |name: &str| name.trim().to_lowercase().replace([' ', '-'], "_");
        let first = |same: &dyn Fn(&str) -> bool| {
            self.columns.iter().position(|it| eligible(it) && same(&it.name))
        };
        first(&|ours| ours == name).or_else(|| first(&|ours| plain(ours) == plain(name)))
    }

    /// The column of this name, in any letter case.
    pub fn find(&self, name: &str) -> Option<&Column> {
        self.place_among(name, |_| true).map(|place| &self.columns[place])
    }

    /// The column of this name, or a complaint that lists the columns there are.
    pub fn require(&self, name: &str) -> Result<&Column, TableError> {
        self.find(name).ok_or_else(|| {
            let known: Vec<_> = self.columns().map(|column| column.name.as_str()).collect();
            let advice = format!("name yours with --column {name}=YOURS");
            TableError::new(
                self.source(),
                format!(
                    "there is no column '{name}'; {advice}. The columns are {}",
                    known.join(", ")
                ),
            )
        })
    }

    /// The number in a cell, or a complaint about the cell.
    pub fn number(&self, column: &Column, row: usize) -> Result<f64, TableError> {
        let cell = &column.cells[row];
        cell.number().ok_or_else(|| {
            let problem = if cell.is_blank() {
                "a number is needed, but the cell is empty".into()
            } else {
                format!("'{cell}' is not a finite number")
            };
            self.complain(row, column, problem)
        })
    }

    /// Where a row came from, if it was read from a file.
    pub fn origin(&self, row: usize) -> Option<&Origin> {
        self.origins.get(row)
    }

    /// The file or files that the table came from.
    pub fn source(&self) -> String {
        match (self.origins.first(), self.origins.last()) {
            (Some(first), Some(last)) if first.file == last.file => first.file.to_string(),
            (Some(first), _) => format!("{} and the other files", first.file),
            _ => "the table".into(),
        }
    }

    /// A row's file and line.
    pub fn place(&self, row: usize) -> String {
        self.origin(row).map_or_else(
            || format!("row {}", row + 1),
            |Origin { file, line, in_records }| {
                format!("{file}, {} {line}", if *in_records { "record" } else { "line" })
            },
        )
    }

    /// A complaint about one cell.
    pub fn complain(&self, row: usize, column: &Column, problem: impl ToString) -> TableError {
        TableError::new(format!("{}, column '{}'", self.place(row), column.heading), problem)
    }
}

//! From the screen's left and right, and the keys that were pressed, to a and b.

use super::Layout;
use super::units::{rescale, velocity_columns};
use crate::{Cell, Table, TableError};

/// The column that says on which side of the screen a started.
const A_SIDE: &str = "a_side";

impl Layout {
    /// Signs the speeds, mirrors the rows in which a started on the right, and codes the responses.
    pub(super) fn orient(&self, table: &mut Table) -> Result<(), TableError> {
        let forward = forward_signs(table)?;
        for (name, direction) in &self.direction {
            let signs = speed_signs(table, name, direction, &forward)?;
            rescale(table, name, |row| signs[row]);
        }
        if table.find(A_SIDE).is_some() {
            for name in velocity_columns() {
                rescale(table, name, |row| forward[row]);
            }
        }
        self.code_responses(table, &forward)
    }

    fn code_responses(&self, table: &mut Table, forward: &[f64]) -> Result<(), TableError> {
        let lists = [&self.yes, &self.no, &self.left, &self.right];
        let (first, second, by_side) = match lists.map(|codes| !codes.is_empty()) {
            [false, false, false, false] => return Ok(()),
            [true, true, false, false] => (&self.yes, &self.no, false),
            [false, false, true, true] => (&self.left, &self.right, true),
            _ => {
                let problem = "give both --yes and --no, or else both --left and --right";
                return Err(TableError::new("response codes", problem));
            }
        };
        let (column, counts) = (table.require("response")?, table.find("trials"));
        let code = |(row, cell): (usize, &Cell)| {
            let among = |codes: &[String]| codes.iter().any(|code| cell.spells(code));
            let problem = match (among(first), among(second)) {
                (false, false) if cell.is_missing() => return Ok(Cell::Empty),
                (false, false) => "has no code; give it one, or leave such rows out with --where",
                (true, true) => "is coded as both answers",
                _ if counts.is_some_and(|counts| counts.cells[row].number() != Some(1.0)) => {
                    "is one answer, but the column 'trials' says that the row has another number"
                }
                (is_first, _) => {
                    return Ok(f64::from(is_first != (by_side && forward[row] < 0.0)).into());
                }
            };
            Err(table.complain(row, column, format!("the response '{cell}' {problem}")))
        };
        let cells = column.cells.iter().enumerate().map(code).collect::<Result<_, _>>()?;
        table.overlay("response", &column.heading.clone(), cells);
        Ok(())
    }
}

/// For each row, the sign on the screen of the direction from a to b.
fn forward_signs(table: &Table) -> Result<Vec<f64>, TableError> {
    let Some(column) = table.find(A_SIDE) else { return Ok(vec![1.0; table.len()]) };
    let answers = table.find("response").or(table.find("rating"));
    let sign = |(row, cell): (usize, &Cell)| match cell {
        _ if cell.spells("left") => Ok(1.0),
        _ if cell.spells("right") => Ok(-1.0),
        _ if answers.is_some_and(|answers| answers.cells[row].is_missing()) => Ok(f64::NAN),
        _ => Err(table.complain(row, column, format!("'{cell}' is neither left nor right"))),
    };
    column.cells.iter().enumerate().map(sign).collect()
}

/// The sign on the screen of each speed in the column `name`. `direction` is a word or a column.
fn speed_signs(
    table: &Table,
    name: &str,
    direction: &str,
    forward: &[f64],
) -> Result<Vec<f64>, TableError> {
    if !velocity_columns().contains(&name) {
        let problem = format!("the velocities are {}", velocity_columns().join(", "));
        return Err(TableError::new(format!("--direction {name}"), problem));
    }
    let (speeds, directions, word) =
        (table.require(name)?, table.find(direction), direction.into());
    let sign = |row: usize| {
        let word: &Cell = directions.map_or(&word, |column| &column.cells[row]);
        let signs =
            [("right", 1.0), ("left", -1.0), ("forward", forward[row]), ("back", -forward[row])];
        let problem = match speeds.cells[row].number() {
            None | Some(0.0) => return Ok(1.0),
            Some(..0.0) => "a speed with a --direction cannot be negative".into(),
            _ => match signs.iter().find(|(known, _)| word.spells(known)) {
                Some(&(_, sign)) => return Ok(sign),
                None => format!("its direction '{word}' is not left, right, forward or back"),
            },
        };
        Err(table.complain(row, speeds, problem))
    };
    (0..table.len()).map(sign).collect()
}

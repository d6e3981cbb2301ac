//! The columns that hold people's answers.

use crate::{Cell, Table, TableError};

/// The column that names who answered.
pub const PARTICIPANT: &str = "participant";

/// The binary answers of one row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Answer {
    /// How many were "a is heavier" or "causal".
    pub yes: f64,
    /// How many there were.
    pub trials: f64,
}

/// Removes the rows that have no answer in `column`, such as time-outs. Returns how many each
/// participant lost, for those who lost any.
pub fn drop_unanswered(
    table: &mut Table,
    column: &str,
) -> Result<Vec<(String, usize)>, TableError> {
    let answered: Vec<bool> =
        table.require(column)?.cells.iter().map(|cell| !cell.is_missing()).collect();
    if !answered.contains(&true) {
        return Err(TableError::new(
            table.source(),
            format!("no row has an answer in the column '{column}'"),
        ));
    }
    let unanswered = (0..table.len()).filter(|&row| !answered[row]).collect();
    let by = table.find(PARTICIPANT).map(|_| PARTICIPANT);
    let lost = table
        .split(unanswered, by.as_slice())?
        .into_iter()
        .map(|group| (group.label(), group.rows.len()));
    let lost = lost.filter(|&(_, count)| count > 0).collect();
    table.retain(&answered);
    Ok(lost)
}

/// Each row's answers: 0 or 1 in `column` or, with a `trials` column, a count.
pub fn answers(table: &Table, column: &str) -> Result<Vec<Answer>, TableError> {
    let (responses, counts) = (table.require(column)?, table.find("trials"));
    let whole = |number: &f64| *number >= 0.0 && number.fract() == 0.0;
    let answer = |row: usize| {
        let trials = match counts {
            None => 1.0,
            Some(counts) => Some(table.number(counts, row)?).filter(whole).ok_or_else(|| {
                table.complain(
                    row,
                    counts,
                    format!("'{}' is not a count of trials", counts.cells[row]),
                )
            })?,
        };
        let cell = &responses.cells[row];
        let yes = cell
            .number()
            .or_else(|| truth(cell))
            .filter(|yes| whole(yes) && *yes <= trials)
            .ok_or_else(|| {
                let expected = match counts {
                    None => {
                        "1 (a is heavier, or causal) or 0, unless --yes and --no give your codes"
                            .into()
                    }
                    Some(_) => format!("a count from 0 to the row's {trials} trials"),
                };
                table.complain(
                    row,
                    responses,
                    format!("the answer must be {expected}, but is '{cell}'"),
                )
            })?;
        Ok(Answer { yes, trials })
    };
    (0..table.len()).map(answer).collect()
}

/// Each row's rating, which must lie on the scale.
pub fn ratings(table: &Table, [lo, hi]: [f64; 2]) -> Result<Vec<f64>, TableError> {
    let column = table.require("rating")?;
    if let Some(counts) = table.find("trials")
        && let Some(row) = counts.cells.iter().position(|count| count.number() != Some(1.0))
    {
        return Err(table.complain(row, counts, "a row of ratings must be one trial"));
    }
    let rating = |row: usize| match table.number(column, row)? {
        rating if (lo..=hi).contains(&rating) => Ok(rating),
        rating => Err(table.complain(
            row,
            column,
            format!("{rating} is not on the scale from {lo} to {hi}"),
        )),
    };
    (0..table.len()).map(rating).collect()
}

fn truth(cell: &Cell) -> Option<f64> {
    cell.to_string().trim().to_lowercase().parse::<bool>().ok().map(f64::from)
}

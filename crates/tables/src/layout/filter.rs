//! Choosing rows by the values in their cells.

use crate::{Table, TableError};

/// Whether each row meets every condition. A value that no row has is refused as a misspelling.
pub fn rows_meeting(table: &Table, conditions: &[String]) -> Result<Vec<bool>, TableError> {
    let mut keep = vec![true; table.len()];
    for condition in conditions {
        let complain = |problem: &str| TableError::new(format!("--where {condition}"), problem);
        let (name, values) = condition
            .split_once('=')
            .ok_or_else(|| complain("expected COL=VALUE or COL!=VALUE"))?;
        let (name, wanted) = name.strip_suffix('!').map_or((name, true), |name| (name, false));
        let column = table.require(name)?;
        let verbatim = table.names_participants(column);
        let mut listed = vec![false; table.len()];
        for value in values.split(',').map(str::trim) {
            let mut found = false;
            for (cell, listed) in column.cells.iter().zip(&mut listed) {
                let same =
                    if verbatim { cell.to_string().trim() == value } else { cell.spells(value) };
                if same {
                    (*listed, found) = (true, true);
                }
            }
            if !found {
                return Err(complain(&format!("no row has '{value}' in that column")));
            }
        }
        keep.iter_mut().zip(listed).for_each(|(keep, listed)| *keep &= listed == wanted);
    }
    if !conditions.is_empty() && !keep.contains(&true) {
        return Err(TableError::new("--where", "no row meets every condition"));
    }
    Ok(keep)
}

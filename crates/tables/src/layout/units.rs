//! From a display's units to cm and s.

use noisy_newton_observer::physics::Velocities;

use super::Layout;
use crate::{Table, TableError};

/// The columns that hold a velocity.
pub fn velocity_columns() -> Vec<&'static str> {
    [&Velocities::NAMES[..], &["background"]].concat()
}

/// Multiplies the numbers of a column, if there is one, by a factor for each row. Other cells stay,
/// to be complained of if their row is used.
pub fn rescale(table: &mut Table, name: &str, factor: impl Fn(usize) -> f64) {
    let Some(mut column) = table.find(name).cloned() else { return };
    for (row, cell) in column.cells.iter_mut().enumerate() {
        if let Some(number) = cell.number() {
            // Adding zero turns −0 into 0, so that equal displays stay equal.
            *cell = (number * factor(row) + 0.0).into();
        }
    }
    table.overlay(name, &column.heading, column.cells);
}

impl Layout {
    pub(super) fn convert_units(&self, table: &mut Table) -> Result<(), TableError> {
        for (quantity, unit) in &self.unit {
            let complain = |problem| TableError::new(format!("--unit {quantity}={unit}"), problem);
            let (columns, factor) = match quantity.as_str() {
                "gap" => (vec!["gap"], self.in_cm(unit)),
                "delay" => (vec!["delay"], self.in_seconds(unit)),
                "velocity" => (velocity_columns(), self.in_cm_per_second(unit)),
                _ => return Err(complain("the quantities are velocity, gap and delay".into())),
            };
            let factor = factor.map_err(complain)?;
            if !(factor.is_finite() && factor > 0.0) {
                return Err(complain("the unit's scale must be a positive number".into()));
            }
            if columns.iter().all(|name| table.find(name).is_none()) {
                table.require(columns[0])?;
            }
            columns.into_iter().for_each(|name| rescale(table, name, |_| factor));
        }
        Ok(())
    }

    fn in_cm(&self, unit: &str) -> Result<f64, String> {
        match unit {
            "mm" => Ok(0.1),
            "cm" => Ok(1.0),
            "m" => Ok(100.0),
            _ => self.cm_per.get(unit).copied().ok_or_else(|| {
                format!("a length is in mm, cm or m; for another, add --cm-per {unit}=CM")
            }),
        }
    }

    fn in_seconds(&self, unit: &str) -> Result<f64, String> {
        match unit {
            "ms" => Ok(0.001),
            "s" => Ok(1.0),
            "frame" => self.frame_rate.map(f64::recip).ok_or_else(|| "add --frame-rate HZ".into()),
            _ => Err("a time is in ms, s or frame".into()),
        }
    }

    fn in_cm_per_second(&self, unit: &str) -> Result<f64, String> {
        let (length, time) = unit.split_once('/').ok_or("expected LENGTH/TIME, as in px/frame")?;
        Ok(self.in_cm(length)? / self.in_seconds(time)?)
    }
}

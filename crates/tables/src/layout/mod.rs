//! How someone's own files map onto the columns, units and codes of a trial table.

mod filter;
mod people;
mod sides;
mod units;

use indexmap::IndexMap;
use serde::Deserialize;

use crate::{DERIVED, PARTICIPANT, Table, TableError, derive};

/// A description of raw files. The default describes a clean trial table.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Layout {
    /// For each of our columns, the file's name for it.
    pub column: IndexMap<String, String>,
    /// The value of each column that the files lack.
    pub constant: IndexMap<String, toml::Value>,
    /// Conditions that a row must all meet, as `COL=A,B` or `COL!=A,B`.
    #[serde(rename = "where")]
    pub conditions: Vec<String>,
    /// The unit of `gap`, of `delay`, or of every `velocity`.
    pub unit: IndexMap<String, String>,
    /// The length in cm of each unit that depends on the screen, such as `px`.
    pub cm_per: IndexMap<String, f64>,
    /// Frames per second, for the unit `frame`.
    pub frame_rate: Option<f64>,
    /// For each unsigned speed, its direction or the column that holds it.
    pub direction: IndexMap<String, String>,
    /// Responses that mean "a is heavier" or "causal".
    pub yes: Vec<String>,
    /// Responses that mean the opposite.
    pub no: Vec<String>,
    /// Responses that choose the object on the left of the screen.
    pub left: Vec<String>,
    /// Responses that choose the object on the right.
    pub right: Vec<String>,
}

impl Layout {
    /// Reads the TOML `text` of the file called `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self, TableError> {
        toml::from_str(text).map_err(|error| TableError::new(name, error))
    }

    /// Makes `table` read as a trial table, and returns notes on what was read and left out.
    /// The columns that are written out stay as they were.
    pub fn apply(&self, table: &mut Table) -> Result<Vec<String>, TableError> {
        let (derived, own): (Vec<_>, Vec<_>) = self.column.iter().partition(|(_, theirs)| {
            table.find(theirs).is_none() && DERIVED.contains(&theirs.as_str())
        });
        alias(table, &own)?;
        for (name, value) in &self.constant {
            if table.find(name).is_some() {
                let problem = format!("{} already has that column", table.source());
                return Err(TableError::new(format!("--constant {name}"), problem));
            }
            let text = value.as_str().map_or_else(|| value.to_string(), Into::into);
            table.overlay(name, name, vec![text.into(); table.len()]);
        }
        let several_files = people::name_after_files(table);
        let keep = filter::rows_meeting(table, &self.conditions)?;
        let mut notes = Vec::new();
        if several_files || !self.conditions.is_empty() {
            let by = table.find(PARTICIPANT).map(|_| PARTICIPANT);
            notes.extend(table.groups(by.as_slice())?.iter().map(|who| people::census(who, &keep)));
        }
        table.retain(&keep);
        self.convert_units(table)?;
        self.orient(table)?;
        // Derived columns need the velocities and the answers in our terms.
        derived.iter().try_for_each(|(_, theirs)| derive(table, theirs))?;
        alias(table, &derived)?;
        Ok(notes)
    }
}

/// All are looked up before any is renamed, so that two columns can be swapped.
fn alias(table: &mut Table, names: &[(&String, &String)]) -> Result<(), TableError> {
    let mut aliases = Vec::new();
    for (name, theirs) in names {
        let missing = || {
            let problem = format!("{} has no column '{theirs}'", table.source());
            TableError::new(format!("--column {name}={theirs}"), problem)
        };
        aliases.push((name, table.find(theirs).ok_or_else(missing)?.clone()));
    }
    for (name, column) in aliases {
        table.overlay(name, &column.heading, column.cells);
    }
    Ok(())
}

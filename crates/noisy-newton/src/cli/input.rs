//! From the files on the command line to one table.

use noisy_newton_study::{Reading, Session, Trials};
use noisy_newton_tables::{self as tables, Table, TableError};

use super::Result;
use super::args::{Input, TrialInput};

impl Input {
    pub fn read(&self) -> Result<Table> {
        let mut table = Table::default();
        for path in &self.files {
            table.append(noisy_newton_files::read(path)?);
        }
        if table.is_empty() {
            return Err(
                TableError::new(self.files[0].display(), "there is a header, but no rows").into()
            );
        }
        // All are looked up before any is renamed, so that two columns can be swapped.
        let mut aliases = Vec::new();
        for (name, theirs) in &self.columns {
            tables::derive(&mut table, theirs)?;
            let missing =
                || format!("--column {name}={theirs}: {} has no column '{theirs}'", table.source());
            aliases.push((name, table.find(theirs).ok_or_else(missing)?.clone()));
        }
        aliases
            .into_iter()
            .for_each(|(name, column)| table.overlay(name, &column.heading, column.cells));
        Ok(table)
    }
}

impl TrialInput {
    pub fn read(&self, session: Session) -> Result<Trials> {
        Ok(Trials::new(
            self.input.read()?,
            Reading { scale: self.scale, allow_impossible: self.allow_impossible },
            session,
        )?)
    }
}

//! Reading and writing tables, and replacing files whole. No polars type leaves this crate.

mod delimited;
mod grid;
mod render;
mod staging;

use std::path::Path;

pub use delimited::parse_delimited;
use noisy_newton_tables::{Table, TableError};
pub use render::{Format, render};
pub use staging::Staging;

/// Reads one table.
pub fn read(path: &Path) -> Result<Table, TableError> {
    let bytes = std::fs::read(path).map_err(|error| TableError::new(path.display(), error))?;
    parse_delimited(&path.display().to_string(), &bytes)
}

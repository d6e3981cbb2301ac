//! Reading and writing tables, and replacing files whole. No polars type leaves this crate.

mod delimited;
mod formulas;
mod grid;
mod json;
mod parquet;
mod render;
mod sources;
mod staging;
mod workbook;

use std::borrow::Cow;

pub use delimited::parse_delimited;
pub use json::parse_json;
use noisy_newton_tables::TableError;
pub use render::{Format, render};
pub use sources::{read, read_all, split_sheet};
pub use staging::Staging;

/// The most cells in a compressed table, whose size in bytes says little about its size in memory.
const MOST_CELLS: usize = 100_000_000;

fn too_many_cells(name: &str) -> TableError {
    TableError::new(name, format!("it spans more than the limit of {MOST_CELLS} cells"))
}

/// The text of the file called `name`, which must have some.
fn text_of<'a>(name: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, TableError> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed || text.contains('\0') {
        return Err(TableError::new(name, "the file is not UTF-8 text; save it as CSV in UTF-8"));
    }
    if text.trim().is_empty() {
        return Err(TableError::new(name, "the file is empty"));
    }
    Ok(text)
}

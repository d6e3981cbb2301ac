//! Reading and writing tables, and replacing files whole. No polars type leaves this crate.

mod delimited;
mod grid;
mod json;
mod render;
mod sources;
mod staging;

use std::borrow::Cow;

pub use delimited::parse_delimited;
pub use json::parse_json;
use noisy_newton_tables::TableError;
pub use render::{Format, render};
pub use sources::{read, read_all};
pub use staging::Staging;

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

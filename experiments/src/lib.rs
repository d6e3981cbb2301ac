//! The experiments, figures and claims of the papers.
//!
//! The reproduction is a list of independent parts. Each returns figures, tables and ledger rows,
//! and [`Reproduction`] turns those into files.

pub mod contexts;
pub mod designs;
mod drawing;
mod error;
mod findings;
mod held_out;
mod jepson_1996;
mod kubricht_2018;
mod ledger;
mod modal_table;
mod observed;
mod part;
mod replication;
mod reproduction;
mod sanborn_2013;
mod staleness;

pub use error::ReproduceError;
pub use modal_table::{EPSILONS, modal_table};
pub use reproduction::{Reproduction, Request};

/// Every part, in the order of the papers.
fn parts() -> Vec<part::Part> {
    [sanborn_2013::PARTS, kubricht_2018::PARTS, jepson_1996::PARTS, held_out::PARTS].concat()
}

/// The text of the built-in called `name`, or else of the file at that path.
fn built_in_or_file(built_in: &[(&str, &str)], name: &str) -> Result<String, String> {
    if let Some((_, text)) = built_in.iter().find(|(known, _)| *known == name) {
        return Ok(text.to_string());
    }
    let known: Vec<&str> = built_in.iter().map(|(known, _)| *known).collect();
    std::fs::read_to_string(name)
        .map_err(|error| format!("{error}; the built-in ones are {}", known.join(", ")))
}

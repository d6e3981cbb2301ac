//! The experiments, figures and claims of the papers.
//!
//! The reproduction is a list of independent parts. Each returns figures, tables and ledger rows,
//! and [`Reproduction`] turns those into files.

pub mod designs;
mod drawing;
mod error;
mod findings;
mod kubricht_2018;
mod ledger;
mod observed;
mod part;
mod replication;
mod reproduction;
mod sanborn_2013;
mod staleness;

pub use error::ReproduceError;
pub use reproduction::{Reproduction, Request};

/// Every part, in the order of the papers.
fn parts() -> Vec<part::Part> {
    [sanborn_2013::PARTS, kubricht_2018::PARTS].concat()
}

//! Complaints about a table.

/// Something is wrong with a table, at a place that the message names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {problem}")]
pub struct TableError {
    /// The file and, as far as they apply, the line and column.
    pub place: String,
    /// What is wrong, and what to do about it.
    pub problem: String,
}

impl TableError {
    /// A complaint about `place`.
    pub fn new(place: impl ToString, problem: impl ToString) -> Self {
        Self { place: place.to_string(), problem: problem.to_string() }
    }
}

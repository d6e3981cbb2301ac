//! Planning a study: which displays tell rival models apart, and how many people that takes.

mod power;
mod search;
mod space;

pub use power::Power;
pub use search::Search;
pub use space::{Ranges, Selection};

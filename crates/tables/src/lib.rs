//! Tables in memory, and what the columns of a trial table mean.
//!
//! A table remembers the file and line of each row, so that every complaint can point at a cell.

mod cell;
mod derived;
mod error;
mod groups;
mod layout;
mod responses;
mod scenes;
mod table;
mod tasks;

pub use cell::{Cell, round_to_digits};
pub use derived::{DERIVED, derive};
pub use error::TableError;
pub use groups::Group;
pub use layout::Layout;
pub use responses::{Answer, PARTICIPANT, answers, drop_unanswered, ratings};
pub use scenes::{each_scene, require_collisions, scenes};
pub use table::{Column, Origin, Table};
pub use tasks::{TASK, rating_ends, tasks};

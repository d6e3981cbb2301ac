//! HTML pages of figures and tables. All text is escaped on the way in.

mod html;
mod reproduction;

pub use reproduction::reproduction_page;

//! HTML pages and LaTeX tables. All text is escaped on the way in.

mod comparison;
mod figures;
mod html;
mod latex;
mod reproduction;

pub use comparison::Report;
pub use reproduction::reproduction_page;

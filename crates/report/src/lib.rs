//! HTML pages, LaTeX tables and the browser study. All text is escaped on the way in.

mod browser;
mod comparison;
mod figures;
mod html;
mod latex;
mod reproduction;

pub use browser::BrowserStudy;
pub use comparison::Report;
pub use reproduction::reproduction_page;

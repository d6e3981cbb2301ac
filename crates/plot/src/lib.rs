//! Figures from plain series, as SVG and PNG.
//!
//! A [`Figure`] is only data, so it can be saved, compared and drawn again. In any text, `_{x}`
//! makes x a subscript.

mod axis;
mod canvas;
mod figure;
mod layout;
mod raster;

pub use axis::Axis;
pub use figure::{Anchor, Colour, Figure, Line, Mark, Marker, Panel, Point, Series};

/// A user's text, made safe to draw: no subscripts, no control characters, and at most `most` long.
pub fn literal(text: &str, most: usize) -> String {
    let undrawable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    let mut text: Vec<char> = text.replace(undrawable, " ").chars().collect();
    if text.len() > most {
        // Variants of one model differ at the end of their names.
        text.splice(most / 2..text.len() + 1 - most.div_ceil(2), ['…']);
    }
    String::from_iter(text).replace("_{", "_\u{2060}{")
}

/// A figure could not be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot draw the figure: {0}")]
pub struct PlotError(String);

impl PlotError {
    fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

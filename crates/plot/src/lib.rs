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

/// A figure could not be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot draw the figure: {0}")]
pub struct PlotError(String);

impl PlotError {
    fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

//! What a figure shows, as plain data.

use serde::{Deserialize, Serialize};

use crate::Axis;

/// An (x, y) pair in the units of a panel's axes.
pub type Point = [f64; 2];

/// A colour. The hues are Okabe & Ito's (2008), which the colour-blind can tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Colour {
    Blue,
    Vermilion,
    Green,
    Purple,
    Orange,
    Sky,
    Black,
    Grey,
    Pale,
    White,
}

/// How points are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Line {
    None,
    Solid,
    Dashed,
    Dotted,
}

/// What is drawn at each point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Marker {
    None,
    Circle,
    Square,
    Triangle,
    Diamond,
    Ring,
    Cross,
}

/// Which part of a text lies at its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Anchor {
    Left,
    Centre,
    Right,
}

/// Points, joined or marked or both. Points beyond the axes are left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Series {
    /// Its entry in the legend; empty for none.
    pub label: String,
    /// The points.
    pub points: Vec<Point>,
    /// Error bars, each from one point to another.
    pub bars: Vec<[Point; 2]>,
    /// The colour of everything in it.
    pub colour: Colour,
    /// How the points are joined.
    pub line: Line,
    /// What is drawn at each.
    pub marker: Marker,
}

impl Series {
    /// A line with no markers and no label.
    pub fn line(points: impl IntoIterator<Item = Point>, colour: Colour, line: Line) -> Self {
        let points =
            points.into_iter().filter(|point| point.iter().all(|x| x.is_finite())).collect();
        Self { label: String::new(), points, bars: Vec::new(), colour, line, marker: Marker::None }
    }

    /// The `index`th of a set of conditions, which differ in both colour and marker.
    pub fn condition(
        index: usize,
        label: impl Into<String>,
        points: impl IntoIterator<Item = Point>,
    ) -> Self {
        let colours = [
            Colour::Blue,
            Colour::Vermilion,
            Colour::Green,
            Colour::Purple,
            Colour::Orange,
            Colour::Sky,
            Colour::Black,
        ];
        let markers = [
            Marker::Circle,
            Marker::Square,
            Marker::Triangle,
            Marker::Diamond,
            Marker::Ring,
            Marker::Cross,
        ];
        Self::line(points, colours[index % colours.len()], Line::Solid)
            .marked(markers[index % markers.len()])
            .labelled(label)
    }

    /// Gives it an entry in the legend.
    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// Changes its marker.
    pub fn marked(self, marker: Marker) -> Self {
        Self { marker, ..self }
    }

    /// Changes how its points are joined.
    pub fn joined(self, line: Line) -> Self {
        Self { line, ..self }
    }

    /// Adds vertical bars of plus and minus each point's error.
    pub fn with_errors(self, errors: impl IntoIterator<Item = f64>) -> Self {
        let bars = self.points.iter().zip(errors).filter(|(_, error)| error.is_finite());
        Self {
            bars: bars.map(|(&[x, y], error)| [[x, y - error], [x, y + error]]).collect(),
            ..self
        }
    }
}

/// One thing in a panel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mark {
    /// Data.
    Series(Series),
    /// A polygon, filled with a colour and perhaps outlined.
    Area(Vec<Point>, Colour, Line),
    /// An arrow from one point to another.
    Arrow(Point, Point, Line),
    /// A circle, filled with a colour, around a label.
    Node(Point, String, Colour),
    /// Text.
    Text(Point, String, Anchor),
}

impl From<Series> for Mark {
    fn from(series: Series) -> Self {
        Self::Series(series)
    }
}

/// One set of axes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    /// What stands above it.
    pub title: String,
    /// The horizontal axis.
    pub x: Axis,
    /// The vertical axis.
    pub y: Axis,
    /// Whether the axes are drawn; in a diagram they are not.
    pub framed: bool,
    /// What is drawn, from back to front.
    pub marks: Vec<Mark>,
}

impl Panel {
    /// An empty plot.
    pub fn new(title: impl Into<String>, x: Axis, y: Axis) -> Self {
        Self { title: title.into(), x, y, framed: true, marks: Vec::new() }
    }

    /// An empty diagram, whose coordinates run from zero to `size`.
    pub fn diagram(title: impl Into<String>, size: Point) -> Self {
        let [x, y] = size.map(|end| Axis::linear("", 0.0, end).ticks_at([]));
        Self { framed: false, ..Self::new(title, x, y) }
    }

    /// Adds marks in front of the others.
    pub fn with<M: Into<Mark>>(mut self, marks: impl IntoIterator<Item = M>) -> Self {
        self.marks.extend(marks.into_iter().map(Into::into));
        self
    }

    /// Adds a dotted line across the panel at `y`.
    pub fn guide_at_y(self, y: f64) -> Self {
        let guide = Series::line(self.x.range.map(|x| [x, y]), Colour::Grey, Line::Dotted);
        self.with([guide])
    }

    /// Adds a dotted line up the panel at `x`.
    pub fn guide_at_x(self, x: f64) -> Self {
        let guide = Series::line(self.y.range.map(|y| [x, y]), Colour::Grey, Line::Dotted);
        self.with([guide])
    }
}

/// Panels in a grid, above one legend.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// The name of its files, without an extension.
    pub id: String,
    /// A heading for the caption. Neither is drawn.
    pub title: String,
    /// What the figure shows.
    pub caption: String,
    /// A line that is drawn beneath the legend, so that it stays with the picture.
    pub footnote: String,
    /// The number of panels in a row.
    pub columns: usize,
    /// Each panel's width and height, in pixels.
    pub panel_size: [u32; 2],
    /// The panels, row by row.
    pub panels: Vec<Panel>,
}

impl Figure {
    /// A figure with up to three panels in a row, or four as a square.
    pub fn new(
        id: impl Into<String>,
        title: impl Into<String>,
        caption: impl Into<String>,
        panels: Vec<Panel>,
    ) -> Self {
        let columns = if panels.len() == 4 { 2 } else { panels.len().clamp(1, 3) };
        let panel_size = if panels.len() == 1 { [480, 360] } else { [340, 290] };
        Self {
            id: id.into(),
            title: title.into(),
            caption: caption.into(),
            footnote: String::new(),
            columns,
            panel_size,
            panels,
        }
    }

    /// Sets the line beneath the legend.
    pub fn with_footnote(self, footnote: impl Into<String>) -> Self {
        Self { footnote: footnote.into(), ..self }
    }
}

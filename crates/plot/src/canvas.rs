//! Drawing in pixels, on plotters' SVG back end.

use std::f64::consts::TAU;

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::{
    Color, DrawingArea, FontStyle, FontTransform, IntoDrawingArea, IntoFont, PathElement, Polygon,
    RGBColor, SVGBackend,
};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::{Anchor, Colour, Line, Marker, PlotError, Point};

/// plotters rounds to whole coordinates, so it draws at this multiple of the final size.
const FINE: f64 = 10.0;
const FONT: &str = "DejaVu Sans, Verdana, sans-serif";
/// plotters divides font sizes by this.
const FONT_FACTOR: f64 = 1.24;

pub type Drawn = Result<(), PlotError>;

/// How a text is set.
#[derive(Clone, Copy)]
pub struct Lettering {
    pub size: f64,
    pub anchor: Anchor,
    pub bold: bool,
    pub upright: bool,
}

impl Lettering {
    pub fn new(size: f64, anchor: Anchor) -> Self {
        Self { size, anchor, bold: false, upright: false }
    }

    /// A generous estimate of the width of `text`.
    pub fn width(self, text: &str) -> f64 {
        0.58 * self.size
            * (text.chars().count() - 3 * text.matches("_{").count().min(text.matches('}').count()))
                as f64
    }
}

pub struct Canvas<'a>(DrawingArea<SVGBackend<'a>, Shift>);

/// The SVG of what `draw` puts on a white canvas of `size` pixels.
pub fn svg(size: Point, draw: impl FnOnce(&Canvas) -> Drawn) -> Result<String, PlotError> {
    let mut text = String::new();
    let (width, height) = fine(size);
    let canvas = Canvas(
        SVGBackend::with_string(&mut text, (width as u32, height as u32)).into_drawing_area(),
    );
    canvas.0.fill(&rgb(Colour::White)).map_err(PlotError::new)?;
    draw(&canvas)?;
    canvas.0.present().map_err(PlotError::new)?;
    drop(canvas);
    let natural =
        format!(r#"<svg stroke-linejoin="round" width="{}" height="{}""#, size[0], size[1]);
    Ok(subscripts(&text.replacen(
        &format!(r#"<svg width="{width}" height="{height}""#),
        &natural,
        1,
    )))
}

fn subscripts(svg: &str) -> String {
    let lower = |line: &str| {
        let mut pieces = line.split("_{");
        let first = pieces.next().unwrap_or_default().to_string();
        pieces.fold(first, |done, piece| match piece.split_once('}') {
            Some((low, rest)) => format!(r#"{done}<tspan dy="0.3em" font-size="75%">{low}</tspan><tspan dy="-0.225em">&#8203;{rest}</tspan>"#),
            None => format!("{done}_{{{piece}"),
        })
    };
    svg.lines().map(|line| lower(line) + "\n").collect()
}

fn fine([x, y]: Point) -> (i32, i32) {
    ((x * FINE).round() as i32, (y * FINE).round() as i32)
}

fn rgb(colour: Colour) -> RGBColor {
    match colour {
        Colour::Blue => RGBColor(0, 114, 178),
        Colour::Vermilion => RGBColor(213, 94, 0),
        Colour::Green => RGBColor(0, 158, 115),
        Colour::Purple => RGBColor(204, 121, 167),
        Colour::Orange => RGBColor(230, 159, 0),
        Colour::Sky => RGBColor(86, 180, 233),
        Colour::Black => RGBColor(20, 20, 20),
        Colour::Grey => RGBColor(130, 130, 130),
        Colour::Pale => RGBColor(222, 222, 222),
        Colour::White => RGBColor(255, 255, 255),
    }
}

/// The corners of a regular polygon, with one at the top if `turn` is zero.
pub fn regular_polygon([x, y]: Point, radius: f64, sides: u8, turn: f64) -> Vec<Point> {
    let angles = (0..sides).map(|corner| TAU * (f64::from(corner) + turn) / f64::from(sides));
    angles.map(|angle| [x + radius * angle.sin(), y - radius * angle.cos()]).collect()
}

impl Canvas<'_> {
    pub fn path(&self, points: &[Point], colour: Colour, line: Line, thickness: f64) -> Drawn {
        let points: Vec<_> = points.iter().copied().map(fine).collect();
        let style = rgb(colour).stroke_width((thickness * FINE) as u32);
        let dashed = |[dash, gap]: Point| {
            DashedPathElement::new(points.clone(), (dash * FINE) as i32, (gap * FINE) as i32, style)
        };
        match line {
            _ if points.len() < 2 => Ok(()),
            Line::None => Ok(()),
            Line::Solid => self.0.draw(&PathElement::new(points.clone(), style)),
            Line::Dashed => self.0.draw(&dashed([6.0, 4.0])),
            Line::Dotted => self.0.draw(&dashed([2.0, 3.0])),
        }
        .map_err(PlotError::new)
    }

    pub fn outline(&self, corners: &[Point], colour: Colour, line: Line, thickness: f64) -> Drawn {
        // Going round to the second corner again joins the first one cleanly.
        self.path(&[corners, &corners[..corners.len().min(2)]].concat(), colour, line, thickness)
    }

    pub fn fill(&self, corners: &[Point], colour: Colour) -> Drawn {
        let corners: Vec<_> = corners.iter().copied().map(fine).collect();
        self.0.draw(&Polygon::new(corners, rgb(colour).filled())).map_err(PlotError::new)
    }

    pub fn marker(&self, at: Point, marker: Marker, colour: Colour) -> Drawn {
        let shape = |radius, sides, turn| regular_polygon(at, radius, sides, turn);
        let circle = |style| {
            self.0
                .draw(&plotters::element::Circle::new(fine(at), (3.4 * FINE) as u32, style))
                .map_err(PlotError::new)
        };
        match marker {
            Marker::None => Ok(()),
            Marker::Circle => circle(rgb(colour).filled()),
            Marker::Ring => circle(rgb(colour).stroke_width((1.4 * FINE) as u32)),
            Marker::Square => self.fill(&shape(4.4, 4, 0.5), colour),
            Marker::Triangle => self.fill(&shape(4.8, 3, 0.0), colour),
            Marker::Diamond => self.fill(&shape(4.6, 4, 0.0), colour),
            Marker::Cross => {
                let ends = shape(4.8, 4, 0.5);
                (0..2)
                    .try_for_each(|n| self.path(&[ends[n], ends[n + 2]], colour, Line::Solid, 1.5))
            }
        }
    }

    pub fn arrow(&self, from: Point, to: Point, line: Line) -> Drawn {
        let length = (to[0] - from[0]).hypot(to[1] - from[1]);
        let [dx, dy] = [0, 1].map(|n| (to[n] - from[n]) / length);
        let base = [to[0] - 8.0 * dx, to[1] - 8.0 * dy];
        self.path(&[from, base], Colour::Black, line, 1.2)?;
        let wing = |side: f64| [base[0] - side * dy, base[1] + side * dx];
        self.fill(&[to, wing(3.2), wing(-3.2)], Colour::Black)
    }

    pub fn text(&self, at: Point, text: &str, lettering: Lettering) -> Drawn {
        let weight = if lettering.bold { FontStyle::Bold } else { FontStyle::Normal };
        let turn = if lettering.upright { FontTransform::Rotate270 } else { FontTransform::None };
        let side = match lettering.anchor {
            Anchor::Left => HPos::Left,
            Anchor::Centre => HPos::Center,
            Anchor::Right => HPos::Right,
        };
        let font =
            (FONT, lettering.size * FINE * FONT_FACTOR).into_font().style(weight).transform(turn);
        let style = font.color(&rgb(Colour::Black)).pos(Pos::new(side, VPos::Center));
        // XML has no way to write most control characters.
        self.0
            .draw_text(&text.replace(char::is_control, " "), &style, fine(at))
            .map_err(PlotError::new)
    }
}

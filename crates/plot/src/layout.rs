//! Where the parts of a figure go.

use crate::canvas::{self, Canvas, Drawn, Lettering, regular_polygon};
use crate::{Anchor, Colour, Figure, Line, Mark, Panel, PlotError, Point, Series};

/// Room around a panel's frame for its title, ticks and labels: left, top, right and bottom.
const MARGINS: [f64; 4] = [62.0, 32.0, 16.0, 46.0];
const DIAGRAM_MARGINS: [f64; 4] = [12.0, 32.0, 12.0, 8.0];
const TEXT: f64 = 12.0;
const SMALL_TEXT: f64 = 11.0;
const ROW_HEIGHT: f64 = 20.0;
/// The width of a legend entry's sample of its series.
const SAMPLE_WIDTH: f64 = 34.0;
const NODE_RADIUS: f64 = 19.0;

impl Figure {
    /// The figure as an SVG document.
    pub fn svg(&self) -> Result<String, PlotError> {
        let [panel_width, panel_height] = self.panel_size.map(f64::from);
        let columns = self.columns.max(1);
        let width = panel_width * columns as f64;
        let legend_top = panel_height * self.panels.len().div_ceil(columns) as f64;
        let entries = self.legend();
        // A legend of several rows gives every entry the same width, so that its columns line up.
        let widths = entries.iter().map(|series| entry_width(series));
        let fits_one_row = widths.clone().sum::<f64>() <= width - 20.0;
        let least_width = if fits_one_row { 0.0 } else { widths.fold(0.0, f64::max) };
        let pitch = |series: &&Series| entry_width(series).max(least_width);
        let legend = wrap(entries, width - 20.0, pitch);
        let small = Lettering::new(SMALL_TEXT, Anchor::Centre);
        let footnote =
            wrap(self.footnote.split_inclusive(' '), width - 20.0, |word| small.width(word));
        let height = legend_top + ROW_HEIGHT * (legend.len() + footnote.len()) as f64 + 6.0;

        canvas::svg([width, height], |canvas| {
            for (index, panel) in self.panels.iter().enumerate() {
                let corner = [
                    panel_width * (index % columns) as f64,
                    panel_height * (index / columns) as f64,
                ];
                Frame::new(canvas, panel, corner, [panel_width, panel_height]).draw()?;
            }
            let middle = |row: usize| legend_top + ROW_HEIGHT * (row as f64 + 0.5);
            for (row, entries) in legend.iter().enumerate() {
                let mut left = (width - legend[0].iter().map(pitch).sum::<f64>()) / 2.0 + 8.0;
                for series in entries {
                    draw_entry(canvas, series, [left, middle(row)])?;
                    left += pitch(series);
                }
            }
            (footnote.iter().zip(legend.len()..)).try_for_each(|(words, row)| {
                canvas.text([width / 2.0, middle(row)], &words.concat(), small)
            })
        })
    }

    /// The first series with each label.
    fn legend(&self) -> Vec<&Series> {
        let mut entries: Vec<&Series> = Vec::new();
        for mark in self.panels.iter().flat_map(|panel| &panel.marks) {
            if let Mark::Series(series) = mark
                && !series.label.is_empty()
                && entries.iter().all(|entry| entry.label != series.label)
            {
                entries.push(series);
            }
        }
        // Conditions keep their order, even if the first panel lacks some.
        entries.sort_by_key(|series| series.marker as u8);
        entries
    }
}

/// Breaks `items` into rows no wider than `room`.
fn wrap<T>(
    items: impl IntoIterator<Item = T>,
    room: f64,
    width: impl Fn(&T) -> f64,
) -> Vec<Vec<T>> {
    let (mut rows, mut used): (Vec<Vec<T>>, f64) = (Vec::new(), 0.0);
    for item in items {
        used += width(&item);
        match rows.last_mut() {
            Some(row) if used <= room => row.push(item),
            _ => {
                used = width(&item);
                rows.push(vec![item]);
            }
        }
    }
    rows
}

fn entry_width(series: &Series) -> f64 {
    SAMPLE_WIDTH + Lettering::new(TEXT, Anchor::Left).width(&series.label) + 18.0
}

fn draw_entry(canvas: &Canvas, series: &Series, [left, y]: Point) -> Drawn {
    let end = left + SAMPLE_WIDTH - 6.0;
    canvas.path(&[[left, y], [end, y]], series.colour, series.line, 1.6)?;
    canvas.marker([(left + end) / 2.0, y], series.marker, series.colour)?;
    canvas.text([left + SAMPLE_WIDTH, y], &series.label, Lettering::new(TEXT, Anchor::Left))
}

/// A panel at its place on the canvas.
struct Frame<'a, 'b> {
    canvas: &'a Canvas<'b>,
    panel: &'a Panel,
    left: f64,
    top: f64,
    right: f64,
    bottom: f64,
}

impl<'a, 'b> Frame<'a, 'b> {
    fn new(
        canvas: &'a Canvas<'b>,
        panel: &'a Panel,
        [x, y]: Point,
        [width, height]: Point,
    ) -> Self {
        let [left, top, right, bottom] = if panel.framed { MARGINS } else { DIAGRAM_MARGINS };
        Self {
            canvas,
            panel,
            left: x + left,
            top: y + top,
            right: x + width - right,
            bottom: y + height - bottom,
        }
    }

    /// The pixel at a point, or the nearest one within the frame.
    fn pixel(&self, [x, y]: Point) -> Point {
        let (across, up) =
            (self.panel.x.fraction(x).clamp(0.0, 1.0), self.panel.y.fraction(y).clamp(0.0, 1.0));
        [self.left + across * (self.right - self.left), self.bottom - up * (self.bottom - self.top)]
    }

    fn pixels(&self, points: &[Point]) -> Vec<Point> {
        points.iter().map(|&point| self.pixel(point)).collect()
    }

    fn shows(&self, [x, y]: Point) -> bool {
        [self.panel.x.fraction(x), self.panel.y.fraction(y)]
            .iter()
            .all(|fraction| (-1e-4..=1.0001).contains(fraction))
    }

    fn draw(&self) -> Drawn {
        let title = Lettering { bold: true, ..Lettering::new(TEXT, Anchor::Left) };
        self.canvas.text([self.left, self.top - 15.0], &self.panel.title, title)?;
        self.panel.marks.iter().try_for_each(|mark| self.draw_mark(mark))?;
        if self.panel.framed { self.draw_axes() } else { Ok(()) }
    }

    fn draw_axes(&self) -> Drawn {
        let Self { canvas, panel, left, top, right, bottom } = *self;
        let rule = |points: &[Point]| canvas.path(points, Colour::Black, Line::Solid, 1.0);
        rule(&[[left, top], [left, bottom], [right, bottom]])?;
        for (value, text) in
            panel.x.ticks.iter().filter(|(value, _)| self.shows([*value, panel.y.range[0]]))
        {
            let [x, _] = self.pixel([*value, panel.y.range[0]]);
            rule(&[[x, bottom], [x, bottom + 4.0]])?;
            canvas.text([x, bottom + 14.0], text, Lettering::new(SMALL_TEXT, Anchor::Centre))?;
        }
        for (value, text) in
            panel.y.ticks.iter().filter(|(value, _)| self.shows([panel.x.range[0], *value]))
        {
            let [_, y] = self.pixel([panel.x.range[0], *value]);
            rule(&[[left - 4.0, y], [left, y]])?;
            canvas.text([left - 7.0, y + 1.0], text, Lettering::new(SMALL_TEXT, Anchor::Right))?;
        }
        let label = Lettering::new(TEXT, Anchor::Centre);
        canvas.text([(left + right) / 2.0, bottom + 32.0], &panel.x.label, label)?;
        canvas.text(
            [left - 48.0, (top + bottom) / 2.0],
            &panel.y.label,
            Lettering { upright: true, ..label },
        )
    }

    fn draw_mark(&self, mark: &Mark) -> Drawn {
        let canvas = self.canvas;
        match mark {
            Mark::Series(series) => self.draw_series(series),
            Mark::Area(corners, colour, line) => {
                canvas.fill(&self.pixels(corners), *colour)?;
                canvas.outline(&self.pixels(corners), Colour::Black, *line, 1.2)
            }
            Mark::Arrow(from, to, line) => canvas.arrow(self.pixel(*from), self.pixel(*to), *line),
            Mark::Node(at, label, colour) => {
                let rim = regular_polygon(self.pixel(*at), NODE_RADIUS, 48, 0.0);
                canvas.fill(&rim, *colour)?;
                canvas.outline(&rim, Colour::Black, Line::Solid, 1.2)?;
                canvas.text(self.pixel(*at), label, Lettering::new(14.0, Anchor::Centre))
            }
            Mark::Text(at, text, anchor) => {
                canvas.text(self.pixel(*at), text, Lettering::new(TEXT, *anchor))
            }
        }
    }

    fn draw_series(&self, series: &Series) -> Drawn {
        let thickness = if series.colour == Colour::Grey { 1.0 } else { 1.6 };
        for [from, to] in series.bars.iter().map(|bar| bar.map(|end| self.pixel(end))) {
            self.canvas.path(&[from, to], series.colour, Line::Solid, 1.1)?;
            let [dx, dy] = if from[0] == to[0] { [2.5, 0.0] } else { [0.0, 2.5] };
            for [x, y] in [from, to] {
                self.canvas.path(
                    &[[x - dx, y - dy], [x + dx, y + dy]],
                    series.colour,
                    Line::Solid,
                    1.1,
                )?;
            }
        }
        for run in series.points.split(|&point| !self.shows(point)).map(|run| self.pixels(run)) {
            self.canvas.path(&run, series.colour, series.line, thickness)?;
            run.into_iter()
                .try_for_each(|at| self.canvas.marker(at, series.marker, series.colour))?;
        }
        Ok(())
    }
}

//! The figures of a model comparison, from its tables.

use std::collections::BTreeSet;

use noisy_newton_plot::{Axis, Colour, Figure, Line, Marker, Panel, Series, literal};
use noisy_newton_tables::{Group, PARTICIPANT, Table};

/// Further panels are left out; their numbers are in the tables.
const MOST_PANELS: usize = 24;
/// The longest title or legend entry, in characters.
const LONGEST: usize = 38;

/// Some rows of a table.
struct Rows<'a>(&'a Table, Group);

impl<'a> Rows<'a> {
    fn all(table: &'a Table) -> Self {
        Self(table, Group { key: Vec::new(), rows: (0..table.len()).collect() })
    }

    fn split(&self, by: &[impl AsRef<str>]) -> Vec<Self> {
        let by: Vec<_> = by.iter().filter(|name| self.0.find(name.as_ref()).is_some()).collect();
        let groups = self.0.split(self.1.rows.clone(), &by).unwrap_or_default();
        groups
            .into_iter()
            .filter(|it| !it.rows.is_empty())
            .map(|group| Self(self.0, group))
            .collect()
    }

    fn numbers(&self, name: &str) -> Vec<f64> {
        let number = |&row: &usize| self.0.find(name)?.cells[row].number();
        self.1.rows.iter().map(|row| number(row).unwrap_or(f64::NAN)).collect()
    }

    fn points(&self, y: &str) -> Vec<[f64; 2]> {
        self.numbers("level").into_iter().zip(self.numbers(y)).map(Into::into).collect()
    }

    /// The first row's text in a column.
    fn text(&self, name: &str) -> String {
        self.0.find(name).map(|column| column.cells[self.1.rows[0]].to_string()).unwrap_or_default()
    }

    fn title(&self, columns: &[String]) -> String {
        let parts = columns.iter().map(|name| self.text(name)).filter(|text| !text.is_empty());
        literal(&parts.collect::<Vec<_>>().join(", "), LONGEST)
    }

    /// A series in the colour that this model has in every panel.
    fn model_series(&self, points: Vec<[f64; 2]>) -> Series {
        let cells = self.0.find("model").into_iter().flat_map(|column| &column.cells);
        let models: BTreeSet<String> = cells.map(ToString::to_string).collect();
        let place = models.iter().position(|model| *model == self.text("model"));
        Series::condition(place.unwrap_or(0), literal(&self.text("model"), LONGEST), points)
    }
}

/// A linear axis with a little room around `values`.
fn axis_over(label: &str, values: impl IntoIterator<Item = f64>) -> Axis {
    let [lo, hi] = (values.into_iter().filter(|value| value.is_finite()))
        .fold([f64::INFINITY, f64::NEG_INFINITY], |[lo, hi], value| [lo.min(value), hi.max(value)]);
    let [lo, hi] = if lo < hi {
        [lo, hi]
    } else if lo == hi {
        [lo - 1.0, hi + 1.0]
    } else {
        [0.0, 1.0]
    };
    Axis::linear(label, lo - 0.06 * (hi - lo), hi + 0.06 * (hi - lo))
}

fn figure(id: &str, title: &str, caption: &str, panels: impl Iterator<Item = Panel>) -> Figure {
    let (mut caption, mut panels) =
        (caption.to_string(), Vec::from_iter(panels.take(MOST_PANELS + 1)));
    if panels.len() > MOST_PANELS {
        caption += &format!(" Only the first {MOST_PANELS} panels are drawn.");
        panels.truncate(MOST_PANELS);
    }
    if panels.is_empty() {
        panels.push(Panel::diagram("The displays do not vary", [1.0; 2]));
    }
    Figure::new(id, title, caption, panels)
}

pub fn ranking(people: &Table, by: &[String]) -> Figure {
    let mut rivals = people.clone();
    let ranked = Rows::all(people).numbers("weight");
    rivals.retain(&ranked.iter().map(|weight| weight.is_finite()).collect::<Vec<_>>());
    let by: Vec<String> = by.iter().filter(|name| *name != PARTICIPANT).cloned().collect();
    let panel = |group: &Rows| {
        let models = group.split(&["model"]);
        let series = models.iter().map(|model| {
            let mut excesses = model.numbers("delta_aic");
            excesses.sort_by(f64::total_cmp);
            let points =
                excesses.into_iter().zip(1..).map(|(excess, rank)| [f64::from(rank), excess]);
            model.model_series(points.collect())
        });
        let count = models.iter().map(|model| model.1.rows.len()).max().unwrap_or(1) as f64;
        let x = Axis::linear("Fits, in order of ΔAIC", 0.5, count + 0.5);
        let whole: Vec<f64> =
            x.ticks.iter().map(|tick| tick.0).filter(|at| at.fract() == 0.0).collect();
        let y = axis_over("AIC above the best model's", group.numbers("delta_aic"));
        Panel::new(group.title(&by), x.ticks_at(whole), y).with(series.collect::<Vec<_>>())
    };
    let caption = "Each point is one fit, of one person if they were fitted separately. A model at zero is the best for that fit.";
    figure(
        "ranking",
        "How far each model falls short",
        caption,
        Rows::all(&rivals).split(&by).iter().map(panel),
    )
}

/// The rows of each panel, with its title and horizontal axis.
fn panels<'a>(
    agreement: &'a Table,
    by: &[String],
) -> impl Iterator<Item = (Rows<'a>, String, Axis)> {
    let titles = [by, &["set".into(), "given".into()]].concat();
    let groups = Rows::all(agreement)
        .split(&[&titles[..titles.len() - 1], &["variable".into(), "given".into()]].concat());
    groups.into_iter().map(move |rows| {
        let (levels, variable) = (rows.numbers("level"), rows.text("variable"));
        let label = match variable.as_str() {
            "mass_ratio" => "Mass ratio m_{a}/m_{b}",
            "restitution" => "Restitution",
            "delay" => "Delay (s)",
            "gap" => "Gap (cm)",
            "u_a" => "Initial velocity u_{a} (cm/s)",
            "v_b" => "Final velocity v_{b} (cm/s)",
            "background" => "Background velocity (cm/s)",
            _ => "Prediction",
        };
        let mut x = axis_over(label, levels.iter().copied());
        if variable == "mass_ratio" {
            let [lo, hi] = axis_over("", levels.iter().map(|level| level.ln())).range.map(f64::exp);
            x = Axis::log(label, lo, hi);
            if hi / lo < 100.0 {
                x = x.ticks_at(
                    (-6..=6).map(|power| 2f64.powi(power)).filter(|at| (lo..=hi).contains(at)),
                );
            }
        }
        let title = rows.title(&titles);
        (rows, title, x)
    })
}

pub fn predictions(agreement: &Table, by: &[String], simulated: bool) -> Figure {
    let panel = |(rows, title, x): (Rows, String, Axis)| {
        let (models, answer) = (rows.split(&["model"]), rows.text("answer"));
        let y = if answer.starts_with("P(") {
            Axis::probability(answer)
        } else {
            axis_over(&answer, [rows.numbers("observed"), rows.numbers("predicted")].concat())
        };
        let observed = Series::line(models[0].points("observed"), Colour::Black, Line::None)
            .marked(Marker::Ring)
            .with_errors(models[0].numbers("observed_se"))
            .labelled(if simulated { "Simulated participants" } else { "Participants" });
        let predicted = models.iter().map(|model| model.model_series(model.points("predicted")));
        Panel::new(title, x, y).with(predicted.collect::<Vec<_>>()).with([observed])
    };
    let shown = panels(agreement, by).filter(|(rows, ..)| rows.text("variable") != "prediction");
    let caption = "Mean answers, with one standard error over people, or over trials for one person. Each model is averaged over the same trials.";
    figure("predictions", "Answers and fitted models", caption, shown.map(panel))
}

pub fn residuals(agreement: &Table, by: &[String]) -> Figure {
    let panel = |(rows, title, x): (Rows, String, Axis)| {
        let reaches = rows.numbers("residual").into_iter().zip(rows.numbers("residual_se"));
        let reach =
            reaches.map(|(residual, error)| residual.abs() + error.max(0.0)).fold(0.0, f64::max);
        let series = rows.split(&["model"]).into_iter().map(|model| {
            model.model_series(model.points("residual")).with_errors(model.numbers("residual_se"))
        });
        Panel::new(title, x, axis_over("Observed − predicted", [-reach, reach]))
            .guide_at_y(0.0)
            .with(series)
    };
    let caption = "What each model leaves unexplained, with one standard error. A model that fits stays near zero.";
    figure("residuals", "Residuals", caption, panels(agreement, by).map(panel))
}

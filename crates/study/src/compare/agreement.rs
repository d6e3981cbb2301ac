//! Answers beside predictions, in bins of whatever the displays vary.

use noisy_newton_fit::Tally;
use noisy_newton_fit::stats::{mean, standard_error};
use noisy_newton_observer::{Scene, Task};
use noisy_newton_tables::{Cell, Table, round_to_digits};

use super::Comparison;

const COLUMNS: [&str; 12] = [
    "set",
    "variable",
    "given",
    "model",
    "level",
    "trials",
    "observed",
    "observed_se",
    "predicted",
    "residual",
    "residual_se",
    "answer",
];
/// A variable with more levels than this is cut into this many bins of about equal size.
const MOST_BINS: usize = 9;
/// With up to this many restitutions, each gets its own curve against the mass ratio.
const MOST_CURVES: usize = 6;

type Variable = (&'static str, fn(&Scene) -> Option<f64>);

const MASS_RATIO: Variable = ("mass_ratio", |scene| scene.velocities.mass_ratio());
const RESTITUTION: Variable = ("restitution", |scene| scene.velocities.restitution());
const OF_CAUSALITY: [Variable; 3] = [
    ("delay", |scene| Some(scene.stimulus.delay)),
    ("gap", |scene| Some(scene.stimulus.gap)),
    ("v_b", |scene| Some(scene.velocities.v_b)),
];
const OF_BOTH: [Variable; 2] = [
    ("u_a", |scene| Some(scene.velocities.u_a)),
    ("background", |scene| Some(scene.stimulus.background)),
];

impl Comparison<'_> {
    /// A row per variable, model and bin, where the variable `prediction` is the model's own.
    /// Means and errors are over people if a bin has several, and otherwise over trials.
    pub fn agreement(&self) -> Table {
        self.table(|sample, entries| {
            let mut expected = vec![f64::NAN; self.trials.scenes().len()];
            let mut table = Table::with_columns(COLUMNS);
            for set in &sample.whole.sets {
                let curves = self.curves(set.task, &set.rows);
                let answer = match (self.trials.scale(set.task), set.task) {
                    (Some(_), _) => "Mean rating",
                    (None, Task::Mass) => "P(a is heavier)",
                    (None, Task::Causality) => "P(causal)",
                };
                for entry in entries.iter().filter(|entry| entry.is_rival && entry.fits.is_ok()) {
                    let scores = entry.fits.iter().flatten().flat_map(|fitted| &fitted.scores);
                    scores.for_each(|score| expected[score.row] = score.expected);
                    let own =
                        ("prediction", String::new(), bins(&set.rows, |row| Some(expected[row])));
                    for (variable, given, bins) in curves.iter().chain([&own]) {
                        let names =
                            [&set.label, *variable, given, &entry.model.label].map(Cell::from);
                        for (level, rows) in bins {
                            let cells = self.summary(rows, &expected).map(Cell::from);
                            let row = names.iter().cloned().chain([(*level).into()]).chain(cells);
                            table.push(row.chain([answer.into()]));
                        }
                    }
                }
            }
            table
        })
    }

    /// Each variable that varies, with what is held constant and its bins.
    fn curves(&self, task: Task, rows: &[usize]) -> Vec<(&'static str, String, Vec<Bin>)> {
        let curve = |(name, value): Variable, given: String, rows: &[usize]| {
            (name, given, bins(rows, |row| value(&self.trials.scenes()[row])))
        };
        let own = if task == Task::Mass { &[MASS_RATIO, RESTITUTION][..] } else { &OF_CAUSALITY };
        let mut curves: Vec<_> = own
            .iter()
            .chain(&OF_BOTH)
            .map(|&variable| curve(variable, String::new(), rows))
            .collect();
        if task == Task::Mass && (2..=MOST_CURVES).contains(&curves[1].2.len()) {
            let at = |(e, rows): &Bin| {
                curve(MASS_RATIO, format!("e = {}", round_to_digits(*e, 2)), rows)
            };
            let split: Vec<_> = curves[1].2.iter().map(at).collect();
            curves.splice(..2, split);
        }
        curves.retain(|(.., bins)| bins.len() > 1);
        curves
    }

    /// The cells from `trials` to `residual_se`.
    fn summary(&self, rows: &[usize], expected: &[f64]) -> [f64; 6] {
        let means = |rows: &[usize]| {
            let total: Tally = rows.iter().map(|&row| self.trials.sum(row)).sum();
            let predicted = rows.iter().map(|&row| expected[row] * self.trials.sum(row).trials);
            (total, predicted.sum::<f64>() / total.trials)
        };
        let (total, predicted) = means(rows);
        let mut units: Vec<_> =
            self.trials.people(rows).iter().map(|who| means(&who.rows)).collect();
        if units.len() == 1 && self.trials.scale(self.trials.task(rows[0])).is_none() {
            let p = total.proportion();
            let error = |p: f64| (p * (1.0 - p) / total.trials).sqrt();
            return [total.trials, p, error(p), predicted, p - predicted, error(predicted)];
        }
        if units.len() == 1 {
            units = rows.chunks(1).map(means).collect();
        }
        let (observed, residuals): (Vec<f64>, Vec<f64>) =
            units.iter().map(|(sum, p)| (sum.proportion(), sum.proportion() - p)).unzip();
        let (level, residual) = (mean(&observed), mean(&residuals));
        [
            total.trials,
            level,
            standard_error(&observed),
            level - residual,
            residual,
            standard_error(&residuals),
        ]
    }
}

/// The median of a bin's values, and its rows.
type Bin = (f64, Vec<usize>);

fn bins(rows: &[usize], value: impl Fn(usize) -> Option<f64>) -> Vec<Bin> {
    let finite = |&row: &usize| Some((value(row).filter(|it| it.is_finite())?, row));
    let mut values: Vec<(f64, usize)> = rows.iter().filter_map(finite).collect();
    values.sort_by(|a, b| a.0.total_cmp(&b.0));
    // A level that is worked out from rounded velocities scatters a little.
    let tolerance = 1e-3 * values.get(values.len() * 3 / 4).map_or(0.0, |it| it.0.abs());
    let mut levels: Vec<&[(f64, usize)]> = values.chunk_by(|a, b| b.0 - a.0 <= tolerance).collect();
    let spread = |level: &&[(f64, usize)]| level[level.len() - 1].0 - level[0].0 > 30.0 * tolerance;
    if levels.len() > MOST_BINS || levels.iter().any(spread) {
        let (mut start, mut merged) = (0, Vec::new());
        for bin in 1..=MOST_BINS {
            let last = values[(values.len() * bin).div_ceil(MOST_BINS) - 1].0;
            let end = values.partition_point(|it| it.0 <= last);
            merged.extend((end > start).then(|| &values[start..end]));
            start = end;
        }
        levels = merged;
    }
    levels.iter().map(|it| (it[it.len() / 2].0, it.iter().map(|(_, row)| *row).collect())).collect()
}

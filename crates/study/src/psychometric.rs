//! Psychometric curves for any table of binary answers.

use noisy_newton_fit::psychometric::{self, CurveFit, Levels, MOST_LAPSE};
use noisy_newton_fit::{Tally, bootstrap};
use noisy_newton_tables::{self as tables, Cell, Group, PARTICIPANT, Table};

use crate::trials::{join_groups, keep_measured, tallies};
use crate::{Session, StudyError};

/// The most resamples that may be asked for.
const MOST_DRAWS: usize = 1_000_000;

/// The axis on which a curve is a cumulative Gaussian.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// The level itself.
    Linear,
    /// Its natural logarithm. The location and scale are then in log units, and the PSE is not.
    Log,
}

/// What to fit curves to, and how.
#[derive(Clone, Debug)]
pub struct CurveOptions {
    /// The column of stimulus levels.
    pub x: String,
    /// The column of answers.
    pub y: String,
    /// The columns that split the table into curves.
    pub by: Vec<String>,
    /// The axis of the curve.
    pub axis: Axis,
    /// The least and greatest lapse rate, which may be equal.
    pub lapse: [f64; 2],
    /// The number of resamples of participants for the PSE's interval; zero for no interval.
    pub bootstrap: usize,
}

impl CurveOptions {
    /// Curves against `x` with a fitted lapse rate. Ratios get a log axis, on which an unbiased
    /// observer's curve is symmetric, and `faster_ratio` gets the answers `chose_faster`.
    pub fn new(x: &str) -> Self {
        let is_ratio = ["mass_ratio", "faster_ratio", "speed_ratio"].contains(&x);
        Self {
            x: x.into(),
            y: if x == "faster_ratio" { "chose_faster" } else { "response" }.into(),
            by: Vec::new(),
            axis: if is_ratio { Axis::Log } else { Axis::Linear },
            lapse: [0.0, MOST_LAPSE],
            bootstrap: 0,
        }
    }

    fn level(&self, position: f64) -> f64 {
        if self.axis == Axis::Log { position.exp() } else { position }
    }
}

/// Fits a curve to each group: a row per group.
pub fn psychometric(
    mut table: Table,
    options: &CurveOptions,
    session: Session,
) -> Result<Table, StudyError> {
    let [least, most] = options.lapse;
    if !(0.0 <= least && least <= most && most < 1.0) {
        return Err(StudyError::Request("lapse must be at least 0 and less than 1".into()));
    }
    if options.bootstrap > MOST_DRAWS {
        return Err(StudyError::Request(format!("--bootstrap may be at most {MOST_DRAWS}")));
    }
    keep_measured(&mut table, &options.y, session)?;
    options.by.iter().chain([&options.x]).try_for_each(|name| tables::derive(&mut table, name))?;
    let trials: Vec<(f64, Tally)> =
        positions(&table, options)?.into_iter().zip(tallies(&table, &options.y)?).collect();
    let levels_of =
        |group: &Group| -> Levels { group.rows.iter().map(|&row| trials[row]).collect() };

    let groups = table.groups(&options.by)?;
    session.monitor.begin("fitting curves", groups.len());
    let mut results = Vec::new();
    for group in &groups {
        let levels = levels_of(group);
        let failed = |cause| StudyError::Fit {
            place: table.place(group.rows[0]),
            model: "the curve".into(),
            cause: Box::new(cause),
        };
        let mut result =
            summary(&levels, psychometric::fit(&levels, options.lapse).map_err(failed)?, options);
        if options.bootstrap > 0 {
            let people: Vec<Levels> =
                table.split(group.rows.clone(), &[PARTICIPANT])?.iter().map(levels_of).collect();
            add_interval(&mut result, &people, &group.label(), options, session)?;
        }
        session.monitor.advance(1);
        results.push((group, result));
    }
    Ok(join_groups(&table, &options.by, results))
}

fn positions(table: &Table, options: &CurveOptions) -> Result<Vec<f64>, StudyError> {
    let column = table.require(&options.x)?;
    let position = |row: usize| match (table.number(column, row)?, options.axis) {
        (level, Axis::Linear) => Ok(level),
        (level, Axis::Log) if level > 0.0 => Ok(level.ln()),
        (level, Axis::Log) => Err(table
            .complain(row, column, format!("{level} has no logarithm; use --axis linear"))
            .into()),
    };
    (0..table.len()).map(position).collect()
}

fn summary(levels: &Levels, fit: CurveFit, options: &CurveOptions) -> Table {
    let mut table = Table::with_columns([
        "location", "scale", "lapse", "pse", "nll", "status", "axis", "trials",
    ]);
    table.push([
        fit.location().into(),
        fit.curve.map(|curve| curve.scale).into(),
        fit.curve.map(|curve| curve.lapse).into(),
        fit.location().map(|location| options.level(location)).into(),
        fit.nll.into(),
        fit.status.to_string().into(),
        if options.axis == Axis::Log { "log" } else { "linear" }.into(),
        levels.total().trials.into(),
    ]);
    table
}

fn add_interval(
    result: &mut Table,
    people: &[Levels],
    name: &str,
    options: &CurveOptions,
    session: Session,
) -> Result<(), StudyError> {
    if people.len() < 2 {
        return Err(StudyError::Request(
            "--bootstrap resamples participants, so each curve needs at least two".into(),
        ));
    }
    let locations = bootstrap::resample(people, options.bootstrap, session.seed, name, |drawn| {
        psychometric::fit(&Levels::pooled(drawn.iter().copied()), options.lapse).ok()?.location()
    });
    let interval = bootstrap::Interval::of(locations);
    for (end, name) in ["pse_lower", "pse_upper"].into_iter().enumerate() {
        result.add(name, [interval.ends.map(|ends| options.level(ends[end])).into()]);
    }
    result.add("failed_draws", [Cell::from(interval.failed)]);
    Ok(())
}

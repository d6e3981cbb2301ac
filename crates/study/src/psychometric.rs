//! Psychometric curves for any table of binary answers.

use indexmap::{IndexMap, IndexSet};
use noisy_newton_fit::Tally;
use noisy_newton_fit::bootstrap::{self, Interval};
use noisy_newton_fit::psychometric::{self, Curve, CurveFit, Family, Levels};
use noisy_newton_tables::{self as tables, Cell, Group, PARTICIPANT, Table};

use crate::fitter::MOST_DRAWS;
use crate::results::join_groups;
use crate::trials::{keep_measured, tallies};
use crate::{Session, StudyError};

/// The most groups whose curves are compared in pairs.
const MOST_CONTRASTED: usize = 50;

/// The axis on which a curve has its shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// The level itself.
    Linear,
    /// Its natural logarithm. The location and scale are then in log units, and the PSE is not.
    Log,
}

impl Axis {
    fn name(self) -> &'static str {
        if self == Self::Log { "log" } else { "linear" }
    }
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
    /// The kind of curve.
    pub family: Family,
    /// A probability whose level is wanted, beside the PSE.
    pub threshold: Option<f64>,
    /// The number of resamples behind the intervals; zero for none.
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
            family: Family::default(),
            threshold: None,
            bootstrap: 0,
        }
    }

    fn level(&self, position: f64) -> f64 {
        if self.axis == Axis::Log { position.exp() } else { position }
    }

    /// The points of a curve that are reported with intervals.
    fn points(&self) -> impl Iterator<Item = &'static str> {
        ["pse"].into_iter().chain(self.threshold.map(|_| "threshold"))
    }

    /// A named measure of a curve, on the axis.
    fn measure(&self, curve: Option<Curve>, name: &str) -> Option<f64> {
        match name {
            "pse" => Some(curve?.location),
            "threshold" => curve?.threshold(self.family, self.threshold?),
            _ => Some(curve?.scale),
        }
    }

    fn check(&self) -> Result<(), StudyError> {
        let [least, most] = self.family.lapse;
        let floor = self.family.floor();
        Err(StudyError::Request(if !(0.0 <= least && least <= most && most < 1.0) {
            "lapse must be at least 0 and less than 1".into()
        } else if self.bootstrap > MOST_DRAWS {
            format!("--bootstrap may be at most {MOST_DRAWS}")
        } else if self.threshold.is_some_and(|p| !(floor < p && p < 1.0)) {
            format!("--threshold must be a probability between {floor} and 1")
        } else {
            return Ok(());
        }))
    }
}

/// The answers behind one curve.
struct Condition {
    group: Group,
    all: Levels,
    people: IndexMap<String, Levels>,
    fit: CurveFit,
}

fn conditions(
    table: &mut Table,
    options: &CurveOptions,
    session: Session,
) -> Result<Vec<Condition>, StudyError> {
    options.check()?;
    keep_measured(table, &options.y, session)?;
    options.by.iter().chain([&options.x]).try_for_each(|name| tables::derive(table, name))?;
    let trials: Vec<(f64, Tally)> =
        positions(table, options)?.into_iter().zip(tallies(table, &options.y)?).collect();
    let levels_of =
        |group: &Group| -> Levels { group.rows.iter().map(|&row| trials[row]).collect() };
    let condition = |group: Group| {
        let all = levels_of(&group);
        let fit = psychometric::fit(&all, options.family).map_err(|cause| StudyError::Fit {
            place: table.place(group.rows[0]),
            model: "the curve".into(),
            cause: Box::new(cause),
        })?;
        let people = table
            .split(group.rows.clone(), table.find(PARTICIPANT).map(|_| PARTICIPANT).as_slice())?;
        let people = people.iter().map(|who| (who.label(), levels_of(who))).collect();
        Ok(Condition { group, all, people, fit })
    };
    table.groups(&options.by)?.into_iter().map(condition).collect()
}

/// The curves of each resample of some conditions: of their participants where they have several,
/// and otherwise of their trials. Someone who is in both conditions is drawn for both at once.
fn refits<const N: usize>(
    conditions: [&Condition; N],
    options: &CurveOptions,
    session: Session,
) -> Result<Vec<[Option<Curve>; N]>, StudyError> {
    let mut strata: IndexMap<[bool; N], Vec<[Option<&Levels>; N]>> = IndexMap::new();
    for name in conditions.iter().flat_map(|it| it.people.keys()).collect::<IndexSet<_>>() {
        let person = conditions.map(|it| it.people.get(name));
        strata.entry(person.map(|levels| levels.is_some())).or_default().push(person);
    }
    let name = conditions.map(|it| it.group.label()).join(" against ");
    let draws = bootstrap::repeat(options.bootstrap, session.seed, &name, |rng| {
        if session.monitor.interrupted() {
            return Err(StudyError::Interrupted);
        }
        let drawn: Vec<_> =
            strata.values().flat_map(|people| bootstrap::with_replacement(people, rng)).collect();
        Ok(std::array::from_fn(|place| {
            let Condition { all, people, fit, .. } = conditions[place];
            let levels = match people.len() {
                1 => all.resampled(rng),
                _ => all.pooled_among(drawn.iter().filter_map(|person| person[place])),
            };
            psychometric::refit(&levels, options.family, fit.curve).ok()?.curve
        }))
    });
    session.monitor.advance(1);
    draws.into_iter().collect()
}

/// Fits a curve to each group: a row per group.
pub fn psychometric(
    mut table: Table,
    options: &CurveOptions,
    session: Session,
) -> Result<Table, StudyError> {
    let conditions = conditions(&mut table, options, session)?;
    session.monitor.begin("fitting curves", conditions.len());
    let mut results = Vec::new();
    for condition in &conditions {
        let (mut result, draws) =
            (summary(condition, options), refits([condition], options, session)?);
        let mut failed = 0;
        for name in options.points().filter(|_| options.bootstrap > 0) {
            let interval = Interval::of(draws.iter().map(|&[curve]| options.measure(curve, name)));
            for (end, side) in ["lower", "upper"].into_iter().enumerate() {
                result.fill(
                    &format!("{name}_{side}"),
                    interval.ends.map(|ends| options.level(ends[end])),
                );
            }
            failed = failed.max(interval.failed);
        }
        if options.bootstrap > 0 {
            result.fill("failed_draws", failed);
            result.fill("resampled", if condition.people.len() > 1 { "people" } else { "trials" });
        }
        results.push((&condition.group, result));
    }
    Ok(join_groups(&table, &options.by, results))
}

/// How each pair of groups' curves differ: a row per pair and measure, as the second minus the first
/// on the axis. So on a log axis, a difference is the logarithm of a ratio.
pub fn curve_differences(
    mut table: Table,
    options: &CurveOptions,
    session: Session,
) -> Result<Table, StudyError> {
    let conditions = conditions(&mut table, options, session)?;
    if !(2..=MOST_CONTRASTED).contains(&conditions.len()) {
        return Err(StudyError::Request(format!(
            "--differences needs --by, with 2 to {MOST_CONTRASTED} groups"
        )));
    }
    session.monitor.begin("comparing curves", conditions.len() * (conditions.len() - 1) / 2);
    let mut result = Table::with_columns([
        "first",
        "second",
        "measure",
        "difference",
        "lower",
        "upper",
        "p",
        "failed_draws",
    ]);
    for (place, first) in conditions.iter().enumerate() {
        for second in &conditions[place + 1..] {
            let draws = refits([first, second], options, session)?;
            for name in options.points().chain(["scale"]) {
                let gap = |&[a, b]: &[Option<Curve>; 2]| {
                    Some(options.measure(b, name)? - options.measure(a, name)?)
                };
                let Interval { ends, failed } = Interval::of(draws.iter().map(gap));
                let beyond = |sign: f64| {
                    draws.iter().filter_map(gap).filter(|gap| gap * sign >= 0.0).count()
                };
                let tail =
                    (1 + beyond(1.0).min(beyond(-1.0))) as f64 / (1 + draws.len() - failed) as f64;
                let names =
                    [first.group.label(), second.group.label(), name.into()].map(Cell::from);
                let numbers = [
                    gap(&[first.fit.curve, second.fit.curve]),
                    ends.map(|ends| ends[0]),
                    ends.map(|ends| ends[1]),
                    ends.map(|_| (2.0 * tail).min(1.0)),
                ];
                result
                    .push(names.into_iter().chain(numbers.map(Cell::from)).chain([failed.into()]));
            }
        }
    }
    result.fill("axis", options.axis.name());
    let all = Group { key: Vec::new(), rows: (0..table.len()).collect() };
    Ok(join_groups(&table, &[], vec![(&all, result)]))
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

fn summary(Condition { all, fit, .. }: &Condition, options: &CurveOptions) -> Table {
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
        options.axis.name().into(),
        all.total().trials.into(),
    ]);
    if options.threshold.is_some() {
        table
            .fill("threshold", options.measure(fit.curve, "threshold").map(|it| options.level(it)));
    }
    table
}

//! One model's parameters, for each person and over people.

use indexmap::IndexMap;
use noisy_newton_fit::stats::{interval_of_mean, mean, standard_error};
use noisy_newton_fit::{Estimate, Fit, Standing};
use noisy_newton_observer::Model;
use noisy_newton_tables::{Cell, Column, PARTICIPANT, Table};
use rayon::prelude::*;

use crate::fitter::{Fitted, Fitter};
use crate::grouping::Sample;
use crate::results::{join_groups, record};
use crate::{Grouping, Intervals, Session, StudyError, Trials};

const COLUMNS: [&str; 13] = [
    "model",
    "parameter",
    "estimate",
    "se",
    "lower",
    "upper",
    "interval",
    "standing",
    "parameters",
    "trials",
    "nll",
    "aic",
    "status",
];

/// With fewer trials than this for each parameter, AIC's correction for fitting is too small.
const FEW_TRIALS_PER_PARAMETER: f64 = 10.0;

/// Fits `model`: a row per group and parameter. If each person has their own fit, the means over
/// people come first, with no `participant`, and each person's rows follow.
pub fn fit(
    trials: &mut Trials,
    model: &Model,
    grouping: &Grouping,
    intervals: Intervals,
    session: Session,
) -> Result<Table, StudyError> {
    let plan = grouping.plan(trials)?;
    let fitter = Fitter {
        trials,
        shared: &grouping.shared,
        intervals: Some(intervals),
        scores: false,
        session,
    };
    fitter.check(std::slice::from_ref(model))?;
    session.monitor.begin("fitting", plan.fits());
    let fit_sample = |sample: &Sample| {
        let fits = fitter.fit_all(sample, model);
        let fits = fits.map_err(|cause| fitter.trials.blame(model, cause))?;
        Ok(estimates(sample, model, &fits, session.seed))
    };
    let tables: Vec<Result<Table, StudyError>> = plan.samples.par_iter().map(fit_sample).collect();
    let tables = tables.into_iter().collect::<Result<Vec<_>, _>>()?;
    let groups = plan.samples.iter().map(|sample| &sample.group);
    Ok(join_groups(trials.table(), &plan.by, groups.zip(tables).collect()))
}

/// The rows of one model's fits to one sample.
pub(crate) fn estimates(sample: &Sample, model: &Model, fits: &[Fitted], seed: u64) -> Table {
    let (mut table, mut people) = (Table::with_columns(COLUMNS), Vec::new());
    let mut push = |person: Option<&str>, own: [Cell; 7], total: &Total| {
        let row = [model.label.as_str().into()].into_iter().chain(own).chain(total.scores());
        table.push(row.chain([total.status().into()]));
        people.push(Cell::from(person));
    };
    if sample.is_per_person() {
        let mut by_name: IndexMap<&str, Vec<&Estimate>> = IndexMap::new();
        for estimate in fits.iter().flat_map(|fitted| &fitted.fit.estimates) {
            by_name.entry(&estimate.parameter.name).or_default().push(estimate);
        }
        let total = Total::of(fits);
        by_name.values().for_each(|estimates| push(None, over_people(estimates), &total));
    }
    for (unit, fitted) in sample.units().iter().zip(fits) {
        let total = Total::of(std::slice::from_ref(fitted));
        for (estimate, interval) in fitted.fit.estimates.iter().zip(&fitted.intervals) {
            let own = [
                estimate.parameter.name.as_str().into(),
                estimate.parameter.value.into(),
                estimate.standard_error().into(),
                interval.map(|it| it.ends[0]).into(),
                interval.map(|it| it.ends[1]).into(),
                interval.map(|it| it.method).into(),
                estimate.standing.to_string().into(),
            ];
            push(unit.person.as_deref(), own, &total);
        }
    }
    if sample.is_per_person() {
        table.insert(0, Column::new(PARTICIPANT, people));
    }
    table.fill("settings", model.to_string());
    record(&mut table, &sample.tasks(), seed);
    table
}

/// The mean of people's estimates on the parameter's scale, with its t interval. People whose
/// trials could say nothing about the parameter, so that it was not fitted, do not count.
fn over_people(estimates: &[&Estimate]) -> [Cell; 7] {
    let first = &estimates[0].parameter;
    let (name, scale) = (first.name.as_str().into(), first.scale);
    let fitted = estimates.iter().map(|estimate| &estimate.parameter).filter(|it| it.free);
    let positions: Vec<f64> = fitted.map(|it| scale.position(it.value)).collect();
    let counts = [Standing::Estimated, Standing::AtBound, Standing::NotIdentified, Standing::Fixed]
        .map(|kind| (kind, estimates.iter().filter(|it| it.standing == kind).count()));
    let standing = match counts.iter().find(|(_, count)| *count == estimates.len()) {
        Some((kind, _)) => kind.to_string(),
        None => (counts.iter().filter(|(_, count)| *count > 0))
            .map(|(kind, count)| format!("{kind} for {count}"))
            .collect::<Vec<_>>()
            .join(", "),
    };
    if positions.is_empty() {
        let mut row: [Cell; 7] = Default::default();
        (row[0], row[1], row[6]) = (name, first.value.into(), standing.into());
        return row;
    }
    let value = |position: f64| scale.value(position).clamp(first.valid[0], first.valid[1]);
    let (centre, [lower, upper]) =
        (value(mean(&positions)), interval_of_mean(&positions).map(value));
    let error = standard_error(&positions) * scale.stretch(centre);
    [
        name,
        centre.into(),
        error.into(),
        lower.into(),
        upper.into(),
        "t, over people".into(),
        standing.into(),
    ]
}

/// Independent fits, added up.
pub(crate) struct Total<'a>(Vec<&'a Fit>);

impl<'a> Total<'a> {
    pub fn of(fits: &'a [Fitted]) -> Self {
        Self(fits.iter().map(|fitted| &fitted.fit).collect())
    }

    pub fn sum<T: std::iter::Sum>(&self, value: impl Fn(&Fit) -> T) -> T {
        self.0.iter().map(|fit| value(fit)).sum()
    }

    /// The cells `parameters`, `trials`, `nll` and `aic`.
    pub fn scores(&self) -> [Cell; 4] {
        let (trials, nll) = (self.sum(|fit| fit.trials), self.sum(|fit| fit.nll));
        [self.sum(Fit::parameters).into(), trials.into(), nll.into(), self.sum(Fit::aic).into()]
    }

    pub fn status(&self) -> String {
        let whose = |count: usize| match self.0.len() {
            all if all == count => String::new(),
            all => format!(" for {count} of {all} people"),
        };
        let mut status = match self.sum(|fit| usize::from(!fit.converged)) {
            0 => "converged".to_string(),
            count => format!("not-converged{}", whose(count)),
        };
        let scant = |fit: &Fit| fit.trials < FEW_TRIALS_PER_PARAMETER * fit.parameters() as f64;
        if let count @ 1.. = self.sum(|fit| usize::from(scant(fit))) {
            status +=
                &format!("; too few trials to trust the estimates or the ranking{}", whose(count));
        }
        status
    }
}

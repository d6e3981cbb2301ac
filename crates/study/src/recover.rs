//! Recovery: do the analyses find the model and the parameters that made simulated data?

use std::ops::Range;

use indexmap::IndexMap;
use noisy_newton_fit::stats::{Correlation, mean};
use noisy_newton_fit::{Estimate, Fit, Standing};
use noisy_newton_observer::stream;
use noisy_newton_tables::{Cell, PARTICIPANT, Table};
use rand::RngExt;
use rayon::prelude::*;

use crate::fitting::Total;
use crate::results::record;
use crate::session::Muted;
use crate::{
    Contest, Design, Grouping, Intervals, Population, Reading, SIMULATED_FROM, Session, StudyError,
    Trials, compare, simulate,
};

/// The most data sets that may be simulated from each model.
const MOST_SIMULATIONS: usize = 100_000;

/// A recovery study.
#[derive(Clone, Debug)]
pub struct Recovery {
    /// The experiment.
    pub design: Design,
    /// Each of these makes data in turn.
    pub populations: Vec<Population>,
    /// The size of each simulated sample.
    pub participants: usize,
    /// The numbers of the data sets. Each has its own stream, so a study can be run in parts.
    pub simulations: Range<usize>,
    /// Whether a sample gets one fit, and not one for each person.
    pub pooled: bool,
}

/// One parameter of one fit, beside the value that made the data.
struct Found {
    person: Option<String>,
    truth: f64,
    estimate: Estimate,
    interval: Option<[f64; 2]>,
}

/// What came of one simulated data set.
struct Outcome {
    /// The place of the model with the least AIC.
    selected: usize,
    found: Vec<Found>,
}

impl Recovery {
    /// For each population, the outcome of each simulation. Rivals are fitted only if `contested`.
    fn run(
        &self,
        contested: bool,
        intervals: Option<Intervals>,
        session: Session,
    ) -> Result<Vec<Vec<Outcome>>, StudyError> {
        if !(1..=MOST_SIMULATIONS).contains(&self.simulations.len()) {
            return Err(StudyError::Request(format!(
                "--simulations must be from 1 to {MOST_SIMULATIONS}"
            )));
        }
        session.monitor.begin("recovering", self.simulations.len() * self.populations.len());
        let of_population = |population: &Population| {
            let models =
                if contested { &self.populations } else { std::slice::from_ref(population) };
            let contest = Contest {
                rivals: models.iter().map(|it| it.fitted.clone()).collect(),
                grouping: Grouping { pooled: self.pooled, ..Grouping::default() },
                intervals,
                ..Contest::default()
            };
            let one = |index: usize| {
                let name = format!("simulation {index} of {}", population.fitted.label);
                let (seed, monitor) =
                    (stream(session.seed, &name).random(), &Muted(session.monitor));
                let outcome = self.once(
                    population,
                    &contest,
                    Session { task: self.design.task, seed, monitor },
                );
                session.monitor.advance(1);
                outcome
            };
            self.simulations.clone().into_par_iter().map(one).collect()
        };
        self.populations.iter().map(of_population).collect()
    }

    fn once(
        &self,
        population: &Population,
        contest: &Contest,
        session: Session,
    ) -> Result<Outcome, StudyError> {
        session.proceed()?;
        let (table, people) =
            simulate::answered(&self.design, population, self.participants, session)?;
        let reading = Reading { scale: self.design.scale, allow_impossible: true };
        let mut trials = Trials::new(table, reading, session)?;
        let comparison = compare(&mut trials, contest, session)?;
        let (sample, entries) = (&comparison.plan.samples[0], &comparison.entries[0]);
        let aic = |place: &usize| {
            entries[*place]
                .fits
                .as_ref()
                .map_or(f64::INFINITY, |fits| Total::of(fits).sum(Fit::aic))
        };
        let selected = (0..entries.len()).min_by(|a, b| aic(a).total_cmp(&aic(b))).unwrap_or(0);

        let typical = population.typical.prepare(session.task, &[], session.seed)?.parameters;
        let own = entries.iter().filter(|entry| entry.model.label == population.fitted.label);
        let mut found = Vec::new();
        for (place, fitted) in own.flat_map(|entry| entry.fits.iter().flatten()).enumerate() {
            let is_one_person = sample.units().len() == people.len();
            let truths = if is_one_person { &people[place].parameters } else { &typical };
            for (estimate, &interval) in fitted.fit.estimates.iter().zip(&fitted.intervals) {
                let truth = truths.iter().find(|it| it.name == estimate.parameter.name);
                found.extend(truth.filter(|_| estimate.parameter.free).map(|truth| Found {
                    person: sample.units()[place].person.clone(),
                    truth: truth.value,
                    estimate: estimate.clone(),
                    interval: interval.map(|it| it.ends),
                }));
            }
        }
        Ok(Outcome { selected, found })
    }

    /// The share of each population's data sets for which each model has the least AIC.
    fn selections(&self, session: Session) -> Result<Vec<Vec<f64>>, StudyError> {
        let shares = |outcomes: &Vec<Outcome>| {
            let wins = |model| outcomes.iter().filter(|it| it.selected == model).count() as f64;
            (0..self.populations.len()).map(|model| wins(model) / outcomes.len() as f64).collect()
        };
        Ok(self.run(true, None, session)?.iter().map(shares).collect())
    }

    /// The confusion matrix: a row for each model that made data, and a column for each that was
    /// fitted, with the share of data sets for which it had the least AIC.
    pub fn confusion(&self, session: Session) -> Result<Table, StudyError> {
        let labels = self.populations.iter().map(|it| it.fitted.label.as_str());
        let mut table = Table::with_columns([SIMULATED_FROM].into_iter().chain(labels));
        for (population, shares) in self.populations.iter().zip(self.selections(session)?) {
            table.push(
                [population.to_string().into()]
                    .into_iter()
                    .chain(shares.into_iter().map(Cell::from)),
            );
        }
        table.fill("simulations", self.simulations.len());
        Ok(self.recorded(table, session))
    }

    /// A row for each model and parameter: how near estimates come to the truth, on the parameter's
    /// scale, and how often their intervals hold it.
    pub fn parameters(&self, intervals: Intervals, session: Session) -> Result<Table, StudyError> {
        let mut table = Table::with_columns([
            SIMULATED_FROM,
            "parameter",
            "scale",
            "truth",
            "estimate",
            "bias",
            "rmse",
            "correlation",
            "coverage",
            "estimated",
            "fits",
        ]);
        for (population, outcomes) in
            self.populations.iter().zip(self.run(false, Some(intervals), session)?)
        {
            let mut by_name: IndexMap<&str, Vec<&Found>> = IndexMap::new();
            for found in outcomes.iter().flat_map(|outcome| &outcome.found) {
                by_name.entry(&found.estimate.parameter.name).or_default().push(found);
            }
            for (name, found) in by_name {
                table.push(
                    [population.to_string().into(), name.into()]
                        .into_iter()
                        .chain(accuracy(&found)),
                );
            }
        }
        Ok(self.recorded(table, session))
    }

    /// A row for each simulation and estimate of the model that made it, with the model selected.
    pub fn fits(&self, intervals: Intervals, session: Session) -> Result<Table, StudyError> {
        let mut table = Table::with_columns([
            SIMULATED_FROM,
            "simulation",
            "selected",
            PARTICIPANT,
            "parameter",
            "truth",
            "estimate",
            "lower",
            "upper",
            "standing",
        ]);
        for (population, outcomes) in
            self.populations.iter().zip(self.run(true, Some(intervals), session)?)
        {
            for (index, outcome) in self.simulations.clone().zip(outcomes) {
                for Found { person, truth, estimate, interval } in outcome.found {
                    table.push([
                        population.to_string().into(),
                        index.into(),
                        self.populations[outcome.selected].fitted.label.as_str().into(),
                        person.into(),
                        estimate.parameter.name.into(),
                        truth.into(),
                        estimate.parameter.value.into(),
                        interval.map(|ends| ends[0]).into(),
                        interval.map(|ends| ends[1]).into(),
                        estimate.standing.to_string().into(),
                    ]);
                }
            }
        }
        Ok(self.recorded(table, session))
    }

    fn recorded(&self, mut table: Table, session: Session) -> Table {
        table.fill("participants", self.participants);
        record(&mut table, &[self.design.task], session.seed);
        table
    }
}

/// The cells from `scale` to `fits`.
fn accuracy(found: &[&Found]) -> [Cell; 9] {
    let scale = found[0].estimate.parameter.scale;
    let (truths, estimates): (Vec<f64>, Vec<f64>) = found
        .iter()
        .map(|it| (scale.position(it.truth), scale.position(it.estimate.parameter.value)))
        .unzip();
    let errors = || estimates.iter().zip(&truths).map(|(estimate, truth)| estimate - truth);
    let covered: Vec<f64> = (found.iter())
        .filter_map(|it| it.interval.map(|[lo, hi]| f64::from((lo..=hi).contains(&it.truth))))
        .collect();
    let estimated = found.iter().filter(|it| it.estimate.standing == Standing::Estimated).count();
    let varies = truths.iter().any(|truth| *truth != truths[0]);
    [
        format!("{scale:?}").to_lowercase().into(),
        if varies { scale.value(mean(&truths)) } else { found[0].truth }.into(),
        scale.value(mean(&estimates)).into(),
        mean(&errors().collect::<Vec<_>>()).into(),
        mean(&errors().map(|error| error * error).collect::<Vec<_>>()).sqrt().into(),
        varies.then(|| Correlation::of(&truths, &estimates).r).into(),
        mean(&covered).into(),
        (estimated as f64 / found.len() as f64).into(),
        found.len().into(),
    ]
}

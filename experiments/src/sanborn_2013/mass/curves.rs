//! Mass judgments as the paper plots them: a curve over mass ratio for each restitution.

use noisy_newton_fit::Tally;
use noisy_newton_fit::psychometric::{self, Family, Levels};
use noisy_newton_observer::{Model, Scene, Stimulus, Task};
use noisy_newton_study::probabilities;
use noisy_newton_tables::{self as tables, Table};

use super::Experiment;
use crate::error::Result;
use crate::findings::listed;
use crate::part::Context;

/// One display and how often a was called heavier in it.
#[derive(Clone, Copy)]
pub struct Judgment {
    pub scene: Scene,
    pub mass_ratio: f64,
    pub restitution: f64,
    pub chose_a: Tally,
}

/// Pairs the rows of a trial table with their answers.
pub fn judgments(
    mut table: Table,
    answers: impl IntoIterator<Item = Tally>,
) -> Result<Vec<Judgment>> {
    tables::derive(&mut table, "mass_ratio")?;
    tables::derive(&mut table, "restitution")?;
    let (ratios, restitutions) = (table.require("mass_ratio")?, table.require("restitution")?);
    let judgment = |(row, (scene, chose_a))| {
        Ok(Judgment {
            scene,
            mass_ratio: table.number(ratios, row)?,
            restitution: table.number(restitutions, row)?,
            chose_a,
        })
    };
    tables::scenes(&table)?.into_iter().zip(answers).enumerate().map(judgment).collect()
}

/// A model's expected answers to every display of an experiment.
pub fn predicted(
    context: &Context,
    experiment: Experiment,
    model: &Model,
) -> Result<Vec<Judgment>> {
    predicted_through(context, experiment.design()?.displays()?, model, |stimulus| stimulus)
}

/// The same with the initial velocities occluded.
pub fn predicted_occluded(
    context: &Context,
    experiment: Experiment,
    model: &Model,
) -> Result<Vec<Judgment>> {
    let occlude = |stimulus: Stimulus| Stimulus {
        seen: [None, None, stimulus.seen[2], stimulus.seen[3]],
        ..stimulus
    };
    predicted_through(context, experiment.design()?.displays()?, model, occlude)
}

/// A model's expected answers to `displays`, as `view` presents them.
pub fn predicted_through(
    context: &Context,
    displays: Table,
    model: &Model,
    view: impl Fn(Stimulus) -> Stimulus,
) -> Result<Vec<Judgment>> {
    let stimuli = tables::scenes(&displays)?.into_iter().map(|scene| view(scene.stimulus));
    let chances = probabilities(model, stimuli, context.session(Task::Mass))?;
    judgments(displays, chances.into_iter().map(Tally::expected))
}

/// For each restitution, from the highest down, answers tallied by log mass ratio.
#[derive(Clone)]
pub struct Curves(pub Vec<(f64, Levels)>);

impl Curves {
    /// Correct answers, by the ratio of the heavier mass to the lighter.
    pub fn of_accuracy(judgments: &[Judgment]) -> Self {
        Self::toward(judgments, |judgment| {
            (judgment.mass_ratio != 1.0).then_some(judgment.mass_ratio > 1.0)
        })
    }

    /// Choices of the initially faster object, by the ratio of its mass to the other's.
    pub fn of_bias(judgments: &[Judgment]) -> Self {
        Self::toward(judgments, |judgment| judgment.scene.a_is_faster())
    }

    /// Choices of the object that `is_a` picks out, leaving out the displays where it picks neither.
    pub fn toward(judgments: &[Judgment], is_a: impl Fn(&Judgment) -> Option<bool>) -> Self {
        let mut restitutions: Vec<f64> =
            judgments.iter().map(|judgment| judgment.restitution).collect();
        restitutions.sort_by(|a, b| b.total_cmp(a));
        restitutions.dedup();
        let oriented = |judgment: &Judgment| {
            let (level, tally) = (judgment.mass_ratio.ln(), judgment.chose_a);
            Some(if is_a(judgment)? { (level, tally) } else { (-level, tally.reversed()) })
        };
        let curve = |e: f64| {
            (
                e,
                judgments
                    .iter()
                    .filter(|judgment| judgment.restitution == e)
                    .filter_map(oriented)
                    .collect(),
            )
        };
        Self(restitutions.into_iter().map(curve).collect())
    }

    /// The curve of one restitution.
    pub fn only(mut self, e: f64) -> Self {
        self.0.retain(|(restitution, _)| *restitution == e);
        self
    }

    /// The proportion at one restitution and log ratio; NaN if there were no such trials.
    pub fn proportion(&self, e: f64, level: f64) -> f64 {
        let mut cells = self
            .0
            .iter()
            .filter(|(restitution, _)| *restitution == e)
            .flat_map(|(_, levels)| levels.iter());
        cells
            .find(|(known, _)| (known - level).abs() < 1e-6)
            .map_or(f64::NAN, |(_, tally)| tally.proportion())
    }

    fn each(&self, value: impl Fn(&Levels) -> Option<f64>) -> Vec<f64> {
        self.0.iter().map(|(_, levels)| value(levels).unwrap_or(f64::NAN)).collect()
    }

    /// Each curve's overall proportion.
    pub fn means(&self) -> Vec<f64> {
        self.each(|levels| Some(levels.total().proportion()))
    }

    /// Each curve's PSE as the paper finds it, by a cumulative Gaussian with guessing; NaN for none.
    pub fn pses(&self) -> Vec<f64> {
        self.each(|levels| {
            Some(psychometric::fit(levels, Family::default()).ok()?.location()?.exp())
        })
    }

    /// Each curve's PSE by interpolation in log ratio; NaN if it does not cross one half.
    pub fn crossings(&self) -> Vec<f64> {
        self.each(|levels| Some(levels.crossing()?.exp()))
    }

    /// Each curve's regression slope on log ratio.
    pub fn slopes(&self) -> Vec<f64> {
        self.each(|levels| Some(levels.slope()))
    }

    /// `values`, one per curve, named for a ledger cell.
    pub fn describe(&self, what: &str, values: &[f64]) -> String {
        let restitutions: Vec<String> = self.0.iter().map(|(e, _)| e.to_string()).collect();
        format!("{what} {} at e = {}", listed(values.iter().copied()), restitutions.join(", "))
    }
}

/// Whether each value is less than the one before.
pub fn falling(values: &[f64]) -> bool {
    values.is_sorted_by(|earlier, later| earlier > later)
}

/// Whether every PSE favours the faster object, and does so more as restitution falls.
pub fn grows_as_restitution_falls(pses: &[f64]) -> bool {
    falling(&[&[1.0], pses].concat())
}

/// Whether each of `stronger` is further from equality than its counterpart in `weaker`.
pub fn more_biased(stronger: &[f64], weaker: &[f64]) -> bool {
    stronger.iter().zip(weaker).all(|(stronger, weaker)| stronger.ln().abs() > weaker.ln().abs())
}

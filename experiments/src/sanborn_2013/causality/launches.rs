//! Causality trials, and the summaries that the paper makes of them.

use std::collections::BTreeMap;

use noisy_newton_fit::Tally;
use noisy_newton_observer::{Masses, Model, Stimulus, Task};
use noisy_newton_study::probabilities;

use super::CONDITIONS;
use crate::error::Result;
use crate::observed::Participants;
use crate::part::Context;

/// The paper's number of bins on each dimension.
pub const BINS: usize = 15;

/// One trial, and how often it was called causal.
#[derive(Clone, Copy)]
pub struct Launch {
    pub stimulus: Stimulus,
    pub causal: Tally,
}

/// What varies between trials.
#[derive(Clone, Copy, PartialEq)]
pub enum Dimension {
    /// u_a / v_b.
    Ratio,
    Gap,
    Delay,
}

impl Dimension {
    pub const ALL: [Self; 3] = [Self::Ratio, Self::Gap, Self::Delay];

    pub fn of(self, stimulus: &Stimulus) -> f64 {
        match self {
            Self::Ratio => {
                stimulus.seen[0].zip(stimulus.seen[3]).map_or(f64::NAN, |(u_a, v_b)| u_a / v_b)
            }
            Self::Gap => stimulus.gap,
            Self::Delay => stimulus.delay,
        }
    }

    /// The value at a share of the way through the experiments' range. Ratios are spaced in the log.
    pub fn at(self, share: f64) -> f64 {
        match self {
            Self::Ratio => 2.5f64.powf(2.0 * share - 1.0),
            Self::Gap => 0.01 + 0.39 * share,
            Self::Delay => 0.25 * share,
        }
    }

    pub fn bin(self, stimulus: &Stimulus) -> usize {
        (1..BINS)
            .take_while(|&edge| self.of(stimulus) >= self.at(edge as f64 / BINS as f64))
            .count()
    }

    /// Whether a trial is above the paper's median.
    pub fn is_high(self, stimulus: &Stimulus) -> bool {
        self.of(stimulus) > [1.0, 0.04, 0.065][self as usize]
    }
}

/// One participant.
#[derive(Clone)]
pub struct Person {
    /// Their place in [`CONDITIONS`].
    pub condition: usize,
    pub launches: Vec<Launch>,
}

impl Person {
    /// The share of causal answers among some trials; NaN if there are none.
    pub fn share(&self, among: impl Fn(&Stimulus) -> bool) -> f64 {
        share(&self.launches, among)
    }

    /// Their share in each of the eight cells of the median splits of ratio, gap and delay.
    pub fn cells(&self) -> Vec<f64> {
        let cell = |stimulus: &Stimulus| {
            Dimension::ALL
                .iter()
                .fold(0, |cell, dimension| 2 * cell + usize::from(dimension.is_high(stimulus)))
        };
        (0..8).map(|wanted| self.share(|stimulus| cell(stimulus) == wanted)).collect()
    }
}

pub fn share<'a>(
    launches: impl IntoIterator<Item = &'a Launch>,
    among: impl Fn(&Stimulus) -> bool,
) -> f64 {
    launches
        .into_iter()
        .filter(|launch| among(&launch.stimulus))
        .map(|launch| launch.causal)
        .sum::<Tally>()
        .proportion()
}

/// Causal answers when a was over twice as fast as b, less those when b was over twice as fast.
pub fn asymmetry(launches: &[Launch]) -> f64 {
    share(launches, |stimulus| Dimension::Ratio.of(stimulus) >= 2.0)
        - share(launches, |stimulus| Dimension::Ratio.of(stimulus) <= 0.5)
}

/// The participants of the experiment at this place in [`CONDITIONS`].
pub fn persons(experiment: usize, participants: &Participants) -> Result<Vec<Person>> {
    let (trials, names) = (&participants.trials, CONDITIONS[experiment]);
    let column = trials.table().require("condition")?;
    let person = |rows: &[usize]| {
        let named = column.cells[rows[0]].to_string().trim().replace([' ', '_'], "-");
        let condition = (names.iter().position(|name| name.eq_ignore_ascii_case(&named)))
            .ok_or_else(|| {
                trials.table().complain(
                    rows[0],
                    column,
                    format!("the condition must be {}", names.join(" or ")),
                )
            })?;
        let masses =
            Some(if names[condition] == "pure-causality" { Masses::Free } else { Masses::Equal });
        let launch = |&row: &usize| Launch {
            stimulus: Stimulus { masses, ..trials.scenes()[row].stimulus },
            causal: trials.tally(row),
        };
        Ok(Person { condition, launches: rows.iter().map(launch).collect() })
    };
    participants.people().iter().map(|group| person(&group.rows)).collect()
}

/// A model's expected answers to these stimuli.
pub fn expected(context: &Context, model: &Model, stimuli: &[Stimulus]) -> Result<Vec<Launch>> {
    let chances = probabilities(model, stimuli.iter().copied(), context.session(Task::Causality))?;
    Ok(stimuli
        .iter()
        .zip(chances)
        .map(|(&stimulus, p)| Launch { stimulus, causal: Tally::expected(p) })
        .collect())
}

/// A model in the place of each of `people`, on their own trials.
pub fn stand_ins(context: &Context, model: &Model, people: &[Person]) -> Result<Vec<Person>> {
    let stimuli: Vec<Stimulus> =
        people.iter().flat_map(|person| &person.launches).map(|launch| launch.stimulus).collect();
    let mut launches = expected(context, model, &stimuli)?.into_iter();
    Ok(people
        .iter()
        .map(|person| Person {
            condition: person.condition,
            launches: launches.by_ref().take(person.launches.len()).collect(),
        })
        .collect())
}

/// The percentage of `answers` that would be matched by answering with the `predicted` probabilities.
pub fn agreement<'a>(
    answers: impl Iterator<Item = &'a Launch>,
    predicted: impl Iterator<Item = f64>,
) -> f64 {
    let matches = |(launch, p): (&Launch, f64)| Tally {
        yes: p * launch.causal.yes + (1.0 - p) * launch.causal.reversed().yes,
        ..launch.causal
    };
    100.0 * answers.zip(predicted).map(matches).sum::<Tally>().proportion()
}

/// The benchmark: for each trial, the tally of all answers in its bin of all three dimensions.
pub fn benchmark<'a>(answers: impl Iterator<Item = &'a Launch> + Clone) -> Vec<Tally> {
    let bin = |launch: &Launch| Dimension::ALL.map(|dimension| dimension.bin(&launch.stimulus));
    let mut bins: BTreeMap<[usize; 3], Tally> = BTreeMap::new();
    answers.clone().for_each(|launch| *bins.entry(bin(launch)).or_default() += launch.causal);
    answers.map(|launch| bins[&bin(launch)]).collect()
}

/// Trials for the velocity asymmetry without sampling noise between its two sides: those of many
/// participants in which one speed is twice the other, each also with the speeds swapped.
pub fn extreme_pairs(context: &Context, pairs: usize) -> Result<Vec<Stimulus>> {
    let swapped =
        |stimulus: Stimulus| Stimulus { seen: [3, 1, 2, 0].map(|j| stimulus.seen[j]), ..stimulus };
    let extreme = typical(context, 40 * pairs)?
        .into_iter()
        .filter(|stimulus| !(0.5..2.0).contains(&Dimension::Ratio.of(stimulus)));
    Ok(extreme.take(pairs).flat_map(|stimulus| [stimulus, swapped(stimulus)]).collect())
}

/// So many trials of Experiment 1's design, without its instructions.
pub fn typical(context: &Context, count: usize) -> Result<Vec<Stimulus>> {
    let design = crate::designs::load(super::EXPERIMENTS[0])?;
    let scenes = noisy_newton_tables::scenes(
        &design.trials(count.div_ceil(design.trials_each()?), context.seed)?,
    )?;
    Ok(scenes.iter().take(count).map(|scene| Stimulus { masses: None, ..scene.stimulus }).collect())
}

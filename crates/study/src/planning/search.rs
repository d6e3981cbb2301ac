//! The search for displays with the most expected information about which model is true.
//!
//! A display tells model i from model j by the Kullback-Leibler divergence between their answers,
//! once j has been fitted to i's expected answers on the whole design (López-Fidalgo, Tommasi &
//! Trandafir, 2007). As in Atkinson & Fedorov (1975), the display that tells most is added, the
//! rivals are fitted again, and so on. Here the oldest display makes way once the design is full.

use noisy_newton_fit::{Dataset, FitError, Problem, Tally, with_lapse};
use noisy_newton_observer::probability::logit;
use noisy_newton_observer::{Model, Stimulus};
use noisy_newton_tables as tables;
use rayon::prelude::*;

use super::space::{Ranges, Selection};
use crate::session::Muted;
use crate::{Population, Session, StudyError};

const CANDIDATES: usize = 1500;
/// The people drawn from each population, if they differ.
const PEOPLE: usize = 6;
/// How often the whole design is replaced, display by display.
const ROUNDS: usize = 3;
const MOST_DISPLAYS: usize = 200;
/// A fitted rival is taken to lapse at least this often, so that no one display looks infinitely good.
const LEAST_LAPSE: f64 = 0.01;
/// A margin is taken to be at least this, in nats, so that a hopeless pair still leaves a ranking.
const LEAST_MARGIN: f64 = 0.1;

/// What is wanted of a design.
#[derive(Clone, Debug)]
pub struct Search<'a> {
    /// The rivals.
    pub populations: &'a [Population],
    /// What a display allows.
    pub ranges: Ranges,
    /// How many displays to choose. One may be chosen more than once.
    pub displays: usize,
    /// The trials of one participant. They are rounded down to whole repetitions.
    pub trials: usize,
}

/// One rival against the people of another model.
struct Pairing<'a> {
    rival: &'a Model,
    /// Each person's probability of a yes to every candidate.
    truths: &'a [Vec<f64>],
    /// How many more parameters the rival has than their own model.
    excess_parameters: f64,
}

impl Search<'_> {
    /// The best design that is found.
    pub fn run(&self, session: Session) -> Result<Selection, StudyError> {
        if self.populations.len() < 2 {
            return Err(StudyError::Request(
                "--models: a design tells at least two models apart".into(),
            ));
        }
        if !(2..=MOST_DISPLAYS.min(self.trials)).contains(&self.displays) {
            return Err(StudyError::Request(format!(
                "--displays must be from 2 to {MOST_DISPLAYS}, and at most --trials"
            )));
        }
        let (task, repetitions) = (self.ranges.task, self.trials / self.displays);
        let quiet = Session { task, monitor: &Muted(session.monitor), ..session };
        let labels: Vec<&str> =
            self.populations.iter().map(|it| it.fitted.label.as_str()).collect();
        let title = format!("Displays that tell apart {}", labels.join(", "));
        let candidates = Selection {
            title,
            task,
            repetitions,
            displays: self.ranges.draw(CANDIDATES, session.seed),
        };
        let table = candidates.design()?.displays()?;
        let stimuli: Vec<Stimulus> =
            tables::scenes(&table)?.iter().map(|scene| scene.stimulus).collect();

        let truths = self
            .populations
            .iter()
            .map(|it| answers(it, &stimuli, quiet))
            .collect::<Result<Vec<_>, _>>()?;
        let free = |it: &Population| {
            let parameters = it.fitted.prepare(task, &stimuli, session.seed)?.parameters;
            Ok(parameters.iter().filter(|parameter| parameter.free).count() as f64)
        };
        let counts = self.populations.iter().map(free).collect::<Result<Vec<_>, StudyError>>()?;
        let models = 0..self.populations.len();
        let pairings: Vec<Pairing> =
            (models.clone().flat_map(|i| models.clone().map(move |j| (i, j))))
                .filter(|(i, j)| i != j)
                .map(|(i, j)| Pairing {
                    rival: &self.populations[j].fitted,
                    truths: &truths[i],
                    excess_parameters: counts[j] - counts[i],
                })
                .collect();

        let mut chosen: Vec<usize> =
            (0..self.displays).map(|place| place % stimuli.len()).collect();
        let mut best = (f64::INFINITY, chosen.clone());
        session.monitor.begin("choosing displays", ROUNDS * self.displays);
        for step in 0..ROUNDS * self.displays {
            session.proceed()?;
            let divergences = (pairings.par_iter())
                .map(|pairing| pairing.divergences(&stimuli, &chosen, repetitions, quiet))
                .collect::<Result<Vec<_>, _>>()?;
            // A margin is half the expected lead in AIC, and the people needed go as its inverse.
            let margin = |(pairing, of_each): (&Pairing, &Vec<f64>)| {
                let information: f64 = chosen.iter().map(|&place| of_each[place]).sum();
                (information * repetitions as f64 + pairing.excess_parameters / 2.0)
                    .max(LEAST_MARGIN)
            };
            let margins: Vec<f64> = pairings.iter().zip(&divergences).map(margin).collect();
            let cost: f64 = margins.iter().map(|margin| margin.recip()).sum();
            if cost <= best.0 {
                best = (cost, chosen.clone());
            }
            let gain = |place: &usize| -> f64 {
                divergences
                    .iter()
                    .zip(&margins)
                    .map(|(of_each, margin)| of_each[*place] / margin.powi(2))
                    .sum()
            };
            chosen[step % self.displays] =
                (0..stimuli.len()).max_by(|a, b| gain(a).total_cmp(&gain(b))).unwrap_or(0);
            session.monitor.advance(1);
        }
        best.1.sort_unstable();
        let displays = best.1.iter().map(|&place| candidates.displays[place].clone()).collect();
        Ok(Selection { displays, ..candidates })
    }
}

/// Some people's probabilities of a yes to every stimulus.
fn answers(
    population: &Population,
    stimuli: &[Stimulus],
    session: Session,
) -> Result<Vec<Vec<f64>>, StudyError> {
    let count = if population.spread > 0.0 { PEOPLE } else { 1 };
    let people = population.people(stimuli.repeat(count), count, session)?;
    Ok(people
        .iter()
        .map(|it| it.chances.iter().map(|&p| with_lapse(logit(p), it.lapse())).collect())
        .collect())
}

impl Pairing<'_> {
    /// Each candidate's divergence, averaged over people, once the rival is fitted on those `chosen`.
    fn divergences(
        &self,
        stimuli: &[Stimulus],
        chosen: &[usize],
        repetitions: usize,
        session: Session,
    ) -> Result<Vec<f64>, StudyError> {
        let of_person = |truth: &Vec<f64>| {
            let dataset = |places: &[usize], trials: f64| {
                let row =
                    |&row: &usize| (row, stimuli[row], Tally { yes: trials * truth[row], trials });
                [Dataset::of_choices(session.task, places.iter().map(row))]
            };
            let (design, everything) = (
                dataset(chosen, repetitions as f64),
                dataset(&Vec::from_iter(0..stimuli.len()), 1.0),
            );
            let problem = Problem::new(self.rival, &design[0], session.seed)?;
            let scores = problem.on(&everything)?.score_rows(&problem.fit()?.values())?;
            let divergence = |(score, &p): (&noisy_newton_fit::Scored, &f64)| {
                let (answers, q) = (
                    Tally::expected(p),
                    score.expected.clamp(LEAST_LAPSE / 2.0, 1.0 - LEAST_LAPSE / 2.0),
                );
                answers.nll([q, 1.0 - q]) - answers.least_nll()
            };
            Ok(scores.iter().zip(truth).map(divergence).collect())
        };
        let people =
            self.truths.par_iter().map(of_person).collect::<Result<Vec<Vec<f64>>, FitError>>();
        let people = people.map_err(|cause| StudyError::Fit {
            place: "a candidate display".into(),
            model: self.rival.label.clone(),
            cause: cause.into(),
        })?;
        Ok((0..stimuli.len())
            .map(|place| people.iter().map(|it| it[place]).sum::<f64>() / people.len() as f64)
            .collect())
    }
}

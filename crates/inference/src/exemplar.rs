//! "Learning Newtonian Mechanics": equation 7, with remembered collisions in place of the prior.

use noisy_newton_observer::{
    Choice, Description, ModelError, Observer, Parameter, Prediction, Predictor, Setup, Stimulus,
    Task, Values, stream,
};
use noisy_newton_perception::math::{exponentiate_relative, log_add, vectorised};
use noisy_newton_perception::noise::Weber;
use noisy_newton_perception::{InvalidValue, Noise};
use noisy_newton_physics::Collision;
use rand::RngExt;
use rand_distr::{Exp1, StandardNormal};
use rayon::prelude::*;

use crate::causality::Contact;
use crate::parameters;

/// The threshold of Figure 13 (footnote 5).
const THRESHOLD: f64 = 1e-15;
/// What is added to one of the two Exponential(1) masses in an extreme memory.
const EXTRA_MASS: f64 = 1000.0;
/// The most memories over all learners.
const MOST_MEMORIES: f64 = 5e6;

/// The average of many learners, who each compare a display with their own few memories.
#[derive(Clone, Copy, Debug)]
pub struct Exemplar;

impl Observer for Exemplar {
    fn describe(&self, task: Task) -> Description {
        let meaning = "extreme: noisy memories of very unequal masses; ordinary: exact samples from noisy Newton's prior";
        let experience =
            Choice { name: "experience", meaning, options: vec!["extreme", "ordinary"] };
        let choices = [experience].into_iter().chain(parameters::causality_choices(task)).collect();
        Description {
            choices,
            ..Description::new(
                "exemplar",
                "Compares the display with a few remembered collisions",
                &Task::ALL,
            )
        }
    }

    fn prepare(&self, setup: &Setup) -> Result<Predictor, ModelError> {
        let mut parameters = parameters::appendix_a(setup, THRESHOLD);
        parameters.extend([
            Parameter::log(
                "memories",
                "collisions that each learner remembers",
                50.0,
                [2.0, 2000.0],
            )
            .valid_within([1.0, 1e6])
            .fixed(),
            Parameter::log("learners", "simulated learners who are averaged", 100.0, [1.0, 2000.0])
                .valid_within([1.0, 1e5])
                .fixed(),
        ]);
        let (extreme, seed) = (setup.chosen("experience") == "extreme", setup.seed);
        let transformed = setup.chosen("density") == "transformed";
        Ok(Predictor::new(parameters, move |stimuli, values| {
            if values["memories"] * values["learners"] > MOST_MEMORIES {
                return Err(ModelError::failed(format!(
                    "memories × learners may be at most {MOST_MEMORIES}"
                )));
            }
            let senses = Senses::new(values, transformed).map_err(ModelError::failed)?;
            let learn = |learner: usize| Learner::new(values, &senses, extreme, seed, learner);
            let learners: Vec<Learner> =
                (0..values["learners"].round() as usize).into_par_iter().map(learn).collect();
            Ok(stimuli.par_iter().map(|stimulus| Ok(senses.judge(&learners, stimulus))).collect())
        }))
    }
}

/// The noise law of each of u_a, u_b, v_a, v_b, gap and delay, if the task uses it.
struct Senses {
    laws: [Option<Weber>; 6],
    contact: Option<Contact>,
}

impl Senses {
    fn new(values: Values, transformed: bool) -> Result<Self, InvalidValue> {
        let (speed, contact) =
            (Some(Weber::new(values["k_v"], values["w"])?), Contact::new(values, transformed)?);
        let laws =
            [speed, speed, speed, speed, contact.and_then(|c| c.gap), contact.map(|c| c.delay)];
        Ok(Self { laws, contact })
    }

    fn judge(&self, learners: &[Learner], stimulus: &Stimulus) -> Prediction {
        let shown = stimulus.seen.into_iter().chain([Some(stimulus.gap), Some(stimulus.delay)]);
        let observed = shown
            .zip(self.laws)
            .enumerate()
            .filter_map(|(sense, (x, law))| Some((sense, x?, law?)));
        let log_peak = observed.clone().map(|(_, x, law)| law.log_likelihood(x, x)).sum::<f64>()
            + self.contact.map_or(0.0, |contact| contact.log_jacobian(stimulus));
        let deviates: Vec<(usize, f64)> =
            observed.map(|(sense, x, law)| (sense, law.deviate(x, 0.0))).collect();

        let (mut yes, mut no, mut log_total, mut scratch) =
            (0.0, 0.0, f64::NEG_INFINITY, Vec::new());
        for learner in learners {
            let (log_unit, [heavier, lighter]) = learner.summed_similarity(&deviates, &mut scratch);
            let log_evidence =
                log_peak + log_unit + ((heavier + lighter) / scratch.len() as f64).ln();
            // The odds for and against, as in equation 6 or equation 7.
            let (pro, con) = match self.contact.map(|contact| contact.log_threshold) {
                Some(threshold) => (
                    (log_evidence - threshold).min(0.0).exp(),
                    (threshold - log_evidence).min(0.0).exp(),
                ),
                None => (heavier, lighter),
            };
            (yes, no) = (yes + pro / (pro + con), no + con / (pro + con));
            log_total = log_add(log_total, log_evidence);
        }
        Prediction {
            log_odds: (yes / no).ln(),
            log_evidence: Some(log_total - (learners.len() as f64).ln()),
        }
    }
}

/// One learner's memories, each sense in standard deviations of its noise.
struct Learner {
    senses: [Vec<f64>; 6],
    /// The memories in which a was heavier come first.
    heavier: usize,
}

impl Learner {
    /// The draws depend only on the seed, so memories change smoothly with the parameters.
    fn new(values: Values, senses: &Senses, extreme: bool, seed: u64, learner: usize) -> Self {
        let mut rng = stream(seed, &format!("memories of learner {learner}"));
        let (sigma, e_max) = (values["sigma"], values["e_max"]);
        let remember = |_| {
            let [first, second, noise @ ..] =
                [(); 8].map(|()| rng.sample::<f64, _>(StandardNormal));
            let mut masses = [(); 2].map(|()| rng.sample::<f64, _>(Exp1));
            masses[usize::from(rng.random::<bool>())] += if extreme { EXTRA_MASS } else { 0.0 };
            let (u_a, u_b, mass_share) = (
                sigma * first.max(second),
                sigma * first.min(second),
                masses[0] / (masses[0] + masses[1]),
            );
            let velocities: [f64; 4] =
                Collision { u_a, u_b, mass_share, restitution: e_max * rng.random::<f64>() }
                    .velocities()
                    .into();
            let truth = |sense: usize| {
                senses.laws[sense]
                    .zip(velocities.get(sense))
                    .map_or(0.0, |(law, &x)| law.deviate(x, 0.0))
            };
            let memory: [f64; 6] = std::array::from_fn(|sense| {
                truth(sense) + if extreme { noise[sense] } else { 0.0 }
            });
            (mass_share > 0.5, memory)
        };
        let mut memories: Vec<_> = (0..values["memories"].round() as usize).map(remember).collect();
        memories.sort_by_key(|(heavier, _)| !heavier);
        Self {
            senses: std::array::from_fn(|sense| {
                memories.iter().map(|(_, memory)| memory[sense]).collect()
            }),
            heavier: memories.iter().filter(|(heavier, _)| *heavier).count(),
        }
    }

    /// The log of a unit, and in that unit the similarity to the memories of each answer.
    fn summed_similarity(
        &self,
        deviates: &[(usize, f64)],
        similarities: &mut Vec<f64>,
    ) -> (f64, [f64; 2]) {
        similarities.clear();
        similarities.resize(self.senses[0].len(), 0.0);
        vectorised(
            #[inline(always)]
            || {
                for &(sense, seen) in deviates {
                    for (log, remembered) in similarities.iter_mut().zip(&self.senses[sense]) {
                        *log -= 0.5 * (seen - remembered) * (seen - remembered);
                    }
                }
            },
        );
        let log_unit = exponentiate_relative(similarities);
        let (heavier, lighter) = similarities.split_at(self.heavier);
        (log_unit, [heavier.iter().sum(), lighter.iter().sum()])
    }
}

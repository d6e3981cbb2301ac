//! Simulated people who differ in their parameters.

use std::fmt;

use noisy_newton_observer::probability::logistic;
use noisy_newton_observer::{LAPSE, Model, Parameter, Stimulus, merge_identical, stream};
use rand::RngExt;
use rand_distr::StandardNormal;
use rayon::prelude::*;

use crate::{Session, StudyError, probabilities};

/// Beyond this spread, most people would sit on a bound.
const MOST_SPREAD: f64 = 3.0;

/// People who all follow one model.
#[derive(Clone, Debug)]
pub struct Population {
    /// The model with the median person's parameters.
    pub typical: Model,
    /// The model as it would be fitted. People differ in its free parameters.
    pub fitted: Model,
    /// The standard deviation over people of each such parameter's logarithm.
    pub spread: f64,
}

/// One simulated person.
pub(crate) struct Person {
    pub parameters: Vec<Parameter>,
    /// The probability of a yes on each of their trials, before lapses.
    pub chances: Vec<f64>,
}

impl Person {
    pub fn lapse(&self) -> f64 {
        self.parameters.last().map_or(0.0, |lapse| lapse.value)
    }
}

impl Population {
    /// People around `typical`, who differ in every parameter that a fit would estimate by default.
    pub fn new(typical: Model, spread: f64) -> Self {
        Self { fitted: typical.clone().unfixed(), typical, spread }
    }

    /// So many people, who each see an equal run of `stimuli`.
    pub(crate) fn people(
        &self,
        stimuli: Vec<Stimulus>,
        count: usize,
        session: Session,
    ) -> Result<Vec<Person>, StudyError> {
        if !(0.0..=MOST_SPREAD).contains(&self.spread) {
            return Err(StudyError::Request(format!("--spread must be from 0 to {MOST_SPREAD}")));
        }
        let (each, distinct) = (stimuli.len() / count, merge_identical(stimuli.iter().copied()).0);
        let typical = self.typical.prepare(session.task, &distinct, session.seed)?;
        if self.spread == 0.0 {
            let chances = probabilities(&self.typical.clone().with(LAPSE, 0), stimuli, session)?;
            let person = |own: &[f64]| Person {
                parameters: typical.parameters.clone(),
                chances: own.into(),
            };
            return Ok(chances.chunks(each).map(person).collect());
        }
        let fitted = self.fitted.prepare(session.task, &distinct, session.seed)?.parameters;
        let person = |(index, seen): (usize, &[Stimulus])| {
            session.proceed()?;
            let mut parameters = typical.parameters.clone();
            for it in &mut parameters {
                let Some(range) = fitted.iter().find(|own| own.free && own.name == it.name) else {
                    continue;
                };
                let deviate: f64 = stream(session.seed, &format!("person {index} {}", it.name))
                    .sample(StandardNormal);
                let [lo, hi] = [range.search[0].min(it.value), range.search[1].max(it.value)];
                it.value = (it.value * (self.spread * deviate).exp()).clamp(lo, hi);
            }
            let (distinct, places) = merge_identical(seen.iter().copied());
            let values: Vec<f64> = parameters.iter().map(|parameter| parameter.value).collect();
            let outcomes = typical.predict(&distinct, &values)?;
            let chance = |&place: &usize| match outcomes[place] {
                Ok(prediction) => Ok(logistic(prediction.log_odds)),
                Err(reason) => Err(crate::predict::declined(&self.typical, reason)),
            };
            Ok(Person { chances: places.iter().map(chance).collect::<Result<_, _>>()?, parameters })
        };
        stimuli.par_chunks(each).enumerate().map(person).collect()
    }
}

impl fmt::Display for Population {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.typical)?;
        if self.spread > 0.0 { write!(f, " with a spread of {}", self.spread) } else { Ok(()) }
    }
}

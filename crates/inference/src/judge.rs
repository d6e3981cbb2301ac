//! Noisy Newton at one set of parameter values: how beliefs become answers and estimates.

use std::borrow::Cow;

use noisy_newton_observer::probability::logistic;
use noisy_newton_observer::{Declined, Masses, ModelError, Outcome, Prediction, Stimulus, Values};
use noisy_newton_perception::noise::Weber;

use crate::causality::Contact;
use crate::decision::maximising_log_odds;
use crate::priors::Priors;
use crate::{Beliefs, InitialVelocities, Unresolved};

/// The model's options, as chosen.
#[derive(Clone)]
pub struct Options {
    pub priors: Priors,
    pub transformed: bool,
    /// `None` under the matching rule.
    pub views: Option<Vec<[f64; 6]>>,
    /// What is believed of the masses whatever the instructions, and what without any.
    pub chosen_masses: Option<Masses>,
    pub usual_masses: Masses,
}

pub struct Judge<'a> {
    options: &'a Options,
    free_masses: Beliefs,
    equal_masses: Beliefs,
    law: Weber,
    training: f64,
    /// `None` in the mass task.
    contact: Option<Contact>,
}

impl<'a> Judge<'a> {
    pub fn new(options: &'a Options, values: Values) -> Result<Self, ModelError> {
        let beliefs = options.priors.beliefs(values).map_err(ModelError::failed)?;
        Ok(Self {
            options,
            equal_masses: beliefs.clone().with_equal_masses(),
            free_masses: beliefs,
            law: Weber::new(values["k_v"], values["w"]).map_err(ModelError::failed)?,
            training: values.get("training").copied().unwrap_or(0.0),
            contact: Contact::new(values, options.transformed).map_err(ModelError::failed)?,
        })
    }

    fn beliefs(&self, stimulus: &Stimulus) -> Result<Cow<'_, Beliefs>, Declined> {
        let masses =
            self.options.chosen_masses.or(stimulus.masses).unwrap_or(self.options.usual_masses);
        let beliefs = if masses == Masses::Equal { &self.equal_masses } else { &self.free_masses };
        if self.training == 0.0 {
            return Ok(Cow::Borrowed(beliefs));
        }
        // "Effect of Training": the prior comes to hold the initial velocities that are really shown.
        let learned = match stimulus.seen {
            [Some(u_a), Some(u_b), ..] if u_a > u_b => InitialVelocities::Known { u_a, u_b },
            [Some(_), Some(_), ..] => {
                return Err(Declined("the trained prior needs objects that meet"));
            }
            _ => return Err(Declined::OCCLUDED),
        };
        let initial = InitialVelocities::Mixture(vec![
            (self.training, learned),
            (1.0 - self.training, beliefs.initial.clone()),
        ]);
        Ok(Cow::Owned(Beliefs { initial, ..beliefs.clone() }))
    }

    /// The answer, to whose log-odds further cues add `cued`.
    pub fn answer(&self, stimulus: &Stimulus, cued: f64) -> Outcome {
        let beliefs = self.beliefs(stimulus)?;
        let posterior = beliefs.posterior(&stimulus.seen)?;
        let log_evidence = posterior.log_evidence()
            + self.contact.map_or(0.0, |contact| contact.log_likelihood(stimulus));
        let log_odds = match (self.contact, &self.options.views) {
            (None, None) => posterior.log_odds(),
            (None, Some(_)) => maximising_log_odds(&beliefs, &stimulus.seen)?,
            (Some(contact), None) => log_evidence - contact.log_threshold,
            (Some(contact), Some(views)) => {
                contact.maximising_log_odds(&beliefs, stimulus, views)?
            }
        };
        Ok(Prediction { log_odds: log_odds + cued, log_evidence: Some(log_evidence) })
    }

    /// Posterior estimates. Restitution and mass ratio presume a collision. In the causality task
    /// the rest allow that there was none, and then take what was seen at face value.
    pub fn estimates(
        &self,
        stimulus: &Stimulus,
        cued: f64,
    ) -> Result<Vec<(&'static str, f64)>, Declined> {
        let (beliefs, seen) = (self.beliefs(stimulus)?, &stimulus.seen);
        let collided = if self.contact.is_some() {
            logistic(self.answer(stimulus, cued)?.log_odds)
        } else {
            1.0
        };
        let blend =
            |if_collided: f64, shown: f64| collided * if_collided + (1.0 - collided) * shown;
        let mut estimates = vec![
            ("restitution_estimate", beliefs.restitution_estimate(seen)?),
            ("mass_ratio_estimate", beliefs.mass_ratio_estimate(seen)?),
        ];
        for (velocity, name) in
            ["u_a_estimate", "u_b_estimate", "v_a_estimate", "v_b_estimate"].into_iter().enumerate()
        {
            let estimate = beliefs.velocity_estimate(seen, velocity, &self.law)?;
            estimates.extend(
                estimate
                    .zip(seen[velocity])
                    .map(|(estimate, shown)| (name, blend(estimate, shown))),
            );
        }
        if let Some(contact) = self.contact {
            estimates.extend([
                ("gap_estimate", blend(0.0, stimulus.gap)),
                ("delay_estimate", blend(contact.duration, stimulus.delay)),
            ]);
        }
        Ok(estimates)
    }
}

impl From<Unresolved> for Declined {
    fn from(_: Unresolved) -> Self {
        Self(Unresolved::REASON)
    }
}

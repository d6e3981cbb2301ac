//! Noisy Newton as an observer: its parameters and options, and how beliefs become answers.

use noisy_newton_observer::{
    Choice, Declined, Description, Masses, ModelError, Observer, Outcome, Parameter, Prediction,
    Predictor, Setup, Stimulus, Task, Values,
};
use rayon::prelude::*;

use crate::causality::{self, Contact};
use crate::decision::maximising_log_odds;
use crate::{Beliefs, InitialVelocities, Unresolved, parameters};

/// The threshold of the causality experiments.
const THRESHOLD: f64 = 1e-10;

/// The model of Sanborn, Mansinghka & Griffiths (2013).
#[derive(Clone, Copy, Debug)]
pub struct NoisyNewton;

impl Observer for NoisyNewton {
    fn describe(&self, task: Task) -> Description {
        let summary = "Bayesian inference over Newtonian collisions, from noisy senses";
        let masses = "what is believed of the masses; instructed follows the column masses, or else is free for mass and equal for causality";
        let choices = [
            Choice {
                name: "rule",
                meaning: "how beliefs become answers",
                options: vec!["matching", "maximising"],
            },
            Choice {
                name: "prior",
                meaning: "the prior over initial velocities",
                options: vec!["slow", "trained"],
            },
            Choice {
                name: "masses",
                meaning: masses,
                options: vec!["instructed", "free", "equal"],
            },
        ];
        let choices = choices.into_iter().chain(parameters::causality_choices(task)).collect();
        Description { choices, ..Description::new("noisy-newton", summary, &Task::ALL) }
    }

    fn prepare(&self, setup: &Setup) -> Result<Predictor, ModelError> {
        let mut parameters = parameters::appendix_a(setup, THRESHOLD);
        if setup.chosen("prior") == "trained" {
            parameters[0].free = false;
            let meaning = "prior probability of the very velocities that are shown";
            parameters.push(Parameter::linear("training", meaning, 1.0, [0.0, 1.0]).fixed());
        }
        let maximising = setup.chosen("rule") == "maximising";
        let transformed = setup.chosen("density") == "transformed";
        let views = if maximising { causality::views(setup.seed) } else { Vec::new() };
        let usual_masses = if setup.task == Task::Mass { Masses::Free } else { Masses::Equal };
        let chosen_masses: Option<Masses> = setup.chosen("masses").parse().ok();

        let mut predictor = Predictor::new(parameters, move |stimuli, values| {
            let judge = Judge::new(values, transformed, maximising.then_some(&views))?;
            let answer = |stimulus: &Stimulus| {
                judge.answer(stimulus, chosen_masses.or(stimulus.masses).unwrap_or(usual_masses))
            };
            Ok(stimuli.par_iter().map(answer).collect())
        });
        predictor.slopes = Box::new(move |stimuli, values, name| {
            let contact =
                Contact::new(values, transformed).ok().flatten().filter(|_| !maximising)?;
            stimuli.iter().map(|stimulus| contact.slope(stimulus, name)).collect()
        });
        predictor.caveat = Box::new(speed_caveat);
        Ok(predictor)
    }
}

fn speed_caveat(stimuli: &[Stimulus], values: Values) -> Option<&'static str> {
    let published = values.get("p_r") == Some(&THRESHOLD) && values["sigma"] == 2.0;
    let untested = |stimulus: &Stimulus| {
        stimulus.seen[0].is_some_and(|u_a| !(6.0..=15.0).contains(&u_a.abs()))
    };
    (published && stimuli.iter().any(untested)).then_some(
        "the published causality parameters were chosen for speeds of 6 to 15 cm/s. They make faster launches \
         less causal, whereas people find them more so; fit the parameters, or try --from kubricht-2018",
    )
}

/// The model at one set of parameter values.
struct Judge<'a> {
    free_masses: Beliefs,
    equal_masses: Beliefs,
    training: f64,
    /// `None` in the mass task.
    contact: Option<Contact>,
    /// `None` under the matching rule.
    views: Option<&'a Vec<[f64; 6]>>,
}

impl<'a> Judge<'a> {
    fn new(
        values: Values,
        transformed: bool,
        views: Option<&'a Vec<[f64; 6]>>,
    ) -> Result<Self, ModelError> {
        let beliefs =
            Beliefs::appendix_a(values["sigma"], values["k_v"], values["w"], values["e_max"])
                .map_err(ModelError::failed)?;
        Ok(Self {
            equal_masses: beliefs.clone().with_equal_masses(),
            free_masses: beliefs,
            training: values.get("training").copied().unwrap_or(0.0),
            contact: Contact::new(values, transformed).map_err(ModelError::failed)?,
            views,
        })
    }

    fn answer(&self, stimulus: &Stimulus, masses: Masses) -> Outcome {
        let mut beliefs =
            if masses == Masses::Equal { &self.equal_masses } else { &self.free_masses };
        let trained;
        if self.training > 0.0 {
            let parts = vec![
                (self.training, learned_velocities(stimulus)?),
                (1.0 - self.training, beliefs.initial.clone()),
            ];
            trained = Beliefs { initial: InitialVelocities::Mixture(parts), ..beliefs.clone() };
            beliefs = &trained;
        }
        let posterior = beliefs.posterior(&stimulus.seen)?;
        let log_evidence = posterior.log_evidence()
            + self.contact.map_or(0.0, |contact| contact.log_likelihood(stimulus));
        let log_odds = match (self.contact, self.views) {
            (None, None) => posterior.log_odds(),
            (None, Some(_)) => maximising_log_odds(beliefs, &stimulus.seen)?,
            (Some(contact), None) => log_evidence - contact.log_threshold,
            (Some(contact), Some(views)) => {
                contact.maximising_log_odds(beliefs, stimulus, views)?
            }
        };
        Ok(Prediction { log_odds, log_evidence: Some(log_evidence) })
    }
}

/// "Effect of Training": a prior that holds only the initial velocities that are really shown.
fn learned_velocities(stimulus: &Stimulus) -> Result<InitialVelocities, Declined> {
    match stimulus.seen {
        [Some(u_a), Some(u_b), ..] if u_a > u_b => Ok(InitialVelocities::Known { u_a, u_b }),
        [Some(_), Some(_), ..] => Err(Declined("the trained prior needs objects that meet")),
        _ => Err(Declined::OCCLUDED),
    }
}

impl From<Unresolved> for Declined {
    fn from(_: Unresolved) -> Self {
        Self(Unresolved::REASON)
    }
}

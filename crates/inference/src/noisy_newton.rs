//! Noisy Newton as an observer: its parameters and options.

use noisy_newton_observer::{
    Choice, Description, Masses, ModelError, Observer, Parameter, Predictor, Setup, Stimulus, Task,
    Values,
};
use rayon::prelude::*;

use crate::causality::{self, Contact};
use crate::judge::{Judge, Options};
use crate::priors::{self, Priors};
use crate::{cues, parameters};

/// The threshold of the causality experiments.
const THRESHOLD: f64 = 1e-10;

/// The most displays that a thread takes at once, so that none is left waiting at the end.
const BATCH: usize = 64;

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
                name: "masses",
                meaning: masses,
                options: vec!["instructed", "free", "equal"],
            },
        ];
        let lasting = Choice {
            name: "contact",
            meaning: "whether a collision takes time",
            options: vec!["instant", "lasting"],
        };
        let extensions =
            [cues::choice()].into_iter().chain((task == Task::Causality).then_some(lasting));
        let choices = choices
            .into_iter()
            .chain(priors::choices())
            .chain(parameters::causality_choices(task))
            .chain(extensions)
            .collect();
        Description { choices, ..Description::new("noisy-newton", summary, &Task::ALL) }
    }

    fn prepare(&self, setup: &Setup) -> Result<Predictor, ModelError> {
        let mut parameters = parameters::appendix_a(setup, THRESHOLD);
        let priors = Priors::new(setup, &mut parameters)?;
        parameters.extend(cues::parameter(setup));
        if setup.chosen("contact") == "lasting" {
            parameters.push(
                Parameter::linear(
                    "contact_time",
                    "how long a collision lasts (s)",
                    0.02,
                    [0.0, 0.2],
                )
                .free_if(setup.varies(|s| s.delay)),
            );
        }
        let (maximising, transformed) =
            (setup.chosen("rule") == "maximising", setup.chosen("density") == "transformed");
        if maximising && setup.chosen("cues") == "used" {
            return Err(ModelError::failed("cues=used needs rule=matching"));
        }
        let options = Options {
            priors,
            transformed,
            views: maximising.then(|| causality::views(setup.seed)),
            chosen_masses: setup.chosen("masses").parse().ok(),
            usual_masses: if setup.task == Task::Mass { Masses::Free } else { Masses::Equal },
        };
        let for_queries = options.clone();
        let mut predictor = Predictor::new(parameters, move |stimuli, values| {
            let (judge, cued) = (Judge::new(&options, values)?, cues::log_odds(values));
            Ok(stimuli
                .par_iter()
                .with_max_len(BATCH)
                .map(|stimulus| judge.answer(stimulus, cued(stimulus)))
                .collect())
        });
        predictor.queries = Box::new(move |stimuli, values| {
            let (judge, cued) = (Judge::new(&for_queries, values)?, cues::log_odds(values));
            Ok(stimuli
                .par_iter()
                .map(|stimulus| judge.estimates(stimulus, cued(stimulus)).unwrap_or_default())
                .collect())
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
    let published = values.get("p_r") == Some(&THRESHOLD) && values.get("sigma") == Some(&2.0);
    let untested = |stimulus: &Stimulus| {
        stimulus.seen[0].is_some_and(|u_a| !(6.0..=15.0).contains(&u_a.abs()))
    };
    (published && stimuli.iter().any(untested)).then_some(
        "the published causality parameters were chosen for speeds of 6 to 15 cm/s. They make faster launches \
         less causal, whereas people find them more so; fit the parameters, or try --from kubricht-2018",
    )
}

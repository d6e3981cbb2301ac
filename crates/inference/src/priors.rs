//! Noisy Newton's priors by name, with the modes of Jepson, Richards & Knill (1996).

use noisy_newton_observer::{Choice, Parameter, Setup, Values};
use noisy_newton_perception::prior::{Beta, Gaussian, Laplace};
use noisy_newton_perception::{InvalidValue, Prior};

use crate::{Beliefs, InitialVelocities};

/// Each mode's option, parameter and meaning.
const MODES: [(&str, &str, &str); 3] = [
    ("rest", "rest_mode", "prior probability that an object starts at rest"),
    ("equal", "equal_mode", "prior probability that the masses are equal"),
    ("elastic", "elastic_mode", "prior probability that e = 1"),
];

pub fn choices() -> [Choice; 3] {
    [
        Choice {
            name: "prior",
            meaning: "the prior over initial velocities",
            options: vec!["slow", "laplace", "trained"],
        },
        Choice {
            name: "e_prior",
            meaning: "the prior over restitution",
            options: vec!["uniform", "beta"],
        },
        Choice {
            name: "modes",
            meaning: "atoms in the priors: at rest, at equal masses, at e = 1",
            options: vec!["none", "rest", "equal", "elastic", "all"],
        },
    ]
}

/// The priors that were chosen.
#[derive(Clone)]
pub struct Priors {
    heavy_tails: bool,
}

impl Priors {
    /// Reads the options, and adds their parameters to those of Appendix A.
    pub fn new(setup: &Setup, parameters: &mut Vec<Parameter>) -> Self {
        if setup.chosen("prior") == "trained" {
            parameters[0].free = false;
            let meaning = "prior probability of the very velocities that are shown";
            parameters.push(Parameter::linear("training", meaning, 1.0, [0.0, 1.0]).fixed());
        }
        if setup.chosen("e_prior") == "beta" {
            parameters.retain(|parameter| parameter.name != "e_max");
            let shape = |name, meaning| {
                Parameter::log(name, meaning, 1.5, [1.0, 12.0]).valid_within([1.0, 50.0])
            };
            parameters.extend([
                shape("e_alpha", "the Beta prior's pull toward e = 1"),
                shape("e_beta", "its pull toward e = 0"),
            ]);
        }
        let modes = MODES
            .into_iter()
            .filter(|(option, ..)| ["all", option].contains(&setup.chosen("modes")));
        parameters.extend(
            modes.map(|(_, name, meaning)| Parameter::linear(name, meaning, 0.3, [0.0, 0.95])),
        );
        Self { heavy_tails: setup.chosen("prior") == "laplace" }
    }

    pub fn beliefs(&self, values: Values) -> Result<Beliefs, InvalidValue> {
        let (sigma, or) =
            (values["sigma"], |name, otherwise| values.get(name).copied().unwrap_or(otherwise));
        let published = Beliefs::appendix_a(sigma, values["k_v"], values["w"], or("e_max", 1.0))?;
        let velocity = if self.heavy_tails {
            Prior::density(Laplace::new(sigma)?)
        } else {
            Prior::density(Gaussian::new(0.0, sigma)?)
        };
        let restitution = match values.get("e_alpha") {
            Some(&alpha) => Prior::density(Beta::new(alpha, values["e_beta"])?),
            None => published.restitution,
        };
        let [rest, equal, elastic] = MODES.map(|(_, name, _)| or(name, 0.0));
        Ok(Beliefs {
            initial: InitialVelocities::Independent(velocity.with_mode(0.0, rest)?),
            mass_share: published.mass_share.with_mode(0.5, equal)?,
            restitution: restitution.with_mode(1.0, elastic)?,
            noise: published.noise,
        })
    }
}

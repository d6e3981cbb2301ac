//! Noisy Newton's priors by name, with the modes of Jepson, Richards & Knill (1996).

use noisy_newton_observer::{Choice, ModelError, Parameter, Setup, Values};
use noisy_newton_perception::prior::{Beta, Gaussian, Laplace};
use noisy_newton_perception::{InvalidValue, Prior};

use crate::{Beliefs, InitialVelocities, written_prior};

/// Each mode's option, parameter and meaning.
const MODES: [(&str, &str, &str); 3] = [
    ("rest", "rest_mode", "prior probability that an object starts at rest"),
    ("equal", "equal_mode", "prior probability that the masses are equal"),
    ("elastic", "elastic_mode", "prior probability that e = 1"),
];

pub fn choices() -> [Choice; 4] {
    [
        Choice {
            name: "prior",
            meaning: "the prior over initial velocities",
            options: vec!["slow", "laplace", "trained", Choice::WRITTEN_OUT],
        },
        Choice {
            name: "e_prior",
            meaning: "the prior over restitution",
            options: vec!["uniform", "beta", Choice::WRITTEN_OUT],
        },
        Choice {
            name: "mass_prior",
            meaning: "the prior over a's share of the total mass",
            options: vec!["uniform", Choice::WRITTEN_OUT],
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
    /// The priors that were written out, for velocity, restitution and mass share.
    written: [Option<Prior>; 3],
}

impl Priors {
    /// Reads the options, and adds their parameters to those of Appendix A.
    pub fn new(setup: &Setup, parameters: &mut Vec<Parameter>) -> Result<Self, ModelError> {
        let written = [
            written_prior::read(setup, "prior", [-1e5, 1e5])?,
            written_prior::read(setup, "e_prior", [0.0, 1.0])?,
            written_prior::read(setup, "mass_prior", [0.0, 1.0])?,
        ];
        if written[0].as_ref().is_some_and(|prior| prior.tie_probability() > 1.0 - 1e-9) {
            return Err(ModelError::failed(
                "prior: objects with one and the same velocity never meet",
            ));
        }
        for (prior, replaced) in written.iter().zip(["sigma", "e_max"]) {
            parameters.retain(|parameter| prior.is_none() || parameter.name != replaced);
        }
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
        Ok(Self { heavy_tails: setup.chosen("prior") == "laplace", written })
    }

    pub fn beliefs(&self, values: Values) -> Result<Beliefs, InvalidValue> {
        let or = |name, otherwise| values.get(name).copied().unwrap_or(otherwise);
        let sigma = or("sigma", 1.0);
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
        let chosen = |place: usize, named| self.written[place].clone().unwrap_or(named);
        let [rest, equal, elastic] = MODES.map(|(_, name, _)| or(name, 0.0));
        Ok(Beliefs {
            initial: InitialVelocities::Independent(chosen(0, velocity).with_mode(0.0, rest)?),
            mass_share: chosen(2, published.mass_share).with_mode(0.5, equal)?,
            restitution: chosen(1, restitution).with_mode(1.0, elastic)?,
            noise: published.noise,
        })
    }
}

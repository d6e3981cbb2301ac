//! A prior that the user writes out, as a TOML list of parts.

use noisy_newton_observer::{ModelError, Setup};
use noisy_newton_perception::prior::{Beta, Gaussian, Laplace, Uniform};
use noisy_newton_perception::{InvalidValue, Prior};
use serde::Deserialize;

#[derive(Deserialize)]
struct Part {
    weight: Option<f64>,
    #[serde(flatten)]
    law: toml::Table,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Law {
    Atom(f64),
    Normal([f64; 2]),
    Laplace(f64),
    Uniform([f64; 2]),
    Beta([f64; 2]),
    Table { at: Vec<f64>, density: Vec<f64> },
}

impl Law {
    fn prior(self) -> Result<Prior, InvalidValue> {
        Ok(match self {
            Self::Atom(x) => Prior::atom(x),
            Self::Normal([mean, sd]) => Prior::density(Gaussian::new(mean, sd)?),
            Self::Laplace(sd) => Prior::density(Laplace::new(sd)?),
            Self::Uniform([lo, hi]) => Prior::density(Uniform::new(lo, hi)?),
            Self::Beta([alpha, beta]) => Prior::density(Beta::new(alpha, beta)?),
            Self::Table { at, density } => Prior::tabulated(&at, &density)?,
        })
    }
}

/// The prior written out for the option `name`, if one is. It must lie within `range`.
pub fn read(setup: &Setup, name: &str, [lo, hi]: [f64; 2]) -> Result<Option<Prior>, ModelError> {
    let text = setup.chosen(name);
    if !text.starts_with('[') {
        return Ok(None);
    }
    let complain =
        |problem: &dyn std::fmt::Display| ModelError::failed(format!("{name}: {problem}"));
    let parts: Vec<Part> =
        (text.parse().and_then(toml::Value::try_into)).map_err(|it| complain(&it.message()))?;
    let mut weighted = Vec::new();
    for Part { weight, law } in parts {
        let law: Law = law.try_into().map_err(|it| complain(&it.message()))?;
        weighted.push((weight.unwrap_or(1.0), law.prior().map_err(|it| complain(&it))?));
    }
    let prior = Prior::mixture(weighted).map_err(|it| complain(&it))?;
    let mut windows = prior.parts().iter().map(|(_, part)| part.window(20.0));
    if !windows.all(|window| lo <= window.lo && window.hi <= hi) {
        return Err(complain(&format!("the prior must lie between {lo} and {hi}")));
    }
    Ok(Some(prior))
}

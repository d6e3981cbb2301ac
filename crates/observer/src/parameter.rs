//! Named, bounded parameters.

use std::ops::Index;

use crate::ModelError;

/// The scale on which a parameter is searched and its uncertainty is symmetric.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// The value itself.
    Linear,
    /// Its logarithm.
    Log,
}

impl Scale {
    /// A value's position on the scale.
    pub fn position(self, value: f64) -> f64 {
        match self {
            Self::Linear => value,
            Self::Log => value.ln(),
        }
    }

    /// How fast the value changes with its position, at `value`.
    pub fn stretch(self, value: f64) -> f64 {
        match self {
            Self::Linear => 1.0,
            Self::Log => value,
        }
    }

    /// The value at a position on the scale.
    pub fn value(self, position: f64) -> f64 {
        match self {
            Self::Linear => position,
            Self::Log => position.exp(),
        }
    }
}

/// One parameter of a model.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    /// The name that users type.
    pub name: String,
    /// What it means, with its unit.
    pub meaning: String,
    /// The value for predictions, and where a fit starts.
    pub value: f64,
    /// The scale on which it is searched.
    pub scale: Scale,
    /// The least and greatest values that it may be given.
    pub valid: [f64; 2],
    /// The least and greatest values that a fit tries.
    pub search: [f64; 2],
    /// Whether a fit estimates it.
    pub free: bool,
    /// If predictions are a step function of it, the values at which they change, in rising order.
    pub steps: Option<Vec<f64>>,
}

impl Parameter {
    /// A free parameter on a linear scale, valid and searched within `range`.
    pub fn linear(
        name: impl Into<String>,
        meaning: impl Into<String>,
        value: f64,
        range: [f64; 2],
    ) -> Self {
        let (name, meaning) = (name.into(), meaning.into());
        Self {
            name,
            meaning,
            value,
            scale: Scale::Linear,
            valid: range,
            search: range,
            free: true,
            steps: None,
        }
    }

    /// A free parameter on a log scale, valid and searched within `range`.
    pub fn log(
        name: impl Into<String>,
        meaning: impl Into<String>,
        value: f64,
        range: [f64; 2],
    ) -> Self {
        Self { scale: Scale::Log, ..Self::linear(name, meaning, value, range) }
    }

    /// Accepts values in a range wider than a fit searches.
    pub fn valid_within(self, valid: [f64; 2]) -> Self {
        Self { valid, ..self }
    }

    /// Leaves it out of fits, unless the user gives it bounds.
    pub fn fixed(self) -> Self {
        Self { free: false, ..self }
    }

    /// Leaves it out of fits unless the data can say something about it.
    pub fn free_if(self, informative: bool) -> Self {
        Self { free: self.free && informative, ..self }
    }

    /// Declares that predictions change only at these values.
    pub fn stepped(self, steps: impl IntoIterator<Item = f64>) -> Self {
        let mut steps: Vec<f64> = steps.into_iter().filter(|step| step.is_finite()).collect();
        steps.sort_by(f64::total_cmp);
        steps.dedup_by(|later, earlier| *later - *earlier <= 1e-9 * earlier.abs());
        Self { steps: Some(steps), ..self }
    }

    /// Its name without the group or person that may follow in brackets.
    pub fn family(&self) -> &str {
        self.name.split('[').next().unwrap_or_default()
    }

    /// The length of the search range, on the scale.
    pub fn search_width(&self) -> f64 {
        self.scale.position(self.search[1]) - self.scale.position(self.search[0])
    }

    /// The value a `fraction` of the way through the search range, on the scale. At or beyond an end,
    /// it is exactly that end.
    pub fn at_fraction(&self, fraction: f64) -> f64 {
        match fraction {
            ..=1e-12 => self.search[0],
            0.999_999_999_999.. => self.search[1],
            _ => self
                .scale
                .value(self.scale.position(self.search[0]) + fraction * self.search_width()),
        }
    }

    /// How far `value` is through the search range, on the scale.
    pub fn fraction_of(&self, value: f64) -> f64 {
        (self.scale.position(value) - self.scale.position(self.search[0])) / self.search_width()
    }

    /// `value`, if it is valid.
    pub fn validate(&self, value: f64) -> Result<f64, ModelError> {
        let [lo, hi] = self.valid;
        if (lo..=hi).contains(&value) {
            Ok(value)
        } else {
            Err(ModelError::OutOfRange { name: self.name.clone(), value, lo, hi })
        }
    }
}

/// Values of a model's parameters, by name: `values["sigma"]`.
#[derive(Clone, Copy, Debug)]
pub struct Values<'a> {
    parameters: &'a [Parameter],
    values: &'a [f64],
}

impl<'a> Values<'a> {
    /// One value per parameter, in their order.
    pub fn new(parameters: &'a [Parameter], values: &'a [f64]) -> Self {
        Self { parameters, values }
    }

    /// The value of a parameter that the model has only under some options.
    pub fn get(&self, name: &str) -> Option<&'a f64> {
        self.values.get(self.parameters.iter().position(|parameter| parameter.name == name)?)
    }
}

impl Index<&str> for Values<'_> {
    type Output = f64;

    /// # Panics
    /// If the model asks for a parameter that it did not declare.
    fn index(&self, name: &str) -> &f64 {
        self.get(name).unwrap_or_else(|| panic!("the model declares no parameter named {name}"))
    }
}

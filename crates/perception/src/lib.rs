//! Sensory noise and prior beliefs.
//!
//! Inference sees only the traits [`Noise`] and [`Density`], so a new noise law or prior is one
//! file here. Both traits work on slices: a dynamic call per slice costs nothing, and the loop
//! behind it can be vectorised.

mod interval;
pub mod math;
pub mod noise;
pub mod prior;

pub use interval::Interval;
pub use noise::Noise;
pub use prior::{Component, Density, Prior, Shape};

/// A noise law or prior was given a value that it cannot take.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{name} must be {requirement}, but is {value}")]
pub struct InvalidValue {
    name: &'static str,
    requirement: &'static str,
    value: f64,
}

fn positive(name: &'static str, value: f64) -> Result<f64, InvalidValue> {
    if value > 0.0 && value.is_finite() {
        Ok(value)
    } else {
        Err(InvalidValue { name, requirement: "positive and finite", value })
    }
}

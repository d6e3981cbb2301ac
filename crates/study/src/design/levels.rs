//! The values that one variable of a design takes.

use noisy_newton_observer::Stream;
use noisy_newton_tables::{Cell, round_to_digits};
use rand::RngExt;
use rand_distr::StandardNormal;
use serde::Deserialize;

use super::MOST_TRIALS;

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "expected a number or text")]
pub enum Level {
    Number(f64),
    Text(String),
}

impl From<&Level> for Cell {
    fn from(level: &Level) -> Self {
        match level {
            Level::Number(number) => Self::Number(*number),
            Level::Text(text) => text.as_str().into(),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected a value, a list, { from, to, count }, { uniform = [lo, hi] }, { normal = [mean, sd] } or { log_normal = [median, sd] }"
)]
pub enum Levels {
    One(Level),
    List(Vec<Level>),
    Spaced { from: f64, to: f64, count: usize },
    Uniform { uniform: [f64; 2] },
    Normal { normal: [f64; 2] },
    LogNormal { log_normal: [f64; 2] },
}

impl Levels {
    /// The number of levels; `None` for a continuous distribution.
    pub fn count(&self) -> Option<usize> {
        match self {
            Self::One(_) => Some(1),
            Self::List(levels) => Some(levels.len()),
            Self::Spaced { count, .. } => Some(*count),
            _ => None,
        }
    }

    pub fn check(&self) -> Result<(), String> {
        match self {
            Self::List(levels) if levels.is_empty() => Err("the list is empty".into()),
            Self::Spaced { count, .. } if !(2..=MOST_TRIALS).contains(count) => {
                Err(format!("count must be from 2 to {MOST_TRIALS}"))
            }
            _ => Ok(()),
        }
    }

    /// The level with this index, which must be below the count.
    pub fn level(&self, index: usize) -> Cell {
        match self {
            Self::One(level) => level.into(),
            Self::List(levels) => (&levels[index]).into(),
            Self::Spaced { from, to, count } => {
                round_to_digits(from + (to - from) * index as f64 / (count - 1) as f64, 12).into()
            }
            _ => Cell::Empty,
        }
    }

    pub fn draw(&self, rng: &mut Stream) -> Cell {
        let value = match *self {
            Self::Uniform { uniform: [lo, hi] } => lo + (hi - lo) * rng.random::<f64>(),
            Self::Normal { normal: [mean, sd] } => mean + sd * rng.sample::<f64, _>(StandardNormal),
            Self::LogNormal { log_normal: [median, sd] } => {
                median * (sd * rng.sample::<f64, _>(StandardNormal)).exp()
            }
            _ => return self.level(rng.random_range(0..self.count().unwrap_or(1))),
        };
        round_to_digits(value, 6).into()
    }
}

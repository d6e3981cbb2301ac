//! The values that one variable of a design takes.

use noisy_newton_tables::{Cell, round_to_digits};
use serde::Deserialize;

use super::MOST_TRIALS;

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub enum Level {
    Number(f64),
    Text(String),
}

impl From<Level> for Cell {
    fn from(level: Level) -> Self {
        match level {
            Level::Number(number) => Self::Number(number),
            Level::Text(text) => text.into(),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected a value, a list of values, or { from, to, count }"
)]
pub enum Levels {
    One(Level),
    List(Vec<Level>),
    Spaced { from: f64, to: f64, count: usize },
}

impl Levels {
    pub fn expand(self) -> Result<Vec<Cell>, String> {
        match self {
            Self::One(level) => Ok(vec![level.into()]),
            Self::List(levels) if levels.is_empty() => Err("the list is empty".into()),
            Self::List(levels) => Ok(levels.into_iter().map(Cell::from).collect()),
            Self::Spaced { from, to, count: count @ 2..=MOST_TRIALS } => {
                let level = |step: usize| from + (to - from) * step as f64 / (count - 1) as f64;
                Ok((0..count).map(|step| round_to_digits(level(step), 12).into()).collect())
            }
            Self::Spaced { .. } => Err(format!("count must be from 2 to {MOST_TRIALS}")),
        }
    }
}

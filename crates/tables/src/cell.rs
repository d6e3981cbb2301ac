//! One value in a table.

use std::fmt;
use std::sync::Arc;

/// How experiment software and statistics packages spell a missing value.
const MISSING: [&str; 7] = ["", "none", "null", "na", "n/a", "#n/a", "nan"];

/// One value. What is read from a text file stays text, so that it is written back unchanged.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Cell {
    /// No value.
    #[default]
    Empty,
    /// A number.
    Number(f64),
    /// Text, which may spell a number.
    Text(Arc<str>),
}

impl Cell {
    /// The finite number that the cell holds or spells.
    pub fn number(&self) -> Option<f64> {
        let number = match self {
            Self::Empty => None,
            Self::Number(number) => Some(*number),
            Self::Text(text) => {
                text.trim().parse().ok().or_else(|| text.trim().replace('−', "-").parse().ok())
            }
        };
        number.filter(|number| number.is_finite())
    }

    /// The cell for a reader: a number gets four digits, or two decimals if that is more.
    pub fn readable(&self) -> String {
        match self {
            Self::Number(number) if number.abs() >= 100.0 => {
                Self::Number((number * 100.0).round() / 100.0).to_string()
            }
            Self::Number(number) => Self::Number(round_to_digits(*number, 4)).to_string(),
            text => text.to_string(),
        }
    }

    /// Whether the cell holds `text` in any letter case, or the same number.
    pub(crate) fn spells(&self, text: &str) -> bool {
        self.to_string().trim().eq_ignore_ascii_case(text.trim())
            || self.level().is_some_and(|number| Self::from(text).level() == Some(number))
    }

    /// The number, unless it is written as a label: `1.0` is 1, but `007` is not 7.
    pub(crate) fn level(&self) -> Option<f64> {
        let padded = matches!(self.to_string().trim().as_bytes(), [b'0', b'0'..=b'9', ..]);
        self.number().filter(|_| !padded)
    }

    /// Whether the cell is empty or holds only white space.
    pub fn is_blank(&self) -> bool {
        match self {
            Self::Text(text) => text.trim().is_empty(),
            other => *other == Self::Empty,
        }
    }

    /// Whether the cell is blank or spells a missing value, such as `NA` or `None`.
    pub fn is_missing(&self) -> bool {
        match self {
            Self::Empty => true,
            Self::Number(number) => number.is_nan(),
            Self::Text(text) => {
                MISSING.iter().any(|spelling| spelling.eq_ignore_ascii_case(text.trim()))
            }
        }
    }
}

/// `number` to so many significant digits.
pub fn round_to_digits(number: f64, digits: usize) -> f64 {
    format!("{number:.*e}", digits.saturating_sub(1)).parse().unwrap_or(number)
}

/// Numbers are written with the fewest digits that read back exactly.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Number(number) if *number == 0.0 || (1e-4..1e15).contains(&number.abs()) => {
                write!(f, "{}", number + 0.0)
            }
            Self::Number(number) => write!(f, "{number:e}"),
            Self::Text(text) => f.write_str(text),
        }
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        if number.is_nan() { Self::Empty } else { Self::Number(number) }
    }
}

impl From<usize> for Cell {
    fn from(count: usize) -> Self {
        Self::Number(count as f64)
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        if text.is_empty() { Self::Empty } else { Self::Text(text.into()) }
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

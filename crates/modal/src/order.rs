//! Orders in ε.

use std::fmt;
use std::ops::Sub;

/// The power p such that a quantity behaves as εᵖ when ε is small. A probability that is exactly
/// zero has an infinite order, and a ratio of two such has none (NaN).
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Order(pub f64);

impl Order {
    /// The order of an impossible event.
    pub const NEVER: Self = Self(f64::INFINITY);

    /// The order of a sum: the lowest wins.
    pub fn of_sum(orders: impl IntoIterator<Item = Self>) -> Self {
        Self(orders.into_iter().map(|order| order.0).fold(f64::INFINITY, f64::min))
    }
}

/// The order of a ratio.
impl Sub for Order {
    type Output = Self;
    fn sub(self, divisor: Self) -> Self {
        // Fractional resolutions must still cancel exactly.
        Self(((self.0 - divisor.0) * 1e9).round() / 1e9 + 0.0)
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            0.0 => f.pad("1"),
            1.0 => f.pad("ε"),
            f64::INFINITY => f.pad("0"),
            f64::NEG_INFINITY => f.pad("∞"),
            power if power.is_nan() => f.pad("undefined"),
            power => f.pad(&format!("ε^{power}")),
        }
    }
}

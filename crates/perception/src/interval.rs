//! Closed intervals of the real line.

use std::ops::{Add, Sub};

/// The values from `lo` to `hi`. It is empty if `lo > hi`, and either end may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The least value.
    pub lo: f64,
    /// The greatest value.
    pub hi: f64,
}

impl Interval {
    /// The whole line.
    pub const ALL: Self = Self::new(f64::NEG_INFINITY, f64::INFINITY);
    /// Zero and above.
    pub const POSITIVE: Self = Self::new(0.0, f64::INFINITY);

    /// From `lo` to `hi`.
    pub const fn new(lo: f64, hi: f64) -> Self {
        Self { lo, hi }
    }

    /// Everything within `radius` of `centre`.
    pub fn around(centre: f64, radius: f64) -> Self {
        Self::new(centre - radius, centre + radius)
    }

    /// `hi − lo`.
    pub fn width(self) -> f64 {
        self.hi - self.lo
    }

    /// Whether `x` lies in the interval.
    pub fn contains(self, x: f64) -> bool {
        self.lo <= x && x <= self.hi
    }

    /// The value of the interval that is nearest to `x`; `lo` if `x` is NaN.
    pub fn nearest(self, x: f64) -> f64 {
        x.max(self.lo).min(self.hi)
    }

    /// The values in both. An end that is NaN, as 0/0 gives, constrains nothing.
    pub fn intersect(self, other: Self) -> Self {
        Self::new(self.lo.max(other.lo), self.hi.min(other.hi))
    }

    /// The image under multiplication by `factor`.
    pub fn scaled(self, factor: f64) -> Self {
        let (a, b) = (self.lo * factor, self.hi * factor);
        if factor < 0.0 { Self::new(b, a) } else { Self::new(a, b) }
    }

    /// The quotients of two intervals that hold no negative value.
    pub fn over(self, divisor: Self) -> Self {
        Self::new(self.lo / divisor.hi, self.hi / divisor.lo)
    }
}

impl Add<f64> for Interval {
    type Output = Self;
    fn add(self, shift: f64) -> Self {
        Self::new(self.lo + shift, self.hi + shift)
    }
}

impl Sub for Interval {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.lo - other.hi, self.hi - other.lo)
    }
}

//! The kinds of curve.

use noisy_newton_observer::probability::{logistic, logit, normal_cdf, normal_density};
use statrs::distribution::{ContinuousCDF, Normal};

/// The greatest lapse rate that is fitted by default. Beyond it, a curve is mostly guessing.
const MOST_LAPSE: f64 = 0.5;

/// The distribution function F that a curve follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sigmoid {
    /// The cumulative Gaussian.
    Normal,
    /// The logistic function.
    Logistic,
}

impl Sigmoid {
    /// F(z), 1 − F(z) and the slope, each precise in the tails.
    pub(super) fn at(self, z: f64) -> [f64; 3] {
        let (tail, slope) = match self {
            Self::Normal => (normal_cdf(-z.abs()), normal_density(z)),
            Self::Logistic => {
                let tail = logistic(-z.abs());
                (tail, tail * (1.0 - tail))
            }
        };
        if z < 0.0 { [tail, 1.0 - tail, slope] } else { [1.0 - tail, tail, slope] }
    }

    /// The z at which F is `p`, if there is one.
    pub(super) fn inverse(self, p: f64) -> Option<f64> {
        (0.0 < p && p < 1.0).then(|| match self {
            Self::Normal => Normal::standard().inverse_cdf(p),
            Self::Logistic => logit(p),
        })
    }
}

/// The curves among which a fit chooses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Family {
    /// Their shape.
    pub sigmoid: Sigmoid,
    /// Whether answers are right or wrong choices between two, so that curves start from one half.
    pub two_choice: bool,
    /// The least and greatest lapse rate, which may be equal.
    pub lapse: [f64; 2],
}

impl Default for Family {
    fn default() -> Self {
        Self { sigmoid: Sigmoid::Normal, two_choice: false, lapse: [0.0, MOST_LAPSE] }
    }
}

impl Family {
    /// Where a curve starts, before lapses.
    pub fn floor(self) -> f64 {
        if self.two_choice { 0.5 } else { 0.0 }
    }
}

//! The weight of each (i, m): the integral over Δ > 0, the mean over e, and dμ/dk.
//!
//! These depend on neither the display nor the step, so they are kept from one display to the next.

use std::ops::Range;

use fearless_simd::Simd;
use noisy_newton_perception::Interval;

use super::cut::Masses;
use super::real::Real;
use super::stencil::{LEAD, Stencil, TAPS};

/// Rows beyond this i are rarely reused, and too long to keep.
const KEPT_ROWS: i64 = 400;

/// The nodes m that the mean over e needs when Δ is at node `i`.
pub fn partings(restitution: Interval, i: i64) -> Range<i64> {
    let exact = restitution.scaled(i as f64);
    exact.lo.floor() as i64 - LEAD..exact.hi.floor() as i64 - LEAD + TAPS as i64
}

#[derive(Default)]
pub struct Weights<T> {
    priors: Option<(Interval, Masses)>,
    /// By i + [`LEAD`]: the first m of a row that is zero-padded by a block at each end.
    rows: Vec<Option<(i64, Vec<T>)>>,
    block: Vec<T>,
    /// By i + [`LEAD`]: the weight of m = −i, before dμ/dk, which is infinite there.
    pub apex: Vec<f64>,
}

impl<T: Real> Weights<T> {
    pub fn prepare(&mut self, restitution: Interval, masses: Masses) {
        if self.priors != Some((restitution, masses)) {
            self.priors = Some((restitution, masses));
            self.rows = vec![None; (KEPT_ROWS + LEAD) as usize];
            self.apex = (-LEAD..=LEAD).map(|i| mean_over_restitution(restitution, i)(-i)).collect();
        }
    }

    /// The weights of row `i` in the lanes from `m`, unless all are zero.
    #[inline(always)]
    pub fn block<S: Simd>(&mut self, simd: S, i: i64, m: i64) -> Option<T::Vector<S>> {
        let (priors, lanes) = (self.priors?, T::LANES as i64);
        let Some(kept) = self.rows.get_mut((i + LEAD) as usize) else {
            let needed = partings(priors.0, i);
            if m + lanes <= needed.start || m >= needed.end {
                return None;
            }
            self.block = row(priors, i, m..m + lanes);
            return Some(T::load(simd, &self.block, 0));
        };
        let (first, weights) = kept.get_or_insert_with(|| {
            let needed = partings(priors.0, i);
            (needed.start - lanes, row(priors, i, needed.start - lanes..needed.end + lanes))
        });
        let index = m - *first;
        if 0 < index && index + lanes < weights.len() as i64 {
            Some(T::load(simd, weights, index as usize))
        } else {
            None
        }
    }
}

#[inline(never)]
fn row<T: Real>((restitution, masses): (Interval, Masses), i: i64, partings: Range<i64>) -> Vec<T> {
    let mean = mean_over_restitution(restitution, i);
    let weight = |m: i64| match masses {
        Masses::Equal => mean(m) / 2.0,
        Masses::Uniform if i + m == 0 => 0.0,
        Masses::Uniform => mean(m) / (i + m) as f64,
    };
    partings.map(weight).map(T::of).collect()
}

/// The weight of each m in the mean over δ = eΔ, times that of `i` in the integral over Δ > 0.
fn mean_over_restitution(restitution: Interval, i: i64) -> impl Fn(i64) -> f64 {
    let closing = 1.0 - Stencil::integral_to(0.0).weight(i);
    let span = restitution.scaled(i as f64);
    let (point, from, to) =
        (Stencil::value_at(span.lo), Stencil::integral_to(span.lo), Stencil::integral_to(span.hi));
    move |m| {
        closing
            * if span.width() == 0.0 {
                point.weight(m)
            } else {
                (to.weight(m) - from.weight(m)) / span.width()
            }
    }
}

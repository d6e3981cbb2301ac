//! Logarithms and exponentials that a compiler can vectorise, which the standard library's are not.
//!
//! They use no fused multiply-add, so every vector width gives the same bits. Their error, under
//! 1e-12, is far below that of any quadrature that calls them.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

use fearless_simd::{Level, dispatch};

/// ln √(2π), the normaliser of a standard Gaussian.
pub const LN_SQRT_TAU: f64 = 0.918_938_533_204_672_7;

/// 2⁵², whose mantissa counts in whole numbers: adding it converts between floats and integers
/// without an instruction that AVX2 lacks.
const UNIT_MANTISSA: f64 = 4_503_599_627_370_496.0;

#[inline(always)]
fn polynomial<const N: usize>(coefficients: [f64; N], x: f64) -> f64 {
    coefficients[1..].iter().fold(coefficients[0], |sum, c| sum * x + c)
}

/// ln x, for a finite x of at least 1.
#[inline(always)]
pub fn ln(x: f64) -> f64 {
    // x = 2ⁿ m with m in [1/√2, √2), and ln m = 2 artanh((m − 1) / (m + 1)).
    let n = (x.to_bits() - FRAC_1_SQRT_2.to_bits()) >> 52;
    let m = f64::from_bits(x.to_bits() - (n << 52));
    let n = f64::from_bits(n | UNIT_MANTISSA.to_bits()) - UNIT_MANTISSA;
    let s = (m - 1.0) / (m + 1.0);
    let series = [15.0, 13.0, 11.0, 9.0, 7.0, 5.0, 3.0, 1.0].map(|k| 2.0 / k);
    n * LN_2 + s * polynomial(series, s * s)
}

/// eˣ, for x up to 700. Below −700 it is 0, which keeps slow subnormal numbers out of sums.
#[inline(always)]
pub fn exp(x: f64) -> f64 {
    // eˣ = 2ⁿ eʳ with n whole and |r| ≤ (ln 2) / 2.
    let rounded = x * LOG2_E + 1.5 * UNIT_MANTISSA;
    let r = x - (rounded - 1.5 * UNIT_MANTISSA) * LN_2;
    let factorials = [3628800.0, 362880.0, 40320.0, 5040.0, 720.0, 120.0, 24.0, 6.0, 2.0, 1.0, 1.0];
    let mantissa = polynomial(factorials.map(f64::recip), r);
    let value = f64::from_bits(mantissa.to_bits().wrapping_add(rounded.to_bits() << 52));
    if x < -700.0 { 0.0 } else { value }
}

/// Runs `work` as compiled for the widest vectors that this CPU has. Mark it `#[inline(always)]`.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    dispatch!(Level::new(), _ => work())
}

/// Replaces each of `values` by `f` of it and its partner in a slice of the same length. Mark `f` `#[inline(always)]`.
///
/// Tables are short, so a scalar loop over the last few would take as long as all the rest. They
/// go through one more whole vector instead, which overlaps the one before.
#[inline(always)]
pub fn update(values: &mut [f64], partners: &[f64], f: impl Fn(f64, f64) -> f64) {
    const LANES: usize = 8;
    #[inline(always)]
    fn apply(
        mut values: [f64; LANES],
        partners: &[f64; LANES],
        f: &impl Fn(f64, f64) -> f64,
    ) -> [f64; LANES] {
        for (value, &partner) in values.iter_mut().zip(partners) {
            *value = f(*value, partner);
        }
        values
    }
    let count = values.len().min(partners.len());
    let (values, partners) = (&mut values[..count], &partners[..count]);
    let Some(ends) = values.last_chunk().copied().zip(partners.last_chunk()) else {
        return values
            .iter_mut()
            .zip(partners)
            .for_each(|(value, &partner)| *value = f(*value, partner));
    };
    vectorised(
        #[inline(always)]
        || {
            for (chunk, partners) in values.as_chunks_mut().0.iter_mut().zip(partners.as_chunks().0)
            {
                *chunk = apply(*chunk, partners, &f);
            }
            values[count - LANES..].copy_from_slice(&apply(ends.0, ends.1, &f));
        },
    );
}

/// The greatest of `values`, ignoring NaN; −∞ if there is none.
#[inline]
pub fn greatest(values: &[f64]) -> f64 {
    let greater = |top: f64, &x: &f64| if x > top { x } else { top };
    // Four running maxima need not wait for one another.
    let (chunks, rest) = values.as_chunks::<4>();
    let tops = (chunks.iter())
        .fold([f64::NEG_INFINITY; 4], |tops, it| std::array::from_fn(|j| greater(tops[j], &it[j])));
    rest.iter().chain(&tops).fold(f64::NEG_INFINITY, greater)
}

/// Replaces logarithms by their values relative to the largest, and returns that largest logarithm.
pub fn exponentiate_relative(logs: &mut [f64]) -> f64 {
    let top = greatest(logs);
    let shift = if top.is_finite() { top } else { 0.0 };
    vectorised(
        #[inline(always)]
        || {
            for x in logs {
                *x = exp(*x - shift)
            }
        },
    );
    top
}

/// ln(eᵃ + eᵇ), without overflow.
pub fn log_add(a: f64, b: f64) -> f64 {
    let (low, high) = if a < b { (a, b) } else { (b, a) };
    if low == f64::NEG_INFINITY { high } else { high + (low - high).exp().ln_1p() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_standard_library() {
        for step in 0..20_000 {
            let x = f64::from(step) * 0.03499;
            assert!((exp(-x) / (-x).exp() - 1.0).abs() < 1e-12, "exp(-{x})");
            assert!((exp(x) / x.exp() - 1.0).abs() < 1e-12, "exp({x})");
            assert!((ln(x.exp()) - x).abs() < 1e-12, "ln(exp({x}))");
        }
    }

    #[test]
    fn impossible_events_stay_impossible() {
        let mut logs = [f64::NEG_INFINITY; 2];
        assert_eq!(exponentiate_relative(&mut logs), f64::NEG_INFINITY);
        assert_eq!(logs, [0.0; 2]);
        assert_eq!(log_add(f64::NEG_INFINITY, f64::NEG_INFINITY), f64::NEG_INFINITY);
        assert!((log_add(-1000.0, -1000.0) - (LN_2 - 1000.0)).abs() < 1e-12);
    }
}

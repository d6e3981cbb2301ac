//! Weights that interpolate or integrate a smooth function from its values at the whole numbers.
//!
//! Each cell of the lattice takes the polynomial through the [`TAPS`] nodes centred on it.

use std::sync::LazyLock;

use nalgebra::{DMatrix, DVector};
use noisy_newton_observer::probability::normal_density;

/// The number of nodes in a stencil.
pub const TAPS: usize = 12;
/// A stencil for x starts this many nodes before ⌊x⌋.
pub const LEAD: i64 = TAPS as i64 / 2 - 1;

/// The standard deviation, in steps, of the Gaussians to which stencils are tuned.
pub const NARROWEST: f64 = 1.4;

/// One polynomial per node, in the position within the cell; row p holds the coefficients of xᵖ.
type Polynomials = [[f64; TAPS]; TAPS + 1];

static LAGRANGE: LazyLock<Polynomials> = LazyLock::new(|| {
    let mut basis = [[0.0; TAPS]; TAPS + 1];
    basis[0] = [1.0; TAPS];
    for node in 0..TAPS {
        for other in (0..TAPS).filter(|&other| other != node) {
            let (root, span) = (other as f64 - LEAD as f64, node as f64 - other as f64);
            let mut lower = 0.0;
            for row in &mut basis {
                (row[node], lower) = ((lower - root * row[node]) / span, row[node]);
            }
        }
    }
    basis
});

static ANTIDERIVATIVES: LazyLock<Polynomials> = LazyLock::new(|| {
    let mut integrals = [[0.0; TAPS]; TAPS + 1];
    for power in 1..=TAPS {
        integrals[power] = LAGRANGE[power - 1].map(|coefficient| coefficient / power as f64);
    }
    // The cells further left hold each node at every later place in their stencils.
    let whole_cell = evaluate(&integrals, 1.0);
    integrals[0] = std::array::from_fn(|node| whole_cell[node + 1..].iter().sum());
    integrals
});

#[inline(always)]
fn evaluate(polynomials: &Polynomials, x: f64) -> [f64; TAPS] {
    if x == 0.0 {
        return polynomials[0];
    }
    let mut sums = [0.0; TAPS];
    for row in polynomials.iter().rev() {
        for (sum, coefficient) in sums.iter_mut().zip(row) {
            *sum = *sum * x + coefficient;
        }
    }
    sums
}

/// A weight for every node: `before` up to `first`, then `taps`, then zero.
#[derive(Clone, Copy)]
pub struct Stencil {
    pub before: f64,
    pub first: i64,
    pub taps: [f64; TAPS],
}

impl Stencil {
    #[inline(always)]
    fn new(polynomials: &Polynomials, before: f64, x: f64) -> Self {
        let cell = x.floor();
        Self { before, first: cell as i64 - LEAD, taps: evaluate(polynomials, x - cell) }
    }

    /// The weights of the function's value at `x`.
    #[inline(always)]
    pub fn value_at(x: f64) -> Self {
        Self::new(&LAGRANGE, 0.0, x)
    }

    /// The weights of the function's integral from −∞ to `x`.
    #[inline(always)]
    pub fn integral_to(x: f64) -> Self {
        Self::new(&ANTIDERIVATIVES, 1.0, x)
    }

    /// The stencil with its taps adjusted, by least squares, to give `exact(centre)` on Gaussians
    /// as narrow as the coarsest lattice sees. That is about ten times more accurate there, and
    /// costs little on finer lattices, because adjustments are sums of fifth differences.
    pub fn tuned(mut self, exact: impl Fn(f64) -> f64) -> Self {
        const DIFFERENCE: [f64; 6] = [1.0, -5.0, 10.0, -10.0, 5.0, -1.0];
        let centre = |row: usize| (row as f64 - 48.0) / 4.0;
        let bump = |row: usize, node: i64| {
            normal_density((node as f64 - centre(row)) / NARROWEST) / NARROWEST
        };
        let misses = DVector::from_fn(97, |row, _| {
            exact(centre(row))
                - (-30..30).map(|node| self.weight(node) * bump(row, node)).sum::<f64>()
        });
        let effects = DMatrix::from_fn(97, TAPS + 1 - DIFFERENCE.len(), |row, shift| {
            (self.first + shift as i64..)
                .zip(DIFFERENCE)
                .map(|(node, weight)| weight * bump(row, node))
                .sum::<f64>()
        });
        if let Some(normal_equations) = effects.tr_mul(&effects).cholesky() {
            for (shift, amount) in
                normal_equations.solve(&effects.tr_mul(&misses)).iter().enumerate()
            {
                self.taps[shift..]
                    .iter_mut()
                    .zip(DIFFERENCE)
                    .for_each(|(tap, weight)| *tap += amount * weight);
            }
        }
        self
    }

    #[inline(always)]
    pub fn weight(&self, node: i64) -> f64 {
        match usize::try_from(node - self.first) {
            Ok(tap) => self.taps.get(tap).copied().unwrap_or(0.0),
            Err(_) => self.before,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stencils_interpolate_and_integrate_a_smooth_function() {
        let bump = |x: f64| (x / 4.0).cosh().powi(-2);
        let apply =
            |stencil: Stencil| (-99..99).map(|n| stencil.weight(n) * bump(n as f64)).sum::<f64>();
        for x in [-2.5, 0.0, 0.3, 7.0] {
            assert!((apply(Stencil::value_at(x)) - bump(x)).abs() < 1e-5);
            let exact = 4.0 * (1.0 + (x / 4.0).tanh());
            assert!((apply(Stencil::integral_to(x)) - exact).abs() < 1e-5);
        }
    }
}

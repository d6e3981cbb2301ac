//! The final velocities' factors, integrated up to a given μ.
//!
//! Everything here is a row of vectors whose lanes are consecutive values of m.

use std::ops::Range;
use std::sync::LazyLock;

use fearless_simd::prelude::*;
use noisy_newton_observer::probability::{normal_cdf, normal_density};

use super::real::{Real, Rows};
use super::stencil::{LEAD, NARROWEST, Stencil, TAPS};
use super::table::Table;

/// A filter has one tap more than a stencil, so that it can serve offsets of −½, 0 and ½.
const SPAN: usize = TAPS + 1;

/// The priors over μ that the lattice can serve.
#[derive(Clone, Copy, PartialEq)]
pub enum Masses {
    Uniform,
    Equal,
}

/// For each kind of masses, the taps at −½, 0 and ½: of the integral, or else of the value.
static FILTERS: LazyLock<[[[f64; SPAN]; 3]; 2]> = LazyLock::new(|| {
    let integral =
        |x: f64| Stencil::integral_to(x).tuned(|centre| normal_cdf((x - centre) / NARROWEST));
    let value = |x: f64| {
        Stencil::value_at(x).tuned(|centre| normal_density((x - centre) / NARROWEST) / NARROWEST)
    };
    let taps = |stencil: Stencil| std::array::from_fn(|tap| stencil.weight(tap as i64 - LEAD - 1));
    let offsets = [-0.5, 0.0, 0.5];
    [offsets.map(integral).map(taps), offsets.map(value).map(taps)]
});

/// A value of μ, and the node y of the initial velocities from which its rows are counted.
#[derive(Clone, Copy, PartialEq)]
pub enum Cut {
    /// μ = 0, where v_b = u_b = y.
    Lightest,
    /// μ = ½, where v_a + v_b = u_a + u_b, and y is half of that, rounded down.
    Middle,
    /// μ = 1, where v_a = u_a = y.
    Heaviest,
}

/// The final factors, laid out so that consecutive m are adjacent.
#[derive(Default)]
pub struct Finals<T> {
    /// v_a's factor backward and v_b's forward, then both with each value twice; all zero-padded.
    strips: [Vec<T>; 4],
    nodes: [Range<i64>; 2],
}

/// The integrand along a cut, and its running sum.
#[derive(Default)]
pub struct Along<T> {
    products: Rows<T>,
    running: Rows<T>,
}

impl<T: Real> Finals<T> {
    #[inline(always)]
    pub fn load(&mut self, v_a: &Table, v_b: &Table) {
        self.nodes = [v_a.nodes.clone(), v_b.nodes.clone()];
        let [a, b, twice_a, twice_b] = &mut self.strips;
        for (strip, twice, table) in [(&mut *a, &mut *twice_a, v_a), (b, twice_b, v_b)] {
            for (strip, copies) in [(&mut *strip, 1), (&mut *twice, 2)] {
                strip.clear();
                strip.resize(copies * table.len() + 2 * T::LANES, T::default());
            }
            let pairs = twice[T::LANES..].as_chunks_mut::<2>().0;
            for ((once, twice), &value) in
                strip[T::LANES..].iter_mut().zip(pairs).zip(table.values())
            {
                (*once, *twice) = (T::of(value), [T::of(value); 2]);
            }
        }
        a.reverse();
        twice_a.reverse();
    }

    /// The rows y in which the lanes from `m` can hold anything.
    #[inline(always)]
    fn support(&self, cut: Cut, m: i64) -> Range<i64> {
        let ([a, b], last) = (&self.nodes, m + T::LANES as i64 - 1);
        match cut {
            Cut::Lightest => b.start.max(a.start + m)..b.end.min(a.end + last),
            Cut::Heaviest => a.start.max(b.start - last)..a.end.min(b.end - m),
            Cut::Middle => {
                (a.start + (m >> 1)).max(b.start - ((last + 1) >> 1))
                    ..(a.end + (last >> 1)).min(b.end - ((m + 1) >> 1))
            }
        }
    }

    /// Fills `products` with the product of the two factors in each row of the support, from `y`.
    #[inline(always)]
    fn multiply<S: Simd>(&self, simd: S, cut: Cut, m: i64, y: i64, products: &mut [T]) {
        let (from_a, from_b) = (self.nodes[0].end - 1 - y, y - self.nodes[1].start);
        let [a, b, twice_a, twice_b] = self.strips.each_ref().map(Vec::as_slice);
        let at = |index: i64| (T::LANES as i64 + index) as usize;
        // From row to row, v_a's strip is read backward and v_b's forward.
        for (product, n) in products.chunks_exact_mut(T::LANES).zip(0..) {
            let (from_a, from_b) = (from_a - n, from_b + n);
            let factors = match cut {
                Cut::Lightest => [T::load(simd, a, at(from_a + m)), T::splat(simd, b[at(from_b)])],
                Cut::Heaviest => [T::splat(simd, a[at(from_a)]), T::load(simd, b, at(from_b + m))],
                Cut::Middle => [
                    T::load(simd, twice_a, at(2 * from_a + m)),
                    T::load(simd, twice_b, at(2 * from_b + m + 1)),
                ],
            };
            (factors[0] * factors[1]).store_slice(product);
        }
    }

    /// Fills each sheet with a row for each of `rows`: the integral over k up to the cut or, with
    /// equal masses, the integrand on it. The middle cut has a sheet for even i and one for odd.
    ///
    /// If `from_right`, every integral is less its total, which differences do not notice.
    #[inline(always)]
    pub fn integrate<S: Simd, const N: usize>(
        &self,
        along: &mut Along<T>,
        simd: S,
        plan: Plan,
        cut: Cut,
        rows: &Range<i64>,
        mut sheets: [&mut Rows<T>; N],
    ) {
        let Plan { masses, m, from_right } = plan;
        let (support, zero) = (self.support(cut, m), T::splat(simd, T::default()));
        // Row n of the buffers is node support.start − SPAN + n; each end has SPAN rows of zeros.
        let filled = (support.end - support.start).max(0) as usize;
        let outputs = filled + SPAN + 1;
        let (products, running) =
            (along.products.reserve(outputs + SPAN), along.running.reserve(outputs));
        let (before, rest) = products.split_at_mut(SPAN * T::LANES);
        let (inside, after) = rest.split_at_mut(filled * T::LANES);
        before.fill(T::default());
        after[..(SPAN + 1) * T::LANES].fill(T::default());
        self.multiply(simd, cut, m, support.start, inside);
        let (mut total, steps) =
            (zero, products.chunks_exact(T::LANES).zip(running.chunks_exact_mut(T::LANES)));
        match masses {
            Masses::Equal => {}
            Masses::Uniform if from_right => {
                for (product, sum) in steps.rev() {
                    total -= T::load(simd, product, 0);
                    total.store_slice(sum);
                }
            }
            Masses::Uniform => {
                for (product, sum) in steps {
                    total.store_slice(sum);
                    total += T::load(simd, product, 0);
                }
            }
        }

        let filters = &FILTERS[masses as usize];
        for (odd_i, sheet) in sheets.iter_mut().enumerate() {
            // In the middle, odd lanes lie half a step above their row, and so do odd i.
            let (even, odd) = if cut == Cut::Middle { (1 + odd_i, odd_i) } else { (1, 1) };
            let mut taps = [zero; SPAN];
            for (tap, lanes) in taps.iter_mut().enumerate() {
                *lanes = T::splat(simd, T::of(filters[even][tap]))
                    .zip_low(T::splat(simd, T::of(filters[odd][tap])));
            }
            let sheet = sheet.reserve((rows.end - rows.start) as usize);
            for (row, y) in sheet.chunks_exact_mut(T::LANES).zip(rows.start..) {
                let n = (y - LEAD - 1 - support.start + SPAN as i64).clamp(0, outputs as i64 - 1)
                    as usize;
                let reach = &products[n * T::LANES..][..SPAN * T::LANES];
                let before = if masses == Masses::Uniform {
                    T::load(simd, running, n * T::LANES)
                } else {
                    zero
                };
                let mut sums = [before, zero];
                for (tap, &weights) in taps.iter().enumerate() {
                    sums[tap % 2] =
                        T::load(simd, reach, tap * T::LANES).mul_add(weights, sums[tap % 2]);
                }
                (sums[0] + sums[1]).store_slice(row);
            }
        }
    }
}

/// What the three cuts of one block of lanes have in common.
#[derive(Clone, Copy)]
pub struct Plan {
    pub masses: Masses,
    /// The first lane's m, which is even.
    pub m: i64,
    pub from_right: bool,
}

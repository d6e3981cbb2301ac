//! The weight of each (i, m): the integral over Δ > 0, the mean over e, and dμ/dk.
//!
//! These depend on neither the display nor the step, so they are kept from one display to the next.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use fearless_simd::Simd;
use noisy_newton_perception::{Component, Density, Interval, Shape};

use super::cut::Masses;
use super::real::Real;
use super::stencil::{LEAD, Stencil, TAPS};
use crate::quadrature::line;
use crate::quadrature::term::support;

/// A fade is a whole multiple of this, so that displays can share their weights.
pub const FADE_UNIT: f64 = 0.5;
/// Where the fade has reached this in the log, a row ends.
const FADED: f64 = 30.0;
/// The weights are forgotten when they hold more values than this.
const MOST_KEPT: usize = 1 << 22;

/// What the weights are of.
#[derive(Clone)]
pub struct Kernel {
    pub restitution: Component,
    pub masses: Masses,
    /// The weights fall by exp(−fade × [`FADE_UNIT`]) per step of δ below its upper limit. That
    /// undoes a tilt which was applied to the tables, and which their stencils then need not follow.
    pub fade: u32,
}

impl Kernel {
    fn same_priors(&self, other: &Self) -> bool {
        let same_restitution = match (&self.restitution, &other.restitution) {
            (Component::Atom(a), Component::Atom(b)) => a == b,
            (Component::Density(a), Component::Density(b)) => {
                let flat = a.shape() == Shape::Flat && b.shape() == Shape::Flat;
                Arc::ptr_eq(a, b)
                    || (flat && support(&self.restitution) == support(&other.restitution))
            }
            _ => false,
        };
        same_restitution && self.masses == other.masses
    }

    /// The values of δ that matter when Δ is at node `i`.
    fn span(&self, i: i64) -> Interval {
        let span = support(&self.restitution).scaled(i as f64);
        Interval::new(span.lo.max(span.hi - FADED / (f64::from(self.fade) * FADE_UNIT)), span.hi)
    }

    /// The nodes m that the mean over e needs when Δ is at node `i`.
    pub fn partings(&self, i: i64) -> Range<i64> {
        let span = self.span(i);
        span.lo.floor() as i64 - LEAD..span.hi.floor() as i64 - LEAD + TAPS as i64
    }

    /// The weight of each of those in the mean over δ = eΔ, times that of `i` in the integral over Δ.
    fn mean_over_restitution(&self, i: i64) -> Vec<f64> {
        let (nodes, span, scale) = (self.partings(i), self.span(i), i as f64);
        let closing = 1.0 - Stencil::integral_to(0.0).weight(i);
        match &self.restitution {
            Component::Density(density)
                if i != 0 && (self.fade > 0 || density.shape() != Shape::Flat) =>
            {
                let (rate, limit) =
                    (f64::from(self.fade) * FADE_UNIT, support(&self.restitution).hi * scale);
                let mut weights = vec![0.0; nodes.clone().count()];
                for (parting, width) in
                    pieces(span, &**density, scale, rate).flat_map(line::gauss_legendre)
                {
                    let mass = width / scale.abs()
                        * (density.log_density(parting / scale) + rate * (parting - limit)).exp();
                    let stencil = Stencil::value_at(parting);
                    let from = &mut weights[(stencil.first - nodes.start).max(0) as usize..];
                    from.iter_mut()
                        .zip(stencil.taps)
                        .for_each(|(weight, tap)| *weight += closing * mass * tap);
                }
                weights
            }
            _ if span.width() == 0.0 => {
                nodes.map(|m| closing * Stencil::value_at(span.lo).weight(m)).collect()
            }
            _ => {
                let (from, to) = (Stencil::integral_to(span.lo), Stencil::integral_to(span.hi));
                nodes.map(|m| closing * (to.weight(m) - from.weight(m)) / span.width()).collect()
            }
        }
    }
}

/// Splits `span` where stencils change, and finely enough to follow the density and the fade.
fn pieces(
    span: Interval,
    density: &dyn Density,
    scale: f64,
    rate: f64,
) -> impl Iterator<Item = Interval> {
    let per_cell = (rate / 16.0).max(1.0 / (4.0 * density.spread() * scale.abs())).ceil().min(64.0);
    let inner = ((span.lo * per_cell).floor() as i64 + 1..(span.hi * per_cell).ceil() as i64)
        .map(|n| n as f64 / per_cell);
    let mut edges: Vec<f64> = [span.lo, span.hi].into_iter().chain(inner).collect();
    if density.shape() != Shape::Flat {
        // A density may have an infinite slope at either end.
        edges.extend(
            [0.03, 1e-3]
                .into_iter()
                .map(|share| share * span.width().min(1.0))
                .flat_map(|near| [span.lo + near, span.hi - near]),
        );
    }
    edges.sort_by(f64::total_cmp);
    (1..edges.len()).map(move |n| Interval::new(edges[n - 1], edges[n]))
}

/// The weights of one i.
#[derive(Clone)]
pub struct Row<T> {
    /// The m of the first weight. There is a block of zeros at each end.
    first: i64,
    weights: Vec<T>,
    /// The weight of m = −i before dμ/dk, which is infinite there.
    pub apex: f64,
}

impl<T: Real> Row<T> {
    fn new(kernel: &Kernel, i: i64) -> Self {
        let (nodes, mean) = (kernel.partings(i), kernel.mean_over_restitution(i));
        let weight = |(m, mean): (i64, &f64)| match kernel.masses {
            Masses::Equal => mean / 2.0,
            Masses::Uniform if i + m == 0 => 0.0,
            Masses::Uniform => mean / (i + m) as f64,
        };
        let zeros = std::iter::repeat_n(0.0, T::LANES);
        let weights = zeros
            .clone()
            .chain(nodes.clone().zip(&mean).map(weight))
            .chain(zeros)
            .map(T::of)
            .collect();
        let apex = if nodes.contains(&-i) { mean[(-i - nodes.start) as usize] } else { 0.0 };
        Self { first: nodes.start - T::LANES as i64, weights, apex }
    }

    /// The weights in the lanes from `m`, unless all are zero.
    #[inline(always)]
    pub fn block<S: Simd>(&self, simd: S, m: i64) -> Option<T::Vector<S>> {
        let index = m - self.first;
        if 0 < index && index as usize + T::LANES < self.weights.len() {
            Some(T::load(simd, &self.weights, index as usize))
        } else {
            None
        }
    }
}

type RowsByFade<T> = BTreeMap<u32, Vec<Option<Row<T>>>>;

/// The rows computed so far for the latest few priors.
#[derive(Default)]
pub struct Weights<T> {
    /// For each pair of priors, by fade and then by i + [`LEAD`].
    known: Vec<(Kernel, RowsByFade<T>)>,
    kept: usize,
}

impl<T: Real> Weights<T> {
    /// The row of each of `closings`, none of which is below −[`LEAD`].
    pub fn rows(&mut self, kernel: &Kernel, closings: &Range<i64>) -> &[Option<Row<T>>] {
        if self.kept > MOST_KEPT || self.known.len() > 8 {
            *self = Self::default();
        }
        let place =
            self.known.iter().position(|(known, _)| known.same_priors(kernel)).unwrap_or_else(
                || {
                    self.known.push((kernel.clone(), BTreeMap::new()));
                    self.known.len() - 1
                },
            );
        let rows = self.known[place].1.entry(kernel.fade).or_default();
        let wanted = (closings.start + LEAD) as usize..(closings.end + LEAD) as usize;
        if rows.len() < wanted.end {
            self.kept += 8 * (wanted.end - rows.len());
            rows.resize(wanted.end, None);
        }
        for (row, i) in
            rows[wanted.clone()].iter_mut().zip(closings.clone()).filter(|(row, _)| row.is_none())
        {
            self.kept += row.insert(Row::new(kernel, i)).weights.len();
        }
        &rows[wanted]
    }
}

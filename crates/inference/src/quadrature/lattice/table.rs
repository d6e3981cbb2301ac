//! One velocity's factor, tabulated at the nodes of the lattice.

use std::ops::Range;

use noisy_newton_perception::Interval;
use noisy_newton_perception::math::{exponentiate_relative, greatest};

use crate::quadrature::term::Factor;

/// A table with more nodes than this is not worth building.
const MOST_NODES: f64 = 20_000.0;
/// The widest range of logs in one table that keeps products of four from underflowing.
const MOST_LOG_RANGE: f64 = 300.0;
/// Where the factor is probed on each side of zero, in steps.
const PROBE: f64 = 0.02;
const PROBES: [f64; 7] = [-3.0, -2.0, -1.0, 0.0, 1.0, 2.0, 3.0];

/// A factor at consecutive nodes.
#[derive(Default)]
pub struct Table {
    pub nodes: Range<i64>,
    /// Where the nodes that were kept lie in the buffers.
    kept: Range<usize>,
    values: Vec<f64>,
    velocities: Vec<f64>,
    /// Each node's tilted log, and the greatest of them.
    tilted: Vec<f64>,
    tilted_top: f64,
    tilt: f64,
    around_zero: [f64; 7],
}

impl Table {
    /// Tabulates the factor's log plus `lean` × velocity. Returns the greatest of that plus `tilt` ×
    /// velocity.
    pub fn fill_logs(
        &mut self,
        factor: &Factor,
        window: Interval,
        step: f64,
        [lean, tilt]: [f64; 2],
    ) -> Option<f64> {
        if factor.atom().is_some() {
            // Summing over a lattice multiplies by the step, which an atom must not be.
            let mut log = [-step.ln()];
            factor.add_logs(&[0.0], &mut log);
            (self.nodes, self.tilted_top) = (0..1, log[0]);
            for (buffer, value) in [
                (&mut self.values, log[0]),
                (&mut self.tilted, log[0]),
                (&mut self.velocities, 0.0),
            ] {
                buffer.clear();
                buffer.push(value);
            }
            return Some(log[0] + step.ln());
        }
        let span = window.scaled(1.0 / step);
        if !((2.0..MOST_NODES).contains(&span.width()) && span.lo.abs() < 1e8) {
            return None;
        }
        self.nodes = span.lo as i64 - 1..span.hi as i64 + 2;
        let count = self.len();
        self.velocities.clear();
        self.velocities
            .extend((self.nodes.start as i32..self.nodes.end as i32).map(|n| f64::from(n) * step));
        self.velocities.extend(PROBES.map(|probe| probe * PROBE * step));
        self.values.clear();
        self.values.extend(self.velocities.iter().map(|velocity| lean * velocity));
        factor.add_logs(&self.velocities, &mut self.values);
        self.around_zero.copy_from_slice(&self.values[count..]);
        self.values.truncate(count);
        self.tilt = tilt;
        self.tilted.clear();
        self.tilted.extend(self.values.iter().zip(&self.velocities).map(|(log, x)| log + tilt * x));
        self.tilted_top = greatest(&self.tilted);
        Some(self.tilted_top)
    }

    /// Keeps the nodes whose tilted log is within `reach` of the greatest, and turns logs into
    /// values. Returns the log of their unit.
    pub fn finish(&mut self, reach: f64) -> Option<f64> {
        let matters = |log: &f64| *log > self.tilted_top - reach;
        let (first, last) =
            (self.tilted.iter().position(matters)?, self.tilted.iter().rposition(matters)?);
        if (self.tilt * (self.velocities[last] - self.velocities[first])).abs() + reach
            > MOST_LOG_RANGE
        {
            return None;
        }
        self.kept = first..last + 1;
        self.nodes = self.nodes.start + first as i64..self.nodes.start + last as i64 + 1;
        let log_scale = exponentiate_relative(&mut self.values[first..=last]);
        self.correct_kink();
        Some(log_scale)
    }

    /// At zero the Weber transform's second derivative jumps, and so may a prior's first. This
    /// cancels the errors that those cause in a lattice sum: by Euler-Maclaurin, 1/12 of the jump in
    /// the summand's first derivative and 1/720 of that in its third. A smooth factor is unchanged.
    fn correct_kink(&mut self) {
        let Ok(before) = usize::try_from(-1 - self.nodes.start) else { return };
        let kept = &mut self.values[self.kept.clone()];
        let Some([left, middle, right]) = kept.get_mut(before..before + 3) else { return };
        let [l3, l2, l1, zero, r1, r2, r3] = self.around_zero;
        let (leftward, rightward) =
            (derivatives([zero, l1, l2, l3]), derivatives([zero, r1, r2, r3]));
        let [first, second, third] = [
            *middle * (rightward[0] + leftward[0]),
            *middle * (rightward[1] - leftward[1]),
            *middle * (rightward[2] + leftward[2]),
        ];
        *middle += first * (1.0 / 12.0 + 1.0 / 120.0) - third / 720.0;
        *left += second / 480.0 - first / 240.0;
        *right -= second / 480.0 + first / 240.0;
    }

    pub fn len(&self) -> usize {
        (self.nodes.end - self.nodes.start) as usize
    }

    /// The differences from one of this table's nodes to one of `other`'s, and their sums, for
    /// which the product of the two can be within `reach` of its greatest. That cuts the corners off
    /// the rectangle of pairs.
    #[inline(always)]
    pub fn differences_and_sums(&self, other: &Self, reach: f64) -> [Range<i64>; 2] {
        let (ours, theirs) = (&self.tilted[self.kept.clone()], &other.tilted[other.kept.clone()]);
        let least = self.tilted_top + other.tilted_top - reach;
        let (up, down) = (ours.iter(), ours.iter().rev());
        let (from, to) =
            (self.nodes.start + other.nodes.start, self.nodes.end + other.nodes.end - 1);
        [
            other.nodes.start - self.nodes.end + 1 + corner(down.clone(), theirs.iter(), least)
                ..other.nodes.end
                    - self.nodes.start
                    - corner(up.clone(), theirs.iter().rev(), least),
            from + corner(up, theirs.iter(), least)..to - corner(down, theirs.iter().rev(), least),
        ]
    }

    pub fn values(&self) -> &[f64] {
        &self.values[self.kept.clone()]
    }

    /// The values at some of its nodes, which may be none.
    pub fn over(&self, nodes: Range<i64>) -> std::slice::Iter<'_, f64> {
        let place = |node: i64| (node - self.nodes.start) as usize;
        self.values().get(place(nodes.start)..place(nodes.end)).unwrap_or_default().iter()
    }
}

/// The least i + j for which the i-th of `a` and the j-th of `b` sum to more than `least`.
#[inline(always)]
fn corner<'a>(
    a: impl ExactSizeIterator<Item = &'a f64>,
    b: impl ExactSizeIterator<Item = &'a f64> + Clone,
    least: f64,
) -> i64 {
    let mut nearest = a.len() + b.len();
    for (i, a) in a.enumerate() {
        if i >= nearest {
            break;
        }
        nearest =
            b.clone().take(nearest - i).position(|b| a + b > least).map_or(nearest, |j| i + j);
    }
    nearest as i64
}

/// A function's first three derivatives over its value, from its logs at probes to one side.
fn derivatives([y0, y1, y2, y3]: [f64; 4]) -> [f64; 3] {
    let first = (-11.0 * y0 + 18.0 * y1 - 9.0 * y2 + 2.0 * y3) * (1.0 / 6.0 / PROBE);
    let second = (2.0 * y0 - 5.0 * y1 + 4.0 * y2 - y3) * PROBE.powi(-2);
    let third = (-y0 + 3.0 * y1 - 3.0 * y2 + y3) * PROBE.powi(-3);
    [first, second + first * first, third + 3.0 * first * second + first.powi(3)]
}

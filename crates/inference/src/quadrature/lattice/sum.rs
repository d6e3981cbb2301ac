//! The sum over the lattice, a block of lanes m at a time.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::cut::{Along, Cut, Finals, Masses, Plan};
use super::real::{Real, Rows};
use super::stencil::LEAD;
use super::table::Table;
use super::weights::{Kernel, Row, Weights};

/// Beyond this many points (i, j, m), the nested rule is faster.
const MOST_POINTS: usize = 200_000_000;

/// Nor is the lattice used for a closing speed of more steps than this.
const MOST_CLOSING: i64 = 100_000;

pub struct Lattice<'a> {
    /// The factors of u_a, u_b, v_a and v_b.
    pub tables: &'a [Table; 4],
    pub kernel: Kernel,
    /// How far below its greatest a product of tilted factors still matters.
    pub reach: f64,
    /// Running sums start on the side where the peak is, which avoids cancellation in the tails.
    pub sum_from_right: bool,
}

/// Memory for sums in one precision.
#[derive(Default)]
pub struct Scratch<T> {
    sheets: Sheets<T>,
    weights: Weights<T>,
}

#[derive(Default)]
struct Sheets<T> {
    initials: [Vec<T>; 2],
    finals: Finals<T>,
    along: Along<T>,
    lightest: Rows<T>,
    middle: [Rows<T>; 2],
    heaviest: Rows<T>,
}

impl Lattice<'_> {
    /// The sums for μ < ½ and μ > ½, in units of the tables' scales and the squared step; or `None`
    /// if they would take too long.
    pub fn sum<T: Real>(&self, scratch: &mut Scratch<T>) -> Option<[f64; 2]> {
        let [u_a, u_b, v_a, v_b] = self.tables;
        let [closings, totals] = u_b.differences_and_sums(u_a, self.reach);
        let closings = overlap(closings, -LEAD..i64::MAX);
        let reached =
            self.kernel.partings(closings.start).start..self.kernel.partings(closings.end).end;
        let [partings, _] = v_a.differences_and_sums(v_b, self.reach);
        let partings = overlap(partings, reached);
        let midway = totals.start >> 1..(totals.end + 1) >> 1;
        let points = u_a.len() * u_b.len() * partings.clone().count();
        if points > MOST_POINTS
            || closings.is_empty()
            || midway.is_empty()
            || closings.end > MOST_CLOSING
        {
            return None;
        }
        let rows =
            closings.clone().zip(scratch.weights.rows(&self.kernel, &closings).iter().flatten());
        let [lighter, heavier] = dispatch!(Level::new(), simd => self.sum_blocks(simd, rows.clone(), [&partings, &midway], &mut scratch.sheets));
        let shared = if self.kernel.masses == Masses::Uniform {
            self.without_exchange(rows) / 2.0
        } else {
            0.0
        };
        Some([lighter + shared, heavier + shared])
    }

    #[inline(always)]
    fn sum_blocks<'r, S: Simd, T: Real + 'r>(
        &self,
        simd: S,
        rows: impl Iterator<Item = (i64, &'r Row<T>)> + Clone,
        [partings, midway]: [&Range<i64>; 2],
        sheets: &mut Sheets<T>,
    ) -> [f64; 2] {
        let masses = self.kernel.masses;
        let Sheets { initials, finals, along, lightest, middle, heaviest } = sheets;
        let [u_a, u_b, v_a, v_b] = self.tables;
        for (values, table) in initials.iter_mut().zip([u_a, u_b]) {
            values.clear();
            values.extend(table.values().iter().map(|&value| T::of(value)));
        }
        finals.load(v_a, v_b);
        let mut totals = [0.0; 2];
        for m in (partings.start & !1..partings.end).step_by(T::LANES) {
            let plan = Plan { masses, m, from_right: self.sum_from_right };
            finals.integrate(along, simd, plan, Cut::Middle, midway, middle.each_mut());
            if masses == Masses::Uniform {
                finals.integrate(along, simd, plan, Cut::Lightest, &u_b.nodes, [lightest]);
                finals.integrate(along, simd, plan, Cut::Heaviest, &u_a.nodes, [heaviest]);
            }
            let (lightest, middle, heaviest) =
                (lightest.values(), middle.each_ref().map(Rows::values), heaviest.values());
            let [mut lighter, mut heavier] = [T::splat(simd, T::default()); 2];
            for (i, row) in rows.clone() {
                let Some(weights) = row.block(simd, m) else { continue };
                let nodes = overlap(u_b.nodes.clone(), u_a.nodes.start - i..u_a.nodes.end - i);
                let nodes = overlap(nodes, midway.start - (i >> 1)..midway.end - (i >> 1));
                if nodes.is_empty() {
                    continue;
                }
                let (row_a, row_b) = (
                    (nodes.start + i - u_a.nodes.start) as usize,
                    (nodes.start - u_b.nodes.start) as usize,
                );
                let factors = [
                    &initials[0][row_a..],
                    &initials[1][row_b..][..(nodes.end - nodes.start) as usize],
                ];
                let middle = &middle[(i & 1) as usize]
                    [(nodes.start + (i >> 1) - midway.start) as usize * T::LANES..];
                let [below, above] = if masses == Masses::Uniform {
                    let [low, mid, high] = over_initials(
                        simd,
                        factors,
                        [&lightest[row_b * T::LANES..], middle, &heaviest[row_a * T::LANES..]],
                    );
                    [mid - low, high - mid]
                } else {
                    [over_initials(simd, factors, [middle; 3])[1]; 2]
                };
                (lighter, heavier) =
                    (weights.mul_add(below, lighter), weights.mul_add(above, heavier));
            }
            totals =
                [totals[0] + lighter.reduce_sum().into(), totals[1] + heavier.reduce_sum().into()];
        }
        totals
    }

    /// The points where Δ + δ = 0, which the stencils reach just beyond the limits. There every μ
    /// gives v_a = u_a and v_b = u_b, so the sum over j is a plain product of the four factors.
    fn without_exchange<'r, T: 'r>(&self, rows: impl Iterator<Item = (i64, &'r Row<T>)>) -> f64 {
        let [u_a, u_b, v_a, v_b] = self.tables;
        let (a, b) = (
            overlap(u_a.nodes.clone(), v_a.nodes.clone()),
            overlap(u_b.nodes.clone(), v_b.nodes.clone()),
        );
        let at_closing = |(i, row): (i64, &Row<T>)| {
            let nodes = overlap(b.clone(), a.start - i..a.end - i);
            let of_a = u_a
                .over(nodes.start + i..nodes.end + i)
                .zip(v_a.over(nodes.start + i..nodes.end + i));
            let of_b = u_b.over(nodes.clone()).zip(v_b.over(nodes));
            row.apex
                * of_a.zip(of_b).map(|((u_a, v_a), (u_b, v_b))| u_a * v_a * u_b * v_b).sum::<f64>()
        };
        rows.take_while(|(i, _)| *i <= LEAD)
            .filter(|(_, row)| row.apex != 0.0)
            .map(at_closing)
            .sum()
    }
}

/// For each sheet, the sum of its rows weighted by the products of the two initial factors.
#[inline(always)]
fn over_initials<S: Simd, T: Real>(
    simd: S,
    [a, b]: [&[T]; 2],
    sheets: [&[T]; 3],
) -> [T::Vector<S>; 3] {
    let [low, mid, high] = [T::rows(sheets[0]), T::rows(sheets[1]), T::rows(sheets[2])];
    let mut sums = [T::splat(simd, T::default()); 3];
    for ((&a, &b), ((low, mid), high)) in a.iter().zip(b).zip(low.iter().zip(mid).zip(high)) {
        let weight = T::splat(simd, a) * T::splat(simd, b);
        for (sum, row) in sums.iter_mut().zip([low, mid, high]) {
            *sum = T::load(simd, row.as_ref(), 0).mul_add(weight, *sum);
        }
    }
    sums
}

#[inline(always)]
fn overlap(a: Range<i64>, b: Range<i64>) -> Range<i64> {
    a.start.max(b.start)..a.end.min(b.end)
}

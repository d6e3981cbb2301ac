//! The sum over the lattice: the inner loops, in blocks that vectorise.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};
use noisy_newton_perception::Interval;

use super::stencil::{LEAD, Stencil, TAPS};
use super::table::Table;

/// The number of values in a block.
pub const LANES: usize = 8;
/// Beyond this many multiplications, the nested rule is faster.
const MOST_WORK: usize = 100_000_000;

/// The priors over μ that the lattice can serve.
#[derive(Clone, Copy, PartialEq)]
pub enum Masses {
    Uniform,
    Equal,
}

pub struct Lattice<'a> {
    /// The factors of u_a, u_b, v_a and v_b.
    pub tables: &'a [Table; 4],
    pub masses: Masses,
    pub restitution: Interval,
    /// A product of table values below this adds nothing.
    pub negligible: f64,
    /// Running sums start on the side where the peak is, which avoids cancellation in the tails.
    pub sum_from_right: bool,
}

/// A function of (m, k), stored with a row per m and shifted so that what one (i, j) needs from
/// every row is in one column.
#[derive(Default)]
struct Sheet {
    first_column: i64,
    width: usize,
    cells: Vec<f64>,
}

impl Sheet {
    fn reset(&mut self, columns: Range<i64>, rows: usize) {
        self.first_column = columns.start;
        self.width = (length(&columns) + LANES).next_multiple_of(LANES);
        if self.cells.len() < rows * self.width {
            self.cells.resize(rows * self.width, 0.0);
        }
    }

    /// Sets each column c of `row` to `source[c + shift]`. The source is constant over its first
    /// and last block, and beyond them.
    #[inline(always)]
    fn set_row<S: Simd>(&mut self, simd: S, row: usize, source: &[f64], shift: i64) {
        let cells = &mut self.cells[row * self.width..][..self.width];
        let starts = (self.first_column + shift..).step_by(LANES);
        for (cells, start) in cells.as_chunks_mut().0.iter_mut().zip(starts) {
            block(simd, source, (start.max(0) as usize).min(source.len() - LANES))
                .store_array(cells);
        }
    }

    /// The index of a cell.
    #[inline(always)]
    fn locate(&self, row: usize, column: i64) -> usize {
        row * self.width + (column - self.first_column) as usize
    }
}

/// For each sheet, the weighted sum of consecutive rows from `row`, in the block from its column.
#[inline(always)]
fn combine<S: Simd, const N: usize>(
    simd: S,
    sheets: [(&Sheet, i64); N],
    row: usize,
    weights: &[f64],
) -> [f64x8<S>; N] {
    let mut sums = [f64x8::splat(simd, 0.0); N];
    let mut starts = sheets.map(|(sheet, column)| sheet.locate(row, column));
    for &weight in weights {
        for n in 0..N {
            sums[n] = block(simd, &sheets[n].0.cells, starts[n]).mul_add(weight, sums[n]);
            starts[n] += sheets[n].0.width;
        }
    }
    sums
}

/// Memory for one sum.
#[derive(Default)]
pub struct Scratch {
    /// The running integral over k at μ = 0, by j.
    lightest: Sheet,
    /// The same at μ = ½, by j + ⌊i/2⌋, for even and odd i. With equal masses, the integrand there.
    equal: [Sheet; 2],
    /// The same at μ = 1, by j + i.
    heaviest: Sheet,
    /// For each m, the sum over k.
    row_totals: Vec<f64>,
    products: Vec<f64>,
    running: Vec<f64>,
    filtered: [Vec<f64>; 2],
    weights: Vec<f64>,
}

impl Lattice<'_> {
    /// The sums for μ < ½ and μ > ½, in units of the tables' scales and the squared step; or `None`
    /// if they would take too long.
    pub fn sum(&self, scratch: &mut Scratch) -> Option<[f64; 2]> {
        let [u_a, u_b, v_a, v_b] = self.tables;
        let closings = overlap(u_b.shifts_to(u_a), -LEAD..i64::MAX);
        let reached = self.partings(-LEAD).start..self.partings(closings.end).end;
        let partings = overlap(v_a.shifts_to(v_b), reached);
        let per_parting =
            length(&closings) * u_a.len().min(u_b.len()) + TAPS * v_a.len().min(v_b.len());
        (length(&partings) * per_parting < MOST_WORK)
            .then(|| dispatch!(Level::new(), simd => sum(simd, self, closings, partings, scratch)))
    }

    /// The nodes m that the mean over e needs when Δ is at node `i`.
    #[inline(always)]
    fn partings(&self, i: i64) -> Range<i64> {
        let exact = self.restitution.scaled(i as f64);
        exact.lo.floor() as i64 - LEAD..exact.hi.floor() as i64 - LEAD + TAPS as i64
    }

    /// Fills the sheets from the factors of the final velocities.
    #[inline(always)]
    fn integrate_finals<S: Simd>(&self, simd: S, partings: Range<i64>, scratch: &mut Scratch) {
        let [u_a, u_b, v_a, v_b] = self.tables;
        let Scratch { lightest, equal, heaviest, row_totals, products, running, filtered, .. } =
            scratch;
        let rows = length(&partings);
        let midway =
            (u_a.nodes.start + u_b.nodes.start - 1) >> 1..((u_a.nodes.end + u_b.nodes.end) >> 1);
        lightest.reset(u_b.nodes.clone(), rows);
        heaviest.reset(u_a.nodes.clone(), rows);
        equal.iter_mut().for_each(|sheet| sheet.reset(midway.clone(), rows));
        let stencils = [0.0, 0.5].map(|x| match self.masses {
            Masses::Uniform => Stencil::integral_to(x),
            Masses::Equal => Stencil::value_at(x),
        });
        let room = v_a.len().min(v_b.len()) + 2 * TAPS + 4 * LANES;
        for buffer in filtered.iter_mut().chain([&mut *products, &mut *running]) {
            buffer.clear();
            buffer.resize(room, 0.0);
        }
        row_totals.clear();
        for (row, m) in partings.enumerate() {
            // The products start after a stencil's length of zeros; output n has the taps from n.
            let (nodes, _) = shifted_product(simd, v_a, v_b, m, &mut products[TAPS - 1..]);
            let outputs = (length(&nodes) + TAPS - 1).next_multiple_of(LANES);
            let unused = &mut products[TAPS - 1 + length(&nodes)..][..3 * LANES];
            unused.fill(0.0);
            let running = &mut running[..=outputs];
            row_totals.push(running_sums(products, running, self.sum_from_right));
            filter(simd, &stencils, products, running, filtered);
            let phases = [&filtered[0][..outputs + 2 * LANES], &filtered[1][..outputs + 2 * LANES]];
            let index_of_zero = (LANES + TAPS - 1) as i64 - LEAD - nodes.start;
            for (parity, sheet) in equal.iter_mut().enumerate() {
                let half_steps = parity as i64 - m;
                sheet.set_row(
                    simd,
                    row,
                    phases[(half_steps & 1) as usize],
                    index_of_zero + (half_steps >> 1),
                );
            }
            if self.masses == Masses::Uniform {
                lightest.set_row(simd, row, phases[0], index_of_zero - m);
                heaviest.set_row(simd, row, phases[0], index_of_zero);
            }
        }
    }

    /// Where Δ + δ = 0 every μ gives the same velocities, v_a = u_a and v_b = u_b, and the sum over
    /// j is a plain product of the four factors.
    #[inline(always)]
    fn without_exchange(&self, i: i64, nodes: Range<i64>, initial: &[f64]) -> f64 {
        let [_, _, v_a, v_b] = self.tables;
        let shared = overlap(
            overlap(nodes.clone(), v_b.nodes.clone()),
            v_a.nodes.start - i..v_a.nodes.end - i,
        );
        shared
            .map(|j| initial[(j - nodes.start) as usize] * v_a.from(j + i)[0] * v_b.from(j)[0])
            .sum()
    }
}

#[inline(always)]
fn sum<S: Simd>(
    simd: S,
    lattice: &Lattice,
    closings: Range<i64>,
    partings: Range<i64>,
    scratch: &mut Scratch,
) -> [f64; 2] {
    lattice.integrate_finals(simd, partings.clone(), scratch);
    let Scratch { lightest, equal, heaviest, row_totals, products: initial, weights, .. } = scratch;
    let [u_a, u_b, ..] = lattice.tables;
    initial.resize(u_a.len().min(u_b.len()) + LANES, 0.0);
    let below_zero = Stencil::integral_to(0.0);
    let [mut lighter, mut heavier] = [f64x8::splat(simd, 0.0); 2];
    let mut shared = 0.0;
    for i in closings {
        let (nodes, greatest) = shifted_product(simd, u_b, u_a, i, initial);
        let matters =
            |m: &i64| row_totals[(m - partings.start) as usize] * greatest > lattice.negligible;
        let reached = overlap(lattice.partings(i), partings.clone());
        let Some(first) = reached.clone().find(matters) else { continue };
        let kept = first..reached.clone().rfind(matters).unwrap_or(first) + 1;
        let closing_weight = 1.0 - below_zero.weight(i);
        mean_weights(lattice.restitution.scaled(i as f64), kept.clone(), weights);
        if lattice.masses == Masses::Uniform {
            if kept.contains(&-i) {
                let weight = std::mem::take(&mut weights[(-i - first) as usize]);
                shared +=
                    closing_weight * weight * lattice.without_exchange(i, nodes.clone(), initial);
            }
            // dμ = dk / (i + m).
            for (weight, exchanged) in weights.iter_mut().zip((i + first) as i32..) {
                *weight /= if exchanged == 0 { 1.0 } else { f64::from(exchanged) };
            }
        }
        let row = (first - partings.start) as usize;
        for (j, initial) in nodes.step_by(LANES).zip(initial.as_chunks::<LANES>().0) {
            let initial = f64x8::load_array_ref(simd, initial) * closing_weight;
            let middle = (&equal[(i & 1) as usize], j + (i >> 1));
            if lattice.masses == Masses::Equal {
                shared += (initial * combine(simd, [middle], row, weights)[0]).reduce_sum();
            } else {
                let [low, middle, high] =
                    combine(simd, [(lightest, j), middle, (heaviest, j + i)], row, weights);
                lighter = initial.mul_add(middle - low, lighter);
                heavier = initial.mul_add(high - middle, heavier);
            }
        }
    }
    [lighter.reduce_sum() + shared / 2.0, heavier.reduce_sum() + shared / 2.0]
}

/// Writes a(n) b(n + shift) to `out`, zero-padded to whole blocks. Returns the nodes n, and the
/// greatest product.
#[inline(always)]
fn shifted_product<S: Simd>(
    simd: S,
    a: &Table,
    b: &Table,
    shift: i64,
    out: &mut [f64],
) -> (Range<i64>, f64) {
    let nodes = overlap(a.nodes.clone(), b.nodes.start - shift..b.nodes.end - shift);
    let (a, b) = (
        a.from(nodes.start).as_chunks::<LANES>().0,
        b.from(nodes.start + shift).as_chunks::<LANES>().0,
    );
    let mut greatest = f64x8::splat(simd, 0.0);
    for ((out, a), b) in out.as_chunks_mut::<LANES>().0.iter_mut().zip(a).zip(b) {
        let product = f64x8::load_array_ref(simd, a) * f64x8::load_array_ref(simd, b);
        product.store_array(out);
        greatest = greatest.max(product);
    }
    (nodes, greatest.reduce_max())
}

/// Sets `sums[n]` to the sum of `values[..n]`, or to minus the sum of the rest. Returns the total.
#[inline(always)]
fn running_sums(values: &[f64], sums: &mut [f64], from_right: bool) -> f64 {
    let mut total = 0.0;
    if from_right {
        for (sum, value) in sums.iter_mut().zip(values).rev() {
            total += value;
            *sum = -total;
        }
    } else {
        for (sum, value) in sums.iter_mut().zip(values) {
            *sum = total;
            total += value;
        }
    }
    total
}

/// Slides both stencils along `values`, and adds a block of the limiting value at each end.
#[inline(always)]
fn filter<S: Simd>(
    simd: S,
    stencils: &[Stencil; 2],
    values: &[f64],
    running: &[f64],
    outs: &mut [Vec<f64>; 2],
) {
    let (blocks, [last]) = running.as_chunks::<LANES>() else { return };
    let before = stencils[0].before;
    for (n, running) in blocks.iter().enumerate() {
        let reach = &values[n * LANES..][..LANES + TAPS - 1];
        let mut sums = [f64x8::load_array_ref(simd, running) * before; 2];
        for tap in 0..TAPS {
            for phase in 0..2 {
                sums[phase] =
                    block(simd, reach, tap).mul_add(stencils[phase].taps[tap], sums[phase]);
            }
        }
        for phase in 0..2 {
            sums[phase].store_slice(&mut outs[phase][(n + 1) * LANES..][..LANES]);
        }
    }
    for out in outs {
        out[..LANES].fill(before * running[0]);
        out[(blocks.len() + 1) * LANES..][..LANES].fill(before * last);
    }
}

/// The weights of the mean of a function over `span`, which may be a single point.
#[inline(always)]
fn mean_weights(span: Interval, nodes: Range<i64>, weights: &mut Vec<f64>) {
    weights.clear();
    weights.resize(length(&nodes), 0.0);
    if span.width() == 0.0 {
        Stencil::value_at(span.lo).add_to(weights, nodes.start, 1.0);
    } else {
        Stencil::integral_to(span.hi).add_to(weights, nodes.start, 1.0 / span.width());
        Stencil::integral_to(span.lo).add_to(weights, nodes.start, -1.0 / span.width());
    }
}

#[inline(always)]
fn overlap(a: Range<i64>, b: Range<i64>) -> Range<i64> {
    a.start.max(b.start)..a.end.min(b.end)
}

#[inline(always)]
fn length(range: &Range<i64>) -> usize {
    (range.end - range.start).max(0) as usize
}

#[inline(always)]
fn block<S: Simd>(simd: S, values: &[f64], start: usize) -> f64x8<S> {
    f64x8::from_slice(simd, &values[start..start + LANES])
}

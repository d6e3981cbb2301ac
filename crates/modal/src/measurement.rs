//! Probabilities at finite ε, under one concrete prior, as a check on the orders.
//!
//! Each mode's density is uniform over its bounds, times δ of its equalities. That is bounded above
//! and below, as section 5.3 requires. Unspecified weights are equal. A feature is read with Gaussian
//! error of its own resolution. Rare events are sampled by a change of variables: some variables are
//! drawn uniformly, the narrowest constraints' values are drawn within their tolerances, and the
//! other variables are solved for. No rank or order enters; where there are several solutions it
//! follows one, which changes only constants.

use nalgebra::DVector;
use noisy_newton_observer::probability::normal_cdf;
use noisy_newton_observer::{Stream, stream};
use rand::RngExt;
use rand_distr::StandardNormal;
use rayon::prelude::*;

use crate::context::{Constraint, Mode, Relation};
use crate::geometry::{Point, Region, Scaled, Space};
use crate::{Context, ModalError, Question, Ratios};

/// Draws continue until so many have fallen in the region, or so many have been made.
const HITS: usize = 150;
const MOST_DRAWS: usize = 20_000;
/// The generic points around which the region is sampled. The largest estimate is kept.
const CHARTS: usize = 2;

/// The ratios at several resolutions.
#[derive(Clone, Debug)]
pub struct Measurement {
    /// The values of ε.
    pub epsilons: Vec<f64>,
    /// The ratios at each.
    pub ratios: Vec<Ratios<f64>>,
    /// For each mode, its name and the feature's probability within it at each ε.
    pub features: Vec<(String, Vec<f64>)>,
}

impl Measurement {
    /// The least-squares slopes of the log ratios on log ε; infinite where a ratio is 0 or infinite.
    pub fn slopes(&self) -> Ratios<f64> {
        let centre = self.epsilons.iter().map(|epsilon| epsilon.ln()).sum::<f64>()
            / self.epsilons.len() as f64;
        let slope = |ratio: fn(&Ratios<f64>) -> f64| {
            let points = self
                .epsilons
                .iter()
                .zip(&self.ratios)
                .map(|(epsilon, ratios)| (epsilon.ln() - centre, ratio(ratios).ln()));
            match points.clone().rfind(|(_, y)| !y.is_finite()) {
                Some((_, y)) => -y,
                None => {
                    points.clone().map(|(x, y)| x * y).sum::<f64>()
                        / points.map(|(x, _)| x * x).sum::<f64>()
                }
            }
        };
        Ratios {
            prior: slope(|r| r.prior),
            likelihood: slope(|r| r.likelihood),
            posterior: slope(|r| r.posterior),
        }
    }
}

/// Section 6: the probability that a mode has any weight at all, after `examples` examples that all
/// show a feature. Beforehand that was even, and its weight, if any, was uniform.
///
/// `within` and `otherwise` are the feature's probabilities in the mode and outside it.
pub fn presence_after_examples(within: f64, otherwise: f64, examples: u8) -> f64 {
    // The mean of (1 + π(r − 1))ⁿ over π, for the ratio r, is the mean of 1, r, ..., rⁿ.
    let powers = (0..=i32::from(examples)).map(|power| (within / otherwise).powi(power));
    1.0 / (1.0 + (f64::from(examples) + 1.0) / powers.sum::<f64>())
}

impl Context {
    /// Estimates the ratios at each of `epsilons`.
    pub fn measure(
        &self,
        question: &Question,
        epsilons: &[f64],
        seed: u64,
    ) -> Result<Measurement, ModalError> {
        let space = Space { context: self, seed };
        let modes: Vec<_> = question
            .modes
            .par_iter()
            .map(|mode| within_mode(&space, question, mode, epsilons))
            .collect();
        let modes = modes.into_iter().collect::<Result<Vec<_>, _>>()?;
        let ratios = |index: usize| {
            let total = |event: usize| {
                question
                    .modes
                    .iter()
                    .zip(&modes)
                    .map(|(mode, events)| mode.weight * events[event][index])
                    .sum::<f64>()
            };
            let (prior, posterior) = (total(0) / total(1), total(2) / total(3));
            Ratios { prior, likelihood: posterior / prior, posterior }
        };
        let feature = |events: &[Vec<f64>; 4]| {
            events[2].iter().zip(&events[3]).map(|(with, without)| with + without).collect()
        };
        let features = question
            .modes
            .iter()
            .zip(&modes)
            .map(|(mode, events)| (mode.name(), feature(events)))
            .collect();
        Ok(Measurement {
            epsilons: epsilons.to_vec(),
            ratios: (0..epsilons.len()).map(ratios).collect(),
            features,
        })
    }
}

/// At each ε, the probabilities of P, of not P, of F with P, and of F without it.
fn within_mode(
    space: &Space,
    question: &Question,
    mode: &Mode,
    epsilons: &[f64],
) -> Result<[Vec<f64>; 4], ModalError> {
    let volumes = |events: &[&[Constraint]], excluded: &[Constraint], epsilons: &[f64]| {
        let region = space.region(mode.constraints.iter().chain(events.iter().copied().flatten()));
        let (points, excluded) = (
            region.points(question.line)?,
            excluded.iter().map(|c| space.scaled(c)).collect::<Vec<_>>(),
        );
        let volume = |&epsilon: &f64| {
            points
                .iter()
                .take(CHARTS)
                .map(|anchor| Sampler { space, region: &region, epsilon }.volume(anchor, &excluded))
                .fold(0.0, f64::max)
        };
        Ok::<_, ModalError>(epsilons.iter().map(volume).collect::<Vec<f64>>())
    };
    let whole = volumes(&[], &[], &[0.5])?[0];
    let Question { given, observed, inferred, .. } = question;
    let events = [
        volumes(&[given, inferred], &[], epsilons)?,
        volumes(&[given], inferred, epsilons)?,
        volumes(&[given, observed, inferred], &[], epsilons)?,
        volumes(&[given, observed], inferred, epsilons)?,
    ];
    Ok(events.map(|volumes| volumes.iter().map(|volume| volume / whole).collect()))
}

struct Sampler<'a> {
    space: &'a Space<'a>,
    region: &'a Region<'a>,
    epsilon: f64,
}

impl Sampler<'_> {
    /// Half the width within which an equality holds, in its scaled units.
    fn tolerance(&self, row: &Scaled) -> f64 {
        self.epsilon.powf(row.constraint.resolution()) / row.scale
    }

    /// The chance that `rows` hold at `point`.
    fn chance(&self, rows: &[Scaled], point: &Point) -> f64 {
        let chance = |(row, &value): (&Scaled, &f64)| match row.constraint.relation {
            Relation::Exact => f64::from(value.abs() < 1e-8),
            Relation::Above { strict } => f64::from(value > if strict { 1e-12 } else { -1e-12 }),
            Relation::Within { measured: false, .. } => {
                f64::from(value.abs() < self.tolerance(row))
            }
            Relation::Within { .. } => {
                normal_cdf(1.0 - (value / self.tolerance(row)).abs())
                    - normal_cdf(-1.0 - (value / self.tolerance(row)).abs())
            }
        };
        rows.iter().zip(&self.space.values(rows, point)).map(chance).product()
    }

    /// Pairs each equality that is narrower than the cube, given those before it, with a variable
    /// to solve it for: Gaussian elimination. Returns the solved rows, their variables, and the rest.
    fn chart(&self, anchor: &Point) -> (Vec<Scaled>, Vec<usize>, Vec<Scaled>) {
        let mut slopes = self.space.jacobian(&self.region.equalities, anchor);
        let rows = &self.region.equalities;
        let (mut solved, mut variables) = (Vec::new(), Vec::new());
        let mut rest: Vec<usize> = (0..rows.len()).collect();
        loop {
            // The narrowest goes first, or else the draws would seldom meet those that are left.
            let narrowness = |&index: &usize| {
                let (slope, tolerance) = (slopes.row(index).amax(), self.tolerance(&rows[index]));
                (slope > (2.0 * tolerance).max(1e-6))
                    .then(|| (index, slope / tolerance.max(1e-100)))
            };
            let narrowest = rest.iter().filter_map(narrowness).max_by(|a, b| a.1.total_cmp(&b.1));
            let Some((index, _)) = narrowest else { break };
            let own = slopes.row(index).clone_owned();
            let variable = own.transpose().iamax();
            slopes -= slopes.column(variable) * &own / own[variable];
            rest.retain(|&other| other != index);
            solved.push(rows[index].clone());
            variables.push(variable);
        }
        (solved, variables, rest.into_iter().map(|index| rows[index].clone()).collect())
    }

    /// A value for a solved row, and the width over which such values are drawn.
    fn target(&self, row: &Scaled, rng: &mut Stream) -> (f64, f64) {
        let (uniform, error) = (rng.random_range(-1.0..1.0), rng.sample::<f64, _>(StandardNormal));
        match row.constraint.relation {
            Relation::Within { measured, .. } => (
                self.tolerance(row) * (uniform + if measured { error } else { 0.0 }),
                2.0 * self.tolerance(row),
            ),
            _ => (0.0, 1.0),
        }
    }

    /// The measure of the region, less the part where all of `excluded` hold.
    fn volume(&self, anchor: &Point, excluded: &[Scaled]) -> f64 {
        let (solved, variables, rest) = self.chart(anchor);
        // The same draws serve every ε, so that their noise cancels in a slope.
        let mut rng = stream(self.space.seed, "measurement");
        let (mut total, mut hits, mut draws) = (0.0, 0, 0);
        while hits < HITS && draws < MOST_DRAWS {
            draws += 1;
            let mut start = self.space.random_point(&mut rng);
            variables.iter().for_each(|&variable| start[variable] = anchor[variable]);
            let (targets, widths): (Vec<f64>, Vec<f64>) =
                solved.iter().map(|row| self.target(row, &mut rng)).unzip();
            let Some((point, stretch)) = self.solve(&solved, &variables, &targets.into(), start)
            else {
                continue;
            };
            if self.chance(&self.region.bounds, &point) > 0.0 {
                hits += 1;
                let outside =
                    if excluded.is_empty() { 1.0 } else { 1.0 - self.chance(excluded, &point) };
                total +=
                    outside * self.chance(&rest, &point) * widths.iter().product::<f64>() / stretch;
            }
        }
        total / draws as f64
    }

    /// Newton's method for `variables`. Returns the point, and the change of variables' determinant.
    fn solve(
        &self,
        rows: &[Scaled],
        variables: &[usize],
        targets: &DVector<f64>,
        mut point: Point,
    ) -> Option<(Point, f64)> {
        if rows.is_empty() {
            return Some((point, 1.0));
        }
        for _ in 0..12 {
            let (misses, slopes) = (
                self.space.values(rows, &point) - targets,
                self.space.jacobian(rows, &point).select_columns(variables).lu(),
            );
            if misses.amax() < 1e-13 {
                return Some((point, slopes.determinant().abs()));
            }
            variables
                .iter()
                .zip(&slopes.solve(&misses)?)
                .for_each(|(&variable, step)| point[variable] -= step);
        }
        None
    }
}

//! Bounded minimisation of a negative log likelihood, by Fisher scoring in argmin's trust region.
//!
//! Each parameter's position on its scale is the sine of a free angle (James & Roos, 1975). A bound
//! is then an ordinary minimum, which the search reaches as fast as any other.

use std::cell::RefCell;

use argmin::core::{
    CostFunction, Error, Executor, Gradient, Hessian, IterState, KV, Problem, Solver, State,
    TerminationReason, TerminationStatus,
};
use argmin::solver::trustregion::{Steihaug, TrustRegion};
use nalgebra::{DMatrix, DVector};
use noisy_newton_observer::Parameter;

use crate::FitError;

const MOST_ITERATIONS: u64 = 200;
/// A start is moved this far inside its range, because the angle has no gradient on a bound.
const START_MARGIN: f64 = 0.002;
/// After this many steps without real progress, the objective's own noise has been reached.
const MOST_STALLS: u32 = 6;
/// A search that stalls with no more than this left to gain, in nats, has converged.
const NEGLIGIBLE_GAIN: f64 = 0.05;

/// The gradient and Fisher information, over the free parameters' positions on their scales.
#[derive(Clone, Debug)]
pub struct Curvature {
    pub gradient: DVector<f64>,
    pub information: DMatrix<f64>,
    terms: Vec<(usize, f64)>,
}

impl Curvature {
    pub fn zeros(size: usize) -> Self {
        Self {
            gradient: DVector::zeros(size),
            information: DMatrix::zeros(size, size),
            terms: Vec::new(),
        }
    }

    /// Adds a term that depends on the parameters through one quantity with these `slopes`.
    pub fn add(
        &mut self,
        slopes: impl Iterator<Item = (usize, f64)>,
        nll_slope: f64,
        information: f64,
    ) {
        self.terms.clear();
        self.terms.extend(slopes);
        let size = self.gradient.len();
        let (gradient, matrix) = (self.gradient.as_mut_slice(), self.information.as_mut_slice());
        for &(row, slope) in &self.terms {
            gradient[row] += nll_slope * slope;
            for &(column, other) in &self.terms {
                matrix[row * size + column] += information * slope * other;
            }
        }
    }
}

/// A negative log likelihood over all of a problem's parameters, free or not.
pub trait Objective {
    /// What [`nll`](Self::nll) computed that [`curvature`](Self::curvature) can reuse.
    type Work;
    /// A gain that is too small to pursue, in nats.
    const RESOLUTION: f64;

    /// The value, which is infinite wherever the model has none.
    fn nll(&self, values: &[f64]) -> Result<(f64, Self::Work), FitError>;

    /// The curvature over the parameters whose places are in `free`.
    fn curvature(
        &self,
        values: &[f64],
        work: &Self::Work,
        free: &[usize],
    ) -> Result<Curvature, FitError>;
}

/// Where a search ended.
#[derive(Clone, Debug)]
pub struct Optimum {
    pub values: Vec<f64>,
    pub nll: f64,
    pub converged: bool,
}

/// The optimum with the least nll; the first of equals.
pub fn best(optima: impl IntoIterator<Item = Optimum>) -> Option<Optimum> {
    optima.into_iter().reduce(|best, next| if next.nll < best.nll { next } else { best })
}

/// Descends from `start`, changing only the parameters whose places are in `free`.
pub fn minimise<O: Objective>(
    objective: &O,
    parameters: &[Parameter],
    free: &[usize],
    start: &[f64],
) -> Result<Optimum, FitError> {
    let angle = |&place: &usize| {
        let fraction =
            parameters[place].fraction_of(start[place]).clamp(START_MARGIN, 1.0 - START_MARGIN);
        (2.0 * fraction - 1.0).asin()
    };
    let angles: Vec<f64> = free.iter().map(angle).collect();
    let search = Search { objective, parameters, free, start, latest: RefCell::new(None) };
    let nll = search.with_point(&angles, |point| Ok(point.nll))?;
    if free.is_empty() || !nll.is_finite() {
        return Ok(Optimum { values: search.values(&angles), nll, converged: nll.is_finite() });
    }
    let state = descend(&search, angles, O::RESOLUTION).map_err(|error| {
        error.downcast().unwrap_or_else(|other: Error| FitError::Optimiser(other.to_string()))
    })?;
    let converged = state.get_termination_reason() == Some(&TerminationReason::SolverConverged);
    let values = search.values(state.get_best_param().map_or(&[], Vec::as_slice));
    let mut optimum = Optimum { values, nll: state.get_best_cost(), converged };
    // The sine only approaches a bound, so try the bound itself.
    for &place in free {
        let fraction = parameters[place].fraction_of(optimum.values[place]);
        if (fraction - fraction.round()).abs() < START_MARGIN / 2.0 {
            let mut values = optimum.values.clone();
            values[place] = parameters[place].search[usize::from(fraction > 0.5)];
            let (nll, _) = objective.nll(&values)?;
            if nll <= optimum.nll + O::RESOLUTION {
                optimum = Optimum { values, nll, converged };
            }
        }
    }
    Ok(optimum)
}

type Matrix = Vec<Vec<f64>>;
type SearchState = IterState<Vec<f64>, Vec<f64>, (), Matrix, (), f64>;

fn descend<O: Objective>(
    search: &Search<O>,
    angles: Vec<f64>,
    resolution: f64,
) -> Result<SearchState, Error> {
    let step = Steihaug::new().with_max_iters(2 * angles.len() as u64 + 10);
    let region = TrustRegion::new(step).with_radius(0.3)?.with_max_radius(1.0)?;
    let solver = UntilConverged { region, resolution, last_nll: f64::INFINITY, stalls: 0 };
    let executor = Executor::new(search, solver)
        .configure(|state| state.param(angles).max_iters(MOST_ITERATIONS));
    Ok(executor.ctrlc(false).run()?.state)
}

/// The objective as a function of the angles.
struct Search<'a, O: Objective> {
    objective: &'a O,
    parameters: &'a [Parameter],
    free: &'a [usize],
    start: &'a [f64],
    /// argmin asks for the cost, gradient and Hessian of one point in turn.
    latest: RefCell<Option<Point<O::Work>>>,
}

struct Point<W> {
    angles: Vec<f64>,
    nll: f64,
    work: W,
    derivatives: Option<(Vec<f64>, Matrix)>,
}

impl<O: Objective> Search<'_, O> {
    fn values(&self, angles: &[f64]) -> Vec<f64> {
        let mut values = self.start.to_vec();
        for (&place, angle) in self.free.iter().zip(angles) {
            values[place] = self.parameters[place].at_fraction((1.0 + angle.sin()) / 2.0);
        }
        values
    }

    fn with_point<T>(
        &self,
        angles: &[f64],
        read: impl FnOnce(&mut Point<O::Work>) -> Result<T, FitError>,
    ) -> Result<T, FitError> {
        let mut point = match self.latest.take().filter(|point| point.angles == angles) {
            Some(point) => point,
            None => {
                let (nll, work) = self.objective.nll(&self.values(angles))?;
                let nll = if nll.is_nan() { f64::INFINITY } else { nll };
                Point { angles: angles.to_vec(), nll, work, derivatives: None }
            }
        };
        let result = read(&mut point);
        self.latest.replace(Some(point));
        result
    }

    fn derivatives(&self, angles: &[f64]) -> Result<(Vec<f64>, Matrix), FitError> {
        self.with_point(angles, |point| {
            if let Some(known) = &point.derivatives {
                return Ok(known.clone());
            }
            let Curvature { gradient, information, .. } =
                self.objective.curvature(&self.values(angles), &point.work, self.free)?;
            if !gradient.iter().chain(&information).all(|x| x.is_finite()) {
                return Err(FitError::Optimiser("the likelihood has no finite slope".into()));
            }
            let half_range = |n: usize| {
                let [lo, hi] = self.parameters[self.free[n]].search_positions();
                (hi - lo) / 2.0
            };
            let slots = 0..angles.len();
            let rates: Vec<f64> = slots.clone().map(|n| half_range(n) * angles[n].cos()).collect();
            let row = |n: usize| {
                let mut row: Vec<f64> =
                    slots.clone().map(|m| information[(n, m)] * rates[n] * rates[m]).collect();
                // The sine's own curvature is all that is left at a bound.
                row[n] += (-gradient[n] * half_range(n) * angles[n].sin()).max(0.0)
                    + 1e-12
                    + 1e-10 * row[n];
                row
            };
            let derivatives = (
                slots.clone().map(|n| gradient[n] * rates[n]).collect(),
                slots.clone().map(row).collect(),
            );
            Ok(point.derivatives.insert(derivatives).clone())
        })
    }
}

impl<O: Objective> CostFunction for &Search<'_, O> {
    type Param = Vec<f64>;
    type Output = f64;
    fn cost(&self, angles: &Vec<f64>) -> Result<f64, Error> {
        Ok(self.with_point(angles, |point| Ok(point.nll))?)
    }
}

impl<O: Objective> Gradient for &Search<'_, O> {
    type Param = Vec<f64>;
    type Gradient = Vec<f64>;
    fn gradient(&self, angles: &Vec<f64>) -> Result<Vec<f64>, Error> {
        Ok(self.derivatives(angles)?.0)
    }
}

impl<O: Objective> Hessian for &Search<'_, O> {
    type Param = Vec<f64>;
    type Hessian = Matrix;
    fn hessian(&self, angles: &Vec<f64>) -> Result<Matrix, Error> {
        Ok(self.derivatives(angles)?.1)
    }
}

/// argmin's trust region has no stopping rule of its own. This one stops when a full Newton step
/// would gain less than the resolution.
struct UntilConverged {
    region: TrustRegion<Steihaug<Vec<f64>, f64>, f64>,
    resolution: f64,
    last_nll: f64,
    stalls: u32,
}

impl<P> Solver<P, SearchState> for UntilConverged
where
    P: CostFunction<Param = Vec<f64>, Output = f64>
        + Gradient<Param = Vec<f64>, Gradient = Vec<f64>>
        + Hessian<Param = Vec<f64>, Hessian = Matrix>,
{
    fn name(&self) -> &str {
        "Fisher scoring"
    }

    fn init(
        &mut self,
        problem: &mut Problem<P>,
        state: SearchState,
    ) -> Result<(SearchState, Option<KV>), Error> {
        self.region.init(problem, state)
    }

    fn next_iter(
        &mut self,
        problem: &mut Problem<P>,
        state: SearchState,
    ) -> Result<(SearchState, Option<KV>), Error> {
        self.region.next_iter(problem, state)
    }

    fn terminate(&mut self, state: &SearchState) -> TerminationStatus {
        let gain = newton_gain(state).unwrap_or(f64::INFINITY);
        let progressed = self.last_nll - state.get_cost() > self.resolution;
        (self.last_nll, self.stalls) =
            (state.get_cost(), if progressed { 0 } else { self.stalls + 1 });
        if gain < self.resolution || (self.stalls >= MOST_STALLS && gain < NEGLIGIBLE_GAIN) {
            TerminationStatus::Terminated(TerminationReason::SolverConverged)
        } else if self.stalls >= 2 * MOST_STALLS {
            TerminationStatus::Terminated(TerminationReason::SolverExit("no progress".into()))
        } else {
            TerminationStatus::NotTerminated
        }
    }
}

/// gᵀH⁻¹g / 2.
fn newton_gain(state: &SearchState) -> Option<f64> {
    let (gradient, hessian) =
        (DVector::from_column_slice(state.get_gradient()?), state.get_hessian()?);
    if gradient.norm() < 1e-8 {
        return Some(0.0);
    }
    let hessian =
        DMatrix::from_fn(gradient.len(), gradient.len(), |row, column| hessian[row][column]);
    Some(gradient.dot(&hessian.cholesky()?.solve(&gradient)) / 2.0)
}

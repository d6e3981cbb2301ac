//! Bounded minimisation of a negative log likelihood, as an argmin solver.
//!
//! The method is Fisher scoring with Levenberg-Marquardt damping, over the parameters' positions on
//! their scales. argmin's own solvers have no bounds, and transforming the bounds away bends ridges
//! such as that of k_v against w, which slows the search several times over.

use argmin::core::{
    Error, Executor, IterState, KV, Problem, Solver, State, TerminationReason, TerminationStatus,
};
use nalgebra::{DMatrix, DVector};
use noisy_newton_observer::Parameter;

use crate::FitError;

const MOST_ITERATIONS: u64 = 300;
/// No step moves a parameter by more than this share of its range.
const LONGEST_STEP: f64 = 0.25;
/// Damping beyond this means that no step along the gradient helps.
const MOST_DAMPING: f64 = 1e4;
/// The damping at which a step counts as a full one. It only keeps flat directions finite.
const LEAST_DAMPING: f64 = 1e-9;
/// A search that can make no progress with less than this left to gain, in nats, has converged:
/// it has reached the noise of the quadrature, or a corner of the model.
const NEGLIGIBLE_GAIN: f64 = 0.05;
/// With less than this left to gain, a step that fails is blamed on rough derivatives.
const NEAR: f64 = 5.0;
/// A search has also converged if so many steps together gain less than ten times the resolution.
const PATIENCE: usize = 8;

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

    /// One that keeps no information.
    pub fn gradient_only(size: usize) -> Self {
        Self { gradient: DVector::zeros(size), ..Self::zeros(0) }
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
        let size = self.information.nrows();
        let (gradient, matrix) = (self.gradient.as_mut_slice(), self.information.as_mut_slice());
        for &(row, slope) in &self.terms {
            gradient[row] += nll_slope * slope;
            for &(column, other) in self.terms.iter().take(size) {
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
    fn resolution(&self) -> f64;

    /// The value, which is infinite wherever the model has none.
    fn nll(&self, values: &[f64]) -> Result<(f64, Self::Work), FitError>;

    /// The curvature over the parameters whose places are in `free`. It may be rough, and so
    /// cheaper, unless it must be `precise`.
    fn curvature(
        &self,
        values: &[f64],
        work: &Self::Work,
        free: &[usize],
        precise: bool,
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
    let (nll, work) = objective.nll(start)?;
    if free.is_empty() || !nll.is_finite() {
        return Ok(Optimum {
            values: start.to_vec(),
            nll: nll.min(f64::INFINITY),
            converged: nll.is_finite(),
        });
    }
    let solver = Scoring {
        parameters,
        free,
        work,
        resolution: objective.resolution(),
        damping: 1e-3,
        precise: false,
        history: vec![nll],
    };
    let executor = Executor::new(objective, solver)
        .configure(|state| state.param(start.to_vec()).cost(nll).max_iters(MOST_ITERATIONS));
    let failed = |error: Error| {
        error.downcast().unwrap_or_else(|other: Error| FitError::Optimiser(other.to_string()))
    };
    let mut state = executor.ctrlc(false).run().map_err(failed)?.state;
    let converged = state.get_termination_reason() == Some(&TerminationReason::SolverConverged);
    Ok(Optimum {
        values: state.take_param().unwrap_or_else(|| start.to_vec()),
        nll: state.get_cost(),
        converged,
    })
}

type SearchState = IterState<Vec<f64>, (), (), (), (), f64>;

struct Scoring<'a, W> {
    parameters: &'a [Parameter],
    free: &'a [usize],
    /// What the objective computed at the current point.
    work: W,
    resolution: f64,
    damping: f64,
    precise: bool,
    /// The nll after each step.
    history: Vec<f64>,
}

/// The objective's quadratic model, with each parameter as a fraction of its range.
struct Quadratic {
    fractions: DVector<f64>,
    gradient: DVector<f64>,
    information: DMatrix<f64>,
}

impl Quadratic {
    /// The damped Newton step, within the bounds. A parameter that would cross a bound stops on it,
    /// and the others are solved for again.
    fn step(&self, damping: f64) -> Option<DVector<f64>> {
        let size = self.gradient.len();
        let pressed = |n: usize| {
            (self.fractions[n] <= 0.0 && self.gradient[n] > 0.0)
                || (self.fractions[n] >= 1.0 && self.gradient[n] < 0.0)
        };
        let mut moving: Vec<usize> = (0..size).filter(|&n| !pressed(n)).collect();
        let mut step = DVector::zeros(size);
        while !moving.is_empty() {
            let mut matrix = self.information.select_rows(&moving).select_columns(&moving);
            matrix.set_diagonal(&matrix.diagonal().map(|entry| entry * (1.0 + damping) + damping));
            let solved = -matrix
                .cholesky()?
                .solve(&(&self.gradient + &self.information * &step).select_rows(&moving));
            let room = |(&n, &change): (&usize, &f64)| {
                (n, (f64::from(change > 0.0) - self.fractions[n]) / change)
            };
            let crossing = moving
                .iter()
                .zip(&solved)
                .filter(|(_, change)| **change != 0.0)
                .map(room)
                .min_by(|a, b| a.1.total_cmp(&b.1));
            let Some((first, _)) = crossing.filter(|(_, room)| *room < 1.0) else {
                moving.iter().zip(&solved).for_each(|(&n, &change)| step[n] = change);
                break;
            };
            let place = moving.iter().position(|&n| n == first)?;
            step[moving.remove(place)] = f64::from(solved[place] > 0.0) - self.fractions[first];
        }
        Some(step)
    }

    fn gain(&self, step: &DVector<f64>) -> f64 {
        -self.gradient.dot(step) - step.dot(&(&self.information * step)) / 2.0
    }

    /// What the best of the little-damped steps would gain.
    fn most_gain(&self) -> f64 {
        [LEAST_DAMPING, 1e-3]
            .into_iter()
            .filter_map(|damping| Some(self.gain(&self.step(damping)?)))
            .reduce(f64::max)
            .unwrap_or(f64::INFINITY)
    }
}

impl<W> Scoring<'_, W> {
    fn quadratic<O: Objective<Work = W>>(
        &self,
        objective: &O,
        values: &[f64],
    ) -> Result<Quadratic, FitError> {
        let Curvature { gradient, information, .. } =
            objective.curvature(values, &self.work, self.free, self.precise)?;
        if !gradient.iter().chain(&information).all(|x| x.is_finite()) {
            return Err(FitError::Optimiser("the likelihood has no finite slope".into()));
        }
        let each = |value: &dyn Fn(&Parameter, f64) -> f64| {
            DVector::from_iterator(
                self.free.len(),
                self.free.iter().map(|&place| value(&self.parameters[place], values[place])),
            )
        };
        let ranges = each(&|parameter, _| parameter.search_width());
        Ok(Quadratic {
            fractions: each(&Parameter::fraction_of),
            gradient: gradient.component_mul(&ranges),
            information: information.component_mul(&(&ranges * ranges.transpose())),
        })
    }

    /// Damps the step until it lowers the nll, and returns where it leads.
    fn advance<O: Objective<Work = W>>(
        &mut self,
        objective: &O,
        model: &Quadratic,
        values: &[f64],
        nll: f64,
        near: bool,
    ) -> Result<Option<(Vec<f64>, f64)>, FitError> {
        while self.damping < MOST_DAMPING {
            let step =
                model.step(self.damping).map(|step| &step * (LONGEST_STEP / step.amax()).min(1.0));
            if let Some(step) = step.filter(|step| model.gain(step) > 0.0) {
                let mut moved = values.to_vec();
                for (n, &place) in self.free.iter().enumerate().filter(|(n, _)| step[*n] != 0.0) {
                    moved[place] = self.parameters[place].at_fraction(model.fractions[n] + step[n]);
                }
                let (lower, work) = objective.nll(&moved)?;
                if lower < nll {
                    // Nielsen's (1999) update, from how well the model foretold the gain.
                    let ratio = (nll - lower) / model.gain(&step);
                    self.damping = (self.damping * (1.0 - (2.0 * ratio - 1.0).powi(3)).max(0.1))
                        .max(LEAST_DAMPING);
                    self.work = work;
                    return Ok(Some((moved, lower)));
                }
                if model.gain(&step) < self.resolution / 10.0 || (near && !self.precise) {
                    break;
                }
            }
            self.damping = (self.damping * 6.0).max(1e-6);
        }
        Ok(None)
    }
}

impl<O: Objective> Solver<&O, SearchState> for Scoring<'_, O::Work> {
    fn name(&self) -> &str {
        "Fisher scoring"
    }

    fn next_iter(
        &mut self,
        problem: &mut Problem<&O>,
        mut state: SearchState,
    ) -> Result<(SearchState, Option<KV>), Error> {
        let objective = problem.problem.ok_or_else(|| Error::msg("the objective is missing"))?;
        let (values, nll) = (state.take_param().unwrap_or_default(), state.get_cost());
        let model = self.quadratic(objective, &values)?;
        let left = model.most_gain();
        let next = if left < self.resolution {
            None
        } else {
            self.advance(objective, &model, &values, nll, left < NEAR)?
        };
        let state = match next {
            Some((moved, lower)) => {
                self.history.push(lower);
                state.param(moved).cost(lower)
            }
            None if left >= self.resolution && !self.precise => {
                (self.precise, self.damping) = (true, self.damping.min(1e-3));
                state.param(values)
            }
            None if left < NEGLIGIBLE_GAIN.max(self.resolution) => {
                state.param(values).terminate_with(TerminationReason::SolverConverged)
            }
            None => state
                .param(values)
                .terminate_with(TerminationReason::SolverExit("no step helps".into())),
        };
        Ok((state, None))
    }

    fn terminate(&mut self, state: &SearchState) -> TerminationStatus {
        match self.history.len().checked_sub(PATIENCE + 1) {
            Some(then) if self.history[then] - state.get_cost() < 10.0 * self.resolution => {
                TerminationStatus::Terminated(TerminationReason::SolverConverged)
            }
            _ => TerminationStatus::NotTerminated,
        }
    }
}

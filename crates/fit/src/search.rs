//! The search for the global maximum of the likelihood: several starts, and every step.

use noisy_newton_observer::{Parameter, stream};
use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::optimise::{Objective, Optimum, best, minimise};
use crate::{Fit, FitError, Problem};

/// Starts that are scored, and the number of the best that are descended from with the default.
const CANDIDATES: usize = 8;
const EXTRA_STARTS: usize = 2;
/// The starts are descended on a sample of the stimuli, and what they find on all. The sample is as
/// small as it can be with this many trials, within these limits.
const SAMPLED_TRIALS: f64 = 1500.0;
const SAMPLED_STIMULI: [usize; 2] = [128, 600];
/// Their descents stop with this much left to gain, in nats.
const SCOUTS_RESOLUTION: f64 = 0.02;
/// A maximum this many nats below the best on that sample is not followed up.
const HOPELESS: f64 = 8.0;
/// The lapse rate at every start; at zero, one contrary answer would hide a good start.
const STARTING_LAPSE: f64 = 0.05;
/// The same where the search goes on from a maximum that was found with other trials or steps.
pub(crate) const LEAST_STARTING_LAPSE: f64 = 1e-3;
/// The steps at which the smooth parameters are optimised, before and after scoring the others.
const PROFILED_STEPS: usize = 24;
/// Beyond this many steps, only some are scored, and then all that lie around the best of those.
const MOST_SCORED_STEPS: usize = 1024;

impl Problem<'_> {
    /// The maximum-likelihood fit.
    pub fn fit(&self) -> Result<Fit, FitError> {
        // With many stimuli, a sample of them shows where the maxima are.
        let stimuli: usize = self.blocks.iter().map(|block| block.data.stimuli.len()).sum();
        let [fewest, most] = SAMPLED_STIMULI;
        let stride = ((self.trials() / SAMPLED_TRIALS) as usize)
            .min(stimuli / fewest)
            .max(stimuli.div_ceil(most));
        let sample: Vec<_> = self.blocks.iter().map(|block| block.data.thinned(stride)).collect();
        let mut scout = self.on(&sample)?;
        scout.resolution = SCOUTS_RESOLUTION;
        let optima: Result<Vec<_>, _> =
            scout.starts()?.par_iter().map(|start| scout.descend(start)).collect();
        let optima: Result<Vec<_>, _> = distinct(optima?, self.parameters())
            .par_iter()
            .map(|found| self.descend(&found.values))
            .collect();
        Fit::new(self, self.polish(best(optima?).ok_or(FitError::NoTrials)?)?)
    }

    /// The maximum that is reached from `start`, as from a fit to much the same trials.
    pub fn refit(&self, start: &[f64]) -> Result<Vec<f64>, FitError> {
        Ok(self.polish(self.descend(start)?)?.values)
    }

    fn polish(&self, mut optimum: Optimum) -> Result<Optimum, FitError> {
        // One stepped parameter's best step can depend on another's.
        for _ in self.parameters().iter().filter(|it| it.free && it.steps.is_some()) {
            optimum = self.sweep_steps(optimum)?;
        }
        // If no start had a finite likelihood, this names the trial at fault.
        self.nll_at(&optimum.values)?;
        Ok(optimum)
    }

    /// The places of the free parameters on which the likelihood depends smoothly.
    pub(crate) fn smooth_places(&self) -> Vec<usize> {
        let smooth = |&place: &usize| {
            self.parameters()[place].free && self.parameters()[place].steps.is_none()
        };
        (0..self.parameters().len()).filter(smooth).collect()
    }

    fn descend(&self, start: &[f64]) -> Result<Optimum, FitError> {
        minimise(
            self,
            self.parameters(),
            &self.smooth_places(),
            &self.lapsing(start, LEAST_STARTING_LAPSE),
        )
    }

    /// `values` with every free lapse rate at least `least`.
    pub(crate) fn lapsing(&self, values: &[f64], least: f64) -> Vec<f64> {
        let mut values = values.to_vec();
        for place in self.blocks.iter().map(|block| block.places[block.lapse()]) {
            if let Parameter { free: true, search: [lo, hi], .. } = self.parameters()[place] {
                values[place] = values[place].max(least).clamp(lo, hi);
            }
        }
        values
    }

    /// The published values, then the best few of a Latin hypercube over the search ranges.
    fn starts(&self) -> Result<Vec<Vec<f64>>, FitError> {
        let parameters = self.parameters();
        let of_observer =
            |place: &usize| self.blocks.iter().any(|it| it.places[..it.lapse()].contains(place));
        let published: Vec<f64> = parameters.iter().map(|parameter| parameter.value).collect();
        let published = self.lapsing(&published, STARTING_LAPSE);
        let mut candidates = vec![published.clone(); CANDIDATES];
        let mut rng = stream(self.seed, "fit starts");
        for place in self.smooth_places().into_iter().filter(of_observer) {
            candidates.shuffle(&mut rng);
            for (stratum, candidate) in candidates.iter_mut().enumerate() {
                candidate[place] =
                    parameters[place].at_fraction((stratum as f64 + 0.5) / CANDIDATES as f64);
            }
        }
        candidates.retain(|candidate| *candidate != published);
        let promising = self.ranked(candidates)?.into_iter().take(EXTRA_STARTS);
        Ok([published].into_iter().chain(promising).collect())
    }

    /// The candidates from the likeliest to the least.
    fn ranked(&self, candidates: Vec<Vec<f64>>) -> Result<Vec<Vec<f64>>, FitError> {
        let scored = candidates.into_par_iter().map(|values| Ok((self.nll(&values)?.0, values)));
        let mut scored = scored.collect::<Result<Vec<_>, FitError>>()?;
        scored.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(scored.into_iter().map(|(_, values)| values).collect())
    }

    /// Tries the steps of each stepped parameter in turn, since no gradient leads from one to the next.
    fn sweep_steps(&self, mut optimum: Optimum) -> Result<Optimum, FitError> {
        for (place, parameter) in
            self.parameters().iter().enumerate().filter(|(_, p)| p.free && p.steps.is_some())
        {
            let treads = treads(parameter);
            let on_tread = |values: &[f64], tread: usize| {
                let mut values = self.lapsing(values, LEAST_STARTING_LAPSE);
                values[place] = treads[tread];
                values
            };
            let descend_all = |starts: Vec<Vec<f64>>| -> Result<Vec<Optimum>, FitError> {
                starts.par_iter().take(PROFILED_STEPS).map(|start| self.descend(start)).collect()
            };
            let spacing = treads.len().div_ceil(PROFILED_STEPS);
            let spaced =
                (0..treads.len()).step_by(spacing).map(|tread| on_tread(&optimum.values, tread));
            let profile = descend_all(spaced.collect())?;
            let near_profile = |tread: usize| on_tread(&profile[tread / spacing].values, tread);

            let stride = treads.len().div_ceil(MOST_SCORED_STEPS);
            let mut ranked =
                self.ranked((0..treads.len()).step_by(stride).map(near_profile).collect())?;
            if stride > 1 {
                let leaders = ranked
                    .iter()
                    .take(4)
                    .map(|values| treads.partition_point(|&tread| tread < values[place]));
                let around = leaders.flat_map(|tread| {
                    tread.saturating_sub(stride)..treads.len().min(tread + stride)
                });
                ranked = self.ranked(around.map(near_profile).collect())?;
            }
            let optima = descend_all(ranked)?.into_iter().chain(profile);
            optimum = best(optima.chain([optimum.clone()])).unwrap_or(optimum);
        }
        Ok(optimum)
    }
}

/// The optima that could be the best on all the data, without those that are the same.
fn distinct(mut optima: Vec<Optimum>, parameters: &[Parameter]) -> Vec<Optimum> {
    optima.sort_by(|a, b| a.nll.total_cmp(&b.nll));
    let limit = optima.first().map_or(0.0, |best| best.nll + HOPELESS);
    optima.retain(|optimum| optimum.nll <= limit);
    optima.dedup_by(|later, earlier| {
        let apart = |(parameter, (&a, &b)): (&Parameter, (&f64, &f64))| {
            (parameter.fraction_of(a) - parameter.fraction_of(b)).abs() > 0.05
        };
        later.nll - earlier.nll < 1e-3
            || !parameters.iter().zip(later.values.iter().zip(&earlier.values)).any(apart)
    });
    optima
}

/// The middle of each stretch of the search range over which predictions are constant.
pub(crate) fn treads(parameter: &Parameter) -> Vec<f64> {
    let steps = parameter.steps.iter().flatten().map(|&step| parameter.fraction_of(step));
    let inside = steps.filter(|fraction| (1e-8..1.0 - 1e-8).contains(fraction));
    let edges: Vec<f64> = [0.0].into_iter().chain(inside).chain([1.0]).collect();
    edges.windows(2).map(|pair| parameter.at_fraction((pair[0] + pair[1]) / 2.0)).collect()
}

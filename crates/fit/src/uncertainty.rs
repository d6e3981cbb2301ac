//! Standard errors and profile-likelihood intervals.

use nalgebra::{DMatrix, DVector};

use crate::likelihood::Point;
use crate::optimise::{Curvature, Objective, minimise};
use crate::search::{LEAST_STARTING_LAPSE, treads};
use crate::stats::Z_95;
use crate::{Dataset, Fit, FitError, Problem};

/// An end of a profile interval is found once its likelihood-ratio root is this near to 1.96.
const ROOT_TOLERANCE: f64 = 0.02;
const MOST_PROFILE_POINTS: usize = 12;
/// The most treads of a stepped parameter that are tried on each side of its estimate.
const MOST_TREADS: usize = 64;

impl Problem<'_> {
    /// The inverse of the Fisher information, over the smooth parameters' positions on their scales.
    pub(crate) fn covariance(&self, values: &[f64]) -> Result<DMatrix<f64>, FitError> {
        let smooth = self.smooth_places();
        let information = self.curvature(values, &self.nll(values)?.1, &smooth, false)?.information;
        let size = smooth.len();
        let widths = smooth.iter().map(|&place| self.parameters()[place].search_width());
        let widths = DVector::from_iterator(size, widths);
        let areas: DMatrix<f64> = &widths * widths.transpose();
        // In units of the ranges. The small ridge gives a flat direction a huge error, and not none.
        let scaled =
            information.component_mul(&areas) + DMatrix::from_diagonal_element(size, size, 1e-4);
        let unknown = || DMatrix::from_diagonal_element(size, size, f64::INFINITY);
        Ok(scaled.cholesky().map_or_else(unknown, |it| it.inverse().component_mul(&areas)))
    }

    /// Widens the errors of a pooled `fit` to allow for differences between people, by the
    /// cluster-robust estimator of Liang & Zeger (1986). `person_of` numbers each row's person.
    ///
    /// With few people that estimator can be far too small, so no error is ever narrowed.
    pub fn allow_for_people(
        &self,
        fit: &mut Fit,
        people: usize,
        person_of: impl Fn(usize) -> usize,
    ) -> Result<(), FitError> {
        let (smooth, values) = (self.smooth_places(), fit.values());
        let mut scores = vec![Curvature::gradient_only(smooth.len()); people];
        let add =
            |data: &Dataset, point: &Point| data.add_gradients(point, &person_of, &mut scores);
        self.visit(&values, &self.log_odds(&values)?, &smooth, false, add)?;
        let covariance = self.covariance(&values)?;
        let shifts: Vec<_> = scores.iter().map(|score| &covariance * &score.gradient).collect();
        for (slot, &place) in smooth.iter().enumerate() {
            let shifts: Vec<f64> = shifts.iter().map(|shift| shift[slot]).collect();
            let robust = people as f64 * crate::stats::standard_error(&shifts);
            let error = &mut fit.estimates[place].error;
            *error = error.map(|plain| plain.max(robust));
        }
        Ok(())
    }

    /// The 95% profile-likelihood interval of the parameter at `place`: the values that cost under
    /// 1.92 nats once the other smooth parameters are fitted again. It ends where the search does.
    pub fn profile(&self, fit: &Fit, place: usize) -> Result<[f64; 2], FitError> {
        let (lower, upper) = rayon::join(|| self.end(fit, place, 0), || self.end(fit, place, 1));
        Ok([lower?, upper?])
    }

    fn end(&self, fit: &Fit, place: usize, side: usize) -> Result<f64, FitError> {
        let (estimate, mut others) = (&fit.estimates[place], self.smooth_places());
        others.retain(|&other| other != place);
        let parameter = &estimate.parameter;
        let mut start = fit.values();
        // The root of twice the cost, which is close to linear in the parameter's position.
        let mut root_at = |value: f64| {
            let mut values = self.lapsing(&start, LEAST_STARTING_LAPSE);
            values[place] = value;
            let optimum = minimise(self, self.parameters(), &others, &values)?;
            let root = (2.0 * (optimum.nll - fit.nll)).max(0.0).sqrt();
            if root < Z_95 + 1.0 {
                start = optimum.values;
            }
            Ok::<_, FitError>(root)
        };
        if let Some(steps) = &parameter.steps {
            let mut outward = treads(parameter);
            outward.retain(|&tread| (tread > parameter.value) == (side == 1));
            if side == 0 {
                outward.reverse();
            }
            // The cost need not rise steadily, so the interval runs to the furthest cheap tread.
            let mut furthest = parameter.value;
            let spaced = outward.iter().step_by(outward.len().div_ceil(MOST_TREADS).max(1));
            for (&tread, &next) in spaced.clone().zip(spaced.skip(1).chain(outward.last())) {
                if root_at(tread)? < Z_95 {
                    furthest = if outward.len() > MOST_TREADS { next } else { tread };
                }
            }
            let edge = (steps.partition_point(|&step| step < furthest) + side).checked_sub(1);
            let edge = edge.and_then(|edge| steps.get(edge)).unwrap_or(&parameter.search[side]);
            return Ok(edge.clamp(parameter.search[0], parameter.search[1]));
        }
        let (centre, sign) = (parameter.fraction_of(parameter.value), 2.0 * side as f64 - 1.0);
        let (room, at) =
            ((side as f64 - centre).abs(), |far| parameter.at_fraction(centre + sign * far));
        let (mut inside, mut outside) = ((0.0, 0.0), None);
        let normal = Z_95 * estimate.error.unwrap_or(f64::INFINITY) / parameter.search_width();
        let mut distance = normal.clamp(1e-6, 0.2).min(room);
        for _ in 0..MOST_PROFILE_POINTS {
            let root = if room > 0.0 { root_at(at(distance))? } else { 0.0 };
            if (root - Z_95).abs() < ROOT_TOLERANCE || (root < Z_95 && distance >= room) {
                break;
            }
            if root < Z_95 {
                inside = (distance, root);
            } else {
                outside = Some((distance, root));
            }
            distance = match outside {
                None => (distance * (Z_95 / root).clamp(1.05, 4.0)).min(room),
                Some((far, high)) => {
                    let share = ((Z_95 - inside.1) / (high - inside.1)).clamp(0.15, 0.85);
                    inside.0 + share * (far - inside.0)
                }
            };
        }
        Ok(at(distance))
    }

    /// The negative log likelihood of these trials under a fit to other people's. Only how the
    /// new people use a rating scale is fitted to them.
    pub fn held_out_nll(&self, others: &Problem, fitted: &[f64]) -> Result<f64, FitError> {
        let mut known = others.parameters().to_vec();
        known.iter_mut().zip(fitted).for_each(|(parameter, &value)| parameter.value = value);
        let mut new = self.smooth_places();
        new.retain(|&place| known.iter().all(|it| it.name != self.parameters()[place].name));
        Ok(minimise(self, self.parameters(), &new, &self.values_from(&known))?.nll)
    }
}

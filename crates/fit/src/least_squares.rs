//! Least squares, for fits to summary values such as published PSEs.

use noisy_newton_observer::Parameter;

use crate::FitError;
use crate::optimise::{Curvature, Objective, minimise};

/// The finite-difference step, as a share of a parameter's search range.
const DIFFERENCE_STEP: f64 = 1e-3;

struct Squares<'a, F>(&'a [Parameter], F);

impl<F: Fn(&[f64]) -> Result<Vec<f64>, FitError>> Objective for Squares<'_, F> {
    type Work = Vec<f64>;

    fn resolution(&self) -> f64 {
        0.01
    }

    fn nll(&self, values: &[f64]) -> Result<(f64, Vec<f64>), FitError> {
        let residuals = self.1(values)?;
        Ok((residuals.iter().map(|residual| residual * residual / 2.0).sum(), residuals))
    }

    fn curvature(
        &self,
        values: &[f64],
        residuals: &Vec<f64>,
        free: &[usize],
        _precise: bool,
    ) -> Result<Curvature, FitError> {
        let slopes = |&place: &usize| {
            let (parameter, mut moved) = (&self.0[place], values.to_vec());
            let step = DIFFERENCE_STEP.copysign(0.5 - parameter.fraction_of(values[place]));
            moved[place] = parameter.at_fraction(parameter.fraction_of(values[place]) + step);
            let slope = |(after, before): (f64, &f64)| {
                Some((after - before) / (step * parameter.search_width()))
                    .filter(|slope| slope.is_finite())
            };
            Ok(self.1(&moved)?
                .into_iter()
                .zip(residuals)
                .map(|pair| slope(pair).unwrap_or(0.0))
                .collect())
        };
        let slopes: Vec<Vec<f64>> = free.iter().map(slopes).collect::<Result<_, FitError>>()?;
        let mut curvature = Curvature::zeros(free.len());
        for (index, &residual) in residuals.iter().enumerate() {
            curvature.add(slopes.iter().map(|slopes| slopes[index]).enumerate(), residual, 1.0);
        }
        Ok(curvature)
    }
}

/// The values, from the parameters' own, that minimise the sum of the squared `residuals`. Those
/// should be in units of about one standard error.
pub fn least_squares(
    parameters: &[Parameter],
    residuals: impl Fn(&[f64]) -> Result<Vec<f64>, FitError>,
) -> Result<Vec<f64>, FitError> {
    let free: Vec<usize> = (0..parameters.len()).filter(|&place| parameters[place].free).collect();
    let start: Vec<f64> = parameters.iter().map(|parameter| parameter.value).collect();
    Ok(minimise(&Squares(parameters, residuals), parameters, &free, &start)?.values)
}

//! A model's log likelihood as a function of its free parameters, for other optimisers and samplers.

use noisy_newton_fit::{FitError, Problem};
use noisy_newton_observer::{Model, Parameter};

use crate::fitter::Fitter;
use crate::{Grouping, Session, StudyError, Trials};

/// The log likelihood of all trials, with all participants pooled.
pub struct Likelihood(Problem<'static>);

impl Likelihood {
    /// Joins `model` to the trials. Several groups must share some parameter.
    pub fn new(
        trials: &mut Trials,
        model: &Model,
        grouping: &Grouping,
        session: Session,
    ) -> Result<Self, StudyError> {
        let plan = Grouping { pooled: true, ..grouping.clone() }.plan(trials)?;
        let [sample] = &plan.samples[..] else {
            return Err(StudyError::Request(
                "one likelihood of several groups or tasks needs --share".into(),
            ));
        };
        let fitter =
            Fitter { trials, shared: &grouping.shared, intervals: None, scores: false, session };
        fitter.check(std::slice::from_ref(model))?;
        let problem = fitter.with_problem(&sample.whole, model, |problem, _| {
            match problem.nll_at(&problem.values_from([])) {
                Ok(_) | Err(FitError::Impossible { .. }) => Ok(problem.detached()),
                Err(cause) => Err(cause),
            }
        });
        Ok(Self(problem.map_err(|cause| trials.blame(model, cause))?))
    }

    /// The free parameters, in the order in which values are given.
    pub fn parameters(&self) -> impl Iterator<Item = &Parameter> {
        self.0.parameters().iter().filter(|parameter| parameter.free)
    }

    fn all_values(&self, free: &[f64]) -> Result<Vec<f64>, StudyError> {
        let count = self.parameters().count();
        if free.len() != count {
            return Err(StudyError::Request(format!(
                "{count} values are needed, but {} were given",
                free.len()
            )));
        }
        let set = |(it, &value): (&Parameter, _)| {
            Ok(Parameter { value: it.validate(value)?, ..it.clone() })
        };
        let given = self.parameters().zip(free).map(set).collect::<Result<Vec<_>, StudyError>>()?;
        Ok(self.0.values_from(&given))
    }

    /// The log likelihood, which is −∞ if some answer has no chance.
    pub fn at(&self, free: &[f64]) -> Result<f64, StudyError> {
        match self.0.nll_at(&self.all_values(free)?) {
            Err(FitError::Impossible { .. }) => Ok(f64::NEG_INFINITY),
            nll => Ok(-nll.map_err(failed)?),
        }
    }

    /// Its slope in each free parameter, which is zero for a stepped one.
    pub fn gradient(&self, free: &[f64]) -> Result<Vec<f64>, StudyError> {
        let slopes = self.0.gradient_at(&self.all_values(free)?).map_err(failed)?;
        Ok(slopes
            .iter()
            .zip(self.0.parameters())
            .filter(|(_, it)| it.free)
            .map(|(slope, _)| -slope)
            .collect())
    }
}

fn failed(cause: FitError) -> StudyError {
    StudyError::Request(cause.to_string())
}

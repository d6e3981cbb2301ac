//! Fits of small observers whose maxima are known in closed form.

use noisy_newton_fit::{Dataset, Fit, FitError, Problem, Standing, Tally};
use noisy_newton_observer::probability::logit;
use noisy_newton_observer::{
    Declined, Description, Model, ModelError, Observer, Outcome, Parameter, Prediction, Predictor,
    Setup, Stimulus, Task, Values,
};

/// An observer that looks only at the gap.
struct Toy(Vec<Parameter>, fn(f64, Values) -> Outcome);

impl Observer for Toy {
    fn describe(&self, _task: Task) -> Description {
        Description::new("toy", "", &[Task::Mass])
    }

    fn prepare(&self, _setup: &Setup) -> Result<Predictor, ModelError> {
        let answer = self.1;
        Ok(Predictor::new(self.0.clone(), move |stimuli, values| {
            Ok(stimuli.iter().map(|s| answer(s.gap, values)).collect())
        }))
    }
}

fn fit(model: &Model, yeses: &[f64]) -> Result<Fit, FitError> {
    let trial = |(row, &yes): (usize, &f64)| {
        (row, Stimulus { gap: row as f64, ..Stimulus::default() }, Tally { yes, trials: 100.0 })
    };
    Problem::new(model, &Dataset::of_choices(Task::Mass, yeses.iter().enumerate().map(trial)), 1)?
        .fit()
}

fn positive(name: &str) -> Parameter {
    Parameter::log(name, "", 1.0, [0.1, 10.0])
}

fn certain_above(threshold: Parameter) -> Model {
    Model::new(Toy(vec![threshold], |gap, values| {
        Ok(Prediction::new(logit((gap > values["threshold"]).into())))
    }))
}

#[test]
fn a_constant_is_fitted_to_the_mean_or_to_its_bound() {
    let model = Model::new(Toy(vec![positive("odds")], |_, values| {
        Ok(Prediction::new(values["odds"].ln()))
    }))
    .with("lapse", 0);
    let inside = fit(&model, &[70.0, 80.0]).unwrap();
    assert!(inside.converged && (inside.values()[0] - 3.0).abs() < 0.02);
    assert!(
        (inside.aic() - 2.0 * (Tally { yes: 150.0, trials: 200.0 }.least_nll() + 1.0)).abs() < 1e-3
    );
    let outside = fit(&model, &[99.0]).unwrap();
    assert_eq!((outside.values()[0], outside.estimates[0].standing), (10.0, Standing::AtBound));
}

#[test]
fn a_ridge_is_not_identified() {
    let product = Toy(vec![positive("a"), positive("b")], |_, values| {
        Ok(Prediction::new((values["a"] * values["b"]).ln()))
    });
    let result = fit(&Model::new(product).with("lapse", 0), &[70.0]).unwrap();
    assert!(
        result.estimates[..2].iter().all(|estimate| estimate.standing == Standing::NotIdentified)
    );
}

#[test]
fn the_best_of_many_steps_is_found() {
    let threshold =
        Parameter::linear("threshold", "", 0.0, [0.0, 3000.0]).stepped((0..3000).map(f64::from));
    let yeses: Vec<f64> = (0..3000).map(|gap| if gap > 1234 { 90.0 } else { 10.0 }).collect();
    let values = fit(&certain_above(threshold), &yeses).unwrap().values();
    assert!((values[0] - 1234.5).abs() < 1e-6 && (values[1] - 0.2).abs() < 1e-4, "{values:?}");
}

#[test]
fn a_trial_that_cannot_be_scored_is_named() {
    let certain = certain_above(positive("threshold").fixed());
    assert!(fit(&certain, &[0.0, 0.0, 99.0]).unwrap().nll.is_finite());
    assert_eq!(
        fit(&certain.with("lapse", 0), &[0.0, 0.0, 99.0]),
        Err(FitError::Impossible { row: 2 })
    );
    let blind =
        Toy(
            vec![],
            |gap, _| if gap == 1.0 { Err(Declined::OCCLUDED) } else { Ok(Prediction::new(0.0)) },
        );
    assert_eq!(fit(&Model::new(blind), &[1.0, 2.0]).unwrap_err().row(), Some(1));
}

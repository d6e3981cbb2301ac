//! Errors, intervals and shared parameters for a coin, whose answers are known in closed form.

use noisy_newton_fit::stats::{Z_95, standard_error};
use noisy_newton_fit::{Dataset, Problem, Tally};
use noisy_newton_observer::{
    Description, Model, ModelError, Observer, Parameter, Prediction, Predictor, Setup, Stimulus,
    Task,
};

struct Coin;

impl Observer for Coin {
    fn describe(&self, _task: Task) -> Description {
        Description::new("coin", "", &Task::ALL)
    }

    fn prepare(&self, _setup: &Setup) -> Result<Predictor, ModelError> {
        Ok(Predictor::new(
            vec![Parameter::log("odds", "", 1.0, [0.01, 100.0])],
            |stimuli, values| Ok(vec![Ok(Prediction::new(values["odds"].ln())); stimuli.len()]),
        ))
    }
}

fn coin() -> Model {
    Model::new(Coin).with("lapse", 0)
}

fn tosses(yes: f64, trials: f64) -> Dataset {
    Dataset::of_choices(Task::Mass, [(0, Stimulus::default(), Tally { yes, trials })].into_iter())
}

#[test]
fn the_error_profile_and_gradient_are_the_binomial_ones() {
    let (data, tally) = (tosses(16.0, 20.0), Tally { yes: 16.0, trials: 20.0 });
    let problem = Problem::new(&coin(), &data, 1).unwrap();
    let fit = problem.fit().unwrap();
    assert!((fit.estimates[0].error.unwrap() - (1.0 / 16.0 + 0.25f64).sqrt()).abs() < 5e-3);
    for odds in problem.profile(&fit, 0).unwrap() {
        let cost = tally.nll([odds, 1.0].map(|it| it / (1.0 + odds))) - tally.least_nll();
        assert!(((2.0 * cost).sqrt() - Z_95).abs() < 0.03, "{odds}");
    }
    let slope = problem.gradient_at(&[2.0, 0.0]).unwrap()[0];
    assert!((slope - (20.0 / 3.0 - 16.0 / 2.0)).abs() < 1e-5);
}

#[test]
fn a_pooled_error_is_that_of_the_mean_over_people() {
    let shares = [0.2, 0.4, 0.5, 0.6, 0.8];
    let row = |person: usize| {
        (person, Stimulus::default(), Tally { yes: 100.0 * shares[person], trials: 100.0 })
    };
    let data = Dataset::of_choices(Task::Mass, (0..5).map(row));
    let problem = Problem::new(&coin(), &data, 1).unwrap();
    let mut fit = problem.fit().unwrap();
    problem.allow_for_people(&mut fit, 5, |row| row).unwrap();
    // At one half, the log-odds change four times as fast as the probability.
    assert!((fit.estimates[0].error.unwrap() - 4.0 * standard_error(&shares)).abs() < 1e-3);
}

#[test]
fn a_shared_parameter_is_fitted_to_all_groups_and_counted_once() {
    let data = [tosses(20.0, 100.0), tosses(80.0, 100.0)];
    let fit = |shared: &[String]| {
        Problem::joint([("a", coin(), &data[0]), ("b", coin(), &data[1])], shared, 1)
            .unwrap()
            .fit()
            .unwrap()
    };
    let (apart, together) = (fit(&[]), fit(&["odds".into()]));
    assert_eq!((apart.parameters(), together.parameters()), (2, 1));
    assert_eq!(apart.estimates[2].parameter.name, "odds[b]");
    assert!((apart.values()[2] - 4.0).abs() < 0.05 && (together.values()[0] - 1.0).abs() < 0.01);
    assert!((together.nll - data[0].chance_nll() * 2.0).abs() < 1e-3);
    assert!((apart.nll - data[0].saturated().0 * 2.0).abs() < 1e-3);
}

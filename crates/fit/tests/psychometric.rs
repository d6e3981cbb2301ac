//! Psychometric fits against closed forms, and on the data sets that have no answer.

use noisy_newton_fit::Tally;
use noisy_newton_fit::psychometric::{CurveFit, Family, Levels, Sigmoid, Status, fit};
use noisy_newton_observer::probability::{logistic, normal_cdf};
use noisy_newton_observer::stream;
use rand::RngExt;

const NO_LAPSE: Family = Family { lapse: [0.0; 2], ..ANY_LAPSE };
const ANY_LAPSE: Family = Family { sigmoid: Sigmoid::Normal, two_choice: false, lapse: [0.0, 0.5] };

fn out_of_ten(yeses: [u8; 5], lapse: Family) -> CurveFit {
    let levels =
        (-2..).zip(yeses).map(|(x, yes)| (f64::from(x), Tally { yes: yes.into(), trials: 10.0 }));
    fit(&levels.collect(), lapse).unwrap()
}

#[test]
fn exact_proportions_give_back_their_curve() {
    for (location, scale, lapse) in [(120.0, 45.0, 0.1), (-30.0, -80.0, 0.0), (350.0, 150.0, 0.3)] {
        let p = |x: f64| lapse / 2.0 + (1.0 - lapse) * normal_cdf((x - location) / scale);
        let levels = (-6..=6)
            .map(|n| f64::from(n) * 50.0)
            .map(|x| (x, Tally { yes: 1e3 * p(x), trials: 1e3 }));
        let result = fit(&levels.collect(), ANY_LAPSE).unwrap();
        let curve = result.curve.unwrap();
        assert!(
            (curve.location - location).abs() < 0.01 && (curve.scale - scale).abs() < 0.01,
            "{result:?}"
        );
        assert!((curve.lapse - lapse).abs() < 1e-4);
        assert_eq!(
            result.status,
            if location > 300.0 { Status::Extrapolated } else { Status::Converged }
        );
    }
}

#[test]
fn steps_and_constants_have_no_estimate() {
    for lapse in [NO_LAPSE, ANY_LAPSE] {
        let cases = [
            ([0, 0, 0, 10, 10], Status::Step),
            ([0, 0, 4, 10, 10], Status::Step),
            ([10, 10, 3, 0, 0], Status::Step),
            ([10; 5], Status::Flat),
            ([5; 5], Status::Flat),
        ];
        for (yeses, status) in cases {
            let result = out_of_ten(yeses, lapse);
            assert_eq!((result.status, result.curve), (status, None), "{yeses:?}");
        }
    }
    assert_eq!(out_of_ten([1, 1, 1, 9, 9], ANY_LAPSE).status, Status::Step);
}

#[test]
fn a_falling_curve_has_a_negative_scale() {
    let curve = out_of_ten([10, 8, 5, 2, 0], NO_LAPSE).curve.unwrap();
    assert!(curve.scale < 0.0 && curve.location.abs() < 1e-6);
}

#[test]
fn one_answer_at_each_of_many_levels_needs_no_start() {
    let mut rng = stream(1, "levels");
    let answer =
        |x: f64| (x, Tally::expected(rng.random_bool(normal_cdf((x - 0.004) / 0.001)).into()));
    let levels: Levels = (0..200).map(|n| f64::from(n) * 5e-5).map(answer).collect();
    let curve = fit(&levels, ANY_LAPSE).unwrap().curve.unwrap();
    assert!((curve.location - 0.004).abs() < 5e-4 && (curve.scale - 0.001).abs() < 6e-4);
}

#[test]
fn crossings_and_slopes_of_a_straight_line() {
    let levels: Levels = [(0.0, 0.2), (1.0, 0.4), (3.0, 0.8)]
        .map(|(x, p)| (x, Tally::expected(p)))
        .into_iter()
        .collect();
    assert!(
        (levels.crossing().unwrap() - 1.5).abs() < 1e-12 && (levels.slope() - 0.2).abs() < 1e-12
    );
}

#[test]
fn a_logistic_two_choice_curve_gives_back_its_thresholds() {
    let family = Family { sigmoid: Sigmoid::Logistic, two_choice: true, ..ANY_LAPSE };
    let p = |x: f64| 0.5 + 0.47 * logistic((x - 3.0) / 0.8);
    let levels = (0..10).map(f64::from).map(|x| (x, Tally { yes: 1e3 * p(x), trials: 1e3 }));
    let curve = fit(&levels.collect(), family).unwrap().curve.unwrap();
    assert!((curve.lapse - 0.06).abs() < 1e-4 && (curve.scale - 0.8).abs() < 1e-3);
    assert!((p(curve.threshold(family, 0.8).unwrap()) - 0.8).abs() < 1e-5);
    assert_eq!([0.5, 0.98].map(|p| curve.threshold(family, p)), [None; 2]);
    assert_eq!(out_of_ten([4, 5, 5, 10, 10], family).status, Status::Step);
    assert_eq!(out_of_ten([2, 3, 2, 4, 3], family).status, Status::Flat);
}

//! The statistics against pingouin, statsmodels and SciPy, on the same made-up numbers.

use noisy_newton_fit::stats::{
    AnovaError, Correlation, Effect, Factor, PairedT, Subject, anova, holm, mean,
};

/// Subject `s` in cell `c` of a 2 × 3 design.
fn value(s: usize, c: usize) -> f64 {
    let scatter = ((s * s * 7 + c * c * 3 + s * c * 5 + s * 3) % 17) as f64 / 4.0;
    scatter
        + 0.6 * (c / 3) as f64
        + 0.3 * (c % 3 * (s % 2)) as f64
        + 0.08 * (c * (s * s % 5)) as f64
}

/// Subject `s` at level `b` of the second factor.
fn marginal(s: usize, b: usize) -> f64 {
    (value(s, b) + value(s, b + 3)) / 2.0
}

fn run(
    within: &[(&str, usize)],
    between: &[(&str, usize)],
    cells: impl Fn(usize) -> Vec<f64>,
) -> Result<Vec<Effect>, AnovaError> {
    let factors = |list: &[(&str, usize)]| -> Vec<Factor> {
        list.iter().map(|&(name, levels)| (name.into(), levels)).collect()
    };
    let subject = |s: usize| Subject {
        levels: between.iter().map(|(_, levels)| s % levels).collect(),
        cells: cells(s),
    };
    anova(&factors(within), &factors(between), &(0..14).map(subject).collect::<Vec<_>>())
}

#[track_caller]
fn assert_close<const N: usize>(computed: [f64; N], expected: [f64; N]) {
    assert!(computed.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-6), "{computed:?}");
}

#[test]
fn repeated_measures_match_pingouin() {
    let effects =
        run(&[("a", 2), ("b", 3)], &[], |s| (0..6).map(|c| value(s, c)).collect()).unwrap();
    let expected = [
        ("a", [9.418_458_54, 0.008_966_94, 0.008_966_94, 0.088_310_59, 1.0, 1.0]),
        ("b", [1.571_092_91, 0.226_916_42, 0.229_367_18, 0.047_542_81, 0.900_349_85, 0.494_709_44]),
        (
            "a × b",
            [0.506_805_07, 0.608_246_14, 0.592_627_44, 0.012_543_46, 0.914_634_15, 0.555_502_34],
        ),
    ];
    for (effect, (name, values)) in effects.iter().zip(expected) {
        let (test, epsilon) = (effect.univariate, effect.greenhouse_geisser);
        assert_eq!(effect.name, name);
        assert_close(
            [
                test.f,
                test.p(),
                test.corrected_p(epsilon),
                effect.generalised_eta_squared,
                epsilon,
                effect.mauchly_p.unwrap_or(1.0),
            ],
            values,
        );
    }
    assert_eq!((effects[2].univariate.df, effects[1].huynh_feldt), ([2.0, 26.0], 1.0));
}

#[test]
fn a_mixed_design_matches_pingouin() {
    let effects =
        run(&[("b", 3)], &[("g", 2)], |s| (0..3).map(|b| marginal(s, b)).collect()).unwrap();
    let expected = [
        [6.473_521_99, 0.025_733_49, 0.350_421_65],
        [1.617_784_99, 0.219_228_63, 0.118_799_42],
        [1.386_353_31, 0.269_294_54, 0.103_564_67],
    ];
    for (test, values) in effects.iter().map(|effect| effect.univariate).zip(expected) {
        assert_close([test.f, test.p(), test.partial_eta_squared()], values);
    }
}

#[test]
fn unbalanced_and_multivariate_tests_match_statsmodels() {
    let effects =
        run(&[("b", 3)], &[("h", 3)], |s| (0..3).map(|b| marginal(s, b)).collect()).unwrap();
    let [main, interaction] = [1, 2].map(|index| effects[index].multivariate.unwrap());
    assert_close(
        [main.f, main.df[0], main.df[1], main.p()],
        [1.691_181_05, 2.0, 10.0, 0.232_989_37],
    );
    assert_close([interaction.f, interaction.df[0], interaction.df[1]], [1.056_023_55, 4.0, 22.0]);

    let effects =
        run(&[], &[("h", 3), ("g", 2)], |s| vec![mean(&[0, 1, 2].map(|b| marginal(s, b)))])
            .unwrap();
    assert_close(
        [0, 1, 2].map(|index| effects[index].univariate.f),
        [0.481_464_98, 5.402_725_53, 0.703_985_29],
    );
}

#[test]
fn paired_t_and_correlation_match_scipy() {
    let [first, last] = [0, 2].map(|b| (0..14).map(|s| marginal(s, b)).collect::<Vec<_>>());
    let test = PairedT::of(&last.iter().zip(&first).map(|(a, b)| a - b).collect::<Vec<_>>());
    assert_close(
        [test.t, test.p, test.interval[0], test.interval[1]],
        [1.540_485_91, 0.147_423_61, -0.282_825_71, 1.688_539_99],
    );
    let correlation = Correlation::of(&first, &last);
    let [lo, hi] = correlation.interval();
    assert_close(
        [correlation.r, correlation.p(), lo, hi],
        [-0.348_328_87, 0.222_276_78, -0.741_809_91, 0.223_569_98],
    );
    assert_close(correlation.interval_of_square(), [0.0, lo * lo]);
    assert_close(holm(&[0.04, 0.01, 0.03]).try_into().unwrap(), [0.06, 0.03, 0.06]);
}

#[test]
fn designs_without_an_answer_are_refused() {
    assert_eq!(run(&[("a", 1)], &[], |_| vec![0.0]), Err(AnovaError::OneLevel("a".into())));
    assert_eq!(run(&[("a", 2)], &[], |_| vec![0.0, f64::NAN]), Err(AnovaError::Incomplete));
    assert_eq!(
        run(&[], &[("g", 2), ("h", 2)], |s| vec![s as f64]),
        Err(AnovaError::TooFewSubjects)
    );
}

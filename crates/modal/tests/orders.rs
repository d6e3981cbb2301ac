//! The engine on contexts that it has never seen, against orders worked by hand and against sampling.

use noisy_newton_modal::{Analysis, Context, ModalError, Order, presence_after_examples};
use noisy_newton_observer::{Stream, stream};
use rand::RngExt;
use rayon::prelude::*;

/// A context over x, y, z and t from −1 to 1, whose modes start on line 4.
fn context(modes: &[&str], feature: &str, property: &str) -> Result<Context, ModalError> {
    let list = |constraints: &str| {
        format!("{:?}", constraints.split(';').filter(|text| !text.is_empty()).collect::<Vec<_>>())
    };
    let modes: String = modes
        .iter()
        .enumerate()
        .map(|(n, mode)| format!("{{ name = 'm{n}', holds = {} }},\n", list(mode)))
        .collect();
    let variables = "variables = { x = [-1, 1], y = [-1, 1], z = [-1, 1], t = [-1, 1] }";
    Context::parse(
        "c.toml",
        &format!(
            "format = 1\ntitle = ''\nmode = [\n{modes}]\nfeature.f.holds = {}\nproperty.p.holds = {}\n{variables}",
            list(feature),
            list(property)
        ),
    )
}

fn analyse(modes: &[&str], feature: &str, property: &str) -> Result<Analysis, ModalError> {
    let context = context(modes, feature, property)?;
    context.analyse(&context.questions()[0], 1)
}

#[test]
fn orders_worked_by_hand() {
    let infinity = f64::INFINITY;
    let cases: [(&[&str], &str, &str, [f64; 2]); 9] = [
        // A redundant constraint adds nothing, and a finer one takes the place of a coarser.
        (&[""], "x = 0;y = 0;x + y = 0", "z = 0", [1.0, 1.0]),
        (&["", "x = 0"], "x = 0 within eps^2;x + y = 0;y = 0", "x = 0 within eps^3", [0.0, -2.0]),
        (&[""], "x = 0 within eps^0.5", "x = 0 within eps^2", [2.0, 1.5]),
        // A sphere meets a plane in a circle, and misses another.
        (
            &["", "x^2 + y^2 + z^2 = 0.5"],
            "z = 0.3;x^2 + y^2 = 0.41",
            "x^2 + y^2 + z^2 = 0.5",
            [0.0, -1.0],
        ),
        (&["", "x^2 + y^2 + z^2 = 0.5"], "z = 0.9", "x^2 + y^2 + z^2 = 0.5", [0.0, infinity]),
        // A bound can cut the tube around an equality, or rule a mode out.
        (&["x >= 0"], "x = 0", "y > 0", [0.0, 0.0]),
        (&["x = 0", "x > 0"], "x > 0;y = 0", "x = 0", [0.0, 1.0]),
        (&["x = y", "x < 0;y > 0"], "x - y < -0.5", "x < y", [0.0, -infinity]),
        // The lowest order over the branches of a zero set wins.
        (&["", "x * y = 0"], "x = 0;z = 0.5", "x = 0", [0.0, -1.0]),
    ];
    for (modes, feature, property, expected) in cases {
        let ratios = analyse(modes, feature, property).unwrap().ratios();
        assert_eq!(
            [ratios.prior, ratios.posterior],
            expected.map(Order),
            "{modes:?} {feature} {property}"
        );
    }
}

#[test]
fn bad_contexts_are_refused_at_their_line() {
    let cases: [(&[&str], &str, usize, &str); 9] = [
        (&["", "x = 0;x = 0.5"], "y = 0", 5, "contradictory"),
        (&["x > 0;x < 0"], "y = 0", 4, "contradictory"),
        (&["x = 2"], "y = 0", 4, "contradictory"),
        (&[""], "x^2 = 0", 6, "singular"),
        (&[""], "x^2 + y^2 = 0", 6, "singular"),
        (&["y = x^2"], "y = 0", 6, "singular"),
        (&["x > 0;y > 0"], "x + y = 0", 4, "only touch"),
        (&["x = 0"], "x = 0.5", 6, "no mode can show"),
        (&[""], "x = w", 6, "'w' is not a variable"),
    ];
    for (modes, feature, line, problem) in cases {
        let error = analyse(modes, feature, "z = 0").unwrap_err();
        assert!(
            error.line == line && error.problem.contains(problem),
            "{modes:?} {feature}: {error}"
        );
    }
    assert_eq!(Context::parse("c.toml", "format = 1\ntitle = 3").unwrap_err().line, 2);
}

/// Some constraints from a pool, with a resolution if `resolved`.
fn some_of(pool: &[String], most: usize, resolved: bool, rng: &mut Stream) -> String {
    let one = |_| {
        let resolution = if resolved {
            [" within eps", " within eps", " within eps^2"][rng.random_range(0..3)]
        } else {
            ""
        };
        format!("{} = 0{resolution}", pool[rng.random_range(0..pool.len())])
    };
    (0..most).map(one).collect::<Vec<_>>().join(";")
}

#[test]
fn sampled_slopes_agree_with_the_orders_on_random_contexts() {
    let agreed = (0..60).into_par_iter().filter(|case| {
        let mut rng = stream(1, &format!("context {case}"));
        // Bent coordinates, and sums of them, so that ranks are often deficient.
        let bend = |n: usize| {
            format!(
                "({} + {:.2} * sin({}) - {:.2})",
                ["x", "y", "z", "t"][n],
                rng.random_range(-0.3..0.3),
                ["y", "z", "t", "x"][n],
                rng.random_range(-0.3..0.3)
            )
        };
        let mut pool: Vec<String> = (0..4).map(bend).collect();
        pool.extend([format!("{} + {}", pool[0], pool[1]), format!("{} - {}", pool[1], pool[2])]);
        let counts: [usize; 4] = std::array::from_fn(|_| rng.random_range(1..4));
        let [first, second, feature, property] =
            [0, 1, 2, 3].map(|n| some_of(&pool, counts[n], n > 1, &mut rng));
        let context = context(&["", &first, &second][..1 + case % 3], &feature, &property).unwrap();
        let exact = context.analyse(&context.questions()[0], 1).unwrap().ratios();
        let measured = context.measure(&context.questions()[0], &[1e-3, 1e-4], 1).unwrap().slopes();
        for (order, slope) in [
            (exact.prior, measured.prior),
            (exact.likelihood, measured.likelihood),
            (exact.posterior, measured.posterior),
        ] {
            assert!(
                order.0 == slope || (order.0 - slope).abs() < 0.1,
                "{first} | {second} | {feature} | {property}: {exact:?} {measured:?}"
            );
        }
        exact.posterior.0.is_finite()
    });
    assert!(agreed.count() > 40);
}

#[test]
fn sampled_probabilities_match_closed_forms() {
    // The band about a circle has the area 2πε in a square of area 4.
    let ring = context(&[""], "z = 0", "x^2 + y^2 = 0.5;x > 0.6").unwrap();
    let arc = 2.0 * (0.6 / 0.5f64.sqrt()).acos();
    let prior = ring.measure(&ring.questions()[0], &[1e-3], 1).unwrap().ratios[0].prior;
    assert!((prior / (arc * 1e-3 / 4.0) - 1.0).abs() < 0.2, "{prior}");
    let mixed = context(&["x = 0", ""], "x = 0;y = 0", "x = 0").unwrap();
    let measured = mixed.measure(&mixed.questions()[0], &[1e-3], 1).unwrap();
    assert!((measured.features[1].1[0] / 1e-6 - 1.0).abs() < 0.15, "{measured:?}");
    // The odds are (1 + ε) / (1 − ε), and the sampler's 150 draws resolve 1 − ε to about 1%.
    assert!((measured.ratios[0].prior - 1.002).abs() < 0.01, "{measured:?}");
}

#[test]
fn one_example_reveals_a_mode_and_an_uninformative_one_does_not() {
    assert!((presence_after_examples(1.0, 1e-3, 1) - 1001.0 / 1003.0).abs() < 1e-12);
    assert_eq!(
        [presence_after_examples(0.2, 0.2, 5), presence_after_examples(1.0, 1e-3, 0)],
        [0.5; 2]
    );
}

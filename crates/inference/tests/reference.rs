//! Quadrature against `posterior.csv`, which an independent integrator in Python produced.

use noisy_newton_inference::{Beliefs, Posterior, Seen, Unresolved};
use rayon::prelude::*;

fn check_rows(every: usize, integrate: fn(&Beliefs, &Seen) -> Result<Posterior, Unresolved>) {
    let rows: Vec<_> = include_str!("posterior.csv").lines().skip(1).step_by(every).collect();
    assert!(rows.len() * every > 290);
    rows.par_iter().for_each(|row| {
        let fields: Vec<_> = row.split(',').collect();
        let number = |column: usize| fields[column].parse::<f64>().unwrap();
        let beliefs = Beliefs::appendix_a(number(1), number(2), number(3), number(4)).unwrap();
        let seen = std::array::from_fn(|j| (j >= 2 || fields[9] == "none").then(|| number(5 + j)));
        let free = integrate(&beliefs, &seen).unwrap();
        let equal = integrate(&beliefs.with_equal_masses(), &seen).unwrap();
        assert!((free.p_heavier() - number(10)).abs() < 1e-4, "{row}");
        for (computed, expected) in [(free, number(11)), (equal, number(12))] {
            assert!((computed.log_evidence() - expected).abs() < 1e-3, "{row}");
        }
    });
}

#[test]
fn every_row_is_within_tolerance() {
    check_rows(1, Beliefs::posterior);
}

#[test]
fn the_nested_rule_alone_is_within_tolerance() {
    check_rows(7, Beliefs::posterior_by_nested_rule);
}

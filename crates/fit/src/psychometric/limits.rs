//! The limits of a psychometric curve as its parameters go to infinity: constants and steps.
//!
//! If one of them fits as well as the best curve found, no finite estimate exists.

use super::Levels;
use crate::Tally;

/// The nll of a tally at its own proportion, or as near to that as lapses allow.
fn best_within(tally: Tally, lapse: f64) -> f64 {
    let p = tally.proportion().max(lapse / 2.0).min(1.0 - lapse / 2.0);
    tally.nll([p, 1.0 - p])
}

pub fn best_constant(levels: &Levels, [least_lapse, _]: [f64; 2]) -> f64 {
    best_within(levels.total(), least_lapse)
}

/// The least nll of a step up or down. A level on the step itself may have any probability.
pub fn best_step(levels: &Levels, [least_lapse, most_lapse]: [f64; 2]) -> f64 {
    let mut least = f64::INFINITY;
    for rising in [true, false] {
        let upward = |tally: Tally| if rising { tally } else { tally.reversed() };
        // The answers that contradict the step, which only lapses can explain.
        let mut contrary = upward(levels.total()).reversed();
        for (_, tally) in levels.iter() {
            let on_step = upward(tally);
            let others = Tally {
                yes: (contrary.yes - on_step.reversed().yes).max(0.0),
                trials: contrary.trials - on_step.trials,
            };
            contrary.yes = others.yes + on_step.yes;
            for rate in [others.proportion(), contrary.proportion()] {
                let lapse = (2.0 * rate).max(least_lapse).min(most_lapse);
                least = least.min(
                    others.nll([lapse / 2.0, 1.0 - lapse / 2.0]) + best_within(on_step, lapse),
                );
            }
        }
    }
    least
}

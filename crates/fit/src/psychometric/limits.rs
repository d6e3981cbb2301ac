//! The limits of a psychometric curve as its parameters go to infinity: constants and steps.
//!
//! If one of them fits as well as the best curve found, no finite estimate exists.

use super::{Family, Levels};
use crate::Tally;

/// The nll of a tally at its own proportion, or as near to that as a curve can come.
fn best_within(tally: Tally, family: Family, lapse: f64) -> f64 {
    let p = tally.proportion().max(family.floor()).max(lapse / 2.0).min(1.0 - lapse / 2.0);
    tally.nll([p, 1.0 - p])
}

pub fn best_constant(levels: &Levels, family: Family) -> f64 {
    best_within(levels.total(), family, family.lapse[0])
}

/// The least nll of a step up or down. A level on the step itself may have any probability.
pub fn best_step(levels: &Levels, family: Family) -> f64 {
    let (mut least, mut before) = (f64::INFINITY, Tally::default());
    let total = levels.total();
    for (_, on_step) in levels.iter() {
        let after = Tally {
            yes: (total.yes - before.yes - on_step.yes).max(0.0),
            trials: total.trials - before.trials - on_step.trials,
        };
        for (low, high) in [(before, after), (after, before)] {
            // Only lapses explain a no on the high side or, without a floor, a yes on the low side.
            let mut contrary = high.reversed();
            let mut guessed = low.nll([0.5; 2]);
            if !family.two_choice {
                (contrary, guessed) = ([contrary, low].into_iter().sum(), 0.0);
            }
            for joined in [Tally::default(), on_step, on_step.reversed()] {
                let rate = [contrary, joined].into_iter().sum::<Tally>().proportion();
                let lapse = (2.0 * rate).max(family.lapse[0]).min(family.lapse[1]);
                let sides = guessed + contrary.nll([lapse / 2.0, 1.0 - lapse / 2.0]);
                least = least.min(sides + best_within(on_step, family, lapse));
            }
        }
        before += on_step;
    }
    least
}

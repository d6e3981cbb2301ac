//! The general rule: adaptive integrals over μ, e, Δ and c, each inside the one before.
//!
//! Here c is the velocity of the centre of mass and Δ = u_a − u_b. Given μ and e, equations 1 and 2
//! make every velocity c plus a multiple of Δ, so the only limits are the priors' own and Δ > 0.
//! An atom in a prior removes its integral.

use noisy_newton_perception::math::log_add;
use noisy_newton_perception::{Component, Interval};
use noisy_newton_physics::Collision;

use super::line::{self, NODES, Nodes};
use super::peak::Peak;
use super::term::{Term, support};
use super::{Unresolved, VelocitySum};
use crate::Posterior;

/// What is this far below the peak in log density is left out.
const SLACK: f64 = 16.0;
/// An inner integral this far below its largest neighbour needs only the neighbour's accuracy.
const LOG_MINOR: f64 = -2.0;

type LogIntegral = Result<f64, Unresolved>;

/// The integral; or, given a `slice`, its density where a sum of velocities has that value.
pub fn integrate(
    term: &Term,
    peak: &Peak,
    slice: Option<(VelocitySum, f64)>,
) -> Result<Posterior, Unresolved> {
    let nested =
        Nested { term, windows: term.windows(peak.drop + peak.prior_drop + SLACK, 0.0), slice };
    if !nested.windows.iter().all(|window| window.width().is_finite()) {
        return Err(Unresolved);
    }
    match term.mass_share {
        Component::Atom(mu) => {
            let whole = nested.over_restitution(*mu, f64::NEG_INFINITY)?;
            let heavier: f64 = if *mu == 0.5 { 0.5 } else { f64::from(*mu > 0.5) };
            Ok(Posterior {
                log_heavier: whole + heavier.ln(),
                log_lighter: whole + (1.0 - heavier).ln(),
            })
        }
        Component::Density(density) => {
            let (gained, lost) = (nested.difference(3, 1), nested.difference(0, 2));
            let odds_against = lost.over(gained);
            let likely =
                Interval::new(1.0 / (1.0 + odds_against.hi), 1.0 / (1.0 + odds_against.lo));
            let half = |lo, hi| {
                let range =
                    support(term.mass_share).intersect(likely).intersect(Interval::new(lo, hi));
                outer_integral(range, f64::NEG_INFINITY, |mu, log_floor| {
                    weighted(density.log_density(mu), log_floor, |floor| {
                        nested.over_restitution(mu, floor)
                    })
                })
            };
            Ok(Posterior { log_heavier: half(0.5, 1.0)?, log_lighter: half(0.0, 0.5)? })
        }
    }
}

/// Integrates a function that is itself an integral, telling each how much accuracy matters.
fn outer_integral(
    range: Interval,
    log_floor: f64,
    inner: impl Fn(f64, f64) -> LogIntegral,
) -> LogIntegral {
    let mut inner_floor = log_floor - range.width().ln();
    line::integrate(range, log_floor, |xs| {
        let mut logs = [0.0; NODES];
        // From the middle outward, so that the floor rises early.
        for index in (0..NODES / 2).flat_map(|n| [NODES / 2 + n, NODES / 2 - 1 - n]) {
            logs[index] = inner(xs[index], inner_floor)?;
            let share = (xs[NODES - 1] - xs[0]) / range.width();
            inner_floor = inner_floor.max(logs[index] + LOG_MINOR + share.ln());
        }
        Ok(logs)
    })
}

fn weighted(
    log_weight: f64,
    log_floor: f64,
    integral: impl FnOnce(f64) -> LogIntegral,
) -> LogIntegral {
    Ok(log_weight + integral(log_floor - log_weight)?)
}

struct Nested<'a> {
    term: &'a Term<'a>,
    windows: [Interval; 4],
    slice: Option<(VelocitySum, f64)>,
}

/// A condition c + `slope` Δ = `value`.
#[derive(Clone, Copy)]
struct Pin {
    slope: f64,
    value: f64,
}

impl Nested<'_> {
    /// The range of one velocity less another, where Newton's laws keep that from being negative.
    fn difference(&self, greater: usize, lesser: usize) -> Interval {
        (self.windows[greater] - self.windows[lesser]).intersect(Interval::POSITIVE)
    }

    fn over_restitution(&self, mu: f64, log_floor: f64) -> LogIntegral {
        let density = match self.term.restitution {
            Component::Atom(e) => return self.over_closing_speed(mu, *e, log_floor),
            Component::Density(density) => density,
        };
        let parting = self.difference(3, 2);
        let exchanged = Interval::POSITIVE
            .intersect(self.difference(3, 1).scaled(1.0 / mu))
            .intersect(self.difference(0, 2).scaled(1.0 / (1.0 - mu)));
        let closing = self.difference(0, 1).intersect(exchanged - parting);
        if closing.lo > closing.hi || parting.hi <= 0.0 {
            return Ok(f64::NEG_INFINITY);
        }
        let range = support(self.term.restitution)
            .intersect(parting.over(closing))
            .intersect(exchanged.over(closing) + -1.0);
        // If Δ may be far larger than δ, the integrand falls as 1/e over decades. The variable
        // y, with e = knee sinh(y), flattens that.
        let knee = (parting.hi / closing.hi).min(1.0);
        let warped = Interval::new((range.lo / knee).asinh(), (range.hi / knee).asinh());
        outer_integral(warped, log_floor, |y, log_floor| {
            let e = range.nearest(knee * y.sinh());
            let log_weight = density.log_density(e) + (knee * y.cosh()).ln();
            weighted(log_weight, log_floor, |floor| self.over_closing_speed(mu, e, floor))
        })
    }

    fn over_closing_speed(&self, mu: f64, e: f64, log_floor: f64) -> LogIntegral {
        let at_rest = Collision { u_a: 1.0 - mu, u_b: -mu, mass_share: mu, restitution: e };
        let slopes: [f64; 4] = at_rest.velocities().into();
        let mut range = Interval::POSITIVE;
        for (j, k) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)] {
            let apart = self.windows[j] - self.windows[k];
            range = range.intersect(apart.scaled(1.0 / (slopes[j] - slopes[k])));
        }
        let atom = |j: usize| Some(Pin { slope: slopes[j], value: self.term.factors[j].atom()? });
        let (pin, log_jacobian) = match (atom(0), atom(1), self.slice) {
            (None, None, None) => {
                return outer_integral(range, log_floor, |closing, floor| {
                    self.over_centre(&slopes, closing, floor)
                });
            }
            (Some(a), Some(b), None) => {
                let closing = a.value - b.value;
                return Ok(self.log_factors(&slopes, &[a.value - a.slope * closing], &[closing])[0]);
            }
            (Some(pin), None, None) | (None, Some(pin), None) => (pin, 0.0),
            (None, None, Some((sum, value))) => {
                let j = if sum == VelocitySum::Initial { 0 } else { 2 };
                (Pin { slope: (slopes[j] + slopes[j + 1]) / 2.0, value: value / 2.0 }, 0.5f64.ln())
            }
            (.., Some(_)) => return Err(Unresolved),
        };
        weighted(log_jacobian, log_floor, |floor| {
            line::integrate(range, floor, |closings| {
                let centres = closings.map(|closing| pin.value - pin.slope * closing);
                Ok(self.log_factors(&slopes, &centres, closings))
            })
        })
    }

    fn over_centre(&self, slopes: &[f64; 4], closing: f64, log_floor: f64) -> LogIntegral {
        let range = (0..4)
            .map(|j| self.windows[j] + -slopes[j] * closing)
            .fold(Interval::ALL, Interval::intersect);
        let over = |range| {
            line::integrate(range, log_floor, |centres: &Nodes| {
                Ok(self.log_factors(slopes, centres, &[closing; NODES]))
            })
        };
        if range.lo >= range.hi || self.term.has_gaussian_priors() {
            return over(range);
        }
        // A prior may have a corner at its peak, which a panel can straddle without noticing.
        let peak = |j: usize| {
            self.term.factors[j].density().map_or(range.lo, |it| it.mode() - slopes[j] * closing)
        };
        let mut edges = [range.lo, range.nearest(peak(0)), range.nearest(peak(1)), range.hi];
        edges.sort_by(f64::total_cmp);
        (edges.windows(2)).try_fold(f64::NEG_INFINITY, |sum, it| {
            Ok(log_add(sum, over(Interval::new(it[0], it[1]))?))
        })
    }

    fn log_factors<const N: usize>(
        &self,
        slopes: &[f64; 4],
        centres: &[f64; N],
        closings: &[f64; N],
    ) -> [f64; N] {
        let mut logs = [0.0; N];
        for (factor, slope) in self.term.factors.iter().zip(slopes) {
            let velocities: [f64; N] = std::array::from_fn(|n| centres[n] + slope * closings[n]);
            factor.add_logs(&velocities, &mut logs);
        }
        logs
    }
}

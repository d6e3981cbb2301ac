//! Adaptive integration over one variable, of a function that is given by its logarithm.
//!
//! Logarithms point to a peak even when every node misses it by far, so the rule first zooms in on
//! the peak, and then bisects Gauss-Legendre panels until each is resolved.

use std::f64::consts::PI;
use std::sync::LazyLock;

use noisy_newton_perception::Interval;
use noisy_newton_perception::math::exponentiate_relative;

use super::Unresolved;

/// The number of nodes in a panel.
pub const NODES: usize = 24;
/// A node this far below the highest, as a ratio, adds nothing.
const NEGLIGIBLE: f64 = 4e-8;
/// The relative error to reach.
const TOLERANCE: f64 = 5e-5;
/// More zooms or panels than this mean that the function is not smooth at any scale we can reach.
const MOST_STEPS: usize = 60;

/// Values, or their logarithms, at the nodes of a panel.
pub type Nodes = [f64; NODES];

/// The Gauss-Legendre rule on 0 to 1.
struct Rule {
    nodes: Nodes,
    weights: Nodes,
    /// Weights that extract the last two Legendre coefficients that the nodes can see.
    probes: [Nodes; 2],
}

/// The Legendre polynomials of degree `NODES − 2`, `NODES − 1` and `NODES`.
fn legendre(x: f64) -> [f64; 3] {
    (1..NODES).fold([0.0, 1.0, x], |[_, before, last], n| {
        let n = n as f64;
        [before, last, ((2.0 * n + 1.0) * x * last - n * before) / (n + 1.0)]
    })
}

static RULE: LazyLock<Rule> = LazyLock::new(|| {
    let order = NODES as f64;
    let slope = |x: f64| order * (x * legendre(x)[2] - legendre(x)[1]) / (x * x - 1.0);
    let roots: Nodes = std::array::from_fn(|i| {
        let guess = -(PI * (i as f64 + 0.75) / (order + 0.5)).cos();
        (0..6).fold(guess, |x, _| x - legendre(x)[2] / slope(x))
    });
    let weights = roots.map(|x| 1.0 / ((1.0 - x * x) * slope(x).powi(2)));
    let probe = |degree: usize| {
        std::array::from_fn(|i| weights[i] * legendre(roots[i])[degree] * (2.0 * order).sqrt())
    };
    Rule { nodes: roots.map(|x| (x + 1.0) / 2.0), weights, probes: [probe(0), probe(1)] }
});

/// The nodes and weights of one panel over `range`.
pub fn gauss_legendre(range: Interval) -> impl Iterator<Item = (f64, f64)> {
    (0..NODES).map(move |index| (Panel::node(range, index), range.width() * RULE.weights[index]))
}

struct Panel {
    range: Interval,
    /// The function at the nodes, in units of exp(`log_scale`).
    values: Nodes,
    log_scale: f64,
}

impl Panel {
    fn node(range: Interval, index: usize) -> f64 {
        range.lo + range.width() * RULE.nodes[index]
    }

    fn new(
        range: Interval,
        log_f: &mut impl FnMut(&Nodes) -> Result<Nodes, Unresolved>,
    ) -> Result<Self, Unresolved> {
        let mut values = log_f(&RULE.nodes.map(|x| range.lo + range.width() * x))?;
        let log_scale = exponentiate_relative(&mut values);
        Ok(Self { range, values, log_scale })
    }

    /// The part of the range that matters, if that is a small part.
    fn zoomed(&self) -> Option<Interval> {
        let first = self.values.iter().position(|&value| value > NEGLIGIBLE)?;
        let last = self.values.iter().rposition(|&value| value > NEGLIGIBLE)?;
        let lo = if first == 0 { self.range.lo } else { Self::node(self.range, first - 1) };
        let hi = if last == NODES - 1 { self.range.hi } else { Self::node(self.range, last + 1) };
        (hi - lo < 0.5 * self.range.width()).then_some(Interval::new(lo, hi))
    }

    /// The integral and its estimated error, in units of exp(`log_scale`).
    fn estimate(&self) -> (f64, f64) {
        let apply = |weights: &Nodes| {
            self.range.width() * weights.iter().zip(&self.values).map(|(w, v)| w * v).sum::<f64>()
        };
        let integral = apply(&RULE.weights);
        let tail = apply(&RULE.probes[0]).abs().max(apply(&RULE.probes[1]).abs());
        // The rule is exact to twice the probed degree. That squares the relative error of a smooth
        // function, but gains only a constant factor at a kink.
        (integral, tail * (tail / integral).max(0.03))
    }
}

/// ln ∫ exp(`log_f`) over `range`. An integral below exp(`log_floor`) needs only that accuracy.
pub fn integrate(
    range: Interval,
    log_floor: f64,
    mut log_f: impl FnMut(&Nodes) -> Result<Nodes, Unresolved>,
) -> Result<f64, Unresolved> {
    if range.lo >= range.hi {
        return Ok(f64::NEG_INFINITY);
    }
    let mut panel = Panel::new(range, &mut log_f)?;
    for _ in 0..MOST_STEPS {
        let Some(narrower) = panel.zoomed() else { break };
        panel = Panel::new(narrower, &mut log_f)?;
    }
    let log_scale = panel.log_scale;
    if log_scale == f64::NEG_INFINITY {
        return Ok(log_scale);
    }
    let floor = (log_floor - log_scale).exp();
    let summarise = |panel: Panel| {
        let ((integral, error), unit) = (panel.estimate(), (panel.log_scale - log_scale).exp());
        (panel.range, integral * unit, error * unit)
    };
    let mut panels = vec![summarise(panel)];
    while panels.len() < MOST_STEPS {
        let (total, error) = panels.iter().fold((0.0, 0.0), |(t, e), p| (t + p.1, e + p.2));
        if error <= TOLERANCE * floor.max(total) {
            return Ok(total.ln() + log_scale);
        }
        let worst = (0..panels.len()).max_by(|&a, &b| panels[a].2.total_cmp(&panels[b].2));
        let (range, ..) = panels.swap_remove(worst.unwrap_or(0));
        let middle = range.lo + range.width() / 2.0;
        for half in [Interval::new(range.lo, middle), Interval::new(middle, range.hi)] {
            panels.push(summarise(Panel::new(half, &mut log_f)?));
        }
    }
    Err(Unresolved)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn log_integral(lo: f64, hi: f64, log_f: impl Fn(f64) -> f64) -> f64 {
        integrate(Interval::new(lo, hi), f64::NEG_INFINITY, |xs| Ok(xs.map(&log_f))).unwrap()
    }

    #[test]
    fn finds_a_needle_a_boundary_layer_and_a_cusp() {
        let needle = log_integral(-1e3, 1e3, |x| -5000.0 - ((x - 0.3) / 1e-3).powi(2));
        assert!((needle - (-5000.0 + (1e-3 * PI.sqrt()).ln())).abs() < 1e-5);
        assert!((log_integral(0.0, 1.0, |x| -1e5 * x) - 1e-5f64.ln()).abs() < 1e-5);
        assert!((log_integral(-30.0, 41.0, |x| -x.abs()) - 2f64.ln()).abs() < 2e-4);
    }
}

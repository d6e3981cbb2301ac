//! A density that is given as a table, and joined by straight lines.

use rand::{Rng, RngExt};

use super::{Density, Prior};
use crate::{Interval, InvalidValue, positive};

/// The most peaks in one table. Each is integrated separately.
const MOST_PEAKS: usize = 8;

/// One peak of a table.
#[derive(Clone, Debug)]
struct Peak {
    /// Each value with its density, in rising order of value.
    points: Vec<[f64; 2]>,
    mode: [f64; 2],
    spread: f64,
}

impl Prior {
    /// The prior whose density is proportional to `densities` at the rising `values`, and zero beyond.
    pub fn tabulated(values: &[f64], densities: &[f64]) -> Result<Self, InvalidValue> {
        let invalid = |name, requirement, value| Err(InvalidValue { name, requirement, value });
        if values.len() != densities.len() || values.len() < 2 {
            return invalid(
                "the number of densities",
                "that of the values, and at least 2",
                densities.len() as f64,
            );
        }
        values
            .windows(2)
            .try_for_each(|it| positive("each step between values", it[1] - it[0]).map(drop))?;
        if let Some(&density) = densities.iter().find(|it| !(0.0..f64::INFINITY).contains(*it)) {
            return invalid("each density", "finite and not negative", density);
        }
        let mut runs: Vec<Vec<[f64; 2]>> = Vec::new();
        let (mut falling, mut after_gap) = (false, true);
        for (x, p) in values.windows(2).zip(densities.windows(2)) {
            let is_gap = p == [0.0; 2];
            if !is_gap && (after_gap || (falling && p[1] > p[0])) {
                runs.push(vec![[x[0], p[0]]]);
                falling = false;
            }
            runs.last_mut().filter(|_| !is_gap).into_iter().for_each(|run| run.push([x[1], p[1]]));
            (falling, after_gap) = (falling || p[1] < p[0], is_gap);
        }
        if runs.len() > MOST_PEAKS {
            return invalid(
                "the number of a table's peaks",
                "at most 8; smooth it",
                runs.len() as f64,
            );
        }
        Self::mixture(runs.into_iter().map(|points| {
            let mass = integral(&points, |_| 1.0);
            (mass, Self::density(Peak::new(points, mass)))
        }))
    }
}

/// The integral of `f` times the density, by Simpson's rule, which is exact up to a quadratic `f`.
fn integral(points: &[[f64; 2]], f: impl Fn(f64) -> f64) -> f64 {
    let piece = |pair: &[[f64; 2]]| {
        let [[a, p], [b, q]] = [pair[0], pair[1]];
        (b - a) / 6.0 * (p * f(a) + 2.0 * (p + q) * f((a + b) / 2.0) + q * f(b))
    };
    points.windows(2).map(piece).sum()
}

impl Peak {
    fn new(mut points: Vec<[f64; 2]>, mass: f64) -> Self {
        points.iter_mut().for_each(|point| point[1] /= mass);
        let mean = integral(&points, |x| x);
        let mode = points.iter().fold(points[0], |top, &it| if it[1] > top[1] { it } else { top });
        Self { spread: integral(&points, |x| (x - mean).powi(2)).sqrt(), mode, points }
    }
}

impl Density for Peak {
    fn log_density(&self, x: f64) -> f64 {
        if !self.window(0.0).contains(x) {
            return f64::NEG_INFINITY;
        }
        let next = self.points.partition_point(|point| point[0] < x).max(1);
        let [[a, p], [b, q]] = [self.points[next - 1], self.points[next]];
        (p + (q - p) * (x - a) / (b - a)).max(0.0).ln()
    }

    fn mode(&self) -> f64 {
        self.mode[0]
    }

    fn window(&self, _drop: f64) -> Interval {
        Interval::new(self.points[0][0], self.points[self.points.len() - 1][0])
    }

    fn spread(&self) -> f64 {
        self.spread
    }

    fn sample(&self, rng: &mut dyn Rng) -> f64 {
        let support = self.window(0.0);
        loop {
            let x = support.lo + support.width() * rng.random::<f64>();
            if rng.random::<f64>() * self.mode[1] < self.log_density(x).exp() {
                return x;
            }
        }
    }
}

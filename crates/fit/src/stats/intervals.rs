//! Paired t tests and correlations, with 95% intervals.

use statrs::distribution::{ContinuousCDF, FisherSnedecor, StudentsT};

use super::{Z_95, covariance, mean, standard_error};

/// The chance of a t at least this far from zero; NaN without degrees of freedom.
pub fn two_sided_p(t: f64, df: f64) -> f64 {
    upper_tail_of_f(t * t, 1.0, df)
}

/// The chance of an F ratio at least this large; NaN without degrees of freedom.
pub fn upper_tail_of_f(f: f64, df_effect: f64, df_error: f64) -> f64 {
    FisherSnedecor::new(df_effect, df_error)
        .ok()
        .filter(|_| !f.is_nan())
        .map_or(f64::NAN, |law| law.sf(f))
}

/// The t that bounds the middle 95% for the mean of so many values; NaN for fewer than two.
pub fn critical_t(count: usize) -> f64 {
    StudentsT::new(0.0, 1.0, count as f64 - 1.0).map_or(f64::NAN, |law| law.inverse_cdf(0.975))
}

/// The 95% t interval of the mean of `values`.
pub fn interval_of_mean(values: &[f64]) -> [f64; 2] {
    let critical = critical_t(values.len());
    [-critical, critical].map(|t| mean(values) + t * standard_error(values))
}

/// Holm's (1979) adjustment of a family of p values.
pub fn holm(ps: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..ps.len()).collect();
    order.sort_by(|&a, &b| ps[a].total_cmp(&ps[b]));
    let (mut adjusted, mut highest) = (ps.to_vec(), 0.0);
    for (rank, index) in order.into_iter().filter(|&index| !ps[index].is_nan()).enumerate() {
        highest = (ps[index] * (ps.len() - rank) as f64).clamp(highest, 1.0);
        adjusted[index] = highest;
    }
    adjusted
}

/// A t test of paired differences against zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PairedT {
    /// The mean difference.
    pub difference: f64,
    /// Its 95% interval.
    pub interval: [f64; 2],
    /// The statistic.
    pub t: f64,
    /// Its degrees of freedom.
    pub df: f64,
    /// The two-sided p value.
    pub p: f64,
    /// Cohen's d_z: the mean difference over the differences' standard deviation.
    pub d_z: f64,
}

impl PairedT {
    /// The test of these differences.
    pub fn of(differences: &[f64]) -> Self {
        let (difference, count) = (mean(differences), differences.len() as f64);
        let t = difference / standard_error(differences);
        Self {
            difference,
            interval: interval_of_mean(differences),
            t,
            df: count - 1.0,
            p: two_sided_p(t, count - 1.0),
            d_z: t / count.sqrt(),
        }
    }
}

/// Pearson's correlation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Correlation {
    /// The coefficient.
    pub r: f64,
    /// The number of pairs.
    pub pairs: usize,
}

impl Correlation {
    /// The correlation of two lists.
    pub fn of(xs: &[f64], ys: &[f64]) -> Self {
        Self {
            r: (covariance(xs, ys) / (covariance(xs, xs) * covariance(ys, ys)).sqrt())
                .clamp(-1.0, 1.0),
            pairs: xs.len(),
        }
    }

    /// The two-sided p value against no correlation.
    pub fn p(self) -> f64 {
        let df = self.pairs as f64 - 2.0;
        two_sided_p(self.r * (df / (1.0 - self.r * self.r)).sqrt(), df)
    }

    /// The 95% interval of r, by Fisher's z.
    pub fn interval(self) -> [f64; 2] {
        [-Z_95, Z_95].map(|z| (self.r.atanh() + z / (self.pairs as f64 - 3.0).sqrt()).tanh())
    }

    /// The 95% interval of r²: the squares of the values in that of r.
    pub fn interval_of_square(self) -> [f64; 2] {
        let [lo, hi] = self.interval();
        let (least, most) = (lo.abs().min(hi.abs()), lo.abs().max(hi.abs()));
        [if lo * hi < 0.0 { 0.0 } else { least * least }, most * most]
    }
}

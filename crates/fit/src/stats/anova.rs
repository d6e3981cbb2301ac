//! Repeated-measures, mixed and between-subjects analysis of variance, with type III sums of squares.
//!
//! Each person's cell means are projected on orthonormal contrasts for a within effect, and those
//! scores are regressed on the between design. The traces of the resulting matrices give the
//! univariate test, and their eigenvalues the multivariate one.

use nalgebra::DMatrix;
use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::upper_tail_of_f;

/// A factor's name and its number of levels.
pub type Factor = (String, usize);

/// One participant.
#[derive(Clone, Debug)]
pub struct Subject {
    /// Their level of each between factor.
    pub levels: Vec<usize>,
    /// Their mean in each within cell, with the last factor changing fastest.
    pub cells: Vec<f64>,
}

/// The data do not support the analysis.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum AnovaError {
    #[error("the factor '{0}' has only one level")]
    OneLevel(String),
    #[error("every participant needs a value in every cell of the within factors")]
    Incomplete,
    #[error("every combination of the between factors needs a participant, and one needs two")]
    TooFewSubjects,
}

/// An F ratio with its degrees of freedom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FTest {
    /// The ratio.
    pub f: f64,
    /// The degrees of freedom of the effect and of the error.
    pub df: [f64; 2],
}

impl FTest {
    /// The p value.
    pub fn p(self) -> f64 {
        self.corrected_p(1.0)
    }

    /// The p value with both degrees of freedom scaled by `epsilon`.
    pub fn corrected_p(self, epsilon: f64) -> f64 {
        upper_tail_of_f(self.f, epsilon * self.df[0], epsilon * self.df[1])
    }

    /// Partial η².
    pub fn partial_eta_squared(self) -> f64 {
        1.0 / (1.0 + self.df[1] / (self.f * self.df[0]))
    }
}

/// A main effect or an interaction.
#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    /// Its factors, between before within, joined by ` × `.
    pub name: String,
    /// The test that assumes sphericity.
    pub univariate: FTest,
    /// Generalised η² (Olejnik & Algina, 2003), with every factor taken as manipulated.
    pub generalised_eta_squared: f64,
    /// The ε of Greenhouse & Geisser.
    pub greenhouse_geisser: f64,
    /// The ε of Huynh & Feldt, with Lecoutre's (1991) correction, and at most 1.
    pub huynh_feldt: f64,
    /// The p value of Mauchly's test of sphericity, where that can be in doubt.
    pub mauchly_p: Option<f64>,
    /// The test from Pillai's trace, if there are enough participants for it.
    pub multivariate: Option<FTest>,
}

/// Every main effect and interaction.
pub fn anova(
    within: &[Factor],
    between: &[Factor],
    subjects: &[Subject],
) -> Result<Vec<Effect>, AnovaError> {
    if let Some((name, _)) = within.iter().chain(between).find(|(_, levels)| *levels < 2) {
        return Err(AnovaError::OneLevel(name.clone()));
    }
    let [cells, groups] = [within, between]
        .map(|factors| factors.iter().map(|(_, levels)| levels).product::<usize>());
    if subjects
        .iter()
        .any(|subject| subject.cells.len() != cells || !subject.cells.iter().all(|x| x.is_finite()))
    {
        return Err(AnovaError::Incomplete);
    }
    let group_of = |subject: &Subject| {
        subject
            .levels
            .iter()
            .zip(between)
            .fold(0, |group, (level, (_, levels))| group * levels + level)
    };
    let membership = DMatrix::from_fn(subjects.len(), groups, |row, group| {
        f64::from(group_of(&subjects[row]) == group)
    });
    let per_member = (membership.tr_mul(&membership).try_inverse())
        .filter(|_| subjects.len() > groups)
        .ok_or(AnovaError::TooFewSubjects)?;
    let data = DMatrix::from_fn(subjects.len(), cells, |row, cell| subjects[row].cells[cell]);
    let means = &per_member * membership.tr_mul(&data);
    let residuals = data - membership * &means;
    let error_df = (subjects.len() - groups) as f64;

    let mut effects = Vec::new();
    for within_set in 0..1 << within.len() {
        let scores = contrasts(within, within_set);
        let error = (&residuals * &scores).tr_mul(&(&residuals * &scores));
        for between_set in
            (0..1 << between.len()).filter(|between_set| within_set + between_set > 0)
        {
            let comparisons = contrasts(between, between_set);
            let estimates = comparisons.tr_mul(&means) * &scores;
            let precision = comparisons
                .tr_mul(&(&per_member * &comparisons))
                .try_inverse()
                .ok_or(AnovaError::TooFewSubjects)?;
            let hypothesis = estimates.tr_mul(&(precision * &estimates));
            let names: Vec<&str> =
                members(between, between_set).chain(members(within, within_set)).collect();
            let df = [comparisons.ncols() as f64, error_df];
            effects.push((
                names.len(),
                test(names.join(" × "), &hypothesis, &error, df, residuals.norm_squared()),
            ));
        }
    }
    effects.sort_by_key(|(order, _)| *order);
    Ok(effects.into_iter().map(|(_, effect)| effect).collect())
}

fn members(factors: &[Factor], set: usize) -> impl Iterator<Item = &str> {
    factors
        .iter()
        .enumerate()
        .filter(move |(index, _)| set >> index & 1 == 1)
        .map(|(_, (name, _))| name.as_str())
}

/// Orthonormal columns over the cells: Helmert contrasts in the factors of `set`, and means in the rest.
fn contrasts(factors: &[Factor], set: usize) -> DMatrix<f64> {
    factors.iter().enumerate().fold(DMatrix::identity(1, 1), |product, (index, &(_, levels))| {
        let helmert = |row: usize, column: usize| {
            if row == column + 1 { -(row as f64) } else { f64::from(row <= column) }
        };
        let mut columns = if set >> index & 1 == 1 {
            DMatrix::from_fn(levels, levels - 1, helmert)
        } else {
            DMatrix::repeat(levels, 1, 1.0)
        };
        columns.column_iter_mut().for_each(|mut column| _ = column.normalize_mut());
        product.kronecker(&columns)
    })
}

fn test(
    name: String,
    hypothesis: &DMatrix<f64>,
    error: &DMatrix<f64>,
    [q, nu]: [f64; 2],
    all_error: f64,
) -> Effect {
    let p = error.nrows() as f64;
    let greenhouse_geisser = error.trace().powi(2) / (p * error.norm_squared());
    let huynh_feldt =
        ((nu + 1.0) * p * greenhouse_geisser - 2.0) / (p * (nu - p * greenhouse_geisser));
    let mauchly_p = (p > 1.0 && nu >= p).then(|| {
        let log_w = (error / (error.trace() / p)).determinant().ln();
        let statistic = -(nu - (2.0 * p * p + p + 2.0) / (6.0 * p)) * log_w;
        ChiSquared::new(p * (p + 1.0) / 2.0 - 1.0)
            .ok()
            .filter(|_| !statistic.is_nan())
            .map(|law| law.sf(statistic))
    });
    let multivariate = (hypothesis + error).cholesky().filter(|_| nu >= p).map(|total| {
        let (pillai, s) = (total.solve(hypothesis).trace(), p.min(q));
        let df = [s * p.max(q), s * (nu - p + s)];
        FTest { f: df[1] / df[0] * pillai / (s - pillai), df }
    });
    Effect {
        name,
        univariate: FTest {
            f: (hypothesis.trace() / q) / (error.trace() / nu),
            df: [p * q, p * nu],
        },
        generalised_eta_squared: hypothesis.trace() / (hypothesis.trace() + all_error),
        greenhouse_geisser,
        huynh_feldt: if huynh_feldt > 0.0 { huynh_feldt.min(1.0) } else { 1.0 },
        mauchly_p: mauchly_p.flatten(),
        multivariate,
    }
}

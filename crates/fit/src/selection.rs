//! Random-effects model selection: people may differ in which model describes them.
//!
//! The variational scheme is that of Stephan, Penny, Daunizeau, Moran & Friston (2009), and the
//! protection against chance that of Rigoux, Stephan, Friston & Daunizeau (2014).

use noisy_newton_observer::probability::logistic;
use statrs::function::gamma::{digamma, gamma_lr, ln_gamma};

const MOST_ITERATIONS: usize = 10_000;
/// Nodes of the integral over a Gamma density.
const NODES: u16 = 400;

/// What the people in a sample say about one model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prevalence {
    /// The expected share of the population that it describes.
    pub frequency: f64,
    /// The probability that no other model is as common, allowing that all may be equally so.
    pub protected_exceedance: f64,
}

/// Each model's prevalence, from every person's log evidence for every model.
pub fn prevalences(log_evidences: &[Vec<f64>]) -> Vec<Prevalence> {
    let models = log_evidences.first().map_or(0, Vec::len);
    let mut counts = vec![1.0; models];
    for _ in 0..MOST_ITERATIONS {
        let (expected_logs, mut next) = (expected_logs(&counts), vec![1.0; models]);
        for person in log_evidences {
            let total = log_sum(person, &expected_logs);
            (0..models).for_each(|m| next[m] += (person[m] + expected_logs[m] - total).exp());
        }
        let settled = counts.iter().zip(&next).all(|(old, new)| (old - new).abs() < 1e-9);
        counts = next;
        if settled {
            break;
        }
    }
    // The free energies with and without differences in frequency.
    let (expected_logs, total) = (expected_logs(&counts), counts.iter().sum::<f64>());
    let of_people = |logs: &[f64]| log_evidences.iter().map(|it| log_sum(it, logs)).sum::<f64>();
    let divergence = ln_gamma(total) - ln_gamma(models as f64)
        + (counts.iter().zip(&expected_logs))
            .map(|(&count, log)| (count - 1.0) * log - ln_gamma(count))
            .sum::<f64>();
    let equal = vec![-(models as f64).ln(); models];
    let omnibus_risk = logistic(of_people(&equal) - (of_people(&expected_logs) - divergence));
    let prevalence = |model: usize| Prevalence {
        frequency: counts[model] / total,
        protected_exceedance: (1.0 - omnibus_risk) * exceedance(&counts, model)
            + omnibus_risk / models as f64,
    };
    (0..models).map(prevalence).collect()
}

/// The mean log of each share under a Dirichlet distribution.
fn expected_logs(counts: &[f64]) -> Vec<f64> {
    counts.iter().map(|&count| digamma(count) - digamma(counts.iter().sum())).collect()
}

/// ln Σ exp(a + b).
fn log_sum(a: &[f64], b: &[f64]) -> f64 {
    let terms = a.iter().zip(b).map(|(a, b)| a + b);
    let top = terms.clone().fold(f64::NEG_INFINITY, f64::max);
    top + terms.map(|term| (term - top).exp()).sum::<f64>().ln()
}

/// The chance that one of a Dirichlet's shares is the greatest, which is the chance that one of
/// independent Gamma variables is (Soch & Allefeld, 2016). The integral is over that one's log.
fn exceedance(counts: &[f64], model: usize) -> f64 {
    let shape = counts[model];
    let (from, step) = (shape.ln() - 20.0 / shape.sqrt(), 27.0 / shape.sqrt() / f64::from(NODES));
    let integrand = |node: u16| {
        let log = from + step * f64::from(node);
        let others = (0..counts.len()).filter(|&other| other != model);
        (shape * log - log.exp() - ln_gamma(shape)).exp()
            * others.map(|other| gamma_lr(counts[other], log.exp())).product::<f64>()
    };
    (step * (0..NODES).map(integrand).sum::<f64>()).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decisive_people_give_the_beta_binomial_answer() {
        // Nine of ten people fit the first model, so its share is Beta(10, 2).
        let people: Vec<_> = (0..10).map(|n| vec![0.0, if n < 9 { -99.0 } else { 99.0 }]).collect();
        let (exceeds, if_differing, if_equal) = (1.0 - 12.0 / 2048.0, 1.0 / 110.0, 1.0 / 1024.0);
        let risk = if_equal / (if_equal + if_differing);
        let first = prevalences(&people)[0];
        assert!((first.frequency - 10.0 / 12.0).abs() < 1e-9);
        assert!((first.protected_exceedance - ((1.0 - risk) * exceeds + risk / 2.0)).abs() < 1e-6);
    }

    #[test]
    fn people_who_say_nothing_favour_no_model() {
        for model in prevalences(&vec![vec![-3e5; 3]; 1000]) {
            assert!((model.protected_exceedance - 1.0 / 3.0).abs() < 1e-6);
        }
    }
}

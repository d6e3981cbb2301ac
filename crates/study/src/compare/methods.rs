//! A comparison in words, for the methods section of a paper.

use noisy_newton_observer::Task;

use super::Comparison;
use crate::{Intervals, SIMULATED_FROM};

impl Comparison<'_> {
    /// Whether a model made any of the trials.
    pub fn is_simulated(&self) -> bool {
        let marks = self.trials.table().find(SIMULATED_FROM);
        marks.is_some_and(|column| column.cells.iter().any(|cell| !cell.is_blank()))
    }

    /// One paragraph on what was done.
    pub fn methods(&self) -> String {
        let (contest, rows) = (self.contest, Vec::from_iter(0..self.trials.scenes().len()));
        let trials: f64 = rows.iter().map(|&row| self.trials.tally(row).trials).sum();
        let people = self.trials.people(&rows).len();
        let tasks: Vec<String> = self.trials.tasks().iter().map(Task::to_string).collect();
        let models: Vec<String> = (contest.rivals.iter())
            .map(|model| match model.to_string() {
                full if full == model.label => full,
                full => format!("{} ({full})", model.label),
            })
            .collect();
        let mut sentences = vec![format!(
            "We fitted {} by maximum likelihood, from several starting points, to {trials} judgments of {} by {people} {}participant{}.",
            models.join(", "),
            tasks.join(" and "),
            if self.is_simulated() { "simulated " } else { "" },
            if people == 1 { "" } else { "s" },
        )];
        let mut say = |when: bool, sentence: &str| sentences.extend(when.then(|| sentence.into()));
        let (grouping, per_person) = (&contest.grouping, self.is_per_person());
        say(
            per_person,
            "Each participant had their own parameters, and criteria were summed over participants.",
        );
        say(grouping.pooled && people > 1, "All participants had the same parameters.");
        say(
            !grouping.by.is_empty(),
            &format!("Parameters differed by {}.", grouping.by.join(" and ")),
        );
        say(
            !grouping.shared.is_empty(),
            &format!("The groups shared these: {}.", grouping.shared.join(", ")),
        );
        say(
            true,
            "Every model had a lapse rate, the probability of a blind guess, which was fitted unless its settings fix it.",
        );
        say(
            Task::ALL.iter().any(|&task| self.trials.scale(task).is_some()),
            "A rating was a linear function of the model's probability plus Gaussian noise, rounded to the scale, with the two end points and the noise fitted to each participant.",
        );
        say(true, "Models were ranked by AIC (Akaike, 1973), counting every free parameter.");
        say(
            per_person,
            "Frequencies and protected exceedance probabilities are from random-effects model selection (Stephan et al., 2009; Rigoux et al., 2014), with −AIC/2 as each participant's log evidence. Parameters are summarised by their mean over participants, geometric for those on a log scale, with a 95% t interval.",
        );
        if let Some(folds) = contest.folds {
            say(
                true,
                &format!(
                    "For cross-validation, participants were dealt at random into at most {folds} folds, and each fold was scored under one fit to the others."
                ),
            );
        }
        let source = match contest.intervals {
            None => String::new(),
            Some(Intervals::Wald) => {
                "the Fisher information, with cluster-robust errors where participants were pooled, and from the profile likelihood for one person's lapse rate and stepped parameters"
                    .into()
            }
            Some(Intervals::Profile) => "the profile likelihood".into(),
            Some(Intervals::Bootstrap(draws)) => {
                format!("the percentiles of {draws} bootstrap resamples")
            }
        };
        say(!source.is_empty(), &format!("The 95% intervals of single fits come from {source}."));
        say(
            true,
            &format!(
                "We used noisy-newton {} with the seed {}.",
                env!("CARGO_PKG_VERSION"),
                self.seed
            ),
        );
        sentences.join(" ")
    }
}

//! Answers tallied by stimulus level.

use noisy_newton_observer::Stream;

use crate::{Tally, stats};

/// A tally for each distinct level, in rising order of level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Levels(Vec<(f64, Tally)>);

impl FromIterator<(f64, Tally)> for Levels {
    fn from_iter<I: IntoIterator<Item = (f64, Tally)>>(trials: I) -> Self {
        let mut levels: Vec<_> =
            trials.into_iter().filter(|(_, tally)| tally.trials > 0.0).collect();
        levels.sort_by(|a, b| a.0.total_cmp(&b.0));
        levels.dedup_by(|later, earlier| {
            let same = later.0 - earlier.0 <= 1e-9 * earlier.0.abs();
            if same {
                earlier.1 += later.1;
            }
            same
        });
        Self(levels)
    }
}

impl Levels {
    /// Several sets of levels, such as participants', as one.
    pub fn pooled<'a>(sets: impl IntoIterator<Item = &'a Self>) -> Self {
        sets.into_iter().flat_map(Self::iter).collect()
    }

    /// The same as [`pooled`](Self::pooled) for sets whose levels are all among these, without sorting.
    pub fn pooled_among<'a>(&self, sets: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut pooled: Vec<_> = self.iter().map(|(level, _)| (level, Tally::default())).collect();
        for (level, tally) in sets.into_iter().flat_map(Self::iter) {
            let place = self.0.partition_point(|known| known.0 <= level).saturating_sub(1);
            pooled.get_mut(place).into_iter().for_each(|known| known.1 += tally);
        }
        pooled.retain(|(_, tally)| tally.trials > 0.0);
        Self(pooled)
    }

    /// A bootstrap resample of the trials.
    pub fn resampled(&self, rng: &mut Stream) -> Self {
        self.iter().map(|(level, tally)| (level, tally.resampled(rng))).collect()
    }

    /// Each level with its tally.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (f64, Tally)> + Clone {
        self.0.iter().copied()
    }

    /// The tally over all levels.
    pub fn total(&self) -> Tally {
        self.iter().map(|(_, tally)| tally).sum()
    }

    /// The least and greatest level.
    pub fn range(&self) -> Option<[f64; 2]> {
        Some([self.0.first()?.0, self.0.last()?.0])
    }

    /// The slope of the regression of the levels' proportions on the levels.
    pub fn slope(&self) -> f64 {
        let (levels, proportions): (Vec<_>, Vec<_>) =
            self.iter().map(|(x, tally)| (x, tally.proportion())).unzip();
        stats::slope(&levels, &proportions)
    }

    /// Where straight lines between the proportions first cross one half.
    pub fn crossing(&self) -> Option<f64> {
        self.0.windows(2).find_map(|pair| {
            let [before, after] = [pair[0].1, pair[1].1].map(|tally| tally.proportion() - 0.5);
            (before * after <= 0.0 && before != after)
                .then(|| pair[0].0 + (pair[1].0 - pair[0].0) * before / (before - after))
        })
    }
}

//! The likelihood of ratings, on a Likert scale or a slider.
//!
//! A person maps the model's probability linearly onto the scale, from their own `low` to their own
//! `high`, adds Gaussian `noise`, and gives the nearest point; the end points take what lies beyond.
//! On a lapse, every point is equally likely. So a rating has a probability, as a binary answer does.

use std::collections::BTreeMap;

use noisy_newton_observer::Parameter;
use noisy_newton_observer::probability::{logistic, normal_cdf, normal_density};

use super::Point;
use crate::Scored;
use crate::optimise::Curvature;

/// The points that a rating can take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RatingScale {
    lo: f64,
    hi: f64,
    steps: f64,
}

impl RatingScale {
    /// The number of steps on a slider.
    const SLIDER_STEPS: f64 = 100.0;

    /// The scale between these ends, if they rise. If the ends and all `ratings` are whole numbers,
    /// so are its points; otherwise it is a slider with 101.
    pub fn new([lo, hi]: [f64; 2], ratings: &[f64]) -> Option<Self> {
        let whole =
            hi - lo >= 2.0 && [lo, hi].iter().chain(ratings).all(|rating| rating.fract() == 0.0);
        (lo < hi && (hi - lo).is_finite()).then_some(Self {
            lo,
            hi,
            steps: if whole { hi - lo } else { Self::SLIDER_STEPS },
        })
    }

    /// The least and greatest rating.
    pub fn ends(self) -> [f64; 2] {
        [self.lo, self.hi]
    }

    /// How many ratings are possible.
    pub(crate) fn points(self) -> f64 {
        self.steps + 1.0
    }

    fn step(self) -> f64 {
        (self.hi - self.lo) / self.steps
    }

    /// The point nearest to `value`.
    pub fn nearest(self, value: f64) -> f64 {
        self.lo + self.step() * ((value - self.lo) / self.step()).round().clamp(0.0, self.steps)
    }

    /// The point at `quantile`, from 0 to 1, of a blind guess.
    pub fn guess(self, quantile: f64) -> f64 {
        self.nearest(self.lo + self.step() * (quantile * self.points() - 0.5))
    }

    /// How one person uses the scale: their low, high and noise.
    pub(crate) fn parameters(self, person: &str) -> [Parameter; 3] {
        let (Self { lo, hi, .. }, width) = (self, self.hi - self.lo);
        let name = |what: &str| {
            if person.is_empty() {
                format!("rating_{what}")
            } else {
                format!("rating_{what}[{person}]")
            }
        };
        [
            Parameter::linear(
                name("low"),
                "the rating for a probability of 0",
                lo + 0.1 * width,
                [lo - width, hi],
            ),
            Parameter::linear(
                name("high"),
                "the rating for a probability of 1",
                hi - 0.1 * width,
                [lo, hi + width],
            ),
            Parameter::log(
                name("noise"),
                "the standard deviation of ratings",
                0.25 * width,
                [0.01 * width, 2.0 * width],
            ),
        ]
    }

    /// The probability of `rating` without a lapse, and its slopes in the aim and in the log noise.
    fn chance(self, rating: f64, aim: f64, noise: f64) -> [f64; 3] {
        let (point, half) = (self.nearest(rating), self.step() / 2.0);
        let edge = |at: f64| {
            if at < self.lo || at > self.hi {
                40f64.copysign(at - point)
            } else {
                ((at - aim) / noise).clamp(-40.0, 40.0)
            }
        };
        let (below, above) = (edge(point - half), edge(point + half));
        // In the upper tail, the mirrored difference keeps its precision.
        let chance = if below > 0.0 {
            normal_cdf(-below) - normal_cdf(-above)
        } else {
            normal_cdf(above) - normal_cdf(below)
        };
        let [at_below, at_above] = [below, above].map(normal_density);
        [chance, (at_below - at_above) / noise, below * at_below - above * at_above]
    }
}

/// One rating of one of a data set's stimuli.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rating {
    pub row: usize,
    pub stimulus: usize,
    pub person: usize,
    pub value: f64,
}

/// Ratings by some people.
#[derive(Clone, Debug, PartialEq)]
pub struct Ratings {
    pub(crate) scale: RatingScale,
    pub(crate) people: Vec<String>,
    pub(crate) ratings: Vec<Rating>,
}

impl Ratings {
    /// A rating's probability, with its slopes in the model's probability, then the lapse rate, then
    /// the person's three parameters. `own` is the lapse rate, then every person's parameters.
    fn score(&self, rating: &Rating, log_odds: &[f64], own: &[f64]) -> (f64, [f64; 5]) {
        let (lapse, p) = (own[0], logistic(log_odds[rating.stimulus]));
        let [low, high, noise] = [1, 2, 3].map(|offset| own[3 * rating.person + offset]);
        let [chance, by_aim, by_noise] =
            self.scale.chance(rating.value, low + p * (high - low), noise);
        let (guess, kept) = (1.0 / self.scale.points(), 1.0 - lapse);
        let slopes = [
            kept * by_aim * (high - low),
            guess - chance,
            kept * by_aim * (1.0 - p),
            kept * by_aim * p,
            kept * by_noise,
        ];
        (lapse * guess + kept * chance, slopes)
    }

    /// The negative log likelihood of each rating.
    pub(crate) fn nlls(&self, log_odds: &[f64], own: &[f64]) -> impl Iterator<Item = f64> {
        self.ratings.iter().map(move |rating| -self.score(rating, log_odds, own).0.ln())
    }

    pub(crate) fn score_rows(&self, log_odds: &[f64], own: &[f64]) -> Vec<Scored> {
        let score = |rating: &Rating| {
            let points = (0..self.scale.points() as usize)
                .map(|index| self.scale.lo + index as f64 * self.scale.step());
            let chance = |value| self.score(&Rating { value, ..*rating }, log_odds, own).0;
            Scored {
                row: rating.row,
                expected: points.map(|point| point * chance(point)).sum(),
                log_likelihood: chance(rating.value).ln(),
            }
        };
        self.ratings.iter().map(score).collect()
    }

    /// The saturated model has a distribution over the points for each person and stimulus.
    pub(crate) fn saturated(&self) -> (f64, usize) {
        let mut cells: BTreeMap<_, BTreeMap<u64, f64>> = BTreeMap::new();
        for rating in &self.ratings {
            let point = (self.scale.nearest(rating.value) + 0.0).to_bits();
            *cells
                .entry((rating.person, rating.stimulus))
                .or_default()
                .entry(point)
                .or_default() += 1.0;
        }
        let nll = |counts: &BTreeMap<u64, f64>| {
            let total: f64 = counts.values().sum();
            counts.values().map(|count| count * (total / count).ln()).sum::<f64>()
        };
        (cells.values().map(nll).sum(), cells.len() * self.scale.steps as usize)
    }

    /// Adds one rating's gradient, and its outer product as an estimate of the information.
    pub(crate) fn add_curvature(&self, rating: &Rating, point: &Point, curvature: &mut Curvature) {
        let (chance, [by_p, by_own @ ..]) = self.score(rating, point.log_odds, point.own);
        let places = [0, 3 * rating.person + 1, 3 * rating.person + 2, 3 * rating.person + 3];
        let of_model =
            point.slopes.iter().map(|it| (it.slot, by_p * it.per_stimulus[rating.stimulus]));
        let of_person = places
            .into_iter()
            .zip(by_own)
            .filter_map(|(place, slope)| Some((point.own_slots[place]?, slope)));
        curvature.add(
            of_model.chain(of_person).map(|(slot, slope)| (slot, slope / chance)),
            -1.0,
            1.0,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chances_sum_to_one_on_a_likert_scale_and_on_a_slider() {
        for (scale, points) in [
            (RatingScale::new([1.0, 9.0], &[4.0]), 9),
            (RatingScale::new([0.0, 1.0], &[0.37]), 101),
        ] {
            let scale = scale.unwrap();
            let ratings =
                (0..points).map(|point| scale.guess((f64::from(point) + 0.5) / f64::from(points)));
            let total: f64 =
                ratings.map(|rating| scale.chance(rating, scale.hi * 0.9, scale.hi * 0.2)[0]).sum();
            assert!((total - 1.0).abs() < 1e-12);
        }
    }

    #[test]
    fn slopes_match_finite_differences() {
        let scale = RatingScale::new([1.0, 9.0], &[]).unwrap();
        for rating in [1.0, 6.0, 9.0] {
            let [chance, by_aim, by_noise] = scale.chance(rating, 5.2, 1.7);
            assert!(
                ((scale.chance(rating, 5.2 + 1e-6, 1.7)[0] - chance) / 1e-6 - by_aim).abs() < 1e-6
            );
            assert!(
                ((scale.chance(rating, 5.2, 1.7 * 1e-6f64.exp())[0] - chance) / 1e-6 - by_noise)
                    .abs()
                    < 1e-6
            );
        }
    }
}

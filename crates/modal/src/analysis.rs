//! The exact orders of the prior, likelihood and posterior ratios (equations 4 to 7 and 12).
//!
//! Within a mode, an event's order is the sum of the resolutions of its independent constraints,
//! taking the finest first. Over the modes, the lowest order wins.

use std::fmt;

use noisy_newton_observer::stream;
use rayon::prelude::*;

use crate::context::{Constraint, Mode};
use crate::geometry::{Point, Region, Scaled, Space};
use crate::{Context, ModalError, Order, Question};

/// The orders of four events' probabilities, and of the likeliest state's, within one mode.
#[derive(Clone, Debug, PartialEq)]
pub struct ModeOrders {
    /// The mode's name.
    pub name: String,
    /// The dimension of the set on which it lies.
    pub dimension: usize,
    /// The property, and its absence.
    pub property: [Order; 2],
    /// The feature together with the property, and with its absence.
    pub feature: [Order; 2],
    /// The feature together with one state, to within ε.
    pub state: Order,
}

/// The three ratios of equation 5.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ratios<T> {
    /// p(P) / p(not P).
    pub prior: T,
    /// p(F | P) / p(F | not P).
    pub likelihood: T,
    /// p(P | F) / p(not P | F).
    pub posterior: T,
}

/// What becomes of an inference as ε shrinks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The posterior ratio grows without bound.
    Reliable,
    /// It tends to zero.
    ReliablyWrong,
    /// It tends to a constant, which the modes alone do not fix.
    DependsOnWeights,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Reliable => "reliable",
            Self::ReliablyWrong => "reliably wrong",
            Self::DependsOnWeights => "depends on the weights",
        })
    }
}

/// The answer to a question. Its display is the derivation.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// The question.
    pub question: Question,
    /// The orders within each mode.
    pub modes: Vec<ModeOrders>,
}

impl Analysis {
    /// The orders of the ratios.
    pub fn ratios(&self) -> Ratios<Order> {
        let ratio = |events: fn(&ModeOrders) -> [Order; 2]| {
            let [with, without] =
                [0, 1].map(|side| Order::of_sum(self.modes.iter().map(|mode| events(mode)[side])));
            with - without
        };
        let (prior, posterior) = (ratio(|mode| mode.property), ratio(|mode| mode.feature));
        Ratios { prior, likelihood: posterior - prior, posterior }
    }

    /// Equation 12: the likelihood ratio is unbounded, and the prior ratio does not vanish.
    pub fn is_key_feature(&self) -> bool {
        self.ratios().likelihood.0 < 0.0 && self.ratios().prior.0 <= 0.0
    }

    /// Whether the property may be inferred from the feature.
    pub fn verdict(&self) -> Verdict {
        match self.ratios().posterior.0 {
            0.0 => Verdict::DependsOnWeights,
            ..0.0 => Verdict::Reliable,
            _ => Verdict::ReliablyWrong,
        }
    }

    fn evidence(&self) -> Order {
        Order::of_sum(self.modes.iter().flat_map(|mode| mode.feature))
    }

    /// The order of a mode's posterior probability, as a category.
    pub fn category_order(&self, mode: &ModeOrders) -> Order {
        Order::of_sum(mode.feature) - self.evidence()
    }

    /// The order of the posterior probability of a mode's likeliest state.
    pub fn state_order(&self, mode: &ModeOrders) -> Order {
        mode.state - self.evidence()
    }

    fn leaders(&self, order: impl Fn(&ModeOrders) -> Order) -> Vec<&str> {
        let lowest = Order::of_sum(self.modes.iter().map(&order));
        self.modes
            .iter()
            .filter(|mode| order(mode) == lowest)
            .map(|mode| mode.name.as_str())
            .collect()
    }

    /// The most probable mode given the feature, or those between which the weights decide.
    pub fn likeliest_categories(&self) -> Vec<&str> {
        self.leaders(|mode| self.category_order(mode))
    }

    /// The mode that holds the most probable state, or those between which the weights decide.
    pub fn likeliest_states(&self) -> Vec<&str> {
        self.leaders(|mode| self.state_order(mode))
    }
}

impl Context {
    /// Answers a question. The seed only chooses the generic points at which ranks are taken.
    pub fn analyse(&self, question: &Question, seed: u64) -> Result<Analysis, ModalError> {
        let space = Space { context: self, seed };
        let modes: Vec<_> = question
            .modes
            .par_iter()
            .map(|mode| Within { space: &space, question, mode }.orders())
            .collect();
        let analysis = Analysis {
            question: question.clone(),
            modes: modes.into_iter().collect::<Result<_, _>>()?,
        };
        if analysis.evidence() == Order::NEVER {
            return Err(self.error(
                question.line,
                format!(
                    "no mode can show the feature '{}' under the given conditions",
                    question.feature
                ),
            ));
        }
        Ok(analysis)
    }
}

/// A question within one mode.
struct Within<'a> {
    space: &'a Space<'a>,
    question: &'a Question,
    mode: &'a Mode,
}

impl Within<'_> {
    fn orders(&self) -> Result<ModeOrders, ModalError> {
        let Self { space, question, mode } = *self;
        let whole = space.region(&mode.constraints);
        let dimension = whole
            .points(mode.line)?
            .iter()
            .map(|point| space.dimensions() - space.rank(&whole.equalities, point))
            .max();
        let dimension = dimension.ok_or_else(|| {
            let advice = if mode.names.len() > 1 { "; list the combination under never" } else { "" };
            space.context.error(mode.line, format!("the mode '{}' is contradictory: nothing within the variables' ranges satisfies it{advice}", mode.name()))
        })?;
        let one_state = |region: &Region, point: &Point| {
            let pins = question.state.iter().map(|&variable| space.pinned(variable, point));
            let mut rows: Vec<Scaled> = region.equalities.iter().cloned().chain(pins).collect();
            rows.sort_by(|a, b| b.constraint.resolution().total_cmp(&a.constraint.resolution()));
            self.order_at(&rows, point)
        };
        Ok(ModeOrders {
            name: mode.name(),
            dimension,
            property: [self.order(&[&question.inferred])?, self.order_without_property(&[])?],
            feature: [
                self.order(&[&question.observed, &question.inferred])?,
                self.order_without_property(&question.observed)?,
            ],
            state: self.lowest(&[&question.observed], one_state)?,
        })
    }

    /// The lowest `order` over generic points of the mode at which `events` and the given conditions hold.
    fn lowest(
        &self,
        events: &[&[Constraint]],
        order: impl Fn(&Region, &Point) -> Order,
    ) -> Result<Order, ModalError> {
        let region = self.space.region(
            self.mode
                .constraints
                .iter()
                .chain(&self.question.given)
                .chain(events.iter().copied().flatten()),
        );
        Ok(Order::of_sum(
            region.points(self.question.line)?.iter().map(|point| order(&region, point)),
        ))
    }

    fn order(&self, events: &[&[Constraint]]) -> Result<Order, ModalError> {
        self.lowest(events, |region, point| self.order_at(&region.equalities, point))
    }

    /// The sum of the resolutions of the `rows` that raise the rank. They are sorted from the finest.
    fn order_at(&self, rows: &[Scaled], point: &Point) -> Order {
        let (mut order, mut rank) = (0.0, 0);
        for (count, row) in (1..).zip(rows) {
            let (raised, resolution) =
                (self.space.rank(&rows[..count], point), row.constraint.resolution());
            order += if raised > rank && resolution.is_finite() { resolution } else { 0.0 };
            rank = raised;
        }
        Order(order)
    }

    /// The order of `event` together with the failure of any one of the property's constraints.
    fn order_without_property(&self, event: &[Constraint]) -> Result<Order, ModalError> {
        let (bounds, equalities): (Vec<_>, Vec<_>) =
            self.question.inferred.iter().partition(|constraint| constraint.is_bound());
        let beyond = bounds.iter().map(|bound| self.order(&[event, &[bound.reversed()]]));
        let equalities: Vec<Scaled> =
            equalities.into_iter().map(|constraint| self.space.scaled(constraint)).collect();
        let off = self.lowest(&[event], |region, point| {
            if equalities.iter().all(|equality| self.is_forced(region, point, equality)) {
                Order::NEVER
            } else {
                self.order_at(&region.equalities, point)
            }
        });
        Ok(Order::of_sum(beyond.chain([off]).collect::<Result<Vec<_>, _>>()?))
    }

    /// Whether finer constraints force `equality`. A measured one that is only as fine leaves a fixed
    /// chance of missing it, through the error of measurement.
    fn is_forced(&self, region: &Region, point: &Point, equality: &Scaled) -> bool {
        let needed = equality.constraint.resolution();
        let forces = |row: &&Scaled| {
            row.constraint.resolution() > needed
                || (row.constraint.resolution() == needed && !row.constraint.is_measured())
        };
        let finer: Vec<Scaled> = region.equalities.iter().filter(forces).cloned().collect();
        let mut rng = stream(self.space.seed, "forcing");
        let nearby = (0..3).filter_map(|_| self.space.neighbour(&finer, point, &mut rng));
        nearby
            .chain([point.clone()])
            .all(|at| self.space.values(std::slice::from_ref(equality), &at)[0].abs() < 1e-9)
    }
}

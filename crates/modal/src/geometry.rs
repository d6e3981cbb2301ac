//! Where constraints hold: generic points of their zero sets, and the ranks there.
//!
//! Variables are scaled to the unit cube and constraints to unit slope, so that one set of
//! thresholds serves any units.

use nalgebra::{DMatrix, DVector};
use noisy_newton_observer::{Stream, stream};
use rand::RngExt;

use crate::context::{Constraint, Relation};
use crate::expression::{Expression, Operator};
use crate::{Context, ModalError};

/// A constraint this near to zero holds.
const SOLVED: f64 = 1e-13;
/// A singular value below this is zero. A singular constraint's slope is far below it when solved.
const RANK: f64 = 1e-5;
/// How far inside a bound a point is sought, and how far inside it must be.
const ROOM: f64 = 2e-3;
const CLEAR: f64 = 1e-5;
/// The length of the steps that explore a zero set.
const PROBE: f64 = 1e-2;
/// Searches for a point, and the number of successes after which they stop.
const SEARCHES: usize = 48;
const ENOUGH: usize = 12;

/// A point of the unit cube.
pub type Point = DVector<f64>;

/// A constraint over the unit cube, with a slope of about one.
#[derive(Clone)]
pub struct Scaled {
    pub constraint: Constraint,
    /// The constraint's own units per scaled unit.
    pub scale: f64,
}

/// A context's variables.
pub struct Space<'a> {
    pub context: &'a Context,
    pub seed: u64,
}

impl Space<'_> {
    pub fn dimensions(&self) -> usize {
        self.context.ranges.len()
    }

    pub fn random_point(&self, rng: &mut Stream) -> Point {
        DVector::from_fn(self.dimensions(), |_, _| rng.random())
    }

    fn unscaled(&self, point: &Point) -> Vec<f64> {
        self.context.ranges.iter().zip(point).map(|([lo, hi], x)| lo + (hi - lo) * x).collect()
    }

    pub fn values(&self, rows: &[Scaled], point: &Point) -> DVector<f64> {
        let at = self.unscaled(point);
        DVector::from_iterator(
            rows.len(),
            rows.iter().map(|row| row.constraint.expression.value(&at) / row.scale),
        )
    }

    pub fn jacobian(&self, rows: &[Scaled], point: &Point) -> DMatrix<f64> {
        let (at, mut slopes) = (self.unscaled(point), vec![0.0; rows.len() * self.dimensions()]);
        for (row, slopes) in rows.iter().zip(slopes.chunks_mut(self.dimensions())) {
            row.constraint.expression.add_gradient(&at, 1.0 / row.scale, slopes);
            slopes
                .iter_mut()
                .zip(&self.context.ranges)
                .for_each(|(slope, [lo, hi])| *slope *= hi - lo);
        }
        DMatrix::from_row_slice(rows.len(), self.dimensions(), &slopes)
    }

    pub fn scaled(&self, constraint: &Constraint) -> Scaled {
        let (raw, mut rng) =
            ([Scaled { constraint: constraint.clone(), scale: 1.0 }], stream(self.seed, "scales"));
        let mut slopes: Vec<f64> = (0..15)
            .map(|_| self.jacobian(&raw, &self.random_point(&mut rng)).norm())
            .filter(|slope| slope.is_finite())
            .collect();
        slopes.sort_by(f64::total_cmp);
        Scaled {
            constraint: constraint.clone(),
            scale: slopes
                .get(slopes.len() / 2)
                .copied()
                .filter(|&slope| slope > 1e-12)
                .unwrap_or(1.0),
        }
    }

    /// The constraint that a variable is within ε of its value at `point`.
    pub fn pinned(&self, variable: usize, point: &Point) -> Scaled {
        let expression = Expression::binary(
            Operator::Subtract,
            Expression::Variable(variable),
            Expression::Constant(self.unscaled(point)[variable]),
        );
        self.scaled(&Constraint {
            expression,
            relation: Relation::Within { resolution: 1.0, measured: false },
            line: 0,
        })
    }

    /// The equalities of `constraints` from the finest to the coarsest, and their bounds together
    /// with those of the variables.
    pub fn region<'c>(&self, constraints: impl IntoIterator<Item = &'c Constraint>) -> Region<'_> {
        let ends = self.context.ranges.iter().enumerate().flat_map(|(variable, &[lo, hi])| {
            let (x, [lo, hi]) =
                (Expression::Variable(variable), [lo, hi].map(Expression::Constant));
            [(x.clone(), lo), (hi, x)]
                .map(|(greater, lesser)| Expression::binary(Operator::Subtract, greater, lesser))
        });
        let ends = ends.map(|expression| {
            self.scaled(&Constraint {
                expression,
                relation: Relation::Above { strict: false },
                line: 0,
            })
        });
        let (mut bounds, mut equalities): (Vec<_>, Vec<_>) = constraints
            .into_iter()
            .map(|c| self.scaled(c))
            .partition(|row| row.constraint.is_bound());
        equalities.sort_by(|a, b| b.constraint.resolution().total_cmp(&a.constraint.resolution()));
        bounds.extend(ends);
        Region { space: self, equalities, bounds }
    }

    /// Levenberg-Marquardt steps toward zero `equalities` and `bounds` of at least `room`.
    fn descend(
        &self,
        equalities: &[Scaled],
        bounds: &[Scaled],
        room: f64,
        mut point: Point,
    ) -> Point {
        let misses = |point: &Point| {
            let short = self
                .values(bounds, point)
                .map(|value| if value >= room { 0.0 } else { value - room });
            DVector::from_iterator(
                equalities.len() + bounds.len(),
                self.values(equalities, point).iter().chain(&short).copied(),
            )
        };
        let (mut missed, mut damping) = (misses(&point), 1.0);
        for _ in 0..200 {
            if missed.amax() < SOLVED || damping > 1e8 {
                break;
            }
            let active: Vec<usize> = (0..missed.len())
                .filter(|&row| row < equalities.len() || missed[row] != 0.0)
                .collect();
            let rows: Vec<Scaled> = active
                .iter()
                .map(|&row| {
                    equalities.get(row).unwrap_or_else(|| &bounds[row - equalities.len()]).clone()
                })
                .collect();
            let jacobian = self.jacobian(&rows, &point);
            let normal = jacobian.tr_mul(&jacobian);
            // Damping in proportion to the miss converges even where the Jacobian loses rank.
            let ridge = 1e-2 * damping * missed.norm() + 1e-13 * normal.trace();
            let factors = (normal + DMatrix::identity(point.len(), point.len()) * ridge).cholesky();
            let Some(moved) = factors.map(|factors| {
                &point - factors.solve(&jacobian.tr_mul(&missed.select_rows(&active)))
            }) else {
                break;
            };
            let after = misses(&moved);
            if after.norm() < 0.999 * missed.norm() {
                (point, missed, damping) = (moved, after, (damping / 4.0).max(1e-6));
            } else {
                damping *= 30.0;
            }
        }
        point
    }

    /// A point near `start` at which `equalities` hold.
    pub fn project(&self, equalities: &[Scaled], start: Point) -> Option<Point> {
        let point = self.descend(equalities, &[], 0.0, start);
        self.values(equalities, &point)
            .iter()
            .all(|miss| miss.abs() < 1e3 * SOLVED)
            .then_some(point)
    }

    /// Orthonormal directions in which `rows` change to first order. nalgebra's singular value
    /// decomposition is unreliable when rank is lost, which is the case that matters here.
    fn normals(&self, rows: &[Scaled], point: &Point) -> DMatrix<f64> {
        let jacobian =
            self.jacobian(rows, point).map(|slope| if slope.is_finite() { slope } else { 0.0 });
        let eigen = jacobian.tr_mul(&jacobian).symmetric_eigen();
        eigen.eigenvectors.select_columns(
            &(0..point.len())
                .filter(|&index| eigen.eigenvalues[index] > RANK * RANK)
                .collect::<Vec<_>>(),
        )
    }

    pub fn rank(&self, rows: &[Scaled], point: &Point) -> usize {
        self.normals(rows, point).ncols()
    }

    /// The projection onto the directions in which `rows` do not change to first order.
    fn tangents(&self, rows: &[Scaled], point: &Point) -> DMatrix<f64> {
        let normals = self.normals(rows, point);
        DMatrix::identity(point.len(), point.len()) - &normals * normals.transpose()
    }

    /// Another point of the zero set, reached by a short step along a random tangent. `None` if the
    /// set does not extend that way, which is what it means for the constraints to be singular here.
    pub fn neighbour(
        &self,
        equalities: &[Scaled],
        point: &Point,
        rng: &mut Stream,
    ) -> Option<Point> {
        let direction = self.tangents(equalities, point) * self.random_point(rng).add_scalar(-0.5);
        let Some(direction) = direction.try_normalize(1e-6) else { return Some(point.clone()) };
        // On a smooth set the way back shrinks as the square of the step.
        [PROBE, PROBE / 30.0].into_iter().find_map(|step| {
            let stepped = point + &direction * step;
            self.project(equalities, stepped.clone())
                .filter(|landed| (landed - &stepped).norm() < 0.01 * step)
        })
    }
}

/// The set where some constraints hold, in the limit of small ε.
pub struct Region<'a> {
    space: &'a Space<'a>,
    pub equalities: Vec<Scaled>,
    pub bounds: Vec<Scaled>,
}

enum Found {
    Generic(Point),
    Nothing,
    /// The set only touches the bound on this line.
    Touching(usize),
}

impl Region<'_> {
    /// The equalities that are at least as fine as `resolution`.
    pub fn down_to(&self, resolution: f64) -> &[Scaled] {
        &self.equalities
            [..self.equalities.partition_point(|row| row.constraint.resolution() >= resolution)]
    }

    /// Generic points of the region, from searches with random starts; none if it is empty.
    /// `line` is blamed if nothing more exact can be.
    pub fn points(&self, line: usize) -> Result<Vec<Point>, ModalError> {
        let mut rng = stream(self.space.seed, "searches");
        let (mut points, mut touching) = (Vec::new(), None);
        for _ in 0..SEARCHES {
            match self.search(&mut rng)? {
                Found::Generic(point) => points.push(point),
                Found::Touching(line) => touching = Some(line),
                Found::Nothing => {}
            }
            if points.len() == ENOUGH {
                break;
            }
        }
        match touching.filter(|_| points.is_empty()) {
            Some(touched) => Err(self.space.context.error(
                if touched > 0 { touched } else { line },
                "the constraints only touch a bound or the end of a range, so their order does not follow from a rank; move the bound",
            )),
            None => Ok(points),
        }
    }

    fn search(&self, rng: &mut Stream) -> Result<Found, ModalError> {
        let Self { space, equalities, bounds } = self;
        let Some(start) = space.project(equalities, space.random_point(rng)) else {
            return Ok(Found::Nothing);
        };
        let near = space.descend(equalities, bounds, 0.0, start);
        let inside = |point: &Point, rows: &[Scaled], room: f64| {
            space.values(rows, point).iter().all(|&value| value >= room)
        };
        let Some(near) = space.project(equalities, near).filter(|near| inside(near, bounds, -1e-7))
        else {
            return Ok(Found::Nothing);
        };
        let (near, neighbour) = self.regular(near, rng)?;

        // A bound that is zero all along the set cuts the tube around it, and not the set itself.
        let (here, there) = (space.values(bounds, &near), space.values(bounds, &neighbour));
        let along = |&(row, _): &(usize, &Scaled)| here[row].abs().max(there[row].abs()) < 1e-8;
        let [cutting, others] = [true, false].map(|wanted| {
            bounds
                .iter()
                .enumerate()
                .filter(|row| along(row) == wanted)
                .map(|(_, row)| row.clone())
                .collect::<Vec<_>>()
        });
        if !self.leaves_room(&cutting, &near) {
            return Ok(Found::Nothing);
        }
        for room in [ROOM, 10.0 * CLEAR] {
            let point =
                space.project(equalities, space.descend(equalities, &others, room, near.clone()));
            if let Some(point) = point.filter(|point| inside(point, &others, CLEAR)) {
                let (point, _) = self.regular(point, rng)?;
                return Ok(if inside(&point, &others, 0.0) {
                    Found::Generic(point)
                } else {
                    Found::Nothing
                });
            }
        }
        let touched: Vec<Scaled> = others
            .iter()
            .zip(&space.values(&others, &near))
            .filter(|(_, value)| **value < 10.0 * CLEAR)
            .map(|(row, _)| row.clone())
            .collect();
        let line = touched.iter().map(|row| row.constraint.line).max().unwrap_or(0);
        Ok(if self.leaves_room(&touched, &near) { Found::Touching(line) } else { Found::Nothing })
    }

    /// A point at or near `point` where the constraints are not singular, with a neighbour of it.
    fn regular(&self, mut point: Point, rng: &mut Stream) -> Result<(Point, Point), ModalError> {
        let space = self.space;
        // The mode must be smooth there, and so must each finer part of the event.
        let resolutions = self.equalities.iter().map(|row| row.constraint.resolution());
        let mut levels: Vec<&[Scaled]> =
            resolutions.map(|resolution| self.down_to(resolution)).collect();
        levels.dedup_by_key(|level| level.len());
        for _ in 0..4 {
            if levels.iter().all(|level| space.neighbour(level, &point, rng).is_some())
                && let Some(neighbour) = space.neighbour(&self.equalities, &point, rng)
            {
                return Ok((point, neighbour));
            }
            let shaken = &point + space.random_point(rng).add_scalar(-0.5) * 0.1;
            point = space.project(&self.equalities, shaken).unwrap_or(point);
        }
        let culprit = (1..=self.equalities.len())
            .find(|&count| space.neighbour(&self.equalities[..count], &point, rng).is_none());
        let line = self
            .equalities
            .get(culprit.unwrap_or(self.equalities.len()).saturating_sub(1))
            .map_or(1, |row| row.constraint.line);
        Err(space.context.error(line, "the constraint is singular where it holds, as x^2 = 0 is, so it has no order by rank; write a norm as one constraint per component"))
    }

    /// Whether some direction within the mode makes all of `bounds` positive. They are zero at `point`.
    fn leaves_room(&self, bounds: &[Scaled], point: &Point) -> bool {
        let slopes = self.space.jacobian(bounds, point)
            * self.space.tangents(self.down_to(f64::INFINITY), point);
        let mut directions = Vec::new();
        for (bound, slope) in bounds.iter().zip(slopes.row_iter()) {
            match slope.transpose().try_normalize(RANK) {
                Some(direction) => directions.push(direction),
                None if bound.constraint.relation == (Relation::Above { strict: true }) => {
                    return false;
                }
                None => {}
            }
        }
        // The perceptron rule finds such a direction if there is one that is not very narrow.
        let mut found = DVector::zeros(point.len());
        (0..5000).any(|_| {
            directions
                .iter()
                .find(|direction| direction.dot(&found) < 1e-6)
                .map(|unmet| found += unmet)
                .is_none()
        })
    }
}

//! The columns that describe a display.

use std::str::FromStr;

use noisy_newton_observer::physics::{Collision, Velocities, mass_share};
use noisy_newton_observer::{Occlusion, Scene, Stimulus};

use crate::{Column, Table, TableError};

/// The greatest speed accepted, in cm/s. No screen shows one near it, so it signals other units.
const FASTEST: f64 = 10_000.0;
/// The greatest delay accepted, in s. Longer ones are milliseconds in disguise.
const LONGEST_DELAY: f64 = 10.0;
/// How far redundant columns may disagree, as rounding to two decimals makes them: in cm/s, and as
/// a share of the closing speed.
const ROUNDING: (f64, f64) = (0.02, 0.02);

/// Each row's display.
pub fn scenes(table: &Table) -> Result<Vec<Scene>, TableError> {
    each_scene(table).collect()
}

/// The same, read as they are needed.
pub fn each_scene(table: &Table) -> impl Iterator<Item = Result<Scene, TableError>> {
    let reader = Reader {
        table,
        velocities: Velocities::NAMES.map(|name| table.find(name)),
        mass_ratio: table.find("mass_ratio"),
        restitution: table.find("restitution"),
        occluded: table.find("occluded"),
        masses: table.find("masses"),
        cues: ["size_ratio", "sound"].map(|name| table.find(name)),
        extras: ["gap", "delay", "background"].map(|name| table.find(name)),
    };
    (0..table.len()).map(move |row| reader.scene(row))
}

/// Refuses displays that no collision could produce, which usually means unsigned speeds.
pub fn require_collisions(table: &Table, scenes: &[Scene]) -> Result<(), TableError> {
    let impossible = |row: &usize| {
        let velocities = scenes[*row].velocities;
        velocities.closing_speed() <= 0.0 || velocities.parting_speed() < -1e-9
    };
    let rows: Vec<usize> = (0..scenes.len()).filter(impossible).collect();
    let Some(&first) = rows.first() else { return Ok(()) };
    let others: Vec<String> = rows.iter().skip(1).take(3).map(|&row| table.place(row)).collect();
    let also = if others.is_empty() {
        String::new()
    } else {
        format!(" {} rows are like this, next {}.", rows.len(), others.join("; "))
    };
    let problem = format!(
        "no collision has these velocities, since u_a ≤ u_b or v_a > v_b.{also} Velocities must be signed, with \
         rightward positive and a on the left; unsigned speeds need --direction. If such displays were really shown, pass --allow-impossible"
    );
    Err(TableError::new(table.place(first), problem))
}

struct Reader<'a> {
    table: &'a Table,
    velocities: [Option<&'a Column>; 4],
    mass_ratio: Option<&'a Column>,
    restitution: Option<&'a Column>,
    occluded: Option<&'a Column>,
    masses: Option<&'a Column>,
    cues: [Option<&'a Column>; 2],
    extras: [Option<&'a Column>; 3],
}

impl Reader<'_> {
    /// A number that the row may leave out, and that must otherwise pass `accept`.
    fn optional(
        &self,
        column: Option<&Column>,
        row: usize,
        accept: impl Fn(f64) -> bool,
        rule: &str,
    ) -> Result<Option<f64>, TableError> {
        let Some(column) = column.filter(|column| !column.cells[row].is_blank()) else {
            return Ok(None);
        };
        let number = self.table.number(column, row)?;
        if accept(number) {
            Ok(Some(number))
        } else {
            Err(self.table.complain(row, column, format!("{rule}, but is {number}")))
        }
    }

    /// A word that the row may leave out.
    fn word<T: FromStr<Err: ToString>>(
        &self,
        column: Option<&Column>,
        row: usize,
    ) -> Result<Option<T>, TableError> {
        let parse = |column: &Column| {
            column.cells[row]
                .to_string()
                .parse()
                .map_err(|error| self.table.complain(row, column, error))
        };
        column.filter(|column| !column.cells[row].is_missing()).map(parse).transpose()
    }

    fn scene(&self, row: usize) -> Result<Scene, TableError> {
        let occlusion: Occlusion = self.word(self.occluded, row)?.unwrap_or_default();
        let mut values = [f64::NAN; 4];
        for (j, column) in self.velocities.into_iter().enumerate() {
            let column =
                column.filter(|column| !(occlusion.hides(j) && column.cells[row].is_missing()));
            let speed = self.optional(
                column,
                row,
                |x| x.abs() <= FASTEST,
                "a velocity must be in cm/s, and within ±10000",
            )?;
            values[j] = speed.unwrap_or(f64::NAN);
        }
        let velocities = self.completed(values.into(), row)?;
        for (j, value) in <[f64; 4]>::from(velocities).into_iter().enumerate() {
            if value.is_nan() && !occlusion.hides(j) {
                let column = self.table.require(Velocities::NAMES[j])?;
                return Err(self.table.complain(
                    row,
                    column,
                    "the velocity is empty, but not occluded",
                ));
            }
        }
        let [gap, delay, background] = self.extras;
        let extra = |column: Option<&Column>| {
            column.map_or(Ok(0.0), |column| self.table.number(column, row))
        };
        let stimulus = Stimulus {
            gap: extra(gap)?,
            delay: extra(delay)?,
            background: extra(background)?,
            masses: self.word(self.masses, row)?,
            log_size_ratio: self
                .optional(
                    self.cues[0],
                    row,
                    |ratio| ratio > 0.0,
                    "the size ratio must be positive",
                )?
                .map_or(0.0, f64::ln),
            sound: self.optional(
                self.cues[1],
                row,
                |sound| sound == 0.0 || sound == 1.0,
                "sound must be 0 or 1",
            )? == Some(1.0),
            ..Stimulus::default()
        };
        self.optional(
            delay,
            row,
            |delay| delay.abs() <= LONGEST_DELAY,
            "the delay must be in seconds (else add --unit delay=ms), and at most 10",
        )?;
        Ok(Scene::new(velocities, occlusion, stimulus))
    }

    /// Fills in final velocities from the mass ratio and restitution, or checks them against those.
    fn completed(&self, shown: Velocities, row: usize) -> Result<Velocities, TableError> {
        let given = |column: &&Column| !column.cells[row].is_missing();
        let ratio = self.optional(
            self.mass_ratio.filter(given),
            row,
            |ratio| ratio > 0.0,
            "the mass ratio must be positive",
        )?;
        let e = self.optional(
            self.restitution.filter(given),
            row,
            |e| e >= 0.0,
            "restitution cannot be negative",
        )?;
        let Velocities { u_a, u_b, v_a, v_b } = shown;
        let mut velocities = shown;
        if let (Some(ratio), Some(restitution), true) = (ratio, e, v_a.is_nan() || v_b.is_nan()) {
            if u_a <= u_b {
                return Err(TableError::new(
                    self.table.place(row),
                    "the objects must meet (u_a > u_b) for their final velocities to follow",
                ));
            }
            let implied =
                Collision { u_a, u_b, mass_share: mass_share(ratio), restitution }.velocities();
            let or = |given: f64, implied| if given.is_nan() { implied } else { given };
            velocities =
                Velocities { v_a: or(v_a, implied.v_a), v_b: or(v_b, implied.v_b), ..shown };
        }
        let momentum = |mu: f64| mu * (velocities.v_a - u_a) + (1.0 - mu) * (velocities.v_b - u_b);
        let misses = [
            (self.mass_ratio, ratio.map(mass_share).map(momentum), velocities.mass_ratio()),
            (
                self.restitution,
                e.map(|e| velocities.parting_speed() - e * shown.closing_speed()),
                velocities.restitution(),
            ),
        ];
        for (column, miss, implied) in misses {
            if let (Some(column), Some(miss)) = (column, miss)
                && miss.abs() > ROUNDING.0 + ROUNDING.1 * shown.closing_speed().abs()
            {
                let implied =
                    implied.map_or("no value at all".into(), |value| format!("{value:.3}"));
                return Err(self.table.complain(
                    row,
                    column,
                    format!(
                        "{} disagrees with the velocities, which imply {implied}",
                        column.cells[row]
                    ),
                ));
            }
        }
        Ok(velocities)
    }
}

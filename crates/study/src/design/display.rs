//! From the variables of a design to the columns of a trial table.

use noisy_newton_observer::physics::{Collision, Velocities, mass_share};
use noisy_newton_tables::{Cell, round_to_digits};

/// One row of a trial table.
pub type Row = Vec<(&'static str, Cell)>;

/// The sets of variables that fix one quantity. A design gives exactly one set of each kind.
const KINDS: [&[&[&str]]; 3] = [
    &[&["u_a"]],
    &[&["u_b"], &["closing_speed"]],
    &[
        &["v_a", "v_b"],
        &["v_a", "speed_ratio"],
        &["mass_ratio", "restitution"],
        &["heavier", "heavier_ratio", "restitution"],
    ],
];
/// Variables that are copied to the table if a design has them.
const OPTIONAL: [&str; 8] =
    ["gap", "delay", "background", "occluded", "masses", "size_ratio", "sound", "condition"];

/// Checks that the variables fix a display, with none to spare.
pub fn check_names<'a>(names: impl Iterator<Item = &'a str>) -> Result<(), String> {
    let mut spare: Vec<&str> = names.collect();
    let mut used = OPTIONAL.to_vec();
    for kind in KINDS {
        let Some(set) = kind.iter().find(|set| set.iter().all(|name| spare.contains(name))) else {
            let sets: Vec<String> = kind.iter().map(|set| set.join(" and ")).collect();
            return Err(format!("the design must give {}", sets.join("; or ")));
        };
        used.extend(*set);
    }
    for name in used {
        if let Some(place) = spare.iter().position(|other| *other == name) {
            spare.remove(place);
        }
    }
    spare.first().map_or(Ok(()), |name| {
        Err(format!("the variable '{name}' is unknown, given twice, or fixed by the others"))
    })
}

/// The row for one trial's variables.
pub fn row(variables: &[(&str, Cell)]) -> Result<Row, String> {
    let find =
        |name: &str| variables.iter().find(|(known, _)| *known == name).map(|(_, cell)| cell);
    let number = |name: &str| {
        find(name)
            .map(|cell| {
                cell.number().ok_or_else(|| format!("{name} must be a number, but is '{cell}'"))
            })
            .transpose()
    };
    let required = |name: &str| number(name)?.ok_or_else(|| format!("the design must give {name}"));

    let u_a = required("u_a")?;
    let u_b = number("u_b")?
        .map_or_else(|| required("closing_speed").map(|closing| tidy(u_a - closing)), Ok)?;
    let mass_ratio = match find("heavier").map(Cell::to_string).as_deref() {
        None => number("mass_ratio")?,
        Some("a") => Some(required("heavier_ratio")?),
        Some("b") => Some(1.0 / required("heavier_ratio")?),
        Some(other) => return Err(format!("heavier must be a or b, but is '{other}'")),
    };
    let velocities = match mass_ratio {
        Some(_) if u_a <= u_b => {
            return Err(format!("the objects never meet when u_a is {u_a} and u_b is {u_b}"));
        }
        Some(ratio) => Collision {
            u_a,
            u_b,
            mass_share: mass_share(ratio),
            restitution: required("restitution")?,
        }
        .velocities(),
        None => {
            let v_b = number("v_b")?
                .map_or_else(|| required("speed_ratio").map(|ratio| u_a / ratio), Ok)?;
            Velocities { u_a, u_b, v_a: required("v_a")?, v_b }
        }
    };
    let speed_ratio = mass_ratio.is_none().then(|| {
        (
            "speed_ratio",
            Cell::from(Some(round_to_digits(u_a / velocities.v_b, 6)).filter(|x| x.is_finite())),
        )
    });
    let velocities = Velocities::NAMES
        .into_iter()
        .zip(<[f64; 4]>::from(velocities).map(|x| Cell::from(tidy(x))));
    let copied = ["restitution"]
        .into_iter()
        .chain(OPTIONAL)
        .filter_map(|name| Some((name, find(name)?.clone())));
    Ok(velocities
        .chain(mass_ratio.map(|ratio| ("mass_ratio", ratio.into())))
        .chain(speed_ratio)
        .chain(copied)
        .collect())
}

/// Removes the last digits' rounding, so that an object that stops has a velocity of exactly zero.
fn tidy(velocity: f64) -> f64 {
    (velocity * 1e10).round() / 1e10
}

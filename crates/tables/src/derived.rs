//! Columns that follow from the others, for plotting against and grouping by.

use noisy_newton_observer::Scene;

use crate::{Cell, Table, TableError, answers, round_to_digits, scenes};

/// The names of the columns that [`derive`] can add.
pub const DERIVED: [&str; 6] =
    ["mass_ratio", "restitution", "speed_ratio", "faster_ratio", "correct", "chose_faster"];

/// Makes the column `name` available, if it is one of [`DERIVED`] and the table lacks it.
///
/// A cell is empty where the value is undefined, as `correct` is for equal masses.
pub fn derive(table: &mut Table, name: &str) -> Result<(), TableError> {
    if table.find(name).is_some() || !DERIVED.contains(&name) {
        return Ok(());
    }
    let scenes = scenes(table)?;
    // The file's own ratio is exact, where one from rounded velocities is not.
    let ratio = |row: usize| {
        let stated = table.find("mass_ratio").and_then(|column| column.cells[row].number());
        stated
            .or_else(|| scenes[row].velocities.mass_ratio().map(|ratio| round_to_digits(ratio, 12)))
    };
    let of_scene = |value: &dyn Fn(usize, &Scene) -> Option<f64>| -> Vec<Cell> {
        let values = scenes
            .iter()
            .enumerate()
            .map(|(row, scene)| value(row, scene).filter(|x| x.is_finite()));
        values.map(|value| value.map(|x| round_to_digits(x, 6)).into()).collect()
    };
    let agreeing_with = |side: &dyn Fn(usize) -> Option<bool>| -> Result<Vec<Cell>, TableError> {
        let answers = answers(table, "response")?.into_iter().enumerate();
        Ok(answers
            .map(|(row, answer)| {
                side(row).map(|a| if a { answer.yes } else { answer.trials - answer.yes }).into()
            })
            .collect())
    };
    let cells = match name {
        "mass_ratio" => of_scene(&|row, _| ratio(row)),
        "restitution" => of_scene(&|_, scene| scene.velocities.restitution()),
        "speed_ratio" => of_scene(&|_, scene| Some(scene.velocities.u_a / scene.velocities.v_b)),
        "faster_ratio" => of_scene(&|row, scene| {
            Some(ratio(row)?.powi(if scene.a_is_faster()? { 1 } else { -1 }))
        }),
        "correct" => {
            agreeing_with(&|row| ratio(row).filter(|&ratio| ratio != 1.0).map(|ratio| ratio > 1.0))?
        }
        _ => agreeing_with(&|row| scenes[row].a_is_faster())?,
    };
    table.overlay(name, name, cells);
    Ok(())
}

//! A test that the author of any observer can run.

use noisy_newton_physics::{Collision, Velocities};

use crate::{Model, ModelError, Occlusion, Scene, Stimulus, Task};

/// Checks that `model` keeps the contract of [`Observer`](crate::Observer) in each of its tasks.
///
/// Its ranges must nest, it must survive awkward stimuli at the ends of each search range, and a
/// prediction must depend neither on the rest of the batch nor on when it was prepared.
pub fn check(model: &Model) -> Result<(), ModelError> {
    let stimuli = awkward_stimuli();
    let require = |holds: bool, promise: &str| {
        holds.then_some(()).ok_or_else(|| ModelError::failed(format!("{model}: {promise}")))
    };
    for task in model.describe(Task::Mass).tasks {
        let prepared = model.prepare(task, &stimuli, 1)?;
        let values = prepared.values();
        let outcomes = prepared.predict(&stimuli, &values)?;
        require(outcomes.iter().any(Result::is_ok), "it declines even ordinary collisions")?;
        let again = model.prepare(task, &stimuli, 1)?.predict(&stimuli, &values)?;
        require(again == outcomes, "one seed must give one set of predictions")?;
        let part = prepared.predict(&stimuli[1..3], &values)?;
        require(part == outcomes[1..3], "a prediction must not depend on its batch")?;
        for (place, parameter) in prepared.parameters.iter().enumerate() {
            parameter.validate(parameter.value)?;
            require(parameter.search[0] < parameter.search[1], "a search range must rise")?;
            if let Some(slopes) = prepared.slopes(&stimuli, &values, &parameter.name) {
                let mut moved = values.clone();
                moved[place] =
                    parameter.scale.value(parameter.scale.position(values[place]) + 1e-5);
                let pairs = outcomes.iter().zip(prepared.predict(&stimuli, &moved)?).zip(slopes);
                let mut misses = pairs.filter_map(|((from, to), slope)| {
                    Some((to.ok()?.log_odds - from.ok()?.log_odds) / 1e-5 - slope)
                });
                require(
                    misses.all(|miss| miss.abs() < 0.01),
                    "its slopes must match its predictions",
                )?;
            }
            for end in parameter.search {
                let mut values = values.clone();
                values[place] = parameter.validate(end)?;
                prepared.predict(&stimuli, &values)?;
            }
        }
    }
    Ok(())
}

fn awkward_stimuli() -> Vec<Stimulus> {
    let collision =
        |u_b, mass_share| Collision { u_a: 3.0, u_b, mass_share, restitution: 0.5 }.velocities();
    let launch = Stimulus::from(Velocities::from([8.0, 0.0, 0.0, 7.0]));
    vec![
        collision(0.0, 0.3).into(),
        collision(-2.0, 0.7).into(),
        Stimulus { gap: 0.1, delay: 0.05, background: 2.0, ..launch },
        Velocities::from([0.0; 4]).into(),
        Velocities::from([1.0, 2.0, 3.0, 1.0]).into(),
        Scene::new(collision(0.0, 0.6), Occlusion::One(2), Stimulus::default()).stimulus,
    ]
}

//! The ball in a box, and its perceiver.

use noisy_newton_modal::ball::{Motion, Perceiver, World};
use noisy_newton_observer::stream;

#[test]
fn the_ball_stays_in_the_box_and_the_perceiver_mostly_knows_its_mode() {
    let world = World::default();
    let (mut right, mut collisions, mut found) = (0, 0, 0);
    for trial in 0..30 {
        let frames =
            world.trajectory(Motion::ALL[trial % 3], 200, &mut stream(1, &format!("ball {trial}")));
        let labels =
            Perceiver(world).label(&frames.iter().map(|frame| frame.image).collect::<Vec<_>>());
        for (index, frame) in frames.iter().enumerate() {
            assert!(frame.ball.position.iter().all(|x| (-1e-9..=1.0 + 1e-9).contains(x)));
            assert!(
                frame.label.motion == Motion::Flight
                    || (frame.ball.position[2], frame.ball.velocity[2]) == (0.0, 0.0)
            );
            right += usize::from(frame.label.motion == labels[index].motion);
            collisions += usize::from(frame.label.collision);
            found += usize::from(
                frame.label.collision
                    && labels
                        .iter()
                        .skip(index.saturating_sub(2))
                        .take(5)
                        .any(|label| label.collision),
            );
        }
    }
    assert!(
        right > 5700 && collisions > 20 && 10 * found > 8 * collisions,
        "{right} {found} {collisions}"
    );
}

#[test]
fn a_still_image_is_at_rest_only_over_the_floor() {
    let world = World { gravity: 0.0, ..World::default() };
    let motion =
        |position| Perceiver(world).label(&[world.camera.project(position); 20])[10].motion;
    assert_eq!([motion([0.5, 0.5, 0.0]), motion([0.5, 0.9, 0.9])], [Motion::Rest, Motion::Flight]);
}

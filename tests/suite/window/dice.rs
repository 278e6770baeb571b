//! Dice in the tray come to rest showing what the engine rolled.

use bevy::math::Vec3;
use sandtable::app::battle::dice::{Die, TRAY, Throw};
use sandtable::engine::{DiceRow, Roll, SeededRng};

/// By the corners alone: the face whose lowest corner is highest.
fn uppermost(throw: &Throw, die: &Die, progress: f32) -> usize {
    let lowest = |face: &usize| {
        throw.shape.faces[*face]
            .corners
            .map(|at| (die.pose(progress) * at).z)
            .into_iter()
            .fold(f32::MAX, f32::min)
    };
    (0..die.numbers.len())
        .max_by(|a, b| lowest(a).total_cmp(&lowest(b)))
        .unwrap()
}

#[test]
fn top_faces_match_the_result_over_many_seeded_throws() {
    let mut dice = 0;
    let mut flat = 0;
    for (seed, sides) in (0..120).zip([6, 10].into_iter().cycle()) {
        let faces =
            Roll::new(1 + (seed / 2 % 12) as u8, sides).throw(&mut SeededRng::for_roll(seed, 0));
        let faces = faces.into_iter().map(|face| (face, face >= 4)).collect();
        let row = DiceRow {
            label: String::new(),
            sides,
            faces,
            result: String::new(),
            follows: false,
        };
        let throw = Throw::new(&row, seed);
        assert_eq!(throw.dice.len(), row.faces.len());
        for (die, (face, _)) in throw.dice.iter().zip(&row.faces) {
            let top = uppermost(&throw, die, 1.0);
            let rest = die.pose(0.68);
            assert_eq!(die.numbers[top], *face, "seed {seed}");
            assert!((die.pose(1.0).rotation * throw.shape.faces[top].normal).z > 0.9999);
            assert!(
                rest.translation.truncate().abs().cmplt(TRAY).all() && rest.translation.z > 0.3,
                "seed {seed}"
            );
            // A real die: every number once, and opposite faces add up.
            for (one, own) in throw.shape.faces.iter().zip(&die.numbers) {
                let opposite = throw
                    .shape
                    .faces
                    .iter()
                    .position(|other| other.normal.dot(one.normal) < -0.999)
                    .unwrap();
                assert_eq!(own + die.numbers[opposite], sides + 1);
            }
            assert!((1..=sides).all(|number| die.numbers.contains(&number)));
            dice += 1;
            flat +=
                usize::from((rest.rotation * throw.shape.faces[top].normal).dot(Vec3::Z) > 0.99);
        }
        // Successes come before failures, row by row.
        let place =
            |die: &Die| (die.pose(1.0).translation.x - 100.0 * die.pose(1.0).translation.y) as i32;
        let [hits, misses] = [true, false].map(|kind| {
            throw
                .dice
                .iter()
                .filter(move |die| die.succeeded == kind)
                .map(place)
        });
        assert!(
            hits.max()
                .zip(misses.min())
                .is_none_or(|(last, first)| last <= first)
        );
    }
    // The rest lean on each other until they are sorted.
    assert!(flat * 10 > dice * 8, "{flat} of {dice} lay flat");
}

use sandtable::engine::{Presentation, Rules, Tone};
use sandtable::geometry::sight::Verdict;
use sandtable::geometry::{DVec2, Grid, Hex, LengthUnit, Line, Outline};

use super::fight::*;

/// Of A at C. The rule and the sight tool must agree.
fn sees(cells: &str, places: &str) -> bool {
    let fight = Table::of(&[plain(1), plain(5)], &[plain(9), plain(9)])
        .with(cells)
        .start(places);
    let ends = [A, C].map(|id| fight[id].at.unwrap());
    let view = fight.battle.view(LengthUnit::Inches);
    let tool = view
        .sight
        .between_hexes(&view.map, &view.pieces, ends)
        .unwrap();
    let seen = fight.battle.check(&shoot(C)).is_ok();
    assert_eq!(tool.verdict == Verdict::Clear, seen);
    assert_eq!(
        tool.hexes.iter().any(|(_, note)| note.tone == Tone::Bad),
        !seen
    );
    seen
}

#[test]
fn on_one_level_only_higher_ground_or_an_enemy_at_that_level_blocks() {
    assert!(
        sees("", "C3 - G3") && sees("E3=0#.", "C3 - G3") && sees("C3=1.. E3=1.. G3=1..", "C3 - G3")
    );
    assert!(!sees("E3=1..", "C3 - G3") && !sees("C3=1.. E3=2.. G3=1..", "C3 - G3"));
    assert!(!sees("", "C3 - G3 E3") && sees("C3=1.. G3=1..", "C3 - G3 E3"));
}

#[test]
fn between_levels_what_is_at_the_higher_one_blocks_either_way() {
    for high in ["C3", "G3"] {
        assert!(
            !sees(&format!("{high}=1.. E3=1.."), "C3 - G3")
                && !sees(&format!("{high}=1.. E3=2.."), "C3 - G3")
        );
        assert!(
            sees(&format!("{high}=2.. E3=1.."), "C3 - G3 E3")
                && sees(&format!("{high}=1.."), "C3 - G3 E3")
        );
    }
}

#[test]
fn allies_and_garrisons_never_block() {
    assert!(sees("", "C3 E3 G3") && sees("E3=0.g F3=0.G", "C3 - G3"));
}

#[test]
fn a_line_between_two_hexes_takes_the_side_that_the_attacker_prefers() {
    // From C3 due north, it runs between B4 and C4, through C5, and between B6 and C6.
    assert!(
        sees("B4=1..", "C3 - C5") && sees("C4=1..", "C3 - C5") && !sees("B4=1.. C4=1..", "C3 - C5")
    );
    assert!(sees("B4=1.. B6=1..", "C3 - C7") && !sees("B4=1.. C6=1..", "C3 - C7"));
}

#[test]
fn no_sight_is_needed_at_range_one() {
    assert!(sees("D3=2..", "C3 - D3"));
}

/// Against plain geometry: the length of the line that is inside each hex, shrunk or grown a hair.
#[test]
fn a_line_crosses_the_hexes_that_geometry_says() {
    let grid = Grid::fitted(30, 30, DVec2::splat(30.0));
    let from = Hex::new(15, 15);
    for to in from.within(7).filter(|&to| to != from) {
        let line = Line::between(grid.centre(from), grid.centre(to));
        let length = grid.centre(from).distance(grid.centre(to));
        let inside = |hex: Hex, share: f64| {
            let run = Outline::new(grid.corners(hex, share).into())
                .unwrap()
                .cross(line, 0.0);
            run.is_some_and(|run| run.exit.min(length) - run.enter.max(0.0) > 0.01)
        };
        let crossed: Vec<_> = from.crossed(to).collect();
        for hex in from.within(8).filter(|hex| ![from, to].contains(hex)) {
            let found = crossed
                .iter()
                .find(|&&(crossed, _)| crossed == hex)
                .map(|(_, flank)| flank.is_none());
            assert_eq!(
                found,
                inside(hex, 1.001).then(|| inside(hex, 0.999)),
                "{from} to {to}, at {hex}"
            );
        }
        assert_eq!(grid.hex_at(grid.corners(to, 0.98)[2]), Some(to));
    }
}

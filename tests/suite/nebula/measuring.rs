//! Distances between bases, limits, and the numbers that are shown for them.

use sandtable::engine::GameDisplay;
use sandtable::geometry::sight::{SightSettings, Verdict};
use sandtable::geometry::{Base, Body};

use super::scenario::*;

#[test]
fn distance_is_between_the_closest_points_of_bases() {
    let wide = Body::round(inches(3), inches(1));
    assert_eq!(
        Body::STANDARD
            .at(spot(2, 2, 0))
            .distance(wide.at(spot(8, 10, 0))),
        inches(10 - 2)
    );
}

#[test]
fn thing_with_no_base_is_measured_to_its_closest_point() {
    assert_eq!(
        Body::STANDARD
            .at(spot(2, 2, 0))
            .distance(Body::POINT.at(spot(7, 2, 0))),
        inches(4.5)
    );
}

#[test]
fn bases_are_flat_discs_and_height_counts() {
    let low = Body::STANDARD.at(spot(2, 2, 0));
    assert_eq!(low.distance(Body::STANDARD.at(spot(6, 2, 4))), inches(5));
    assert_eq!(low.distance(Body::STANDARD.at(spot(2.5, 2, 4))), inches(4));
}

#[test]
fn anyone_may_measure_anything_at_any_time() {
    let play = table()
        .blue(unit("Ann", 5, 5).moves(6))
        .orange(unit("Bob", 5, 12))
        .begin();
    for viewer in [
        Viewer::Player(BLUE),
        Viewer::Player(ORANGE),
        Viewer::Everyone,
    ] {
        let view = play.game.view(viewer, LengthUnit::Inches);
        let [ann, bob] =
            ["Ann", "Bob"].map(|name| view.piece(play.id(name)).unwrap().model().unwrap());
        assert_eq!(ann.distance(bob), inches(6));
    }
}

#[test]
fn mines_and_the_objective_are_an_inch_across_and_a_quarter_tall() {
    let view = table()
        .mine(MineKind::Stun, 5, 5)
        .deployed()
        .game
        .view(Viewer::Everyone, LengthUnit::Inches);
    let markers: Vec<Body> = view
        .pieces
        .iter()
        .filter(|piece| piece.owner.is_none())
        .map(|piece| piece.body)
        .collect();
    assert_eq!(markers, [Body::round(inches(1), inches(0.25)); 2]);
}

/// Ann has range 12, and always something to shoot at.
fn facing(bob: Recruit) -> Play {
    table()
        .blue(unit("Ann", 2, 2).weapon(12, 1))
        .orange(bob)
        .orange(unit("Decoy", 2, 6))
        .begin()
}

#[test]
fn target_at_exactly_its_range_is_in_range() {
    for (x, y) in [(15.0, 2.0), (7.0, 14.0), (9.8, 12.4)] {
        let play = facing(unit("Bob", x, y));
        assert!(play.allows(play.picking("Bob")));
        assert!(play.note("Bob").starts_with("12\" "));
    }
}

#[test]
fn target_at_exactly_its_range_is_in_range_on_metric_bases() {
    let metric = |card: &mut sandtable::rules::nebula::Card| {
        card.base = Base::parse("25mm", LengthUnit::Inches).unwrap()
    };
    let bob = unit("Bob", 14.0 + 25.0 / 25.4, 2).with(metric);
    assert_eq!(
        table()
            .blue(unit("Ann", 2, 2).weapon(12, 1).with(metric))
            .orange(bob)
            .begin()
            .turn(),
        "Ann attacks"
    );
}

#[test]
fn target_a_hair_beyond_its_range_is_out_of_range() {
    let play = facing(unit("Bob", 15.001, 2));
    assert_eq!(
        play.refusal(play.picking("Bob")),
        Refusal::OutOfRange {
            distance: inches(12.001),
            range: inches(12)
        }
    );
}

fn numbers(text: &str) -> Vec<f64> {
    text.split(|letter: char| !letter.is_ascii_digit() && letter != '.')
        .filter_map(|word| word.parse().ok())
        .collect()
}

#[test]
fn distance_on_screen_never_contradicts_its_verdict() {
    for over in [
        -0.06, -0.04, -0.004, -0.00002, 0.0, 0.00002, 0.0004, 0.004, 0.04, 0.06,
    ] {
        let play = facing(unit("Bob", 15.0 + over, 2));
        // The range as the card shows it, and exactly.
        for (unit, printed, exact) in [
            (LengthUnit::Inches, 12.0, 12.0),
            (LengthUnit::Centimeters, 30.5, 30.48),
        ] {
            let notes = play.game.question(unit).unwrap().notes;
            let text = &notes
                .iter()
                .find(|note| note.0 == play.id("Bob"))
                .unwrap()
                .1
                .text;
            // A refusal gives the range beside the distance.
            let range = if over > 0.0 {
                numbers(text)[1]
            } else {
                printed
            };
            assert!(range == printed || range == exact, "{text}");
            assert_eq!(
                numbers(text)[0] <= range,
                play.allows(play.picking("Bob")),
                "{text}"
            );
        }
    }
}

#[test]
fn cost_of_a_move_on_screen_never_contradicts_its_verdict() {
    let play = table().blue(unit("Ann", 2, 2).moves(6)).begin();
    assert_eq!(play.why_not(to(8.002, 2)), "0.002\" too far");
    assert_eq!(play.preview(to(8, 2)).notes[0].text, "6\"");
    assert_eq!(play.preview(to(7.996, 2)).notes[0].text, "6\"");
    assert_eq!(play.preview(to(7.987, 2)).notes[0].text, "6\"");
    assert_eq!(play.preview(to(7.9, 2)).notes[0].text, "5.9\"");
}

#[test]
fn move_to_the_end_of_its_reach_reads_as_the_whole_move() {
    for (most, in_inches, in_centimetres) in [
        (7.0, "7\"", "17.8 cm"),
        (6.0, "6\"", "15.2 cm"),
        (6.25, "6.25\"", "15.9 cm"),
    ] {
        let play = table().blue(unit("Ann", 2, 2).moves(most)).begin();
        for (unit, shown) in [
            (LengthUnit::Inches, in_inches),
            (LengthUnit::Centimeters, in_centimetres),
        ] {
            assert_eq!(
                play.game.question(unit).unwrap().prompt,
                format!("move Ann up to {shown}")
            );
            for short in [0.0, 0.000_04, 0.001] {
                assert_eq!(
                    play.game
                        .preview(&to(2.0 + most - short, 2), unit)
                        .unwrap()
                        .notes[0]
                        .text,
                    shown
                );
            }
        }
    }
}

#[test]
fn centimetres_are_shown_to_a_millimetre_unless_they_were_typed_more_finely() {
    let shown =
        |text| LengthUnit::Centimeters.show(Length::parse(text, LengthUnit::Inches).unwrap());
    assert_eq!(
        ["6in", "4in", "0.5in", "28.5mm", "25mm"].map(shown),
        ["15.2 cm", "10.2 cm", "1.3 cm", "2.85 cm", "2.5 cm"]
    );
    assert_eq!(LengthUnit::Centimeters.show_measured(inches(6)), "15.2 cm");
    assert_eq!(
        LengthUnit::Centimeters.show_measured(inches(6.003)),
        "15.25 cm"
    );
}

#[test]
fn height_of_a_harmless_drop_never_reads_as_four_inches() {
    let play = table()
        .terrain(barrier("roof", 0.0..6.0, 3.996))
        .blue(unit("Ann", 5, 5).up(3.996).moves(6))
        .begin();
    assert_eq!(
        play.preview(dropping_to(8, 5)).notes[1].text,
        "drops 3.996\""
    );
}

#[test]
fn share_on_screen_never_contradicts_its_verdict() {
    let sight_settings = SightSettings::default();
    for visible in (0..=100_000).map(|share| f64::from(share) / 100_000.0) {
        let shown = numbers(&sight_settings.percent(visible))[0];
        let reads_as = match shown {
            99.0.. => Verdict::Clear,
            ..=1.0 => Verdict::Blocked,
            _ => Verdict::Cover,
        };
        assert_eq!(
            reads_as,
            sight_settings.verdict(visible),
            "{visible} is shown as {shown}"
        );
    }
}

#[test]
fn distance_beyond_a_metric_range_never_reads_as_equal_to_it() {
    let refusal = Refusal::OutOfRange {
        distance: inches(7.905),
        range: Length::parse("20cm", LengthUnit::Inches).unwrap(),
    };
    let text = refusal.explain(LengthUnit::Inches);
    assert!(numbers(&text)[0] > numbers(&text)[1], "{text}");
}

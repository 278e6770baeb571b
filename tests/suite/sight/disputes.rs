//! Rulings, their pictures and their files.

use std::sync::Arc;

use sandtable::content::Source;
use sandtable::dispute::{
    Dispute, EyeView, Ink, Mark, Obstacle, Party, Ruling, Setting, Situation, Typed, picture,
};
use sandtable::engine::{Figure, Judge, SmokeView};
use sandtable::geometry::movement::{Descent, Gait, Limits};
use sandtable::geometry::sight::{Direction, SightSettings, Verdict, standing_spots};
use sandtable::geometry::{Body, DVec2, Length, LengthUnit, Point};
use sandtable::rules::sight_rule;

use crate::scenery::{barrier, block, map, piece, spot};

fn situation(terrain: &[String], from: Point, to: Point) -> Situation {
    let parties = [("Shooter", from), ("Target", to)]
        .map(|(name, at)| Party::new(name, Figure::Trooper, Body::STANDARD.at(at)));
    Situation {
        map: Arc::new(map(terrain, "")),
        smoke: Vec::new(),
        bystanders: Vec::new(),
        parties,
        judge: Judge::default(),
        sight_settings: SightSettings::default(),
        overruled: [None; 2],
    }
}

fn rule(terrain: &[String], from: Point, to: Point) -> Ruling {
    situation(terrain, from, to).rule()
}

fn typed(typed: Typed) -> Dispute {
    let mut dispute = Dispute::default();
    dispute.setting = Setting::Typed(typed);
    dispute
}

/// The seen share of the pixels that the shooter's view paints on the target.
fn painted_share(ruling: &Ruling) -> f64 {
    let diagram = EyeView::new(ruling, DVec2::new(400.0, 300.0)).diagram(ruling);
    let area = |polygon: &Vec<DVec2>| {
        polygon
            .iter()
            .zip(polygon.iter().cycle().skip(1))
            .map(|(a, b)| a.perp_dot(*b))
            .sum::<f64>()
            .abs()
    };
    let [seen, hidden] = [Ink::SEEN, Ink::HIDDEN].map(|colour| {
        let fills = diagram.marks.iter().filter_map(|mark| match mark {
            Mark::Fill { polygons, ink } if ink.faded(0xFF) == colour => Some(polygons),
            _ => None,
        });
        fills.flatten().map(area).sum::<f64>()
    });
    seen / (seen + hidden)
}

#[test]
fn the_painted_share_is_the_reported_one() {
    let window =
        "Wall(size: (8, 0.4, 3), openings: [Window(at: 0.2, width: 0.8, sill: 0.6, height: 0.5)])";
    let mut smoky = situation(&[], spot(15, 4, 0), spot(15, 24, 0));
    smoky.smoke.push(SmokeView {
        at: spot(17.5, 15, 0),
        diameter: Length::inches(5),
    });
    let rulings = [
        rule(
            &[piece("wall", (15.0, 18.0, 0.0), 0.0, window)],
            spot(15, 8, 0),
            spot(15, 20, 0),
        ),
        rule(
            &[block("roof", 10.0..20.0, 14.0..24.0, 0.0..4.0)],
            spot(15, 4, 0),
            spot(15, 16.5, 4),
        ),
        rule(
            &[barrier("low wall", 18.0..18.5, 1.5)],
            spot(8, 15, 4),
            spot(21, 15, 0),
        ),
        smoky.rule(),
    ];
    for ruling in rulings {
        let painted = painted_share(&ruling);
        let reported = ruling.studies[0].visible;
        assert!((0.1..0.9).contains(&reported), "{reported} tests little");
        assert!(
            (painted - reported).abs() < 0.002,
            "{painted} is painted, {reported} reported"
        );
    }
}

#[test]
fn both_directions_are_ruled_on() {
    // The shooter looks over a wall that is right before it, and that hides all but its head.
    let ruling = rule(
        &[barrier("wall", 6.0..6.25, 1.0)],
        spot(5.4, 15, 0),
        spot(20, 15, 0),
    );
    assert_eq!(
        [ruling.verdict(0), ruling.verdict(1)],
        [Verdict::Clear, Verdict::Cover]
    );
    assert_eq!(
        [ruling.blockers(0), ruling.blockers(1)],
        [vec![], vec!["wall".to_owned()]]
    );
}

#[test]
fn typed_measurements_build_the_scene_that_they_describe() {
    // The eye is 1.25" up and 8.5" from the target's front. The line over a 0.75" wall whose far
    // edge is 7" from the eye comes down to 1.25 - 0.5 * 8.5 / 7 = 0.64" there, so about half shows.
    let ruling = typed(Typed::default())
        .situation(sight_rule)
        .unwrap()
        .rule();
    assert_eq!(ruling.distance, Length::inches(8));
    assert!(
        (ruling.studies[0].visible - 0.49).abs() < 0.015,
        "{}",
        ruling.studies[0].visible
    );

    let raised = Typed {
        gap: Length::inches(3),
        elevations: [Length::inches(4), Length::ZERO],
        obstacle: None,
    };
    let ruling = typed(raised).situation(sight_rule).unwrap().rule();
    assert_eq!(
        (ruling.distance, ruling.warnings.len()),
        (Length::inches(5), 0)
    );
}

#[test]
fn swapping_a_typed_dispute_gives_the_other_direction() {
    let wall = Obstacle {
        offset: Length::from_inches(0.6),
        height: Length::from_inches(2.5),
        ..Obstacle::default()
    };
    let obstacle = Obstacle {
        window: Some(wall.usual_window()),
        ..wall
    };
    let mut dispute = typed(Typed {
        obstacle: Some(obstacle),
        ..Typed::default()
    });
    let before = dispute.situation(sight_rule).unwrap().rule();
    dispute.swap();
    let after = dispute.situation(sight_rule).unwrap().rule();
    assert!(after.share(0).starts_with("Shooter sees"));
    assert!((after.studies[0].visible - before.studies[1].visible).abs() < 1e-4);
    assert!((after.studies[1].visible - before.studies[0].visible).abs() < 1e-4);
}

#[test]
fn a_verdict_that_a_slip_of_the_tape_would_flip_is_a_close_call() {
    let close_call = |ruling: Ruling| ruling.situation.margin()?.close_call();
    // The target's side is at x = 15.5, and the wall's end is next to it, at `end`.
    let beside = |end: f64| {
        rule(
            &[block("wall", end..25.0, 19.0..19.2, 0.0..3.0)],
            spot(15, 4, 0),
            spot(15, 20, 0),
        )
    };
    assert_eq!(
        (beside(15.52).verdict(0), close_call(beside(15.52))),
        (Verdict::Clear, Some(Verdict::Cover))
    );
    assert_eq!(
        (beside(15.7).verdict(0), close_call(beside(15.7))),
        (Verdict::Clear, None)
    );
}

#[test]
fn the_better_step_is_the_shortest_that_a_move_allows() {
    // The line from the target's side past the wall's end is about 1" to the shooter's right.
    let ruling = rule(
        &[block("wall", 5.0..16.0, 6.0..6.2, 0.0..9.0)],
        spot(15, 5, 0),
        spot(15, 25, 0),
    );
    let [from, to] = ruling.models();
    let step = |inches| {
        let limits = Limits::new(Gait::Walk, Descent::Climb, Length::from_inches(inches));
        ruling.scene().better_step(from, to, &limits, |_| true)
    };
    let found = step(6.0).unwrap();
    assert_eq!(ruling.verdict(0), Verdict::Blocked);
    assert!(
        (1.0..1.1).contains(&found.track.cost.as_inches()),
        "{:?}",
        found.track.cost
    );
    assert_eq!(
        ruling.scene().verdict(from.body.at(found.to), to),
        Verdict::Cover
    );
    assert_eq!(step(0.9), None);
}

#[test]
fn the_map_of_the_table_covers_every_floor_and_agrees_with_single_queries() {
    let ruling = rule(
        &[
            block("bridge", 10.0..20.0, 10.0..14.0, 3.0..3.5),
            barrier("wall", 22.0..23.0, 0.8),
        ],
        spot(5, 5, 0),
        spot(9, 9, 0),
    );
    let scene = ruling.scene();
    let [model, _] = ruling.models();
    let spots = standing_spots(scene.terrain, Body::STANDARD, Length::inches(1)).unwrap();
    assert!(
        spots.contains(&spot(15, 12, 0))
            && spots.contains(&spot(15, 12, 3.5))
            && !spots.contains(&spot(0, 0, 0))
    );
    let [sees, seen] =
        [Direction::Sees, Direction::SeenFrom].map(|way| scene.survey(model, way, model, &spots));
    for (index, other) in spots.iter().map(|&at| Body::STANDARD.at(at)).enumerate() {
        assert_eq!(
            [sees[index], seen[index]],
            [scene.visible(model, other), scene.visible(other, model)]
        );
    }
}

#[test]
fn a_model_that_could_not_stand_there_gets_a_warning_and_an_answer() {
    let warnings = |at| {
        rule(
            &[block("crate", 10.0..14.0, 10.0..14.0, 0.0..3.0)],
            at,
            spot(25, 25, 0),
        )
        .warnings
    };
    assert_eq!(
        warnings(spot(12, 12, 0)),
        ["Shooter is inside terrain: crate"]
    );
    assert_eq!(warnings(spot(5, 5, 2)), ["Shooter is in mid-air"]);
    assert_eq!(warnings(spot(-5, 5, 0)), ["Shooter is off the table"]);
    assert_eq!(warnings(spot(5, 5, -1)), ["Shooter is under the table"]);
    assert!(warnings(spot(12, 12, 3)).is_empty());
}

#[test]
fn awkward_positions_get_sensible_answers_and_pictures() {
    let floor = [block("floor", 10.0..20.0, 10.0..20.0, 1.25..1.5)];
    let wall = [barrier("wall", 10.0..11.0, 5.0)];
    for (ruling, visible) in [
        (rule(&[], spot(5, 5, 0), spot(5, 5, 0)), 1.0),
        (rule(&[], spot(5, 5, 4), spot(5, 5, 0)), 1.0),
        (rule(&floor, spot(15, 15, 1.5), spot(15, 15, 0)), 0.0),
        // The eye touches the ceiling, and then a wall.
        (rule(&floor, spot(12, 15, 0), spot(18, 15, 0)), 1.0),
        (rule(&floor, spot(12, 15, 0), spot(18, 15, 1.5)), 0.0),
        (rule(&wall, spot(10, 15, 0), spot(4, 15, 0)), 1.0),
        (rule(&wall, spot(10, 15, 0), spot(20, 15, 0)), 0.0),
    ] {
        assert!(
            (ruling.studies[0].visible - visible).abs() < 0.005,
            "{:?}",
            ruling.situation.parties
        );
        let svg = picture(
            &ruling.situation.clone().into(),
            &ruling,
            LengthUnit::Inches,
        );
        // An embedded picture is in base 64, which can spell anything.
        let mut values = svg.split('"').filter(|value| !value.starts_with("data:"));
        assert!(
            values.all(|value| !value.contains("NaN") && !value.contains("inf")),
            "{:?}",
            ruling.situation.parties
        );
    }
}

#[test]
fn a_picture_has_every_typed_number_and_magnifies_a_sliver() {
    let wall = Obstacle {
        height: Length::from_inches(1.234),
        width: Length::from_inches(4.5),
        ..Obstacle::default()
    };
    let mut dispute = typed(Typed {
        obstacle: Some(wall),
        ..Typed::default()
    });
    dispute.parties[1].name = "W".repeat(90);
    let ruling = dispute.situation(sight_rule).unwrap().rule();
    let svg = picture(&dispute, &ruling, LengthUnit::Inches);
    for words in [
        "1.234\" high, 4.5\" wide, 0.5\" deep",
        "Gap between the bases: 8\"",
        "magnified",
        "Infinity",
    ] {
        assert!(svg.contains(words), "{words}");
    }

    // Nothing is drawn in the page's right margin, however long a name is.
    let pixels = sandtable::print::pixels(&svg).unwrap().output;
    let paper = pixels.pixel(0, 0);
    for x in pixels.width() - 40..pixels.width() {
        assert!((0..pixels.height()).all(|y| pixels.pixel(x, y) == paper));
    }
}

#[test]
fn names_stay_text_in_a_picture() {
    let ruling = rule(
        &[barrier("<b>Café & \\u{7}co</b>", 10.0..11.0, 1.0)],
        spot(5, 15, 0),
        spot(13, 15, 0),
    );
    let svg = picture(
        &ruling.situation.clone().into(),
        &ruling,
        LengthUnit::Inches,
    );
    assert!(svg.contains("Hidden by &lt;b&gt;Café &amp;  co&lt;/b&gt;.") && !svg.contains("<b>"));
    resvg::usvg::Tree::from_str(&svg, &Default::default()).expect("well-formed");
}

#[test]
fn a_saved_dispute_opens_equal() {
    let on_a_map = situation(
        &[barrier("wall", 10.0..11.0, 1.0)],
        spot(5, 15, 0),
        spot(13.0625, 15, 0),
    )
    .into();
    for dispute in [Dispute::default(), on_a_map] {
        assert_eq!(
            Dispute::load(&Source::new("dispute", dispute.to_text().unwrap())),
            Ok(dispute)
        );
    }
}

#[test]
fn a_model_that_stands_for_a_spot_is_named_plainly_within_a_sentence() {
    let mut open = situation(
        &[],
        Point::inches(2.0, 2.0, 0.0),
        Point::inches(8.0, 2.0, 0.0),
    );
    open.parties[1].name = "A model there".into();
    assert_eq!(open.rule().share(0), "Shooter sees 100% of a model there");
}

//! The side view agrees with the shooter's view, and gives the obstacle's sizes.

use sandtable::dispute::{
    Diagram, Dispute, Ink, Mark, Obstacle, Ruling, Setting, Typed, picture, section,
};
use sandtable::geometry::sight::Verdict;
use sandtable::geometry::{DVec2, Length, LengthUnit, signed_area};

const SIZE: DVec2 = DVec2::new(900.0, 260.0);

/// A wall 2" high and so far from a shooter who stands 3" up, 12" from the target.
fn wall_at(distance: f64) -> Obstacle {
    Obstacle {
        distance: Length::from_inches(distance),
        height: Length::inches(2),
        ..Obstacle::default()
    }
}

fn with_window(wall: Obstacle) -> Obstacle {
    Obstacle {
        window: Some(wall.usual_window()),
        ..wall
    }
}

fn rule(obstacle: Obstacle) -> Ruling {
    let mut dispute = Dispute::default();
    let elevations = [Length::inches(3), Length::ZERO];
    dispute.setting = Setting::Typed(Typed {
        gap: Length::inches(12),
        elevations,
        obstacle: Some(obstacle),
    });
    dispute
        .situation(sandtable::rules::sight_rule)
        .unwrap()
        .rule()
}

fn painted(diagram: &Diagram, wanted: Ink) -> Vec<Vec<DVec2>> {
    let mut all = Vec::new();
    for mark in &diagram.marks {
        if let Mark::Fill { polygons, ink } = mark
            && *ink == wanted
        {
            all.extend(polygons.iter().cloned());
        }
    }
    all
}

fn area(polygons: &[Vec<DVec2>]) -> f64 {
    polygons
        .iter()
        .map(|polygon| signed_area(polygon).abs())
        .sum()
}

/// The highest pixel, which has the least y.
fn top(polygons: &[Vec<DVec2>]) -> f64 {
    polygons
        .iter()
        .flatten()
        .map(|pixel| pixel.y)
        .fold(f64::MAX, f64::min)
}

#[test]
fn a_window_fits_into_the_wall_as_it_was_typed() {
    // The ray from the eye, 4.25" up, to the target's foot passes the wall's far edge 2.2" up.
    assert_eq!(rule(with_window(wall_at(5.0))).verdict(0), Verdict::Clear);
    for inches in [0.01, 0.75, 1.9, 9.0] {
        let wall = with_window(Obstacle {
            height: Length::from_inches(inches),
            ..wall_at(5.0)
        });
        let window = wall.window.unwrap();
        assert!(window.sill > Length::ZERO && window.sill + window.height < wall.height);
    }
}

#[test]
fn a_top_that_the_lintel_hides_is_not_green() {
    // Under the lintel's near edge the eye sees up to 4.25 - 2.5 * 12.5 / 10.5 = 1.27" at the target's front: only
    // the first 0.1" of its top.
    let diagram = section(&rule(with_window(wall_at(10.0))), SIZE, LengthUnit::Inches);
    let seen = painted(&diagram, Ink::SEEN);
    let hidden = painted(&diagram, Ink::HIDDEN);
    let on_top = |polygons: &[Vec<DVec2>]| {
        let lid: Vec<_> = polygons
            .iter()
            .filter(|&polygon| top(std::slice::from_ref(polygon)) < top(&hidden) + 0.1)
            .cloned()
            .collect();
        area(&lid)
    };
    assert!(
        on_top(&hidden) > 4.0 * on_top(&seen),
        "{} hidden, {} seen",
        on_top(&hidden),
        on_top(&seen)
    );
    assert!(
        area(&seen) > 2.0 * area(&hidden),
        "most of its front is seen"
    );
}

#[test]
fn a_sliver_of_the_top_shows_green() {
    // Over the wall's far edge the eye's ray comes down to the target's height 13.3" off, which is on its top.
    let ruling = rule(wall_at(9.0));
    assert!((0.01..0.02).contains(&ruling.studies[0].visible));
    let diagram = section(&ruling, SIZE, LengthUnit::Inches);
    let seen = painted(&diagram, Ink::SEEN);
    assert!(area(&seen) > 20.0, "only {} pixels are green", area(&seen));
    let head = top(&seen) + 3.0;
    assert!(
        seen.iter().flatten().all(|pixel| pixel.y <= head + 0.01),
        "nothing below its top is"
    );
}

#[test]
fn a_target_that_is_hidden_on_one_side_is_as_much_orange_as_green() {
    let beside = Obstacle {
        height: Length::inches(6),
        offset: Length::inches(2),
        ..wall_at(9.0)
    };
    let diagram = section(&rule(beside), SIZE, LengthUnit::Inches);
    let [seen, hidden] = [Ink::SEEN, Ink::HIDDEN].map(|ink| area(&painted(&diagram, ink)));
    assert!(
        (0.7..1.4).contains(&(seen / hidden)),
        "{seen} seen, {hidden} hidden"
    );
}

#[test]
fn the_sizes_of_the_wall_and_its_window_are_given_whatever_the_verdict() {
    for distance in [5.0, 10.0] {
        let ruling = rule(with_window(wall_at(distance)));
        let svg = picture(
            &ruling.situation.clone().into(),
            &ruling,
            LengthUnit::Inches,
        );
        let words = svg.replace("&quot;", "\"");
        for sizes in [
            r#"2" high, 4" wide, 0.5" deep"#,
            r#"Window: 1" high, 1.5" wide, sill at 0.75""#,
            r#"0.75" to 1.75""#,
        ] {
            assert!(words.contains(sizes), "{sizes} is missing at {distance}");
        }
    }
}

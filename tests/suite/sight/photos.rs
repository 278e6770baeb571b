//! Disputes that are traced from a photo.

use sandtable::content::Source;
use sandtable::dispute::{Dispute, Outlined, Setting, Snapshot, Spot, Sureness, Traced};
use sandtable::geometry::sight::Verdict;
use sandtable::geometry::{DVec2, DVec3, Length};
use sandtable::import::Photo;
use sandtable::rules::sight_rule;

/// Where a point of a 30 × 22" mat is in the photo of a pinhole camera at its near edge.
pub fn photographed(x: f64, y: f64) -> Spot {
    let camera = DVec3::new(12.0, -14.0, 26.0);
    let ahead = (DVec3::new(15.0, 10.0, 0.0) - camera).normalize();
    let right = ahead.cross(DVec3::Z).normalize();
    let offset = DVec3::new(x, y, 0.0) - camera;
    let across = DVec2::new(offset.dot(right), offset.dot(ahead.cross(right))) / offset.dot(ahead);
    (across * DVec2::new(0.75, 1.0) + 0.5).into()
}

/// Two models 10" apart, with a wall's face 1" before the target's middle.
fn traced(wall_height: f64) -> Dispute {
    let photo = Photo::from_pixels(400, 300, vec![200; 400 * 300 * 4]).unwrap();
    let wall = Outlined {
        corners: vec![photographed(12.0, 14.0), photographed(18.0, 14.0)],
        height: Length::from_inches(wall_height),
        thickness: Length::from_inches(0.25),
        area: false,
    };
    let corners = [(0.0, 22.0), (30.0, 22.0), (30.0, 0.0), (0.0, 0.0)];
    let mut dispute = Dispute::default();
    dispute.setting = Setting::Photo(Traced {
        corners: corners.map(|(x, y)| photographed(x, y)),
        bases: [photographed(15.0, 5.0), photographed(15.0, 15.0)],
        obstacles: vec![wall],
        ..Traced::new(Snapshot::of(photo).unwrap())
    });
    dispute
}

#[test]
fn the_slant_of_a_photo_is_taken_out() {
    let ruling = traced(0.6).situation(sight_rule).unwrap().rule();
    assert!((ruling.distance.as_inches() - 9.0).abs() < 1e-4);
    let wall = &ruling.situation.map.terrain.footprints()[0];
    assert!(wall.low.distance(DVec2::new(12.0, 14.0)) < 1e-4);
    assert!(wall.high.distance(DVec2::new(18.0, 14.25)) < 1e-4);
    assert_eq!(ruling.verdict(0), Verdict::Cover);
}

#[test]
fn a_verdict_is_sure_only_if_slightly_different_clicks_give_it_too() {
    let agreeing = |wall_height: f64| {
        let dispute = traced(wall_height);
        let judge = dispute.situation(sight_rule).unwrap().judge;
        dispute.sureness(&judge).unwrap().agreeing
    };
    assert_eq!(agreeing(0.6), Sureness::TRIES);
    // At 1.238" just 1% is seen, so about half of the tries fall on either side.
    assert!((10..=30).contains(&agreeing(1.238)));
}

#[test]
fn a_traced_dispute_is_saved_with_its_photo_and_bad_clicks_are_named() {
    let mut dispute = traced(0.6);
    let text = dispute.to_text().unwrap();
    assert_eq!(
        Dispute::load(&Source::new("dispute", &text)).as_ref(),
        Ok(&dispute)
    );
    let damaged = Dispute::load(&Source::new(
        "dispute",
        text.replace("picture: \"", "picture: \"AAAA"),
    ));
    assert!(
        damaged
            .unwrap_err()
            .to_string()
            .contains("the photo cannot be read")
    );

    let Setting::Photo(traced) = &mut dispute.setting else {
        unreachable!()
    };
    traced.corners.swap(0, 1);
    let fault = dispute.situation(sight_rule).unwrap_err();
    assert!(fault.cause.contains("clockwise"));
}

//! What the table shows by itself, and what it keeps for the pointer and for Details.

use sandtable::app::table::{Chip, Overlay, Pointer, sign_chip};
use sandtable::app::theme;
use sandtable::engine::{Icon, Sign, ThreatWay};
use sandtable::geometry::{DVec3, Point};

use super::tag;
use crate::nebula::scenario::{MineKind, Play, table, to, unit};
use crate::scenery::block;
use crate::window::desk::{Desk, spot};

fn at(x: f64, y: f64) -> Point {
    Point::near(DVec3::new(x, y, 0.0))
}

/// Ann is to move. Bob's weapon reaches 8", and hers 12".
fn duel() -> Play {
    table()
        .mine(MineKind::Stun, 5, 14)
        .blue(unit("Ann", 5, 5).moves(8).weapon(12, 2).defense(4))
        .orange(unit("Bob", 20, 5).weapon(8, 1).defense(5))
        .orange(unit("Cy", 23, 23).moves(4).initiative(1))
        .begin()
}

fn threats(desk: &Desk, name: &str) -> Vec<String> {
    let chance = |chip| match chip {
        Chip::Words(words, _) if words.ends_with('%') => Some(words),
        _ => None,
    };
    tag(desk, name).into_iter().filter_map(chance).collect()
}

#[test]
fn an_enemys_tag_says_who_could_hurt_whom_after_the_move_that_is_aimed() {
    let mut desk = Desk::playing(Box::new(duel().game));
    let [dealt, suffered] = [ThreatWay::Dealt, ThreatWay::Suffered].map(theme::threat);
    desk.point(spot(at(5.0, 6.0)));
    assert!(threats(&desk, "Bob").is_empty());
    // Two dice that need a 5: 1 - (4/6)^2.
    desk.point(spot(at(9.0, 5.0)));
    assert_eq!(threats(&desk, "Bob"), [format!("{dealt} 56%")]);
    // His one die needs a 4.
    desk.point(spot(at(12.0, 5.0)));
    assert_eq!(
        threats(&desk, "Bob"),
        [format!("{dealt} 56%"), format!("{suffered} 50%")]
    );

    let lines = |desk: &Desk| {
        let strokes = desk.get::<Overlay>().strokes.iter();
        strokes.filter(|stroke| stroke.dashed).count()
    };
    assert_eq!(lines(&desk), 0);
    desk.click("Details");
    desk.point(spot(at(12.0, 5.0)));
    assert_eq!(lines(&desk), 2, "one to each enemy");
}

#[test]
fn a_mines_rings_show_only_near_the_ghost_or_under_the_pointer() {
    let play = duel();
    let mine = play.id("Stun Mine");
    let mut desk = Desk::playing(Box::new(play.game));
    let rings = |desk: &Desk| {
        let colour = theme::hazard(Icon::Stun);
        let traces = desk.get::<Overlay>().traces.iter();
        traces
            .filter(|it| [colour, colour.gamma_multiply(0.8)].contains(&it.colour))
            .count()
    };
    desk.point(spot(at(9.0, 5.0)));
    assert_eq!(rings(&desk), 0);
    desk.point(spot(at(5.0, 10.0)));
    assert_eq!(rings(&desk), 1, "its trigger");
    desk.point(Pointer::on_row(mine));
    assert_eq!(rings(&desk), 2, "its trigger and its blast");
}

#[test]
fn a_stunned_model_shows_it() {
    let mut play = duel();
    play.play(to(5, 12));
    let desk = Desk::playing(Box::new(play.game));
    assert!(tag(&desk, "Ann").contains(&sign_chip(Sign::Stunned)));
    assert!(!tag(&desk, "Bob").contains(&sign_chip(Sign::Stunned)));
}

#[test]
fn a_safe_move_takes_one_click_and_one_that_would_hurt_or_fall_short_takes_two() {
    for (place, clicks) in [(at(9.0, 5.0), 1), (at(5.0, 12.0), 2), (at(24.0, 20.0), 2)] {
        let mut desk = Desk::playing(Box::new(duel().game));
        let played = desk.game().commands();
        while desk.game().commands() == played && desk.clicks < 3 {
            desk.click_table(place);
        }
        assert_eq!(desk.clicks, clicks, "{place:?}");
    }
}

#[test]
fn a_roof_over_a_mine_is_made_see_through() {
    let play = table()
        .terrain(block("Roof", 3.0..7.0, 12.0..16.0, 3.0..3.25))
        .mine(MineKind::Stun, 5, 14)
        .mine(MineKind::Smoke, 20, 20)
        .blue(unit("Ann", 5, 5).moves(8))
        .orange(unit("Bob", 20, 5))
        .begin();
    let desk = Desk::playing(Box::new(play.game));
    let featured = &desk.get::<Overlay>().featured;
    let is_featured = |place| featured.iter().any(|model| model.at == place);
    assert!(is_featured(at(5.0, 14.0)) && !is_featured(at(20.0, 20.0)));
}

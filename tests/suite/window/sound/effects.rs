//! Moves, shots and blows have weight, and none of them makes a player wait.

use bevy_egui::egui::Key;
use sandtable::app::table::{Flash, Gesture, Overlay};
use sandtable::engine::Command;
use sandtable::geometry::Point;

use super::ann_to_move;
use crate::nebula::scenario::{
    MineKind, Play, Recruit, barrier, dropping_to, spot, table, to, unit, via,
};
use crate::window::desk::Desk;

const FRAME: f64 = 0.04;

/// Ann may attack Bob, who is east of her and has 1 Hit Point left, with dice enough to be all but
/// sure of it. At a range of 0 they are hand to hand.
pub fn ann_to_attack(range: u8) -> Play {
    let gap: f64 = if range == 0 { 1.5 } else { 8.0 };
    table()
        .blue(unit("Ann", 5, 5).weapon(range.max(1), 8))
        .orange(unit("Bob", 5.0 + gap, 5).defense(2).wounded(2))
        .orange(unit("Decoy", 5.0 - gap.min(4.0), 5))
        .begin()
}

/// What one frame shows of the model that is acting.
struct Shown {
    at: Point,
    gesture: Gesture,
    flash: Option<Flash>,
}

/// The frames in which the model of this name acts, after an answer.
fn watch(play: Play, command: Command, name: &str) -> Vec<Shown> {
    let actor = play.id(name);
    let mut desk = Desk::playing(Box::new(play.game));
    desk.hurry(command);
    let mut frames = Vec::new();
    while desk.is_acting_out() {
        let overlay = desk.get::<Overlay>();
        if let Some((_, gesture)) = overlay.gesture.filter(|(id, _)| *id == actor) {
            frames.push(Shown {
                at: desk.shown().unwrap().piece(actor).unwrap().at.unwrap(),
                gesture,
                flash: overlay.flash,
            });
        }
        desk.frame(FRAME);
    }
    frames
}

fn beside_a_roof(ann: Recruit) -> Play {
    let roof = barrier("roof", 7.0..12.0, 4.0);
    table().terrain(roof).blue(ann.moves(9)).begin()
}

/// How far the model rises in each frame that begins and ends between the table and the roof.
fn rises(frames: &[Shown]) -> Vec<f64> {
    let heights = frames.iter().map(|frame| frame.at.z.as_inches());
    let heights: Vec<f64> = heights.filter(|z| (0.01..3.99).contains(z)).collect();
    heights.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

#[test]
fn a_fall_gathers_speed_and_lands_in_dust() {
    let play = beside_a_roof(unit("Ann", 9, 5).up(4));
    let frames = watch(play, dropping_to(5, 5), "Ann");
    let rises = rises(&frames);
    assert!(rises.len() > 3 && rises.windows(2).all(|pair| pair[1] < pair[0]));
    let is_dusty = |frame: &&Shown| matches!(frame.flash, Some(Flash::Dust { .. }));
    assert_eq!(frames.iter().find(is_dusty).unwrap().at.vec().z, 0.0);
}

#[test]
fn a_walk_hops_and_a_climb_goes_in_pulls_with_pauses_between() {
    let play = beside_a_roof(unit("Ann", 5, 5));
    let frames = watch(play, via([spot(9, 5, 4)]), "Ann");
    let is_hopping = |frame: &Shown| frame.at.vec().z == 0.0 && frame.gesture.shift.z > 0.1;
    assert!(frames.iter().any(is_hopping));
    let rises = rises(&frames);
    assert!(rises.iter().all(|&rise| rise >= 0.0));
    assert!(rises.iter().any(|&rise| rise < 0.02) && rises.iter().any(|&rise| rise > 0.2));
}

#[test]
fn a_shot_kicks_the_shooter_back_and_a_blow_is_a_lunge() {
    let eastward = |range| {
        let play = ann_to_attack(range);
        let attack = play.picking("Bob");
        let frames = watch(play, attack, "Ann");
        let shifts = frames.iter().map(|frame| frame.gesture.shift.x);
        shifts.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap()
    };
    assert!(eastward(12) < -0.1);
    // Their bases are half an inch apart.
    assert!(eastward(0) > 0.5);
}

#[test]
fn a_destroyed_model_topples_away_from_the_shot() {
    let play = ann_to_attack(12);
    let attack = play.picking("Bob");
    let frames = watch(play, attack, "Bob");
    let last = frames.last().unwrap().gesture;
    assert!(last.facing.unwrap().x < -0.99 && last.shift.x > 0.0);
    assert!((last.tilt.to_degrees() - 90.0).abs() < 1.0);
}

#[test]
fn smoke_begins_to_rise_with_the_blast_that_makes_it() {
    let mut desk = Desk::playing(Box::new(ann_to_move(MineKind::Smoke).game));
    desk.hurry(to(10, 5));
    while desk.get::<Overlay>().flash.is_none() {
        assert!(desk.is_acting_out() && desk.shown().unwrap().smoke.is_empty());
        desk.frame(FRAME);
    }
    assert_eq!(desk.shown().unwrap().smoke.len(), 1);
}

#[test]
fn a_key_or_a_click_ends_a_walk_or_a_blast_at_once() {
    let inputs: [fn(&mut Desk); 2] = [
        |desk| desk.strike(Key::Space, 0.0),
        |desk| desk.hurry(Command::Pass),
    ];
    for input in inputs {
        for waits_for_the_blast in [false, true] {
            let mut desk = Desk::playing(Box::new(ann_to_move(MineKind::Stun).game));
            desk.hurry(to(10, 5));
            while waits_for_the_blast && desk.get::<Overlay>().flash.is_none() {
                assert!(desk.is_acting_out());
                desk.frame(FRAME);
            }
            let played = desk.game().commands();
            input(&mut desk);
            let overlay = desk.get::<Overlay>();
            assert!(!desk.is_acting_out() && overlay.flash.is_none() && overlay.gesture.is_none());
            assert_eq!(desk.game().commands(), played);
            assert_eq!(desk.shown(), Some(desk.view()));
        }
    }
}

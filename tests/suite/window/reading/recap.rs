//! What a player is told of the other side's turn, and of the round.

use bevy_egui::egui::Key;
use sandtable::app::battle::recap::News;
use sandtable::app::table::Overlay;
use sandtable::content::Library;
use sandtable::engine::{BattleSpec, Bot, Cue, Player, Seat};
use sandtable::rules::Rulebooks;

use crate::window::desk::Desk;

#[test]
fn each_of_the_computers_attacks_is_listed_and_drawn_at_the_next_question() {
    let spec = BattleSpec {
        rules: Some("timeline".into()),
        seats: [Seat::Human, Seat::Bot(Bot::Quick)].into(),
        seed: 2,
        ..BattleSpec::default()
    };
    let mut desk = Desk::playing(Rulebooks::open(&Library::built_in()).start(&spec).unwrap());
    let mut attacks = 0;
    while attacks < 3 {
        let read = desk.log().len();
        desk.hurry(desk.game().advise(Bot::Quick).unwrap());
        desk.wait();
        assert!(desk.view().status.outcome.is_none());
        let news = desk.get::<News>();
        for report in &desk.log()[read..] {
            let Some(Cue::Shot { from, to, .. }) = report.cue else {
                continue;
            };
            if desk.view().piece(from).unwrap().owner == Some(Player::Two) {
                attacks += 1;
                let mut blows = news.recap.blows.iter();
                assert!(blows.any(|blow| blow.by == Some(from) && blow.on == to));
                assert!(desk.shows("SINCE YOUR LAST TURN") || desk.shows("IN BRIEF"));
                assert!(desk.get::<Overlay>().strokes.iter().any(|it| it.has_head));
            }
        }
    }
}

#[test]
fn after_a_round_its_damage_is_summed_up() {
    let mut desk = Desk::in_battle(3, true);
    let mut blows = Vec::new();
    for round in 1..=2 {
        while desk.view().status.round == round {
            desk.press(Key::Enter);
        }
        assert!(desk.shows(&format!("ROUND {round} IN BRIEF")));
        blows.extend(desk.get::<News>().recap.blows.clone());
        for piece in desk.view().pieces.iter().filter(|it| it.owner.is_some()) {
            let suffered = || blows.iter().filter(|blow| blow.on == piece.id);
            let damage: u16 = suffered().map(|blow| blow.damage).sum();
            // A last blow may do more damage than there are Hit Points left.
            assert_eq!(damage.min(piece.hit_points.into()), u16::from(piece.damage));
            assert_eq!(suffered().any(|blow| blow.kills > 0), piece.destroyed());
        }
    }
    assert!(blows.iter().any(|blow| blow.kills > 0));
}

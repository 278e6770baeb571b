use sandtable::engine::{Awaiting, Command, Presentation, Roll, Rules};
use sandtable::geometry::LengthUnit;
use sandtable::rules::timeline::{Action, Effect, Event};

use super::fight::*;

const CARD: &str = "Command(does: [Energy(1)])";

#[test]
fn tokens_start_on_their_printed_spaces_and_units_in_reserve() {
    let fight = Table::of(&[plain(3), plain(2)], &[plain(4)])
        .deck(BLUE, &[CARD])
        .set_out();
    assert_eq!(
        [A, B, C].map(|id| (fight[id].space, fight[id].at)),
        [(3, None), (2, None), (4, None)]
    );
}

#[test]
fn each_player_draws_three_of_nine_by_hidden_rolls() {
    let mut fight = Table::duel()
        .deck(BLUE, &[CARD; 9])
        .deck(ORANGE, &[CARD; 9])
        .set_out();
    for left in [9, 8, 7, 9, 8, 7] {
        assert_eq!(fight.battle.awaiting(), Awaiting::Roll(Roll::draw(left)));
        fight.roll(&[left as u8]);
    }
    assert_eq!([BLUE, ORANGE].map(|player| fight.hand(player)), [3, 3]);
}

#[test]
fn the_lowest_starting_space_acts_first_with_no_roll() {
    assert_eq!(
        Table::of(&[plain(2)], &[plain(3), plain(1)])
            .start("")
            .active(),
        C
    );
}

#[test]
fn a_tied_opening_is_rolled_off_until_it_is_settled() {
    for (faces, first) in [([10, 9], A), ([2, 3], B)] {
        let mut fight = Table::of(&[plain(2)], &[plain(2)]).set_out();
        fight.roll(&[5, 5]);
        assert_eq!(fight.battle.awaiting(), Awaiting::Roll(Roll::d10(2)));
        assert_eq!(fight.roll(&faces).active(), first);
    }
}

#[test]
fn setup_abilities_resolve_in_activation_order() {
    let charged = |start| {
        machine(
            start,
            GUN,
            r#"abilities: [(name: "Cells", when: Setup, does: [Energy(1)])]"#,
        )
    };
    let mut fight = Table::of(&[charged(3), charged(1)], &[charged(1), charged(2)]).set_out();
    fight.roll(&[1, 2]);
    let order = fight.events.iter().filter_map(|event| {
        if let Event::Affected(id, Effect::Energy(1)) = event {
            Some(*id)
        } else {
            None
        }
    });
    assert_eq!(order.collect::<Vec<_>>(), [C, B, D, A]);
}

#[test]
fn the_lowest_token_acts_next_even_twice_running() {
    let mut fight = Table::of(&[plain(1)], &[plain(4)]).start("C3 H9");
    assert_eq!([(); 3].map(|()| fight.wait().active()), [A, B, A]);
}

#[test]
fn on_one_space_the_players_alternate_each_from_the_top_and_arrivals_go_underneath() {
    let mut fight = Table::of(&[plain(1), plain(3)], &[plain(3), plain(3)]).start("C3 E3 C9 E9");
    // A arrives on 3, under B. Blue acted last, so Orange goes first there.
    assert_eq!([(); 4].map(|()| fight.wait().active()), [C, B, D, A]);
}

#[test]
fn a_cost_is_paid_before_the_action_resolves() {
    let mut fight = Table::duel().start("C3 E3");
    fight.play(shoot(B));
    assert_eq!(
        (fight[A].space, fight.battle.awaiting()),
        (4, Awaiting::Roll(Roll::d10(4)))
    );
}

#[test]
fn phase_one_ends_when_every_token_has_passed_ten_and_tokens_carry_over() {
    let mut fight = Table::of(&[plain(9)], &[plain(10)])
        .deck(BLUE, &[CARD; 9])
        .start("C3 H9");
    assert_eq!(
        (
            fight.wait().battle.round(),
            fight.active(),
            fight.hand(BLUE)
        ),
        (1, B, 3)
    );
    assert_eq!(
        (
            fight.wait().battle.round(),
            fight.active(),
            fight.hand(BLUE)
        ),
        (2, A, 6)
    );
    assert_eq!([A, B].map(|id| fight[id].space), [11, 12]);
}

#[test]
fn a_unit_deploys_from_a_base_and_leaves_it_before_anything_else() {
    let mut fight = Table::duel().start("- C2");
    assert_eq!(fight[A].at, Some(hex("A1")));
    fight.refuses(Command::Pass, "cannot end on a Base");
    fight.refuses(fight.to("A1"), "never end on a Base");
    fight.refuses(Action::Energize.command(None), "leave its Base first");
    fight.refuses(shoot(B), "leave its Base first");
    assert!(fight.reaches("D1") && !fight.reaches("E1"));
    fight.go("B1").act(Action::Dash);
    fight.refuses(fight.to("A1"), "never end on a Base");
}

#[test]
fn it_may_come_on_from_any_of_its_bases_and_by_a_dash() {
    let mut fight = Table::duel().with("K1=0.B").start("");
    assert!(fight.reaches("H1") && !fight.reaches("G1") && !fight.reaches("J12"));
    fight
        .act(Action::Dash)
        .refuses(Command::Move(Vec::new()), "never end on a Base");
    assert_eq!(
        (fight.go("I1").pass()[A].at, fight[A].space),
        (Some(hex("I1")), 3)
    );
}

#[test]
fn a_unit_that_cannot_get_out_stays_in_reserve_pays_two_and_gains_energy() {
    let fight = Table::of(&[plain(1)], &[plain(2)])
        .with("B1=0#. A2=0#.")
        .start("");
    assert_eq!(
        (fight[A].at, fight[A].space, fight[A].energy, fight.active()),
        (None, 3, 1, B)
    );
}

#[test]
fn the_preview_shows_where_the_token_would_go_and_who_would_be_next() {
    let fight = Table::of(&[plain(1)], &[plain(4)]).start("C3 E3");
    let clock = |command| {
        fight
            .battle
            .preview(&fight.battle.check(&command).unwrap(), LengthUnit::Inches)
            .clock
            .unwrap()
    };
    let dash = clock(Action::Dash.command(None));
    let attack = clock(shoot(B));
    assert_eq!((dash.tokens, dash.next), (vec![(A, 3), (B, 4)], Some(A)));
    assert_eq!(
        (attack.tokens, attack.next),
        (vec![(B, 4), (A, 4)], Some(B))
    );
}

use sandtable::engine::{Awaiting, Command, Rules};
use sandtable::rules::timeline::Action;

use super::fight::*;

fn four() -> Table {
    Table::of(&[plain(1), plain(9)], &[plain(9), plain(9)]).with("E5=0.6")
}

#[test]
fn ending_an_activation_on_or_next_to_an_objective_takes_it_with_more_allies_than_enemies() {
    for (places, holder) in [
        ("E5", Some(BLUE)),
        ("D5", Some(BLUE)),
        ("C5", None),
        ("D5 - F5", None),
        ("D5 E5 F5", Some(BLUE)),
        ("D5 E5 F5 E6", None),
        ("C5 D5", None),
    ] {
        assert_eq!(four().start(places).wait().holder("E5"), holder, "{places}");
    }
    assert_eq!(
        four().with("F5=0.g").start("D5").wait().holder("E5"),
        Some(BLUE)
    );
}

#[test]
fn only_the_end_of_the_activation_counts() {
    assert_eq!(
        four()
            .start("D5")
            .act(Action::Energize)
            .go("A5")
            .pass()
            .holder("E5"),
        None
    );
}

#[test]
fn an_enemys_objective_turns_neutral_first_and_control_lasts_when_units_leave() {
    let mut fight = four().start("D5");
    fight.mark(fight.token("E5"), "Held by the second player");
    assert_eq!(
        [(); 2].map(|()| fight.wait().holder("E5")),
        [None, Some(BLUE)]
    );
    assert_eq!(fight.go("A5").wait().holder("E5"), Some(BLUE));
}

#[test]
fn a_capture_takes_it_outright_whatever_the_count() {
    let mut fight = Table::of(&[able("Command()", "Capture")], &[plain(9), plain(9)])
        .with("E5=0.6 H5=0.6")
        .start("D5 F5 E6");
    fight
        .mark(fight.token("E5"), "Held by the second player")
        .act(Action::Ability(0));
    assert_eq!([fight.holder("E5"), fight.holder("H5")], [Some(BLUE), None]);
}

#[test]
fn objectives_score_at_the_end_of_each_phase_and_more_vp_wins() {
    let mut fight = Table::of(&[plain(9)], &[plain(10)])
        .with("E5=0.6 C5=0.5 H9=0.8")
        .start("D5 H9");
    assert_eq!([(); 2].map(|()| fight.wait().vp()), [[0, 0], [11, 8]]);
    fight.set(A, "space", 19).set(B, "space", 20).wait().wait();
    assert_eq!(
        (fight.vp(), fight.battle.awaiting()),
        ([22, 16], Awaiting::Nothing { winner: Some(BLUE) })
    );
    fight.refuses(Command::Pass, "over");
}

#[test]
fn a_tie_goes_to_whoever_acted_last() {
    for (space, winner) in [(20, ORANGE), (21, BLUE)] {
        let mut fight = Table::duel().start("C3 H9");
        fight.set(A, "space", 19).set(B, "space", space);
        while fight.battle.active().is_some() {
            fight.wait();
        }
        assert_eq!(
            fight.battle.awaiting(),
            Awaiting::Nothing {
                winner: Some(winner)
            }
        );
    }
}

#[test]
fn either_player_may_concede() {
    assert_eq!(
        Table::duel()
            .start("")
            .play(Command::Concede(ORANGE))
            .battle
            .awaiting(),
        Awaiting::Nothing { winner: Some(BLUE) }
    );
}

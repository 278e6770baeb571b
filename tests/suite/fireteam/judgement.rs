//! The finer choices of the bots, the mistakes of `easy`, and what is said and counted of them.

use sandtable::engine::{
    Bot, Bots, Command, Order, OrderLine, Presentation, Rules, SeededRng, Tactics, Uses,
};
use sandtable::geometry::LengthUnit;
use sandtable::rules::fireteam::{Duty, Step, UnitId};

use super::fight::*;

fn advice(fight: &Fight, bot: Bot) -> Command {
    fight.battle.advise(bot, &mut SeededRng::for_bot(0, 0))
}

fn orders(fight: &Fight, bot: Bot, unit: UnitId) -> Vec<Order> {
    let Command::Orders(lines) = advice(fight, bot) else {
        panic!("no board is asked for")
    };
    let line = lines.into_iter().find(|line| line.unit == Some(unit.1));
    line.unwrap().orders
}

/// Plays the `quick` bot's answer, and returns its motive.
fn take_advice(fight: &mut Fight) -> Option<String> {
    let command = advice(fight, Bot::Quick);
    let motive = fight.battle.motive(&fight.battle.check(&command).unwrap());
    fight.play(command);
    motive
}

fn uses(fight: &Fight) -> Uses {
    fight.battle.summary(fight.events.iter()).uses
}

/// Piece 1 scores, and its south side is at 40.
fn about_a_flag(blue: &[String], orange: &[String]) -> Table {
    Table::of(blue, orange).area("scoring", (45.0, 45.0), (20.0, 10.0))
}

#[test]
fn quick_adjusts_a_model_onto_a_piece_that_its_leader_falls_short_of() {
    let mut fight = about_a_flag(&[rifles(2)], &[rifles(1)]).start(&[(45.0, 21.5)], &[]);
    fight.put(fight[A].members[1], (49.0, 28.0));
    fight.turn(&[(A, [Duty::Move.at(1), HOLD])]);
    assert_eq!(fight.clone().pass().battle.sides[BLUE].score, 0);
    assert_eq!(take_advice(&mut fight).unwrap(), "to reach #1 Piece");
    assert_eq!(take_advice(&mut fight), None);
    assert_eq!(fight.battle.sides[BLUE].score, 1);
    let counts = ["Adjust a model", "Move", "Fire", "Embark"].map(|rule| uses(&fight).of(rule));
    assert_eq!(counts, [Some(1), Some(1), Some(0), None]);
}

#[test]
fn quick_charges_a_tank_that_it_cannot_shoot_but_only_if_it_is_the_better_fighter() {
    let charges = |melee: u8| {
        let tank = squad(&[model(1, "Vehicle", "plus: (armour: 12, melee: 6)")]);
        let table = about_a_flag(&[troopers(2, &format!("plus: (melee: {melee})"))], &[tank]);
        let mut fight = table.start(&[(45.0, 38.0)], &[(50.0, 47.0)]);
        fight.turn(&[(A, [Duty::Move.at(1), FIRE])]);
        while matches!(fight.step(), Step::Adjust(_)) {
            take_advice(&mut fight);
        }
        matches!(fight.step(), Step::Melee(_))
    };
    assert!(charges(8) && !charges(0));
}

#[test]
fn quick_passes_a_model_to_bring_a_team_back_to_full_strength() {
    let table = about_a_flag(&[rifles(6)], &[rifles(1)]);
    let mut fight = table.start(&[(42.0, 43.0), (42.0, 47.0)], &[]);
    let transfer = Duty::Transfer.with(B.1);
    fight.remove(B, 2);
    assert!(!orders(&fight, Bot::Quick, A).contains(&transfer));
    fight.remove(A, 2);
    assert!(orders(&fight, Bot::Quick, A).contains(&transfer));
    fight.turn(&[(A, [transfer, HOLD])]);
    let motive = take_advice(&mut fight).unwrap();
    assert_eq!(motive, "to bring B back to full strength");
    assert_eq!([fight.size(A), fight.size(B)], [1, 3]);
}

#[test]
fn quick_gets_back_into_its_transport_for_a_long_way() {
    let carried = squad(&[
        model(1, "Transport(6)", "plus: (movement: 18)"),
        model(2, "Trooper", "plus: (movement: -8)"),
    ]);
    let table = about_a_flag(&[carried], &[rifles(1)]);
    let embarks = |team: Place| {
        let fight = table.start(&[(45.0, 9.0), team], &[]);
        orders(&fight, Bot::Quick, B).contains(&Duty::Embark.with(A.1))
    };
    assert!(embarks((45.0, 5.0)) && !embarks((20.0, 5.0)));
}

#[test]
fn quick_hurries_a_pinned_unit_into_a_blank_and_easy_hoards_the_point() {
    let table = about_a_flag(
        &[troopers(2, "plus: (command: 1)")],
        &[rifles(1), rifles(1)],
    );
    let mut fight = table.start(&[], &[]);
    let blank_first = vec![OrderLine::default(), line((A, [HOLD; 2]))];
    fight.play(Command::Orders(blank_first));
    fight.play(Command::Orders(fight.board(ORANGE, &[])));
    fight.roll(&[10, 1]).option(0);
    assert_eq!(advice(&fight, Bot::Quick), Command::Pass);
    fight.mark(A, "Pinned");
    assert_eq!(advice(&fight, Bot::Easy), Command::Pass);
    take_advice(&mut fight);
    assert_eq!(uses(&fight).of("CP to take a blank's place"), Some(1));
}

#[test]
fn easy_shoots_at_the_nearest_enemy_though_it_cannot_harm_it() {
    let tank = squad(&[model(1, "Vehicle", "plus: (armour: 12)")]);
    let table = about_a_flag(&[rifles(3)], &[tank, rifles(1)]);
    let mut fight = table.start(&[(45.0, 30.0)], &[(35.0, 36.0), (55.0, 48.0)]);
    fight.turn(&[(A, [FIRE, HOLD])]);
    let targets = [Bot::Easy, Bot::Quick].map(|bot| advice(&fight, bot).chosen_piece());
    assert_eq!(targets, [X, Y].map(|unit| fight.battle.leader(unit)));
}

#[test]
fn easy_crowds_the_nearest_piece_and_leaves_the_next_unclaimed() {
    let weapon = r#"band: "1cm", rate: 1, power: 0"#;
    let bystander = squad(&[armed(1, "Trooper", weapon, "plus: (evasion: 20)")]);
    let table = about_a_flag(&[rifles(1), rifles(1)], &[bystander]);
    let table = table.area("scoring", (78.0, 60.0), (10.0, 10.0));
    let fight = table.start(&[(45.0, 30.0), (55.0, 30.0)], &[]);
    let spreads_out = |bot| orders(&fight, bot, B).contains(&Duty::Move.at(2));
    assert!(spreads_out(Bot::Quick) && !spreads_out(Bot::Easy));
}

#[test]
fn hard_splits_a_squad_into_pairs_with_a_good_weapon_in_each() {
    let gunner = model(2, "Specialist", "").replace("points: 10", "points: 20");
    let section = squad(&[gunner, model(7, "Trooper", "")]);
    let mut fight = about_a_flag(&[section], &[rifles(1)]).set_out();
    fight.roll(&[10, 1]).option(0);
    while matches!(fight.step(), Step::Split(..)) {
        let command = advice(&fight, Bot::Hard);
        let plan = fight.battle.check(&command).unwrap();
        let reason = fight.battle.reason(&plan, LengthUnit::Centimeters);
        assert!(reason.contains("more shots"), "{reason}");
        fight.play(command);
    }
    let teams: Vec<UnitId> = fight.battle.units(BLUE).collect();
    let sizes: Vec<usize> = teams.iter().map(|&team| fight.size(team)).collect();
    assert_eq!(sizes, [2, 2, 2, 3]);
    let gunners = |team: UnitId| fight[team].members.iter().filter(|id| id.0 < 2).count();
    assert!(teams.into_iter().all(|team| gunners(team) < 2));
}

#[test]
fn a_board_has_no_motive() {
    let mut fight = about_a_flag(&[rifles(1)], &[rifles(1)]).start(&[], &[]);
    assert_eq!(take_advice(&mut fight), None);
}

#[test]
fn prospects_are_even_in_a_mirrored_battle_and_a_lead_counts_for_more_late() {
    let table = about_a_flag(&[rifles(1)], &[rifles(1)]);
    let mut battle = table.start(&[(45.0, 5.0)], &[(45.0, 85.0)]).battle;
    assert!((battle.prospects(BLUE) - 0.5).abs() < 1e-6);
    battle.sides[BLUE].score = 3;
    let early = battle.prospects(BLUE);
    battle.turn = 6;
    let late = battle.prospects(BLUE);
    assert!(0.5 < early && early < late && late > 0.9, "{early} {late}");
    assert!((late + battle.prospects(ORANGE) - 1.0).abs() < 1e-9);
}

//! What tokens, abilities and weapons can do, and to whom. Pushes have a file of their own.

use super::scenario::*;
use sandtable::engine::GamePlay;

fn ann() -> Recruit {
    unit("Ann", 10, 10)
}

fn against_bob(ann: Recruit) -> Play {
    table().blue(ann).orange(unit("Bob", 15, 10)).begin()
}

/// Ann does 1 damage. Within 3" of her are two friends, a friendly turret, two enemies, an enemy
/// behind a wall and a mine; a friend and an enemy are a hair further off.
fn crowd(whom: Whom) -> Play {
    let scenario = table()
        .terrain(block("wall", 8.4..8.6, 9.0..11.0, 0.0..3.0))
        .mine(MineKind::Smoke, 12, 12);
    let scenario = scenario
        .turret(BLUE, unit("Gun", 12, 8))
        .blue(ann().does(whom, Effect::Damage(1)));
    let scenario = scenario
        .blue(unit("Cy", 10, 14))
        .blue(unit("Di", 10, 12))
        .blue(unit("Far friend", 10, 5.999));
    let scenario = scenario
        .orange(unit("Bob", 14, 10))
        .orange(unit("Eve", 10, 8))
        .orange(unit("Hidden", 7, 10));
    scenario.orange(unit("Far foe", 5.999, 10)).begin()
}

fn hurt(play: &Play) -> Vec<String> {
    play.who(|event| {
        if let Event::Damaged { piece, .. } = *event {
            Some(piece)
        } else {
            None
        }
    })
}

fn on_offer(play: &Play) -> Vec<String> {
    let allowed = play
        .state()
        .pieces()
        .filter(|&(id, _)| play.allows(Command::piece(id)));
    let names: Vec<String> = allowed.map(|(_, piece)| piece.name()).collect();
    let choices = play
        .question()
        .choices
        .into_iter()
        .filter(|choice| choice.piece.is_some());
    assert_eq!(
        choices.map(|choice| choice.label).collect::<Vec<_>>(),
        names
    );
    names
}

#[test]
fn itself_is_the_acting_unit_alone() {
    assert_eq!(hurt(&crowd(Whom::Itself)), ["Ann"]);
}

#[test]
fn ally_is_one_other_unit_of_the_squad_in_range() {
    let mut play = crowd(Whom::Ally(inches(3)));
    assert_eq!(on_offer(&play), ["Cy", "Di"]);
    assert_eq!(hurt(play.pick("Di")), ["Di"]);
}

#[test]
fn enemy_is_one_enemy_in_range_and_in_sight() {
    let mut play = crowd(Whom::Enemy(inches(3)));
    assert_eq!(on_offer(&play), ["Bob", "Eve"]);
    assert_eq!(play.why_not(play.picking("Hidden")), "hidden by wall");
    assert!(hurt(play.clone().pass()).is_empty());
    assert_eq!(hurt(play.pick("Bob")), ["Bob"]);
}

#[test]
fn allies_are_all_other_units_of_the_squad_in_range() {
    assert_eq!(hurt(&crowd(Whom::Allies(inches(3)))), ["Cy", "Di"]);
}

#[test]
fn enemies_are_all_enemies_in_range_seen_or_not() {
    assert_eq!(
        hurt(&crowd(Whom::Enemies(inches(3)))),
        ["Bob", "Eve", "Hidden"]
    );
}

#[test]
fn actions_of_a_token_happen_in_order() {
    let mut play = against_bob(
        ann()
            .moves(3)
            .does(Whom::Enemy(inches(2)), Effect::Damage(1)),
    );
    assert_eq!(play.play(to(12, 10)).damage("Bob"), 1);
}

#[test]
fn move_can_be_given_to_an_ally() {
    let mut play = table()
        .blue(ann().does(Whom::Ally(inches(3)), Effect::Move(inches(2))))
        .blue(unit("Cy", 12, 10))
        .begin();
    assert!(!play.allows(to(14.1, 10)));
    assert_eq!(play.play(to(14, 10)).at("Cy"), spot(14, 10, 0));
}

#[test]
fn attack_now_is_besides_that_of_the_combat_phase() {
    let mut play = against_bob(ann().weapon(6, 1).does(Whom::Itself, Effect::Attack));
    assert_eq!(play.state().phase(), Phase::Action);
    assert_eq!(play.pick("Bob").roll([4]).state().phase(), Phase::Combat);
    assert_eq!(play.pick("Bob").roll([4]).damage("Bob"), 2);
}

#[test]
fn extra_attack_is_a_second_in_the_combat_phase_at_any_target() {
    let ann = ann().weapon(6, 1).does(Whom::Itself, Effect::ExtraAttack);
    let mut play = table()
        .blue(ann)
        .orange(unit("Bob", 15, 10))
        .orange(unit("Dee", 5, 10))
        .begin();
    assert_eq!(
        hurt(play.pick("Bob").roll([4]).pick("Dee").roll([4])),
        ["Bob", "Dee"]
    );
    assert_eq!(
        play.next_round_without(&["Ann"])
            .pick("Bob")
            .roll([1])
            .turn(),
        "round 3"
    );
}

#[test]
fn smoke_is_placed_within_range_and_on_the_table() {
    let mut play = table()
        .blue(
            unit("Ann", 2, 10)
                .does(Whom::Itself, Effect::Smoke(inches(3)))
                .moves(1),
        )
        .begin();
    let at = |x: f64| Command::Place {
        piece: None,
        at: spot(x, 10, 0),
    };
    assert_eq!(
        play.refusal(at(5.75)),
        Refusal::OutOfRange {
            distance: inches(3.25),
            range: inches(3)
        }
    );
    assert_eq!(
        play.why_not(at(-0.5)),
        "the smoke's centre must be on the table"
    );
    assert_eq!(
        play.play(at(5.5)).state().smoke().collect::<Vec<_>>(),
        [spot(5.5, 10, 0)]
    );
}

#[test]
fn heal_removes_damage_down_to_none() {
    for (amount, left) in [(1, 1), (5, 0)] {
        assert_eq!(
            against_bob(ann().wounded(2).does(Whom::Itself, Effect::Heal(amount))).damage("Ann"),
            left
        );
    }
}

#[test]
fn heal_is_only_for_the_wounded() {
    let scenario = table()
        .blue(ann().does(Whom::Ally(inches(6)), Effect::Heal(1)))
        .blue(unit("Whole", 12, 10));
    let play = scenario
        .blue(unit("Cy", 8, 10).wounded(1))
        .blue(unit("Di", 10, 8).wounded(1))
        .begin();
    assert_eq!(on_offer(&play), ["Cy", "Di"]);
}

#[test]
fn damage_from_an_effect_allows_no_resilience_roll() {
    let ann = ann().does(Whom::Enemies(inches(6)), Effect::Damage(2));
    assert_eq!(
        table()
            .blue(ann)
            .orange(unit("Bob", 15, 10).resilience(2))
            .begin()
            .damage("Bob"),
        2
    );
}

#[test]
fn change_of_defense_moves_the_number_to_hit() {
    let ann = ann()
        .weapon(6, 2)
        .does(Whom::Enemy(inches(6)), Effect::Change(Stat::Defense, -1));
    assert_eq!(against_bob(ann).pick("Bob").roll([2, 3]).damage("Bob"), 1);
}

#[test]
fn change_of_resilience_moves_the_number_to_save() {
    let bob = unit("Bob", 15, 10)
        .resilience(5)
        .does(Whom::Itself, Effect::Change(Stat::Resilience, -1));
    let mut play = table().blue(ann().weapon(6, 2)).orange(bob).begin();
    assert_eq!(play.pick("Bob").roll([6, 6]).roll([3, 4]).damage("Bob"), 1);
}

#[test]
fn changes_of_hit_dice_add_up_and_leave_at_least_one() {
    for (by, dice) in [(2, 5), (-9, 1)] {
        let ann = ann().weapon(6, 2).always(Effect::Change(Stat::HitDice, 1));
        let mut play = against_bob(ann.does(Whom::Itself, Effect::Change(Stat::HitDice, by)));
        assert_eq!(
            play.pick("Bob").game.awaiting(),
            Awaiting::Roll(Roll::d6(dice))
        );
    }
}

#[test]
fn ignore_cover_drops_the_bonus_but_sees_through_nothing() {
    let behind = |height| {
        let ann = ann().weapon(6, 1).does(Whom::Itself, Effect::IgnoreCover);
        table()
            .terrain(barrier("wall", 13.9..14.1, height))
            .blue(ann)
            .orange(unit("Bob", 15, 10))
            .begin()
    };
    assert_eq!(behind(0.6).pick("Bob").roll([4]).damage("Bob"), 1);
    assert_eq!(behind(3.0).turn(), "round 2");
}

#[test]
fn ignore_terrain_from_a_token_lasts_the_round() {
    let ann = ann().does(Whom::Itself, Effect::IgnoreTerrain).moves(4);
    let mut play = table()
        .terrain(barrier("wall", 11.0..12.0, 5.0))
        .blue(ann)
        .begin();
    assert!(
        !play
            .play(to(14, 10))
            .piece("Ann")
            .has(Effect::IgnoreTerrain)
    );
}

fn afflicted(effect: Effect, bob: Recruit) -> Play {
    table()
        .blue(ann().does(Whom::Enemy(inches(6)), effect))
        .orange(bob)
        .begin()
}

#[test]
fn stun_forbids_moving_attacking_and_harming_but_nothing_else() {
    let bob = unit("Bob", 15, 10)
        .wounded(1)
        .weapon(6, 1)
        .moves(6)
        .does(Whom::Itself, Effect::Attack);
    let bob = bob
        .does(Whom::Enemies(inches(6)), Effect::Damage(1))
        .does(Whom::Itself, Effect::Heal(1));
    let play = afflicted(Effect::Stun, bob);
    assert_eq!(
        (play.turn(), play.damage("Ann"), play.damage("Bob")),
        ("round 2".into(), 0, 0)
    );
}

#[test]
fn stuck_forbids_only_the_combat_phase_attack() {
    let mut play = afflicted(
        Effect::Stuck,
        unit("Bob", 15, 10)
            .weapon(6, 1)
            .does(Whom::Itself, Effect::Attack),
    );
    assert_eq!(play.pick("Ann").roll([1]).turn(), "round 2");
}

#[test]
fn weapon_effects_apply_once_to_a_target_that_takes_damage() {
    for (saves, stuns) in [([6, 6], 0), ([1, 6], 1), ([1, 1], 1)] {
        let scenario = table().blue(ann().weapon(6, 2).inflicting(Effect::Stun));
        let mut play = scenario.orange(unit("Bob", 15, 10).resilience(4)).begin();
        assert_eq!(
            play.pick("Bob")
                .roll([6, 6])
                .roll(saves)
                .who_gained(Effect::Stun)
                .len(),
            stuns
        );
    }
}

#[test]
fn weapon_effects_come_before_the_next_attack() {
    let ann = ann()
        .weapon(6, 1)
        .inflicting(Effect::Push(inches(3)))
        .always(Effect::ExtraAttack);
    let mut play = against_bob(ann);
    play.pick("Bob").roll([6]);
    assert_eq!(
        (play.at("Bob"), play.turn()),
        (spot(18, 10, 0), "round 2".into())
    );
}

#[test]
fn holding_fire_gives_up_every_attack_that_is_left() {
    assert_eq!(
        against_bob(ann().weapon(6, 1).always(Effect::ExtraAttack))
            .pass()
            .turn(),
        "round 2"
    );
}

#[test]
fn enemy_turret_is_an_enemy() {
    let scenario = table().turret(ORANGE, unit("Gun", 12, 10).weapon(6, 1));
    let play = scenario
        .blue(ann().does(Whom::Enemies(inches(3)), Effect::Stun))
        .begin();
    assert!(play.logged("Gun 2 is stunned and cannot act"));
}

//! Attacks, engagement, sight and cover.

use sandtable::engine::{Awaiting, Command, PieceId, RefereeAction, Roll, Rules};
use sandtable::geometry::sight::Verdict;
use sandtable::rules::outpost::{Deed, Status, Step};

use super::camp::*;

/// Blue's is at column 10 and picked, and Orange's is at column 16.
fn duel(table: &Table, [blue, orange]: [&str; 2]) -> (Camp, PieceId, PieceId) {
    let mut camp = table.start();
    let own = camp.put(BLUE, blue, column(10));
    let enemy = camp.put(ORANGE, orange, column(16));
    camp.acting(own);
    (camp, own, enemy)
}

/// Between Troopers, who hit on 4 and save on 5. The sight tool must agree.
fn needs(table: &Table) -> Result<(u8, u8), String> {
    let (camp, own, enemy) = duel(table, ["Trooper"; 2]);
    let needs = camp.needs(enemy);
    let expected = match needs {
        Err(_) => Verdict::Blocked,
        Ok((_, 5)) => Verdict::Clear,
        Ok(_) => Verdict::Cover,
    };
    assert_eq!(
        crate::sight::verdict_of_the_tool(&camp.battle, own, enemy),
        expected
    );
    needs
}

#[test]
fn each_shot_rolls_against_skill_each_hit_is_saved_against_armour_and_the_rest_deal_damage() {
    both(|table| {
        let (mut camp, own, enemy) = duel(&table, ["Trooper"; 2]);
        assert_eq!(
            camp.play(attack(enemy)).battle.awaiting(),
            Awaiting::Roll(Roll::d6(3))
        );
        assert!(matches!(
            camp.clone().roll(&[1, 2, 3]).battle.step(),
            Step::Act(_)
        ));
        assert_eq!(
            camp.roll(&[3, 4, 6]).battle.awaiting(),
            Awaiting::Roll(Roll::d6(2))
        );
        assert_eq!(camp.roll(&[4, 5]).battle[enemy].damage, 2);
        camp.refuses(Command::piece(own), "with an action left");
    });
}

#[test]
fn a_destroyed_entry_is_gone_and_its_points_count() {
    both(|table| {
        let (mut camp, _, enemy) = duel(&table, ["Trooper"; 2]);
        camp.play(attack(enemy)).roll(&[6, 6, 6]).roll(&[1, 1, 1]);
        assert_eq!(
            (
                camp.battle[enemy].status,
                camp.battle.sides[BLUE].destroyed,
                camp.battle.supply(ORANGE)[0]
            ),
            (Status::Lost, 10, 0)
        );
    });
}

#[test]
fn an_armour_of_7_rolls_no_save_unless_cover_helps() {
    both(|table| {
        let (mut camp, _, enemy) = duel(&table, ["Trooper", "Scout"]);
        assert_eq!(
            camp.play(attack(enemy)).roll(&[4, 1, 1]).battle[enemy].status,
            Status::Lost
        );
        let (camp, _, enemy) = duel(&table.flat("light cover", [15, 17]), ["Trooper", "Scout"]);
        assert_eq!(camp.needs(enemy), Ok((4, 6)));
    });
}

#[test]
fn a_1_never_saves_and_never_hits() {
    both(|table| {
        let (mut camp, _, enemy) = duel(
            &table
                .flat("heavy cover", [15, 17])
                .with("elevated", [10, 10], 1.0),
            ["Tank"; 2],
        );
        assert_eq!(camp.needs(enemy), Ok((2, 2)));
        assert_eq!(
            camp.play(attack(enemy)).roll(&[2]).roll(&[1]).battle[enemy].status,
            Status::Lost
        );
    });
}

#[test]
fn the_target_must_be_an_enemy_within_range_and_a_unit_may_have_moved() {
    both(|table| {
        let mut camp = table.start();
        let own = camp.put(BLUE, "Trooper", column(8));
        let enemy = camp.put(ORANGE, "Trooper", camp.east_of(column(10), 10.0));
        let friend = camp.put(BLUE, "Scout", column(14));
        camp.moving(own).refuses(attack(enemy), "Action Phase");
        assert!(
            camp.play(camp.east(own, 2.0))
                .acting(own)
                .allows(attack(enemy))
        );
        camp.refuses(attack(friend), "no enemy");
        camp.shift(enemy, camp.beside(own, 10.0 + camp.hair()));
        camp.refuses(
            attack(enemy),
            camp.either("11 hexes away, range 10", r#"10.1" away, range 10""#),
        );
    });
}

#[test]
fn a_unit_within_1_of_an_enemy_unit_may_attack_only_those_that_it_engages() {
    both(|table| {
        let (mut camp, own, far) = duel(&table, ["Trooper"; 2]);
        let near = camp.put(ORANGE, "Scout", camp.beside(own, 1.0));
        camp.refuses(attack(far), "only those that it engages");
        assert!(camp.allows(attack(near)));
        assert!(
            camp.shift(near, camp.beside(own, 1.0 + camp.hair()))
                .allows(attack(far))
        );
    });
}

#[test]
fn buildings_neither_engage_nor_are_engaged_and_no_model_hides_another() {
    both(|table| {
        for (own, between) in [("Trooper", "Tower"), ("Tower", "Trooper")] {
            let (mut camp, _, far) = duel(&table, [own, "Trooper"]);
            camp.put(ORANGE, between, column(11));
            assert_eq!(camp.needs(far), Ok((4, 5)));
        }
    });
}

#[test]
fn a_defense_building_attacks_once_it_is_finished() {
    both(|table| {
        let mut camp = table.start();
        let worker = camp.put(BLUE, "Worker", column(10));
        let tower = camp.listed(BLUE, "Tower");
        let enemy = camp.put(ORANGE, "Trooper", column(18));
        camp.actions();
        camp.play(place(tower, camp.beside(worker, 1.0)))
            .refuses(Command::piece(tower), "with an action left");
        camp.end_round()
            .actions()
            .refuses(Command::piece(tower), "with an action left");
        camp.end_round()
            .acting(tower)
            .play(attack(enemy))
            .roll(&[4])
            .roll(&[4]);
        assert_eq!(camp.battle[enemy].damage, 1);
    });
}

#[test]
fn cover_adds_1_or_2_to_the_save_of_a_unit_in_it_or_behind_it() {
    both(|table| {
        for (kind, save) in [
            ("open ground", 5),
            ("difficult", 5),
            ("light cover", 4),
            ("heavy cover", 3),
            ("ruins", 3),
        ] {
            assert_eq!(
                needs(&table.flat(kind, [15, 17])),
                Ok((4, save)),
                "in {kind}"
            );
            assert_eq!(
                needs(&table.flat(kind, [13, 14])),
                Ok((4, save)),
                "behind {kind}"
            );
            assert_eq!(needs(&table.flat(kind, [9, 11])), Ok((4, 5)), "from {kind}");
            assert_eq!(
                needs(&table.flat(kind, [18, 19])),
                Ok((4, 5)),
                "before {kind}"
            );
        }
    });
}

#[test]
fn only_the_best_cover_counts_and_none_for_a_building() {
    both(|table| {
        assert_eq!(
            needs(
                &table
                    .flat("light cover", [15, 17])
                    .flat("heavy cover", [13, 13])
            ),
            Ok((4, 3))
        );
        let (camp, _, enemy) = duel(&table.flat("heavy cover", [15, 17]), ["Trooper", "Works"]);
        assert_eq!(camp.needs(enemy), Ok((4, 5)));
    });
}

#[test]
fn a_piece_that_hides_part_of_a_unit_is_at_least_light_cover_and_one_that_hides_all_stops_the_shot()
{
    both(|table| {
        assert_eq!(needs(&table.with("impassable", [14, 14], 0.7)), Ok((4, 4)));
        assert_eq!(needs(&table.with("heavy cover", [14, 14], 0.7)), Ok((4, 3)));
        assert_eq!(
            needs(&table.with("impassable", [13, 13], 2.0)),
            Err("hidden by Patch".into())
        );
    });
}

#[test]
fn a_fortification_is_heavy_cover_for_its_own_units_within_1() {
    both(|table| {
        let (camp, _, enemy) = duel(&table, ["Trooper"; 2]);
        for (owner, gap, save) in [
            (ORANGE, 1.0, 3),
            (ORANGE, 1.0 + camp.hair(), 5),
            (BLUE, 1.0, 5),
        ] {
            let mut camp = camp.clone();
            camp.put(owner, "Wall", camp.beside(enemy, gap));
            assert_eq!(camp.needs(enemy), Ok((4, save)));
        }
    });
}

#[test]
fn sight_goes_into_and_out_of_obscuring_terrain_but_never_through() {
    both(|table| {
        for columns in [[9, 12], [14, 17], [9, 17]] {
            assert_eq!(needs(&table.flat("obscuring", columns)), Ok((4, 5)));
        }
        assert_eq!(
            needs(&table.flat("obscuring", [13, 13])),
            Err("hidden by Patch".into())
        );
    });
}

#[test]
fn no_shot_crosses_the_border_of_an_energy_field() {
    both(|table| {
        for columns in [[9, 12], [14, 17], [13, 13]] {
            assert!(
                needs(&table.flat("energy field", columns))
                    .unwrap_err()
                    .contains("an Energy Field")
            );
        }
        assert_eq!(needs(&table.flat("energy field", [9, 17])), Ok((4, 5)));
    });
}

#[test]
fn a_weapon_of_range_1_ignores_cover_and_energy_fields() {
    both(|table| {
        let (mut camp, own, enemy) = duel(
            &table
                .flat("energy field", [11, 13])
                .flat("heavy cover", [11, 13]),
            ["Scout", "Trooper"],
        );
        assert_eq!(
            camp.shift(enemy, camp.beside(own, 1.0)).needs(enemy),
            Ok((4, 5))
        );
    });
}

#[test]
fn elevated_terrain_gives_1_to_hit_only_against_lower_targets() {
    both(|table| {
        let high = table.with("elevated", [8, 10], 1.0);
        assert_eq!(needs(&high), Ok((3, 5)));
        assert_eq!(needs(&high.with("elevated", [16, 18], 1.0)), Ok((4, 5)));
        assert_eq!(needs(&table.with("open ground", [8, 10], 1.0)), Ok((4, 5)));
    });
}

#[test]
fn a_referee_may_overrule_sight() {
    both(|table| {
        let (mut camp, from, to) = duel(&table.with("impassable", [13, 13], 2.0), ["Trooper"; 2]);
        camp.play(Command::Referee(RefereeAction::Sight {
            from,
            to,
            verdict: Some(Verdict::Cover),
            rolled: None,
        }));
        assert_eq!(camp.needs(to), Ok((4, 4)));
    });
}

#[test]
fn ending_a_turn_with_idle_units_is_asked_about_once() {
    both(|table| {
        let (mut camp, _, _) = duel(&table, ["Trooper"; 2]);
        camp.put(BLUE, "Worker", column(2));
        camp.put(BLUE, "Worker", camp.east_of(spot(DEPOSIT), 1.0));
        assert_eq!(
            camp.pass().question().prompt,
            "Worker 1 and Trooper 1 are idle. End the turn?"
        );
        assert_eq!(camp.clone().pass().battle.active, ORANGE);
        camp.play(Command::RESPOND)
            .play(Deed::Wait.command(None))
            .play(Deed::Wait.command(None));
        assert_eq!(camp.pass().battle.active, ORANGE);
    });
}

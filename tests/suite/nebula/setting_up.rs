//! Squads, the map card, mine spots, the roll-off and deployment.

use sandtable::content::Source;
use sandtable::engine::{BattleSpec, Figure, GameDisplay, GamePlay};
use sandtable::geometry::Base;
use sandtable::rules::nebula::{GameLibrary, Role, Setup};

use super::scenario::*;

fn faction(name: &str) -> String {
    let card = |name, points| {
        format!(
            r#"(name: "{name}", points: {points}, base: 1, height: 1, initiative: 1, defense: 4, hit_points: 1,
                tokens: [(name: "Move", does: [(effect: Move(6))])])"#
        )
    };
    format!(
        r#"Faction(format: 1, name: "{name}", cards: [{}, {}])"#,
        card("Fifty", 50),
        card("One", 1)
    )
}

/// Starts a battle between two squads of these units, on a table 25" wide and so long.
fn muster(units: &str, length: u8, options: &[(&str, &str)]) -> Result<Setup, String> {
    let map = format!(
        r#"Map(format: 1, name: "Plain", units: Inches, size: (25, {length}), terrain: [],
            zones: [(name: "A", from: (0, 0), to: (25, 5)), (name: "B", from: (0, 20), to: (25, 25))])"#
    );
    let squad = format!(r#"Squad(format: 1, name: "Ours", faction: "Reds", units: [{units}])"#);
    let turret = r#"Turret(format: 1, card: (name: "Gun", points: 40, base: 1, height: 1, initiative: 0, defense: 3, hit_points: 7))"#;
    let sources = [
        map,
        squad,
        faction("Reds"),
        faction("Greens"),
        turret.into(),
    ]
    .map(|text| Source::new("test", text));
    let spec = BattleSpec {
        map: Some("Plain".into()),
        squads: [Some("Ours".into()), Some("Ours".into())].into(),
        options: options
            .iter()
            .map(|&(key, value)| (key.into(), value.into()))
            .collect(),
        ..BattleSpec::default()
    };
    GameLibrary::open(sources.iter())
        .battle(&spec)
        .map(|battle| battle.setup().clone())
        .map_err(|problem| problem.to_string())
}

const HUNDRED: &str = r#"(card: "Fifty", count: 2)"#;
const HUNDRED_AND_ONE: &str = r#"(card: "Fifty", count: 2), (card: "One")"#;

#[test]
fn standard_battle_is_100_points_on_a_square_table() {
    assert_eq!(muster(HUNDRED, 25, &[]).unwrap().options.points, 100);
    assert!(
        muster(HUNDRED_AND_ONE, 25, &[])
            .unwrap_err()
            .contains("101 points, over the limit of 100")
    );
    assert!(
        muster(HUNDRED, 35, &[("size", "standard")])
            .unwrap_err()
            .contains("a table for All Out War")
    );
}

#[test]
fn all_out_war_is_150_points_on_a_longer_table() {
    assert_eq!(
        muster(r#"(card: "Fifty", count: 3)"#, 35, &[])
            .unwrap()
            .options
            .points,
        150
    );
    assert!(
        muster(r#"(card: "Fifty", count: 3), (card: "One")"#, 35, &[])
            .unwrap_err()
            .contains("limit of 150")
    );
    assert!(
        muster(HUNDRED, 25, &[("size", "war")])
            .unwrap_err()
            .contains("a table for Standard")
    );
}

#[test]
fn squad_may_cost_less_and_repeat_a_card() {
    assert_eq!(
        muster(r#"(card: "One", count: 4)"#, 25, &[])
            .unwrap()
            .squads[BLUE]
            .cards
            .len(),
        4
    );
}

#[test]
fn option_sets_another_points_limit() {
    assert!(muster(HUNDRED_AND_ONE, 25, &[("points", "101")]).is_ok());
    assert!(
        muster(HUNDRED, 25, &[("points", "99")])
            .unwrap_err()
            .contains("limit of 99")
    );
}

#[test]
fn squad_is_of_one_faction_unless_the_option_allows_mixing() {
    let mixed = r#"(card: "One"), (card: "One", faction: "Greens")"#;
    assert!(
        muster(mixed, 25, &[])
            .unwrap_err()
            .contains("mixes Greens and Reds")
    );
    assert!(muster(mixed, 25, &[("mixed", "on")]).is_ok());
}

#[test]
fn turrets_are_off_by_default_free_and_read_from_a_file() {
    assert_eq!(muster(HUNDRED, 25, &[]).unwrap().turret, None);
    assert_eq!(
        muster(HUNDRED, 25, &[("turrets", "on")])
            .unwrap()
            .turret
            .unwrap()
            .hit_points,
        7
    );
}

#[test]
fn objective_is_at_the_centre_unless_the_map_says_otherwise() {
    let objective = |scenario: Scenario| {
        let view = scenario
            .unopened()
            .game
            .view(Viewer::Everyone, LengthUnit::Inches);
        view.pieces
            .iter()
            .find(|piece| piece.figure == Figure::Objective)
            .unwrap()
            .at
    };
    assert_eq!(objective(table()), Some(spot(15, 15, 0)));
    assert_eq!(
        objective(table().objective(spot(4, 7, 0))),
        Some(spot(4, 7, 0))
    );
}

#[test]
fn mine_spot_rolls_3_explosive_4_sticky_5_smoke_6_stun() {
    for (face, kind) in [
        (3, MineKind::Explosive),
        (4, MineKind::Sticky),
        (5, MineKind::Smoke),
        (6, MineKind::Stun),
    ] {
        let mut play = table().mine(kind, 8, 9).unopened();
        play.roll([face]);
        let mines: Vec<_> = play
            .state()
            .on_table()
            .map(|(_, piece, model)| (piece.role, model.at))
            .collect();
        assert_eq!(mines, [(Role::Mine(kind), spot(8, 9, 0))]);
    }
}

#[test]
fn mine_spot_rolls_again_on_1_or_2() {
    let mut play = table()
        .mine(MineKind::Stun, 8, 9)
        .mine(MineKind::Stun, 20, 9)
        .unopened();
    play.roll([1]).roll([2]);
    assert_eq!(*play.asking(), Ask::MineKind { spot: 0 });
    play.roll([3]);
    assert_eq!(*play.asking(), Ask::MineKind { spot: 1 });
}

#[test]
fn mines_lie_face_up() {
    let play = table().mine(MineKind::Sticky, 8, 9).deployed();
    for viewer in [
        Viewer::Player(BLUE),
        Viewer::Player(ORANGE),
        Viewer::Everyone,
    ] {
        assert!(
            play.game
                .view(viewer, LengthUnit::Inches)
                .pieces
                .iter()
                .any(|piece| piece.name == "Sticky Mine")
        );
    }
}

#[test]
fn tied_deployment_roll_off_is_rolled_again() {
    let mut play = table().unopened();
    assert_eq!(*play.roll([4, 4]).asking(), Ask::DeploymentRollOff);
    assert_eq!(*play.roll([2, 3]).asking(), Ask::WhoPlacesFirst(ORANGE));
}

#[test]
fn roll_off_winner_says_who_places_first_and_the_other_picks_a_side() {
    for first in Player::BOTH {
        let mut play = table()
            .zones(5.0)
            .blue(unit("Ann", 0, 0))
            .orange(unit("Bob", 0, 0))
            .unopened();
        play.roll([2, 5]).play(Command::option(first as u8));
        assert_eq!(play.game.awaiting(), Awaiting::Decision(BLUE));
        play.play(Command::option(1));
        assert_eq!(play.game.awaiting(), Awaiting::Decision(first));
        let (name, own, other) = [("Ann", 28, 2), ("Bob", 2, 28)][first];
        assert!(
            play.allows(play.placing(name, spot(9, own, 0)))
                && !play.allows(play.placing(name, spot(9, other, 0)))
        );
    }
}

#[test]
fn players_alternate_and_the_larger_squad_places_its_rest() {
    let scenario = ["A", "B", "C", "D"]
        .into_iter()
        .fold(table(), |table, name| table.blue(unit(name, 0, 0)));
    let mut play = scenario
        .orange(unit("Y", 0, 0))
        .orange(unit("Z", 0, 0))
        .unopened();
    play.open_deployment();
    assert_eq!(
        play.why_not(play.placing("Y", spot(2, 2, 0))),
        "Y is not yours to deploy now"
    );
    for (x, (player, name)) in (1..).zip([
        (BLUE, "C"),
        (ORANGE, "Z"),
        (BLUE, "A"),
        (ORANGE, "Y"),
        (BLUE, "B"),
        (BLUE, "D"),
    ]) {
        assert_eq!(play.game.awaiting(), Awaiting::Decision(player));
        play.play(play.placing(name, spot(2 * x, 2, 0)));
    }
    assert_eq!(play.turn(), "round 1");
}

#[test]
fn base_is_deployed_wholly_in_its_zone() {
    let mut play = table().zones(5.0).blue(unit("Ann", 0, 0)).unopened();
    play.open_deployment();
    assert!(play.allows(play.placing("Ann", spot(0.5, 4.5, 0))));
    assert_eq!(
        play.why_not(play.placing("Ann", spot(9, 4.51, 0))),
        "the whole base must be in your spawn zone"
    );
}

#[test]
fn unit_is_not_deployed_in_terrain_or_on_another() {
    let scenario = table().terrain(block("crate", 4.0..6.0, 4.0..6.0, 0.0..2.0));
    let mut play = scenario
        .blue(unit("Ann", 0, 0))
        .orange(unit("Bob", 0, 0))
        .unopened();
    play.open_deployment();
    assert_eq!(
        play.why_not(play.placing("Ann", spot(3.6, 5, 0))),
        "crate is in the way"
    );
    play.play(play.placing("Ann", spot(5, 5, 2)));
    assert_eq!(
        play.why_not(play.placing("Bob", spot(5.5, 5, 2))),
        "cannot end on Ann"
    );
}

#[test]
fn base_that_fits_nowhere_in_its_zone_takes_the_nearest_spot_outside() {
    let mut play = table()
        .zones(2.0)
        .blue(unit("Giant", 0, 0).with(|card| card.base = Base::round(inches(3))))
        .unopened();
    play.open_deployment();
    assert_eq!(play.at("Giant").y, inches(1.5));
    assert_eq!(play.game.awaiting(), Awaiting::Decision(ORANGE));
}

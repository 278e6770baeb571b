//! What the window is given to draw.

use sandtable::engine::{AimAt, Command, Cue, Figure, Icon, Presentation, Rules};
use sandtable::geometry::movement::Descent;
use sandtable::geometry::{DVec2, LengthUnit};
use sandtable::rules::outpost::Deed;

use super::camp::*;

const UNIT: LengthUnit = LengthUnit::Inches;

/// The shaded area's extent from west to east, the answer at a place, and why that is not quite
/// there.
fn aimed(camp: &Camp, at: DVec2) -> ([f64; 2], Command, Option<String>) {
    let aim = camp
        .battle
        .aim(&AimAt {
            piece: None,
            so_far: Vec::new(),
            descent: Descent::Climb,
            facing: None,
        })
        .unwrap();
    let shades = aim.shades();
    let aimed = aim.aim(point(at), false);
    let across = shades[0]
        .area
        .triangles
        .iter()
        .flatten()
        .fold([f64::MAX, 0.0], |[west, east], at| {
            [west.min(at.x), at.x.max(east)]
        });
    (
        across,
        aimed.command.unwrap(),
        aimed.objection.map(|why| why.explain(UNIT)),
    )
}

#[test]
fn resources_income_and_supply_are_always_shown() {
    both(|table| {
        let mut camp = table.start();
        camp.put(BLUE, "Worker", camp.east_of(spot(DEPOSIT), 1.0));
        camp.put(BLUE, "Rig", spot(NODE));
        let view = camp.battle.view(UNIT);
        let words: Vec<String> = view.status.counters[BLUE]
            .iter()
            .map(|counter| counter.words.clone())
            .collect();
        assert_eq!(
            words,
            [
                "50 Carbon (+25)",
                "0 Crystals (+25)",
                "Supply 1/8",
                "14 left to build"
            ]
        );
        assert_eq!(view.grid.is_some(), camp.either(true, false));
    });
}

#[test]
fn the_phases_come_in_their_order() {
    both(|table| {
        let mut camp = table.start();
        camp.put(BLUE, "Trooper", column(10));
        let phase = |camp: &Camp| {
            let view = camp.battle.view(UNIT);
            view.status.phases[view.status.phase.unwrap()].word.clone()
        };
        assert_eq!(
            [
                phase(&camp),
                phase(camp.pass()),
                phase(camp.pass()),
                phase(camp.pass())
            ],
            ["Command", "Movement", "Action", "Command"]
        );
    });
}

#[test]
fn the_build_menu_gives_each_cost_and_says_why_not() {
    both(|table| {
        let mut camp = table.start();
        camp.put(BLUE, "Worker", column(10));
        let menu = camp.actions().question().menu;
        let offer = |name: &str| {
            menu.iter().find(|offer| offer.name == name).map(|offer| {
                (
                    &offer.cost[..],
                    offer.choices.as_ref().err().map(String::as_str),
                )
            })
        };
        assert_eq!(offer("Depot"), Some(("50 Carbon", None)));
        assert_eq!(
            offer("Works"),
            Some(("100 Carbon", Some("it costs 100 Carbon, and you have 50")))
        );
        assert_eq!(
            offer("Lab"),
            Some(("50 Carbon", Some("it needs a finished Works")))
        );
    });
}

#[test]
fn a_building_has_a_ghost_then_rises_with_its_counters() {
    both(|table| {
        let mut camp = table.start();
        let worker = camp.put(BLUE, "Worker", column(10));
        let works = camp.listed(BLUE, "Works");
        camp.fund(100, 0)
            .actions()
            .play(Deed::Construct.command(Some(works)));
        let (_, command, objection) = aimed(&camp, column(20));
        assert!(objection.unwrap().contains("must be within 1"));
        let (figure, owner, ghost) = camp
            .battle
            .preview(&camp.battle.check(&command).unwrap(), UNIT)
            .newcomer
            .unwrap();
        assert!(
            (figure, owner) == (Figure::Trooper, BLUE)
                && ghost.at.plan().distance(camp.beside(worker, 1.0)) < 0.3
        );
        let shown = |camp: &Camp| {
            camp.battle
                .view(UNIT)
                .piece(works)
                .map(|piece| (piece.body.height.as_inches(), piece.counters))
                .unwrap()
        };
        let stages = [
            shown(camp.play(command)),
            shown(camp.end_round()),
            shown(camp.end_round()),
        ];
        assert_eq!(
            stages,
            [
                (0.5, Some((Icon::Build, 2))),
                (1.0, Some((Icon::Build, 1))),
                (1.5, None)
            ]
        );
        let rises =
            camp.events
                .iter()
                .filter_map(|event| match camp.battle.report(event, UNIT).cue {
                    Some(Cue::Rise { piece, from, to }) if piece == works => {
                        Some([from, to].map(|height| height.as_inches()))
                    }
                    _ => None,
                });
        assert_eq!(
            rises.collect::<Vec<_>>(),
            [[0.0, 0.5], [0.5, 1.0], [1.0, 1.5]]
        );
    });
}

#[test]
fn a_move_is_shaded_and_a_pointer_beyond_it_gives_the_nearest_place() {
    both(|table| {
        let mut camp = table.start();
        let trooper = camp.put(BLUE, "Trooper", column(10));
        let (across, command, objection) = aimed(camp.moving(trooper), column(20));
        let reach = camp.either(6.5, 6.0);
        assert!(
            (across[0] - column(10).x + reach).abs() < 0.1
                && (across[1] - column(10).x - reach).abs() < 0.1,
            "{across:?}"
        );
        assert!(objection.is_some() && aimed(&camp, column(13)).2.is_none());
        assert!(
            camp.play(command)
                .battle
                .at(trooper)
                .unwrap()
                .plan()
                .distance(column(16))
                < 0.3
        );
    });
}

#[test]
fn both_edges_are_shaded_for_the_first_command_center() {
    both(|table| {
        let camp = table.rolled_off();
        for (y, south) in [(10.0, BLUE), (26.0, ORANGE)] {
            let (_, command, objection) = aimed(&camp, DVec2::new(18.0, y));
            assert!(objection.is_some() && camp.clone().play(command).battle.south == south);
        }
    });
}

//! What a preview promises is what then happens, dice aside.

use sandtable::content::{Kind, Library};
use sandtable::engine::{
    Awaiting, BattleSpec, Bot, Bots, Command, Contents, Input, OrderLine, Player, Presentation,
    Preview, Roll, Rules, Secrets, SeededRng, Viewer,
};
use sandtable::geometry::Point;
use sandtable::rules::fireteam::{Battle, Duty, Event, GameLibrary, Nerve, Step, UnitId};

use super::fight::*;
use crate::conformance::previewing::*;

/// In inches. The log keeps a way's corners to a tenth of a micrometre.
const SAME_PLACE: f64 = 1e-4;

#[test]
fn every_preview_in_seeded_battles_comes_true() {
    let mut tally = Tally::default();
    for seed in seeds(2) {
        play_out(
            seeded_battle::<Battle>(seed, &[]),
            seed,
            3,
            |battle, command| comes_true(battle, command, &mut tally),
        );
    }
    tally.has_all(&[
        "placing",
        "board",
        "activation",
        "way",
        "overwatch",
        "command point",
        "attack",
        "morale",
    ]);
}

fn comes_true(battle: &Battle, command: &Command, tally: &mut Tally) {
    let shown = preview(battle, command);
    if let Awaiting::Decision(player) = battle.awaiting() {
        the_price_is_what_is_paid(battle, player, command, &shown, tally);
    }
    match (battle.agenda.first().unwrap(), command) {
        (Step::Deploy(_) | Step::Adjust(_), Command::Place { .. }) => {
            let mut after = battle.clone();
            play(&mut after, command);
            assert!(!shown.marches.is_empty());
            the_ghosts_are_where_the_models_end(&shown, &after);
            tally.count("placing");
        }
        (Step::Adjust(_), Command::Pass) => {
            let acted = act(alone(battle, 1), command);
            the_overwatch_is_as_said(&shown, &acted.battle, &acted.events, tally);
        }
        (&Step::Write(player), Command::Orders(lines)) => {
            the_board_goes_as_rehearsed(battle, player, lines, tally)
        }
        (Step::Begin | Step::Retarget(_), _)
            if !shown.marches.is_empty() || *command == Command::Pass =>
        {
            let steps = battle
                .agenda
                .iter()
                .position(|step| *step == Step::Order(1))
                .unwrap()
                + 1;
            let acted = act(alone(battle, steps), command);
            if acted.finished {
                the_activation_is_as_shown(
                    &shown,
                    &acted,
                    battle.acting.unwrap().0,
                    &acted.events,
                    tally,
                );
            }
        }
        (Step::Shoot { .. } | Step::Declare(_), Command::Choose { .. }) => {
            the_odds_are_those_of_the_dice(battle, command, &shown);
            tally.count("attack");
        }
        (Step::Morale { .. } | Step::Melee(_), _) => the_roll_is_as_likely_as_said(battle, tally),
        _ => {}
    }
}

/// A copy that stops after the first few steps of its agenda.
fn alone(battle: &Battle, steps: usize) -> Battle {
    let mut copy = battle.clone();
    copy.agenda.truncate(steps);
    copy.agenda.put_last(Step::Write(BLUE));
    copy
}

struct Acted {
    battle: Battle,
    events: Vec<Event>,
    /// Each unit that could shoot, with what its best shot was then said to do.
    shots: Vec<(UnitId, String)>,
    /// False if it was cut short by dice that no preview could foresee.
    finished: bool,
}

/// Gives a command, and goes on to the next board with nothing spent or adjusted and nobody hurt.
fn act(mut battle: Battle, command: &Command) -> Acted {
    let mut events = play(&mut battle, command);
    let mut shots = Vec::new();
    let finished = loop {
        let command = match *battle.agenda.first().unwrap() {
            Step::Write(_) => break true,
            Step::Melee(_) | Step::Over(_) => break false,
            Step::Morale { .. } => Command::Roll(vec![10]),
            Step::Hit(ref attack) => Command::Roll(vec![1; attack.dice.into()]),
            Step::Shoot { unit, only, .. } => {
                let best = battle.advise(Bot::Quick, &mut SeededRng::for_bot(0, 0));
                if only.is_none() {
                    let Command::Choose {
                        piece: Some(at), ..
                    } = best
                    else {
                        panic!("no shot")
                    };
                    let target = battle.unit_name(battle.unit_of(at).unwrap());
                    shots.push((
                        unit,
                        format!("{} at {target}", preview(&battle, &best).notes[0].text),
                    ));
                }
                best
            }
            _ => Command::Pass,
        };
        events.extend(play(&mut battle, &command));
    };
    let rallied = events
        .iter()
        .any(|event| matches!(event, Event::Nerve(_, Nerve::Steady)));
    Acted {
        battle,
        events,
        shots,
        finished: finished && !rallied,
    }
}

fn rehearse(battle: &Battle, player: Player, lines: &[OrderLine]) -> Vec<Preview> {
    let mut rehearsal = battle.known_to(Viewer::Player(player)).rehearse().unwrap();
    lines.iter().map(|line| rehearsal.carry_out(line)).collect()
}

/// With an enemy that does nothing but keep its watch.
fn the_board_goes_as_rehearsed(
    battle: &Battle,
    player: Player,
    lines: &[OrderLine],
    tally: &mut Tally,
) {
    let mut copy = battle.clone();
    copy.sides[player.other()].lines.clear();
    copy.agenda = [Step::Write(player), Step::Line(player), Step::Write(player)].into();
    let acted = act(copy, &Command::Orders(lines.into()));
    if !acted.finished {
        return;
    }
    let activations = acted
        .events
        .chunk_by(|_, next| !matches!(next, Event::Activated { .. }));
    let previews = rehearse(battle, player, lines);
    for events in activations {
        if let Event::Activated { unit, .. } = events[0] {
            let line = lines
                .iter()
                .position(|line| line.unit == Some(unit.1))
                .unwrap();
            the_activation_is_as_shown(&previews[line], &acted, unit, events, tally);
        }
    }
    tally.count("board");
}

fn the_ghosts_are_where_the_models_end(shown: &Preview, after: &Battle) {
    for (id, way) in &shown.marches {
        // One that has got into a transport is nowhere.
        if let Some(end) = after[*id].at {
            let ghost = way[way.len() - 1];
            assert!(
                ghost.vec().distance(end.vec()) < SAME_PLACE,
                "{} ends at {end:?}, not {ghost:?}",
                after.name(*id)
            );
        }
    }
}

fn the_activation_is_as_shown(
    shown: &Preview,
    acted: &Acted,
    unit: UnitId,
    events: &[Event],
    tally: &mut Tally,
) {
    let said = sentences(&shown.notes);
    the_ghosts_are_where_the_models_end(shown, &acted.battle);
    the_overwatch_is_as_said(shown, &acted.battle, events, tally);
    let mut arrivals = 0;
    for event in events {
        match event {
            Event::Marched {
                ways,
                arrived,
                piece,
                ..
            } => {
                for (id, corners) in ways {
                    let (_, drawn) = shown
                        .marches
                        .iter()
                        .find(|(own, _)| own == id)
                        .expect("a ghost for each model");
                    let is_drawn = |at: &Point| {
                        drawn
                            .iter()
                            .any(|on| on.plan().distance(at.plan()) < SAME_PLACE)
                    };
                    assert!(corners.iter().all(is_drawn), "{corners:?} is not {drawn:?}");
                }
                arrivals += usize::from(*arrived && piece.is_some());
                tally.count("way");
            }
            Event::Jumped { arrived, .. } => arrivals += usize::from(*arrived),
            Event::Thwarted { why, .. } if why.contains("no enemy") => {
                assert!(said.contains("no target"), "{said}")
            }
            Event::Thwarted { why, .. } if why != "its target is gone" => {
                assert!(said.contains(why), "{said}: {why}")
            }
            _ => {}
        }
    }
    assert_eq!(said.matches("gets to ").count(), arrivals, "{said}");
    for (_, shot) in acted.shots.iter().filter(|(shooter, _)| *shooter == unit) {
        assert!(said.contains(shot), "{said} lacks {shot}");
    }
    tally.count("activation");
}

fn the_overwatch_is_as_said(shown: &Preview, battle: &Battle, events: &[Event], tally: &mut Tally) {
    let mut watchers = Vec::new();
    for event in events {
        if let Event::Fired {
            by,
            duty: Duty::Overwatch,
            ..
        } = *event
        {
            watchers.push(battle.unit_name(battle.unit_of(by).unwrap()));
            tally.count("overwatch");
        }
    }
    let named = shown
        .notes
        .iter()
        .filter_map(|note| note.text.strip_prefix("draws overwatch from "));
    assert_eq!(named.collect::<Vec<_>>(), watchers);
}

fn the_price_is_what_is_paid(
    battle: &Battle,
    player: Player,
    command: &Command,
    shown: &Preview,
    tally: &mut Tally,
) {
    if !matches!(
        *battle.agenda.first().unwrap(),
        Step::Blank(_) | Step::Begin | Step::Retarget(_) | Step::Reroll { .. }
    ) {
        return;
    }
    let mut after = alone(battle, 1);
    play(&mut after, command);
    let poorer = battle
        .units(player)
        .filter(|&unit| after[unit].points < battle[unit].points);
    let mut payers: Vec<String> = poorer.map(|unit| battle.unit_name(unit)).collect();
    if after.sides[player].pool < battle.sides[player].pool {
        payers.push("the officer".into());
    }
    let named = shown
        .notes
        .iter()
        .filter_map(|note| note.text.strip_prefix("1 CP from "));
    assert_eq!(named.collect::<Vec<_>>(), payers);
    if !payers.is_empty() {
        tally.count("command point");
    }
}

fn the_odds_are_those_of_the_dice(battle: &Battle, command: &Command, shown: &Preview) {
    let sheet = shown.odds.as_ref().expect("odds");
    let reasons = sheet.reasons.join("; ");
    let mut after = alone(battle, 1);
    play(&mut after, command);
    let dice = number_before(&sheet.title, " dice")
        .or(number_before(&sheet.title, " hit"))
        .unwrap() as u8;
    assert_eq!(
        after.awaiting(),
        Awaiting::Roll(Roll::d10(dice)),
        "{}",
        sheet.title
    );

    let hits_on = number_after(&sheet.title, "hitting on ").unwrap_or(1.0) as u8;
    let harms_on = number_after(&reasons, "harms on ").unwrap_or(11.0) as u8;
    let armour = number_after(&reasons, "against Armour ").unwrap_or(0.0) as u8;
    let suppressing = reasons.contains("to shake it");
    // Each face above the one that harms does 1 more, and what is over a model's hit points is
    // lost.
    let toughest = shown
        .involved
        .iter()
        .map(|&id| battle.left(id))
        .max()
        .unwrap();
    let harms: Vec<u8> = (harms_on..harms_on + toughest).collect();
    let order = if toughest > 1 && shown.involved.len() > 1 {
        Order::Matters
    } else {
        Order::Irrelevant
    };
    let futures = futures(after, |future| {
        match (
            future.battle.awaiting(),
            future.battle.agenda.first().unwrap(),
        ) {
            (Awaiting::Roll(roll), Step::Hit(_)) => throws(roll, &[hits_on], Order::Irrelevant),
            (_, Step::Declare(_)) => vec![(Command::option(armour), 1.0)],
            (Awaiting::Roll(roll), Step::Wound(_)) => throws(roll, &harms, order),
            (Awaiting::Roll(roll), Step::Morale { .. }) if suppressing => every_face(roll),
            _ => Vec::new(),
        }
    });
    if suppressing {
        let fails =
            |event: &Event| matches!(event, Event::Checked { face, under, .. } if face >= under);
        let shaken = futures
            .iter()
            .filter(|future| future.events.iter().any(fails));
        return assert_percentage(
            &reasons,
            "to shake it",
            shaken.map(|future| future.chance).sum(),
        );
    }
    let dealt = |event: &Event| match *event {
        Event::Harmed { piece, amount, .. } => {
            assert!(
                shown.involved.contains(&piece),
                "{} was not marked",
                battle.name(piece)
            );
            amount.into()
        }
        _ => 0,
    };
    assert_damage(shown, &futures, |future| {
        future.events.iter().map(dealt).sum()
    });
}

fn every_face(roll: Roll) -> Vec<(Command, f64)> {
    throws(roll, &Vec::from_iter(1..=roll.sides), Order::Matters)
}

/// A morale check, or a melee for the unit that began it.
fn the_roll_is_as_likely_as_said(battle: &Battle, tally: &mut Tally) {
    let Input::Roll {
        roll,
        odds: Some(sheet),
    } = battle.question(UNIT, None).unwrap().input
    else {
        panic!("no odds")
    };
    let succeeds = |event: &Event| match *event {
        Event::Checked { face, under, .. } => face < under,
        Event::Fought {
            totals: [own, other],
            ..
        } => own > other,
        _ => false,
    };
    let mut chance = 0.0;
    for (command, share) in every_face(roll) {
        if play(&mut alone(battle, 1), &command).iter().any(succeeds) {
            chance += share;
        }
    }
    let melee = matches!(*battle.agenda.first().unwrap(), Step::Melee(_));
    assert_percentage(
        &sheet.reasons.join("; "),
        if melee { "to win" } else { "to pass" },
        chance,
    );
    tally.count(if melee { "melee" } else { "morale" });
}

#[test]
fn a_line_is_previewed_with_the_table_as_the_lines_above_it_leave_it() {
    // B stands in the only gap of a wall, between A and piece 1.
    let table = Table::of(&[rifles(1), rifles(1)], &[rifles(1)])
        .area("scoring", (45.0, 32.0), (4.0, 4.0))
        .area("", (70.0, 40.0), (4.0, 4.0))
        .block("", (21.75, 26.0), (43.5, 2.0, 5.0))
        .block("", (68.25, 26.0), (43.5, 2.0, 5.0));
    let fight = table.start(&[(45.0, 22.0), (45.0, 26.0)], &[]);
    let behind = line((A, [Duty::Move.at(1), HOLD]));
    let in_the_gap = line((B, [Duty::Move.at(2), HOLD]));
    let said = |lines: &[OrderLine], line: usize| {
        sentences(&rehearse(&fight.battle, BLUE, lines)[line].notes)
    };
    assert_eq!(
        said(&[behind.clone(), in_the_gap.clone()], 0),
        "other models block the way to #1; "
    );
    assert_eq!(said(&[in_the_gap, behind], 1), "gets to #1; ");
}

#[test]
fn the_offered_deployment_leaves_every_unit_a_way_out() {
    let rulebook = GameLibrary::open(Library::built_in().sources.iter());
    for map in rulebook.list(Kind::Map, None) {
        for faces in [[10, 1], [1, 10]] {
            let squads = ["Third Platoon", "Ashen Oath"].map(|name| Some(name.into()));
            let spec = BattleSpec {
                map: Some(map.name.clone()),
                squads: squads.into(),
                ..BattleSpec::default()
            };
            let mut battle = rulebook.battle(&spec).unwrap();
            play(&mut battle, &Command::Roll(faces.into()));
            while battle.turn == 0 {
                let offered = battle.advise(Bot::Quick, &mut SeededRng::for_bot(0, 0));
                play(&mut battle, &offered);
            }
            for player in Player::BOTH {
                battle.agenda.take_first();
                battle.agenda.put_first(Step::Write(player));
                let Command::Orders(lines) =
                    battle.advise(Bot::Quick, &mut SeededRng::for_bot(0, 0))
                else {
                    panic!()
                };
                // Each as if it were the first line, with all the others still where they were
                // deployed.
                for line in lines {
                    let said =
                        sentences(&rehearse(&battle, player, std::slice::from_ref(&line))[0].notes);
                    assert!(
                        !said.contains("block the way"),
                        "{}, {player:?}, {line:?}: {said}",
                        map.name
                    );
                }
            }
        }
    }
}

//! What a preview promises is what then happens, dice aside.

use sandtable::engine::{
    Awaiting, Command, Cue, PieceId, Presentation, Preview, Roll, Rules, Secrets, Tone,
};
use sandtable::rules::timeline::{Action, Battle, Effect, Event};

use super::fight::*;
use crate::conformance::previewing::*;

#[test]
fn every_preview_in_seeded_battles_comes_true() {
    let mut tally = Tally::default();
    for seed in seeds(6) {
        play_out(
            seeded_battle::<Battle>(seed, &[("any-squad", "on")]),
            seed,
            2,
            |battle, command| {
                if matches!(battle.awaiting(), Awaiting::Decision(_)) {
                    comes_true(battle, command, &mut tally);
                }
            },
        );
    }
    // Our machines push only on a critical, so a push by an ability is staged.
    let pusher = able("Command(energy: 0, to: Enemy(3))", "Push(2)");
    let fight = Table::of(&[pusher], &[plain(9)]).start("C3 E3");
    comes_true(
        &fight.battle,
        &Action::Ability(0).command(Some(B)),
        &mut tally,
    );

    tally.has_all(&[
        "move",
        "pickup",
        "standings",
        "attack",
        "price",
        "power",
        "push",
        "objective",
    ]);
}

fn comes_true(battle: &Battle, command: &Command, tally: &mut Tally) {
    let shown = preview(battle, command);
    let mut after = battle.clone();
    let events = play(&mut after, command);
    let happened = |kind: fn(&Event) -> bool| events.iter().any(kind);
    if happened(|event| matches!(event, Event::Paid { .. })) && *command != Command::Pass {
        the_token_goes_where_shown(&shown, &after, &events);
        tally.count("price");
    }
    if happened(|event| matches!(event, Event::Declared { .. })) {
        the_odds_are_those_of_the_dice(&shown, after, &events);
        tally.count("attack");
    } else if happened(|event| matches!(event, Event::Used { .. } | Event::Played { .. })) {
        the_effects_come_to_what_was_said(&shown, after, events, tally);
    } else if let Command::Move(_) = command {
        the_move_is_as_drawn(battle, &shown, after, &events, tally);
    } else if *command == Command::Pass
        && battle.active() != after.active()
        && !shown.notes.is_empty()
    {
        objectives_change_hands_as_said(battle, &shown, &events, tally);
    }
}

fn the_token_goes_where_shown(shown: &Preview, after: &Battle, events: &[Event]) {
    let said = sentences(&shown.notes);
    let paid = events
        .iter()
        .find(|event| matches!(event, Event::Paid { .. }));
    let Some(&Event::Paid { spaces, to, .. }) = paid else {
        panic!("nothing was paid")
    };
    assert_eq!(
        number_after(&said, "to space "),
        (spaces > 0).then_some(to.into()),
        "{said}"
    );
    assert_eq!(shown.clock, after.view(UNIT).parts.clock);
}

fn the_move_is_as_drawn(
    battle: &Battle,
    shown: &Preview,
    mut after: Battle,
    events: &[Event],
    tally: &mut Tally,
) {
    let said = sentences(&shown.notes);
    let (unit, end) = shown.ghost.expect("a ghost");
    let moved = events
        .iter()
        .find(|event| matches!(event, Event::Moved { .. }))
        .expect("a move");
    let Some(Cue::Travel { points, .. }) = after.report(moved, UNIT).cue else {
        panic!("no way is acted out")
    };
    let drawn = shown
        .track
        .iter()
        .take(1)
        .map(|leg| leg.from)
        .chain(shown.track.iter().map(|leg| leg.to));
    assert_eq!(drawn.collect::<Vec<_>>(), points);
    assert_eq!(
        after[unit].at.map(|hex| after.board().point(hex)),
        Some(end)
    );
    tally.count("move");

    // Each hex costs 1, and each level above the one that the move has kept costs 1 more.
    let Event::Moved { path, .. } = moved else {
        unreachable!()
    };
    let level = |hex| battle.board().level(hex);
    let climbs = path
        .windows(2)
        .map(|step| level(step[1]).saturating_sub(level(step[0]).max(level(path[0]))));
    let cost = path.len() - 1 + climbs.map(usize::from).sum::<usize>();
    assert_eq!(number_before(&said, " hex"), Some(cost as f64), "{said}");

    // An effect that moves may have others after it, which its card has told of.
    if after.report(moved, UNIT).text.contains(" moves to ") {
        return;
    }
    let draws_an_upgrade = matches!(after.awaiting(), Awaiting::Roll(roll) if roll.hidden);
    assert_eq!(said.contains("an upgrade"), draws_an_upgrade, "{said}");
    assert_eq!(
        said.contains("+1 Energy"),
        after[unit].energy == battle[unit].energy + 1,
        "{said}"
    );
    if draws_an_upgrade || said.contains("+1 Energy") {
        tally.count("pickup");
    }
    if draws_an_upgrade {
        return;
    }
    decline_responses(&mut after);
    assert_eq!(shown.standings, after.question(UNIT, None).unwrap().notes);
    the_standings_are_those_of_the_attacks(&after, tally);

    let energize = Action::Energize.command(None);
    while after.check(&Command::Pass).is_err() {
        play(&mut after, &energize);
    }
    let events = play(&mut after, &Command::Pass);
    objectives_change_hands_as_said(battle, shown, &events, tally);
}

fn decline_responses(battle: &mut Battle) {
    while battle.offers_interrupt() {
        play(battle, &Command::Pass);
    }
}

/// An enemy's row names a weapon and its damage if, and only if, there is such an attack on it.
fn the_standings_are_those_of_the_attacks(battle: &Battle, tally: &mut Tally) {
    let weapons = &battle[battle.active().unwrap()].machine().weapons;
    for (target, note) in battle.question(UNIT, None).unwrap().notes {
        let mut attacks = Vec::new();
        for (index, weapon) in (0..).zip(weapons) {
            let command = Action::Weapon(index).command(Some(target));
            if battle.check(&command).is_ok() {
                attacks.push(format!(
                    "{}: {}",
                    weapon.name,
                    preview(battle, &command).notes[0].text
                ));
                tally.count("standings");
            }
        }
        assert_eq!(
            note.tone == Tone::Good,
            !attacks.is_empty(),
            "{}",
            note.text
        );
        assert!(
            attacks.is_empty() || attacks.contains(&note.text),
            "{} is none of {attacks:?}",
            note.text
        );
    }
}

fn objectives_change_hands_as_said(
    battle: &Battle,
    shown: &Preview,
    events: &[Event],
    tally: &mut Tally,
) {
    let mut changes = Vec::new();
    for event in events {
        if let Event::Held { objective, by } = *event {
            let name = battle.name(objective);
            changes.push(if by.is_some() {
                format!("takes {name}")
            } else {
                format!("makes {name} neutral")
            });
            tally.count("objective");
        }
    }
    let promises = shown.notes.iter().map(|note| note.text.clone());
    let promised: Vec<String> = promises
        .filter(|text| text.starts_with("takes") || text.starts_with("makes"))
        .collect();
    assert_eq!(promised, changes);
}

fn damage_to(piece: PieceId, events: &[Event]) -> usize {
    let dealt = |event: &Event| match *event {
        Event::Harmed { target, amount, .. } if target == piece => amount.into(),
        _ => 0,
    };
    events.iter().map(dealt).sum()
}

fn the_odds_are_those_of_the_dice(shown: &Preview, mut after: Battle, events: &[Event]) {
    const CRITICAL: u8 = 9;
    let declared = events
        .iter()
        .find(|event| matches!(event, Event::Declared { .. }));
    let Some(&Event::Declared { target, .. }) = declared else {
        panic!("no attack was declared")
    };
    let sheet = shown.odds.as_ref().expect("odds");
    let dice = number_before(&sheet.title, " dice").unwrap() as u8;
    let needs = number_after(&sheet.title, "hitting on ").unwrap() as u8;
    decline_responses(&mut after);
    assert_eq!(
        after.awaiting(),
        Awaiting::Roll(Roll::d10(dice)),
        "{}",
        sheet.title
    );

    let futures = futures(after, |future| match future.battle.awaiting() {
        Awaiting::Roll(roll) if !roll.hidden => throws(roll, &[needs, CRITICAL], Order::Irrelevant),
        _ => Vec::new(),
    });
    assert_damage(shown, &futures, |future| damage_to(target, &future.events));
    let is_defeat =
        |event: &Event| matches!(*event, Event::Defeated { piece, .. } if piece == target);
    let defeats = futures
        .iter()
        .filter(|future| future.events.iter().any(is_defeat));
    assert_percentage(
        &sentences(&shown.notes),
        "to defeat",
        defeats.map(|future| future.chance).sum(),
    );

    let mut struck = Vec::new();
    for event in futures.iter().flat_map(|future| &future.events) {
        if let Event::Harmed { target, .. } = *event
            && !struck.contains(&target)
        {
            struck.push(target);
        }
    }
    assert_eq!(shown.involved, struck);
}

fn the_effects_come_to_what_was_said(
    shown: &Preview,
    mut after: Battle,
    mut events: Vec<Event>,
    tally: &mut Tally,
) {
    let said = sentences(&shown.notes);
    // What comes after a move is told in the card's own words.
    let said = said.split("move up to").next().unwrap_or_default();
    // An effect that would do nothing is quoted.
    let said: String = said
        .split_inclusive("; ")
        .filter(|note| !note.starts_with('“'))
        .collect();
    while matches!(after.awaiting(), Awaiting::Roll(roll) if roll.hidden) {
        events.extend(play(&mut after, &Command::Roll(vec![1])));
    }
    // A Response that defeats the active unit goes on into the next activation.
    let own = |event: &&Event| !matches!(event, Event::Activated { .. } | Event::Scored { .. });
    let events: Vec<Event> = events.iter().take_while(own).cloned().collect();
    let total = |amount: fn(&Event) -> u8| events.iter().map(amount).map(f64::from).sum::<f64>();
    let amounts = [
        (
            "deal ",
            total(|event| {
                if let Event::Harmed { amount, .. } = *event {
                    amount
                } else {
                    0
                }
            }),
        ),
        (
            "repair ",
            total(|event| {
                if let Event::Affected(_, Effect::Repair(by)) = *event {
                    by
                } else {
                    0
                }
            }),
        ),
        (
            "loses ",
            total(|event| {
                if let Event::Affected(_, Effect::Drain(by)) = *event {
                    by
                } else {
                    0
                }
            }),
        ),
        (
            "token ",
            total(|event| {
                if let Event::Affected(_, Effect::Delay(by)) = *event {
                    by
                } else {
                    0
                }
            }),
        ),
        (
            "draw ",
            total(|event| matches!(event, Event::Drew(_)).into()),
        ),
        (
            "push the enemy ",
            total(|event| {
                if let Event::Moved { path, .. } = event {
                    path.len() as u8 - 1
                } else {
                    0
                }
            }),
        ),
    ];
    for (words, amount) in amounts {
        assert_eq!(
            number_after(&said, words).unwrap_or(0.0),
            amount,
            "{words}in {said}"
        );
    }
    for event in &events {
        match *event {
            Event::Harmed { target, .. } => assert_eq!(shown.involved, [target]),
            Event::Moved { unit, ref path, .. } => {
                assert_eq!(
                    shown.ghost,
                    Some((unit, after.board().point(path[path.len() - 1])))
                );
                tally.count("push");
            }
            Event::Affected(_, Effect::Delay(_)) => {
                assert_eq!(
                    shown.clock.as_ref().map(|clock| &clock.tokens),
                    Some(&after.view(UNIT).parts.clock.unwrap().tokens)
                );
            }
            _ => {}
        }
    }
    objectives_change_hands_as_said(&after, shown, &events, tally);
    tally.count("power");
}

#[test]
fn a_card_is_previewed_with_what_it_would_come_to() {
    let table = Table::of(
        &[able(
            "Command(to: Enemy(4))",
            "Damage(2), Push(3), Drain(2), Repair(1)",
        )],
        &[plain(9)],
    );
    // B has one Shield, no Energy, and two hexes behind it before the board ends.
    let mut fight = table.start("E8 E10");
    fight.set(B, "shield", 1);
    let shown = preview(&fight.battle, &Action::Ability(0).command(Some(B)));
    let said = sentences(&shown.notes);
    assert!(
        said.starts_with("deal 1 damage; Shields cancel 1; push the enemy 2 hexes; "),
        "{said}"
    );
    assert!(
        said.ends_with(
            "“the enemy loses 2 Energy” would do nothing; “repair 1” would do nothing; "
        ),
        "{said}"
    );
    fight.play(Action::Ability(0).command(Some(B)));
    assert_eq!(
        shown.ghost,
        Some((B, fight.battle.board().point(fight[B].at.unwrap())))
    );
}

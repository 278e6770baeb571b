//! Counting the orders, command points and equipment that a battle's players have used.

use super::card::Trait;
use super::{Battle, Duty, Event, Spend, UnitId};
use crate::engine::{Player, Uses};

const ADJUST: &str = "Adjust a model";
const DEPLOY_ABOARD: &str = "Deploy in a transport";
const MELEE: &str = "Melee";
const OVERWATCH_SHOT: &str = "Overwatch shot";

/// The orders that any unit can be given.
const FOR_ALL: [Duty; 6] = [
    Duty::Hold,
    Duty::Move,
    Duty::Fire,
    Duty::Suppress,
    Duty::Precision,
    Duty::Overwatch,
];

/// An order counts when it takes effect, and not when it is lost or cannot be carried out.
pub fn of(battle: &Battle, events: &[&Event]) -> Uses {
    let mut uses = Uses::default();
    offer(battle, &mut uses);
    let mut has_begun = false;
    for &event in events {
        has_begun |= matches!(event, Event::Turn(_));
        match *event {
            Event::Embarked { .. } if !has_begun => uses.count(DEPLOY_ABOARD),
            Event::Activated { orders, .. } => {
                if orders.iter().any(|&order| Duty::of(order) == Duty::Hold) {
                    uses.count(order(Duty::Hold));
                }
            }
            _ => {
                if let Some(rule) = rule_of(battle, event) {
                    uses.count(rule);
                }
            }
        }
    }
    // Passengers also get out when their transport is wrecked, which is no order.
    for pair in events.windows(2) {
        if let [before, Event::Disembarked(_)] = pair
            && !matches!(
                before,
                Event::Harmed { .. } | Event::Nerve(..) | Event::Disembarked(_)
            )
        {
            uses.count(order(Duty::Disembark));
        }
    }
    uses
}

fn offer(battle: &Battle, uses: &mut Uses) {
    for duty in FOR_ALL {
        uses.offer(order(duty));
    }
    for rule in [ADJUST, MELEE, OVERWATCH_SHOT] {
        uses.offer(rule);
    }
    for on in [Spend::Retarget(0), Spend::Reroll] {
        uses.offer(purchase(on));
    }
    for side in &battle.sides {
        if side.blanks > 0 {
            uses.offer(purchase(Spend::Wait));
            uses.offer(purchase(Spend::Hurry));
        }
    }
    for player in Player::BOTH {
        let mut earlier_squads = Vec::new();
        let teams = &battle.sides[player].teams;
        for team in teams {
            let card = &battle.sides[player].platoon.cards[usize::from(team.squad)].name;
            let models = team.members.iter().chain(&team.fallen);
            let mut is_vehicle = false;
            for profile in models.map(|&id| battle.profile(id)) {
                is_vehicle |= profile.role.is_vehicle();
                if profile.role.room() > 0 {
                    uses.offer(DEPLOY_ABOARD);
                    uses.offer(order(Duty::Embark));
                    uses.offer(order(Duty::Disembark));
                }
                let barrage = profile.weapon.artillery.then_some("Barrage");
                let abilities = profile.traits.iter().filter_map(|&own| ability(own));
                for ability in abilities.chain(barrage) {
                    uses.offer(format!("{card}: {ability}"));
                }
            }
            if !is_vehicle {
                if earlier_squads.contains(&team.squad) {
                    uses.offer(order(Duty::Transfer));
                }
                earlier_squads.push(team.squad);
            }
        }
    }
}

/// What a trait lets a player choose. No event tells when a shield or a controller has mattered.
fn ability(own: Trait) -> Option<&'static str> {
    match own {
        Trait::Teleporter(_) => Some("Teleport"),
        Trait::Puppet => Some("Power"),
        Trait::Raiser(_) => Some("Raise"),
        Trait::Shield { .. } | Trait::Controller(_) => None,
    }
}

/// The rule that an event is a use of.
fn rule_of(battle: &Battle, event: &Event) -> Option<String> {
    let of_card = |unit: UnitId, ability: &str| {
        let squad = usize::from(battle.team(unit)?.squad);
        let card = &battle.sides[unit.owner()].platoon.cards[squad].name;
        Some(format!("{card}: {ability}"))
    };
    match *event {
        Event::Marched { piece: Some(_), .. } => Some(order(Duty::Move)),
        Event::Fired {
            duty: Duty::Overwatch,
            ..
        } => Some(OVERWATCH_SHOT.into()),
        Event::Fired { duty, .. } => Some(order(duty)),
        Event::Watching(_) => Some(order(Duty::Overwatch)),
        Event::Passed { .. } => Some(order(Duty::Transfer)),
        Event::Embarked { .. } => Some(order(Duty::Embark)),
        Event::Adjusted(_) => Some(ADJUST.into()),
        Event::Fought { .. } => Some(MELEE.into()),
        Event::Called { unit, .. } => of_card(unit, "Barrage"),
        Event::Jumped { unit, .. } => of_card(unit, "Teleport"),
        Event::Raised { unit, .. } => of_card(unit, "Raise"),
        Event::Spent {
            unit,
            on: Spend::Power,
        } => of_card(unit, "Power"),
        Event::Spent { on, .. } => Some(purchase(on).into()),
        _ => None,
    }
}

fn order(duty: Duty) -> String {
    format!("{duty:?}")
}

fn purchase(spend: Spend) -> &'static str {
    match spend {
        Spend::Power => "CP to power puppets",
        Spend::Wait => "CP to wait for a blank",
        Spend::Retarget(_) => "CP to change a target",
        Spend::Hurry => "CP to take a blank's place",
        Spend::Reroll => "CP to reroll",
    }
}

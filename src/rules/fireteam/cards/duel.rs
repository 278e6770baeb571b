//! The builder's odds: a battle of two full fireteams, one range band apart. Cover is hard cover.

use std::sync::{Arc, LazyLock};

use crate::content::{Map, Source};
use crate::engine::{Duel, Letter, Odds, PieceId, Player};
use crate::geometry::{Length, Point};
use crate::rules::fireteam::card::{Profile, Trait};
use crate::rules::fireteam::state::{LARGEST_TEAM, Soldier};
use crate::rules::fireteam::{Battle, Card, Duty, Platoon, Team, UnitId, show};

const SHOOTER: PieceId = PieceId(0);
const ATTACKERS: UnitId = UnitId(Player::One, Letter(0));
const TARGETS: UnitId = UnitId(Player::Two, Letter(0));

/// The targets stand this far from the west edge, and the shooter to the east of them.
const TARGETS_AT: Length = Length::centimetres(15);
/// Two lanes across the table. The targets' end of the second is in hard cover.
const OPEN_LANE: Length = Length::centimetres(15);
const COVERED_LANE: Length = Length::centimetres(45);

static RANGE: LazyLock<Arc<Map>> = LazyLock::new(|| {
    let text = r#"Map(format: 1, name: "Duel", units: Centimeters, size: (250, 60), terrain: [
        (name: "cover", shape: Box(size: (1, 1, 0.03)), at: (15, 45, 0), types: ["Hard cover"]),
    ])"#;
    Arc::new(Map::load(&Source::new("duel", text)).expect("the firing range is a sound map"))
});

pub fn duels(attacker: &Arc<Card>, target: &Arc<Card>) -> Vec<Duel> {
    let Some(own) = attacker.troop() else {
        return Vec::new();
    };
    let Some(typical) = target.troop().and_then(show::typical) else {
        return Vec::new();
    };
    let mut duels: Vec<Duel> = Vec::new();
    for shooter in &own.models {
        let gap = shooter.weapon.band.as_inches();
        let distance = shooter.body().radius() + gap + typical.body().radius();
        let battle = |lane| line_up([attacker, target], [shooter, typical], distance, lane);
        let in_the_open = battle(OPEN_LANE);
        let duel = Duel {
            weapon: shooter.weapon.name.clone(),
            in_the_open: odds(&in_the_open),
            in_cover: Some(odds(&battle(COVERED_LANE))),
        };
        if !duels.contains(&duel) {
            duels.push(duel);
        }
    }
    duels
}

/// The size of a squad's first fireteam, as a battle splits it. A vehicle is a unit by itself, and
/// an officer has no team of their own but joins a full one.
fn team_size(battle: &Battle, owner: Player, profile: &Profile) -> usize {
    if profile.role.is_vehicle() {
        return 1;
    }
    battle
        .fireteams(owner, 0)
        .next()
        .map_or(LARGEST_TEAM, |team| battle[team].members.len())
}

fn has_a_shield(profile: &Profile) -> bool {
    profile
        .traits
        .iter()
        .any(|own| matches!(own, Trait::Shield { .. }))
}

/// Sets up the duel. Each team is of one kind of model, and all of it stands on one spot.
/// `distance` is between the two spots, in inches.
fn line_up(cards: [&Arc<Card>; 2], profiles: [&Profile; 2], distance: f64, lane: Length) -> Battle {
    let platoons = cards.map(|card| {
        Arc::new(Platoon {
            name: String::new(),
            cards: vec![card.clone()],
        })
    });
    let mut battle = Battle::new(RANGE.clone(), Default::default(), platoons);
    let sizes = Player::BOTH.map(|owner| team_size(&battle, owner, profiles[owner]));
    battle.soldiers.clear();
    for (owner, offset) in [(Player::One, distance), (Player::Two, 0.0)] {
        let Some(troop) = cards[owner].troop() else {
            continue;
        };
        let at = Some(Point::inches(
            TARGETS_AT.as_inches() + offset,
            lane.as_inches(),
            0.0,
        ));
        let soldier = |profile: &Profile| {
            let index = troop
                .models
                .iter()
                .position(|other| other == profile)
                .unwrap_or_default();
            Soldier {
                owner,
                profile: (0, index as u8),
                squad: 0,
                at,
                damage: 0,
            }
        };
        let first = battle.soldiers.len();
        let size = sizes[owner];
        battle
            .soldiers
            .extend(std::iter::repeat_n(soldier(profiles[owner]), size));
        let members = battle.ids().skip(first).collect();
        battle.sides[owner].teams = vec![Team {
            members,
            strength: size as u8,
            ..Team::default()
        }];
        let bearers = troop
            .models
            .iter()
            .filter(|profile| profile.count > 0 && has_a_shield(profile));
        battle.soldiers.extend(bearers.map(soldier));
    }
    battle
}

fn odds(battle: &Battle) -> Odds {
    match battle
        .attacks_by(ATTACKERS, SHOOTER, Duty::Fire, TARGETS)
        .first()
    {
        Some(attack) => {
            let (_, odds) = battle.best_declaration(attack, attack.chance());
            odds
        }
        None => Odds(vec![1.0]),
    }
}

//! The builder's odds: a battle of two unhurt units on an empty table, as far apart as the weapon
//! reaches.

use std::sync::{Arc, LazyLock};

use crate::content::{Map, MapFile};
use crate::engine::{Duel, Odds, PieceId};
use crate::geometry::sight::Verdict;
use crate::geometry::{Length, LengthUnit, Point};
use crate::rules::nebula::show::rules_text;
use crate::rules::nebula::{Battle, Card, Circumstance, Effect, Options, Setup, Squad, When};

const ATTACKER: PieceId = PieceId(0);
const TARGET: PieceId = PieceId(1);

/// The two units stand this many inches from the edge, far from the objective in the middle.
const LINE: f64 = 10.0;

static EMPTY_TABLE: LazyLock<Arc<Map>> = LazyLock::new(|| {
    Arc::new(
        Map::new(MapFile::new("Duel", (100.0, 100.0), Vec::new()))
            .expect("an empty table is a sound map"),
    )
});

/// A duel for each weapon, and then one more wherever a conditional ability changes its odds.
pub fn duels(attacker: &Arc<Card>, target: &Arc<Card>) -> Vec<Duel> {
    let usual = as_they_stand(attacker, target);
    let mut conditional = Vec::new();
    for (is_the_attacker, card) in [(true, attacker), (false, target)] {
        for circumstance in circumstances(card) {
            let changed = Arc::new(assuming(card, circumstance));
            let duels = if is_the_attacker {
                as_they_stand(&changed, target)
            } else {
                as_they_stand(attacker, &changed)
            };
            let who = if is_the_attacker { "it" } else { "the target" };
            let state = rules_text::circumstance(circumstance, LengthUnit::Inches);
            for ((duel, usual), weapon) in duels.into_iter().zip(&usual).zip(&attacker.attacks) {
                let is_possible = !(weapon.is_melee() && circumstance == Circumstance::Unengaged);
                if is_possible
                    && (duel.in_the_open != usual.in_the_open || duel.in_cover != usual.in_cover)
                {
                    conditional.push(Duel {
                        weapon: format!("{}, while {who} is {state}", duel.weapon),
                        ..duel
                    });
                }
            }
        }
    }
    [usual, conditional].concat()
}

/// The circumstances on which a card's always-on abilities depend. A keyword of the other
/// card is not one, since it is known.
fn circumstances(card: &Card) -> Vec<Circumstance> {
    let mut all = Vec::new();
    for ability in &card.abilities {
        if ability.when == When::Always
            && let Some(circumstance) = ability.only_if
            && !matches!(circumstance, Circumstance::Against(_))
            && !all.contains(&circumstance)
        {
            all.push(circumstance);
        }
    }
    all
}

/// The card as it plays while a circumstance is true of it.
fn assuming(card: &Card, circumstance: Circumstance) -> Card {
    use Circumstance::{Above, Engaged, Unengaged, Unhurt, Wounded};
    let mut card = card.clone();
    card.abilities.retain_mut(|ability| {
        match (circumstance, ability.only_if) {
            (Wounded, Some(Unhurt)) | (Engaged, Some(Unengaged)) => return false,
            (Above(height), Some(Above(needed))) if needed <= height => ability.only_if = None,
            (_, Some(own)) if own == circumstance => ability.only_if = None,
            _ => {}
        }
        true
    });
    card
}

fn as_they_stand(attacker: &Arc<Card>, target: &Arc<Card>) -> Vec<Duel> {
    let squads = [attacker, target].map(|card| Squad {
        name: String::new(),
        cards: vec![card.clone()],
    });
    let players = Default::default();
    let setup = Setup {
        map: EMPTY_TABLE.clone(),
        players,
        squads: squads.into(),
        zones: None,
        turret: None,
        options: Options::default(),
    };
    let mut battle = Battle::new(Arc::new(setup));
    // The two stand in line, the way that they face.
    let half_length = |card: &Card| card.body().shape().length().as_inches() / 2.0;
    let mut duels = Vec::new();
    for (index, weapon) in (0..).zip(&attacker.attacks) {
        // Effects may change the range, and an aura may do so only once the two stand in place.
        let mut range = weapon.range;
        for _ in 0..2 {
            let gap = (range - Length::CONTACT).as_inches();
            let between_centres = half_length(attacker) + gap + half_length(target);
            battle[ATTACKER].at = Some(Point::inches(LINE, LINE, 0.0));
            battle[TARGET].at = Some(Point::inches(LINE + between_centres, LINE, 0.0));
            battle.refresh_auras();
            range = range.min(battle[ATTACKER].range_with(weapon, battle.house()));
        }
        let models = battle.both_on_table(ATTACKER, TARGET);
        let Ok(attack) = models.and_then(|models| battle.line_up(models, ATTACKER, TARGET, index))
        else {
            continue;
        };
        let is_stunned = battle[ATTACKER].has(Effect::Stun);
        let odds = |verdict| {
            if is_stunned {
                Odds(vec![1.0])
            } else {
                battle.shot_at(attack, verdict).odds()
            }
        };
        duels.push(Duel {
            weapon: weapon.name.clone(),
            in_the_open: odds(Verdict::Clear),
            in_cover: (!weapon.is_melee()).then(|| odds(Verdict::Cover)),
        });
    }
    duels
}

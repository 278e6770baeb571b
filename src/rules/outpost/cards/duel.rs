//! The builder's odds: a battle of two models on level ground. Cover is Light Cover.

use std::sync::{Arc, LazyLock};

use crate::content::{Map, Source};
use crate::engine::{Duel, PieceId};
use crate::geometry::Point;
use crate::rules::outpost::state::{Mission, Terms};
use crate::rules::outpost::{Battle, Card, List, Status};

const ATTACKER: PieceId = PieceId(0);
const TARGET: PieceId = PieceId(1);

/// In inches. The target stands this far from the west edge, and the attacker to the east of it.
const TARGET_AT: f64 = 5.0;
/// The gap between the bases. Distance does not change the odds, and every weapon reaches this far.
const GAP: f64 = 0.5;
/// Two lanes across the table. The target's end of the second is in Light Cover.
const OPEN_LANE: f64 = 5.0;
const COVERED_LANE: f64 = 15.0;

/// A battle with no models, whose table is laid out once and shared by every duel.
static EMPTY_BATTLE: LazyLock<Battle> = LazyLock::new(|| {
    let text = r#"Map(format: 1, name: "Duel", units: Inches, size: (20, 20), terrain: [
        (name: "cover", shape: Box(size: (0.4, 0.4, 0.01)), at: (5, 15, 0), types: ["Light Cover"]),
    ])"#;
    let map =
        Arc::new(Map::load(&Source::new("duel", text)).expect("the firing range is a sound map"));
    let terms = Terms {
        rounds: 1,
        mission: Mission::Annihilation,
        hexes: false,
        protocols: false,
    };
    let nobody = Arc::new(List {
        name: String::new(),
        cards: Vec::new(),
    });
    let battle = Battle::new(map, terms, Default::default(), [nobody.clone(), nobody]);
    battle.layout();
    battle
});

pub fn duel(attacker: &Arc<Card>, target: &Arc<Card>) -> Option<Duel> {
    let weapon = attacker.weapon.as_ref()?;
    let lists = [attacker, target].map(|card| {
        Arc::new(List {
            name: String::new(),
            cards: vec![card.clone()],
        })
    });
    let mut battle = EMPTY_BATTLE.anew(lists);
    let distance = target.body().radius() + GAP + attacker.body().radius();
    let mut attack_in = |lane| {
        battle[TARGET].status = Status::Standing(Point::inches(TARGET_AT, lane, 0.0));
        battle[ATTACKER].status = Status::Standing(Point::inches(TARGET_AT + distance, lane, 0.0));
        battle
            .plan_attack(ATTACKER, battle.post(ATTACKER)?, TARGET)
            .ok()
    };
    Some(Duel {
        weapon: weapon.name.clone(),
        in_the_open: attack_in(OPEN_LANE)?.odds(),
        in_cover: attack_in(COVERED_LANE)
            .filter(|attack| attack.cover > 0)
            .map(|attack| attack.odds()),
    })
}

//! The pieces on the table, with the figures by which `hard` weighs a fight.

use crate::engine::PieceId;
use crate::rules::outpost::attack::{chance, walled};
use crate::rules::outpost::bot::worth::{firepower, might};
use crate::rules::outpost::layout::Post;
use crate::rules::outpost::placing::BESIDE;
use crate::rules::outpost::state::{FREE_ENTRIES, Mission};
use crate::rules::outpost::{Battle, Kind};

/// What an armed piece is worth for each point of its firepower.
const FIREPOWER: f64 = 23.0;
/// What each inch of range adds to that, as a share.
const RANGE: f64 = 0.03;
/// What an armed piece is worth for each resource that it cost.
const PRICE: f64 = 0.85;
/// What a Worker is worth if it can be trained again.
const FREE_WORKER: f64 = 17.0;
/// What a Worker is worth if it is gone for good.
const BOUGHT_WORKER: f64 = 27.0;
/// How many times more a Worker or an Extractor is worth in Harvest.
const HARVEST_INCOME: f64 = 5.0;
/// What a Command Center is worth in Annihilation.
const CENTER: f64 = 120.0;
/// What any other building is worth for each resource that it cost.
const BUILDING: f64 = 0.5;
/// What a Production building is worth besides, while there are units for it to train.
const PRODUCTION: f64 = 37.0;
/// The share of a piece's worth that goes with its hit points, one by one.
const WOUNDS: f64 = 0.25;
/// The share that goes with the part of its remaining hit points that is taken.
const WEAKENING: f64 = 0.25;
/// The share that goes only with a likely kill.
const KILL: f64 = 0.25;

pub struct Fighter {
    pub id: PieceId,
    pub kind: Kind,
    pub post: Post,
    /// Its weapon's range, which is negative if it cannot attack.
    pub range: f64,
    /// How far it moves.
    pub pace: f64,
    /// The hit points that it has left.
    pub left: f64,
    /// The cover that it has from every side.
    pub cover: u8,
    pub worth: f64,
    /// Its strength in a fight. A Worker has none to speak of.
    pub might: f64,
    firepower: f64,
    hit_points: f64,
    armour: u8,
}

impl Fighter {
    fn new(battle: &Battle, id: PieceId, post: Post, walls: &[Post]) -> Self {
        let card = battle.card(id);
        let weapon = card.weapon.as_ref().filter(|_| battle.is_finished(id));
        let cover = if card.is.is_building() {
            0
        } else {
            walled(walls, &post).max(battle.layout().features(post.at).cover)
        };
        let fights = weapon.is_some() && !card.is.is_worker();
        Self {
            id,
            kind: card.is,
            post,
            range: weapon.map_or(-1.0, |weapon| weapon.range.into()),
            pace: card.is.movement().into(),
            left: battle.left(id).into(),
            cover,
            worth: worth(battle, id),
            might: if fights { might(battle, id) } else { 0.0 },
            firepower: weapon.map_or(0.0, |_| firepower(card)),
            hit_points: card.hit_points.into(),
            armour: card.armour,
        }
    }

    /// How far off it can attack, after a move.
    pub fn reach(&self) -> f64 {
        self.range + self.pace
    }

    /// The damage that it deals on average to a target with so much cover.
    pub fn mean(&self, target: &Self, cover: u8) -> f64 {
        let cover = if self.range > BESIDE { cover } else { 0 };
        let save = target.armour.saturating_sub(cover).max(2);
        self.firepower * (1.0 - chance(save))
    }

    /// What it is worth to deal it `mean` damage on average.
    pub fn harm(&self, mean: f64) -> f64 {
        let dealt = mean.min(self.left);
        let share = dealt / self.left;
        let wounds = WOUNDS * dealt / self.hit_points;
        self.worth * (wounds + WEAKENING * share + KILL * share * share)
    }
}

/// What losing a piece would cost its owner. An armed piece counts by what it can still do, more
/// than by its price.
fn worth(battle: &Battle, id: PieceId) -> f64 {
    let card = battle.card(id);
    let cost = f64::from(card.cost.total());
    let mission = battle.terms.mission;
    let income = if mission == Mission::Harvest {
        HARVEST_INCOME
    } else {
        1.0
    };
    match card.is {
        Kind::Worker { .. } if battle.place_of(id) < FREE_ENTRIES => income * FREE_WORKER,
        Kind::Worker { .. } => income * BOUGHT_WORKER,
        Kind::Field { .. } | Kind::Defense => {
            let range = card.weapon.as_ref().map_or(0, |weapon| weapon.range);
            let fire = firepower(card) * (1.0 + RANGE * f64::from(range));
            FIREPOWER * fire + PRICE * cost
        }
        Kind::CommandCenter(_) if mission == Mission::Annihilation => CENTER,
        Kind::Production if battle.recruits(battle.owner(id)) > 0 => BUILDING * cost + PRODUCTION,
        Kind::Extractor => income * BUILDING * cost,
        _ => BUILDING * cost,
    }
}

/// Both sides, as one piece sees them.
pub struct Sides {
    pub own: Fighter,
    /// The rest of its side.
    pub friends: Vec<Fighter>,
    pub foes: Vec<Fighter>,
    /// Its side's Fortifications.
    pub walls: Vec<Post>,
}

impl Sides {
    pub fn of(battle: &Battle, piece: PieceId, posts: &[(PieceId, Post)]) -> Option<Self> {
        let player = battle.owner(piece);
        let walls: Vec<Post> = battle.walls(player).collect();
        let enemy_walls: Vec<Post> = battle.walls(player.other()).collect();
        let mut friends = Vec::new();
        let mut foes = Vec::new();
        for &(id, post) in posts {
            if battle.owner(id) != player {
                foes.push(Fighter::new(battle, id, post, &enemy_walls));
            } else if id != piece {
                friends.push(Fighter::new(battle, id, post, &walls));
            }
        }
        Some(Self {
            own: Fighter::new(battle, piece, battle.post(piece)?, &walls),
            friends,
            foes,
            walls,
        })
    }
}

//! Choosing the pieces for a table, and pairing them for symmetry.

use std::sync::Arc;

use super::item::Item;
use super::nestling::nestle;
use super::request::{Pairing, Request, Stock, Supply, stock_of};
use super::site::Site;
use super::splitting::split;
use super::standing::Member;
use crate::content::Problem;
use crate::editor::{Stamp, Thing};
use crate::engine::SeededRng;
use crate::geometry::DVec2;

/// The most things that one search can place in a few seconds.
const MOST_ITEMS: usize = 400;
/// The largest area of a thing that may stand against another, such as a stack of crates.
const LARGEST_SCATTER: f64 = 3.6;

/// What the search moves as one: a cluster, and its twin on the other half if it has one.
#[derive(Clone, Debug)]
pub struct Lot {
    pub own: Vec<Member>,
    pub twin: Option<Vec<Member>>,
    /// Whether the twin is a copy, and not just the nearest thing in size.
    pub is_matched: bool,
}

impl Lot {
    fn single(item: Arc<Item>) -> Self {
        Self {
            own: vec![Member::alone(item)],
            twin: None,
            is_matched: false,
        }
    }

    pub fn host(&self) -> &Item {
        &self.own[0].item
    }

    fn is_scatter(&self) -> bool {
        let item = self.host();
        !item.is_flat() && !item.is_objective && item.area() <= LARGEST_SCATTER
    }

    /// The area that it takes from the table, with its share of the gaps around it.
    fn room(&self, gap: f64) -> f64 {
        let item = self.host();
        let margin = if item.is_flat() { gap / 2.0 } else { gap };
        let copies = if self.twin.is_some() { 2.0 } else { 1.0 };
        copies * (2.0 * item.half + margin).element_product()
    }
}

/// Everything in the supply, each in a lot of its own or with its twin.
pub fn supplied(site: &Site) -> Result<Vec<Lot>, Problem> {
    let mut stock = stock(site)?;
    stock.retain(|stock| stock.count > 0 && !stock.stamp.things.is_empty());
    let count: usize = stock.iter().map(|stock| usize::from(stock.count)).sum();
    if count > MOST_ITEMS && matches!(site.request.supply, Supply::Exactly(_)) {
        return Err(site.cannot_fit(&format!("there are more than {MOST_ITEMS} of them")));
    }
    if count == 0 && site.request.fixed.is_empty() {
        return Err(Problem::new("there are no pieces to lay out"));
    }

    let mut items = Vec::new();
    for Stock { stamp, count } in stock {
        let item = Item::new(adapted(stamp, site), site.furnishing.objective_type);
        items.extend(std::iter::repeat_n(Arc::new(item), count.into()));
    }
    items.sort_by(|a, b| b.area().total_cmp(&a.area()));
    name_an_objective(&mut items, site);
    Ok(paired(items, site))
}

fn stock(site: &Site) -> Result<Vec<Stock>, Problem> {
    match &site.request.supply {
        Supply::Ours => {
            let mut stock = stock_of(site.furnishing, Some(site.theme))?;
            let usual = Request::usual(site.rules).size;
            let tables = site.size.element_product() / usual.element_product();
            let kind = site.furnishing.objective_type;
            for Stock { stamp, count } in &mut stock {
                if !Item::new(stamp.clone(), kind).is_objective {
                    *count *= (tables - 0.05).ceil().max(1.0) as u16;
                }
            }
            Ok(stock)
        }
        Supply::Owned(stock) => Ok(stock.clone()),
        Supply::Exactly(map) if map.board.is_some() => Err(Problem::new(
            "those pieces are painted hexes, and this game is played among terrain pieces",
        )),
        Supply::Exactly(map) if map.file.terrain.len() > 5 * MOST_ITEMS => {
            Err(site.cannot_fit(&format!("there are {} of them", map.file.terrain.len())))
        }
        Supply::Exactly(map) => {
            let stamps = split(map).loose.into_iter();
            Ok(stamps.map(|stamp| Stock { stamp, count: 1 }).collect())
        }
    }
}

/// A stamp in the map's unit, without the terrain types that belong to other games.
fn adapted(mut stamp: Stamp, site: &Site) -> Stamp {
    let known = &site.rules.types;
    stamp.things.retain(|thing| thing.piece().is_some());
    for thing in &mut stamp.things {
        thing.convert(stamp.unit, site.request.unit);
        if let Thing::Piece(piece) = thing
            && !known.is_empty()
        {
            piece.types.retain(|own| {
                let mut kinds = known.iter();
                kinds.any(|kind| kind.name.eq_ignore_ascii_case(own.trim()))
            });
            if site.rules.one_type {
                piece.types.truncate(1);
            }
        }
    }
    stamp.unit = site.request.unit;
    stamp
}

/// In a game that is fought over pieces, makes the largest flat one an objective if none is. Its
/// copy becomes one too, so that each side has one.
fn name_an_objective(items: &mut [Arc<Item>], site: &Site) {
    let Some(kind) = site.furnishing.objective_type else {
        return;
    };
    let has_one = site.request.fixed.iter().any(|piece| piece.is(kind));
    if has_one || items.iter().any(|item| item.is_objective) {
        return;
    }
    let flat = items.iter().find(|item| item.is_flat());
    let Some(chosen) = flat.or(items.first()).cloned() else {
        return;
    };
    for item in items
        .iter_mut()
        .filter(|item| item.is_like(&chosen))
        .take(2)
    {
        let item = Arc::make_mut(item);
        item.is_objective = true;
        if let Some(Thing::Piece(piece)) = item.stamp.things.first_mut() {
            piece.types.push(kind.into());
        }
    }
}

/// Gives each item its copy as a twin, or else the next in size. The items come largest first.
fn paired(mut items: Vec<Arc<Item>>, site: &Site) -> Vec<Lot> {
    let may_mirror = site.request.pairing == Pairing::Mirror && site.request.supply == Supply::Ours;
    let mut lots = Vec::new();
    let mut odd: Vec<Lot> = Vec::new();
    while !items.is_empty() {
        let item = items.remove(0);
        let mut lot = Lot::single(item.clone());
        if !site.is_symmetrical() && !item.is_objective {
            lots.push(lot);
        } else if let Some(copy) = items.iter().position(|other| other.is_like(&item)) {
            let copy = items.remove(copy);
            let twin = if may_mirror {
                Arc::new(copy.mirrored())
            } else {
                copy
            };
            lot.twin = Some(vec![Member::alone(twin)]);
            lot.is_matched = true;
            lots.push(lot);
        } else if let Some(index) = odd.iter().position(|other| stands_in(other.host(), &item)) {
            let mut larger = odd.remove(index);
            larger.twin = Some(lot.own);
            lots.push(larger);
        } else {
            odd.push(lot);
        }
    }
    lots.extend(odd);
    lots
}

/// Whether a smaller item can be the twin of a larger one that has no copy.
fn stands_in(larger: &Item, smaller: &Item) -> bool {
    larger.is_flat() == smaller.is_flat()
        && larger.is_objective == smaller.is_objective
        && larger.area() <= 2.0 * smaller.area()
}

/// The lots for one search, with those that are hardest to place first. `huddle` is the chance that
/// a small thing stands against a larger one.
pub fn chosen(supplied: &[Lot], site: &Site, huddle: f64, rng: &mut SeededRng) -> Vec<Lot> {
    let mut lots = supplied.to_vec();
    rng.shuffle(&mut lots);
    let (scatter, mut lots): (Vec<Lot>, Vec<Lot>) = lots.into_iter().partition(Lot::is_scatter);
    let gap = site.furnishing.widest_base;
    let mut room = room_to_fill(site);

    // Some of the room is kept for the scatter, which gives cover where nothing larger fits.
    let kept = if scatter.is_empty() { 0.0 } else { 0.12 * room };
    lots.sort_by_key(|lot| (!lot.host().is_objective, !lot.is_matched));
    lots.retain(|lot| {
        let needed = lot.room(gap);
        let is_taken = lot.host().is_objective || needed <= room - kept || room.is_infinite();
        if is_taken {
            room -= needed;
        }
        is_taken
    });

    let mut hosts: Vec<usize> = (0..lots.len()).collect();
    let share = site.request.density.share();
    let mut guests = if room.is_infinite() {
        usize::MAX
    } else {
        (1.2 * share * lots.len() as f64).ceil() as usize
    };
    for lot in scatter {
        rng.shuffle(&mut hosts);
        hosts.sort_by_key(|&host| lots[host].own.len());
        let huddles = guests > 0 && (rng.share() < huddle || lot.room(gap) > room);
        if huddles
            && hosts
                .iter()
                .any(|&host| nestle(&mut lots[host], &lot, site, rng))
        {
            guests -= 1;
        } else if lot.room(gap) <= room {
            room -= lot.room(gap);
            lots.push(lot);
        }
    }
    lots.sort_by(|a, b| b.host().area().total_cmp(&a.host().area()));
    lots.sort_by_key(|lot| {
        (
            !lot.host().is_objective,
            lot.twin.is_some() && lot.host().is_objective,
        )
    });
    lots
}

/// The area that the density asks to be filled. Every piece of a map is used, however many.
fn room_to_fill(site: &Site) -> f64 {
    if matches!(site.request.supply, Supply::Exactly(_)) {
        return f64::INFINITY;
    }
    let furnishing = site.furnishing;
    let ends = site.end(furnishing.clear_of_standing + furnishing.clear_of_flat);
    let homes = site.scattered_homes().iter();
    let homes: f64 = homes.map(|it| (it.high - it.low).element_product()).sum();
    let field = site.size - DVec2::Y * ends + furnishing.widest_base;
    let fixed = site.request.fixed.iter().filter(|piece| piece.at.2 == 0.0);
    let taken = fixed.map(|piece| {
        let size = piece.shape.size().truncate() * site.request.unit.inches();
        (size + furnishing.widest_base / 2.0).element_product()
    });
    site.request.density.share() * (field.element_product() - homes) - taken.sum::<f64>()
}

//! The field: the ready squads and maps that stand in for whatever a trial leaves open.

use std::cmp::Reverse;
use std::collections::VecDeque;

use crate::content::{Kind, Problem};
use crate::engine::{
    BattleSpec, Listing, MOST_MODELS, OptionSpec, PerPlayer, Pick, Player, Roster, Rulebook,
    SeededRng, SquadList,
};

/// One battle to play from every side of the table.
#[derive(Clone)]
pub struct Fixture {
    pub spec: BattleSpec,
    /// A list that a player has in place of the ready squad that `spec` names.
    pub resized: PerPlayer<Option<SquadList>>,
}

impl Fixture {
    pub fn of(spec: BattleSpec) -> Self {
        Self {
            resized: PerPlayer::from_fn(spec.player_count(), |_| None),
            spec,
        }
    }
}

/// A squad of the field.
#[derive(Clone)]
struct Rival {
    name: String,
    resized: Option<SquadList>,
}

impl Rival {
    fn named(name: String) -> Self {
        Self {
            name,
            resized: None,
        }
    }
}

/// Every pairing on every map. Everything changes from one to the next, so that a short run is
/// spread evenly too.
pub fn fixtures(rulebook: &dyn Rulebook, spec: &BattleSpec) -> Result<Vec<Fixture>, Problem> {
    if let Some(name) = &spec.map
        && !rulebook.map(name)?.file.fixed_squads().is_empty()
    {
        return Ok(vec![Fixture::of(rulebook.complete(spec)?)]);
    }
    let settled = settle(rulebook, spec)?;
    let players = settled.player_count();
    let maps = match &spec.map {
        Some(name) => vec![name.clone()],
        None => shipped(rulebook, Kind::Map, Some(&settled))
            .filter(|map| map.is_usual_for(players))
            .map(|map| map.name)
            .collect(),
    };
    let field = match settled.points_limit().filter(|_| spec.sets_points_limit()) {
        Some(limit) => field_at(rulebook, &settled, limit)?,
        None => usual_field(rulebook, &settled),
    };
    let [ones, twos] = Player::BOTH.map(|player| match &spec.squads[player] {
        Some(name) => vec![Rival::named(name.clone())],
        None => field.clone(),
    });

    let mut fixtures = Vec::new();
    for turn in 0..maps.len() {
        for shift in 0..twos.len() {
            for (index, one) in ones.iter().enumerate() {
                let map = &maps[(turn + shift + index) % maps.len()];
                let rivals =
                    PerPlayer::from_fn(players, |player| match player.index().checked_sub(1) {
                        Some(rival) => &twos[(index + shift + rival) % twos.len()],
                        None => one,
                    });
                fixtures.push(Fixture {
                    spec: BattleSpec {
                        map: Some(map.clone()),
                        squads: rivals.map(|rival| Some(rival.name.clone())),
                        ..settled.clone()
                    },
                    resized: rivals.map(|rival| rival.resized.clone()),
                });
            }
        }
    }
    Ok(fixtures)
}

/// The battle with every default filled in. A limit may be too low for any ready squad, so the
/// cheapest one holds each open place until the field takes it.
pub fn settle(rulebook: &dyn Rulebook, spec: &BattleSpec) -> Result<BattleSpec, Problem> {
    let mut spec = spec.clone();
    if spec.sets_points_limit() {
        let cheapest = shipped(rulebook, Kind::Squad, None).min_by_key(|squad| squad.points);
        spec.seat(spec.player_count());
        for open in spec.squads.iter_mut().filter(|squad| squad.is_none()) {
            *open = cheapest.as_ref().map(|squad| squad.name.clone());
        }
    }
    rulebook.complete(&spec)
}

fn shipped(
    rulebook: &dyn Rulebook,
    kind: Kind,
    suiting: Option<&BattleSpec>,
) -> impl Iterator<Item = Listing> {
    let listings = rulebook.list(kind, suiting).into_iter();
    listings.filter(|listing| listing.path.is_none())
}

fn points(squad: &Listing) -> u32 {
    squad.points.unwrap_or(0)
}

/// Whether two totals of points are for the same size of battle.
fn are_alike(one: u32, other: u32) -> bool {
    one.min(other) * 5 >= one.max(other) * 4
}

/// The legal squads, without those that are built for a smaller battle and so measure nothing.
fn usual_field(rulebook: &dyn Rulebook, settled: &BattleSpec) -> Vec<Rival> {
    let legal: Vec<Listing> = shipped(rulebook, Kind::Squad, Some(settled)).collect();
    let strongest = legal.iter().map(points).max().unwrap_or(0);
    legal
        .into_iter()
        .filter(|squad| are_alike(points(squad), strongest))
        .map(|squad| Rival::named(squad.name))
        .collect()
}

/// The ready squads of the nearest size, each cut down or built up if it is not made for the limit.
fn field_at(
    rulebook: &dyn Rulebook,
    settled: &BattleSpec,
    limit: u16,
) -> Result<Vec<Rival>, Problem> {
    let all: Vec<Listing> = shipped(rulebook, Kind::Squad, None).collect();
    let sizes = all.iter().map(points);
    let nearest = sizes.min_by_key(|size| size.abs_diff(limit.into()));
    let nearest = nearest.unwrap_or(0);
    let legal: Vec<Listing> = shipped(rulebook, Kind::Squad, Some(settled)).collect();

    let mut field = Vec::new();
    for squad in all {
        if !are_alike(points(&squad), nearest) {
            continue;
        }
        let spends_enough = points(&squad) * 10 >= u32::from(limit) * 9;
        if spends_enough && legal.contains(&squad) {
            field.push(Rival::named(squad.name));
        } else if let Some(list) = resize(
            &rulebook.lineup(&squad.name)?.list,
            rulebook.roster(),
            limit,
        ) {
            field.push(Rival {
                name: squad.name,
                resized: Some(list),
            });
        }
    }
    if field.is_empty() {
        let key = OptionSpec::POINTS_LIMIT;
        return Err(Problem::new(format!(
            "no ready squad can be made legal at {limit} points; change the option `{key}`"
        )));
    }
    Ok(field)
}

/// A legal squad of the same cards in about the same mix, which spends as much of the limit as it
/// can. It is always the same for the same list and limit.
fn resize(ready: &SquadList, roster: &dyn Roster, limit: u16) -> Option<SquadList> {
    const TRIES: usize = 24;
    let cost = |pick: &Pick| u32::from(roster.outfit(ready, pick).points);
    let costs: Vec<u32> = ready.units.iter().map(cost).collect();
    // The place in the list of each copy that costs something. The free ones are all kept.
    let mut copies = Vec::new();
    for (place, pick) in ready.units.iter().enumerate() {
        if costs[place] > 0 {
            copies.extend(std::iter::repeat_n(place, pick.count));
        }
    }

    let total = ready.points(roster);
    let mut rng = SeededRng::for_shuffle(limit.into());
    let attempt = |_| {
        let mut list = ready.clone();
        // A squad that fits is kept whole and added to. Any other is put together afresh.
        let mut left = u32::from(limit).checked_sub(total).unwrap_or_else(|| {
            for &place in &copies {
                list.units[place].count = 0;
            }
            limit.into()
        });
        rng.shuffle(&mut copies);
        let mut queue = VecDeque::from(copies.clone());
        while let Some(place) = queue.pop_front() {
            if costs[place] <= left && add_copy(&mut list, place, roster, limit) {
                left -= costs[place];
                queue.push_back(place);
            }
        }
        list.units.retain(|pick| pick.count > 0);
        (list, left)
    };
    let (mut list, _) = (0..TRIES)
        .map(attempt)
        .filter(|(list, _)| list.models() > 0 && roster.objections(list, limit).is_empty())
        .min_by_key(|(list, left)| (*left, Reverse(list.units.len())))?;
    list.name = format!("{} at {limit}", ready.name);
    Some(list)
}

/// Adds a copy of one pick, unless that brings a new objection, as a second commander would.
fn add_copy(list: &mut SquadList, place: usize, roster: &dyn Roster, limit: u16) -> bool {
    let objections = |list: &SquadList| roster.objections(list, limit).len();
    let mut longer = list.clone();
    longer.units[place].count += 1;
    let is_welcome = longer.models() <= MOST_MODELS && objections(&longer) <= objections(list);
    if is_welcome {
        *list = longer;
    }
    is_welcome
}

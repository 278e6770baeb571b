//! Resources, Supply, production, construction and repair.

use super::ground::Mark;
use super::layout::Post;
use super::placing::{BESIDE, Placing};
use super::state::Mission;
use super::{Battle, Event, Kind, Status, Step, Stock};
use crate::engine::{FollowsAgenda, PieceId, Player, Refusal};

pub const HARVEST: Stock = Stock::new(25, 0);
pub const EXTRACTION: Stock = Stock::new(0, 25);
/// The damage that one action takes off a building.
pub const REPAIR: u8 = 2;

impl Battle {
    /// A player's Supply: in use, and provided. A unit uses Supply from when it is ordered.
    pub fn supply(&self, player: Player) -> [u32; 2] {
        let mut used = 0;
        let mut given = 0;
        for id in self.entries(player) {
            let kind = self.kind(id);
            if matches!(self[id].status, Status::Training(_) | Status::Standing(_)) {
                used += u32::from(kind.uses());
            }
            if self.is_finished(id) {
                given += u32::from(kind.gives());
            }
        }
        [used, given]
    }

    pub(super) fn at_deposit(&self, post: Post) -> bool {
        self.layout()
            .marked(Mark::Carbon)
            .any(|deposit| post.within(&deposit, BESIDE))
    }

    /// Whether it is a Worker that harvests unless it is told otherwise.
    pub fn is_harvester(&self, id: PieceId) -> bool {
        self.kind(id).is_worker() && self.post(id).is_some_and(|post| self.at_deposit(post))
    }

    /// The Workers at deposits that have yet to harvest in this turn.
    pub(super) fn harvesters(&self, player: Player) -> impl Iterator<Item = PieceId> {
        self.entries(player)
            .filter(|&id| !self[id].acted && self.is_harvester(id))
    }

    /// Whether it is a Worker at a deposit that has not used its action in a turn that is under
    /// way.
    pub fn is_harvesting(&self, id: PieceId) -> bool {
        let spent = self[id].acted && self.ending().is_none();
        self.is_harvester(id) && !spent
    }

    /// As things stand: what a player's Workers have yet to harvest in this turn, or will in the
    /// player's next, and what the Extractors pay next.
    pub fn income(&self, player: Player) -> Stock {
        // While finished units deploy, the counters have come off and the Extractors have yet to
        // pay.
        let counted_down = player == self.active
            && self.agenda.contains(&Step::Extract)
            && !self.agenda.contains(&Step::CountDown);
        let most_counters = if counted_down { 0 } else { 1 };
        let amounts = self.standing(player).map(|id| match self.kind(id) {
            Kind::Extractor if self[id].counters <= most_counters => EXTRACTION,
            _ if self.is_harvesting(id) => HARVEST,
            _ => Stock::default(),
        });
        amounts.fold(Stock::default(), |sum, more| sum + more)
    }

    pub(super) fn gather(&mut self, by: PieceId, amount: Stock) {
        let scored = self.terms.mission == Mission::Harvest;
        let owner = self.owner(by);
        let side = &mut self.sides[owner];
        side.stock = side.stock + amount;
        if scored {
            side.score = side.score.saturating_add(amount.total());
        }
        self.tell(Event::Gathered { by, amount });
    }

    pub(super) fn harvest(&mut self, worker: PieceId) {
        self[worker].acted = true;
        self.gather(worker, HARVEST);
    }

    /// Pays a cost. Harvesters act first, for as long as there is too little Carbon.
    pub(super) fn pay(&mut self, player: Player, cost: Stock) {
        for worker in self.harvesters(player).collect::<Vec<_>>() {
            if self.sides[player].stock.carbon < cost.carbon {
                self.harvest(worker);
            }
        }
        self.sides[player].stock = self.sides[player].stock.less(cost).unwrap_or_default();
    }

    /// Whether an entry is still in the list, and the buildings that it needs are finished.
    pub(super) fn is_unlocked(&self, id: PieceId) -> Result<(), Refusal> {
        let card = self.card(id);
        if self[id].status != Status::Listed {
            return Err(Refusal::rule(format!(
                "no {} is left in your list, of {}",
                card.name,
                self.like(id).count()
            )));
        }
        let has = |name: &&String| {
            self.entries(self.owner(id))
                .any(|other| self.is_finished(other) && self.card(other).is_named(name))
        };
        match card.needs.iter().find(|name| !has(name)) {
            Some(name) => Err(Refusal::rule(format!("it needs a finished {name}"))),
            None => Ok(()),
        }
    }

    /// Whether an entry can be paid for, with `coming` Carbon still to be harvested.
    fn can_pay(&self, id: PieceId, coming: u16) -> Result<(), Refusal> {
        let cost = self.card(id).cost;
        let stock = self.sides[self.owner(id)].stock;
        if (stock + Stock::new(coming, 0)).less(cost).is_some() {
            return Ok(());
        }

        let held = if cost.crystals > 0 {
            format!("{} Carbon and {} Crystals", stock.carbon, stock.crystals)
        } else {
            stock.carbon.to_string()
        };
        let coming = if coming > 0 {
            format!(", with {coming} Carbon to come from the other Workers")
        } else {
            String::new()
        };
        Err(Refusal::rule(format!(
            "it costs {cost}, and you have {held}{coming}"
        )))
    }

    /// The unit that a building is producing.
    pub fn product(&self, building: PieceId) -> Option<PieceId> {
        self.entries(self.owner(building))
            .find(|&id| self[id].status == Status::Training(building))
    }

    /// The finished buildings of the type that trains a unit.
    pub(super) fn trainers(&self, unit: PieceId) -> impl Iterator<Item = PieceId> {
        self.entries(self.owner(unit))
            .filter(move |&id| self.is_finished(id) && self.kind(id).trains(self.kind(unit)))
    }

    pub(super) fn may_train(&self, unit: PieceId, building: PieceId) -> Result<(), Refusal> {
        let kind = self.kind(unit);
        let owner = self.owner(unit);
        Refusal::unless(
            !kind.is_building(),
            "a building is constructed by a Worker, in the Action Phase",
        )?;
        self.is_unlocked(unit)?;
        let trainer = if kind.is_worker() {
            "it is trained at a finished Command Center"
        } else {
            "it is trained at a finished Production building"
        };
        Refusal::unless(self.trainers(unit).any(|id| id == building), trainer)?;
        if let Some(product) = self.product(building) {
            return Err(Refusal::rule(format!(
                "{} is producing {} already",
                self.name(building),
                self.name(product)
            )));
        }
        let [used, given] = self.supply(owner);
        if kind.uses() > 0 && used + u32::from(kind.uses()) > given {
            return Err(Refusal::rule(format!(
                "it needs {} Supply, and {used} of {given} are in use",
                kind.uses()
            )));
        }
        self.can_pay(unit, 0)
    }

    /// Each unit and building that an order could pair, whether or not it can be paid for.
    pub(super) fn pairings(&self, player: Player) -> Vec<(PieceId, PieceId)> {
        let units = self
            .stock_list(player)
            .into_iter()
            .filter(|&id| self[id].status == Status::Listed);
        units
            .flat_map(|unit| {
                self.trainers(unit)
                    .filter(|&building| self.product(building).is_none())
                    .map(move |building| (unit, building))
            })
            .collect()
    }

    pub(super) fn train(&mut self, unit: PieceId, building: PieceId) {
        let cost = self.card(unit).cost;
        let turns = self.card(unit).turns;
        self.pay(self.owner(unit), cost);
        self[unit].status = Status::Training(building);
        self[unit].counters = turns;
        self.tell(Event::Ordered {
            unit,
            building,
            cost,
        });
    }

    /// Checks all that a construction needs but its site. With no builder named, it assumes the
    /// Worker that is best spared.
    pub(super) fn may_build(&self, id: PieceId, builder: Option<PieceId>) -> Result<(), Refusal> {
        Refusal::unless(
            self.has(id) && self.owner(id) == self.active,
            "that is not in your list",
        )?;
        Refusal::unless(
            self.kind(id).is_building(),
            "a unit is ordered in the Command Phase",
        )?;
        self.is_unlocked(id)?;
        self.can_pay(id, self.harvest_towards(id, builder)?)
    }

    /// The Carbon that the other Workers would harvest in time to pay for a building.
    pub(super) fn harvest_towards(
        &self,
        id: PieceId,
        builder: Option<PieceId>,
    ) -> Result<u16, Refusal> {
        let workers = self.anchors(id, Placing::Construct);
        let spared = builder.or(workers
            .iter()
            .map(|&(worker, _)| worker)
            .min_by_key(|&worker| self.is_harvester(worker)));
        let spared = spared.ok_or(Refusal::rule("no Worker has its action left"))?;
        let others = self
            .harvesters(self.active)
            .filter(|&worker| worker != spared)
            .count();
        Ok(HARVEST.carbon * others as u16)
    }

    /// The Worker that would repair a building: the one that is picked, if it can.
    pub(super) fn repairer(
        &self,
        building: PieceId,
        picked: Option<PieceId>,
    ) -> Result<PieceId, Refusal> {
        let post = self
            .post(building)
            .filter(|_| self.owner(building) == self.active && self.kind(building).is_building());
        let post = post.ok_or(Refusal::rule("only your own buildings can be repaired"))?;
        Refusal::unless(self[building].damage > 0, "it has no damage")?;
        let near = self
            .anchors(building, Placing::Construct)
            .into_iter()
            .filter(|(_, worker_post)| worker_post.within(&post, BESIDE))
            .map(|(worker, _)| worker);
        near.min_by_key(|&worker| (Some(worker) != picked, self.is_harvester(worker)))
            .ok_or(Refusal::rule("no Worker beside it has its action left"))
    }

    pub(super) fn repair(&mut self, by: PieceId, building: PieceId) {
        let amount = self[building].damage.min(REPAIR);
        self[by].acted = true;
        self[building].damage -= amount;
        self.tell(Event::Repaired {
            by,
            building,
            amount,
        });
    }

    /// Takes a counter off everything of the active player's, and lets the finished units deploy.
    pub(super) fn count_down(&mut self) {
        for piece in self.entries(self.active) {
            if let Some(left) = self[piece].counters.checked_sub(1) {
                self[piece].counters = left;
                self.tell(Event::Counted { piece, left });
            }
        }
        let done = self
            .entries(self.active)
            .filter(|&id| matches!(self[id].status, Status::Training(_)) && self[id].counters == 0);
        let steps: Vec<Step> = done.map(|id| Step::Place(id, Placing::Trained)).collect();
        self.then(steps);
    }
}

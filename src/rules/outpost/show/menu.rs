//! The menus: everything that might be done, with its cost, or else why it cannot be.

use super::{preview, sheet};
use crate::engine::{
    Command, Icon, Offer, PieceId, PieceView, Player, Question, Refusal, Selection, Term,
    TerrainNumber,
};
use crate::geometry::{LengthUnit, Point};
use crate::rules::outpost::economy::{HARVEST, REPAIR};
use crate::rules::outpost::{Battle, Deed, Land, Protocol, Status, bot};

pub struct Menu<'a> {
    pub battle: &'a Battle,
    pub unit: LengthUnit,
    pub question: Question,
}

impl Menu<'_> {
    fn add(&mut self, command: Command) -> Result<usize, Refusal> {
        let plan = self.battle.plan(&command)?;
        let piece = command
            .chosen_piece()
            .filter(|&id| self.battle.at(id).is_some());
        Ok(self
            .question
            .add(preview::label(self.battle, &plan), piece, command))
    }

    /// Adds a command, if it is legal, as a choice that belongs to no offer.
    pub fn answer(&mut self, command: Command) {
        self.add(command).ok();
    }

    /// Adds an offer with each of the commands that is legal. If none is, the offer gives the first
    /// one's reason, or else `otherwise`.
    fn offer(
        &mut self,
        icon: Icon,
        [name, cost, text]: [String; 3],
        commands: impl IntoIterator<Item = Command>,
        otherwise: &str,
    ) {
        let tried: Vec<_> = commands
            .into_iter()
            .map(|command| self.add(command))
            .collect();
        let ways: Vec<usize> = tried.iter().flatten().copied().collect();
        let why = || {
            tried
                .iter()
                .find_map(|result| result.as_ref().err())
                .map_or(otherwise.into(), |why| why.explain(self.unit))
        };
        let choices = if ways.is_empty() {
            Err(why())
        } else {
            Ok(ways)
        };
        self.question.menu.push(Offer {
            icon,
            name,
            cost,
            text,
            choices,
            newcomer: None,
        });
    }

    pub fn pieces(&mut self) {
        for (number, land) in (1..).zip(&self.battle.types) {
            let name = format!(
                "{number} {}",
                self.battle.map.terrain.name(usize::from(number) - 1)
            );
            self.offer(
                Icon::Flag,
                [name, land.kind().name.into(), land.kind().effect.into()],
                [TerrainNumber(number).command()],
                "",
            );
        }
    }

    pub fn types(&mut self) {
        for land in Land::ALL {
            self.offer(
                Icon::Flag,
                [land.kind().name, "", land.kind().effect].map(String::from),
                [land.command()],
                "",
            );
        }
    }

    pub fn protocols(&mut self, player: Player) {
        let all = self.battle.protocols(player);
        let scouting = self.battle.span(6.0, self.unit);
        let any = PieceId(0);
        let offers = [
            (Protocol::Expansion, Icon::Harvest, "A fourth Worker starts on the table. It uses Supply.".into(), ""),
            (
                Protocol::Military(any),
                Icon::Train,
                "A Field Unit from your list that has no prerequisite is in production at your Command Center, and deploys in your first turn.".into(),
                "your list has no Field Unit without a prerequisite",
            ),
            (
                Protocol::Fortification(any),
                Icon::Build,
                "A Defense building from your list is under construction in your Command Zone, and is finished in your first turn."
                    .into(),
                "your list has no Defense building",
            ),
            (
                Protocol::Research { carbon: true },
                Icon::Energy,
                format!("{0} more Carbon, or {0} Crystals.", Protocol::GRANT),
                "",
            ),
            (
                Protocol::Scouting(any),
                Icon::Dash,
                format!("A Scout from your list starts within {scouting} of your Command Center."),
                "your list has no Scout",
            ),
        ];
        for (kind, icon, text, otherwise) in offers {
            let own = all
                .iter()
                .filter(|protocol| protocol.name() == kind.name())
                .map(|protocol| protocol.command());
            self.offer(
                icon,
                [kind.name().into(), "Protocol".into(), text],
                own,
                otherwise,
            );
        }
    }

    /// Adds an offer of an entry of the list, with its card.
    fn offer_entry(
        &mut self,
        icon: Icon,
        id: PieceId,
        commands: impl IntoIterator<Item = Command>,
        otherwise: &str,
    ) {
        let battle = self.battle;
        let card = battle.card(id);
        let unit = self.unit;
        let span = |length| battle.span(length, unit);
        let left = battle
            .like(id)
            .filter(|&entry| battle[entry].status == Status::Listed)
            .count();
        let terms = format!("You can have {left} more.{}", self.payment(id));
        let words = [
            card.name.clone(),
            card.cost.to_string().replace(" and", ","),
            format!("{} {terms}", sheet::pitch(card, &span)),
        ];
        self.offer(icon, words, commands, otherwise);

        let mut sheet = sheet::sheet(card, card.hit_points, &span);
        let heading = Term::new("Now", "What it would take in this turn.");
        sheet.sections.push((heading, vec![Term::new("", terms)]));
        let owner = Some(battle.owner(id));
        let model = battle.post_at(id, Point::default()).model;
        let newcomer = PieceView {
            owner,
            colours: owner,
            miniature: card.miniature.clone(),
            at: None,
            sheet,
            ..PieceView::plain(id, &card.name, card.figure, model)
        };
        if let Some(offer) = self.question.menu.last_mut() {
            offer.newcomer = Some(Box::new(newcomer));
        }
    }

    /// A sentence on how a building is paid for, if it can be and the stock alone is too little.
    fn payment(&self, id: PieceId) -> String {
        let battle = self.battle;
        let held = battle.sides[battle.active].stock.carbon;
        let lacking = battle.card(id).cost.carbon.saturating_sub(held);
        if lacking == 0 || battle.may_build(id, None).is_err() {
            return String::new();
        }
        format!(" You have {held} Carbon, and your Workers harvest the other {lacking} first.")
    }

    /// The Carbon that a building could cost now, in words, if some of it is yet to be harvested.
    pub fn budget(&self) -> Option<String> {
        let battle = self.battle;
        let building = *self.listed(true).first()?;
        let coming = battle.harvest_towards(building, None).ok()?;
        let held = battle.sides[battle.active].stock.carbon;
        (coming > 0).then(|| format!("your {held} Carbon and the {coming} being harvested"))
    }

    /// The cards that have entries left.
    fn listed(&self, buildings: bool) -> Vec<PieceId> {
        let battle = self.battle;
        let mut ids = self.battle.stock_list(self.battle.active);
        ids.retain(|&id| {
            battle[id].status == Status::Listed && battle.kind(id).is_building() == buildings
        });
        ids
    }

    pub fn recruits(&mut self) {
        let battle = self.battle;
        for id in self.listed(false) {
            let mut trainers: Vec<PieceId> = battle.trainers(id).collect();
            trainers.sort_by_key(|&building| battle.product(building).is_some());
            let otherwise = if battle.kind(id).is_worker() {
                "it needs a finished Command Center"
            } else {
                "it needs a finished Production building"
            };
            self.offer_entry(
                Icon::Train,
                id,
                trainers
                    .into_iter()
                    .map(|building| battle.order(id, building)),
                otherwise,
            );
        }
    }

    fn picks(&mut self, picked: Option<PieceId>) {
        let others = self
            .battle
            .standing(self.battle.active)
            .filter(|&id| Some(id) != picked);
        for id in others {
            self.answer(Deed::Pick.command(Some(id)));
        }
    }

    pub fn movement(&mut self, picked: Option<PieceId>) {
        let words = [
            "Stay",
            "",
            "It does not move in this turn. It may still act.",
        ]
        .map(String::from);
        self.offer(
            Icon::Hold,
            words,
            picked.map(|_| Deed::Wait.command(None)),
            "no unit is picked",
        );
        self.picks(picked);
    }

    pub fn actions(&mut self, picked: Option<PieceId>) {
        let battle = self.battle;
        let unit = self.unit;
        if let Some((id, post)) = picked.and_then(|id| Some((id, battle.post(id)?))) {
            if let Some(weapon) = &battle.card(id).weapon {
                let mut attacks: Vec<_> = battle.attacks(id, post).collect();
                attacks.sort_by(|a, b| bot::gain(battle, b).total_cmp(&bot::gain(battle, a)));
                let words = [
                    weapon.name.clone(),
                    "Attack".into(),
                    sheet::weapon(weapon, &|length| battle.span(length, unit)),
                ];
                self.offer(
                    Icon::Attack,
                    words,
                    attacks
                        .iter()
                        .map(|attack| Deed::Attack.command(Some(attack.target))),
                    "no enemy is in range and in sight",
                );
                self.question.notes = preview::standings(battle, id, post, unit);
            }
            if battle.kind(id).is_worker() {
                let words = [
                    "Harvest".into(),
                    format!("+{HARVEST}"),
                    "A Worker at a deposit does this unless it does something else.".into(),
                ];
                self.offer(Icon::Harvest, words, [Deed::Harvest.command(None)], "");
            }
            self.offer(
                Icon::Hold,
                ["Wait", "", "It does nothing in this turn."].map(String::from),
                [Deed::Wait.command(None)],
                "",
            );
        }
        let damaged: Vec<PieceId> = battle
            .standing(battle.active)
            .filter(|&id| battle.kind(id).is_building() && battle[id].damage > 0)
            .collect();
        if !damaged.is_empty() {
            let words = [
                "Repair".into(),
                "free".into(),
                format!("A Worker takes {REPAIR} damage off a building beside it."),
            ];
            self.offer(
                Icon::Heal,
                words,
                damaged.into_iter().map(|id| Deed::Repair.command(Some(id))),
                "",
            );
        }
        for id in self.listed(true) {
            self.offer_entry(Icon::Build, id, [Deed::Construct.command(Some(id))], "");
        }
        self.picks(picked);
    }
}

//! What a referee may change.

use super::order::{LAST_SPACE, SETBACK};
use super::{Battle, Status, Token, TokenKind, Upgrade};
use crate::engine::{
    Dial, Figure, Icon, PieceId, PieceTemplate, Player, RefereeAction, RefereeOptions, Refusal,
};
use crate::geometry::{Body, Hex, Length, Point};

pub const MOST_TOKENS: usize = 400;
const PICKUPS: [(TokenKind, &str, Icon); 2] = [
    (TokenKind::Energy, "Energy", Icon::Energy),
    (TokenKind::Upgrade, "Upgrade", Icon::Unknown),
];
const HOLDERS: [(Player, &str); 2] = [
    (Player::One, "Held by the first player"),
    (Player::Two, "Held by the second player"),
];

impl Battle {
    pub(super) fn referee_options(&self, piece: Option<PieceId>) -> RefereeOptions {
        let body = Body {
            base: Length::from_inches(0.8),
            height: Length::from_inches(0.4),
        };
        let mut options = RefereeOptions {
            templates: PICKUPS
                .map(|(_, name, icon)| PieceTemplate::new(name, Figure::Pickup(icon), body))
                .into(),
            ..RefereeOptions::default()
        };
        if let Some(unit) = piece.and_then(|id| self.unit(id)) {
            let most_damage = if unit.at.is_some() {
                unit.machine().hit_points
            } else {
                0
            };
            options.dials = vec![
                Dial::new("Damage", unit.damage, 0..=most_damage),
                Dial::new("Energy", unit.energy, 0..=99),
                Dial::new("Space", unit.space, 1..=2 * LAST_SPACE),
                Dial::new(
                    "Side's VP",
                    self.sides[unit.owner].vp.min(u8::MAX.into()) as u8,
                    0..=u8::MAX,
                ),
            ];
            options.dials.extend(
                Upgrade::ALL.map(|(upgrade, name)| Dial::new(name, unit.count(upgrade), 0..=9)),
            );
            options.effects = Status::ALL
                .map(|(status, name)| (name.into(), unit.has(status)))
                .into();
        }
        if let Some(Token {
            kind: TokenKind::Objective(_),
            side,
            ..
        }) = piece.and_then(|id| self.token(id))
        {
            options.effects = HOLDERS
                .map(|(player, name)| (name.into(), *side == Some(player)))
                .into();
        }
        options
    }

    /// The battle after a referee's action.
    pub(super) fn refereed(&self, action: &RefereeAction) -> Result<Self, Refusal> {
        let known = |id| self.unit(id).is_some() || self.token(id).is_some();
        Refusal::unless(action.pieces().all(known), "there is no such piece")?;
        action.check(&self.map.terrain, |piece| self.referee_options(Some(piece)))?;
        let mut after = self.clone();
        match *action {
            RefereeAction::Move { piece, to } => after.carry(piece, self.hex_under(to)?)?,
            RefereeAction::Set {
                piece,
                ref dial,
                value,
            } => after.turn_dial(piece, dial, value),
            RefereeAction::Mark {
                piece,
                ref effect,
                on,
            } => {
                if let Some((status, _)) = Status::ALL.into_iter().find(|&(_, name)| name == effect)
                {
                    after[piece].clear(status);
                    after[piece].statuses.extend(on.then_some(status));
                } else {
                    let holder = HOLDERS.into_iter().find(|&(_, name)| on && name == effect);
                    after.hand_over(piece, holder.map(|(player, _)| player));
                }
            }
            RefereeAction::Place { ref what, at, .. } => {
                let pickup = PICKUPS
                    .into_iter()
                    .find(|&(_, _, icon)| Figure::Pickup(icon) == what.figure);
                let (kind, ..) =
                    pickup.ok_or(Refusal::rule("only Energy and upgrades can be put down"))?;
                Refusal::unless(
                    self.tokens.len() < MOST_TOKENS,
                    "the board is over the limit of 400 markers",
                )?;
                after.tokens.push(Token {
                    kind,
                    at: Some(self.unmarked(self.hex_under(at)?)?),
                    side: None,
                });
                // The bag must hold an upgrade for each that lies face down.
                if kind == TokenKind::Upgrade && self.bag.len() < 250 {
                    after.bag.extend(Upgrade::ALL.map(|(upgrade, _)| upgrade));
                }
            }
            RefereeAction::Remove(piece) => {
                let fixed = self.token(piece).is_some_and(|token| {
                    matches!(token.kind, TokenKind::Base | TokenKind::Objective(_))
                });
                Refusal::unless(!fixed, "Bases and objectives stay on the board")?;
                // An active unit that has not paid would only be activated again.
                let owing = self
                    .turn
                    .as_ref()
                    .is_some_and(|turn| turn.unit == piece && !turn.paid);
                after.withdraw(piece);
                if owing {
                    after.pay(piece, SETBACK);
                }
            }
            RefereeAction::Sight { .. } | RefereeAction::ClearSmoke(_) => {
                return Err(Refusal::rule("hexes decide sight in this game"));
            }
            RefereeAction::Dice { .. } | RefereeAction::Note(_) => {}
        }
        Ok(after)
    }

    fn hex_under(&self, at: Point) -> Result<Hex, Refusal> {
        self.board()
            .grid
            .hex_at(at.plan())
            .ok_or(Refusal::rule("that is off the board"))
    }

    fn unmarked(&self, hex: Hex) -> Result<Hex, Refusal> {
        Refusal::unless(
            self.tokens.iter().all(|token| token.at != Some(hex)),
            "a marker is there already",
        )?;
        Ok(hex)
    }

    fn carry(&mut self, piece: PieceId, to: Hex) -> Result<(), Refusal> {
        if self.unit(piece).is_some() {
            self.may_stand(piece, to)?;
            self[piece].at = Some(to);
            if let Some(turn) = &mut self.turn
                && turn.unit == piece
            {
                turn.deploying = false;
            }
            return Ok(());
        }
        Refusal::unless(
            self.token(piece)
                .is_some_and(|token| token.kind != TokenKind::Base),
            "a Base stays where it is",
        )?;
        Refusal::unless(
            self.units.iter().all(|unit| unit.at != Some(to)),
            "a unit is there",
        )?;
        let to = self.unmarked(to)?;
        if let Some(token) = self.token_mut(piece) {
            token.at = Some(to);
        }
        Ok(())
    }

    fn turn_dial(&mut self, id: PieceId, dial: &str, value: u8) {
        let owner = self[id].owner;
        match (
            dial,
            Upgrade::ALL.into_iter().find(|&(_, name)| name == dial),
        ) {
            (_, Some((upgrade, _))) => {
                self[id].upgrades.retain(|&own| own != upgrade);
                self[id]
                    .upgrades
                    .extend(std::iter::repeat_n(upgrade, value.into()));
            }
            ("Damage", _) if value == self[id].machine().hit_points => self.defeat(None, id),
            ("Damage", _) => self[id].damage = value,
            ("Energy", _) => self[id].energy = value,
            ("Space", _) => self.put_token(id, value),
            _ => self.sides[owner].vp = value.into(),
        }
    }
}

//! What a referee may change in Timeline.

use super::order::{LAST_SPACE, SETBACK};
use super::{Battle, Status, Token, TokenKind, Upgrade};
use crate::engine::{
    Dial, DialKind, DialName, Figure, Icon, PieceId, PieceTemplate, Player, RefereeAction,
    Refereed, Refusal,
};
use crate::geometry::{Body, Hex, Length, Point, Terrain};

pub const MOST_TOKENS: usize = 400;
const PICKUPS: [(TokenKind, &str, Icon); 2] = [
    (TokenKind::Energy, "Energy", Icon::Energy),
    (TokenKind::Upgrade, "Upgrade", Icon::Unknown),
];
const HOLDERS: [(Player, &str); 2] = [
    (Player::One, "Held by the first player"),
    (Player::Two, "Held by the second player"),
];

/// The numbers that a referee may set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Damage,
    Energy,
    Space,
    VictoryPoints,
    Upgrades(Upgrade),
}

impl DialKind for Number {
    const ALL: &'static [Self] = &[
        Self::Damage,
        Self::Energy,
        Self::Space,
        Self::VictoryPoints,
        Self::Upgrades(Upgrade::Shield),
        Self::Upgrades(Upgrade::Speed),
        Self::Upgrades(Upgrade::Strength),
    ];

    fn name(self) -> DialName {
        match self {
            Self::Damage => DialName::new("damage", "Damage"),
            Self::Energy => DialName::new("energy", "Energy"),
            Self::Space => DialName::new("space", "Space"),
            Self::VictoryPoints => DialName::new("sides-vp", "Side's VP"),
            Self::Upgrades(Upgrade::Shield) => DialName::new("shield", "Shield"),
            Self::Upgrades(Upgrade::Speed) => DialName::new("speed", "Speed"),
            Self::Upgrades(Upgrade::Strength) => DialName::new("strength", "Strength"),
        }
    }
}

impl Refereed for Battle {
    type Dial = Number;

    fn table(&self) -> &Terrain {
        &self.map.terrain
    }

    fn check_piece(&self, piece: PieceId, _: &RefereeAction) -> Result<(), Refusal> {
        let exists = self.unit(piece).is_some() || self.token(piece).is_some();
        Refusal::unless(exists, "there is no such piece")
    }

    fn dials(&self, piece: PieceId) -> Vec<Dial> {
        let Some(unit) = self.unit(piece) else {
            return Vec::new();
        };
        let most_damage = if unit.at.is_some() {
            unit.machine().hit_points
        } else {
            0
        };
        let mut dials = vec![
            Dial::new(Number::Damage, unit.damage, 0..=most_damage),
            Dial::new(Number::Energy, unit.energy, 0..=99),
            Dial::new(Number::Space, unit.space, 1..=2 * LAST_SPACE),
            Dial::tally(Number::VictoryPoints, self.sides[unit.owner].vp),
        ];
        for (upgrade, _) in Upgrade::ALL {
            dials.push(Dial::new(
                Number::Upgrades(upgrade),
                unit.count(upgrade),
                0..=9,
            ));
        }
        dials
    }

    fn effects(&self, piece: PieceId) -> Vec<(String, bool)> {
        if let Some(unit) = self.unit(piece) {
            return Status::ALL
                .map(|(status, name)| (name.into(), unit.has(status)))
                .into();
        }
        match self.token(piece) {
            Some(token) if matches!(token.kind, TokenKind::Objective(_)) => HOLDERS
                .map(|(player, name)| (name.into(), token.side == Some(player)))
                .into(),
            _ => Vec::new(),
        }
    }

    fn templates(&self) -> Vec<PieceTemplate> {
        let body = Body::round(Length::from_inches(0.8), Length::from_inches(0.4));
        PICKUPS
            .map(|(_, name, icon)| PieceTemplate::new(name, Figure::Pickup(icon), body))
            .into()
    }

    fn move_piece(&mut self, piece: PieceId, to: Point) -> Result<(), Refusal> {
        let to = self.hex_under(to)?;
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

    fn set_dial(&mut self, piece: PieceId, dial: Number, value: u8) {
        let owner = self[piece].owner;
        match dial {
            Number::Damage if value == self[piece].machine().hit_points => self.defeat(None, piece),
            Number::Damage => self[piece].damage = value,
            Number::Energy => self[piece].energy = value,
            Number::Space => self.put_token(piece, value),
            Number::VictoryPoints => self.sides[owner].vp = value.into(),
            Number::Upgrades(upgrade) => {
                let upgrades = &mut self[piece].upgrades;
                upgrades.retain(|&own| own != upgrade);
                upgrades.extend(std::iter::repeat_n(upgrade, value.into()));
            }
        }
    }

    fn set_effect(&mut self, piece: PieceId, effect: &str, on: bool) {
        if let Some((status, _)) = Status::ALL.into_iter().find(|&(_, name)| name == effect) {
            self[piece].clear(status);
            self[piece].statuses.extend(on.then_some(status));
        } else {
            let holder = HOLDERS.into_iter().find(|&(_, name)| on && name == effect);
            self.hand_over(piece, holder.map(|(player, _)| player));
        }
    }

    fn remove_piece(&mut self, piece: PieceId) -> Result<(), Refusal> {
        let fixed = self
            .token(piece)
            .is_some_and(|token| matches!(token.kind, TokenKind::Base | TokenKind::Objective(_)));
        Refusal::unless(!fixed, "Bases and objectives stay on the board")?;
        // An active unit that has not paid would only be activated again.
        let owing = self
            .turn
            .as_ref()
            .is_some_and(|turn| turn.unit == piece && !turn.paid);
        self.withdraw(piece);
        if owing {
            self.pay(piece, SETBACK);
        }
        Ok(())
    }

    fn place_piece(
        &mut self,
        what: &PieceTemplate,
        _: Option<Player>,
        at: Point,
    ) -> Result<(), Refusal> {
        let pickup = PICKUPS
            .into_iter()
            .find(|&(_, _, icon)| Figure::Pickup(icon) == what.figure);
        let (kind, ..) = pickup.ok_or(Refusal::rule("only Energy and upgrades can be put down"))?;
        Refusal::unless(
            self.tokens.len() < MOST_TOKENS,
            "the board is over the limit of 400 markers",
        )?;
        let hex = self.unmarked(self.hex_under(at)?)?;
        self.tokens.push(Token {
            kind,
            at: Some(hex),
            side: None,
        });
        // The bag must hold an upgrade for each that lies face down.
        if kind == TokenKind::Upgrade && self.bag.len() < 250 {
            self.bag.extend(Upgrade::ALL.map(|(upgrade, _)| upgrade));
        }
        Ok(())
    }
}

impl Battle {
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
}

//! Nebula's cards in a spreadsheet.

mod effects;
mod phrases;
mod weapons;

use serde::de::DeserializeOwned;
use serde_json::json;

use self::weapons::{weapon, write_weapon};
use crate::content::from_inline_ron;
use crate::geometry::{Base, Body, Length};
use crate::library::spreadsheet::{
    self as shared, BASE, CardCells, CardRows, Cells, Column, FACTION, FIGURE, HEIGHT, Line,
    MINIATURE, MOVE, PICTURE, Part, Tabular, letters,
};
use crate::rules::nebula::card::{SIZES, USUAL_BASE};
use crate::rules::nebula::effect::LONGEST;
use crate::rules::nebula::show::rules_text::moment_in_full;
use crate::rules::nebula::{
    Ability, Action, Card, Effect, Name, Period, Token, Weapon, When, Whom,
};

/// What an ability is called that a sheet gives only as a note.
const NOTE: &str = "Note";
/// The token of a unit that has no other.
const HOLD: &str = "Hold";
/// The effects of a token or an ability that has neither effects nor words.
const NOTHING: &str = "nothing";

const NAME: Column = shared::NAME.also_called(&["model", "modelname"]);
const POINTS: Column = shared::POINTS.also_called(&["cost"]).needed();
const INITIATIVE: Column = Column::number("Initiative", &["init", "ini", "i"]).needed();
const DEFENSE: Column = Column::number("Defense", &["defence", "def"])
    .ending_in(&["+"])
    .needed();
const RESILIENCE: Column =
    Column::number("Resilience", &["res", "resil", "resiliance", "save", "sv"]).ending_in(&["+"]);
const HIT_POINTS: Column = shared::HIT_POINTS.needed();
const FLYER: Column = Column::words(
    "Flyer",
    &["fly", "flies", "flying", "flier", "ignoreterrain"],
)
.rare();
const KEYWORDS: Column = Column::words("Keywords", &["keyword", "tags"]).rare();

const A_WEAPON: Part = Part {
    name: "weapon",
    side_by_side: true,
};
const WEAPON: Column = Column::words(
    "Weapon",
    &["weapons", "wpn", "weaponname", "attack", "attackname"],
)
.of(A_WEAPON);
const RANGE: Column = Column::distance("Range", &["rng", "r", "attackrange"]).of(A_WEAPON);
const HIT_DICE: Column = Column::number(
    "Hit Dice",
    &["dice", "hd", "hitdie", "attackdice", "attacks", "a"],
)
.ending_in(&["d6", "dice"])
.of(A_WEAPON);
const WEAPON_EFFECTS: Column = Column::words("Weapon effects", &["weaponeffect", "onhit"])
    .of(A_WEAPON)
    .rare();
const WEAPON_TRAITS: Column = Column::words("Weapon traits", &["weapontrait"])
    .of(A_WEAPON)
    .rare();
const WEAPON_USES: Column = Column::words("Weapon uses", &["ammo"]).of(A_WEAPON).rare();

const A_TOKEN: Part = Part {
    name: "token",
    side_by_side: true,
};
const TOKEN: Column = Column::words("Token", &["tokens", "tokenname", "actiontoken"])
    .of(A_TOKEN)
    .rare();
const TOKEN_USES: Column = Column::number("Token uses", &[]).of(A_TOKEN).rare();
const TOKEN_EFFECTS: Column = Column::words("Token effects", &["tokeneffect"])
    .of(A_TOKEN)
    .rare();
const TOKEN_NOTES: Column = Column::words("Token notes", &["tokennote", "tokentext"])
    .of(A_TOKEN)
    .rare();

const AN_ABILITY: Part = Part {
    name: "ability",
    side_by_side: true,
};
const ABILITY: Column = Column::words("Ability", &["abilities", "abilityname"])
    .of(AN_ABILITY)
    .rare();
const WHEN: Column = Column::words("When", &["moment", "timing"])
    .of(AN_ABILITY)
    .rare();
const ONLY_IF: Column = Column::words("Only if", &[]).of(AN_ABILITY).rare();
const ABILITY_USES: Column = Column::words("Ability uses", &[]).of(AN_ABILITY).rare();
const ABILITY_EFFECTS: Column = Column::words("Ability effects", &["abilityeffect"])
    .of(AN_ABILITY)
    .rare();
const NOTES: Column = Column::words(
    "Notes",
    &["note", "special", "specialrules", "rules", "text"],
)
.of(AN_ABILITY);

// Sandtable 0.1 exported these as RON, as a faction file has them.
const WEAPON_DATA: Column = Column::words("Weapon data", &[]).of(A_WEAPON).rare();
const TOKEN_DATA: Column = Column::words("Token data", &[]).rare();
const ABILITY_DATA: Column = Column::words("Ability data", &[]).rare();

impl Tabular for Card {
    #[rustfmt::skip]
    const COLUMNS: &'static [Column] = &[
        NAME, FACTION, POINTS, BASE, HEIGHT, INITIATIVE, DEFENSE, RESILIENCE, HIT_POINTS, MOVE, FLYER, KEYWORDS,
        WEAPON, RANGE, HIT_DICE, WEAPON_USES, WEAPON_TRAITS, WEAPON_EFFECTS,
        TOKEN, TOKEN_USES, TOKEN_EFFECTS, TOKEN_NOTES,
        ABILITY, WHEN, ONLY_IF, ABILITY_USES, ABILITY_EFFECTS, NOTES,
        FIGURE, PICTURE, MINIATURE, WEAPON_DATA, TOKEN_DATA, ABILITY_DATA,
    ];

    fn from_cells(cells: &CardCells) -> Option<Self> {
        let own = &cells.own;
        let points = own.number(POINTS, 0..=9_999);
        let base = own.base(SIZES).unwrap_or(Base::round(USUAL_BASE));
        let height = own
            .length(HEIGHT, SIZES)
            .unwrap_or(Self::usual_height(base));
        Some(Self {
            points,
            initiative: own.number(INITIATIVE, 0..=u8::MAX),
            defense: own.number(DEFENSE, 2..=6),
            resilience: own.optional_number(RESILIENCE, 2..=6),
            hit_points: own.number(HIT_POINTS, 1..=100),
            keywords: own.list(KEYWORDS, phrases::read_keyword),
            figure: own.figure(),
            tokens: tokens(cells),
            attacks: cells.parts(A_WEAPON).map(weapon).collect(),
            abilities: abilities(cells),
            ..Self::plain("", Body { base, height })
        })
    }

    fn to_rows(&self, rows: &mut CardRows) {
        let own = rows.own();
        own.number(POINTS, self.points);
        own.text(BASE, self.base.typed());
        own.text(HEIGHT, self.height.typed());
        own.number(INITIATIVE, self.initiative);
        own.text(DEFENSE, format!("{}+", self.defense));
        if let Some(needs) = self.resilience {
            own.text(RESILIENCE, format!("{needs}+"));
        }
        own.number(HIT_POINTS, self.hit_points);
        own.list(KEYWORDS, self.keywords.iter().map(Name::to_string));
        if let Some(figure) = self.figure {
            own.figure(figure);
        }
        let other_tokens = match self.tokens.as_slice() {
            [only] if *only == holding() => &[],
            [first, rest @ ..] if let Some(distance) = plain_move(first) => {
                own.text(MOVE, distance.typed());
                rest
            }
            all => all,
        };
        for token in other_tokens {
            write_token(token, rows.add(A_TOKEN));
        }
        for weapon in &self.attacks {
            write_weapon(weapon, rows.add(A_WEAPON));
        }
        for ability in &self.abilities {
            write_ability(ability, rows.add(AN_ABILITY));
        }
    }

    fn summary(&self) -> Vec<(&'static str, serde_json::Value)> {
        let first_move = self
            .tokens
            .iter()
            .flat_map(|token| &token.does)
            .find_map(|action| match action.effect {
                Effect::Move(distance) if action.to == Whom::Itself => Some(distance),
                _ => None,
            });
        let attack = |weapon: &Weapon| {
            json!({
                "name": weapon.name,
                "range": weapon.range,
                "dice": weapon.dice,
            })
        };
        vec![
            ("initiative", json!(self.initiative)),
            ("defense", json!(self.defense)),
            ("resilience", json!(self.resilience)),
            ("hit_points", json!(self.hit_points)),
            ("move", json!(first_move.unwrap_or_default())),
            ("attacks", self.attacks.iter().map(attack).collect()),
            ("base", json!(self.body().shape().length())),
            ("outline", self.body().outline_as_json()),
            ("height", json!(self.height)),
        ]
    }
}

fn holding() -> Token {
    Token::new(HOLD, Vec::new())
}

/// The distance of a token that is just what the Move column makes.
fn plain_move(token: &Token) -> Option<Length> {
    match token.does.first()?.effect {
        Effect::Move(distance) if *token == Token::moving(distance) => Some(distance),
        _ => None,
    }
}

fn data<T: DeserializeOwned + Default>(cells: &Cells, column: Column) -> T {
    cells.parsed(column, from_inline_ron).unwrap_or_default()
}

fn tokens(cells: &CardCells) -> Vec<Token> {
    let distance = cells
        .own
        .length(MOVE, Length::ZERO..=LONGEST)
        .filter(|&distance| distance > Length::ZERO);
    let mut tokens: Vec<Token> = distance.map(Token::moving).into_iter().collect();
    tokens.extend(data::<Vec<Token>>(&cells.own, TOKEN_DATA));
    tokens.extend(cells.parts(A_TOKEN).map(token));
    if tokens.is_empty() {
        tokens.push(holding());
    }
    tokens
}

fn token(cells: &Cells) -> Token {
    let name = cells.text(TOKEN).unwrap_or_else(|| {
        cells.fault(TOKEN, "a token needs a name");
        ""
    });
    Token {
        name: name.into(),
        uses: cells.optional_number(TOKEN_USES, 1..=u8::MAX),
        does: actions(cells, TOKEN_EFFECTS, None),
        text: words(cells, name, TOKEN_EFFECTS, TOKEN_NOTES).into(),
    }
}

/// What the players do by hand. A token or an ability that has nothing but a name is played by
/// that.
fn words<'a>(cells: &Cells<'a>, name: &'a str, effects: Column, notes: Column) -> &'a str {
    match cells.parsed(notes, Ok) {
        Some(text) => text,
        None if cells.has(effects) => "",
        None => name,
    }
}

/// Reads the actions in a column. `when` is the moment of an ability, or `None` for a token.
fn actions(cells: &Cells, column: Column, when: Option<When>) -> Vec<Action> {
    let read = |text: &str| {
        if letters(text) == NOTHING {
            return Ok(None);
        }
        let action = phrases::read_action(text, &|length, range| {
            cells.length_in(column, length, range)
        })?;
        action
            .validate_at(when)
            .map_err(|fault| format!("`{text}`: {fault}"))?;
        Ok(Some(action))
    };
    cells.list(column, read).into_iter().flatten().collect()
}

/// Reads how often a weapon or an ability may be used.
fn limit(cells: &Cells, column: Column) -> (Option<u8>, Period) {
    let (uses, per) = cells.parsed(column, phrases::read_limit).unzip();
    (uses, per.unwrap_or_default())
}

fn write_limit(uses: Option<u8>, per: Period, column: Column, line: &mut Line) {
    match (uses, per) {
        (Some(uses), Period::Battle) => line.number(column, uses),
        (Some(uses), Period::Round) => line.text(column, format!("{uses} per round")),
        (None, _) => {}
    }
}

fn abilities(cells: &CardCells) -> Vec<Ability> {
    let mut abilities: Vec<Ability> = data(&cells.own, ABILITY_DATA);
    if cells.own.is_ticked(FLYER) {
        abilities.push(Ability::new(
            "Flyer",
            When::Always,
            vec![Action::new(Whom::Itself, Effect::IgnoreTerrain)],
        ));
    }
    abilities.extend(cells.parts(AN_ABILITY).map(ability));
    abilities
}

fn ability(cells: &Cells) -> Ability {
    let name = cells.text(ABILITY);
    let text = words(cells, name.unwrap_or_default(), ABILITY_EFFECTS, NOTES);
    let faults_before = cells.fault_count();
    let stated = cells.parsed(WHEN, phrases::read_moment);
    if cells.has(ABILITY_EFFECTS) {
        cells.require(
            WHEN,
            "an ability with effects needs its moment, such as Always or End Phase",
        );
    } else if text.is_empty() {
        let stray = [WHEN, ONLY_IF]
            .into_iter()
            .find(|&column| cells.has(column))
            .unwrap_or(ABILITY_USES);
        cells.fault(stray, "this row tells of an ability, but not what it does");
    }
    let length = |length: &str, range| cells.length_in(ONLY_IF, length, range);
    let (uses, per) = limit(cells, ABILITY_USES);
    let ability = Ability {
        name: name.unwrap_or(NOTE).into(),
        when: stated.unwrap_or_else(|| likely_moment(text)),
        only_if: cells.parsed(ONLY_IF, |text| phrases::read_circumstance(text, &length)),
        uses,
        per,
        does: if stated.is_some() {
            actions(cells, ABILITY_EFFECTS, stated)
        } else {
            Vec::new()
        },
        text: text.into(),
    };
    if let Some(only_if) = ability.only_if {
        cells.check(
            ONLY_IF,
            faults_before,
            only_if.validate(ability.when, &ability.does),
        );
    }
    ability
}

/// Guesses the moment of a note from its words, for a row that gives none.
fn likely_moment(text: &str) -> When {
    let hints = [
        ("end phase", When::EndPhase),
        ("end of", When::EndPhase),
        ("destroyed", When::Destroyed),
        ("dies", When::Destroyed),
        ("when damaged", When::Damaged),
        ("when hit", When::Damaged),
        ("a hit", When::AfterHit),
        ("on hit", When::AfterHit),
        ("attack", When::Combat),
    ];
    let text = text.to_lowercase();
    hints
        .into_iter()
        .find(|(hint, _)| text.contains(hint))
        .map_or(When::Activated, |(_, when)| when)
}

fn write_token(token: &Token, line: &mut Line) {
    line.text(TOKEN, &token.name);
    line.number_unless_zero(TOKEN_USES, token.uses.unwrap_or(0));
    write_actions(&token.does, &token.text, TOKEN_EFFECTS, line);
    line.text(TOKEN_NOTES, &token.text);
}

fn write_ability(ability: &Ability, line: &mut Line) {
    if ability.name != NOTE {
        line.text(ABILITY, &ability.name);
    }
    line.text(WHEN, moment_in_full(ability.when));
    if let Some(circumstance) = ability.only_if {
        line.text(ONLY_IF, phrases::write_circumstance(circumstance));
    }
    write_limit(ability.uses, ability.per, ABILITY_USES, line);
    write_actions(&ability.does, &ability.text, ABILITY_EFFECTS, line);
    line.text(NOTES, &ability.text);
}

fn write_actions(actions: &[Action], words: &str, column: Column, line: &mut Line) {
    if actions.is_empty() && words.trim().is_empty() {
        line.text(column, NOTHING);
    } else {
        line.list(column, actions.iter().map(phrases::write_action));
    }
}

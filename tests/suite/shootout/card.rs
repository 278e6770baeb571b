//! Shootout's one kind of card.

use std::sync::Arc;

use sandtable::content::Fault;
use sandtable::engine::figure::CardArt;
use sandtable::engine::figure::OwnMiniature;
use sandtable::engine::{Face, Fields, Figure, PieceTemplate, Sheet};
use sandtable::geometry::{Body, LengthUnit};
use sandtable::library::spreadsheet::{CardCells, CardRows, Column, FACTION, NAME, Tabular};
use sandtable::library::{CardForm, CardProfile, SquadRules, form};
use serde::{Deserialize, Serialize};

const AIM: Column = Column::number("Aim", &[]).needed();

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Gunner {
    faction: String,
    pub name: String,
    /// How many faces of a D6 hit.
    pub aim: u8,
    picture: Option<String>,
    miniature: Option<OwnMiniature>,
}

impl CardProfile for Gunner {
    const RULES: &'static str = "shootout";

    fn faction(&self) -> &str {
        &self.faction
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn faction_mut(&mut self) -> &mut String {
        &mut self.faction
    }

    fn name_mut(&mut self) -> &mut String {
        &mut self.name
    }

    fn fault(&self) -> Result<(), Fault> {
        form::within("aim", self.aim, 2..=5)
    }

    fn points(&self) -> u16 {
        10 * u16::from(self.aim)
    }

    fn face(self: &Arc<Self>, _: LengthUnit) -> Face {
        Face {
            model: PieceTemplate::new(&self.name, Figure::Trooper, Body::STANDARD),
            sheet: Sheet::default(),
            tokens: Vec::new(),
        }
    }
}

impl SquadRules for Gunner {}

impl CardForm for Gunner {
    fn art(&mut self) -> CardArt<'_> {
        CardArt {
            picture: &mut self.picture,
            miniature: &mut self.miniature,
        }
    }

    fn blank() -> Self {
        Self {
            aim: 3,
            ..Self::default()
        }
    }

    fn fill_in(&mut self, fields: &mut dyn Fields) {
        fields.text("Name", &mut self.name, 20);
        form::count(fields, "Aim", &mut self.aim, 2..=5);
    }
}

impl Tabular for Gunner {
    const COLUMNS: &'static [Column] = &[NAME, FACTION, AIM];

    fn from_cells(cells: &CardCells) -> Option<Self> {
        let aim = cells.own.number(AIM, 2..=5);
        Some(Self {
            aim,
            ..Self::default()
        })
    }

    fn to_rows(&self, rows: &mut CardRows) {
        rows.own().number(AIM, self.aim);
    }
}

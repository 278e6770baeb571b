//! The front of a map card, in colour: a banner with a view of the table, the table from above, the
//! pieces that it needs and the mission.

mod banner;
mod board;
mod cover;
mod labels;
mod mission;
mod needed;
mod parts;
mod placer;
mod plan;
mod symbols;

use mission::Mission;
use parts::{PADDING, Parts};
use symbols::Legend;

use super::area::Area;
use super::sheet::{Paper, Pen, Sheet};
use super::style::{HAIRLINE, PARCHMENT};
use crate::content::{Map, Marker};
use crate::engine::{Briefing, MapRules, Player, ZoneView};
use crate::geometry::{DVec2, LengthUnit};
use crate::miniature::palette;
use crate::render::{Diorama, Tint};

/// The border of the paper that is left white, since few printers reach it.
const EDGE: f64 = 7.0;

/// All that the front shows.
struct Subject<'a> {
    map: &'a Map,
    rules: &'a MapRules,
    briefing: Briefing,
    unit: LengthUnit,
    /// The map's own zones and markers, and then those that the rules add.
    zones: Vec<ZoneView>,
    markers: Vec<Marker>,
}

impl<'a> Subject<'a> {
    fn new(map: &'a Map, rules: &'a MapRules, unit: LengthUnit) -> Self {
        let briefing = (rules.briefing)(map, unit);
        let own = ZoneView::all_of(map).into_iter().map(|zone| ZoneView {
            name: if zone.is_goal {
                zone.name.clone()
            } else {
                format!("{} zone", zone.name)
            },
            ..zone
        });
        Self {
            zones: own.chain(briefing.zones.clone()).collect(),
            markers: [&map.file.markers[..], &briefing.markers].concat(),
            map,
            rules,
            briefing,
            unit,
        }
    }

    /// The player whose zone a marker belongs to.
    fn owner(&self, marker: &Marker) -> Option<Player> {
        let mut zones = self.map.file.zones.iter();
        let index = zones.position(|zone| Some(&zone.name) == marker.zone.as_ref())?;
        self.zones[index].owner
    }

    fn tints(&self) -> Vec<Tint> {
        let owned = self
            .zones
            .iter()
            .filter(|zone| zone.owner.is_some() || zone.is_goal);
        let tint = |zone: &ZoneView| Tint {
            corners: zone.corners,
            colour: palette::side(zone.owner),
        };
        owned.map(tint).collect()
    }
}

pub fn front(map: &Map, rules: &MapRules, unit: LengthUnit, paper: Paper) -> Sheet {
    let subject = Subject::new(map, rules, unit);
    let mut sheet = Sheet::new(paper);
    let card = Area::new(DVec2::ZERO, sheet.size).grown(-EDGE);
    let mission = Mission::new(&subject.briefing, card.grown(-PADDING).size().x);
    let mut legend = Legend::new(&subject);
    let parts = Parts::of(card, map, &legend, mission.height());
    let plan = &parts.plan;

    let diorama = Diorama::new(map, &subject.tints());
    let (from_above, from_the_side) = rayon::join(
        || diorama.plan(plan.pixels_an_inch()),
        || banner::picture(&subject, &diorama, parts.banner.size()),
    );

    sheet.panel(card, 0.0, Pen::solid(PARCHMENT).edged(HAIRLINE, 0.3));
    banner::draw(&mut sheet, parts.banner, &subject, &from_the_side);
    plan.draw(&mut sheet, &subject, &from_above);
    let mut needed = needed::list(&subject);
    match &map.board {
        Some(board) => board::mark(&mut sheet, plan, &subject, board),
        None => labels::draw(&mut sheet, plan, &subject, &mut needed, &mut legend),
    }
    legend.draw(&mut sheet, parts.legend);
    needed::draw(&mut sheet, parts.list, &subject, &needed);
    mission.draw(&mut sheet, parts.mission);
    sheet
}

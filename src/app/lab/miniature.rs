//! Judging a model in the lab as its own miniature: what that is made from, and its part of the form.

use std::sync::Arc;

use bevy::prelude::Commands;
use bevy_egui::egui::{ComboBox, Slider, Ui};

use super::files::LabRequest;
use super::state::Lab;
use crate::app::browser::{Browse, FileKind};
use crate::app::figures::MiniatureImport;
use crate::app::notices::report_failure;
use crate::app::theme::widgets::{self, quiet, toggle};
use crate::app::theme::{glyph, number};
use crate::content::{Home, Problem};
use crate::dispute::Party;
use crate::engine::figure::{Finish, OwnMiniature};
use crate::engine::{Figure, Player};
use crate::geometry::mesh::SharedMesh;
use crate::geometry::{Body, Facing};
use crate::import::Art;
use crate::miniature::{Casting, stock};

/// What a party's miniature is made from.
#[derive(Default)]
pub enum Source {
    #[default]
    Figure,
    Card(OwnMiniature),
    File(Arc<Casting>),
    /// The mesh that a dispute came with, which can only be scaled as a whole.
    Stored(SharedMesh),
}

/// Keeps a party's mesh in step with the size and the figure that the form gives it.
#[derive(Default)]
pub struct Maker {
    source: Source,
    /// What the party's mesh was last made for. `None` if it is out of date.
    made_for: Option<(Figure, Body)>,
    is_wanted: bool,
    pub import: Option<MiniatureImport>,
}

impl Maker {
    pub fn of(party: &Party) -> Self {
        Self {
            source: party.mesh.clone().map_or(Source::Figure, Source::Stored),
            made_for: Some((party.figure, party.model().body)),
            is_wanted: party.mesh.is_some(),
            import: None,
        }
    }

    pub fn make_from(&mut self, source: Source) {
        self.source = source;
        self.made_for = None;
    }

    /// The card's own miniature, which is drawn even while a silhouette is judged.
    pub fn own(&self) -> Option<OwnMiniature> {
        match &self.source {
            Source::Card(own) => Some(own.clone()),
            _ => None,
        }
    }

    /// Brings the party's mesh up to date.
    pub fn update(&mut self, party: &mut Party, home: &Home, commands: &mut Commands) {
        if let Some(mesh) = self
            .import
            .as_mut()
            .and_then(|import| import.poll(commands))
        {
            self.import = None;
            let casting = mesh.and_then(|mesh| Casting::new(mesh).map_err(Problem::new));
            let made = casting.map(|casting| self.make_from(Source::File(Arc::new(casting))));
            report_failure(commands, made);
        }

        let body = party.model().body;
        if !self.is_wanted {
            party.mesh = None;
            return;
        }
        if party.mesh.is_none() || self.made_for != Some((party.figure, body)) {
            self.made_for = Some((party.figure, body));
            let mesh = self.make(party.figure, body, home);
            self.is_wanted = mesh.is_ok();
            report_failure(commands, mesh.map(|mesh| party.mesh = Some(mesh)));
        }
    }

    fn make(&self, figure: Figure, body: Body, home: &Home) -> Result<SharedMesh, Problem> {
        let painted = match &self.source {
            Source::Figure => stock(figure, body),
            Source::Card(own) => Art(home).miniature(figure, Some(own), body)?,
            Source::File(casting) => casting.miniature(Finish::default(), body),
            Source::Stored(mesh) => {
                let scale = (body.height.as_inches() / mesh.size().z) as f32;
                let mut painted = mesh.painted().clone();
                for vertex in &mut painted.vertices {
                    vertex.position *= scale;
                }
                painted
            }
        };
        SharedMesh::new(&painted, Vec::new()).map_err(Problem::new)
    }
}

/// The rows that choose how a party is judged, and which way it faces.
pub fn form(ui: &mut Ui, lab: &mut Lab, player: Player, commands: &mut Commands) {
    let needs_a_facing = lab.needs_a_facing(&lab.dispute.parties[player]);
    let party = &mut lab.dispute.parties[player];
    let maker = &mut lab.makers[player];
    let role = ["Shooter", "Target"][player];
    ui.horizontal(|ui| {
        ui.label("Seen as");
        let plain = if party.model().body.is_round() {
            "A cylinder"
        } else {
            "A block"
        };
        let choices = [(false, plain), (true, "The miniature")];
        let (_, shown) = choices[usize::from(maker.is_wanted)];
        let list = ComboBox::from_id_salt("seen as")
            .selected_text(shown)
            .show_ui(ui, |ui| {
                for (is_wanted, name) in choices {
                    ui.selectable_value(&mut maker.is_wanted, is_wanted, name);
                }
            });
        widgets::describe(&list.response, &format!("{role} is seen as"));
    });
    if maker.is_wanted {
        ui.horizontal(|ui| {
            figures(ui, role, party, maker);
            let file = toggle(ui, format!("{} A mesh file…", glyph::CUBE), false);
            if file
                .on_hover_text("It is scaled to the height above")
                .clicked()
            {
                let request = move |path| LabRequest::Mesh(player, path);
                commands.write_message(Browse::open(
                    "Choose a miniature",
                    FileKind::MESHES,
                    request,
                ));
            }
        });
    }
    maker.import.take_if(|import| import.show(ui));

    if needs_a_facing {
        ui.horizontal(|ui| {
            ui.label("Facing");
            let mut degrees = party.facing.degrees();
            let mut steps = (degrees / 5.0).round() as i32;
            if ui
                .add(Slider::new(&mut steps, 0..=71).show_value(false))
                .changed()
            {
                degrees = 5.0 * f64::from(steps);
            }
            number::decimal(ui, "Facing", &mut degrees, -360.0..=360.0, "°");
            let facing = Facing::from_degrees(degrees);
            party.turned |= facing != party.facing;
            party.facing = facing;
        });
        if !party.turned {
            ui.label(quiet("It faces the other. Drag its arrow to turn it."));
        } else if toggle(ui, "Face the other model", false).clicked() {
            party.turned = false;
        }
    }
}

fn figures(ui: &mut Ui, role: &str, party: &mut Party, maker: &mut Maker) {
    let is_figure = matches!(maker.source, Source::Figure);
    let ready_made = Figure::MODELS
        .iter()
        .find(|(figure, _)| *figure == party.figure);
    let shown = match ready_made {
        _ if !is_figure => "Its own mesh",
        Some((_, name)) => name,
        None => "Its card's figure",
    };
    let list = ComboBox::from_id_salt(("figure", role))
        .width(110.0)
        .height(400.0)
        .selected_text(shown)
        .show_ui(ui, |ui| {
            for (figure, name) in Figure::MODELS {
                if ui
                    .selectable_label(is_figure && figure == party.figure, name)
                    .clicked()
                {
                    party.figure = figure;
                    maker.make_from(Source::Figure);
                }
            }
        });
    widgets::describe(&list.response, &format!("{role}'s figure"));
}

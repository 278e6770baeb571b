//! Pictures of miniatures for unit cards and rosters.

use image::imageops;
use rayon::prelude::*;

use super::area::Area;
use super::sheet::Sheet;
use super::style::spotlit;
use crate::engine::{PieceTemplate, Player};
use crate::geometry::DVec2;
use crate::geometry::DVec3;
use crate::import::Art;
use crate::miniature::{in_colours, normals, stock};
use crate::render::{Canvas, Lens};
use image::RgbaImage;
use parry3d::glamx::{DAffine3, Vec3};

/// The share of the picture's side that the miniature takes.
const FILL: f64 = 0.9;

/// The portraits of some models, each painted once however many cards show it.
pub struct Portraits(Vec<(PieceTemplate, RgbaImage)>);

impl Portraits {
    /// Each is a square of so many pixels.
    pub fn of<'a>(models: impl Iterator<Item = &'a PieceTemplate>, art: &Art, pixels: u32) -> Self {
        let mut distinct: Vec<&PieceTemplate> = Vec::new();
        for model in models.filter(|model| model.figure.is_model() || model.miniature.is_some()) {
            if !distinct.contains(&model) {
                distinct.push(model);
            }
        }
        let painted = |model: &PieceTemplate| (model.clone(), paint(model, art, pixels));
        Self(distinct.into_par_iter().map(painted).collect())
    }

    pub fn has(&self, model: &PieceTemplate) -> bool {
        self.0.iter().any(|(own, _)| own == model)
    }

    pub fn draw(&self, sheet: &mut Sheet, area: Area, model: &PieceTemplate) {
        if let Some((_, picture)) = self.0.iter().find(|(own, _)| own == model) {
            sheet.opaque_picture(area, picture);
        }
    }
}

/// A miniature from the front and a little to one side, in a pool of light. If a player's own cannot
/// be read, the card's figure stands in for it.
fn paint(model: &PieceTemplate, art: &Art, pixels: u32) -> RgbaImage {
    let own = model.miniature.as_ref();
    let own = own.and_then(|own| art.miniature(model.figure, Some(own), model.body()).ok());
    let is_stock = own.is_none();
    let figure = own.unwrap_or_else(|| stock(model.figure, model.body()));
    let figure = in_colours(&figure, Some(Player::One));
    let positions: Vec<Vec3> = figure.vertices.iter().map(|it| it.position).collect();

    // It is painted at twice the size, which smooths its edges.
    let side = DVec2::splat(f64::from(2 * pixels));
    let ahead = DVec3::new(-0.81, 0.5, -0.3).normalize();
    let points = positions.iter().map(|at| at.as_dvec3());
    let mut canvas = Canvas::new(Lens::framing(points, ahead, 0.0, (FILL * side).round()));
    if is_stock {
        canvas.in_studio(&figure, &normals(&positions, figure.triangles()));
    } else {
        canvas.miniature(&figure, DAffine3::IDENTITY, None);
    }
    let mut picture = spotlit(side, Area::about(DVec2::splat(0.5), DVec2::splat(1.15)));
    let margin = (side.x * (1.0 - FILL) / 2.0) as i64;
    imageops::overlay(&mut picture, &canvas.finish(), margin, margin);
    imageops::thumbnail(&picture, pixels, pixels)
}

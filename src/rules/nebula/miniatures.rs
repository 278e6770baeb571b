//! The option under which sight is judged against each target's miniature.
//!
//! As a battle begins, each card is given its miniature's mesh. A save holds those meshes, so it
//! plays the same without the art folder, and after the built-in figures have changed.

use std::sync::Arc;

use super::{Card, Setup};
use crate::content::Home;
use crate::geometry::mesh::SharedMesh;
use crate::import::Art;
use crate::miniature::stock;

impl Setup {
    /// Gives every card a mesh if the battle has that option. `home` has the players' own miniatures.
    pub(super) fn with_miniatures(mut self, home: Option<&Home>) -> Result<Self, String> {
        let is_wanted = self.options.miniatures;
        let units = self.squads.iter_mut().flat_map(|squad| &mut squad.cards);
        // The copies of one card stay one card.
        let mut done: Vec<(Arc<Card>, Arc<Card>)> = Vec::new();
        for card in units.chain(&mut self.turret) {
            if !is_wanted && card.mesh.is_none() {
                continue;
            }
            if let Some((_, given)) = done.iter().find(|(plain, _)| plain == card) {
                *card = given.clone();
                continue;
            }
            let plain = card.clone();
            let mesh = is_wanted.then(|| mesh_of(&plain, home)).transpose();
            Arc::make_mut(card).mesh = mesh.map_err(|cause| {
                format!(
                    "sight cannot be judged against {}'s miniature: {cause}",
                    plain.name
                )
            })?;
            done.push((plain, card.clone()));
        }
        Ok(self)
    }
}

fn mesh_of(card: &Card, home: Option<&Home>) -> Result<SharedMesh, String> {
    let painted = match (home, &card.miniature) {
        (Some(home), own) => Art(home)
            .miniature(card.figure(), own.as_ref(), card.body())
            .map_err(|problem| problem.to_string())?,
        (None, None) => stock(card.figure(), card.body()),
        (None, Some(own)) => return Err(format!("there is no art folder for “{}”", own.file)),
    };
    SharedMesh::new(&painted, Vec::new())
}

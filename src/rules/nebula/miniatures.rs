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
        let mut meshes = Meshes {
            are_wanted: self.options.miniatures,
            home,
            done: Vec::new(),
        };
        let units = self.squads.iter_mut().flat_map(|squad| &mut squad.cards);
        for card in units.chain(&mut self.turret) {
            meshes.give(card)?;
        }
        Ok(self)
    }
}

/// Gives cards their meshes, or takes them away.
struct Meshes<'a> {
    are_wanted: bool,
    home: Option<&'a Home>,
    /// Each card as it was and as it is now, so that the copies of one card stay one card.
    done: Vec<(Arc<Card>, Arc<Card>)>,
}

impl Meshes<'_> {
    fn give(&mut self, card: &mut Arc<Card>) -> Result<(), String> {
        if !self.are_wanted && card.mesh.is_none() && card.summons.is_empty() {
            return Ok(());
        }
        if let Some((_, given)) = self.done.iter().find(|(plain, _)| plain == card) {
            *card = given.clone();
            return Ok(());
        }
        let plain = card.clone();
        let mesh = self
            .are_wanted
            .then(|| mesh_of(&plain, self.home))
            .transpose();
        let changed = Arc::make_mut(card);
        changed.mesh = mesh.map_err(|cause| {
            format!(
                "sight cannot be judged against {}'s miniature: {cause}",
                plain.name
            )
        })?;
        for summoned in &mut changed.summons {
            self.give(summoned)?;
        }
        self.done.push((plain, card.clone()));
        Ok(())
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

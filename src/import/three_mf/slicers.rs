//! The volumes in a slicer's project that only steer the printer, and are no part of the model.
//! Each family of slicers marks them in its own way.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::archive::{Archive, Step};
use crate::import::Progress;

const PRUSA: &str = "Metadata/Slic3r_PE_model.config";
const BAMBU: &str = "Metadata/model_settings.config";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Solid,
    /// A support, or a volume that changes the settings or the supports within it.
    Aid,
    /// A volume that the slicer cuts out of the model.
    Negative,
}

impl Role {
    /// By an object's `type`.
    pub fn of_type(name: Option<&str>) -> Self {
        match name {
            Some("support" | "solidsupport" | "other") => Self::Aid,
            _ => Self::Solid,
        }
    }

    /// The role that one of an object's settings gives it, if any.
    pub fn in_cura(name: &str, value: &str) -> Option<Self> {
        let is_aid = matches!(
            name.trim_start_matches("cura:"),
            "anti_overhang_mesh" | "support_mesh" | "cutting_mesh" | "infill_mesh"
        );
        (is_aid && value.trim().eq_ignore_ascii_case("true")).then_some(Self::Aid)
    }

    /// By PrusaSlicer's word for it, or Bambu Studio's. Both take any other word for a solid.
    fn named(name: &str) -> Self {
        match name {
            "NegativeVolume" | "negative_part" => Self::Negative,
            "ParameterModifier" | "SupportEnforcer" | "SupportBlocker" | "modifier_part"
            | "support_enforcer" | "support_blocker" => Self::Aid,
            _ => Self::Solid,
        }
    }
}

/// A run of one object's triangles.
pub struct Volume {
    pub triangles: RangeInclusive<usize>,
    pub role: Role,
}

struct Part {
    object: u32,
    role: Role,
}

/// What the slicer's settings say of the objects in the main model, by their ids.
#[derive(Default)]
pub struct Settings {
    /// PrusaSlicer keeps all of an object's volumes in one mesh.
    volumes: HashMap<u32, Vec<Volume>>,
    /// Bambu Studio and OrcaSlicer make each a component.
    parts: HashMap<u32, Vec<Part>>,
}

impl Settings {
    pub fn read(archive: &mut Archive, progress: &Progress) -> Result<Self, String> {
        let mut settings = Self::default();
        for name in [PRUSA, BAMBU] {
            if archive.has(name) {
                let mut object = 0;
                archive.walk(name, progress, |step| settings.take(step, &mut object))?;
            }
        }
        Ok(settings)
    }

    /// `object` is the id of the latest object.
    fn take(&mut self, step: Step, object: &mut u32) -> Result<(), String> {
        let Step::Open(tag) = step else {
            return Ok(());
        };
        match tag.name() {
            "object" => *object = tag.id("id")?,
            "part" => self.parts.entry(*object).or_default().push(Part {
                object: tag.id("id")?,
                role: Role::named(&tag.value("subtype").unwrap_or_default()),
            }),
            "volume" => self.volumes.entry(*object).or_default().push(Volume {
                triangles: tag.id("firstid")? as usize..=tag.id("lastid")? as usize,
                role: Role::Solid,
            }),
            "metadata" => {
                let [key, value] = tag.values(["key", "value"]);
                let volumes = self.volumes.get_mut(object);
                if let Some(volume) = volumes.and_then(|volumes| volumes.last_mut()) {
                    match (key.as_deref(), value.as_deref()) {
                        (Some("volume_type"), Some(name)) => volume.role = Role::named(name),
                        // Early versions had only this.
                        (Some("modifier"), Some("1")) if volume.role == Role::Solid => {
                            volume.role = Role::Aid;
                        }
                        _ => {}
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub fn volumes(&self, object: u32) -> &[Volume] {
        self.volumes.get(&object).map_or(&[], Vec::as_slice)
    }

    /// The role of the component at some `place` in an object's list. Two components may show the
    /// same object in different roles, so the place counts first.
    pub fn component(&self, object: u32, place: usize, shown: u32) -> Option<Role> {
        let parts = self.parts.get(&object)?;
        let mut candidates = parts.get(place).into_iter().chain(parts);
        let part = candidates.find(|part| part.object == shown)?;
        Some(part.role)
    }
}

//! A squad from the builder or a map from the editor, which is tried before it is saved.

use crate::app::battle::game::WayOut;
use crate::app::frame::Screen;
use crate::content::{Home, MapFile, Problem, write_whole};
use crate::editor::map_text;
use crate::engine::{BattleSpec, SquadList};

#[derive(Clone, Debug)]
pub struct Brought {
    pub name: String,
    /// The file that holds it meanwhile.
    pub file: String,
    /// The squad, or `None` for a map.
    pub squad: Option<SquadList>,
    /// Its rule set, or an empty name for the main one.
    rules: String,
}

impl Brought {
    pub const BACK_TO_THE_SQUAD: WayOut = WayOut {
        label: "Back to the squad",
        screen: Screen::Builder,
    };

    pub fn squad(squad: &SquadList, home: &Home) -> Result<Self, Problem> {
        let mut squad = squad.clone();
        if squad.name.trim().is_empty() {
            squad.name = "Your squad".into();
        }
        let path = home.editor().join("trial squad.ron");
        write_whole(&path, squad.to_ron()?)?;
        Ok(Self {
            name: squad.name.clone(),
            file: path.display().to_string(),
            rules: squad.rules.clone(),
            squad: Some(squad),
        })
    }

    pub fn map(map: &MapFile, home: &Home) -> Result<Self, Problem> {
        let path = home.editor().join("trial.ron");
        write_whole(&path, map_text(map)?)?;
        Ok(Self {
            name: map.name.clone(),
            file: path.display().to_string(),
            rules: map.rules.clone(),
            squad: None,
        })
    }

    pub fn is_map(&self) -> bool {
        self.squad.is_none()
    }

    /// A battle on this map or with this squad, in which nothing else is chosen.
    pub fn spec(&self) -> BattleSpec {
        let file = Some(self.file.clone());
        let (map, squad) = if self.is_map() {
            (file, None)
        } else {
            (None, file)
        };
        BattleSpec {
            rules: Some(self.rules.clone()).filter(|rules| !rules.is_empty()),
            map,
            squads: [squad, None].into(),
            ..BattleSpec::default()
        }
    }

    pub fn way_back(&self) -> WayOut {
        if self.is_map() {
            WayOut {
                label: "Back to the editor",
                screen: Screen::Editor,
            }
        } else {
            Self::BACK_TO_THE_SQUAD
        }
    }
}

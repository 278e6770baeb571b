//! A match as it is told to someone at another PC, and their copy of it.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::{Base, Match, TakeBack, plan};
use crate::content::{Map, MapFile, Problem, from_inline_ron, to_inline_ron};
use crate::engine::replay::Entry;
use crate::engine::{
    Command, Game, GameSharing, PerPlayer, Playable, Player, RefereeAction, Refusal, ReplayError,
    Revision, Seat, Telling, Viewer,
};
use crate::geometry::mesh::MeshTable;

/// What the text of a [`Telling`] holds.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Told<R, E> {
    seats: PerPlayer<Seat>,
    state: R,
    /// How many commands come before those of `log`.
    first: usize,
    log: Vec<Entry<E>>,
    take_backs: Vec<TakeBack>,
}

/// Stands in for the map in a state that is told, since the map is sent only once.
static NO_MAP: LazyLock<Arc<Map>> = LazyLock::new(|| {
    let file = MapFile::new("None", (24.0, 24.0), Vec::new());
    Arc::new(Map::new(file).expect("an empty table is a valid map"))
});

/// A command without its contents, which may be a secret such as a board of orders or a draw. What
/// came of it is in its events. A referee's action is always made in the open.
fn blanked(command: &Command) -> Command {
    match command {
        Command::Referee(_) => command.clone(),
        Command::Roll(_) => Command::Roll(Vec::new()),
        _ => Command::Pass,
    }
}

impl<R: Playable> Match<R> {
    /// A copy of a match that is played at another PC, from a telling of it from its start. `seed`
    /// serves only for suggestions.
    pub fn heard(telling: Telling, seed: u64) -> Result<Self, Problem> {
        Self::heard_after(&[], telling, seed)
    }

    fn heard_after(
        earlier: &[Entry<R::Event>],
        mut telling: Telling,
        seed: u64,
    ) -> Result<Self, Problem> {
        let damaged = |cause| Problem::new(format!("the battle that came is damaged: {cause}"));
        let read = || from_inline_ron::<Told<R, R::Event>>(&telling.text);
        let (told, named) = Player::count_named(|| telling.meshes.serve(read));
        let mut told = told.map_err(damaged)?;
        if let Some(place) = told.state.map_mut() {
            *place = telling.map.ok_or_else(|| damaged("it has no map".into()))?;
        }
        let players = told.state.player_count();
        if named > players || told.seats.len() != players {
            return Err(damaged("it names players whom it does not have".into()));
        }
        told.state.set_revision(Revision::LATEST);
        told.state.validate_known().map_err(damaged)?;
        let kept = earlier.get(..told.first);
        let kept = kept.ok_or_else(|| damaged("some of its commands are missing".into()))?;

        let mut game = Self::new(told.state, told.seats, seed);
        game.log = [kept, &told.log].concat();
        game.take_backs = told.take_backs;
        game.start_from_here();
        Ok(game)
    }

    /// Makes it a copy that is only for showing, which can be neither replayed nor saved.
    fn start_from_here(&mut self) {
        self.base = Base {
            state: self.state.clone(),
            commands: self.log.len(),
            barrier: Some(ReplayError::OnlyTheHost),
        };
        self.recent.clear();
        self.undone.clear();
        let is_choosing = |&player: &Player| self.is_choosing_alongside(player);
        self.answers_due = self.seats.players().filter(is_choosing).count();
    }
}

impl<R: Playable> GameSharing for Match<R> {
    fn seed(&self) -> u64 {
        self.seed
    }

    fn has_turns(&self) -> bool {
        R::ENFORCES_RULES
    }

    fn is_choosing_alongside(&self, player: Player) -> bool {
        self.state.asking_first(player).is_some()
    }

    fn asking_first(&self, player: Player) -> Option<Box<dyn Game>> {
        let state = self.state.asking_first(player)?;
        let mut game = self.clone();
        game.state = state;
        game.start_from_here();
        Some(Box::new(game))
    }

    fn check_for(&self, viewer: Viewer, command: &Command) -> Result<(), Refusal> {
        plan(&self.state.known_to(viewer), command).map(drop)
    }

    fn describe(&self, action: &RefereeAction) -> String {
        let known = self.state.known_to(Viewer::Everyone);
        let options = |piece| known.referee_options(Some(piece));
        action.report(|piece| known.name_of(piece), options).text
    }

    fn tell(&self, viewer: Viewer, first: usize) -> Result<Telling, Problem> {
        let mut state = self.state.known_to(viewer);
        let take_out = |map: &mut Arc<Map>| std::mem::replace(map, NO_MAP.clone());
        let map = state.map_mut().map(take_out);
        let log = self.log.iter().skip(first).map(|entry| Entry {
            command: blanked(&entry.command),
            ..entry.clone()
        });
        let told = Told {
            seats: self.seats.clone(),
            state,
            first,
            log: log.collect(),
            take_backs: self.take_backs.clone(),
        };
        let mut meshes = MeshTable::default();
        let text = meshes.serve(|| to_inline_ron(&told))?;
        Ok(Telling { text, map, meshes })
    }

    fn hear(&self, telling: Telling) -> Result<Box<dyn Game>, Problem> {
        Ok(Box::new(Self::heard_after(&self.log, telling, self.seed)?))
    }
}

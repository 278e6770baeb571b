//! Shootout's rules. Two squads stand along opposite edges, and the players take turns to have their
//! first gunner who is still standing shoot at an enemy. Cover takes one from its Aim. The last
//! side with a gunner wins.

use std::sync::Arc;

use sandtable::content::Map;
use sandtable::engine::{
    Awaiting, Bot, Bots, Command, Figure, GameStatus, Input, Note, Outcome, PieceId, PieceView,
    Player, Presentation, Preview, Question, Refusal, Report, Roll, Rules, Secrets, SeededRng,
    Selection, Summary, Tone, View,
};
use sandtable::geometry::sight::{Scene, SightSettings, Verdict};
use sandtable::geometry::{Body, DVec2, LengthUnit, Model};
use sandtable::library::{BattleSetup, CardProfile, RuleSet, Squad, SquadRules, pair};
use serde::{Deserialize, Serialize};

use super::card::Gunner;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shootout {
    map: Arc<Map>,
    players: [String; 2],
    squads: [Squad<Gunner>; 2],
    fallen: Vec<PieceId>,
    turns: u16,
    /// The shot that waits for its die.
    shot: Option<Shot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    target: PieceId,
    /// The lowest face that hits.
    needs: u8,
}

pub enum Plan {
    Aim(Shot),
    Fire { target: PieceId, hits: bool },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Hit(PieceId),
    Missed(PieceId),
}

struct Fighter<'a> {
    id: PieceId,
    owner: Player,
    card: &'a Gunner,
    model: Model,
}

impl Shootout {
    fn new(map: Arc<Map>, players: [String; 2], squads: [Squad<Gunner>; 2]) -> Self {
        Self {
            map,
            players,
            squads,
            fallen: Vec::new(),
            turns: 0,
            shot: None,
        }
    }

    fn fighters(&self) -> Vec<Fighter<'_>> {
        let mut fighters = Vec::new();
        for (owner, edge) in [(Player::One, 0.1), (Player::Two, 0.9)] {
            let cards = &self.squads[owner].cards;
            for (place, card) in cards.iter().enumerate() {
                let along = (place + 1) as f64 / (cards.len() + 1) as f64;
                let at = self
                    .map
                    .terrain
                    .surface(self.map.terrain.size() * DVec2::new(along, edge));
                let id = PieceId(fighters.len() as u16);
                fighters.push(Fighter {
                    id,
                    owner,
                    card,
                    model: Body::STANDARD.at(at),
                });
            }
        }
        fighters
    }

    fn standing(&self, player: Player) -> Vec<Fighter<'_>> {
        let mut fighters = self.fighters();
        fighters.retain(|fighter| fighter.owner == player && !self.fallen.contains(&fighter.id));
        fighters
    }

    fn active(&self) -> Player {
        Player::BOTH[usize::from(self.turns % 2)]
    }

    fn winner(&self) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|player| self.standing(player.other()).is_empty())
    }

    fn plan_shot(&self, target: PieceId) -> Result<Shot, Refusal> {
        let shooter = &self.standing(self.active())[0];
        let enemies = self.standing(self.active().other());
        let enemy = enemies.iter().find(|enemy| enemy.id == target);
        let enemy = enemy.ok_or(Refusal::rule("that is no enemy"))?;
        let sight = Scene::bare(&self.map.terrain).verdict(shooter.model, enemy.model);
        let needs = 7 - shooter.card.aim + u8::from(sight != Verdict::Clear);
        Ok(Shot { target, needs })
    }
}

impl Rules for Shootout {
    const NAME: &'static str = Gunner::RULES;
    type Plan = Plan;
    type Event = Event;

    fn restart(&self) -> Self {
        Self::new(self.map.clone(), self.players.clone(), self.squads.clone())
    }

    fn restart_swapped(&self) -> Self {
        let mut swapped = self.restart();
        swapped.squads.reverse();
        swapped
    }

    fn validate(&self) -> Result<(), String> {
        for fighter in self.fighters() {
            fighter.card.fault().map_err(|fault| fault.cause)?;
        }
        Ok(())
    }

    fn awaiting(&self) -> Awaiting {
        match (self.winner(), self.shot) {
            (winner @ Some(_), _) => Awaiting::Nothing { winner },
            (None, Some(_)) => Awaiting::Roll(Roll::d6(1)),
            (None, None) => Awaiting::Decision(self.active()),
        }
    }

    fn round(&self) -> u16 {
        self.turns / 2 + 1
    }

    fn check(&self, command: &Command) -> Result<Plan, Refusal> {
        match (self.awaiting(), self.shot, command) {
            (Awaiting::Decision(_), ..) if let Some(target) = PieceId::read(command) => {
                self.plan_shot(target).map(Plan::Aim)
            }
            (Awaiting::Roll(roll), Some(Shot { target, needs }), Command::Roll(faces)) => {
                roll.check(faces)?;
                let hits = faces[0] >= needs;
                Ok(Plan::Fire { target, hits })
            }
            _ => Err(Refusal::NotAsked),
        }
    }

    fn apply(&mut self, plan: Plan) -> Vec<Event> {
        match plan {
            Plan::Aim(shot) => {
                self.shot = Some(shot);
                Vec::new()
            }
            Plan::Fire { target, hits } => {
                self.shot = None;
                self.turns = self.turns.wrapping_add(1);
                if !hits {
                    return vec![Event::Missed(target)];
                }
                self.fallen.push(target);
                vec![Event::Hit(target)]
            }
        }
    }
}

impl Secrets for Shootout {}

impl Bots for Shootout {
    fn advise(&self, _: Bot, rng: &mut SeededRng) -> Command {
        self.candidates(rng).swap_remove(0)
    }

    fn candidates(&self, _: &mut SeededRng) -> Vec<Command> {
        let enemies = self.standing(self.active().other());
        enemies
            .iter()
            .map(|enemy| Command::piece(enemy.id))
            .collect()
    }

    fn chance_to_win(&self, player: Player) -> Option<f64> {
        let [own, enemies] = [player, player.other()].map(|it| self.standing(it).len() as f64);
        Some(own / (own + enemies))
    }
}

impl Presentation for Shootout {
    fn motive(&self, _: &Plan) -> Option<String> {
        Some("the first in line".into())
    }

    fn view(&self, _: LengthUnit) -> View {
        let mut pieces = Vec::new();
        for Fighter {
            id,
            owner,
            card,
            model,
        } in Player::BOTH
            .map(|player| self.standing(player))
            .into_iter()
            .flatten()
        {
            let mut piece = PieceView::plain(id, &card.name, Figure::Trooper, model);
            piece.owner = Some(owner);
            piece.colours = Some(owner);
            pieces.push(piece);
        }
        let mut view = View::of_table(
            self.map.clone(),
            pieces,
            Vec::new(),
            SightSettings::default(),
        );
        view.status = GameStatus {
            players: self.players.clone().into(),
            round: self.round(),
            stage: format!("Round {}", self.round()),
            outcome: self.winner().map(|winner| Outcome {
                winner: Some(winner),
                reason: format!("{} has the last gunner.", self.players[winner]),
            }),
            ..GameStatus::default()
        };
        view
    }

    fn question(&self, _: LengthUnit, _: Option<Command>) -> Option<Question> {
        let mut question = Question::new(Some(self.active()), "pick a target");
        match self.awaiting() {
            Awaiting::Nothing { .. } => return None,
            Awaiting::Roll(roll) => {
                question.prompt = "roll to hit".into();
                question.input = Input::Roll { roll, odds: None };
            }
            Awaiting::Decision(player) => {
                for Fighter { id, card, .. } in self.standing(player.other()) {
                    question.add(&card.name, Some(id), Command::piece(id));
                }
            }
        }
        Some(question)
    }

    fn preview(&self, plan: &Plan, _: LengthUnit) -> Preview {
        let mut preview = Preview::default();
        if let Plan::Aim(Shot { needs, .. }) = plan {
            preview
                .notes
                .push(Note::new(Tone::Plain, format!("hits on {needs}+")));
        }
        preview
    }

    fn report(&self, event: &Event, _: LengthUnit) -> Report {
        match *event {
            Event::Hit(target) => Report::new(None, format!("{} falls.", self.name_of(target))),
            Event::Missed(target) => {
                Report::new(None, format!("{} is missed.", self.name_of(target)))
            }
        }
    }

    fn name_of(&self, piece: PieceId) -> String {
        let fighter = self
            .fighters()
            .into_iter()
            .find(|fighter| fighter.id == piece);
        fighter.map_or("A gunner".into(), |fighter| fighter.card.name.clone())
    }

    fn summary<'a>(&self, _: impl Iterator<Item = &'a Event>) -> Summary {
        Summary {
            ending: self.winner().map(|_| "wipe-out"),
            ..Summary::default()
        }
    }
}

impl RuleSet for Shootout {
    type Card = Gunner;
    type Options = ();

    const TITLE: &'static str = "Shootout";
    const SUMMARY: &'static str = "Two lines of gunners take turns to shoot.";
    const MANUAL: &'static str = "# Shootout\n\nPick a target, and roll to hit it.";

    fn objections(squad: &Squad<Gunner>, (): ()) -> Vec<String> {
        Gunner::objections(squad, 100)
    }

    fn begin(setup: BattleSetup<Self>) -> Result<Self, String> {
        Ok(Self::new(
            setup.map,
            pair(setup.players)?,
            pair(setup.squads)?,
        ))
    }
}

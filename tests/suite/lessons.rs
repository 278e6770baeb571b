//! The guided battles of every game. With `--nocapture`, the first four tests print each chapter as
//! it is played, which is the way to write one.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use sandtable::content::{Bookmark, Home, Learned, Library, Source};
use sandtable::engine::lesson::{Guide, Lesson, Reply, Spot, Stage, Subject, with_lengths};
use sandtable::engine::{
    Actor, Awaiting, Bot, Command, Game, Player, Rulebook, SeededRng, View, Viewer,
};
use sandtable::geometry::{DVec3, LengthUnit, Point};
use sandtable::rules::Rulebooks;

const UNIT: LengthUnit = LengthUnit::Inches;

static RULEBOOKS: LazyLock<Rulebooks> = LazyLock::new(|| Rulebooks::open(&Library::default()));

fn rulebook(rules: &str) -> &'static dyn Rulebook {
    RULEBOOKS.named(Some(rules)).unwrap()
}

/// It is read from its file, so that a changed lesson can be tried without a build.
fn lesson(rules: &str) -> Arc<Lesson> {
    let source = Source::read(Path::new(&format!("assets/{rules}-lesson.ron"))).unwrap();
    Arc::new(Lesson::load(&source).unwrap_or_else(|problem| panic!("{problem}")))
}

struct Learner {
    rulebook: &'static dyn Rulebook,
    guide: Guide,
    game: Box<dyn Game>,
}

impl Learner {
    fn at(rules: &str, lesson: &Arc<Lesson>, chapter: usize, step: usize) -> Self {
        let rulebook = rulebook(rules);
        let (guide, game) = Guide::open(rulebook, lesson.clone(), chapter, step)
            .unwrap_or_else(|problem| panic!("{problem}"));
        Self {
            rulebook,
            guide,
            game,
        }
    }

    fn view(&self) -> View {
        self.game.view(Viewer::Everyone, UNIT)
    }

    fn reopened(&self) -> Self {
        let guide = &self.guide;
        let rules = self.rulebook.name();
        Self::at(
            rules,
            guide.lesson(),
            guide.chapter_index(),
            guide.step_index(),
        )
    }

    fn answer(&mut self, given: Command) {
        let command = self.guide.take_answer(given, self.game.as_ref());
        self.game.play(command, Actor::Person).unwrap();
        self.guide.follow(self.game.as_ref());
    }

    fn do_step(&mut self) {
        loop {
            match self.guide.stage() {
                Stage::Reading => self.guide.read_on(),
                Stage::Asking(reply) => {
                    assert_eq!(self.game.awaiting(), Awaiting::Decision(Player::One));
                    self.answer(reply.command(self.game.as_ref()).unwrap());
                }
                Stage::Playing(_) => {
                    let (command, by) = self.guide.take_reply(self.game.as_ref()).unwrap();
                    self.game.play(command, by).unwrap();
                    self.guide.follow(self.game.as_ref());
                }
                Stage::Done => return,
                Stage::Detour => panic!("{} left its script", self.guide.step().title),
            }
        }
    }
}

/// Plays replies with no guide, and prints what comes of them.
fn narrate<'a>(
    game: &mut dyn Game,
    replies: impl IntoIterator<Item = &'a Reply>,
) -> Result<(), String> {
    for reply in replies {
        let since = game.commands();
        let command = reply
            .command(game)
            .ok_or(format!("{reply:?} is no answer"))?;
        game.play(command, Actor::Bot)
            .map_err(|refusal| format!("{reply:?}: {}", refusal.explain(UNIT)))?;
        let reports = game.reports(since, UNIT);
        let lines: Vec<&str> = reports.iter().map(|report| report.text.as_str()).collect();
        println!("    {reply:?}  {}", lines.join(" "));
    }
    Ok(())
}

fn describe(game: &dyn Game) {
    println!("    awaiting {:?}", game.awaiting());
    if let Some(question) = game.question(UNIT) {
        println!("    {} ({:?})", question.prompt, question.subject);
        for choice in question.choices.iter().take(12) {
            println!(
                "      {}: {:.90}",
                choice.label,
                format!("{:?}", choice.command)
            );
        }
    }
    for piece in game.view(Viewer::Everyone, UNIT).pieces {
        let at = piece.at.map(Point::vec);
        println!("      piece {} {} {at:.1?}", piece.id.0, piece.name);
    }
}

/// Returns each claim of a chapter that is false, or else why the chapter cannot be played.
fn false_claims(
    game: &mut dyn Game,
    lesson: &Lesson,
    chapter: usize,
) -> Result<Vec<String>, String> {
    let chapter = &lesson.chapters[chapter];
    let mut wrong = Vec::new();
    narrate(game, &chapter.opening)?;
    for step in &chapter.steps {
        let prompt = game.question(UNIT).map(|question| question.prompt);
        println!("  {} [{}]", step.title, prompt.unwrap_or_default());
        let view = game.view(Viewer::Everyone, UNIT);
        let absent = step.points_at.iter().filter(|subject| match subject {
            Subject::Piece(id) => view.piece(*id).is_none_or(|piece| piece.at.is_none()),
            Subject::Place(spot, _) => spot.on(&view).is_none(),
            Subject::Screen(_) => false,
        });
        wrong.extend(absent.map(|subject| format!("{}: there is no {subject:?}", step.title)));
        if step.asks.is_empty() != step.task.is_empty() {
            wrong.push(format!("{}: a task goes with an answer", step.title));
        }

        let since = game.commands();
        narrate(game, step.asks.iter().chain(&step.then))?;
        let untrue = step.leads_to.iter().filter(|fact| !fact.holds(game, since));
        wrong.extend(untrue.map(|fact| format!("{}: {fact:?}", step.title)));
    }
    if chapter.steps.iter().all(|step| step.leads_to.is_empty()) {
        wrong.push(format!("{} claims nothing", chapter.title));
    }
    Ok(wrong)
}

fn goes_as_it_says(rules: &str) {
    let lesson = lesson(rules);
    let mut faults = Vec::new();
    for (index, chapter) in lesson.chapters.iter().enumerate() {
        println!("{}", chapter.title);
        let mut game = lesson.battle(chapter, rulebook(rules)).unwrap();
        match false_claims(game.as_mut(), &lesson, index) {
            Ok(wrong) => faults.extend(wrong),
            Err(cause) => {
                println!("    refused: {cause}");
                describe(game.as_ref());
                faults.push(format!("{}: {cause}", chapter.title));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn nebulas_lesson_goes_as_it_says() {
    goes_as_it_says("nebula");
}

#[test]
fn timelines_lesson_goes_as_it_says() {
    goes_as_it_says("timeline");
}

#[test]
fn fireteams_lesson_goes_as_it_says() {
    goes_as_it_says("fireteam");
}

#[test]
fn outposts_lesson_goes_as_it_says() {
    goes_as_it_says("outpost");
}

/// Calls `visit` at the start of each step of each chapter, and then does the step.
fn at_every_step(rules: &str, mut visit: impl FnMut(&Learner)) {
    let lesson = lesson(rules);
    for chapter in 0..lesson.chapters.len() {
        let mut learner = Learner::at(rules, &lesson, chapter, 0);
        loop {
            visit(&learner);
            learner.do_step();
            if !learner.guide.next_step() {
                break;
            }
        }
        let save = Source::new("lesson.ron", learner.game.save().unwrap());
        assert!(RULEBOOKS.load(&save).unwrap().replays());
    }
}

/// Leaves the script by a random legal answer, or by conceding where nothing is asked.
fn stray(learner: &Learner, rng: &mut SeededRng) -> Learner {
    let mut strayed = Learner {
        rulebook: learner.rulebook,
        guide: learner.guide.clone(),
        game: learner.game.fork(),
    };
    let game = learner.game.as_ref();
    let mut others = Vec::new();
    if let Stage::Asking(wanted) = learner.guide.stage() {
        others = game.candidates();
        others.retain(|command| !wanted.is_met_by(command, game));
    }
    let other = rng.pick(&others).cloned();
    strayed.answer(other.unwrap_or(Command::Concede(Player::One)));
    strayed
}

fn survives_detours(rules: &str) {
    const LENGTH_OF_DETOUR: usize = 6;
    let seed = std::env::var("SANDTABLE_SEED").map_or(0, |seed| seed.parse().unwrap());
    let mut rng = SeededRng::for_shuffle(seed);
    at_every_step(rules, |learner| {
        let title = &learner.guide.step().title;
        if learner.game.is_over() {
            return;
        }
        let mut strayed = stray(learner, &mut rng);
        for _ in 0..LENGTH_OF_DETOUR {
            if !strayed.game.is_over() {
                strayed.game.play_for(Bot::Random).unwrap();
                strayed.guide.follow(strayed.game.as_ref());
            }
            assert_eq!(strayed.guide.stage(), Stage::Detour, "{title}");
        }
        assert!(!strayed.guide.is_detour_undone(strayed.game.as_ref()));
        assert!(strayed.game.undo());
        assert!(strayed.guide.is_detour_undone(strayed.game.as_ref()));

        let back = strayed.reopened();
        assert_eq!(back.guide.stage(), learner.guide.stage(), "{title}");
        assert_eq!(back.game.reports(0, UNIT), learner.game.reports(0, UNIT));
        assert_eq!(back.view().pieces, learner.view().pieces, "{title}");
    });
}

#[test]
fn nebulas_lesson_survives_a_detour_at_every_step() {
    survives_detours("nebula");
}

#[test]
fn timelines_lesson_survives_a_detour_at_every_step() {
    survives_detours("timeline");
}

#[test]
fn fireteams_lesson_survives_a_detour_at_every_step() {
    survives_detours("fireteam");
}

#[test]
fn outposts_lesson_survives_a_detour_at_every_step() {
    survives_detours("outpost");
}

#[test]
fn a_model_put_down_within_the_ring_goes_to_the_lessons_own_spot() {
    let mut tried = 0;
    at_every_step("nebula", |learner| {
        let Stage::Asking(Reply::Place(piece, spot)) = learner.guide.stage() else {
            return;
        };
        // A turret can stand nowhere but on its spot.
        if learner.guide.chapter().key != "deploying" {
            return;
        }
        let view = learner.view();
        let middle = spot.on(&view).unwrap();
        for (share, is_within) in [(0.9, true), (1.1, false)] {
            let at = Point::near(middle.vec() + DVec3::X * share * Spot::radius(&view));
            let mut trying = learner.reopened();
            trying.answer(Command::Place {
                piece: Some(*piece),
                at,
            });
            let expected = if is_within { middle } else { at };
            assert_eq!(trying.view().piece(*piece).unwrap().at, Some(expected));
            assert_eq!(trying.guide.stage() != Stage::Detour, is_within);
        }
        tried += 1;
    });
    assert!(tried > 0);
}

#[test]
fn a_users_card_of_the_same_name_does_not_reach_a_lesson() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let faction = std::fs::read_to_string("units/nebula/tidewater-salvage.ron").unwrap();
    std::fs::create_dir_all(home.units()).unwrap();
    let weakened = faction.replace("hit_points: 2", "hit_points: 1");
    std::fs::write(home.units().join("mine.ron"), weakened).unwrap();

    let rulebooks = Rulebooks::open(&Library::open(&home));
    let lesson = lesson("nebula");
    let (_, game) = Guide::open(rulebooks.main(), lesson.clone(), 0, 0).unwrap();
    let pieces = game.view(Viewer::Everyone, UNIT).pieces;
    assert_eq!(pieces, Learner::at("nebula", &lesson, 0, 0).view().pieces);
    assert!(pieces.iter().any(|piece| piece.hit_points == 2));
}

#[test]
fn a_bookmark_beyond_a_chapters_end_opens_its_last_step() {
    let lesson = lesson("nebula");
    assert!(
        Learner::at("nebula", &lesson, 0, usize::MAX)
            .guide
            .is_last_step()
    );
    assert!(Guide::open(rulebook("nebula"), lesson, usize::MAX, 0).is_err());
}

#[test]
fn lengths_in_a_text_are_in_the_readers_unit() {
    let text = "Within {5}, {not a length";
    assert_eq!(with_lengths(text, UNIT), "Within 5\", {not a length");
    assert_eq!(
        with_lengths(text, LengthUnit::Centimeters),
        "Within 12.7 cm, {not a length"
    );
}

#[test]
fn the_record_keeps_each_games_place_and_a_damaged_one_is_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let bookmark = Bookmark {
        chapter: "mines".into(),
        step: 2,
    };
    Learned::update(&home, |learned| learned.stop_at("nebula", bookmark.clone())).unwrap();
    Learned::update(&home, |learned| learned.finish("outpost", "harvest")).unwrap();
    let learned = Learned::open(&home).unwrap();
    assert_eq!(learned.course("nebula").stopped, Some(bookmark));
    assert!(learned.course("outpost").done.contains("harvest"));
    assert_eq!(learned.latest.as_deref(), Some("outpost"));

    std::fs::write(home.learned(), "Learned(lessons: {").unwrap();
    assert!(Learned::open(&home).is_err());
    let kept = std::fs::read_to_string(folder.path().join("learned.damaged.ron")).unwrap();
    assert_eq!(kept, "Learned(lessons: {");
    assert_eq!(Learned::open(&home), Ok(Learned::default()));
}

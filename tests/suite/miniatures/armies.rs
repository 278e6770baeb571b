//! The figures of the cards that come with the program.

use std::collections::BTreeSet;

use parry3d::glamx::DAffine3;
use sandtable::content::Library;
use sandtable::engine::figure::{Arm, Dye, Head, Legs, Pack, Parts, Pose, Structure, Torso};
use sandtable::engine::{Figure, Player};
use sandtable::geometry::mesh::Painted;
use sandtable::geometry::{Body, DVec2, DVec3, Length};
use sandtable::library::FactionFile;
use sandtable::miniature::{Detail, in_colours, stock, stock_in};
use sandtable::render::{Canvas, Lens};
use sandtable::rules::{Rulebooks, fireteam};

/// About how many pixels tall a model is while it is played with.
const PLAY_SIZE: f64 = 45.0;

struct Shipped {
    game: usize,
    faction: String,
    name: String,
    figure: Figure,
    body: Body,
}

/// The model of every card, and every model in Fireteam's squads.
fn shipped() -> Vec<Shipped> {
    let library = Library::built_in();
    let rulebooks = Rulebooks::open(&library);
    let mut all = Vec::new();
    for (game, rulebook) in rulebooks.all().enumerate() {
        let entries = rulebook.roster().entries().iter();
        let models = entries.filter(|entry| entry.model.figure.is_model());
        all.extend(models.map(|entry| Shipped {
            game,
            faction: entry.faction.clone(),
            name: entry.label.text.clone(),
            figure: entry.model.figure,
            body: entry.model.body(),
        }));
    }
    let sources = library.sources.iter();
    for faction in sources.filter_map(|source| FactionFile::<fireteam::Card>::load(source).ok()) {
        let Some(card) = all.iter().find(|card| card.faction == faction.name) else {
            continue;
        };
        let game = card.game;
        for card in &faction.cards {
            for profile in card.troop().into_iter().flat_map(|troop| &troop.models) {
                // One profile may serve in several squads, and one stands for its squad's card.
                if all.iter().all(|known| known.figure != profile.figure) {
                    all.push(Shipped {
                        game,
                        faction: faction.name.clone(),
                        name: profile.name.clone(),
                        figure: profile.figure,
                        body: Body::round(profile.base, profile.height),
                    });
                }
            }
        }
    }
    assert!(all.len() > 150, "{}", all.len());
    all
}

/// A miniature at play size from a player's seat, turned to four sides, as one run of pixels.
fn views(miniature: &Painted) -> Vec<[u8; 4]> {
    let scale = PLAY_SIZE / Body::STANDARD.height.as_inches();
    let ahead = DVec3::new(-0.7, 0.4, -0.6).normalize();
    let lens = Lens::parallel(DVec3::Z, ahead, scale, DVec2::splat(96.0));
    let view = |quarter: u8| {
        let mut canvas = Canvas::new(lens);
        let turn = DAffine3::from_rotation_z(f64::from(quarter) * 90_f64.to_radians());
        canvas.miniature(miniature, turn, None);
        let picture = canvas.finish();
        picture.pixels().map(|pixel| pixel.0).collect::<Vec<_>>()
    };
    (0..4).flat_map(view).collect()
}

/// The pixels that a miniature covers, as bits.
fn silhouette(miniature: &Painted) -> Vec<u64> {
    let bits = |pixels: &[[u8; 4]]| {
        let covered = pixels.iter().map(|&[.., opacity]| u64::from(opacity > 0));
        covered.fold(0, |bits, bit| bits << 1 | bit)
    };
    views(miniature).chunks(64).map(bits).collect()
}

/// The share of what either silhouette covers that only one of them does.
fn difference(one: &[u64], other: &[u64]) -> f64 {
    let count = |combine: fn(u64, u64) -> u64| {
        let pairs = one.iter().zip(other);
        f64::from(
            pairs
                .map(|(&a, &b)| combine(a, b).count_ones())
                .sum::<u32>(),
        )
    };
    count(|a, b| a ^ b) / count(|a, b| a | b)
}

fn assert_fits(figure: Figure, body: Body, detail: Detail) -> Painted {
    let miniature = stock_in(detail, figure, body);
    let height = body.height.as_inches() as f32;
    let reach = 0.62 * body.shape().width().as_inches() as f32;
    for vertex in &miniature.vertices {
        let at = vertex.position;
        assert!((0.0..=height).contains(&at.z), "{figure:?} at {at}");
        assert!(at.truncate().length() < 1.001 * reach, "{figure:?} at {at}");
    }
    let (_, high) = miniature.bounds();
    assert!(high.z > 0.85 * height, "{figure:?} ends at {}", high.z);
    miniature
}

#[test]
fn at_play_size_a_tenth_of_each_silhouette_differs_from_any_other_in_its_game() {
    let cards = shipped();
    let shape = |card: &Shipped| silhouette(&stock_in(Detail::Coarse, card.figure, card.body));
    let shapes: Vec<_> = cards.iter().map(shape).collect();
    let mut alike = Vec::new();
    for (index, (card, shape)) in cards.iter().zip(&shapes).enumerate() {
        for (other, other_shape) in cards[..index].iter().zip(&shapes) {
            let difference = difference(shape, other_shape);
            if card.game == other.game && difference < 0.1 {
                alike.push(format!("{} and {}: {difference:.3}", card.name, other.name));
            }
        }
    }
    assert!(alike.is_empty(), "{alike:#?}");
}

#[test]
fn every_shipped_figure_fits_its_body_and_its_budget_of_triangles() {
    for card in shipped() {
        for (detail, budget) in [(Detail::Fine, 5500), (Detail::Coarse, 1200)] {
            let count = assert_fits(card.figure, card.body, detail).triangle_count();
            assert!(count <= budget, "{} has {count}", card.name);
        }
    }
}

#[test]
fn each_faction_wears_one_dye_of_its_own() {
    let dye = |figure| match figure {
        Figure::Building(_, dye) | Figure::Parts(Parts { dye, .. }) => Some(format!("{dye:?}")),
        _ => None,
    };
    let cards = shipped().into_iter();
    let worn: BTreeSet<_> = cards
        .filter_map(|card| Some((card.faction, dye(card.figure)?)))
        .collect();
    let factions: BTreeSet<_> = worn.iter().map(|(faction, _)| faction).collect();
    let dyes: BTreeSet<_> = worn.iter().map(|(_, dye)| dye).collect();
    assert_eq!([worn.len(), factions.len(), dyes.len()], [12; 3]);
}

#[test]
fn a_model_shows_its_side_plainly_but_mostly_wears_its_factions_colours() {
    for card in shipped()
        .iter()
        .filter(|card| card.figure.parts().is_some())
    {
        let miniature = stock_in(Detail::Coarse, card.figure, card.body);
        let [one, two] = Player::BOTH.map(|side| views(&in_colours(&miniature, Some(side))));
        let covered = one.iter().filter(|pixel| pixel[3] > 0).count();
        let sided = one.iter().zip(&two).filter(|(a, b)| a != b).count();
        let share = sided as f64 / covered as f64;
        assert!((0.15..0.5).contains(&share), "{}: {share:.2}", card.name);
    }
}

#[test]
fn a_coarse_figure_has_nearly_the_outline_of_the_fine_one() {
    for (figure, name) in Figure::MODELS {
        let [coarse, fine] = [Detail::Coarse, Detail::Fine]
            .map(|detail| silhouette(&stock_in(detail, figure, Body::STANDARD)));
        assert!(difference(&coarse, &fine) < 0.15, "{name}");
    }
}

#[test]
fn every_part_pose_and_dye_can_be_built_on_a_squat_body_and_on_a_thin_one() {
    fn nth<T: Copy>(all: &[(T, &str)], index: usize) -> T {
        all[index % all.len()].0
    }
    let bodies = [[4.0, 0.3], [0.4, 4.0]]
        .map(|sizes| sizes.map(Length::from_inches))
        .map(|[width, height]| Body::round(width, height));
    for index in 0..3 * Arm::ALL.len() {
        let parts = Parts {
            legs: nth(Legs::ALL, index),
            torso: nth(Torso::ALL, index),
            head: nth(Head::ALL, index),
            right: nth(Arm::ALL, index),
            left: nth(Arm::ALL, index / 3),
            pack: nth(Pack::ALL, index),
            dye: nth(Dye::ALL, index / 2),
            pose: nth(Pose::ALL, index / 3),
        };
        let building = Figure::Building(nth(Structure::ALL, index), parts.dye);
        for figure in [Figure::Parts(parts), building] {
            assert_fits(figure, bodies[index % 2], Detail::Coarse);
        }
    }
}

#[test]
fn a_figure_is_the_same_every_time_it_is_made() {
    let [first, second] = [(); 2].map(|()| stock(Figure::Leader, Body::STANDARD));
    assert!(first == second);
}

#[test]
fn parts_that_name_no_pose_open_and_are_written_back_without_one() {
    let stored = "(legs:Boots,torso:Vest,head:Cap,right:Rifle,left:Hand,pack:Cape,dye:Moss)";
    let parts: Parts = ron::from_str(stored).unwrap();
    assert_eq!(parts.pose, Pose::Ready);
    assert_eq!(ron::to_string(&parts).unwrap(), stored);
}

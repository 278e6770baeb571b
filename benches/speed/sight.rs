//! The sweep against rays, over random pairs of models on the shipped maps.

use std::sync::Arc;
use std::time::Duration;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use sandtable::content::{Kind, Map, MapFile, Piece};
use sandtable::geometry::sight::{Direction, Scene, Silhouette, standing_spots};
use sandtable::geometry::{Body, DVec3, Length, Model, Point};
use sandtable::rules::Rulebooks;

use crate::rays::{Rays, aim};
use crate::{median, report, spread, time};

const PAIRS: usize = 1000;

pub fn run(rulebooks: &Rulebooks) {
    let maps: Vec<Arc<Map>> = rulebooks
        .main()
        .list(Kind::Map, None)
        .iter()
        .map(|map| rulebooks.main().map(&map.name).unwrap())
        .collect();
    let (sculpted, maps): (Vec<_>, Vec<_>) = maps
        .into_iter()
        .partition(|map| !map.terrain.meshes().is_empty());
    for map in &sculpted {
        let (sweep, rays) = race(map, |_| true);
        let sweep_time = Duration::from_secs_f64(sweep);
        report(
            &format!("a query against 1,024 rays on {}", map.file.name),
            format!("{:.1} times as fast: {sweep_time:.1?}", rays / sweep),
        );
    }
    let ratio = |keep: fn(f64) -> bool| {
        let mut sweep = 0.0_f64;
        let mut rays = 0.0_f64;
        for map in &maps {
            let (by_sweep, by_rays) = race(map, keep);
            sweep += by_sweep;
            rays += by_rays;
        }
        let each = |seconds: f64| Duration::from_secs_f64(seconds / maps.len() as f64);
        format!(
            "{:.0} times as fast: {:.2?} against {:.2?}",
            rays / sweep,
            each(sweep),
            each(rays)
        )
    };
    report("a query against 1,024 rays, all pairs", ratio(|_| true));
    report("partly hidden pairs", ratio(is_partial));

    let worst = maps.iter().map(|map| worst_error(map)).fold(0.0, f64::max);
    report(
        "worst error against 100,000 rays",
        format!("{:.2} points", worst * 100.0),
    );

    let (near, anywhere): (Vec<f64>, Vec<f64>) = maps.iter().map(|map| tenfold(map)).unzip();
    let mean = |ratios: Vec<f64>| {
        format!(
            "{:.2} times the time",
            ratios.iter().sum::<f64>() / ratios.len() as f64
        )
    };
    report("ten times the terrain, the same pairs", mean(near));
    report(
        "ten times the terrain, pairs from all over it",
        mean(anywhere),
    );

    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(2)
        .build()
        .unwrap();
    let whole_table = |map: &Map, model: Model| {
        let spots =
            standing_spots(&map.terrain, Body::STANDARD, Length::from_inches(0.25)).unwrap();
        Scene::bare(&map.terrain).survey(model, Direction::Sees, model, &spots)
    };
    let times = maps.iter().flat_map(|map| {
        pairs(map)
            .into_iter()
            .take(20)
            .map(|[model, _]| pool.install(|| time(|| whole_table(map, model))))
    });
    report(
        "the whole table at 1/4\", two threads",
        spread(times.collect()),
    );
}

pub fn is_partial(visible: f64) -> bool {
    visible > 0.0 && visible < 1.0
}

pub fn pairs(map: &Map) -> Vec<[Model; 2]> {
    let spots = standing_spots(&map.terrain, Body::STANDARD, Length::from_inches(0.3)).unwrap();
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let pair = || [0, 1].map(|_| Body::STANDARD.at(*spots.choose(&mut random).unwrap()));
    std::iter::repeat_with(pair)
        .filter(|[from, to]| !from.overlaps(*to))
        .take(PAIRS)
        .collect()
}

/// Seconds for one query.
pub fn sweep(map: &Map, pairs: &[[Model; 2]]) -> f64 {
    let all = || {
        pairs
            .iter()
            .map(|&[from, to]| Scene::bare(&map.terrain).visible(from, to))
            .sum::<f64>()
    };
    median((0..9).map(|_| time(all)).collect()).as_secs_f64() / pairs.len() as f64
}

/// Seconds for one query by the sweep and by rays. The rays are aimed before the clock starts.
pub fn race(map: &Map, keep: fn(f64) -> bool) -> (f64, f64) {
    let scene = Scene::bare(&map.terrain);
    let rays = Rays::through(&map.terrain);
    let pairs: Vec<_> = pairs(map)
        .into_iter()
        .filter(|&[from, to]| keep(scene.visible(from, to)))
        .collect();
    let cast = pairs.iter().map(|&[from, to]| {
        let aimed = aim(scene.eye(from), &Silhouette::of(to, &map.terrain), 1024);
        median(
            (0..3)
                .map(|_| time(|| rays.share_arriving(&aimed)))
                .collect(),
        )
    });
    (
        sweep(map, &pairs),
        cast.sum::<Duration>().as_secs_f64() / pairs.len() as f64,
    )
}

fn worst_error(map: &Map) -> f64 {
    let scene = Scene::bare(&map.terrain);
    let rays = Rays::through(&map.terrain);
    let partial = pairs(map)
        .into_iter()
        .filter(|&[from, to]| is_partial(scene.visible(from, to)))
        .take(100);
    let error = |[from, to]: [Model; 2]| {
        let aimed = aim(scene.eye(from), &Silhouette::of(to, &map.terrain), 100_000);
        (scene.visible(from, to) - rays.share_arriving(&aimed)).abs()
    };
    partial.map(error).fold(0.0, f64::max)
}

/// How much slower sight is on ten copies of a map, five by two: for the same pairs on one of the
/// inner copies, and for pairs from anywhere, whose lines are longer.
fn tenfold(map: &Map) -> (f64, f64) {
    let (width, length) = map.file.size;
    let copies = (0..10).flat_map(|copy| {
        let east = f64::from(copy % 5) * width;
        let north = f64::from(copy / 5) * length;
        map.file.terrain.iter().map(move |piece| {
            let (x, y, z) = piece.at;
            Piece {
                at: (x + east, y + north, z),
                ..piece.clone()
            }
        })
    });
    let large = Map::new(MapFile::new(
        "Tenfold",
        (5.0 * width, 2.0 * length),
        copies.collect(),
    ))
    .unwrap();
    let inner = |model: Model| {
        model
            .body
            .at(Point::near(model.at.vec() + DVec3::X * 2.0 * width))
    };
    let same: Vec<_> = pairs(map).into_iter().map(|pair| pair.map(inner)).collect();
    let usual = sweep(map, &pairs(map));
    (
        sweep(&large, &same) / usual,
        sweep(&large, &pairs(&large)) / usual,
    )
}

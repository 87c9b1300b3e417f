//! Places for the vertices of a small graph.

use std::f32::consts::TAU;

/// A larger or denser graph is a tangle in any terminal.
const MOST_VERTICES: usize = 30;
const MOST_EDGES: usize = 70;
const ROUNDS: usize = 60;
const TRIES: u64 = 6;
/// Nearer than this, in edge lengths, two vertices would cover each other.
const LEAST_GAP: f32 = 0.55;

type Point = [f32; 2];

/// Where each vertex lies in the unit square, or `None` if the graph is too large to draw.
///
/// Distances on the page are made to match distances in the graph (stress majorization), from a
/// few seeded starts. A graph that cannot be spread out that way goes on a circle.
pub fn embed(neighbors: &[Vec<usize>]) -> Option<Vec<Point>> {
    let count = neighbors.len();
    if count > MOST_VERTICES || neighbors.iter().map(Vec::len).sum::<usize>() > 2 * MOST_EDGES {
        return None;
    }
    let hops = hops(neighbors);
    let pairs = || (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
    let stress = |places: &Vec<Point>| {
        pairs().map(|(a, b)| (gap(places[a], places[b]) / hops[a][b] - 1.0).powi(2)).sum::<f32>()
    };
    let spread = (0..TRIES)
        .map(|seed| relaxed(&hops, fastrand::Rng::with_seed(seed)))
        .filter(|places| pairs().all(|(a, b)| gap(places[a], places[b]) >= LEAST_GAP))
        .min_by(|a, b| stress(a).total_cmp(&stress(b)));
    let on_circle = |vertex: usize| {
        let (sine, cosine) = (TAU * vertex as f32 / count as f32).sin_cos();
        [sine, -cosine]
    };
    Some(fitted(spread.map_or_else(|| (0..count).map(on_circle).collect(), upright)))
}

fn gap(a: Point, b: Point) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1]).max(1e-3)
}

/// The length of the shortest path between each two vertices. Separate parts count as far
/// enough apart to lie side by side.
fn hops(neighbors: &[Vec<usize>]) -> Vec<Vec<f32>> {
    let count = neighbors.len();
    let direct = |a: usize, b: usize| {
        if neighbors[a].contains(&b) { 1.0 } else { f32::INFINITY }
    };
    let mut hops: Vec<Vec<f32>> =
        (0..count).map(|a| (0..count).map(|b| direct(a, b)).collect()).collect();
    for via in 0..count {
        for (a, b) in (0..count).flat_map(|a| (0..count).map(move |b| (a, b))) {
            hops[a][b] = hops[a][b].min(hops[a][via] + hops[via][b]);
        }
    }
    let longest =
        hops.iter().flatten().copied().filter(|hops| hops.is_finite()).fold(1.0, f32::max);
    let apart = hops.iter_mut().flatten().filter(|hops| hops.is_infinite());
    apart.for_each(|hops| *hops = 0.5 + longest / 2.0);
    hops
}

fn relaxed(hops: &[Vec<f32>], mut random: fastrand::Rng) -> Vec<Point> {
    let mut places: Vec<Point> = hops.iter().map(|_| [random.f32(), random.f32()]).collect();
    for vertex in (0..hops.len()).cycle().take(ROUNDS * hops.len()) {
        let (mut sum, mut weights) = ([0.0; 2], f32::MIN_POSITIVE);
        for other in (0..hops.len()).filter(|&other| other != vertex) {
            let (here, there, wanted) = (places[vertex], places[other], hops[vertex][other]);
            for axis in 0..2 {
                sum[axis] += (there[axis] + wanted * (here[axis] - there[axis]) / gap(here, there))
                    / (wanted * wanted);
            }
            weights += 1.0 / (wanted * wanted);
        }
        places[vertex] = sum.map(|sum| sum / weights);
    }
    places
}

/// Turned so that the first vertex lies toward the top left.
fn upright(places: Vec<Point>) -> Vec<Point> {
    let Some(first) = places.first() else {
        return places;
    };
    let center = [0, 1]
        .map(|axis| places.iter().map(|place| place[axis]).sum::<f32>() / places.len() as f32);
    let (sine, cosine) =
        (-TAU * 3.0 / 8.0 - (first[1] - center[1]).atan2(first[0] - center[0])).sin_cos();
    places.iter().map(|&[x, y]| [x * cosine - y * sine, x * sine + y * cosine]).collect()
}

fn fitted(mut places: Vec<Point>) -> Vec<Point> {
    for axis in 0..2 {
        let along = || places.iter().map(|place| place[axis]);
        let (least, most) = (along().fold(f32::MAX, f32::min), along().fold(f32::MIN, f32::max));
        for place in &mut places {
            place[axis] =
                if most - least < 0.01 { 0.5 } else { (place[axis] - least) / (most - least) };
        }
    }
    places
}

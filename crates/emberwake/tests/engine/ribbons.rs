//! A ribbon's widths, colours, edges and texture.

use emberwake::{Camera, Color, DrawList, Ribbon, Trail, TrailSettings, Transform};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::support::*;

const TWO_POINTS: [[f32; 3]; 2] = [[0.0; 3], [100.0, 0.0, 0.0]];

fn widths(ribbon: &Ribbon) -> Vec<f32> {
    ribbon.spine.iter().map(|point| (point.width * 100.0).round() / 100.0).collect()
}

#[test]
fn a_stop_or_a_width_between_two_points_still_shows() {
    for fps in RATES {
        let mut trail =
            trail("length: 2, lifetime: 1e7, gradient: ['red', 'lime', 'blue'], widthCurve: [0, 0.2, 1, 0.2, 0]");
        follow(&mut trail, fps, 10, |ticks| [100.0 * ticks, 0.0, 0.0]);
        let ribbon = ribbon(&trail);
        assert_eq!(
            (spine_xs(&ribbon), widths(&ribbon)),
            (vec![1000.0, 975.0, 950.0, 925.0, 900.0], vec![0.0, 2.0, 10.0, 2.0, 0.0])
        );
        assert_near(ribbon.spine[2].color, [0.0, 1.0, 0.0, 1.0]);
    }
}

#[test]
fn placed_stops_are_sorted_held_past_the_ends_and_mixed_without_premultiplying() {
    let stops = "gradient: [{pos: 0.75, color: '#00f0'}, {pos: 0.25, color: 'red'}], widthCurve: [1, 1, 1]";
    let colors: Vec<_> = ribbon(&fed(trail(stops), &TWO_POINTS)).spine.iter().map(|point| point.color).collect();
    let (red, clear_blue) = ([1.0, 0.0, 0.0, 1.0], [0.0, 0.0, 1.0, 0.0]);
    assert_eq!(colors, [red, red, [0.5, 0.0, 0.5, 0.5], clear_blue, clear_blue]);

    let hard = ribbon(&fed(trail("gradient: [{pos: 0.5, color: 'red'}, {pos: 0.5, color: 'blue'}]"), &TWO_POINTS));
    assert_near([0, 1, 2, 3].map(|point| hard.spine[point].color[0]), [1.0, 1.0, 0.0, 0.0]);
}

#[test]
fn a_channel_past_its_range_is_refused() {
    let gradient = Some(vec![Color([7.0, -3.0, 0.0, 1.0]).into()]);
    let refusal = Trail::new(TrailSettings { gradient, ..Default::default() }).unwrap_err().to_string();
    assert!(refusal.starts_with("gradient") && refusal.contains("outside 0 to 1"), "{refusal}");
}

#[test]
fn a_long_curve_is_followed_entry_by_entry() {
    let curve: Vec<_> = (0..101).map(|entry| (entry * 37 % 11) as f32).collect();
    assert_eq!(widths(&ribbon(&fed(trail(&format!("width: 1, widthCurve: {curve:?}")), &TWO_POINTS))), curve);
}

#[test]
fn colour_fades_along_the_ribbon_and_with_age_under_tint_and_opacity() {
    let mut trail = fed(
        trail("color: '#ff000011', tint: '#80ffff00', opacity: 0.5, widthCurve: []"),
        &[[0.0; 3], [5.0, 0.0, 0.0], [99.0, 0.0, 0.0]],
    );
    trail.update(0.25);
    assert_near(ribbon(&trail).spine[1].color, [128.0 / 255.0, 0.0, 0.0, 0.125]);

    trail.set_width(30.0).unwrap();
    trail.set_tint(Color::WHITE);
    trail.set_opacity(1.0);
    trail.set_color(Color::hex(0x00ff00)).unwrap();
    assert_eq!((widths(&ribbon(&trail)), ribbon(&trail).spine[0].color), (vec![30.0, 15.0, 0.0], [0.0, 1.0, 0.0, 0.5]));
    trail.set_gradient([Color::BLACK, Color::WHITE]).unwrap();
    assert_near(ribbon(&trail).spine[1].color, [0.5; 4]);
}

#[test]
fn start_and_end_keys_run_with_age_and_add_no_fade() {
    let mut trail = trail("length: 7, width: 99, widthEnd: 20, color: 'red', colorEnd: 'blue'");
    follow(&mut trail, 60, 30, |ticks| [10.0 * ticks, 0.0, 0.0]);
    let tail = *ribbon(&trail).spine.last().unwrap();
    assert_near([tail.width], [12.0]);
    assert_near(tail.color, [0.8, 0.8, 1.0, 1.0]);
}

#[test]
fn a_corner_has_no_mitre_and_a_hairpin_has_a_pair_for_each_segment() {
    let corner = ribbon(&fed(trail("widthCurve: [1]"), &[[0.0; 3], [100.0, 0.0, 0.0], [100.0, 20.0, 0.0]]));
    let reach = 5.0 / 2_f32.sqrt();
    assert_near(corner.vertices[2].position, [100.0 - reach, reach, 0.0]);
    assert_near(corner.vertices[3].position, [100.0 + reach, -reach, 0.0]);
    assert_eq!(corner.indices, [0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5]);

    for (degrees, vertices) in [(119_f32, 6), (121.0, 8), (180.0, 8)] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let bent = ribbon(&fed(
            trail("widthCurve: [1]"),
            &[[0.0; 3], [100.0, 0.0, 0.0], [100.0 + 50.0 * cos, 50.0 * sin, 0.0]],
        ));
        assert_eq!((bent.spine.len(), bent.vertices.len()), (3, vertices));
        if vertices == 8 {
            assert_near(bent.vertices[2].position, [100.0 - 5.0 * sin, 5.0 * cos, 0.0]);
            assert_near(bent.vertices[4].position, [100.0, 5.0, 0.0]);
        }
    }
}

#[test]
fn a_wide_trail_swung_ever_faster_stays_within_its_circle_and_its_width() {
    for (fps, keys) in RATES.into_iter().flat_map(|fps| [(fps, "width: 60"), (fps, "width: 60, smooth: true")]) {
        let mut trail = trail(keys);
        for frame in 0..4 * fps {
            let (sin, cos) = (30.0 * (frame as f32 / fps as f32).powi(2)).sin_cos();
            trail.follow([20.0 * cos, 20.0 * sin, 0.0]).unwrap();
            trail.update(1.0 / f64::from(fps));
            let farthest = ribbons(&trail)
                .into_iter()
                .flat_map(|ribbon| ribbon.vertices)
                .map(|vertex| distance(vertex.position, [0.0; 3]));
            assert!(farthest.fold(0.0, f32::max) <= if keys.contains("smooth") { 56.0 } else { 50.01 });
        }
    }
}

#[test]
fn smoothing_passes_through_the_points_rounds_an_arc_and_leaves_a_line_alone() {
    let arc: Vec<_> = (0..7_u8)
        .map(|step| (f32::from(step) * 0.7).sin_cos())
        .map(|(sin, cos)| [100.0 * cos, 100.0 * sin, 0.0])
        .collect();
    let spine = ribbon(&fed(trail("smooth: true"), &arc)).spine;
    assert!(spine.len() > 30 && spine.iter().all(|point| (distance(point.position, [0.0; 3]) - 100.0).abs() < 1.5));
    assert!(arc.iter().all(|given| spine.iter().any(|point| point.position == *given)));
    assert_eq!(ribbon(&fed(trail("smooth: true"), &[0.0, 5.0, 90.0, 99.0].map(|x| [x, 0.0, 0.0]))).spine.len(), 4);

    // The uniform curve ties a loop in the short middle segment.
    let uneven =
        ribbon(&fed(trail("smooth: true"), &[[-300.0, 300.0, 0.0], [0.0; 3], [10.0, 0.0, 0.0], [310.0, 300.0, 0.0]]));
    assert!(spine_xs(&uneven).is_sorted_by(|a, b| a > b));
}

#[test]
fn a_blade_spans_hilt_to_tip_and_narrows_towards_the_tip() {
    let mut by_hand = trail("widthCurve: [1, 0.25]");
    by_hand.add_blade([0.0; 3], [80.0, 0.0, 0.0]).unwrap();
    by_hand.add_blade([0.0; 3], [0.0, 80.0, 0.0]).unwrap();
    let mut followed = trail("widthCurve: [1, 0.25], blade: [40, 0]");
    for turn in [0.0, std::f32::consts::FRAC_PI_2] {
        followed.follow_transform(Transform::IDENTITY.turned(turn).scaled([2.0; 3])).unwrap();
        followed.update(TICK);
    }
    for trail in [by_hand, followed] {
        let places: Vec<_> =
            ribbon(&trail).vertices.iter().flat_map(|vertex| vertex.position.into_iter().take(2)).collect();
        assert_near(places.try_into().unwrap(), [0.0, 80.0, 0.0, 0.0, 80.0, 0.0, 60.0, 0.0]);
    }
}

#[test]
fn a_tiled_texture_stays_where_it_was_laid_unless_it_scrolls() {
    for (fps, scroll) in [(30, 0.0), (60, 0.0), (144, 0.0), (60, 0.7)] {
        let mut trail = trail(&format!("textureLength: 32, textureScroll: {scroll}"));
        trail.follow([0.0; 3]).unwrap();
        for frame in 1..5 * fps {
            let seconds = frame as f32 / fps as f32;
            trail.follow([333.0 * seconds, 0.0, 0.0]).unwrap();
            trail.update(1.0 / f64::from(fps));
            for vertex in ribbon(&trail).vertices {
                let drift = vertex.uv[0] + vertex.position[0] / 32.0 + scroll * seconds;
                assert_near([drift - drift.round()], [0.0]);
            }
        }
    }
    let stretched = ribbon(&fed(trail(""), &TWO_POINTS));
    assert_eq!(
        [0, 1, 2, 3].map(|vertex| stretched.vertices[vertex].uv),
        [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]]
    );
}

#[test]
fn trails_with_one_texture_and_mode_are_one_batch_and_none_joins_another() {
    let place = |index: u16| f32::from(index) * 0.4 - 200.0;
    let trails: Vec<_> = (0..1000)
        .map(|index| fed(trail("gradient: ['red'], width: 1"), &[[place(index), 0.0, 0.0], [place(index), 50.0, 0.0]]))
        .collect();
    let far_away = fed(trail("blendMode: 'add'"), &[[9000.0; 3], [9100.0; 3]]);
    let mut list = DrawList::new(&Camera::flat([640, 480]));
    trails.iter().chain([&far_away]).for_each(|trail| trail.draw(&mut list));
    let [batch] = list.batches() else { panic!("one batch") };
    let mut count = 0;
    list.for_each_triangle(batch, |emberwake::render::Triangle { corners: [a, b, c], .. }| {
        count += 1;
        assert!([a.position[1] - b.position[1], b.position[1] - c.position[1]].iter().all(|rise| rise.abs() < 50.1));
    });
    assert_eq!(count, 6000, "two triangles, and two at each end for anti-aliasing");
}

fn any_step() -> impl Strategy<Value = [f32; 3]> {
    let any = || prop_oneof![4 => -30_f32..30.0, 2 => Just(0.0), 1 => -1e-4_f32..1e-4, 1 => -1e6_f32..1e6];
    prop_oneof![
        [any(), any(), any()],
        Just([0.0; 3]),
        Just([9.0, 0.0, 0.0]),
        Just([-9.0, 0.0, 0.0]),
        Just([0.0, 0.0, -200.0])
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_path_gives_finite_vertices_half_a_width_from_the_spine(
        keys in prop::sample::subsequence(vec![
            "smooth: true", "minDistance: 0", "length: 2", "length: 70", "lifetime: 20", "lifetime: 8e7", "widthCurve: [0, 3, 1, 2]",
            "widthStart: 40", "gradient: ['red', 'blue', 'tan']", "billboard: true", "billboard: false", "textureLength: 7", "duration: 900",
        ], 0..7),
        is_3d: bool,
        calls in prop::collection::vec((0..24_u8, any_step(), 0.0..0.06), 1..60),
    ) {
        let settings = trail_settings(&keys.join(", "));
        let mut trail = if is_3d { Trail::new_3d(settings) } else { Trail::new(settings) }.unwrap();
        let (camera, mut place) = (Camera::perspective([640, 480], 1.0), [0.0; 3]);
        for (call, step, dt) in calls {
            place = [0, 1, 2].map(|axis| place[axis] + step[axis]);
            match call {
                0 => trail.release(),
                1 => trail.teleport(Transform::at(place)).unwrap(),
                2 => trail.shift_origin(step),
                3 => _ = trail.update(dt * 1e5),
                4 => trail.add_blade(step, place).unwrap(),
                5 => trail.follow_blade(place, place).unwrap(),
                6 => trail.reset(emberwake::TrailSettings { length: dt * 900.0, ..trail.settings().clone() }).unwrap(),
                7..12 => trail.add_point(place).unwrap(),
                _ => trail.follow(place).unwrap(),
            }
            trail.update(if call % 3 == 0 { 0.0 } else { dt });
            for ribbon in trail.ribbons(&camera) {
                prop_assert!(ribbon.spine.len() >= 2 && ribbon.indices.iter().all(|index| (*index as usize) < ribbon.vertices.len()));
                for vertex in &ribbon.vertices {
                    prop_assert!(vertex.position.iter().chain(&vertex.uv).chain(&vertex.color).all(|number| number.is_finite()));
                    let slack = 1e-3 + 1e-6 * (distance(vertex.position, [0.0; 3]) + vertex.width);
                    prop_assert!(ribbon.spine.iter().any(|point| (distance(point.position, vertex.position) - point.width / 2.0).abs() <= slack));
                }
            }
            let (mut list, mut finite) = (DrawList::new(&camera), true);
            trail.draw(&mut list);
            for batch in list.batches() {
                list.for_each_triangle(batch, |triangle| finite &= triangle.corners.iter().all(|corner| corner.position.iter().all(|place| place.is_finite())));
            }
            prop_assert!(finite);
        }
    }
}

#[test]
fn a_twitch_of_the_target_puts_no_barb_on_the_head() {
    for (keys, [x, y]) in ["", "smooth: true"]
        .into_iter()
        .flat_map(|keys| [[0.0, 1.0], [-0.5, 0.5], [0.2, -3.0]].map(|twitch| (keys, twitch)))
    {
        let mut trail = trail(&format!("width: 40, {keys}"));
        follow(&mut trail, 60, 20, |ticks| [5.0 * ticks, 0.0, 0.0]);
        trail.follow([100.0 + x, y, 0.0]).unwrap();
        trail.update(TICK);
        assert!(ribbon(&trail).vertices.iter().all(|vertex| vertex.position[0] < 100.3), "{keys} {x} {y}");
    }
}

#[test]
fn a_smoothed_circle_is_round_in_a_slow_game_too() {
    for fps in [20, 30, 45, 60, 144] {
        let mut trail = trail("smooth: true");
        follow(&mut trail, fps, 60, |ticks| [110.0 * (0.25 * ticks).cos(), 110.0 * (0.25 * ticks).sin(), 0.0]);
        let worst = ribbon(&trail)
            .spine
            .iter()
            .map(|point| (distance(point.position, [0.0; 3]) - 110.0).abs())
            .fold(0.0, f32::max);
        assert!(worst < 1.5, "{worst} at {fps} fps");
    }
}

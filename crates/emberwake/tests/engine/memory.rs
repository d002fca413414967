use allocation_counter::measure;
use emberwake::{Camera, DrawBuffers, Effect, Emitter, Player, Scene, gpu::Packer};

use crate::support::*;

const FOUNTAIN: &str = "minLife: 1000, maxLife: 2000, frequency: 0, angleVariation: 1, referenceSpace: 'world'";

#[test]
fn a_steady_frame_allocates_nothing() {
    let kinds = [
        "totalParticles: 50, maxParticles: 1",
        "totalParticles: 999, maxParticles: 3, depth: 50",
        "totalParticles: 700, maxParticles: 9",
        "totalParticles: 1e5, maxParticles: 60, depth: 50",
        "totalParticles: 1e5, maxParticles: 300, depth: 50",
        "totalParticles: 1e5, maxParticles: 90, minLife: 50",
        "totalParticles: 1e5, maxParticles: 1200",
        "maxParticles: 40, frequency: 900, maxLife: 300",
    ];
    for keys in kinds {
        for fps in [60.0, 144.0] {
            let mut scene = Scene::default();
            let id = scene.add(streaming(&format!("{FOUNTAIN}, {keys}")));
            scene.add(Player::new(&Effect::preset("campfire").unwrap()).unwrap().with_seed(1));
            let (mut buffers, mut packer) = (DrawBuffers::default(), Packer::default());
            let mut play = |seconds: f64| {
                for frame in 0..(seconds * fps) as u32 {
                    scene.node_mut(id).unwrap().set_position([frame as f32 % 90.0, 0.0, 0.0]);
                    scene.emitter_mut(id).unwrap().aim(f64::from(frame), 0.0).unwrap();
                    scene.update(1.0 / fps);
                    let mut list = buffers.list(&Camera::perspective([640, 480], 1.0));
                    scene.draw(&mut list);
                    pack(&mut packer, &list);
                }
            };
            play(8.0);
            assert_eq!(measure(|| play(12.0)).count_total, 0, "{keys} at {fps} fps");
        }
    }
}

#[test]
fn repeated_bursts_from_one_emitter_allocate_nothing() {
    let mut flash = emitter("totalParticles: 30, maxLife: 100");
    let mut fire = |shots| (0..shots).for_each(|_| drop((flash.burst(), flash.update(0.2), flash.update(0.2))));
    fire(5);
    assert_eq!(measure(|| fire(100)).count_total, 0);
}

/// Bytes that an instance of `template` holds after `play`, and its live count.
fn footprint(template: &Emitter, play: impl FnOnce(&mut Emitter)) -> (usize, usize) {
    let mut kept = None;
    let heap = measure(|| play(kept.insert(template.instance().with_seed(1)))).bytes_current;
    (heap as usize + size_of::<Emitter>(), kept.unwrap().count())
}

#[test]
fn a_live_particle_takes_at_most_100_bytes() {
    for (cap, batch, shortest) in [
        (50, 1, 1000),
        (400, 9, 1000),
        (1000, 12, 1000),
        (5000, 60, 1000),
        (1_000_000, 11_200, 1000),
        (100_000, 1700, 0),
    ] {
        let template =
            emitter(&format!("{FOUNTAIN}, totalParticles: {cap}, maxParticles: {batch}, minLife: {shortest}"));
        let (bytes, alive) = footprint(&template, |emitter| (emitter.stream(), drop(counts(emitter, 500))).0);
        assert!(alive > cap * 9 / 10 && bytes <= 100 * alive + 1024, "{bytes} bytes for {alive}");
        let (bytes, alive) = footprint(&template, |emitter| emitter.burst().unwrap());
        assert!(bytes <= 100 * alive + 1024, "{bytes} bytes for a burst of {alive}");
    }
}

#[test]
fn an_idle_emitter_takes_under_a_kilobyte_even_after_a_great_burst() {
    let template = emitter("totalParticles: 200000");
    assert!(footprint(&template, Emitter::stop).0 < 1024);
    let (bytes, alive) = footprint(&template, |emitter| drop((emitter.burst(), counts(emitter, 1000))));
    assert!(alive == 0 && bytes < 1024, "{bytes}");
}

#[test]
fn a_prewarmed_stream_holds_no_more_than_one_that_has_run_as_long() {
    let (prewarmed, alive) = footprint(&emitter("prewarm: 3000"), Emitter::stream);
    let (played, _) = footprint(&emitter(""), |emitter| _ = (emitter.stream(), emitter.update(3.0)));
    assert!(alive > 40 && prewarmed <= played, "{prewarmed} against {played}");
}

#[test]
fn a_small_stream_gives_back_the_memory_of_a_great_burst() {
    let (bytes, alive) = footprint(&emitter(""), |emitter| {
        emitter.stream();
        emitter.burst_of(200_000).unwrap();
        counts(emitter, 1500);
    });
    assert!(alive > 0 && bytes < 20_000, "{bytes}");
}

#[test]
fn a_steady_frame_of_trails_allocates_nothing() {
    let mut players = ["slash", "magic-arc", "exhaust-3d", "tyre-marks"]
        .map(|name| Player::new(&Effect::preset(name).unwrap()).unwrap().with_seed(1));
    let (mut buffers, mut packer) = (DrawBuffers::default(), Packer::default());
    let mut play = |frames: u16| {
        for frame in 0..frames {
            let angle = f32::from(frame % 144) / 144.0 * std::f32::consts::TAU;
            let place = emberwake::Transform::at([200.0 * angle.sin(), 90.0 * angle.cos(), 0.0]).turned(angle);
            let mut list = buffers.list(&Camera::perspective([640, 480], 1.0));
            for player in &mut players {
                if frame % 72 == 0 {
                    player.teleport(place)
                } else {
                    player.set_transform(place)
                }
                player.trails_mut().for_each(|trail| trail.set_width(9.0 + angle).unwrap());
                player.update(1.0 / 144.0);
                player.draw(&mut list);
            }
            pack(&mut packer, &list);
        }
    };
    play(1440);
    assert_eq!(measure(|| play(1440)).count_total, 0);
}

#[test]
fn an_idle_node_still_gives_back_its_memory() {
    let mut scene = Scene::default();
    let id = scene.add(emitter("totalParticles: 200000"));
    let kept = measure(|| {
        scene.emitter_mut(id).unwrap().burst().unwrap();
        (0..1200).for_each(|_| _ = scene.update(1.0 / 60.0));
    });
    assert!(kept.bytes_current < 2048, "{kept:?}");
}

use emberwake::{BlendMode, Camera, Color, Emitter, EmitterSettings, Texture};

use crate::support::*;

/// Four whole cells of 8 × 6 in each of two rows, with some to spare.
fn sheet(keys: &str) -> Result<Emitter, emberwake::Error> {
    let image = Some(Texture::from_rgba([35, 13], vec![255; 35 * 13 * 4]).unwrap());
    let mut emitter =
        Emitter::new(EmitterSettings { image, ..settings(&format!("framewidth: 8, frameheight: 6, {keys}")) })?
            .with_seed(1);
    emitter.burst()?;
    Ok(emitter)
}

fn over_life<T>(mut emitter: Emitter, read: impl Fn(emberwake::Particle) -> T) -> Vec<T> {
    std::iter::from_fn(|| (particles(&emitter).pop().map(&read), emitter.update(TICK)).0).collect()
}

#[test]
fn a_sheet_over_an_exact_life_shows_each_cell_equally_and_never_wraps() {
    for ticks in [8, 24, 48, 120] {
        let life = f64::from(ticks) * 1000.0 / 60.0;
        let cells = over_life(sheet(&format!("minLife: {life}, maxLife: {life}")).unwrap(), |particle| particle.cell);
        assert_eq!(cells, (0..ticks).map(|tick| 8 * tick / ticks).collect::<Vec<_>>());
    }
}

#[test]
fn listed_frames_play_in_order_with_repeats_at_one_cells_size() {
    let emitter = sheet("frames: [7, 7, 2], maxLife: 100").unwrap();
    let sprite = sprites(&emitter, &Camera::flat([64, 64]))[0];
    assert_eq!((sprite.cell, sprite.right, sprite.down), ([24, 6, 8, 6], [4.0, 0.0], [0.0, 3.0]));
    assert_eq!(over_life(emitter, |particle| particle.cell), [7, 7, 7, 7, 2, 2]);
}

#[test]
fn a_random_frame_is_drawn_evenly_and_kept() {
    let mut emitter = sheet("frames: [1, 5, 5, 6], randomFrame: true, totalParticles: 40000").unwrap();
    let at_birth: Vec<_> = emitter.particles().map(|particle| particle.cell).collect();
    for (cell, share) in [(1, 10_000), (5, 20_000), (6, 10_000)] {
        assert!(at_birth.iter().filter(|shown| **shown == cell).count().abs_diff(share) < 600);
    }
    emitter.update(0.9);
    assert!(emitter.particles().map(|particle| particle.cell).eq(at_birth));
}

#[test]
fn a_sheet_that_does_not_fit_is_refused_by_key() {
    let refusal = |keys| sheet(keys).unwrap_err().to_string();
    assert_eq!(refusal("frames: [0, 8]"), "frames[1] is 8, but must be a cell of the 4 × 2 sheet, from 0 to 7");
    assert_eq!(refusal("frameheight: 14"), "frameheight is 14, but must be at most the image's 13 px");
    let empty = Emitter::new(EmitterSettings { frames: Some(Vec::new()), ..Default::default() });
    assert!(empty.unwrap_err().to_string().starts_with("frames is [], but must be a non-empty list"));
}

#[test]
fn tints_over_life_go_in_32_steps_and_ignore_alpha() {
    let tints = over_life(bursting("tint: 'lime', tintOverLife: ['#f000', 'black', 'blue']"), |particle| particle.tint);
    for (tick, tint) in tints.into_iter().enumerate() {
        let along = (32 * tick / 60) as f32 / 31.0 * 2.0;
        assert_near(tint, [(1.0 - along).max(0.0), 0.0, (along - 1.0).max(0.0)]);
    }
}

#[test]
fn a_colour_that_is_not_one_is_refused() {
    let settings = EmitterSettings { tint: Color([f32::NAN, 0.0, 0.0, 1.0]), ..Default::default() };
    assert!(Emitter::new(settings).unwrap_err().to_string().starts_with("tint is"));
}

#[test]
fn a_sprites_colour_is_tint_times_fade_times_opacity() {
    let mut emitter = bursting("tint: '#ff000033'");
    emitter.set_opacity(0.5);
    emitter.update(0.5);
    assert_near([first(&emitter).alpha], [0.25]);
    assert_near(sprites(&emitter, &Camera::flat([99, 99]))[0].color, [0.25, 0.0, 0.0, 0.25]);
}

#[test]
fn a_start_scale_of_zero_grows_in_a_straight_line() {
    let scales =
        over_life(bursting("maxStartScale: 0, minEndScale: 6, maxEndScale: 6, maxLife: 50"), |particle| particle.scale);
    assert_near(scales.try_into().unwrap(), [0.0, 2.0, 4.0]);
}

#[test]
fn a_particle_at_rest_keeps_its_heading() {
    let mut thrown = bursting("angle: 1.5707963267948966, speed: 2, gravity: 0.125, followTrajectory: true");
    thrown.update(16.0 * TICK);
    let mut stopped = bursting("angle: 1, drag: 9999, followTrajectory: true");
    stopped.update(0.9);
    let unmoved = bursting("angle: 2, speed: 0, maxRotation: 1, followTrajectory: true");
    assert_near(
        [&thrown, &stopped, &unmoved].map(|emitter| first(emitter).rotation),
        [-std::f32::consts::FRAC_PI_2, -1.0, 0.0],
    );
}

#[test]
fn an_assigned_blend_mode_beats_texture_additive() {
    assert_eq!(emitter("textureAdditive: true, blendMode: 'screen'").blend_mode(), BlendMode::Screen);
    let mut emitter = emitter("textureAdditive: true");
    assert_eq!(emitter.blend_mode(), BlendMode::Additive);
    emitter.set_blend_mode(BlendMode::Normal);
    emitter.reset(emitter.settings().clone()).unwrap();
    assert_eq!(emitter.blend_mode(), BlendMode::Normal);
}

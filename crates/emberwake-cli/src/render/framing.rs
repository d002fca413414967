//! Where the camera stands, and which moment makes the best picture.

use std::convert::Infallible;

use emberwake::{Camera, DrawList, Sprite};

use super::shot::Shot;

const FIELD_OF_VIEW: f32 = std::f32::consts::FRAC_PI_3;
/// How many frames of an animation are looked at.
const SURVEYED_FRAMES: u32 = 40;
/// Fainter sprites may fall outside a fitted picture.
const FAINT: f32 = 0.04;
/// A fitted picture is at 1 px per unit if its longer side then lies between these.
const FITTED_SIDES: [f32; 2] = [320.0, 900.0];
const MOST_MAGNIFIED: f32 = 4.0;
/// The side of the picture on which an effect is surveyed. Its coordinates keep a precision of 1/32 px.
const SURVEY_SIDE: u32 = 1 << 20;

/// The origin in the middle, at 1 px per unit.
pub fn centred(size: [u32; 2], perspective: bool) -> Camera {
    if perspective { Camera::perspective(size, FIELD_OF_VIEW) } else { Camera::flat(size) }
}

/// A camera whose picture just holds the whole shot.
pub fn fitted(shot: &Shot, perspective: bool) -> Camera {
    let survey = survey_camera(shot, perspective);
    let (mut low, mut high) = ([f32::MAX; 2], [f32::MIN; 2]);
    each_sprite(shot, &survey, |_, sprite| {
        for axis in (0..2).filter(|_| sprite.color[3] > FAINT) {
            let reach = sprite.right[axis].abs() + sprite.down[axis].abs();
            low[axis] = low[axis].min(sprite.centre[axis] - reach);
            high[axis] = high[axis].max(sprite.centre[axis] + reach);
        }
    });
    let spans = [0, 1].map(|axis| high[axis] - low[axis]);
    let longest = spans[0].max(spans[1]) * 1.1;
    if !longest.is_normal() {
        return centred([FITTED_SIDES[0] as u32; 2], perspective);
    }
    let zoom = (longest.clamp(FITTED_SIDES[0], FITTED_SIDES[1]) / longest).min(MOST_MAGNIFIED);
    // The same margin all round, and no picture as thin as a ribbon. Video encoders want even sides.
    let size = spans.map(|span| ((span + longest / 11.0).max(longest * 0.4) * zoom / 2.0).ceil().max(16.0) as u32 * 2);
    let middle = SURVEY_SIDE as f32 / 2.0;
    let corner = [0, 1]
        .map(|axis| (middle + (low[axis].midpoint(high[axis]) - middle) * zoom - size[axis] as f32 / 2.0).round());
    survey.zoomed(zoom).cropped(corner, size)
}

/// The frame with the most light, spread the widest.
pub fn most_striking_frame(shot: &Shot) -> u32 {
    // For each frame: its light, and the light's first and second moments.
    let mut frames: Vec<(u32, f64, [f64; 2], f64)> = Vec::new();
    each_sprite(shot, &survey_camera(shot, false), |frame, Sprite { centre, right, down, color, .. }| {
        if frames.last().is_none_or(|last| last.0 != frame) {
            frames.push((frame, 0.0, [0.0; 2], 0.0));
        }
        let Some((_, light, first, second)) = frames.last_mut() else { return };
        let area = f64::from((right[0] * down[1] - right[1] * down[0]).abs());
        let weight = area.sqrt() * f64::from(color[3] / 16.0 + color[0] + color[1] + color[2]);
        let [x, y] = centre.map(|place| f64::from(place) - f64::from(SURVEY_SIDE / 2));
        *light += weight;
        *first = [first[0] + weight * x, first[1] + weight * y];
        *second += weight * (x * x + y * y + area / 8.0);
    });
    let scores = frames.into_iter().map(|(frame, light, [x, y], second)| (frame, light * second - x * x - y * y));
    scores.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(frame, _)| frame)
}

/// Sees all there is, with the origin in the middle. In perspective it stands well clear of the nearest particle.
fn survey_camera(shot: &Shot, perspective: bool) -> Camera {
    let mut height = 480.0_f32;
    if perspective {
        let Ok(()) = shot.play::<Infallible>(SURVEYED_FRAMES / 4, |_, frame| {
            let nearest =
                frame.emitters().flat_map(|emitter| emitter.particles()).map(|particle| -particle.position[2]);
            height = (3.0 * nearest.fold(0.0, f32::max)).max(height).min(SURVEY_SIDE as f32);
            Ok(())
        });
    }
    let side = height as u32 / 2 * 2;
    centred([side; 2], perspective).cropped([(side as f32 - SURVEY_SIDE as f32) / 2.0; 2], [SURVEY_SIDE; 2])
}

fn each_sprite(shot: &Shot, camera: &Camera, mut each: impl FnMut(u32, Sprite)) {
    let Ok(()) = shot.play::<Infallible>(SURVEYED_FRAMES, |number, frame| {
        let mut list = DrawList::new(camera);
        frame.draw(&mut list);
        // Behind a pointer, the posing kernel is compiled once for both surveys.
        let visit: &mut dyn FnMut(Sprite) = &mut |sprite| each(number, sprite);
        list.batches().iter().for_each(|batch| list.for_each_sprite(batch, &mut *visit));
        Ok(())
    });
}

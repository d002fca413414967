//! Where the camera stands, and which moment makes the best picture.

use std::convert::Infallible;

use anyhow::Result;
use emberwake::{Camera, Color, DrawList, Sprite};

use super::{canvas::Canvas, shot::Shot};
use crate::args::RendererChoice;

const FIELD_OF_VIEW: f32 = std::f32::consts::FRAC_PI_3;
/// How many frames of an animation are looked at.
const SURVEYED_FRAMES: u32 = 32;
/// What changes the background by no more than this, of 255, may fall outside a fitted picture.
const FAINT: u8 = 6;
/// On each side, as a share of the picture's longer side.
const MARGIN: f32 = 0.06;
/// A fitted picture is at 1 px per unit if its longer side then lies between these.
const FITTED_SIDES: [f32; 2] = [320.0, 900.0];
const MOST_MAGNIFIED: f32 = 2.0;
/// The side of the picture on which an effect is surveyed. Its coordinates keep a precision of 1/32 px.
const SURVEY_SIDE: u32 = 1 << 20;
const MIDDLE: f32 = SURVEY_SIDE as f32 / 2.0;

/// The origin in the middle, at 1 px per unit.
pub fn centred(size: [u32; 2], perspective: bool) -> Camera {
    if perspective { Camera::perspective(size, FIELD_OF_VIEW) } else { Camera::flat(size) }
}

/// A camera whose picture just holds all that shows of the shot against `background`.
pub fn fitted(shot: &Shot, perspective: bool, background: Color) -> Result<Camera> {
    let survey = survey_camera(shot, perspective);
    let mut sprites = Extent::NONE;
    each_sprite(shot, &survey, |_, Sprite { centre, right, down, .. }| {
        for side in [-1.0, 1.0] {
            sprites.include([0, 1].map(|axis| centre[axis] + side * (right[axis].abs() + down[axis].abs())));
        }
    });
    let Some(rough) = sprites.view(&survey) else { return Ok(centred([FITTED_SIDES[0] as u32; 2], perspective)) };

    // Much of a sprite is clear or too faint to see, so the last word goes to the pixels.
    let (mut canvas, mut lit) = (Canvas::new(RendererChoice::Cpu, rough.camera, background)?, Extent::NONE);
    let (unlit, width) = (background.premultiplied_bytes(), rough.camera.size()[0] as usize);
    let shows = |pixel: &[u8; 4]| pixel.iter().zip(unlit).any(|(channel, unlit)| channel.abs_diff(unlit) > FAINT);
    shot.play(SURVEYED_FRAMES, |_, frame| {
        for (y, row) in canvas.draw(frame)?.pixels().chunks(width).enumerate() {
            let Some(first) = row.iter().position(shows) else { continue };
            lit.include(rough.to_survey([first, y]));
            lit.include(rough.to_survey([row.iter().rposition(shows).unwrap_or(first) + 1, y + 1]));
        }
        anyhow::Ok(())
    })?;
    Ok(lit.view(&survey).unwrap_or(rough).camera)
}

/// A rectangle of the survey's picture.
struct Extent {
    low: [f32; 2],
    high: [f32; 2],
}

/// A part of the survey's picture, magnified.
struct View {
    camera: Camera,
    zoom: f32,
    corner: [f32; 2],
}

impl Extent {
    const NONE: Self = Self { low: [f32::MAX; 2], high: [f32::MIN; 2] };

    fn include(&mut self, point: [f32; 2]) {
        self.low = [0, 1].map(|axis| self.low[axis].min(point[axis]));
        self.high = [0, 1].map(|axis| self.high[axis].max(point[axis]));
    }

    fn view(&self, survey: &Camera) -> Option<View> {
        let spans = [0, 1].map(|axis| self.high[axis] - self.low[axis]);
        let longest = Some(spans[0].max(spans[1]) / (1.0 - 2.0 * MARGIN)).filter(|longest| longest.is_normal())?;
        let zoom = (longest.clamp(FITTED_SIDES[0], FITTED_SIDES[1]) / longest).min(MOST_MAGNIFIED);
        // The same margin all round, and no picture as thin as a ribbon. Video encoders want even sides.
        let sides = spans.map(|span| (span + 2.0 * MARGIN * longest).max(longest * 0.4) * zoom);
        let size = sides.map(|side| (side / 2.0).ceil().max(16.0) as u32 * 2);
        let centre = [0, 1].map(|axis| MIDDLE + (self.low[axis].midpoint(self.high[axis]) - MIDDLE) * zoom);
        let corner = [0, 1].map(|axis| (centre[axis] - size[axis] as f32 / 2.0).round());
        Some(View { camera: survey.zoomed(zoom).cropped(corner, size), zoom, corner })
    }
}

impl View {
    fn to_survey(&self, pixel: [usize; 2]) -> [f32; 2] {
        [0, 1].map(|axis| MIDDLE + (self.corner[axis] - MIDDLE + pixel[axis] as f32) / self.zoom)
    }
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
        let [x, y] = centre.map(|place| f64::from(place - MIDDLE));
        *light += weight;
        *first = [first[0] + weight * x, first[1] + weight * y];
        *second += weight * (x * x + y * y + area / 8.0);
    });
    let scores = frames
        .into_iter()
        .map(|(frame, light, [x, y], second)| (frame, (second - (x * x + y * y) / light.max(1e-9)) * light.sqrt()));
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

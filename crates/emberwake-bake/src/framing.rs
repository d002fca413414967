//! Where the camera stands, and which moment makes the best picture.

use std::convert::Infallible;

use anyhow::{Context, Result};
use emberwake::{
    Camera, DrawList, Texture,
    render::{Sprite, Stage, Triangle},
};

use crate::{Options, Viewpoint, canvas::Canvas, shot::Shot};

/// What changes the background by no more than this, of 255, may fall outside a fitted picture.
const FAINT: u8 = 6;
/// On each side, as a share of the picture's longer side.
const MARGIN: f32 = 0.06;
/// A fitted picture is at 1 px per unit if its longer side then lies between these.
const FITTED_SIDES: [f32; 2] = [320.0, 900.0];
const MOST_MAGNIFIED: f32 = 2.0;
/// Shrunk further, sprites would fall between the pixels.
const WIDEST_VIEW: f32 = 5.0 * FITTED_SIDES[1];
/// The side of the picture on which an effect is surveyed. Its coordinates keep a precision of 1/4 px.
const SURVEY_SIDE: u32 = 1 << 22;
const MIDDLE: f32 = SURVEY_SIDE as f32 / 2.0;

/// A camera whose picture just holds all that shows of the shot against its background. Without `--scale`, it takes
/// one that gives a handy size.
pub fn fitted(shot: &Shot) -> Result<Camera> {
    let (survey, Options { background, scale, renderer, .. }) = (survey_camera(shot), shot.job.options.clone());
    let (mut all, mut brightest) = (Extent::NONE, Patch::default());
    each_patch(shot, &survey, &mut |_, patch| {
        all.include_patch(patch);
        brightest = if patch.light > brightest.light { patch } else { brightest };
    });
    if all.keep_near(brightest.centre) {
        shot.warn(
            "the effect is too large to be seen whole, so only its brightest part is drawn; --size gives any view",
        );
    }
    let Some(rough) = all.view(&survey, None) else {
        shot.warn("nothing of the effect was found within two million pixels of the origin, so the picture is empty");
        return Ok(shot.job.viewpoint.centred([FITTED_SIDES[0] as u32; 2]));
    };

    // Much of a sprite is clear or too faint to see, so the last word goes to the pixels.
    let (mut canvas, mut lit) = (Canvas::new(renderer, rough.camera, background)?, Extent::NONE);
    let (unlit, width) = (background.premultiplied_bytes(), rough.camera.size()[0] as usize);
    let shows = |pixel: &[u8; 4]| pixel.iter().zip(unlit).any(|(channel, unlit)| channel.abs_diff(unlit) > FAINT);
    shot.play(shot.survey.iter().copied(), |_, frame| {
        for (y, row) in canvas.draw(frame)?.pixels().chunks(width).enumerate() {
            let Some(first) = row.iter().position(shows) else { continue };
            lit.include(rough.to_survey([first, y]));
            lit.include(rough.to_survey([row.iter().rposition(shows).unwrap_or(first) + 1, y + 1]));
        }
        anyhow::Ok(())
    })?;
    let camera = lit.view(&survey, scale).or_else(|| all.view(&survey, scale)).unwrap_or(rough).camera;
    Texture::check_size(camera.size()).context("--scale")?;
    Ok(camera)
}

/// The top-left and bottom-right corners of all that the shot's present frame draws, which may reach past the picture.
pub fn corners(frame: &Shot, camera: &Camera) -> Option<[[f32; 2]; 2]> {
    let mut all = Extent::NONE;
    patches_of(frame, camera, &mut |patch| all.include_patch(patch));
    (all.low[0] <= all.high[0]).then_some([all.low, all.high])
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

    fn include_patch(&mut self, Patch { centre, reach, .. }: Patch) {
        for side in [-1.0, 1.0] {
            self.include([0, 1].map(|axis| centre[axis] + side * reach[axis]));
        }
    }

    /// Cuts it down to the widest view that holds `point`, and returns whether it was wider.
    fn keep_near(&mut self, point: [f32; 2]) -> bool {
        let too_wide = [0, 1].map(|axis| self.high[axis] - self.low[axis] > WIDEST_VIEW);
        for axis in (0..2).filter(|axis| too_wide[*axis]) {
            self.low[axis] = (point[axis] - WIDEST_VIEW / 2.0).min(self.high[axis] - WIDEST_VIEW).max(self.low[axis]);
            self.high[axis] = self.low[axis] + WIDEST_VIEW;
        }
        too_wide.contains(&true)
    }

    fn view(&self, survey: &Camera, scale: Option<f32>) -> Option<View> {
        let spans = [0, 1].map(|axis| self.high[axis] - self.low[axis]);
        let longest = Some(spans[0].max(spans[1]) / (1.0 - 2.0 * MARGIN)).filter(|longest| longest.is_normal())?;
        let zoom = scale.unwrap_or((longest.clamp(FITTED_SIDES[0], FITTED_SIDES[1]) / longest).min(MOST_MAGNIFIED));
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
    each_patch(shot, &survey_camera(shot), &mut |frame, Patch { centre, reach, light: weight }| {
        if frames.last().is_none_or(|last| last.0 != frame) {
            frames.push((frame, 0.0, [0.0; 2], 0.0));
        }
        let Some((_, light, first, second)) = frames.last_mut() else { return };
        let [x, y] = centre.map(|place| f64::from(place - MIDDLE));
        *light += weight;
        *first = [first[0] + weight * x, first[1] + weight * y];
        *second += weight * (x * x + y * y + f64::from(reach[0]) * f64::from(reach[1]) / 8.0);
    });
    let score = |&(_, light, [x, y], second): &(u32, f64, [f64; 2], f64)| {
        (second - (x * x + y * y) / light.max(1e-9)) * light.sqrt()
    };
    frames.into_iter().max_by(|a, b| score(a).total_cmp(&score(b))).map_or(0, |(frame, ..)| frame)
}

/// Sees all there is, with the origin in the middle. In perspective it stands well clear of whatever is nearest.
pub fn survey_camera(shot: &Shot) -> Camera {
    let (viewpoint, mut height) = (shot.job.viewpoint, 480.0_f32);
    if viewpoint != Viewpoint::Flat {
        let Ok(()) = shot.play::<Infallible>(shot.survey.iter().copied().step_by(3), |_, frame| {
            height = (3.0 * frame.greatest(|point| viewpoint.nearness(point))).max(height).min(SURVEY_SIDE as f32);
            Ok(())
        });
    }
    let side = height as u32 / 2 * 2;
    viewpoint.centred([side; 2]).cropped([(side as f32 - SURVEY_SIDE as f32) / 2.0; 2], [SURVEY_SIDE; 2])
}

/// A sprite or a triangle, roughly.
#[derive(Clone, Copy, Default)]
struct Patch {
    centre: [f32; 2],
    reach: [f32; 2],
    light: f64,
}

impl Patch {
    /// `color` is premultiplied. Dark things count for a little too.
    fn new(centre: [f32; 2], reach: [f32; 2], [red, green, blue, alpha]: [f32; 4]) -> Self {
        let side = (f64::from(reach[0]) * f64::from(reach[1])).sqrt();
        Self { centre, reach, light: side * f64::from(alpha / 16.0 + red + green + blue) }
    }
}

fn each_patch(shot: &Shot, camera: &Camera, each: &mut dyn FnMut(u32, Patch)) {
    let Ok(()) = shot.play::<Infallible>(shot.survey.iter().copied(), |number, frame| {
        patches_of(frame, camera, &mut |patch| each(number, patch));
        Ok(())
    });
}

fn patches_of(frame: &Shot, camera: &Camera, each: &mut dyn FnMut(Patch)) {
    let mut list = DrawList::new(camera);
    frame.draw(&mut list);
    for stage in list.stages() {
        let (batches, spread) = match stage {
            Stage::Direct(batches) => (batches, 0.0),
            Stage::Plate(plate) => (plate.batches.clone(), plate.spread as f32),
        };
        let mut each =
            |centre, reach: [f32; 2], color| each(Patch::new(centre, reach.map(|reach| reach + spread), color));
        for batch in &list.batches()[batches] {
            list.for_each_sprite(batch, |Sprite { centre, right, down, color, .. }| {
                each(centre, [0, 1].map(|axis| right[axis].abs() + down[axis].abs()), color);
            });
            list.for_each_triangle(batch, |Triangle { corners, .. }| {
                let (mut extent, [red, green, blue, alpha]) = (Extent::NONE, corners[0].color);
                corners.iter().for_each(|corner| extent.include(corner.position));
                let centre = [0, 1].map(|axis| extent.low[axis].midpoint(extent.high[axis]));
                let reach = [0, 1].map(|axis| extent.high[axis] - centre[axis]);
                each(centre, reach, [red * alpha, green * alpha, blue * alpha, alpha]);
            });
        }
    }
}

//! What to bake, and how.

use std::{
    io::{Read, Seek, Write},
    ops::RangeInclusive,
};

use anyhow::{Context, Result, ensure};
use emberwake::{Color, Effect, LayerSettings, Texture, Time};
use emberwake_cpu::Pixmap;

use crate::{Observer, Route, Sheet, Viewpoint, canvas::Canvas, framing, gif, png, sheet, shot::Shot};

/// A night sky, on which light and smoke both show.
pub const BACKGROUND: Color = Color::hex(0x0c0e16);

/// In all the frames of an animation. It is a little more than 30 s of 4K at 60 frames a second.
const MOST_PIXELS: u64 = 1 << 34;

/// The choices of a bake. The defaults give a good picture of any effect.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// Frames a second. A GIF shows at most 50.
    pub fps: f64,
    /// The same seed gives the same particles.
    pub seed: u64,
    /// The frame to draw, or an animation's first. Left out, it is a good moment.
    pub frame: Option<u64>,
    /// The picture's size, with the origin in the middle. Left out, it fits the effect.
    pub size: Option<[u32; 2]>,
    /// Pixels to a unit. Left out it is 1, except that a fitted picture or animation takes what suits it.
    pub scale: Option<f32>,
    /// What lies behind the effect.
    pub background: Color,
    /// Left out, it suits the effect.
    pub viewpoint: Option<Viewpoint>,
    /// What draws it.
    pub renderer: Renderer,
}

impl Options {
    /// What `fps` may be.
    pub const FPS: RangeInclusive<f64> = 0.01..=10_000.0;
    /// What `scale` may be.
    pub const SCALE: RangeInclusive<f32> = 0.01..=100.0;

    fn check(&self) -> Result<()> {
        let Self { fps, size, scale, .. } = *self;
        ensure!(Self::FPS.contains(&fps), "--fps is {fps}, but must be within {:?}", Self::FPS);
        let scale = scale.unwrap_or(1.0);
        ensure!(Self::SCALE.contains(&scale), "--scale is {scale}, but must be within {:?}", Self::SCALE);
        size.map_or(Ok(()), Texture::check_size).context("--size")
    }
}

impl Default for Options {
    fn default() -> Self {
        let (background, renderer) = (BACKGROUND, Renderer::Cpu);
        Self { fps: 60.0, seed: 0, frame: None, size: None, scale: None, background, viewpoint: None, renderer }
    }
}

/// What draws a bake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Renderer {
    /// The software renderer, which needs no driver and runs no WGSL.
    Cpu,
    /// wgpu, on a device of its own.
    #[cfg(not(target_family = "wasm"))]
    Gpu,
}

/// A file that holds a whole bake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One frame.
    Png,
    /// An animation in full colour.
    Apng,
    /// An animation in 255 colours.
    Gif,
}

/// When a frame is. Multiplying a rounded frame time would miss the second's end at a rate such as 59.
pub fn time_of_frame(frame: u64, fps: f64) -> Time {
    let seconds = (frame as f64 / fps).floor();
    Time::from(1.0) * seconds as u64 + Time::from((frame as f64 - seconds * fps) / fps)
}

/// An effect that is ready to be baked.
pub struct Job<'a> {
    pub(crate) effect: Effect,
    pub(crate) route: Route,
    pub(crate) options: Options,
    pub(crate) viewpoint: Viewpoint,
    pub(crate) observer: &'a dyn Observer,
}

impl<'a> Job<'a> {
    /// The effect must have its pictures and shaders.
    pub fn new(mut effect: Effect, route: Route, options: Options, observer: &'a dyn Observer) -> Self {
        // There is no screen here for a floating layer to keep to, so it stands at the origin with the rest.
        for layer in &mut effect.layers {
            if let LayerSettings::Emitter(settings) = &mut layer.settings {
                settings.floating = false;
            }
        }
        let viewpoint = options.viewpoint.unwrap_or_else(|| Viewpoint::suiting(&effect, &route));
        viewpoint.objection_to(&effect).into_iter().for_each(|objection| observer.warn(objection.into()));
        Self { effect, route, options, viewpoint, observer }
    }

    /// Writes a picture or an animation.
    ///
    /// # Errors
    /// If an option is out of range, the effect does not play, the output is too large, writing fails, or the observer cancels.
    pub fn write(&self, format: Format, file: &mut dyn Write) -> Result<()> {
        self.options.check()?;
        let shot = match format {
            Format::Png => Shot::still(self)?,
            Format::Apng => Shot::animation(self, self.options.fps)?,
            Format::Gif => Shot::animation(self, self.options.fps.min(gif::FASTEST))?,
        };
        let mut canvas = self.canvas_for(&shot)?;
        match format {
            Format::Gif => gif::write(file, &shot, &mut canvas),
            _ => png::write(file, &shot, &mut canvas, format == Format::Apng),
        }
    }

    /// The pixels that [`Format::Png`] would hold.
    ///
    /// # Errors
    /// If an option is out of range, the effect does not play, or the picture is too large.
    pub fn still(&self) -> Result<Pixmap> {
        self.options.check()?;
        let shot = Shot::still(self)?;
        self.canvas_for(&shot)?.draw(&shot).cloned()
    }

    /// Draws, trims and packs an animation's frames. They wait in `scratch`, an empty file or buffer.
    ///
    /// # Errors
    /// As for [`write`](Self::write).
    pub fn sheet<S: Read + Write + Seek>(&self, scratch: S) -> Result<Sheet<'a, S>> {
        self.options.check()?;
        sheet::bake(&Shot::animation(self, self.options.fps)?, scratch, self.observer)
    }

    fn canvas_for(&self, shot: &Shot) -> Result<Canvas> {
        let camera = match self.options.size {
            Some(size) => self.viewpoint.centred(size).zoomed(self.options.scale.unwrap_or(1.0)),
            None => framing::fitted(shot)?,
        };
        let ([width, height], frames) = (camera.size(), shot.frames);
        ensure!(
            u64::from(width * height) * u64::from(frames) <= MOST_PIXELS,
            "{frames} frames of {width}x{height} are more than the limit of {} billion pixels; lower --fps, --size or --scale",
            MOST_PIXELS / 1_000_000_000
        );
        Canvas::new(self.options.renderer, camera, self.options.background)
    }
}

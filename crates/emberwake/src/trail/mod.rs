//! The trail: making and restyling it. Its points come in through `feeding`, and go out through `output`.

mod feeding;
mod mark;
mod output;
mod track;

use std::sync::Arc;

use feeding::Target;
use track::Track;

use crate::{
    BlendMode, Color, Error, Parameter, Setting, Stop, Time, TrailSettings, color::unit_or, ribbon::Shape, shader,
    time::Stamp,
};

/// A ribbon behind something that moves: a slash, a dash line, exhaust or a tyre mark.
///
/// Tell it where its target is with [`follow`](Self::follow) before each update, or feed it by hand with
/// [`add_point`](Self::add_point). Its points are in world coordinates.
///
/// ```
/// use emberwake::{Camera, DrawList, Trail, TrailSettings};
///
/// let mut trail = Trail::new(TrailSettings { width: 24.0, ..Default::default() })?;
/// for frame in 0..30 {
///     trail.follow([8.0 * frame as f32, 0.0, 0.0])?;
///     trail.update(1.0 / 60.0);
/// }
/// let camera = Camera::flat([640, 360]);
/// let mut list = DrawList::new(&camera);
/// trail.draw(&mut list);
///
/// assert_eq!(trail.ribbons(&camera)[0].spine[0].position, [232.0, 0.0, 0.0]);
/// # Ok::<(), emberwake::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Trail {
    shape: Arc<Shape>,
    clock: Time,
    target: Option<Target>,
    track: Track,
    phase: Phase,
    width: f32,
    tint: Color,
    opacity: f32,
    inherited: Inherited,
    blend_mode: BlendMode,
}

/// Factors from the scene, the effect or the particle that a trail belongs to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inherited {
    pub color: Color,
    pub width: f32,
    /// On every length of the settings, the width too.
    pub scale: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Unused,
    Active,
    /// Its `duration` is over, so it ignores its target until it is released.
    Spent,
    /// The same, with nothing left to show.
    SpentAndComplete,
    Complete,
}

impl Trail {
    /// A flat trail: it measures in x and y, and lies at its head's z.
    ///
    /// # Errors
    /// If a setting is outside its range, or the gradient is empty.
    pub fn new(settings: TrailSettings) -> Result<Self, Error> {
        Shape::new(settings, false).map(|shape| Self::of(Arc::new(shape)))
    }

    /// A trail through space, as melonJS's `Trail3d`. It faces as its `billboard` says, for each camera that draws it.
    /// Under a 2D camera it draws nothing, and warns once in the log.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn new_3d(settings: TrailSettings) -> Result<Self, Error> {
        Shape::new(settings, true).map(|shape| Self::of(Arc::new(shape)))
    }

    /// A new, empty trail with the same settings, which the two share. It is the cheap way to make many.
    #[must_use]
    pub fn instance(&self) -> Self {
        Self::of(self.shape.clone())
    }

    fn of(shape: Arc<Shape>) -> Self {
        Self {
            clock: Time::ZERO,
            target: None,
            track: Track::new(),
            phase: Phase::Unused,
            width: shape.full_width,
            tint: shape.settings.tint,
            opacity: shape.settings.opacity as f32,
            inherited: Inherited { color: Color::WHITE, width: 1.0, scale: 1.0 },
            blend_mode: shape.settings.blend_mode,
            shape,
        }
    }

    /// Its settings. The setters of width, tint, opacity and blend mode override them, and leave them as they are.
    pub fn settings(&self) -> &TrailSettings {
        &self.shape.settings
    }

    /// Whether it was made by [`new_3d`](Self::new_3d).
    pub fn is_3d(&self) -> bool {
        self.shape.is_3d
    }

    /// Replaces every setting, for the whole ribbon at once. Its points and its target stay.
    ///
    /// # Errors
    /// As for [`new`](Self::new). The trail then stays as it was.
    pub fn reset(&mut self, settings: TrailSettings) -> Result<(), Error> {
        let Self { shape, width, tint, opacity, blend_mode, .. } =
            Self::of(Arc::new(Shape::new(settings, self.is_3d())?));
        (self.shape, self.width, self.tint, self.opacity, self.blend_mode) = (shape, width, tint, opacity, blend_mode);
        Ok(())
    }

    /// Paints it one colour that fades to the tail. This allocates; for a change in every frame, use a white trail and
    /// [`set_tint`](Self::set_tint).
    ///
    /// # Errors
    /// If a channel is NaN, or outside 0 to 1.
    pub fn set_color(&mut self, color: Color) -> Result<(), Error> {
        self.repaint(TrailSettings { color, gradient: None, ..self.settings().clone() })
    }

    /// Paints it with colours from head to tail. This allocates.
    ///
    /// # Errors
    /// If there are none, or one lies outside 0 to 1.
    pub fn set_gradient(&mut self, stops: impl IntoIterator<Item = impl Into<Stop>>) -> Result<(), Error> {
        self.repaint(TrailSettings {
            gradient: Some(stops.into_iter().map(Into::into).collect()),
            ..self.settings().clone()
        })
    }

    fn repaint(&mut self, settings: TrailSettings) -> Result<(), Error> {
        self.shape =
            Arc::new(Shape::new(TrailSettings { color_start: None, color_end: None, ..settings }, self.is_3d())?);
        Ok(())
    }

    /// Its full width.
    pub fn width(&self) -> f32 {
        self.width
    }

    /// Sets the full width, or scales `width_start` and `width_end` so that the greater is this. It is free to change in
    /// every frame. A blade has its own width.
    ///
    /// # Errors
    /// If it is negative, not a number, or past the limit.
    pub fn set_width(&mut self, width: f32) -> Result<(), Error> {
        Setting::check_number(TrailSettings::ALL, "width", width.into())?;
        self.width = width;
        Ok(())
    }

    /// The factor on its colour.
    pub fn tint(&self) -> Color {
        self.tint
    }

    /// Multiplies its colour, with alpha ignored. It is free to change in every frame. NaN changes nothing.
    pub fn set_tint(&mut self, tint: Color) {
        self.tint = tint.sane_or(self.tint);
    }

    /// The factor on its alpha.
    pub fn opacity(&self) -> f32 {
        self.opacity
    }

    /// Fades the whole ribbon. The value is kept within 0 to 1, and NaN changes nothing.
    pub fn set_opacity(&mut self, opacity: f32) {
        self.opacity = unit_or(opacity, self.opacity);
    }

    pub(crate) fn inherit_opacity(&mut self, opacity: f32) {
        self.inherited.color.0[3] = unit_or(opacity, self.inherited.color.0[3]);
    }

    pub(crate) fn inherited(&self) -> Inherited {
        self.inherited
    }

    pub(crate) fn inherit(&mut self, inherited: Inherited) {
        (self.inherited, self.track.unit) = (inherited, inherited.scale.max(1e-6));
    }

    /// As new, but with its memory and its look, and with its clock at `clock`.
    pub(crate) fn start_afresh(&mut self, clock: Time) {
        self.track.restart(Stamp::at(clock));
        (self.clock, self.target, self.phase) = (clock, None, Phase::Unused);
    }

    pub(crate) fn share_settings_of(&mut self, other: &Self) {
        self.shape.clone_from(&other.shape);
    }

    /// The blend mode in force.
    pub fn blend_mode(&self) -> BlendMode {
        self.blend_mode
    }

    /// Changes how it mixes with what lies behind it.
    pub fn set_blend_mode(&mut self, mode: BlendMode) {
        self.blend_mode = mode;
    }

    /// Changes one of its shader's parameters. It is cheap enough for every frame.
    ///
    /// # Errors
    /// If it has no shader, or as for [`Shader::set`](crate::Shader::set).
    pub fn set_shader_parameter(&mut self, name: &str, value: impl Into<Parameter>) -> Result<(), Error> {
        shader::set_parameter(&mut Arc::make_mut(&mut self.shape).settings.shader, name, value.into())
    }

    /// Starts to fetch its newest points.
    #[inline]
    pub(crate) fn expect_use(&self) {
        self.track.expect_use();
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.phase == Phase::Unused || self.is_complete()
    }

    /// Whether it has had points, follows nothing, and has faded away. The next point clears this.
    pub fn is_complete(&self) -> bool {
        matches!(self.phase, Phase::Complete | Phase::SpentAndComplete)
    }
}

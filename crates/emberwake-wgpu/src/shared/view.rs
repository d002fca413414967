//! One camera's part of a frame, and drawing it in the game's target.

use std::{ops::Range, sync::Once};

use emberwake::{
    gpu::{Cuts, Draw},
    render::Area,
};

use super::{
    Error, Target, call::Call, data::Data, prepasses::Prepasses, scratch::Scratch, textures, upload::Uploader, wgpu,
};

/// What one camera draws. Keep one for each camera, [`prepare`](super::Renderer::prepare) it in every frame, and then
/// [`draw`](Self::draw) it in a pass of your own, or have it [`render`](Self::render) in passes of its own.
///
/// It belongs to whichever renderer prepared it last, so it outlives a lost device.
#[derive(Debug)]
pub struct View {
    pub(crate) target: Target,
    pub(crate) corner: [u32; 2],
    pub(crate) scene_depth: Option<wgpu::TextureView>,
    pub(crate) held: Option<Held>,
}

/// What a view keeps on one renderer's device.
#[derive(Debug)]
pub(crate) struct Held {
    pub renderer: u64,
    pub indices: wgpu::Buffer,
    /// The renderer's frame in which it was last prepared.
    pub prepared_in: Option<u64>,
    pub data: Data,
    pub uploader: Uploader,
    pub scratch: Scratch,
    pub size: [u32; 2],
    pub prepasses: Prepasses,
    pub calls: Vec<Call>,
    pub cuts: Cuts,
    pub stats: Stats,
}

impl Held {
    pub fn clear(&mut self) {
        self.prepasses.clear();
        self.calls.clear();
    }

    /// Each with the part of its draw that belongs to these pieces of the list.
    fn calls_of(&self, pieces: Range<usize>) -> impl Iterator<Item = (&Call, Draw)> {
        let parts = self.cuts.draws(pieces, |number| self.calls.get(number).map(|call| &call.draw));
        parts.map(|(number, part)| (&self.calls[number], part))
    }
}

const EVERY_PIECE: Range<usize> = 0..usize::MAX;

/// What a view's last prepared frame costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Draw calls on the target.
    pub draw_calls: usize,
    /// Passes off screen, for plates and the scene's depth.
    pub extra_passes: usize,
    /// Copies of the backdrop.
    pub captures: usize,
    /// The pixels in those.
    pub captured_pixels: u64,
    /// Large emitters that the GPU sorts, or sifts for the particles that cover a pixel.
    pub gpu_sorts: usize,
    /// Bytes sent to the GPU, pictures aside.
    pub uploaded_bytes: usize,
    /// Pipelines that were compiled only when it needed them. See [`compile_shaders`](super::Renderer::compile_shaders).
    pub late_pipelines: usize,
    /// Bytes of GPU memory that the view and its renderer hold.
    pub held_bytes: usize,
}

/// The textures of a [`Target`], which already hold the game's scene. Each view is of its texture's first level and layer.
#[derive(Clone, Copy, Debug)]
pub struct Attachments<'a> {
    /// With MSAA, the multisampled one.
    pub color: &'a wgpu::TextureView,
    /// With MSAA, what that resolves to.
    pub resolve: Option<&'a wgpu::TextureView>,
    /// If the target has one.
    pub depth: Option<&'a wgpu::TextureView>,
}

impl<'a> From<&'a wgpu::TextureView> for Attachments<'a> {
    fn from(color: &'a wgpu::TextureView) -> Self {
        Self { color, resolve: None, depth: None }
    }
}

impl View {
    /// For passes that draw into `target`: a colour format, or a [`Target`] with more to say.
    pub fn new(target: impl Into<Target>) -> Self {
        Self { target: target.into(), corner: [0; 2], scene_depth: None, held: None }
    }

    /// Says where the camera's viewport starts in the target, in pixels. Its size is the camera's.
    pub fn set_viewport(&mut self, corner: [u32; 2]) {
        self.corner = corner;
    }

    /// Lends it the game's depth buffer, which must be drawn by the time that the view is prepared, and have the usage
    /// `TEXTURE_BINDING`. With it, `softness` works, and what has a plate is hidden pixel by pixel instead of at one depth.
    ///
    /// It is copied when anything needs it, so it can stay attached. Call this again whenever the buffer is replaced.
    pub fn set_scene_depth(&mut self, depth_buffer: Option<&wgpu::Texture>) {
        let descriptor = wgpu::TextureViewDescriptor {
            aspect: wgpu::TextureAspect::DepthOnly,
            dimension: Some(wgpu::TextureViewDimension::D2),
            array_layer_count: Some(1),
            ..Default::default()
        };
        // Any other format is refused when the view is prepared.
        self.scene_depth = depth_buffer.map(|buffer| match buffer.format().has_depth_aspect() {
            true => buffer.create_view(&descriptor),
            false => buffer.create_view(&Default::default()),
        });
    }

    /// Whether the prepared list has distortion, or a blend mode that reads the backdrop. Those need [`render`](Self::render).
    pub fn reads_backdrop(&self) -> bool {
        self.stats().captures > 0
    }

    /// The same, for some [pieces](emberwake::DrawList::cut) of the list.
    pub fn pieces_read_backdrop(&self, pieces: Range<usize>) -> bool {
        self.reads_backdrop()
            && self.held.iter().any(|held| held.calls_of(pieces.clone()).any(|(call, _)| call.reads_backdrop()))
    }

    /// Whether the uploaded list waits for the scene's depth.
    pub fn needs_scene_depth(&self) -> bool {
        self.held.as_ref().is_some_and(|held| held.prepasses.depth.is_some())
    }

    /// What the last prepared frame costs.
    pub fn stats(&self) -> Stats {
        self.held.as_ref().map(|held| held.stats).unwrap_or_default()
    }

    /// Draws the prepared list over the viewport of `pass`, which must have the camera's size. It sets the pipeline, the
    /// index buffer, and bind groups 0 to 2.
    ///
    /// Nothing can read a target in the middle of a pass on it. So here, a blend mode that
    /// [reads the backdrop](Self::reads_backdrop) is drawn as normal and distortion is left out, with a warning in the log.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.draw_pieces(pass, EVERY_PIECE);
    }

    /// As [`draw`](Self::draw), for some [pieces](emberwake::DrawList::cut) of the list.
    pub fn draw_pieces(&self, pass: &mut wgpu::RenderPass, pieces: Range<usize>) {
        static WARNED: Once = Once::new();
        let Some(held) = self.held.as_ref().filter(|held| !held.calls.is_empty()) else { return };
        pass.set_index_buffer(held.indices.slice(..), wgpu::IndexFormat::Uint16);
        for (call, part) in held.calls_of(pieces) {
            let mut pipeline = Some(&call.pipeline);
            if call.reads_backdrop() {
                WARNED.call_once(|| {
                    log::warn!("an effect reads its backdrop, which takes `View::render` in place of `View::draw`")
                });
                pipeline = call.without_backdrop.as_ref();
            }
            pipeline.into_iter().for_each(|pipeline| call.record_part(pass, pipeline, &part));
        }
    }

    /// Draws the prepared list over what `attachments` hold, in one pass and one more for each copy of the backdrop.
    ///
    /// # Errors
    /// If they do not match the view's target or hold its viewport. Or if the list reads the backdrop, and the colour
    /// texture (with MSAA, the resolved one) lacks the usage `COPY_SRC`. Nothing is then drawn.
    pub fn render<'a>(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        attachments: impl Into<Attachments<'a>>,
    ) -> Result<(), Error> {
        self.render_pieces(encoder, attachments.into(), EVERY_PIECE, 0.0..1.0)
    }

    /// As [`render`](Self::render), for some [pieces](emberwake::DrawList::cut) of the list, in a viewport with these
    /// `depths`.
    ///
    /// # Errors
    /// As for `render`.
    pub fn render_pieces(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        attachments: Attachments,
        pieces: Range<usize>,
        depths: Range<f32>,
    ) -> Result<(), Error> {
        let Some(held) = &self.held else { return Ok(()) };
        self.check(attachments, held.size)?;
        if ![depths.start, depths.end].iter().all(|depth| (0.0..=1.0).contains(depth)) {
            return Err(Error::Attachments("the viewport's depths are outside 0 to 1"));
        }
        let mut calls = held.calls_of(pieces).peekable();
        // With MSAA a pass ends by resolving, which even a capture of the first draw needs, and so does an empty list.
        if self.target.samples > 1 && calls.peek().is_none_or(|(_, part)| part.capture.is_some()) {
            self.begin_pass(encoder, attachments);
        }
        while let Some(first) = calls.next() {
            if let Some((area, (copy, _))) = first.1.capture.zip(held.scratch.backdrop.as_ref()) {
                self.capture(encoder, attachments.resolve.unwrap_or(attachments.color).texture(), area, copy.texture());
            }
            let mut pass = self.begin_pass(encoder, attachments);
            let ([x, y], [width, height]) = (self.corner.map(|at| at as f32), held.size.map(|side| side as f32));
            pass.set_viewport(x, y, width, height, depths.start, depths.end);
            pass.set_scissor_rect(self.corner[0], self.corner[1], held.size[0], held.size[1]);
            pass.set_index_buffer(held.indices.slice(..), wgpu::IndexFormat::Uint16);
            let rest = std::iter::from_fn(|| calls.next_if(|(_, part)| part.capture.is_none()));
            for (call, part) in [first].into_iter().chain(rest) {
                call.record_part(&mut pass, &call.pipeline, &part);
            }
        }
        Ok(())
    }

    fn check(&self, Attachments { color, resolve, depth }: Attachments, size: [u32; 2]) -> Result<(), Error> {
        let (target, readable) = (self.target, resolve.unwrap_or(color).texture());
        let can_be_copied = readable.sample_count() == 1 && readable.usage().contains(wgpu::TextureUsages::COPY_SRC);
        let all = || [Some(color), resolve, depth].into_iter().flatten();
        let depth_kind = depth.map(|depth| (depth.texture().format(), depth.texture().sample_count()));
        let faults = [
            (all().any(|view| textures::size_of(view) != textures::size_of(color)), "they differ in size"),
            (
                all().any(|view| !view.texture().usage().contains(wgpu::TextureUsages::RENDER_ATTACHMENT)),
                "one lacks the usage RENDER_ATTACHMENT",
            ),
            (
                resolve.is_some_and(|view| {
                    view.texture().sample_count() > 1
                        || view.texture().format().remove_srgb_suffix() != target.format.remove_srgb_suffix()
                }),
                "the texture to resolve to has MSAA itself, or another format",
            ),
            (
                color.texture().format().remove_srgb_suffix() != target.format.remove_srgb_suffix(),
                "the colour texture has another format",
            ),
            (color.texture().sample_count() != target.samples, "the colour texture has another number of samples"),
            (resolve.is_some() && target.samples == 1, "there is a texture to resolve to, but no MSAA"),
            (
                depth_kind != target.depth.map(|(format, _)| (format, target.samples)),
                "the depth buffer is missing, extra or of another kind",
            ),
            (
                (0..2).any(|axis| self.corner[axis].saturating_add(size[axis]) > textures::size_of(color)[axis]),
                "the viewport reaches outside them",
            ),
            (
                self.reads_backdrop() && !can_be_copied,
                "an effect reads its backdrop, which takes a resolved texture with the usage COPY_SRC",
            ),
        ];
        faults.into_iter().find(|(applies, _)| *applies).map_or(Ok(()), |(_, fault)| Err(Error::Attachments(fault)))
    }

    fn capture(&self, encoder: &mut wgpu::CommandEncoder, from: &wgpu::Texture, area: Area, to: &wgpu::Texture) {
        let [x, y] = [0, 1].map(|axis| self.corner[axis].saturating_add_signed(area.corner[axis]));
        let size = wgpu::Extent3d { width: area.size[0], height: area.size[1], depth_or_array_layers: 1 };
        let source = wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: 0 }, ..from.as_image_copy() };
        encoder.copy_texture_to_texture(source, to.as_image_copy(), size);
    }

    fn begin_pass<'e>(
        &self,
        encoder: &'e mut wgpu::CommandEncoder,
        Attachments { color, resolve, depth }: Attachments,
    ) -> wgpu::RenderPass<'e> {
        fn kept<T>() -> wgpu::Operations<T> {
            wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store }
        }
        let color =
            wgpu::RenderPassColorAttachment { view: color, depth_slice: None, resolve_target: resolve, ops: kept() };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("emberwake"),
            color_attachments: &[Some(color)],
            depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(kept()),
                stencil_ops: view.texture().format().has_stencil_aspect().then(kept),
            }),
            ..Default::default()
        })
    }
}

//! What all the views of one device share.

use std::sync::atomic::{AtomicU64, Ordering};

use emberwake::{
    DrawList, Effect, Layer, Texture,
    gpu::{self, Geometry, Host, Packed, Packer, Shape},
    render::External,
};
use wgpu::{TextureUsages, util::DeviceExt};

use super::{
    Error, Stats, Target, View,
    data::Data,
    data_texture::{DataTexture, fewest_layers},
    pictures::Pictures,
    pipelines::{Pipelines, State},
    recorder::Recorder,
    sorter::Sorter,
    textures,
    view::Held,
    wgpu,
};

/// A game that makes new views in every frame has its frames counted by this.
const MOST_VIEWS_IN_A_FRAME: u32 = 256;

/// Keeps particles, pictures and pipelines on one device, for any number of [`View`]s.
///
/// After a lost device, make a new one and prepare the same views with it. Emitters and trails need nothing: it uploads
/// whatever it lacks. It frees a picture or a shader once that is dropped, and particles once they are no longer drawn.
#[derive(Debug)]
pub struct Renderer {
    /// wgpu's own handles can be equal when they come from two instances.
    id: u64,
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipelines: Pipelines,
    pictures: Pictures,
    indices: wgpu::Buffer,
    packer: Packer,
    resident: DataTexture,
    resident_id: u64,
    fewest_layers: u32,
    sorter: Option<Sorter>,
    sifts: bool,
    /// A frame ends when a view is prepared again.
    frame: u64,
    views_in_frame: u32,
    /// Whether it makes all of a target's pipelines when it first meets it, so that none compiles in mid-play.
    pub(crate) compiles_ahead: bool,
}

/// How a texture's colours stand to its alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alpha {
    /// As picture files hold them.
    Straight,
    /// Multiplied by it.
    Premultiplied,
}

impl Renderer {
    /// A renderer on the game's own device.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let pipelines = Pipelines::new(device);
        let indices = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("emberwake quads"),
            contents: bytemuck::cast_slice(&gpu::quad_indices()),
            usage: wgpu::BufferUsages::INDEX,
        });
        Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            device: device.clone(),
            queue: queue.clone(),
            pictures: Pictures::new(device, pipelines.layouts.picture.clone()),
            sorter: Sorter::new(device, &pipelines.layouts),
            // A software GPU takes longer over the sifting than over what that saves.
            sifts: device.adapter_info().device_type != wgpu::DeviceType::Cpu,
            pipelines,
            indices,
            packer: Packer::default(),
            resident: DataTexture::resident(device, Shape::LEAST),
            resident_id: 0,
            fewest_layers: fewest_layers(device),
            frame: 0,
            views_in_frame: 0,
            compiles_ahead: true,
        }
    }

    /// Says whether a compute pass sifts large emitters of tiny particles, so that only those that cover a pixel are drawn.
    /// The picture is the same either way. It is on unless the GPU is a software one, and needs compute shaders.
    pub fn set_sifting(&mut self, sifts: bool) {
        self.sifts = sifts;
    }

    /// Lets effects show one of the game's own textures, with no copy. For a sprite of an atlas, take a
    /// [`part`](Texture::part) of the result.
    ///
    /// # Errors
    /// Unless it is a plain 2D texture that can be bound and filtered.
    pub fn import(&mut self, view: &wgpu::TextureView, alpha: Alpha) -> Result<Texture, Error> {
        let texture = Texture::stand_in(textures::size_of(view), self.describe_external(view, alpha)?);
        let texture = texture.map_err(|_| Error::Import("it is too large"))?;
        self.pictures.bind(&self.device, &texture, view);
        Ok(texture)
    }

    /// Has a texture that was imported, perhaps by a renderer whose device is lost, show `view` from now on.
    ///
    /// # Errors
    /// As for [`import`](Self::import), or if the two differ in size, mipmaps or colour space.
    pub fn reimport(&mut self, texture: &Texture, view: &wgpu::TextureView) -> Result<(), Error> {
        let was_premultiplied = texture.external().is_some_and(|external| external.premultiplied);
        let external =
            self.describe_external(view, if was_premultiplied { Alpha::Premultiplied } else { Alpha::Straight })?;
        if (texture.external(), texture.whole_size()) != (Some(external), textures::size_of(view)) {
            return Err(Error::Import("it is not like the one that it replaces"));
        }
        self.pictures.bind(&self.device, texture, view);
        Ok(())
    }

    fn describe_external(&self, view: &wgpu::TextureView, alpha: Alpha) -> Result<External, Error> {
        let texture = view.texture();
        let kind = texture.format().sample_type(None, Some(self.device.features()));
        let is_plain = (texture.dimension(), texture.depth_or_array_layers(), texture.sample_count())
            == (wgpu::TextureDimension::D2, 1, 1);
        if !is_plain || kind != Some(wgpu::TextureSampleType::Float { filterable: true }) {
            return Err(Error::Import("it must be 2D, with one layer, one sample and a format that can be filtered"));
        }
        if !texture.usage().contains(TextureUsages::TEXTURE_BINDING) {
            return Err(Error::Import("it lacks the usage TEXTURE_BINDING"));
        }
        let linear = Target::from(texture.format()).holds_linear_light;
        Ok(External { premultiplied: alpha == Alpha::Premultiplied, linear, levels: texture.mip_level_count() })
    }

    /// Compiles the pipelines that the WGSL of `effect` needs in `view`, so that its first draw does not stall. They are
    /// kept for as long as the effect or any player of it is.
    ///
    /// # Errors
    /// If the driver refuses one.
    pub fn compile_shaders(&mut self, view: &View, effect: &Effect) -> Result<(), Error> {
        for Layer { settings, .. } in effect.layers.iter().filter(|layer| layer.settings.shader().is_some()) {
            let geometry = if settings.trail().is_some() { Geometry::Ribbons } else { Geometry::Particles };
            for state in State::of_batches(view.target, settings.blend_mode()) {
                self.pipelines.drawing(geometry, settings.shader(), state)?;
            }
        }
        Ok(())
    }

    /// Uploads what is new in `list`, draws its plates off screen, and leaves `view` ready to draw it.
    ///
    /// Each call builds on the last. So submit every encoder, in the order in which they were prepared, and submit this one
    /// before the same view is prepared again. A view's first call compiles the pipelines for its target.
    ///
    /// # Errors
    /// If something in the list does not fit the device, or the driver refuses a pipeline. The view then draws nothing,
    /// until it is prepared with a list that does fit.
    pub fn prepare(
        &mut self,
        view: &mut View,
        encoder: &mut wgpu::CommandEncoder,
        list: &DrawList,
    ) -> Result<(), Error> {
        self.upload(view, encoder, list, view.scene_depth.is_some())?;
        self.draw_off_screen(view, encoder)
    }

    /// The first half of [`prepare`](Self::prepare), for a game that no longer has the list when its depth buffer is
    /// drawn. Say whether the view will have been [lent that](View::set_scene_depth) by the second half.
    ///
    /// # Errors
    /// As for `prepare`.
    pub fn upload(
        &mut self,
        view: &mut View,
        encoder: &mut wgpu::CommandEncoder,
        list: &DrawList,
        has_scene_depth: bool,
    ) -> Result<(), Error> {
        let held = match view.held.take().filter(|held| held.renderer == self.id) {
            Some(held) => view.held.insert(held),
            None => view.held.insert(self.adopt(view.target)?),
        };
        held.clear();
        (held.size, held.stats) = (list.camera().size(), Stats::default());
        self.count_frame(&mut held.prepared_in);
        let scatter = self.pipelines.scatter()?;

        let depth_corner = has_scene_depth.then_some(view.corner);
        let largest_side = self.device.limits().max_texture_dimension_2d;
        // A minimised window has no size, and nothing to draw.
        if held.size.contains(&0) {
            return Ok(());
        }
        textures::check_size(&self.device, held.size)?;
        let host = Host {
            is_opaque: view.target.is_opaque,
            depth_corner,
            largest_side,
            is_multisampled: view.target.samples > 1,
            sifts: self.sifts,
            fewest_layers: self.fewest_layers,
            sorting_room: self.sorter.as_ref().map_or(0, |sorter| sorter.room),
        };
        let packed @ Packed { frame, .. } = self.packer.pack(list, host)?;
        if (frame.resident_id, frame.resident) != (self.resident_id, self.resident.shape) {
            let old = std::mem::replace(&mut self.resident, DataTexture::resident(&self.device, frame.resident));
            if std::mem::replace(&mut self.resident_id, frame.resident_id) == frame.resident_id {
                self.resident.copy_from(encoder, &old);
            }
        }
        held.data.fit(&self.device, &self.pipelines, frame, &self.resident, held.size)?;
        held.data.solos.take(&self.device, &self.pipelines.layouts.solo, packed.solos());
        if !frame.plan.draws.is_empty() || frame.runs > 0 || frame.block_texels > 0 {
            held.uploader.write((&self.device, &self.queue), encoder, packed, &held.data, &self.resident);
            self.resident.scatter(encoder, &scatter, &held.data.frame_alone, frame);
            held.stats.uploaded_bytes = (frame.texels + frame.block_texels) * size_of::<gpu::Texel>();
        } else {
            held.uploader.rest();
        }
        if let Some(sorter) = &mut self.sorter {
            sorter.sort(&self.device, encoder, &mut held.data, &frame.sorts);
            held.stats.gpu_sorts = frame.sorts.len();
        }

        let Self { device, queue, pipelines, pictures, .. } = self;
        let compiled_before = pipelines.count();
        let mut recorder =
            Recorder { device, queue, pipelines, pictures, list, plan: &frame.plan, target: view.target };
        let recorded = recorder.record(held).inspect_err(|_| held.clear());
        held.stats.late_pipelines = self.pipelines.count() - compiled_before;
        let data = [&held.data.frame.view, &self.resident.view, &held.data.depth_copy].map(textures::bytes_of);
        held.stats.held_bytes = data.iter().sum::<usize>()
            + held.scratch.bytes()
            + self.pictures.bytes()
            + self.sorter.as_ref().map_or(0, Sorter::bytes);
        recorded
    }

    /// The second half of [`prepare`](Self::prepare).
    ///
    /// # Errors
    /// If the list needs the scene's depth, and that cannot be read. The view then draws nothing.
    pub fn draw_off_screen(&mut self, view: &mut View, encoder: &mut wgpu::CommandEncoder) -> Result<(), Error> {
        let Some(held) = view.held.as_mut().filter(|held| held.renderer == self.id) else { return Ok(()) };
        held.copy_depth(&self.device, &mut self.pipelines, encoder, view.scene_depth.as_ref())
            .inspect_err(|_| held.clear())?;
        held.draw_plates(encoder);
        Ok(())
    }

    fn adopt(&mut self, target: Target) -> Result<Held, Error> {
        if self.compiles_ahead {
            self.pipelines.make_all(target)?;
        }
        let data = Data::new(&self.device, &self.pipelines, &self.resident)?;
        let (uploader, scratch, size, prepasses, calls, cuts, stats) = Default::default();
        Ok(Held {
            renderer: self.id,
            indices: self.indices.clone(),
            prepared_in: None,
            data,
            uploader,
            scratch,
            size,
            prepasses,
            calls,
            cuts,
            stats,
        })
    }

    fn count_frame(&mut self, prepared_in: &mut Option<u64>) {
        if *prepared_in == Some(self.frame) || self.views_in_frame == MOST_VIEWS_IN_A_FRAME {
            (self.frame, self.views_in_frame) = (self.frame + 1, 0);
            self.packer.begin_frame();
            self.pictures.forget_dropped();
            self.pipelines.forget_dropped();
        }
        (*prepared_in, self.views_in_frame) = (Some(self.frame), self.views_in_frame + 1);
    }
}

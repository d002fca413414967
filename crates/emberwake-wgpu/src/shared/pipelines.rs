//! Shader modules and pipelines, each made once.

use std::{
    borrow::Cow,
    pin::pin,
    task::{Context, Poll, Waker},
};

use emberwake::{
    BlendFactor, BlendMode, Blending, Shader,
    gpu::{self, Geometry, Patch, Shortcuts},
    render::Watch,
};
use rustc_hash::FxHashMap;
use wgpu::TextureFormat;

use super::{Error, Target, data_texture, layouts::Layouts, wgpu};

pub(crate) const BLUR_FORMAT: TextureFormat = TextureFormat::Rgba16Uint;
pub(crate) const DEPTH_COPY_FORMAT: TextureFormat = TextureFormat::R32Uint;

#[derive(Debug)]
pub(crate) struct Pipelines {
    device: wgpu::Device,
    pub layouts: Layouts,
    modules: FxHashMap<Module, wgpu::ShaderModule>,
    /// Or what the driver had against it.
    made: FxHashMap<Key, Result<wgpu::RenderPipeline, String>>,
    shaders: Vec<(u64, Watch)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Module {
    Scatter,
    Shortcut(Shortcuts),
    /// With the id of a user's shader.
    Drawing(Geometry, Option<u64>),
    Depth {
        multisampled: bool,
    },
    Plates,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Key {
    module: Module,
    patch: Option<Patch>,
    state: State,
}

/// The fixed-function part of a pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    target: Target,
    blending: Option<Blending>,
}

impl State {
    pub fn new(target: impl Into<Target>, blending: Option<Blending>, depth_tested: bool) -> Self {
        let target = target.into();
        let depth_tested = depth_tested || target.tests_everything;
        let depth = target
            .depth
            .map(|(format, visible)| (format, if depth_tested { visible } else { wgpu::CompareFunction::Always }));
        Self { target: Target { depth, is_opaque: false, tests_everything: false, ..target }, blending }
    }

    /// All that a batch in `mode` can be drawn with, in a view of `target`.
    pub fn of_batches(target: Target, mode: BlendMode) -> [Self; 3] {
        let blending = Some(if mode.reads_backdrop() { BlendMode::Normal } else { mode }.blending());
        [(target, false), (target, true), (target.of_plates(), false)]
            .map(|(target, tested)| Self::new(target, blending, tested))
    }
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let (modules, made, shaders) = Default::default();
        Self { device: device.clone(), layouts: Layouts::new(device), modules, made, shaders }
    }

    pub fn count(&self) -> usize {
        self.made.len()
    }

    pub fn forget_dropped(&mut self) {
        for (id, _) in self.shaders.extract_if(.., |(_, watch)| watch.is_gone()) {
            let stays = |module: &Module| !matches!(module, Module::Drawing(_, Some(own)) if *own == id);
            self.modules.retain(|module, _| stays(module));
            self.made.retain(|key, _| stays(&key.module));
        }
    }

    /// Makes every pipeline that a view of `target` can need, short of those of users' shaders.
    pub fn make_all(&mut self, target: Target) -> Result<(), Error> {
        let plates = target.of_plates();
        for state in BlendMode::ALL.iter().flat_map(|mode| State::of_batches(target, *mode)) {
            for (is_plain, is_solo) in [(true, false), (false, true), (true, true)] {
                self.shortcut(Shortcuts { is_plain, is_solo }, state)?;
            }
            self.drawing(Geometry::Particles, None, state)?;
            self.drawing(Geometry::Ribbons, None, state)?;
        }
        for tested in [false, true] {
            let state = |blending| State::new(target, blending, tested);
            for mode in BlendMode::ALL.iter().filter(|mode| **mode != BlendMode::None) {
                self.patch(
                    if mode.reads_backdrop() { Patch::Blend } else { Patch::Lay },
                    state(Some(mode.blending())),
                )?;
            }
            self.patch(Patch::Haze, state(None))?;
        }
        for (target, blending) in
            [target, plates].into_iter().flat_map(|target| [(target, gpu::WHITEN), (target, gpu::UNWHITEN)])
        {
            self.patch(Patch::White, State::new(target, Some(blending), false))?;
        }
        for (patch, target) in
            [(Patch::BlurDown, BLUR_FORMAT.into()), (Patch::BlurAcross, BLUR_FORMAT.into()), (Patch::Step, plates)]
        {
            self.patch(patch, State::new(target, None, false))?;
        }
        // WebGL 2 has no shader that reads a multisampled texture.
        self.depth(target.samples > 1 && self.device.adapter_info().backend != wgpu::Backend::Gl)?;
        self.scatter().map(drop)
    }

    pub fn scatter(&mut self) -> Result<wgpu::RenderPipeline, Error> {
        self.get(
            Key { module: Module::Scatter, patch: None, state: State::new(data_texture::FORMAT, None, false) },
            None,
        )
    }

    pub fn depth(&mut self, multisampled: bool) -> Result<wgpu::RenderPipeline, Error> {
        let state = State::new(DEPTH_COPY_FORMAT, None, false);
        self.get(Key { module: Module::Depth { multisampled }, patch: Some(Patch::Depth), state }, None)
    }

    pub fn patch(&mut self, patch: Patch, state: State) -> Result<wgpu::RenderPipeline, Error> {
        self.get(Key { module: Module::Plates, patch: Some(patch), state }, None)
    }

    pub fn shortcut(&mut self, shortcuts: Shortcuts, state: State) -> Result<wgpu::RenderPipeline, Error> {
        self.get(Key { module: Module::Shortcut(shortcuts), patch: None, state }, None)
    }

    pub fn drawing(
        &mut self,
        geometry: Geometry,
        shader: Option<&Shader>,
        state: State,
    ) -> Result<wgpu::RenderPipeline, Error> {
        self.get(Key { module: Module::Drawing(geometry, shader.map(Shader::id)), patch: None, state }, shader)
    }

    fn get(&mut self, key: Key, shader: Option<&Shader>) -> Result<wgpu::RenderPipeline, Error> {
        if let Some(made) = self.made.get(&key) {
            return made.clone().map_err(Error::Pipeline);
        }
        self.shaders.extend(shader.map(|shader| (shader.id(), shader.watch())));
        let made = unless_refused(&self.device.clone(), || self.make(key, shader));
        self.made.entry(key).or_insert(made).clone().map_err(Error::Pipeline)
    }

    fn make(
        &mut self,
        Key { module, patch, state: State { target, blending } }: Key,
        shader: Option<&Shader>,
    ) -> wgpu::RenderPipeline {
        let (device, label, layouts) = (&self.device, Some("emberwake"), &self.layouts);
        let groups: &[_] = match (module, patch) {
            (Module::Shortcut(Shortcuts { is_solo: true, .. }), _) => {
                &[Some(&layouts.drawing), Some(&layouts.picture), Some(&layouts.solo)]
            }
            (Module::Shortcut(_) | Module::Drawing(..), _) => &[Some(&layouts.drawing), Some(&layouts.picture)],
            (Module::Depth { multisampled }, _) => {
                &[Some(&layouts.frame), Some(&layouts.unfiltered[usize::from(multisampled)])]
            }
            (_, None) => &[Some(&layouts.frame)],
            (_, Some(Patch::White)) => &[Some(&layouts.drawing)],
            (_, Some(Patch::Blend | Patch::Haze)) => {
                &[Some(&layouts.drawing), Some(&layouts.plate), Some(&layouts.unfiltered[0])]
            }
            _ => &[Some(&layouts.drawing), Some(&layouts.plate)],
        };
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: groups,
            immediate_size: 0,
        });
        let is_strip = module == Module::Scatter;
        let topology =
            if is_strip { wgpu::PrimitiveTopology::TriangleStrip } else { wgpu::PrimitiveTopology::TriangleList };
        let module = self.modules.entry(module).or_insert_with(|| {
            let source: Cow<str> = match module {
                Module::Scatter => gpu::SCATTER_SHADER.into(),
                Module::Shortcut(shortcuts) => gpu::shortcut_shader(shortcuts).into(),
                Module::Drawing(geometry, _) => gpu::drawing_shader(geometry, shader).into(),
                Module::Depth { multisampled } => gpu::depth_shader(multisampled).into(),
                Module::Plates => gpu::PLATE_SHADER.into(),
            };
            device
                .create_shader_module(wgpu::ShaderModuleDescriptor { label, source: wgpu::ShaderSource::Wgsl(source) })
        });
        let linear = target.holds_linear_light;
        let fragment =
            patch.map_or(if linear { "fragment_linear" } else { "fragment" }, |patch| patch.entry_point(linear));
        let color = wgpu::ColorTargetState {
            blend: blending.map(|blending| blend_state(blending, target)),
            ..target.format.into()
        };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("vertex"),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(color)],
            }),
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth_stencil: target.depth.map(|(format, compare)| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(false),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: target.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

/// A driver may refuse a user's shader, or a target's format. Outside a scope, that would be a panic.
pub(crate) fn unless_refused<T>(device: &wgpu::Device, make: impl FnOnce() -> T) -> Result<T, String> {
    let scopes =
        [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal].map(|filter| device.push_error_scope(filter));
    let mut made = Ok(make());
    for scope in scopes.into_iter().rev() {
        // Only a browser's own WebGPU answers later, and it reports to its console.
        if let Poll::Ready(Some(refusal)) = pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
            made = Err(refusal.to_string());
        }
    }
    made
}

fn blend_state(Blending { color, mut alpha, subtracts }: Blending, target: Target) -> wgpu::BlendState {
    // A float target does not clamp, and alpha above 1 would spoil whatever reads it.
    if target.is_hdr() && alpha == [BlendFactor::One; 2] {
        alpha = BlendMode::Normal.blending().alpha;
    }
    let component = |factors: [BlendFactor; 2], operation| {
        let [src_factor, dst_factor] = factors.map(|factor| match factor {
            BlendFactor::Zero => wgpu::BlendFactor::Zero,
            BlendFactor::One => wgpu::BlendFactor::One,
            BlendFactor::OneMinusSource => wgpu::BlendFactor::OneMinusSrc,
            BlendFactor::OneMinusSourceAlpha => wgpu::BlendFactor::OneMinusSrcAlpha,
            BlendFactor::Backdrop => wgpu::BlendFactor::Dst,
            BlendFactor::OneMinusBackdrop => wgpu::BlendFactor::OneMinusDst,
            BlendFactor::OneMinusBackdropAlpha => wgpu::BlendFactor::OneMinusDstAlpha,
        });
        wgpu::BlendComponent { src_factor, dst_factor, operation }
    };
    let operation = if subtracts { wgpu::BlendOperation::ReverseSubtract } else { wgpu::BlendOperation::Add };
    wgpu::BlendState { color: component(color, operation), alpha: component(alpha, wgpu::BlendOperation::Add) }
}

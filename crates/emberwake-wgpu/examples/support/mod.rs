//! The part of the examples that any wgpu game has already: a window, a surface and a frame loop.

use std::{
    error::Error,
    sync::Arc,
    time::{Duration, Instant},
};

use emberwake::{Camera, DrawBuffers, DrawList};
use emberwake_wgpu::{Renderer, Target, View, wgpu};
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop},
    window::{Window, WindowId},
};

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

pub trait Game {
    fn update(&mut self, dt: Duration, mouse: &Mouse) -> Outcome;

    fn camera(&self, size: [u32; 2]) -> Camera {
        Camera::flat(size)
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>);
}

#[derive(Default)]
pub struct Mouse {
    /// From the middle of the window, while it is inside.
    pub position: Option<[f32; 3]>,
    pub is_pressed: bool,
}

/// Runs until the window is closed, or for so many frames.
pub fn run(game: impl Game, frames: Option<String>) -> Outcome {
    let (frames_left, last_frame) = (frames.map_or(Ok(u64::MAX), |frames| frames.parse())?, Instant::now());
    let (mouse, buffers) = Default::default();
    let mut app = App { game, frames_left, last_frame, mouse, buffers, screen: None, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}

struct App<G> {
    game: G,
    frames_left: u64,
    last_frame: Instant,
    mouse: Mouse,
    buffers: DrawBuffers,
    screen: Option<Screen>,
    outcome: Outcome,
}

struct Screen {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
    view: View,
}

impl Screen {
    fn open(event_loop: &ActiveEventLoop) -> Outcome<Self> {
        let window = Arc::new(event_loop.create_window(Window::default_attributes().with_title("emberwake"))?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = instance.create_surface(window.clone())?;
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;

        let [width, height] = <[u32; 2]>::from(window.inner_size()).map(|side| side.max(1));
        let mut config =
            surface.get_default_config(&adapter, width, height).ok_or("the GPU cannot draw to the window")?;
        // Effects are tuned for blending in sRGB, which takes a format that does no conversion.
        let plain = config.format.remove_srgb_suffix();
        if surface.get_capabilities(&adapter).formats.contains(&plain) {
            config.format = plain;
        }
        // Distortion and some blend modes copy what lies behind them.
        config.usage |= surface.get_capabilities(&adapter).usages & wgpu::TextureUsages::COPY_SRC;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        surface.configure(&device, &config);
        let (renderer, view) = (Renderer::new(&device, &queue), View::new(Target::from(config.format).opaque()));
        Ok(Self { renderer, view, window, surface, config, device, queue })
    }
}

impl<G: Game> App<G> {
    fn frame(&mut self) -> Outcome {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        screen.window.request_redraw();
        let before = std::mem::replace(&mut self.last_frame, Instant::now());
        self.game.update(self.last_frame - before, &self.mouse)?;

        let (wgpu::CurrentSurfaceTexture::Success(frame) | wgpu::CurrentSurfaceTexture::Suboptimal(frame)) =
            screen.surface.get_current_texture()
        else {
            screen.surface.configure(&screen.device, &screen.config);
            return Ok(());
        };
        let mut list = self.buffers.list(&self.game.camera([screen.config.width, screen.config.height]));
        self.game.draw(&mut list);

        let mut encoder = screen.device.create_command_encoder(&Default::default());
        screen.renderer.prepare(&mut screen.view, &mut encoder, &list)?;
        let target = frame.texture.create_view(&Default::default());
        let night = wgpu::Color { r: 0.05, g: 0.055, b: 0.09, a: 1.0 };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(night), store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        screen.view.render(&mut encoder, &target)?;
        screen.queue.submit([encoder.finish()]);
        screen.queue.present(frame);
        self.frames_left = self.frames_left.saturating_sub(1);
        Ok(())
    }
}

impl<G: Game> ApplicationHandler for App<G> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.outcome = Screen::open(event_loop).map(|screen| self.screen = Some(screen));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(Screen { surface, config, device, .. }) = &mut self.screen else { return };
        match event {
            WindowEvent::CloseRequested => self.frames_left = 0,
            WindowEvent::Resized(size) => {
                (config.width, config.height) = (size.width.max(1), size.height.max(1));
                surface.configure(device, config);
            }
            WindowEvent::MouseInput { state, .. } => self.mouse.is_pressed = state.is_pressed(),
            WindowEvent::CursorLeft { .. } => self.mouse.position = None,
            WindowEvent::CursorMoved { position, .. } => {
                let middle = [config.width, config.height].map(|side| side as f32 / 2.0);
                self.mouse.position = Some([position.x as f32 - middle[0], position.y as f32 - middle[1], 0.0]);
            }
            WindowEvent::RedrawRequested => self.outcome = self.frame(),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.frames_left == 0 || self.outcome.is_err() {
            event_loop.exit();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the display does.
        self.screen = None;
    }
}

//! The part of the examples that any wgpu game has already: a window, a surface and a frame loop.

use std::{
    error::Error,
    sync::Arc,
    time::{Duration, Instant},
};

use emberwake_wgpu::wgpu;
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop},
    window::{Window, WindowId},
};

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

pub trait Program {
    fn update(&mut self, dt: Duration, mouse: &Mouse) -> Outcome;

    /// Records a frame that fills `output`.
    fn draw(&mut self, screen: &Screen, encoder: &mut wgpu::CommandEncoder, output: &wgpu::TextureView) -> Outcome;
}

#[derive(Default)]
pub struct Mouse {
    /// From the middle of the window, while it is inside.
    pub position: Option<[f32; 3]>,
    pub is_pressed: bool,
}

/// Runs what `start` makes until the window is closed, or for so many frames.
pub fn run<P: Program>(start: impl FnOnce(&Screen) -> Outcome<P>, frames: Option<String>) -> Outcome {
    let (frames_left, last_frame) = (frames.map_or(Ok(u64::MAX), |frames| frames.parse())?, Instant::now());
    let mut app =
        App { start: Some(start), running: None, frames_left, last_frame, mouse: Mouse::default(), outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}

pub struct Screen {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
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
        Ok(Self { window, surface, config, device, queue })
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    pub fn size(&self) -> [u32; 2] {
        [self.config.width, self.config.height]
    }
}

struct App<S, P> {
    start: Option<S>,
    running: Option<(P, Screen)>,
    frames_left: u64,
    last_frame: Instant,
    mouse: Mouse,
    outcome: Outcome,
}

impl<S, P: Program> App<S, P> {
    fn frame(&mut self) -> Outcome {
        let Some((program, screen)) = &mut self.running else { return Ok(()) };
        screen.window.request_redraw();
        let before = std::mem::replace(&mut self.last_frame, Instant::now());
        program.update(self.last_frame - before, &self.mouse)?;

        let (wgpu::CurrentSurfaceTexture::Success(frame) | wgpu::CurrentSurfaceTexture::Suboptimal(frame)) =
            screen.surface.get_current_texture()
        else {
            screen.surface.configure(&screen.device, &screen.config);
            return Ok(());
        };
        let mut encoder = screen.device.create_command_encoder(&Default::default());
        program.draw(screen, &mut encoder, &frame.texture.create_view(&Default::default()))?;
        screen.queue.submit([encoder.finish()]);
        screen.queue.present(frame);
        self.frames_left = self.frames_left.saturating_sub(1);
        Ok(())
    }
}

impl<S: FnOnce(&Screen) -> Outcome<P>, P: Program> ApplicationHandler for App<S, P> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(start) = self.start.take() else { return };
        let running = Screen::open(event_loop).and_then(|screen| Ok((start(&screen)?, screen)));
        self.outcome = running.map(|running| self.running = Some(running));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((_, Screen { surface, config, device, .. })) = &mut self.running else { return };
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
        self.running = None;
    }
}

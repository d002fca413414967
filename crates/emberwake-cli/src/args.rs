//! The command line.

use std::{
    fmt::Display,
    ops::RangeInclusive,
    path::{Path, PathBuf},
    str::FromStr,
};

use clap::{Args, CommandFactory, Parser, ValueEnum, ValueHint, error::ErrorKind};
use emberwake::{Color, Mode, Value};
use emberwake_bake::{BACKGROUND, Options, Renderer, Viewpoint};

use crate::examples;

/// Edits, renders, dumps and checks particle effects
#[derive(Debug, Parser)]
#[command(name = "emberwake", version, after_help = examples::ALL)]
pub enum Command {
    /// Draws an effect as a picture, an animation or a sprite sheet
    #[command(after_help = examples::RENDER)]
    Render(RenderArgs),
    /// Prints the particles and ribbons of chosen frames, a line of JSON for each frame
    #[command(after_help = examples::DUMP)]
    Dump(DumpArgs),
    /// Validates effects, and warns of any that will show nothing or not what was meant
    #[command(after_help = examples::CHECK)]
    Check {
        /// Effect files, or names of presets
        #[arg(required = true, value_name = "EFFECT")]
        effects: Vec<PathBuf>,
    },
    /// Opens the editor
    #[cfg(feature = "editor")]
    #[command(after_help = examples::EDIT)]
    Edit {
        /// An effect file, the name of a preset, or a new NAME.fx.json [default: the gallery of presets]
        file: Option<PathBuf>,
    },
    /// Lists the built-in effects
    #[command(after_help = examples::PRESETS)]
    Presets,
    /// Prints the JSON Schema of effect files, with which a text editor completes and checks them
    #[command(after_help = examples::SCHEMA)]
    Schema,
    /// Prints a script that completes this command in a shell
    #[command(after_help = examples::COMPLETIONS)]
    Completions {
        /// The shell that is to run it
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

impl Command {
    /// Reads the command line, or exits with 2.
    pub fn read() -> Self {
        let command = Self::parse();
        if let Self::Render(args) = &command
            && let Some(conflict) = args.conflict()
        {
            let mut usage = Self::command();
            usage.build();
            let render = usage.find_subcommand_mut("render").expect("render is a subcommand");
            render.error(ErrorKind::ArgumentConflict, conflict).exit();
        }
        command
    }
}

#[derive(Debug, Args)]
pub struct RenderArgs {
    /// The file to write: .png for one frame, .gif or .apng for an animation
    #[arg(short, long, value_name = "OUT", value_hint = ValueHint::FilePath, value_parser = output)]
    pub output: Output,
    /// Bakes the animation into a sprite sheet, NAME.png, with its atlas, NAME.json. OUT is either of them
    #[arg(long)]
    pub sheet: bool,
    /// The frame to draw, or an animation's first [default: a good moment]
    #[arg(long, value_name = "N")]
    pub frame: Option<u64>,
    /// The picture's size, with the origin in the middle [default: fits the effect]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
    /// Pixels per unit [default: 1, except that a fitted picture or animation takes what suits it]
    #[arg(long, value_name = "N", value_parser = within(Options::SCALE))]
    pub scale: Option<f32>,
    /// Any CSS colour, `transparent` too [default: #0c0e16, or transparent for a sheet]
    #[arg(long, value_name = "COLOUR")]
    background: Option<Color>,
    /// Looks down on the effect by so many degrees, in perspective [default: 20 if something lies on the ground]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = within(-90.0_f32..=90.0))]
    pub tilt: Option<f32>,
    /// What draws it. The software renderer needs no driver
    #[arg(long, value_enum, ignore_case = true, default_value_t = RendererChoice::Cpu)]
    pub renderer: RendererChoice,
    #[command(flatten)]
    pub play: PlayArgs,
}

impl RenderArgs {
    pub fn options(&self) -> Options {
        let Self { frame, size, scale, play: PlayArgs { fps, seed, .. }, .. } = *self;
        let viewpoint = match (self.play.camera, self.tilt) {
            (None, None) => None,
            (Some(CameraChoice::Flat), _) => Some(Viewpoint::Flat),
            (_, tilt) => Some(Viewpoint::Perspective { tilt: tilt.unwrap_or(0.0) }),
        };
        let background = self.background.unwrap_or(if self.sheet { Color::TRANSPARENT } else { BACKGROUND });
        let renderer = match self.renderer {
            RendererChoice::Cpu => Renderer::Cpu,
            RendererChoice::Gpu => Renderer::Gpu,
        };
        Options { fps, seed, frame, size, scale, background, viewpoint, renderer }
    }

    fn conflict(&self) -> Option<&'static str> {
        match (self.output.format, self.sheet) {
            (Format::Gif | Format::Apng, true) => Some("with --sheet, the name of OUT must end in .png or .json"),
            (Format::Atlas, false) => Some("OUT may end in .json only with --sheet; else use .png, .gif or .apng"),
            _ if self.tilt.is_some() && self.play.camera == Some(CameraChoice::Flat) => {
                Some("--tilt needs a perspective camera; leave out --camera 2d")
            }
            _ => None,
        }
    }
}

#[derive(Debug, Args)]
pub struct DumpArgs {
    /// The frames to print, such as 1,30. Frame N is the state after N updates
    #[arg(long, value_name = "N,N…", value_delimiter = ',', required = true, value_parser = |text: &str| text.trim().parse::<u64>())]
    pub frames: Vec<u64>,
    #[command(flatten)]
    pub play: PlayArgs,
}

/// How an effect is played.
#[derive(Debug, Args)]
pub struct PlayArgs {
    /// An effect file, or the name of a preset
    pub effect: PathBuf,
    /// Frames a second. A GIF shows at most 50
    #[arg(long, default_value_t = 60.0, value_parser = within(Options::FPS))]
    pub fps: f64,
    /// The same seed gives the same particles
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    #[command(flatten)]
    pub overrides: Overrides,
    /// Moves the effect along a JSON list of [ms, x, y, z]; two keys at one time are a teleport
    #[arg(long, value_name = "FILE")]
    pub path: Option<PathBuf>,
    /// A flat or a perspective camera [default: suits the effect]
    #[arg(long, value_enum, ignore_case = true)]
    pub camera: Option<CameraChoice>,
}

/// What replaces the file's own choices.
#[derive(Debug, Default, Args)]
pub struct Overrides {
    /// Streams or bursts, whatever the file says
    #[arg(long, value_name = "stream|burst", value_parser = |name: &str| Mode::named(name).ok_or("it must be stream or burst"))]
    pub emit: Option<Mode>,
    /// A picture file or a built-in picture, whatever the file says
    #[arg(long, value_name = "NAME")]
    pub image: Option<String>,
    /// Gives one of the effect's parameters a number, a list such as [1,2] or a colour. It may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = assignment)]
    pub parameters: Vec<(String, Value)>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum CameraChoice {
    #[value(name = "2d")]
    Flat,
    #[value(name = "3d")]
    Perspective,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum RendererChoice {
    Cpu,
    Gpu,
}

#[derive(Clone, Debug)]
pub struct Output {
    pub path: PathBuf,
    pub format: Format,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Png,
    Apng,
    Gif,
    Atlas,
}

fn output(text: &str) -> Result<Output, &'static str> {
    let format = match Path::new(text).extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("png") => Format::Png,
        Some("apng") => Format::Apng,
        Some("gif") => Format::Gif,
        Some("json") => Format::Atlas,
        _ => return Err("its name must end in .png, .gif or .apng, or with --sheet in .png or .json"),
    };
    Ok(Output { path: text.into(), format })
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |digits: &str| digits.trim().parse().ok().filter(|side| *side > 0);
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("it must be a width and a height in pixels, such as 640x360")
}

fn within<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Display + Clone,
{
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("it must be a number from {} to {}", range.start(), range.end()))
    }
}

/// A colour needs no quotes.
fn assignment(text: &str) -> Result<(String, Value), &'static str> {
    let (name, value) = text.split_once('=').ok_or("it must be a name, = and a value, such as intensity=0.5")?;
    Ok((name.trim().into(), Value::from_json5(value).unwrap_or_else(|_| value.into())))
}

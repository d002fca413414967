//! The atlas: TexturePacker's "JSON (Array)", in the one shape that melonJS, Phaser and Pixi all read.
//!
//! melonJS takes only an array of frames. Pixi knows an array's frames by their indices, whatever they are called, so
//! they are called by their indices, and `animations` then means the same to all.

use std::{
    fs::File,
    io::{Read, Write},
    path::Path,
};

use anyhow::Result;
use emberwake::Time;
use serde_json::{Value, json};

use super::rect::Rect;

/// melonJS chooses its parser by finding "texturepacker" in this.
const APP: &str = "emberwake, in the format of texturepacker";
/// `meta` is written first, so `APP` lies within this many bytes however the file has been indented since.
const HEAD_BYTES: u64 = 256;

pub struct Atlas {
    pub size: [u32; 2],
    pub scale: f32,
    pub frame_time: Time,
    pub loops: bool,
    /// An untrimmed frame, and the effect's origin, on the camera's picture.
    pub source: Rect,
    pub origin: [f32; 2],
    pub frames: Vec<Frame>,
}

pub struct Frame {
    /// On the camera's picture.
    pub rect: Rect,
    /// On the sheet.
    pub corner: [u32; 2],
}

impl Atlas {
    /// A line for each frame, which keeps a long atlas out of memory and easy to read.
    pub fn write(&self, file: &mut dyn Write, image: &str) -> Result<()> {
        let meta = json!({
            "app": APP,
            "version": env!("CARGO_PKG_VERSION"),
            "image": image,
            "format": "RGBA8888",
            "size": size(self.size),
            "scale": self.scale.to_string(),
            "frameRate": rounded(1.0 / self.frame_time.as_seconds()),
            "loop": self.loops,
        });
        let names: Vec<_> = (0..self.frames.len()).map(|index| index.to_string()).collect();
        write!(file, "{{\n\"meta\": {meta},\n\"animations\": {},\n\"frames\": [", json!({"effect": names}))?;
        for (index, (frame, name)) in self.frames.iter().zip(&names).enumerate() {
            write!(file, "{}\n{}", if index == 0 { "" } else { "," }, self.entry(frame, name))?;
        }
        Ok(writeln!(file, "\n]\n}}")?)
    }

    fn entry(&self, frame: &Frame, name: &str) -> Value {
        let Rect { corner, size: source_size } = self.source;
        let [x, y] =
            [0, 1].map(|axis| (f64::from(self.origin[axis]) - f64::from(corner[axis])) / f64::from(source_size[axis]));
        json!({
            "filename": name,
            "frame": rect(frame.corner, frame.rect.size),
            "rotated": false,
            "trimmed": frame.rect != self.source,
            "spriteSourceSize": rect([0, 1].map(|axis| frame.rect.corner[axis] - corner[axis]), frame.rect.size),
            "sourceSize": size(source_size),
            // melonJS reads the first, Pixi the second, and Phaser either.
            "pivot": {"x": x, "y": y},
            "anchor": {"x": x, "y": y},
            "duration": rounded(self.frame_time.as_seconds() * 1000.0),
        })
    }
}

/// Whether the file is the atlas of an earlier bake.
pub fn is_atlas(path: &Path) -> bool {
    let mut head = Vec::new();
    let is_read =
        path.is_file() && File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head)).is_ok();
    is_read && String::from_utf8_lossy(&head).contains(APP)
}

fn rect([x, y]: [u32; 2], [width, height]: [u32; 2]) -> Value {
    json!({"x": x, "y": y, "w": width, "h": height})
}

fn size([width, height]: [u32; 2]) -> Value {
    json!({"w": width, "h": height})
}

fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4
}

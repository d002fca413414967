//! The sheet's pictures. They wait in a scratch file until all their sizes are known, so each is drawn only once and memory holds
//! no more than one.

use std::{
    collections::HashMap,
    io::{Read, Seek, SeekFrom, Write},
};

use anyhow::{Context, Result};

use super::{
    limit,
    matte::Cutout,
    packing::{self, Packing},
    straight,
};
use crate::{Observer, observer::Progress};

const BYTES_PER_PIXEL: usize = 4;

pub struct Cells<S> {
    file: S,
    /// Where each begins in the file, and then where the last ends, in pixels.
    starts: Vec<u64>,
    /// With their padding.
    pub sizes: Vec<[u32; 2]>,
    by_fingerprint: HashMap<u64, usize>,
}

impl<S: Read + Write + Seek> Cells<S> {
    pub fn new(scratch: S) -> Self {
        Self { file: scratch, starts: vec![0], sizes: Vec::new(), by_fingerprint: HashMap::new() }
    }

    /// Returns the number of its cell, which it shares with any cutout of the same pixels.
    pub fn add(&mut self, cutout: &Cutout) -> Result<usize> {
        let next = self.sizes.len();
        let cell = *self.by_fingerprint.entry(cutout.fingerprint()).or_insert(next);
        if cell == next {
            let size = straight::padded_size(cutout.rect.size);
            let end = self.starts[cell] + packing::area(size);
            limit::check_side(end.isqrt() as u32)?;
            self.file.write_all(straight::padded(cutout).as_flattened()).context("cannot set a frame aside on disk")?;
            self.starts.push(end);
            self.sizes.push(size);
        }
        Ok(cell)
    }

    pub fn write_png(&mut self, file: &mut dyn Write, packing: &Packing, observer: &dyn Observer) -> Result<()> {
        let [width, height] = packing.size;
        let mut encoder = png::Encoder::new(file, width, height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(1 << 16)?;
        let (mut progress, mut row) =
            (Progress::new(observer, height, "rows"), vec![0; width as usize * BYTES_PER_PIXEL]);
        for shelf in &packing.shelves {
            for y in 0..self.sizes[shelf[0]][1] {
                row.fill(0);
                for &cell in shelf {
                    self.read_row(cell, y, &mut row[packing.corners[cell][0] as usize * BYTES_PER_PIXEL..])?;
                }
                stream.write_all(&row)?;
                progress.step()?;
            }
        }
        stream.finish()?;
        Ok(writer.finish()?)
    }

    /// Fills the start of `bytes`, if the cell reaches down to `y`.
    fn read_row(&mut self, cell: usize, y: u32, bytes: &mut [u8]) -> Result<()> {
        let [width, height] = self.sizes[cell];
        if y < height {
            self.file
                .seek(SeekFrom::Start((self.starts[cell] + packing::area([width, y])) * BYTES_PER_PIXEL as u64))?;
            self.file.read_exact(&mut bytes[..width as usize * BYTES_PER_PIXEL])?;
        }
        Ok(())
    }
}

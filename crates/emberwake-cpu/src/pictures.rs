//! The textures that have been prepared for the rasteriser.

use emberwake::{Batch, Filter, render::Watch};
use rustc_hash::FxHashMap;

use crate::texels::Texels;

#[derive(Debug, Default)]
pub(crate) struct Pictures {
    prepared: Vec<Prepared>,
    /// By texture id.
    places: FxHashMap<u64, u32>,
}

#[derive(Debug)]
struct Prepared {
    id: u64,
    watch: Watch,
    /// One, until mipmaps are asked for.
    levels: Vec<Texels>,
}

/// One level of one picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    picture: u32,
    pub level: u8,
    pub filter: Filter,
}

impl Pictures {
    pub fn forget_dropped(&mut self) {
        let before = self.prepared.len();
        self.prepared.retain(|picture| !picture.watch.is_gone());
        if self.prepared.len() < before {
            self.places.clear();
            self.places.extend(self.prepared.iter().map(|picture| picture.id).zip(0..));
        }
    }

    /// The first level of the batch's picture.
    pub fn prepare(&mut self, Batch { texture, filter, .. }: &Batch) -> Source {
        let picture = *self.places.entry(texture.id()).or_insert_with(|| {
            let levels = vec![Texels::new(texture.whole_size(), texture.pixels())];
            self.prepared.push(Prepared { id: texture.id(), watch: texture.watch(), levels });
            self.prepared.len() as u32 - 1
        });
        if *filter == Filter::Mipmap {
            let levels = &mut self.prepared[picture as usize].levels;
            levels.extend(texture.mipmaps().skip(levels.len()).map(|(size, pixels)| Texels::new(size, pixels)));
        }
        Source { picture, level: 0, filter: *filter }
    }

    #[inline(always)]
    pub fn texels(&self, source: Source) -> &Texels {
        &self.prepared[source.picture as usize].levels[usize::from(source.level)]
    }
}

impl Source {
    /// The level for a cell that is drawn with so many of its texels to a pixel.
    #[inline(always)]
    pub fn suiting(self, [_, _, width, height]: [u16; 4], texels_per_pixel: impl FnOnce() -> f32) -> Self {
        match self.filter {
            Filter::Mipmap => {
                Self { level: emberwake::render::mipmap_level([width, height], texels_per_pixel()) as u8, ..self }
            }
            _ => self,
        }
    }

    /// One side of a cell at this level, in 256ths of a texel: its start, its length, and then the centres of the first
    /// and last texels that lie wholly inside it, counted from the centre of the picture's first.
    #[inline(always)]
    pub fn side(self, first: u16, length: u16) -> [f32; 4] {
        let (first, length, level) = (u32::from(first), u32::from(length), self.level);
        let (least, most) = ((first + (1 << level) - 1) >> level, ((first + length) >> level) - 1);
        [(first << 8) >> level, (length << 8) >> level, least << 8, most << 8].map(|place| place as i32 as f32)
    }
}

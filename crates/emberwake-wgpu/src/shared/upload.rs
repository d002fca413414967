//! Getting a frame's texels to the GPU.
//!
//! A large frame's go from the emitters' pages straight into mapped memory that is used again. That saves the second copy
//! that `Queue::write_texture` takes, but mapping has a fixed cost that a small frame does not repay.

use std::ops::Range;

use emberwake::gpu::{Block, MOST_SOLOS, Packed, Solo, Texel, WIDTH};
use wgpu::util::StagingBelt;

use super::{
    belt,
    data::Data,
    data_texture::{DataTexture, ROW_BYTES},
    patience::Patience,
    wgpu,
};

/// Half a megabyte.
const MOST_QUEUED_ROWS: u32 = (1 << 19) / ROW_BYTES;
/// Each buffer that is mapped has its cost, so one holds all of a frame, up to 24 MB.
const MOST_CHUNK_ROWS: u32 = 1024;

/// The memory through which one view's textures are filled.
#[derive(Debug, Default)]
pub(crate) struct Uploader {
    belt: Option<Belt>,
    patience: Patience,
    gathered: Vec<Texel>,
    /// The first row and the number of each block, sorted.
    blocks: Vec<(u32, usize)>,
}

#[derive(Debug)]
struct Belt {
    chunks: StagingBelt,
    chunk_rows: u32,
    /// The most that a frame has sent.
    rows: u32,
}

impl Uploader {
    /// Fills the frame texture from its start, the buffer of solos, and the frame's blocks of the resident texture.
    pub fn write(
        &mut self,
        (device, queue): (&wgpu::Device, &wgpu::Queue),
        encoder: &mut wgpu::CommandEncoder,
        packed: Packed,
        data: &Data,
        resident: &DataTexture,
    ) {
        let frame_rows = (packed.frame.texels as u32).div_ceil(WIDTH);
        let block_rows: u32 = packed.blocks().map(|block| block.rows.len() as u32).sum();
        // Blocks must keep their turn with the encoder's other work on the resident texture.
        let is_mapped = frame_rows > MOST_QUEUED_ROWS || block_rows > 0;
        let rows = if is_mapped { frame_rows + block_rows } else { 0 };
        self.give_up_belt_if_due(rows);
        if !is_mapped {
            if !data.solos.values.is_empty() {
                queue.write_buffer(&data.solos.buffer, 0, bytemuck::cast_slice(&data.solos.values));
            }
            self.gathered.clear();
            packed.pieces().for_each(|piece| self.gathered.extend_from_slice(piece));
            self.gathered.resize((frame_rows * WIDTH) as usize, Texel::default());
            return data.frame.write_ahead(queue, &self.gathered);
        }

        // A lost device cannot map, and outside a scope that would be a panic.
        let _scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
        self.belt.take_if(|belt| belt.chunk_rows < rows.min(MOST_CHUNK_ROWS));
        let belt = self.belt.get_or_insert_with(|| Belt::new(device, rows));
        belt.rows = belt.rows.max(rows);
        belt::open(&mut belt.chunks);
        let mut loader = Loader { belt: &mut belt.chunks, encoder };
        let end_to_end =
            packed.pieces().scan(0, |end, piece| Some((std::mem::replace(end, *end + piece.len()), piece)));
        let loaded = loader
            .load_uniforms(&data.solos.buffer, bytemuck::cast_slice(&data.solos.values))
            .and_then(|()| loader.load(&data.frame, 0..frame_rows, end_to_end))
            .and_then(|()| loader.load_blocks(resident, packed, &mut self.blocks));
        // Asking a lost device for the buffers back would fail in the host's `submit`.
        if loaded.is_some() {
            belt::close(&mut belt.chunks, encoder);
        }
    }

    /// For a list that uploads nothing.
    pub fn rest(&mut self) {
        self.give_up_belt_if_due(0);
    }

    fn give_up_belt_if_due(&mut self, rows: u32) {
        if self.patience.has_run_out(self.belt.as_ref().is_some_and(|belt| belt.rows > 4 * rows)) {
            self.belt = None;
        }
    }
}

impl Belt {
    fn new(device: &wgpu::Device, rows: u32) -> Self {
        let chunk_rows = (rows + rows / 2).min(MOST_CHUNK_ROWS);
        let bytes = u64::from(chunk_rows * ROW_BYTES) + size_of::<[Solo; MOST_SOLOS]>() as u64;
        Self { chunks: StagingBelt::new(device.clone(), bytes), chunk_rows, rows }
    }
}

/// Its methods give `None` if the device is lost.
struct Loader<'l> {
    belt: &'l mut StagingBelt,
    encoder: &'l mut wgpu::CommandEncoder,
}

impl Loader<'_> {
    /// What any GPU can copy to a texture from.
    const ALIGNMENT: wgpu::BufferSize = wgpu::BufferSize::new(256).unwrap();

    fn load_uniforms(&mut self, buffer: &wgpu::Buffer, bytes: &[u8]) -> Option<()> {
        let Some(size) = wgpu::BufferSize::new(bytes.len() as u64) else { return Some(()) };
        let slice = self.belt.allocate(size, Self::ALIGNMENT);
        belt::mapped(&slice)?.copy_from_slice(bytes);
        self.encoder.copy_buffer_to_buffer(slice.buffer(), slice.offset(), buffer, 0, size.get());
        Some(())
    }

    /// Neighbours share a copy, which costs more than the unused ends of their rows do.
    fn load_blocks(&mut self, texture: &DataTexture, packed: Packed, order: &mut Vec<(u32, usize)>) -> Option<()> {
        order.clear();
        order.extend(packed.blocks().map(|block| block.rows.start).zip(0..));
        order.sort_unstable();
        order.chunk_by(|(_, before), (top, _)| packed.block(*before).rows.end == *top).try_for_each(|run| {
            let Block { rows, texels } = packed.block(run[run.len() - 1].1);
            let end = rows.start + (texels.len() as u32).div_ceil(WIDTH);
            let pieces = run.iter().map(|&(top, number)| ((top * WIDTH) as usize, packed.block(number).texels));
            self.load(texture, run[0].0..end, pieces)
        })
    }

    /// `pieces` are in order, each with the place in the texture of its first texel.
    fn load<'p>(
        &mut self,
        texture: &DataTexture,
        rows: Range<u32>,
        pieces: impl Iterator<Item = (usize, &'p [Texel])>,
    ) -> Option<()> {
        let mut pieces = pieces.peekable();
        for top in rows.clone().step_by(MOST_CHUNK_ROWS as usize) {
            let part = top..rows.end.min(top + MOST_CHUNK_ROWS);
            let [start, end] = [part.start, part.end].map(|row| (row * WIDTH) as usize);
            let slice = self.belt.allocate(wgpu::BufferSize::new(bytes(end - start) as u64)?, Self::ALIGNMENT);
            let mut mapped = belt::mapped(&slice)?;
            while let Some((place, piece)) = pieces.peek_mut().filter(|(place, _)| *place < end) {
                let (fitting, left_over) = piece.split_at(piece.len().min(end - *place));
                let room = bytes(*place - start)..bytes(*place - start + fitting.len());
                mapped.slice(room).copy_from_slice(bytemuck::cast_slice(fitting));
                (*place, *piece) = (*place + fitting.len(), left_over);
                pieces.next_if(|_| left_over.is_empty());
            }
            drop(mapped);
            texture.fill_rows(self.encoder, part, slice.buffer(), slice.offset());
        }
        Some(())
    }
}

fn bytes(texels: usize) -> usize {
    texels * size_of::<Texel>()
}

//! Getting a frame's texels to the GPU.
//!
//! A large frame's go from the emitters' pages straight into mapped memory that is used again. That saves the second copy
//! that `Queue::write_texture` takes, but mapping has a fixed cost that a small frame does not repay.

use std::ops::Range;

use emberwake::gpu::{LAYER_ROWS, MOST_SOLOS, Packed, Solo, Texel, WIDTH};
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

/// The memory through which one view's textures are filled.
#[derive(Debug, Default)]
pub(crate) struct Uploader {
    /// With the rows that it was made for.
    belt: Option<(StagingBelt, u32)>,
    patience: Patience,
    gathered: Vec<Texel>,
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
        let block_rows: u32 = packed.blocks().map(|(rows, _)| rows.len() as u32).sum();
        // Blocks must keep their turn with the encoder's other work on the resident texture.
        let is_mapped = frame_rows > MOST_QUEUED_ROWS || block_rows > 0;
        let rows = if is_mapped { frame_rows + block_rows } else { 0 };
        let Some(belt) = self.belt_for(device, rows) else {
            if !data.solos.values.is_empty() {
                queue.write_buffer(&data.solos.buffer, 0, bytemuck::cast_slice(&data.solos.values));
            }
            self.gathered.clear();
            packed.pieces().for_each(|piece| self.gathered.extend_from_slice(piece));
            self.gathered.resize((frame_rows * WIDTH) as usize, Texel::default());
            return data.frame.write_ahead(queue, &self.gathered);
        };

        // A lost device cannot map, and outside a scope that would be a panic.
        let _scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
        belt::open(belt);
        let mut loader = Loader { belt, encoder };
        let loaded = loader
            .load_uniforms(&data.solos.buffer, bytemuck::cast_slice(&data.solos.values))
            .and_then(|()| loader.load(&data.frame, 0..frame_rows, packed.pieces()))
            .and_then(|()| packed.blocks().try_for_each(|(rows, texels)| loader.load(resident, rows, [texels])));
        // Asking a lost device for the buffers back would fail in the host's `submit`.
        if loaded.is_some() {
            belt::close(belt, encoder);
        }
    }

    /// For a list that uploads nothing.
    pub fn rest(&mut self) {
        self.give_up_belt_if_due(0);
    }

    /// `None` for no rows.
    fn belt_for(&mut self, device: &wgpu::Device, rows: u32) -> Option<&mut StagingBelt> {
        self.give_up_belt_if_due(rows);
        let rows = Some(rows).filter(|rows| *rows > 0)?.next_power_of_two();
        // Each buffer that is mapped has its cost, so one should hold all that a frame or a layer does.
        let chunk_rows = rows.min(LAYER_ROWS);
        self.belt.take_if(|(_, held)| *held < chunk_rows);
        let chunk = u64::from(chunk_rows * ROW_BYTES) + size_of::<[Solo; MOST_SOLOS]>() as u64;
        let (belt, held) = self.belt.get_or_insert_with(|| (StagingBelt::new(device.clone(), chunk), 0));
        *held = rows.max(*held);
        Some(belt)
    }

    fn give_up_belt_if_due(&mut self, rows: u32) {
        if self.patience.has_run_out(self.belt.as_ref().is_some_and(|(_, held)| *held > 4 * rows)) {
            self.belt = None;
        }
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

    fn load<'p>(
        &mut self,
        texture: &DataTexture,
        rows: Range<u32>,
        pieces: impl IntoIterator<Item = &'p [Texel]>,
    ) -> Option<()> {
        let (mut pieces, mut piece) = (pieces.into_iter().map(bytemuck::cast_slice::<_, u8>), &[][..]);
        for top in rows.clone().step_by(LAYER_ROWS as usize) {
            let height = (rows.end - top).min(LAYER_ROWS);
            let slice = self.belt.allocate(wgpu::BufferSize::new((height * ROW_BYTES).into())?, Self::ALIGNMENT);
            let mut mapped = belt::mapped(&slice)?;
            let mut room = mapped.slice(..);
            while !room.is_empty() {
                let Some(next) = Some(piece).filter(|piece| !piece.is_empty()).or_else(|| pieces.next()) else { break };
                let (fitting, left_over) = next.split_at(next.len().min(room.len()));
                let (mut filled, rest) = room.split_at(fitting.len());
                filled.copy_from_slice(fitting);
                (room, piece) = (rest, left_over);
            }
            drop(mapped);
            texture.fill_rows(self.encoder, top..top + height, slice.buffer(), slice.offset());
        }
        Some(())
    }
}

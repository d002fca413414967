//! Getting a frame's texels to the GPU.
//!
//! A large frame's go from the emitters' pages straight into mapped memory that is used again. That saves the second copy
//! that `Queue::write_texture` takes, but mapping has a fixed cost that a small frame does not repay.

use emberwake::gpu::{LAYER_ROWS, MOST_SOLOS, Packed, Solo, Texel, WIDTH};
use wgpu::util::StagingBelt;

use super::{
    belt,
    data_texture::{DataTexture, ROW_BYTES, extent, layout},
    solos::Solos,
    wgpu,
};

/// Half a megabyte.
const MOST_QUEUED_ROWS: u32 = (1 << 19) / ROW_BYTES;

/// The frame texture, and the memory through which it is filled.
#[derive(Debug)]
pub(crate) struct FrameTexture {
    pub data: DataTexture,
    belt: StagingBelt,
    gathered: Vec<Texel>,
}

impl FrameTexture {
    pub fn new(device: &wgpu::Device, rows: u32) -> Self {
        let chunk = u64::from(rows.min(LAYER_ROWS) * ROW_BYTES) + size_of::<[Solo; MOST_SOLOS]>() as u64;
        Self {
            data: DataTexture::frame(device, rows),
            belt: StagingBelt::new(device.clone(), chunk),
            gathered: Vec::new(),
        }
    }

    /// Fills it from its start, and the buffer of `solos` too.
    pub fn write(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        packed: Packed,
        solos: &Solos,
    ) {
        let rows = (packed.frame.texels as u32).div_ceil(WIDTH);
        if rows > MOST_QUEUED_ROWS {
            return self.write_mapped(device, encoder, rows, packed, solos);
        }
        if !solos.values.is_empty() {
            queue.write_buffer(&solos.buffer, 0, bytemuck::cast_slice(&solos.values));
        }
        self.gathered.clear();
        packed.pieces().for_each(|piece| self.gathered.extend_from_slice(piece));
        self.gathered.resize((rows * WIDTH) as usize, Texel::default());
        queue.write_texture(self.data.layer(0), bytemuck::cast_slice(&self.gathered), layout(0), extent(rows));
    }

    fn write_mapped(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        rows: u32,
        packed: Packed,
        solos: &Solos,
    ) {
        // A lost device cannot map, and outside a scope that would be a panic.
        let _scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
        belt::open(&mut self.belt);
        let (mut pieces, mut piece) = (packed.pieces().map(bytemuck::cast_slice::<_, u8>), &[][..]);
        // They share the first layer's memory, since each buffer that is mapped has its cost.
        let mut uniforms: &[u8] = bytemuck::cast_slice(&solos.values);
        for layer in 0..rows.div_ceil(LAYER_ROWS) {
            let height = (rows - layer * LAYER_ROWS).min(LAYER_ROWS);
            let ahead = uniforms.len() as u64;
            let size = wgpu::BufferSize::new(ahead + u64::from(height * ROW_BYTES)).unwrap_or(wgpu::BufferSize::MIN);
            let slice = self.belt.allocate(size, const { wgpu::BufferSize::new(256).unwrap() });
            let Some(mut mapped) = belt::mapped(&slice) else {
                // The device is lost. Asking for this buffer back would fail in the host's `submit`.
                return;
            };
            let (mut front, mut room) = mapped.slice(..).split_at(uniforms.len());
            front.copy_from_slice(std::mem::take(&mut uniforms));
            while !room.is_empty() {
                let Some(next) = Some(piece).filter(|piece| !piece.is_empty()).or_else(|| pieces.next()) else { break };
                let (fitting, left_over) = next.split_at(next.len().min(room.len()));
                let (mut filled, rest) = room.split_at(fitting.len());
                filled.copy_from_slice(fitting);
                (room, piece) = (rest, left_over);
            }
            drop(mapped);
            if ahead > 0 {
                encoder.copy_buffer_to_buffer(slice.buffer(), slice.offset(), &solos.buffer, 0, ahead);
            }
            let top = layer * LAYER_ROWS;
            self.data.fill_rows(encoder, top..top + height, slice.buffer(), slice.offset() + ahead);
        }
        belt::close(&mut self.belt, encoder);
    }
}

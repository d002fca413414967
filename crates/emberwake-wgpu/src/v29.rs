//! The same renderer on wgpu 29, which Bevy 0.19 has.

#[allow(clippy::duplicate_mod, reason = "one source serves both versions")]
#[path = "shared/mod.rs"]
mod shared;

pub use shared::{Alpha, Attachments, Error, Renderer, Stats, Target, View};
pub use wgpu29 as wgpu;

/// Where staging belts differ between versions.
mod belt {
    use wgpu29::{BufferSlice, BufferViewMut, CommandEncoder, util::StagingBelt};

    /// The view's last encoder has been submitted by now.
    pub fn open(belt: &mut StagingBelt) {
        belt.recall();
    }

    pub fn mapped(slice: &BufferSlice) -> Option<BufferViewMut> {
        Some(slice.get_mapped_range_mut())
    }

    pub fn close(belt: &mut StagingBelt, _: &CommandEncoder) {
        belt.finish();
    }
}

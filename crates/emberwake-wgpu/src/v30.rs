//! The renderer on wgpu 30.

#[path = "shared/mod.rs"]
pub(crate) mod shared;

#[expect(clippy::single_component_path_imports, reason = "`shared` finds its wgpu here")]
use wgpu;

/// Where staging belts differ between versions.
mod belt {
    use wgpu::{BufferSlice, BufferViewMut, CommandEncoder, util::StagingBelt};

    pub fn open(_: &mut StagingBelt) {}

    pub fn mapped(slice: &BufferSlice) -> Option<BufferViewMut> {
        slice.get_mapped_range_mut().ok()
    }

    pub fn close(belt: &mut StagingBelt, encoder: &CommandEncoder) {
        belt.finish_and_recall_on_submit(encoder);
    }
}

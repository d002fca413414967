//! Plain 2D textures, and passes on them.

use super::{Error, wgpu};

pub(crate) fn check_size(device: &wgpu::Device, size: [u32; 2]) -> Result<(), Error> {
    let limit = device.limits().max_texture_dimension_2d;
    if size.iter().all(|side| (1..=limit).contains(side)) { Ok(()) } else { Err(Error::PictureSize { size, limit }) }
}

pub(crate) fn describe(
    device: &wgpu::Device,
    size: [u32; 2],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> Result<wgpu::TextureDescriptor<'static>, Error> {
    check_size(device, size)?;
    Ok(wgpu::TextureDescriptor {
        label: Some("emberwake"),
        size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    })
}

/// One that shaders can read, and that has this other use.
pub(crate) fn readable(
    device: &wgpu::Device,
    size: [u32; 2],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> Result<wgpu::TextureView, Error> {
    let descriptor = describe(device, size, format, usage | wgpu::TextureUsages::TEXTURE_BINDING)?;
    Ok(device.create_texture(&descriptor).create_view(&Default::default()))
}

pub(crate) fn size_of(view: &wgpu::TextureView) -> [u32; 2] {
    [view.texture().width(), view.texture().height()]
}

pub(crate) fn bytes_of(view: &wgpu::TextureView) -> usize {
    let (texture, texel) = (view.texture(), view.texture().format().block_copy_size(None).unwrap_or(0));
    [texture.width(), texture.height(), texture.depth_or_array_layers(), texel]
        .map(|factor| factor as usize)
        .iter()
        .product()
}

pub(crate) fn pass_on<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'e> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("emberwake"),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        ..Default::default()
    })
}

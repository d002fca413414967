use emberwake_wgpu::{Renderer, Target, wgpu};

use crate::*;

/// Draws `list` into a depth buffer that holds `wall` all over, and returns the red of each pixel of the middle row.
fn behind_a_wall(list: &DrawList, wall: f32, visible: wgpu::CompareFunction) -> Vec<u8> {
    let gpu = gpu();
    let (device, formats) = (gpu.device(), [wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Depth32Float]);
    let [color, depth] = formats.map(|format| {
        device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: SIZE[0], height: SIZE[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        })
    });
    let mut renderer = Renderer::new(device, gpu.queue(), Target::from(formats[0]).with_depth(formats[1], visible));
    let mut encoder = device.create_command_encoder(&Default::default());
    renderer.prepare(&mut encoder, list).unwrap();
    renderer.draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &color.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &depth.create_view(&Default::default()),
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(wall), store: wgpu::StoreOp::Store }),
            stencil_ops: None,
        }),
        ..Default::default()
    }));
    gpu.queue().submit([encoder.finish()]);
    gpu.read_back(&color).unwrap()[130 * 300..][..300].iter().map(|pixel| pixel[0]).collect()
}

#[test]
fn a_wall_hides_what_is_behind_it_with_usual_and_reversed_z() {
    // The wall is the plane z = 0, 200 from the eye.
    let usual = (10.0, 1000.0, (1.0 - 10.0 / 200.0) / 0.99, wgpu::CompareFunction::LessEqual);
    for (at_zero, at_one, wall, visible) in
        [usual, (f32::INFINITY, 10.0, 10.0 / 200.0, wgpu::CompareFunction::GreaterEqual)]
    {
        let camera =
            Camera::perspective(SIZE, 1.0).looking_from([0.0, 0.0, -200.0], [0.0; 3]).with_depth_range(at_zero, at_one);
        for tested in [true, false] {
            let mut through = trail(&format!("gradient: ['red'], widthCurve: [1], depthTest: {tested}"), true);
            through.add_point([-50.0, 0.0, -50.0]).unwrap();
            through.add_point([50.0, 0.0, 50.0]).unwrap();
            let mut list = DrawList::new(&camera);
            through.draw(&mut list);
            let row = behind_a_wall(&list, wall, visible);
            assert_eq!([row[100], row[148], row[151], row[190]].map(|red| red == 255), [true, true, !tested, !tested]);
        }
        for (z, red) in [(-1.0, 255), (1.0, 0)] {
            let mut emitter = streaming("");
            emitter.set_position([0.0, 0.0, z]);
            emitter.burst().unwrap();
            assert_eq!(behind_a_wall(&list_of([&emitter], camera), wall, visible)[150], red);
        }
    }
}

//! Reads a scene in every way that there is, and draws it.

use std::fmt::Debug;

use emberwake::{
    Camera, Color, Content, DrawBuffers, DrawList, Emitter, Mesh, NodeId, Scene, Trail,
    gpu::{Host, Packer},
};
use emberwake_cpu::{Pixmap, Renderer};

use crate::values::PICTURE;

/// Drawing more takes long, and shows nothing new.
const MOST_DRAWN: usize = 400;
const WIDEST_BLUR: u32 = 40;

pub struct Inspector {
    buffers: DrawBuffers,
    mesh: Mesh,
    packer: Packer,
    renderer: Renderer,
    picture: Pixmap,
}

impl Default for Inspector {
    fn default() -> Self {
        Self {
            buffers: DrawBuffers::default(),
            mesh: Mesh::holding(60),
            packer: Packer::default(),
            renderer: Renderer::single_threaded(),
            picture: Pixmap::new(PICTURE, Color::BLACK).expect("the picture is small"),
        }
    }
}

#[track_caller]
fn assert_finite(thing: &impl Debug, numbers: &[&[f32]]) {
    assert!(numbers.iter().copied().flatten().all(|number| number.is_finite()), "not finite: {thing:?}");
}

impl Inspector {
    pub fn inspect(&mut self, scene: &Scene, handles: &[NodeId], camera: &Camera) {
        for node in handles.iter().filter_map(|id| scene.node(*id)) {
            match &node.content {
                Content::Group => {}
                Content::Emitter(emitter) => inspect_emitter(emitter, camera),
                Content::Trail(trail) => inspect_trail(trail, camera),
                Content::Effect(player) => {
                    player.emitters().for_each(|emitter| inspect_emitter(emitter, camera));
                    player.trails().take(8).for_each(|trail| inspect_trail(trail, camera));
                }
            }
        }
        if scene.count() > MOST_DRAWN {
            return;
        }
        let mut list = self.buffers.list(camera);
        scene.draw(&mut list);
        inspect_list(&list, &mut self.mesh);
        self.packer.begin_frame();
        if let Ok(packed) = self
            .packer
            .pack(&list, Host { is_multisampled: false, sifts: true, sorting_room: 1 << 20, ..Host::default() })
        {
            assert_eq!(packed.pieces().map(<[_]>::len).sum::<usize>(), packed.frame.texels);
        }
        if list.plates().iter().all(|plate| plate.spread <= WIDEST_BLUR) {
            self.renderer.render(&list, &mut self.picture).expect("nothing here needs a GPU");
        }
    }
}

fn inspect_emitter(emitter: &Emitter, camera: &Camera) {
    // Hidden particles are counted, but not listed.
    assert!(emitter.count() >= emitter.particles().count());
    for it in emitter.particles() {
        assert_finite(
            &it,
            &[&it.position, &it.velocity, &it.tint, &[it.age, it.scale, it.scale_y, it.alpha, it.rotation]],
        );
    }
    emitter.events().for_each(|event| assert_finite(&event, &[&event.position]));
    emitter.bounds().iter().for_each(|bounds| assert_finite(bounds, &[&bounds.min(), &bounds.max()]));
    emitter.bounds().map(|bounds| camera.may_see(bounds));
}

fn inspect_trail(trail: &Trail, camera: &Camera) {
    trail.count();
    trail.bounds().iter().for_each(|bounds| assert_finite(bounds, &[&bounds.min(), &bounds.max()]));
    for ribbon in trail.ribbons(camera) {
        ribbon.spine.iter().for_each(|it| assert_finite(it, &[&it.position, &it.color, &[it.width]]));
        ribbon.vertices.iter().for_each(|it| assert_finite(it, &[&it.position, &it.uv, &it.color, &[it.width]]));
        assert!(ribbon.indices.iter().all(|index| (*index as usize) < ribbon.vertices.len()));
    }
}

fn inspect_list(list: &DrawList, mesh: &mut Mesh) {
    for batch in list.batches() {
        list.for_each_sprite(batch, |it| {
            assert_finite(&it, &[&it.centre, &it.right, &it.down, &it.color, &[it.depth]])
        });
        list.for_each_triangle(batch, |triangle| {
            assert_finite(&triangle, &[triangle.texels_per_pixel.as_slice()]);
            for it in &triangle.corners {
                assert_finite(it, &[&it.position, &it.color, &[it.weight, it.u, it.across, it.half_width, it.margin]]);
            }
        });
        list.for_each_mesh(batch, mesh, |mesh| {
            mesh.vertices
                .iter()
                .for_each(|it| assert_finite(it, &[&it.position, &it.uv, &it.color, &[it.depth, it.w]]));
            assert!(mesh.indices.iter().all(|index| usize::from(*index) < mesh.vertices.len()));
        });
    }
}

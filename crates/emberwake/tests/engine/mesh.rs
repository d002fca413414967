use emberwake::{Camera, DrawList, Mesh, MeshVertex};

use crate::support::*;

fn meshes(list: &DrawList, mut mesh: Mesh) -> Vec<Mesh> {
    let mut all = Vec::new();
    list.batches().iter().for_each(|batch| list.for_each_mesh(batch, &mut mesh, |mesh| all.push(mesh.clone())));
    all
}

#[test]
fn a_particle_is_a_quad_that_keeps_to_its_cell() {
    let mut emitter = bursting(
        "totalParticles: 1, speed: 0, image: 'glow', framewidth: 16, frames: [1], tint: 'red', minEndScale: 1, maxEndScale: 1",
    );
    emitter.update(0.5);
    let mut list = DrawList::new(&Camera::flat([100, 100]));
    emitter.draw(&mut list);
    let [Mesh { vertices, indices, .. }] = &meshes(&list, Mesh::default())[..] else { panic!("one mesh") };
    assert_eq!(indices, &[0, 1, 2, 2, 1, 3]);
    assert_eq!((vertices[0].position, vertices[0].uv), ([42.0, 34.0], [16.5 / 32.0, 0.5 / 32.0]));
    assert_eq!(
        (vertices[3].position, vertices[3].uv, vertices[3].color),
        ([58.0, 66.0], [31.5 / 32.0; 2], [0.5, 0.0, 0.0, 0.5])
    );
}

#[test]
fn a_ribbon_covers_its_own_area_with_smooth_edges() {
    let ribbon = fed(
        trail("width: 10, widthCurve: [1], gradient: ['white']"),
        &[[-30.0, 0.0, 0.0], [0.0, 0.0, 0.0], [40.0, 0.0, 0.0]],
    );
    let mut list = DrawList::new(&Camera::flat([100, 100]));
    ribbon.draw(&mut list);
    let Mesh { vertices, indices, .. } = &meshes(&list, Mesh::default())[0];
    let light = indices.as_chunks().0.iter().map(|triangle: &[u16; 3]| {
        let [a, b, c] = triangle.map(|index| vertices[usize::from(index)]);
        let [ab, ac] = [b, c].map(|corner| glam::Vec2::from(corner.position) - glam::Vec2::from(a.position));
        ab.perp_dot(ac).abs() / 2.0 * (a.color[3] + b.color[3] + c.color[3]) / 3.0
    });
    assert!((light.sum::<f32>() - 10.0 * 71.0).abs() < 1.0, "70 px, and half of a fading pixel at each end");
    assert!(vertices.iter().all(|vertex| (vertex.color[3] == 0.0) || (vertex.position[1] - 50.0).abs() < 4.6));
}

#[test]
fn a_large_batch_comes_in_meshes_that_fit() {
    let (emitter, mut list) = (bursting("totalParticles: 20000"), DrawList::new(&Camera::flat([100, 100])));
    emitter.draw(&mut list);
    let sizes = |mesh| meshes(&list, mesh).iter().map(|mesh| mesh.vertices.len()).collect::<Vec<_>>();
    assert_eq!((sizes(Mesh::default()), sizes(Mesh::holding(60_001))), (vec![65_536, 14_464], vec![40_000; 2]));
}

#[test]
fn in_perspective_vertices_carry_depth_and_stop_at_the_near_plane() {
    let camera = Camera::perspective([100, 100], 1.0)
        .looking_from([0.0, 0.0, -100.0], [0.0; 3])
        .with_depth_range(10.0, f32::INFINITY);
    let past_the_eye =
        fed(emberwake::Trail::new_3d(trail_settings("")).unwrap(), &[[5.0, 5.0, -300.0], [5.0, 5.0, 0.0]]);
    let mut list = DrawList::new(&camera);
    past_the_eye.draw(&mut list);
    let vertices = &meshes(&list, Mesh::default())[0].vertices;
    assert!(
        vertices
            .iter()
            .all(|MeshVertex { w, depth, .. }| (9.99..103.0).contains(w) && (depth - (1.0 - 10.0 / w)).abs() < 1e-5)
    );
}

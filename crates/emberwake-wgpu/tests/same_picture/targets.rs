use emberwake::{Content, Scene};
use emberwake_wgpu::{Attachments, Error, Renderer, View, wgpu, wgpu::TextureFormat};

use crate::{host::*, *};

const SQUARE: &str = "totalParticles: 1, width: 0, height: 0, textureSize: 20";

/// Something of every kind, over stripes.
fn medley() -> Vec<Emitter> {
    let looks = [
        "blendMode: 'multiply'",
        "blendMode: 'overlay'",
        "blendMode: 'add', postEffects: [{type: 'glow'}]",
        "postEffects: [{type: 'distortion', opacity: 0.5}], blendMode: 'difference'",
    ];
    let clouds = looks
        .iter()
        .zip([[-60.0, -40.0, 0.0], [60.0, -40.0, 0.0], [-60.0, 50.0, 0.0], [60.0, 50.0, 0.0]])
        .map(|(look, place)| {
            let mut cloud = streaming(&format!("image: 'glow', tint: 'orange', angleVariation: 3, speed: 1, {look}"));
            cloud.set_position(place);
            cloud.update(0.8);
            cloud
        });
    [stripes(SIZE)].into_iter().chain(clouds).collect()
}

#[test]
fn msaa_and_any_byte_order_give_the_same_picture() {
    let medley = medley();
    let list = list_of(&medley, Camera::flat(SIZE));
    let expected = &both(&mut gpu(), &list, BACKGROUND)[0];
    for (format, samples) in [(PLAIN, 4), (TextureFormat::Bgra8Unorm, 1)] {
        let mut host =
            Host::new(format, samples, Some((TextureFormat::Depth24PlusStencil8, wgpu::CompareFunction::Less)));
        host.render(&mut View::new(host.target), &list);
        let mut pixels = host.pixels();
        pixels.iter_mut().filter(|_| format != PLAIN).for_each(|pixel| pixel.swap(0, 2));
        assert_pixels_alike(&pixels, expected, BACKGROUND, &format!("{format:?}"));
    }
}

#[test]
fn an_srgb_target_keeps_colours_and_blends_light() {
    let mut host = Host::new(TextureFormat::Rgba8UnormSrgb, 1, None);
    let (mut view, grey) = (View::new(host.target), burst_of(settings(&format!("{SQUARE}, tint: '#404040'"))));
    for (keys, expected) in [
        ("tint: '#ff8020'", [255, 128, 32]),
        ("tint: '#ff8020', postEffects: [{type: 'blur', radius: 4}]", [255, 128, 32]),
        ("tint: '#400000', blendMode: 'additive'", [90, 64, 64]),
        ("tint: '#ff8000', blendMode: 'overlay'", [128, 64, 0]),
    ] {
        host.render(
            &mut view,
            &list_of([&grey, &burst_of(settings(&format!("{SQUARE}, {keys}")))], Camera::flat(SIZE)),
        );
        assert_near(host.pixels()[130 * 300 + 150], [expected[0], expected[1], expected[2], 255], 2, keys);
    }
}

#[test]
fn an_hdr_target_keeps_emission_above_one_even_through_a_plate() {
    let mut host = Host::new(TextureFormat::Rgba16Float, 1, None);
    let mut view = View::new(host.target);
    host.background = Color::BLACK;
    for keys in [
        "",
        "blendMode: 'additive'",
        "blendMode: 'lighten'",
        "blendMode: 'add', postEffects: [{type: 'blur'}, {type: 'glow'}]",
    ] {
        let ember = burst_of(settings(&format!("{SQUARE}, tint: '#ff8000', emission: 8, {keys}")));
        host.render(&mut view, &list_of([&ember], Camera::flat(SIZE)));
        let light = host.middle_light();
        assert!(light.iter().zip([8.0, 8.0 * 0.216, 0.0, 1.0]).all(|(a, b)| (a - b).abs() < 0.03), "{keys}: {light:?}");
    }
}

#[test]
fn inside_the_games_pass_only_what_reads_the_backdrop_gives_way() {
    let (mut medley, mut host) = (medley(), Host::new(PLAIN, 4, None));
    let mut view = View::new(host.target);
    host.draw(&mut view, &list_of(&medley, Camera::flat(SIZE)));
    assert!(view.reads_backdrop());
    medley[2].set_blend_mode(emberwake::BlendMode::Normal);
    let faint = EmitterSettings {
        post_effects: settings("postEffects: [{type: 'distortion', opacity: 0.5, strength: 0}]").post_effects,
        blend_mode: Default::default(),
        ..medley[4].settings().clone()
    };
    medley[4].reset(faint).unwrap();
    assert_pixels_alike(
        &host.pixels(),
        &both(&mut gpu(), &list_of(&medley, Camera::flat(SIZE)), BACKGROUND)[0],
        BACKGROUND,
        "in a pass",
    );
}

#[test]
fn two_cameras_share_a_frame_and_one_upload_of_the_particles() {
    let (mut medley, mut host, mut alone) = (medley(), Host::new(PLAIN, 1, None), gpu());
    let mut views = [0; 2].map(|_| View::new(host.target));
    views[1].set_viewport([150, 0]);
    let cameras = [Camera::flat([150, 260]).centred_on([-40.0, 0.0]), orbiting().cropped([75.0, 0.0], [150, 260])];
    medley[1].burst_of(5000).unwrap();
    for frame in 0..20 {
        medley[1..].iter_mut().for_each(|cloud| _ = cloud.update(0.1));
        let lists = cameras.map(|camera| list_of(&medley, camera));
        host.frame(|host, encoder| {
            views.iter_mut().zip(&lists).for_each(|(view, list)| host.renderer.prepare(view, encoder, list).unwrap());
            host.pass(encoder);
            views.iter().for_each(|view| view.render(encoder, host.attachments()).unwrap());
        });
        assert!(frame > 0 || views[0].stats().uploaded_bytes > 5 * views[1].stats().uploaded_bytes);
        let pixels = host.pixels();
        for (side, list) in lists.iter().enumerate() {
            let half: Vec<_> = pixels.chunks(150).skip(side).step_by(2).flatten().copied().collect();
            assert_pixels_alike(&half, &alone.render(list, BACKGROUND).unwrap(), BACKGROUND, &format!("frame {frame}"));
        }
    }
}

#[test]
fn an_emitter_between_two_sprites_follows_its_z() {
    let (mut scene, mut gpu) = (Scene::default(), gpu());
    let [_, particles, _] = [("red", 30, 0), ("lime", 20, 1), ("blue", 10, 2)].map(|(tint, side, z_order)| {
        let node =
            scene.add(Content::from(burst_of(settings(&format!("{SQUARE}, tint: '{tint}', textureSize: {side}")))));
        scene.node_mut(node).unwrap().z_order = z_order;
        node
    });
    for (z_order, expected) in [(1, [0, 1, 2]), (3, [0, 1, 1]), (-1, [0, 0, 2])] {
        scene.node_mut(particles).unwrap().z_order = z_order;
        let mut list = DrawList::new(&Camera::flat([30, 1]));
        scene.draw(&mut list);
        for pixels in both(&mut gpu, &list, Color::BLACK) {
            assert_eq!([2, 7, 15].map(|x| pixels[x].iter().position(|channel| *channel == 255).unwrap()), expected);
        }
    }
}

#[test]
fn a_lost_device_costs_only_a_new_renderer() {
    let (mut medley, mut host) = (medley(), Host::new(PLAIN, 1, None));
    let mut view = View::new(host.target);
    host.render(&mut view, &list_of(&medley, Camera::flat(SIZE)));
    host.frame(|host, encoder| {
        host.renderer.prepare(&mut view, encoder, &list_of(&medley, Camera::flat(SIZE))).unwrap();
        host.gpu.device().destroy();
    });
    medley[1..].iter_mut().for_each(|cloud| _ = cloud.update(0.2));
    let list = list_of(&medley, Camera::flat(SIZE));
    // A game hears of the loss only later.
    host.render(&mut view, &list);

    let mut next = Host::new(PLAIN, 1, None);
    next.render(&mut view, &list);
    assert_pixels_alike(&next.pixels(), &both(&mut host.gpu, &list, BACKGROUND)[0], BACKGROUND, "the same view");
    assert_alike(&mut host.gpu, &list, BACKGROUND, "`Offscreen` has opened another device");
}

#[test]
fn a_device_may_be_lost_during_or_before_a_large_upload() {
    let (mut host, camera) = (Host::new(PLAIN, 1, None), Camera::flat(SIZE));
    let mut view = View::new(host.target);
    let cloud = || burst_of(settings("totalParticles: 50000, maxStartScale: 0.004"));
    host.frame(|host, encoder| {
        host.renderer.prepare(&mut view, encoder, &list_of([&cloud()], camera)).unwrap();
        host.gpu.device().destroy();
    });
    host.draw(&mut view, &list_of([&cloud()], camera));
    assert!(view.stats().uploaded_bytes > 1 << 20);
}

#[test]
fn a_wrong_target_is_an_error_that_names_the_cause() {
    let (medley, mut host) = (medley(), Host::new(PLAIN, 1, None));
    let list = list_of(&medley, Camera::flat(SIZE));
    host.frame(|host, encoder| {
        let mut view = View::new(PLAIN);
        host.renderer.prepare(&mut view, encoder, &list).unwrap();
        let sealed =
            host.gpu.device().create_texture(&describe(SIZE, PLAIN, 1, wgpu::TextureUsages::RENDER_ATTACHMENT));
        assert!(
            view.render(encoder, &sealed.create_view(&Default::default()))
                .unwrap_err()
                .to_string()
                .contains("COPY_SRC")
        );
        let extra = Attachments { depth: Some(&host.color), ..host.attachments() };
        assert!(view.render(encoder, extra).unwrap_err().to_string().contains("depth buffer"));
        let [stale, undrawable] =
            [([7, 7], wgpu::TextureUsages::RENDER_ATTACHMENT), (SIZE, wgpu::TextureUsages::TEXTURE_BINDING)].map(
                |(size, usage)| {
                    host.gpu.device().create_texture(&describe(size, PLAIN, 1, usage)).create_view(&Default::default())
                },
            );
        let unequal = Attachments { depth: Some(&stale), ..host.attachments() };
        assert!(view.render(encoder, unequal).unwrap_err().to_string().contains("differ in size"));
        assert!(view.render(encoder, &undrawable).unwrap_err().to_string().contains("RENDER_ATTACHMENT"));
        assert!(host.gpu.read_back(undrawable.texture()).unwrap_err().to_string().contains("COPY_SRC"));
        view.set_viewport([1, 0]);
        assert!(view.render(encoder, &host.color).unwrap_err().to_string().contains("viewport"));

        let mut renderer = Renderer::new(host.gpu.device(), host.gpu.queue());
        assert!(matches!(
            renderer.prepare(&mut View::new(TextureFormat::Rgba8Uint), encoder, &list),
            Err(Error::Pipeline(_))
        ));
        renderer.prepare(&mut View::new(PLAIN), encoder, &DrawList::new(&Camera::flat([0, 0]))).unwrap();
    });
}

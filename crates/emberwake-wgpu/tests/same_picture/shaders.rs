use emberwake::{Shader, TrailSettings};

use crate::*;

fn returning(color: &str) -> Shader {
    let parameters = [("level", 0.2.into()), ("pair", [0.4, 0.6].into()), ("ink", Color::hex(0x102030).into())];
    Shader::new(format!("fn shade(in: Fragment) -> vec4f {{ return {color}; }}"), parameters).unwrap()
}

/// A quarter of the way through its life, 0.5 s after its emitter was made.
fn square(shader: Shader) -> Emitter {
    let keys = "totalParticles: 1, width: 0, height: 0, speed: 0, speedVariation: 0, minLife: 2000, maxLife: 2000";
    let still = settings(&format!("{keys}, minEndScale: 1, maxEndScale: 1, textureSize: 10, tint: '#ff6600'"));
    let mut emitter = burst_of(EmitterSettings { shader: Some(shader), ..still });
    emitter.update(0.5);
    emitter
}

/// Its head, at the right, is new, and its tail half way through its life.
fn ribbon(shader: Shader) -> Trail {
    let mut ribbon = trail("widthCurve: [1], lifetime: 1000, colorStart: '#ff6600', colorEnd: '#ff6600'", false);
    ribbon.reset(TrailSettings { shader: Some(shader), ..ribbon.settings().clone() }).unwrap();
    ribbon.add_point([-5.0, 0.0, 0.0]).unwrap();
    ribbon.update(0.5);
    ribbon.add_point([5.0, 0.0, 0.0]).unwrap();
    ribbon
}

#[test]
fn a_shader_is_given_colour_uv_age_time_and_its_parameters() {
    let mut gpu = gpu();
    // At the pixel whose centre is (2.5, 7.5) of 10.
    for (color, of_square, of_ribbon) in [
        ("in.color", [191, 77, 0, 191], [255, 102, 0, 255]),
        ("vec4(in.tint.a, sample_picture(in.uv).g, 0, 1)", [191, 255, 0, 255], [255, 255, 0, 255]),
        ("vec4(in.uv, 0, 1)", [64, 191, 0, 255], [191, 64, 0, 255]),
        ("vec4(in.position / 10, 0, 1)", [64, 191, 0, 255], [64, 191, 0, 255]),
        ("vec4(in.age, in.time, 0, 1)", [64, 128, 0, 255], [96, 128, 0, 255]),
        ("vec4(parameters.level, parameters.pair, 1)", [51, 102, 153, 255], [51, 102, 153, 255]),
        ("parameters.ink", [16, 32, 48, 255], [16, 32, 48, 255]),
    ] {
        let (square, ribbon, mut list) =
            (square(returning(color)), ribbon(returning(color)), DrawList::new(&Camera::flat([10, 10])));
        ribbon.draw(&mut list);
        assert_near(gpu.render(&list, Color::TRANSPARENT).unwrap()[72], of_ribbon, 1, color);
        assert_near(
            gpu.render(&list_of([&square], Camera::flat([10, 10])), Color::TRANSPARENT).unwrap()[72],
            of_square,
            1,
            color,
        );
    }
}

#[test]
fn instances_with_their_own_parameters_share_a_draw_call() {
    let shader = returning("vec4(parameters.level, 0, 0, 1)");
    let (mut squares, mut ribbons) = ([0; 2].map(|_| square(shader.clone())), [0; 2].map(|_| ribbon(shader.clone())));
    for (index, x) in [-15.0, -5.0].into_iter().enumerate() {
        squares[index].set_position([x, 0.0, 0.0]);
        ribbons[index].shift_origin([x + 20.0, 0.0, 0.0]);
    }
    squares[1].set_shader_parameter("level", 0.4).unwrap();
    ribbons[1].set_shader_parameter("level", 0.8).unwrap();
    let (mut list, mut gpu) = (list_of(&squares, Camera::flat([40, 1])), gpu());
    ribbons.iter().for_each(|ribbon| ribbon.draw(&mut list));
    let pixels = gpu.render(&list, Color::BLACK).unwrap();
    assert_eq!(([5, 15, 25, 35].map(|x| pixels[x][0]), gpu.stats().draw_calls), ([51, 102, 51, 204], 2));
}

#[test]
fn after_a_shader_fails_to_compile_the_last_good_one_draws() {
    let mut effect = Effect::from_json5("{mode: 'burst', shader: 'ink', settings: {}}").unwrap().effect;
    effect.layers[0].load_shader("fn shade(in: Fragment) -> vec4f { return vec4(0, 1, 0, 1); }").unwrap();
    let refusal = effect.layers[0].load_shader("fn shade(in: Fragment) -> vec4f {\n\n return green; }").unwrap_err();
    assert_eq!(refusal.to_string(), "line 3: no definition in scope for identifier: `green`");
    let mut player = Player::new(&effect).unwrap().with_seed(1);
    player.update(0.0);
    let mut list = DrawList::new(&Camera::flat([1, 1]));
    player.draw(&mut list);
    assert_eq!(gpu().render(&list, Color::BLACK).unwrap(), [[0, 255, 0, 255]]);

    let refusal = emberwake_cpu::Renderer::new().render(&list, &mut Pixmap::default()).unwrap_err();
    assert!(refusal.to_string().contains("cannot run a WGSL shader"));
}

#[test]
fn a_shader_with_our_names_derivatives_and_a_glow() {
    let source = "
        const TAU = 6.2831853;
        fn hash(seed: f32) -> f32 { return fract(sin(seed) * 9.0); }
        fn paint(distance: f32) -> f32 { return saturate(0.5 - distance / fwidth(distance)); }
        fn shade(in: Fragment) -> vec4f {
            let at = 2.0 * in.uv - 1.0;
            let petals = 0.7 + 0.25 * cos(5.0 * atan2(at.y, at.x) + TAU * in.random);
            let inside = paint(abs(length(at) - petals) - 0.07);
            if inside == 0.0 { discard; }
            return vec4(mix(in.color.rgb, vec3(0.2, 0.6, 1.0), in.random), inside);
        }";
    let keys = "totalParticles: 7, width: 190, height: 50, textureSize: 50, tint: '#ff6080', postEffects: [{type: 'glow', radius: 9}]";
    let flowers = burst_of(EmitterSettings { shader: Shader::new(source, []).ok(), ..settings(keys) });
    let pixels = gpu().render(&list_of([&flowers], Camera::flat([256, 112])), BACKGROUND).unwrap();
    assert_pixels_are_golden(&pixels, [256, 112], "shader");
}

#[test]
fn shaders_that_were_compiled_ahead_compile_nothing_in_play() {
    let text = "{layers: [{mode: 'burst', shader: 'a', settings: {blendMode: 'overlay'}}, \
        {mode: 'burst', shader: 'b', settings: {textureAdditive: true}}, {type: 'trail', shader: 'c', settings: {}}]}";
    let late = [false, true].map(|is_ahead| {
        let mut effect = emberwake::Effect::from_json5(text).unwrap().effect;
        effect.layers.iter_mut().for_each(|layer| layer.settings.set_shader(Some(returning("in.color"))));
        let (mut host, mut view) = (host::Host::new(host::PLAIN, 1, None), emberwake_wgpu::View::new(host::PLAIN));
        if is_ahead {
            host.renderer.compile_shaders(&view, &effect).unwrap();
        }
        let mut player = emberwake::Player::new(&effect).unwrap().with_seed(1);
        for x in [0.0, 20.0, 40.0] {
            player.set_position([x, 0.0, 0.0]);
            player.update(0.02);
        }
        let mut list = DrawList::new(&Camera::flat(SIZE));
        player.draw(&mut list);
        host.render(&mut view, &list);
        view.stats().late_pipelines
    });
    assert_eq!(late, [3, 0]);
}

//! Drawing a list a few pieces at a time.

use emberwake_wgpu::View;

use crate::{host::*, *};

/// Neighbours of every kind that can share a batch, with plates, an empty piece and a culled one among them.
fn cast() -> (Vec<Emitter>, Vec<Trail>) {
    let kinds = [
        "totalParticles: 700",
        "totalParticles: 2500",
        "totalParticles: 0",
        "totalParticles: 896",
        "totalParticles: 600, maxSpread: 2",
        "totalParticles: 900, maxSpread: 2",
        "blendMode: 'multiply'",
        "blendMode: 'multiply'",
        "postEffects: [{type: 'glow'}]",
        "blendMode: 'overlay'",
        "blendMode: 'additive'",
    ];
    let emitter = |(index, keys): (usize, &str)| {
        let tint = ["red", "lime", "blue"][index % 3];
        let mut emitter = burst_of(settings(&format!("angleVariation: 3, textureSize: 3, tint: '{tint}', {keys}")));
        emitter.set_position([if index == 10 { 9e4 } else { 12.0 * index as f32 - 60.0 }, 0.0, 0.0]);
        emitter.update(0.3);
        emitter
    };
    let ribbon = |index: u8| {
        let mut ribbon = trail("width: 9, length: 800, minDistance: 0", false);
        (0..700_u16)
            .for_each(|point| ribbon.add_point([f32::from(point) / 4.0 - 80.0, f32::from(index) * 6.0, 0.0]).unwrap());
        ribbon
    };
    (kinds.into_iter().enumerate().map(emitter).collect(), (0..3).map(ribbon).collect())
}

#[test]
fn any_run_of_pieces_is_the_picture_of_just_those() {
    let (emitters, trails) = cast();
    let draw = |list: &mut _, piece: usize| match emitters.get(piece) {
        Some(emitter) => emitter.draw(list),
        None => trails[piece - emitters.len()].draw(list),
    };
    let (mut host, count) = (Host::new(PLAIN, 1, None), emitters.len() + trails.len());
    host.background = Color([0.5, 0.5, 0.5, 0.5]);
    let (mut view, mut whole) = (View::new(host.target), DrawList::new(&orbiting()));
    for piece in 0..count {
        draw(&mut whole, piece);
        assert_eq!(whole.cut(), piece);
    }
    assert_eq!(whole.batches().len(), 6);

    let runs = (0..count).flat_map(|start| [0, 1, 3].map(|length| start..(start + length).min(count)));
    for pieces in runs {
        let mut alone = DrawList::new(&orbiting());
        pieces.clone().for_each(|piece| draw(&mut alone, piece));
        host.render(&mut view, &alone);
        let expected = host.pixels();
        host.frame(|host, encoder| {
            host.pass(encoder);
            host.renderer.prepare(&mut view, encoder, &whole).unwrap();
            view.render_pieces(encoder, host.attachments(), pieces.clone(), 0.0..1.0).unwrap();
        });
        let differs = |(a, b): &(&[u8; 4], [u8; 4])| a.iter().zip(b).any(|(a, b)| a.abs_diff(*b) > 2);
        assert!(expected.iter().zip(host.pixels()).filter(differs).count() <= 2, "{pieces:?}");
        assert_eq!(view.pieces_read_backdrop(pieces.clone()), pieces.contains(&9));
    }
}

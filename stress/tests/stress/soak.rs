//! Effects come and go, and memory stays flat. `SOAK_FRAMES=1000000` makes it a soak of four and a half hours of play.

use std::{collections::VecDeque, env};

use emberwake::{
    Camera, Color, Content, DrawBuffers, Effect, NodeId, Player, Scene, Texture,
    gpu::{Host, Packer},
};
use emberwake_cpu::Pixmap;
use emberwake_wgpu::Offscreen;

const FRAMES_BETWEEN_ARRIVALS: u32 = 20;
const EFFECTS_AT_ONCE: usize = 6;
/// Every frame is packed. A GPU in software is too slow to draw them all.
const FRAMES_BETWEEN_DRAWS: u32 = 25;
const STRETCHES: u32 = 10;

struct Game {
    effects: Vec<Effect>,
    scene: Scene,
    /// Each effect's carrier and the effect, oldest first.
    playing: VecDeque<[NodeId; 2]>,
    buffers: DrawBuffers,
    packer: Packer,
    gpu: Offscreen,
    cpu: (emberwake_cpu::Renderer, Pixmap),
    frame: u32,
}

impl Game {
    /// Each arrival is made afresh, with a picture of its own, so that a cache that never forgets would show.
    fn admit(&mut self, number: u32) {
        let mut effect = self.effects[number as usize % self.effects.len()].clone();
        effect.layers[0].settings.set_picture(Texture::from_rgba([32, 32], vec![200; 4096]).ok());
        let carrier = self.scene.add(Content::Group);
        let player = self.scene.add(Player::new(&effect).unwrap().with_seed(number.into()));
        self.scene.set_parent(player, Some(carrier)).unwrap();
        self.playing.push_back([carrier, player]);
        if self.playing.len() > EFFECTS_AT_ONCE {
            self.scene.remove(self.playing.pop_front().unwrap()[0]);
            self.scene.player_mut(self.playing[0][1]).into_iter().for_each(Player::stop);
        }
    }

    /// Returns the bytes that the GPU renderer holds, and the rows that a renderer of every frame would.
    fn play_frame(&mut self) -> [usize; 2] {
        if self.frame.is_multiple_of(FRAMES_BETWEEN_ARRIVALS) {
            self.admit(self.frame / FRAMES_BETWEEN_ARRIVALS);
        }
        let (sin, cos) = ((self.frame % 125) as f32 * 0.05).sin_cos();
        for [carrier, _] in &self.playing {
            self.scene.node_mut(*carrier).unwrap().set_position([150.0 * sin, 80.0 * cos, 0.0]);
        }
        self.scene.update(1.0 / 60.0);
        let camera = Camera::perspective([32, 32], 1.0).looking_from([0.0, -200.0, -900.0], [0.0; 3]);
        let mut list = self.buffers.list(&camera);
        self.scene.draw(&mut list);
        self.packer.begin_frame();
        let host = Host { is_opaque: true, ..Host::default() };
        let rows = self.packer.pack(&list, host).unwrap().frame.resident.rows();
        if self.frame.is_multiple_of(FRAMES_BETWEEN_DRAWS) {
            self.gpu.render(&list, Color::BLACK).unwrap();
            self.cpu.0.render(&list, &mut self.cpu.1).unwrap();
        }
        self.frame += 1;
        [self.gpu.stats().held_bytes, rows as usize]
    }
}

#[test]
fn memory_stays_flat_while_effects_come_and_go() {
    let frames: u32 = env::var("SOAK_FRAMES").map_or(5000, |count| count.parse().unwrap());
    let mut game = Game {
        effects: Effect::presets().filter_map(|(name, _)| Effect::preset(name)).collect(),
        scene: Scene::default(),
        playing: VecDeque::new(),
        buffers: DrawBuffers::default(),
        packer: Packer::default(),
        gpu: Offscreen::new().unwrap(),
        cpu: (emberwake_cpu::Renderer::single_threaded(), Pixmap::new([32, 32], Color::BLACK).unwrap()),
        frame: 0,
    };
    game.scene.set_quality(0.3);
    let mut heap = 0;
    let mut peaks_of_stretch = |_| {
        let mut gpu = [0; 2];
        let used = allocation_counter::measure(|| {
            for _ in 0..frames / STRETCHES {
                let now = game.play_frame();
                gpu = [0, 1].map(|index| gpu[index].max(now[index]));
            }
        });
        let peaks = [heap + used.bytes_max as usize, gpu[0], gpu[1]];
        heap = heap.saturating_add_signed(used.bytes_current as isize);
        println!("to frame {}: heap bytes, GPU bytes and resident rows peak at {peaks:?}", game.frame);
        peaks
    };
    let peaks: Vec<_> = (0..STRETCHES).map(&mut peaks_of_stretch).collect();
    // A texture comes in eight sizes to an octave, and a rare crowd may take it to the next.
    for (measure, slack) in [20, 8, 8].into_iter().enumerate() {
        let most = |stretches: &[[usize; 3]]| stretches.iter().map(|peaks| peaks[measure]).max().unwrap();
        let (early, late) = (most(&peaks[..3]), most(&peaks[3..]));
        assert!(early > 0 && late <= early + early / slack, "{peaks:?}");
    }
}

//! This has a process of its own, since each warning comes once in a program.

use std::sync::Mutex;

use emberwake::{Camera, Emitter, Trail};

#[test]
fn a_forgotten_emitter_and_a_3d_trail_under_a_2d_camera_each_warn_once() {
    static LINES: Mutex<Vec<String>> = Mutex::new(Vec::new());
    struct Log;
    impl log::Log for Log {
        fn enabled(&self, _: &log::Metadata) -> bool {
            true
        }
        fn log(&self, record: &log::Record) {
            LINES.lock().unwrap().push(record.args().to_string());
        }
        fn flush(&self) {}
    }
    log::set_logger(&Log).unwrap();
    log::set_max_level(log::LevelFilter::Warn);

    let (mut waiting, mut forgotten) =
        (Emitter::new(Default::default()).unwrap(), Emitter::new(Default::default()).unwrap());
    waiting.stop();
    assert!(!waiting.update(5.0).completed);
    forgotten.update(0.99);
    assert_eq!(LINES.lock().unwrap().len(), 0);
    assert!((0..5).all(|_| !forgotten.update(0.01).completed));
    assert!(matches!(&LINES.lock().unwrap()[..], [line] if line.contains("never started")));

    let trail = Trail::new_3d(Default::default()).unwrap();
    assert!((0..3).all(|_| trail.ribbons(&Camera::flat([9, 9])).is_empty()));
    assert!(matches!(&LINES.lock().unwrap()[..], [_, line] if line.contains("2D camera")));
}

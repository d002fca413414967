//! This has a process of its own, since the warning comes once in a program.

use std::sync::Mutex;

use emberwake::Emitter;

#[test]
fn an_emitter_that_is_never_started_warns_once_unless_it_is_stopped() {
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
}

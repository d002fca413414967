//! Little memory, a full disk, a closed pipe, and no driver or display.

use std::{
    fs,
    process::{Command, Stdio},
};

use crate::{Desk, Ran};

impl Desk {
    /// Runs the command in a shell, after `preamble`.
    fn run_after(&self, preamble: &str, args: &str) -> Ran {
        let script = format!("{preamble}; exec \"$0\" {args}");
        self.outcome_of(Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_emberwake")]))
    }
}

/// A small picture, with the size in its header overwritten.
fn claiming(side: u16, extension: &str) -> Vec<u8> {
    let (mut file, format) = (std::io::Cursor::new(Vec::new()), image::ImageFormat::from_extension(extension).unwrap());
    image::RgbImage::new(77, 77).write_to(&mut file, format).unwrap();
    let mut bytes = file.into_inner();
    if extension == "jpg" {
        let size = bytes.windows(4).position(|four| four == [0, 77, 0, 77]).unwrap();
        bytes[size..size + 4].copy_from_slice([side.to_be_bytes(); 2].as_flattened());
        return bytes;
    }
    bytes[16..24].copy_from_slice([u32::from(side).to_be_bytes(); 2].as_flattened());
    // 16 bits a channel.
    bytes[24] = 16;
    let divide =
        |crc: u32, byte: &u8| (0..8).fold(crc ^ u32::from(*byte), |crc, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320));
    let checksum = !bytes[12..29].iter().fold(!0, divide);
    bytes[29..33].copy_from_slice(&checksum.to_be_bytes());
    bytes
}

#[test]
fn what_passes_a_limit_is_refused_at_once_in_2_gib_and_by_name() {
    let chain =
        (0..9).map(|n| format!("{{name: 'n{n}', subEmitters: [{{layer: 'n{}'}}]}},", n + 1)).collect::<String>();
    let files = [
        ("{settings: {totalParticles: 1e12}}".into(), "10000000"),
        (
            "{layers: [{settings: {totalParticles: 6e6}}, {settings: {totalParticles: 6e6}}]}".into(),
            "12000000 particles",
        ),
        (
            "{layers: [{subEmitters: [{layer: 'b'}]}, {name: 'b', settings: {totalParticles: 1e6}}]}".into(),
            "subEmitters",
        ),
        ("{settings: {totalParticles: 1e6, bursts: [{times: Infinity, interval: 1}]}}".into(), "limit of 10000000"),
        ("{parameters: {a: 16}, controls: {amount: 'a'}, settings: {totalParticles: 1e6}}".into(), "16000000 particles"),
        (
            "{layers: [{name: 'a', mode: 'burst', settings: {totalParticles: 5000}}, {type: 'trail', follows: 'a', settings: {length: 65536}}]}".into(),
            "times their length",
        ),
        (
            "{settings: {totalParticles: 1e6, rate: 1e6, maxLife: 6e5, prewarm: 6e5, forces: [{type: 'vortex'}]}}".into(),
            "ticks of prewarm",
        ),
        (" ".repeat(5 << 20), "4 MiB"),
        ("[".repeat(4 << 20), "nesting"),
        (format!("{{layers: [{}]}}", "{},".repeat(1_000_000)), "layers is 1000000"),
        (format!("{{layers: [{chain} {{name: 'n9'}}]}}"), "9 generations"),
        ("{type: 'trail', settings: {length: 65537}}".into(), "length"),
        ("{type: 'trail', settings: {lifetime: 86400001}}".into(), "lifetime"),
        ("{settings: {maxLife: 86400001}}".into(), "maxLife"),
        ("{image: 'vast.png', settings: {}}".into(), "16384 px"),
        ("{image: 'hollow.png', settings: {}}".into(), "claims 16384x16384"),
        ("{image: 'hollow.jpg', settings: {}}".into(), "claims 16384x16384"),
        ("{image: '../secret', settings: {}}".into(), "own folder"),
        ("{shader: '../secret', settings: {}}".into(), "own folder"),
    ];
    let flags = [
        ("--size 16385x1 -o out.png", "16384 px"),
        ("--size 16384x16384 -o out.png", "memory"),
        ("--size 16384x16384 -o out.gif", "billion pixels"),
        ("--size 4000x4000 --fps 10000 -o out.apng", "billion pixels"),
        ("--scale 100 -o out.png", "--scale"),
        ("--sheet --scale 40 -o out.png", "the sheet would have a side"),
    ];
    let desk = Desk::with(&[]);
    for (name, side) in [("vast.png", 60_000), ("hollow.png", 16_384), ("hollow.jpg", 16_384)] {
        fs::write(desk.path(name), claiming(side, &name[name.len() - 3..])).unwrap();
    }
    let refuses = |args: &str, cause: &str| {
        // A second of the processor's time, since other tests share the machine. Each thread reserves memory of its own.
        let ran =
            desk.run_after("ulimit -v 2097152; ulimit -t 1; export RAYON_NUM_THREADS=2", &format!("render {args}"));
        assert!(ran.code == 1 && ran.err.contains(cause), "{args}, for {cause}: {} {}", ran.code, ran.err);
    };
    for (text, cause) in files {
        fs::write::<_, String>(desk.path("effect.json"), text).unwrap();
        refuses("effect.json -o out.gif", cause);
    }
    fs::write(desk.path("effect.json"), "{settings: {}}").unwrap();
    flags.into_iter().for_each(|(flags, cause)| refuses(&format!("effect.json {flags}"), cause));
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 4);
}

#[test]
fn a_write_that_fails_leaves_the_old_file_whole_and_nothing_beside_it() {
    let desk = Desk::with(&[("old.gif", "precious"), ("old.png", "precious"), ("old.apng", "precious")]);
    for output in ["old.gif", "old.png", "old.apng", "old.png --sheet"] {
        // Writes past a file's first 512 bytes fail, as on a full disk.
        let ran = desk.run_after("trap '' XFSZ; ulimit -f 1", &format!("render sparks --fps 5 -o {output}"));
        assert!(ran.code == 1 && ran.err.contains("File too large"), "{output}: {}", ran.err);
    }
    // The same, but the signal kills it in mid-write.
    assert_eq!(desk.run_after("ulimit -c 0; ulimit -f 1", "render sparks --fps 5 -o old.apng").code, Ran::KILLED);
    let contents = fs::read_dir(desk.path("")).unwrap().map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
    assert_eq!(contents.collect::<Vec<_>>(), ["precious"; 3]);
}

#[test]
fn an_output_that_is_no_ordinary_file_is_left_alone() {
    let ran = Desk::with(&[]).run_after("mkfifo pipe.png", "render sparks -o pipe.png");
    assert_eq!((ran.code, ran.err.as_str()), (1, "error: cannot write pipe.png: it is not an ordinary file\n"));
}

#[test]
fn a_closed_pipe_is_quiet() {
    for args in ["dump fire --frames 99", "check fire", "presets", "schema", "completions bash", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_emberwake"));
        let ran = Desk::with(&[]).outcome_of(command.args(args.split(' ')).stdout(writer).stderr(Stdio::piped()));
        assert_eq!((ran.code, ran.err.as_str()), (0, ""), "{args}");
    }
}

#[test]
fn a_missing_driver_or_display_gets_a_message_that_says_what_to_do() {
    let desk = Desk::with(&[]);
    let ran = desk.run_after(
        "export WGPU_BACKEND=vulkan VK_ICD_FILENAMES=none VK_DRIVER_FILES=none",
        "render fire --renderer gpu -o a.png",
    );
    assert!(ran.code == 1 && ran.err.contains("install a Vulkan") && ran.err.contains("--renderer cpu"), "{}", ran.err);
    if cfg!(feature = "editor") {
        let ran = desk.run_after("unset DISPLAY", "edit");
        assert!(ran.code == 1 && ran.err.contains("DISPLAY is not set") && ran.err.contains("ssh -X"), "{}", ran.err);
    }
}

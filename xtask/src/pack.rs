//! Building the npm package, and testing it as it is installed.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::Command,
};

use base64::{Engine, engine::general_purpose::STANDARD};
use lzma_rust2::{LzmaOptions, LzmaWriter};

use crate::{
    Outcome,
    commands::{WASM, cargo, linting, npm, root, run, target_folder},
    system,
};

/// Optimising for size leaves the short loops of SIMD code rolled up, and trails then take ten times as long. So it
/// optimises for speed, but inlines little and copies no other loop.
const COMPILER_FLAGS: &str =
    "-Ctarget-feature=+simd128 -Clink-arg=--import-memory -Cno-vectorize-loops -Cno-vectorize-slp";
const LLVM_FLAGS: &str = "-inline-threshold=25 -inlinehint-threshold=150 -unroll-full-max-count=12 \
    -unroll-runtime=false -unroll-allow-partial=false -unroll-allow-peeling=false \
    -rotation-max-header-size=3 -disable-licm-promotion -disable-machine-licm";
/// The stack, the static data and a little heap.
const MEMORY_PAGES: u32 = 32;

/// Builds `npm/dist`, and returns where the tarball is. The repository's npm packages must be installed.
pub fn build(workspace: fn(&str) -> Command) -> Result<PathBuf, String> {
    let target = &target_folder()?;
    let (package, generated) = (root().join("npm"), root().join("npm/src/generated"));
    system::install_target(WASM)?;
    // The whole workspace's features, so that what the tests have built is not compiled again.
    run(&mut workspace("build --locked --workspace --example generate"))?;
    run(Command::new(target.join("debug/examples/generate")).arg(&generated))?;
    let program = target.join(WASM).join("web/emberwake_web.wasm");
    let mut flags: Vec<String> = COMPILER_FLAGS.split(' ').map(String::from).collect();
    flags.extend([
        format!("-Cllvm-args={LLVM_FLAGS}"),
        format!("-Clink-arg=--initial-memory={}", MEMORY_PAGES << 16),
        format!("-Clink-arg=--Map={}", program.with_extension("map").display()),
    ]);
    let mut compile = cargo(".", &format!("build --locked -p emberwake-web --profile web --target {WASM}"));
    run(compile.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")))?;
    run(Command::new("node").arg(package.join("build/split.js")).arg(program))?;

    let prepared = ["engine", "software"]
        .into_iter()
        .try_for_each(|name| inline(&generated.join(name)))
        .and_then(|()| clean(&package));
    prepared.map_err(|cause| format!("the package's files could not be written: {cause}"))?;
    run(&mut npm("exec --no -- tsc --project npm"))?;
    run(Command::new("node").arg(package.join("build/bundle.js")))?;

    let mut pack = npm("pack --silent --workspace emberwake --pack-destination");
    let output = pack.arg(target).stdout(std::process::Stdio::piped()).output().map_err(|cause| cause.to_string())?;
    match String::from_utf8_lossy(&output.stdout).lines().last() {
        Some(name) if output.status.success() => Ok(target.join(name)),
        _ => Err(format!("`npm pack` failed: {}", String::from_utf8_lossy(&output.stderr))),
    }
}

pub fn test() -> Outcome {
    run(&mut cargo(".", &format!("clippy --locked -p emberwake-web --target {WASM} -- -D warnings")))?;
    let tarball = build(linting)?;
    run(&mut npm("exec --no -- tsc --project npm/tsconfig.users.json"))?;
    let tests = fs::read_dir(root().join("npm/tests")).map_err(|cause| cause.to_string())?;
    let mut tests: Vec<_> = tests.flatten().map(|entry| entry.path()).collect();
    tests.retain(|path| path.to_string_lossy().ends_with(".test.js"));
    let mut node = Command::new("node");
    node.env("EMBERWAKE_TARBALL", tarball).env("EMBERWAKE_COMMAND", target_folder()?.join("debug/emberwake"));
    run(node.args(["--test", "--test-concurrency=1"]).args(tests))
}

/// Writes NAME.columns as NAME.ts, in the form that `npm/src/lzma.ts` reads.
fn inline(name: &Path) -> io::Result<()> {
    let program = fs::read(name.with_extension("columns"))?;
    // Instructions have no alignment.
    let options = LzmaOptions { pb: 0, nice_len: 273, dict_size: 1 << 21, ..LzmaOptions::with_preset(9) };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(program.len() as u64))?;
    writer.write_all(&program)?;
    let (packed, size) = (STANDARD.encode(writer.finish()?), program.len());
    let constants = format!("MEMORY_PAGES = {MEMORY_PAGES}, SIZE = {size}, PACKED: string = \"{packed}\"");
    fs::write(name.with_extension("ts"), format!("export const {constants};\n"))
}

/// Leaves nothing of an earlier build, and adds the licences.
fn clean(package: &Path) -> io::Result<()> {
    let dist = package.join("dist");
    if dist.exists() {
        fs::remove_dir_all(&dist)?;
    }
    fs::create_dir(&dist)?;
    ["LICENSE-MIT", "LICENSE-APACHE"]
        .into_iter()
        .try_for_each(|name| fs::copy(root().join(name), dist.join(name)).map(drop))
}

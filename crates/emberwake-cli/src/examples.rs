//! What `--help` ends with. A test runs every line that starts with the command's name.

pub const ALL: &str = "\
Examples:
  emberwake presets                            # what is built in
  emberwake render campfire -o campfire.gif    # a seamless loop
  emberwake check sparks.json                  # why does my effect show nothing?
  emberwake render --help                      # each command has more";

pub const RENDER: &str = "\
Examples:
  emberwake render explosion -o blast.gif
  emberwake render sparks.json --frame 30 --size 640x360 --background transparent -o sparks.png
  emberwake render explosion --sheet --fps 24 -o blast.png    # also writes blast.json
  emberwake render portal --set intensity=0.5 --set color=gold -o portal.png";

pub const DUMP: &str = "\
Examples:
  emberwake dump sparks.json --frames 1,30
  emberwake dump comet --path path.json --frames 30    # path.json: [[0, -200, 0], [1000, 200, 0]]";

pub const CHECK: &str = "\
Examples:
  emberwake check sparks.json campfire";

#[cfg(feature = "editor")]
pub const EDIT: &str = "\
Examples:
  emberwake edit campfire         # starts from a preset
  emberwake edit torch.fx.json    # opens that file, or begins it";

pub const PRESETS: &str = "\
Examples:
  emberwake presets    # then give any of the names to render, check or edit";

pub const SCHEMA: &str = r#"Examples:
  emberwake schema > effect.schema.json    # then give each effect file "$schema": "./effect.schema.json""#;

pub const COMPLETIONS: &str = "\
Examples:
  emberwake completions bash > emberwake.bash    # then source that in ~/.bashrc
  emberwake completions zsh > _emberwake         # then move that to a folder in $fpath
  emberwake completions fish > emberwake.fish    # then move that to ~/.config/fish/completions";

/// In each frame, call the player's `update` and `draw`. For more of the same, call its `instance`.
pub fn play_effect(folder: &std::path::Path) -> Result<emberwake::Player, Box<dyn std::error::Error>> {
    const EFFECT: &str = r#"{
  "format": "emberwake-effect",
  "version": 1,
  "layers": [
    {
      "type": "emitter",
      "image": "puff",
      "settings": {}
    }
  ]
}"#;
    let (mut effect, place) = (emberwake::Effect::from_json5(EFFECT)?.effect, folder.join("effect.fx.json"));
    emberwake_files::load_pictures(&mut effect, &place)?;
    emberwake_files::load_shaders(&mut effect, &place)?;
    Ok(emberwake::Player::new(&effect)?)
}

/// In each frame, call the player's `update` and `draw`. For more of the same, call its `instance`.
pub fn play_effect() -> Result<emberwake::Player, emberwake::Error> {
    const EFFECT: &str = r##"{
  "format": "emberwake-effect",
  "version": 1,
  "layers": [
    {
      "type": "emitter",
      "name": "say \"hi\"#",
      "image": "glow",
      "offset": [
        10,
        -20,
        0
      ],
      "settings": {
        "rate": 20,
        "speed": 3,
        "drag": 1
      }
    },
    {
      "type": "emitter",
      "name": "it's `${1}` \\ */ </script>\n\u2028\u202e",
      "mode": "burst",
      "delay": 100,
      "settings": {
        "totalParticles": 7
      }
    },
    {
      "type": "trail",
      "name": "class",
      "settings": {
        "smooth": true,
        "width": 30,
        "gradient": [
          "#ff0000",
          {
            "pos": 1,
            "color": "#0000ff"
          }
        ]
      }
    },
    {
      "type": "trail3d",
      "name": "class",
      "settings": {}
    }
  ]
}"##;
    emberwake::Player::new(&emberwake::Effect::from_json5(EFFECT)?.effect)
}

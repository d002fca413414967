use bevy::prelude::*;
use bevy_emberwake::prelude::*;

/// Add `EmberwakePlugin` to the app, and this as a system. For more of the same, keep the handle.
pub fn spawn_effect(mut commands: Commands, mut effects: ResMut<Assets<EffectAsset>>) -> Result {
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
    let effect = effects.add(EffectAsset::new(bevy_emberwake::emberwake::Effect::from_json5(EFFECT)?.effect)?);
    commands.spawn((ParticleEffect(effect), Transform::from_xyz(0.0, 0.0, 0.0)));
    Ok(())
}

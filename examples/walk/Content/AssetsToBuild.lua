return {
  settings = { targets = { "opengl", "d3d11", "gles", "vulkan" } },

  -- CMake copies the font and its licence here.
  fonts = { "Fonts/DejaVuSans.ttf" },
  files = { "Fonts/licence.txt" },
  atlases = { "Sprites/score.atlas" },
  sounds = { "Sounds/step.wav" },
  effects = { "Effects/glyph.effect", "Effects/sprite.effect" },
  meshes = { "Meshes/screen.mesh", "Meshes/square.mesh" },
  materials = { "Materials/sky.material" },
  models = {
    -- The level registers the meshes that it places, and those their materials.
    "Levels/yard.model",
    {
      path = "Models/pip.gltf",
      material_effect = "Effects/rigid.effect",
      skin_effect = "Effects/skinned.effect",
      clips = {
        Idle = { loop = true },
        Walk = { loop = true, root_motion = "travel", events = { step = { 0.25, 0.75 } } },
        Turn = { loop = true, root_motion = true },
      },
    },
  },
}

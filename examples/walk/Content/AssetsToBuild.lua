return {
  settings = { targets = { "opengl", "d3d11", "gles", "vulkan" } },

  -- CMake copies the font and its licence here.
  fonts = { { path = "Fonts/DejaVuSans.ttf", output = "fonts/score.kfont" } },
  files = { "Fonts/licence.txt" },
  atlases = { "Sprites/score.atlas" },
  sounds = { "Sounds/step.wav" },
  effects = { "Effects/glyph.effect", "Effects/sprite.effect" },
  meshes = { "Meshes/screen.mesh", "Meshes/square.mesh" },
  materials = { "Materials/sky.material" },
  -- The game opens these two by their outputs, so any other character or level can take their place.
  models = {
    -- The level brings along the meshes that it places, and each mesh its material.
    { path = "Levels/yard.model", output = "level.kmodel" },
    {
      path = "Models/pip.gltf",
      output = "character.kmodel",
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

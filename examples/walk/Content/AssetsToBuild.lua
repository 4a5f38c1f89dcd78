return {
  settings = { targets = { "opengl", "d3d11", "gles", "vulkan" } },

  meshes = { "Meshes/screen.mesh" },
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

return {
  settings = { targets = { "opengl", "d3d11", "gles", "vulkan" } },
  -- A type of this game's own. The scene registers its meshes and effects, and those their shaders.
  scenes = { "Scenes/main.scene" },
  -- Listed as well, so that Kiln holds each against the effects that draw it.
  meshes = {
    { path = "Meshes/*.mesh", effects = { "Effects/lit.effect", "Effects/shadow.effect" } },
    { path = "Meshes/plane.mesh", effects = { "Effects/plane.effect" } },
    { path = "Meshes/sky.mesh", effects = { "Effects/sky.effect" } },
    { path = "Meshes/vase.mesh", effects = { "Effects/glass.effect" } },
    -- The model brings its own materials and images.
    { path = "Models/kiln.gltf", material_effect = "Effects/textured.effect", effects = { "Effects/shadow.effect" },
      generate_normals = true, generate_tangents = true, quantize = true, lods = 3, compress = true },
  },
}

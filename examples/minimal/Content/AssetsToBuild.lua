---@type kiln.Manifest
return {
  settings = {
    targets = { "opengl" },
    shaders = { glsl_version = 330 },
    textures = { encoding = "best" },
  },
  -- Kiln checks that each mesh has what its effects read.
  meshes = { { path = "Meshes/*.mesh", effects = { "Effects/spin.effect" } } },
  -- An effect brings its shaders along.
  effects = { "Effects/*.effect" },
}

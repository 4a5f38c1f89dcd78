return {
  settings = { targets = { "opengl", "d3d11" } },
  meshes = { "Meshes/*.mesh" },
  effects = { "Effects/*.effect" }, -- Each registers its own shaders.
}

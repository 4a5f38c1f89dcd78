return {
  settings = { targets = { "opengl", "d3d11" } },
  -- A type of this game's own. The scene registers its meshes and effects, and those their shaders.
  scenes = { "Scenes/main.scene" },
}

return {
  settings = { targets = { "opengl", "d3d11", "gles", "vulkan" }, meshes = { targets = { "opengl" } },
               textures = { targets = { "opengl" } } },
  meshes = {
    { path = "limb.mesh", optimize = false, effects = { "wall.effect" }, targets = { "opengl", "d3d11" } },
    { path = "limb.mesh", output = "limb_quantized.kmesh", quantize = true },
    { path = "limb.mesh", output = "limb_compressed.kmesh", compress = true },
    { path = "limb.mesh", output = "limb.classic", format = "classic", attributes = { "position", "color" } },
    { path = "hill.mesh", lods = 1 },
    { path = "hill.mesh", output = "hill_compressed.kmesh", lods = 1, compress = true },
    { path = "hill.mesh", output = "hill_quantized.kmesh", quantize = true, generate_normals = true },
    { path = "hill.mesh", output = "hill_both.kmesh", quantize = true, generate_normals = true, compress = true },
    { path = "rough.mesh", optimize = false },
    { path = "rough.mesh", output = "rough_compressed.kmesh", optimize = false, compress = true },
  },
  effects = {
    "wall.effect",
    { path = "plain.effect", format = "classic", targets = { "opengl" } },
  },
  textures = {
    { path = "red.png", output = "bc3.dds", encoding = "bc3" },
    { path = "red.png", output = "bc4.dds", encoding = "bc4", usage = "data" },
    { path = "red.png", output = "bc5.dds", encoding = "bc5", usage = "data" },
    { path = "red.png", output = "rgba8.dds", encoding = "rgba8" },
    { path = "red.png", output = "rgba16f.dds", encoding = "rgba16f", mips = false },
  },
  materials = { { path = "wall.material", targets = { "opengl" } } },
  notes = { { path = "hello.txt", arguments = { "!" }, targets = { "opengl" } } },
}

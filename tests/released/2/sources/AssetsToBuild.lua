local opengl, gles = { "opengl" }, { "gles" }
return {
  settings = { targets = { "opengl", "d3d11", "gles", "vulkan" }, shaders = { glsl_es_version = 310 } },
  models = {
    {
      path = "puppet.gltf",
      clips = {
        Walk = { loop = true, root_motion = true, events = { step = { 0.25, 0.75 } } },
        Shrug = { additive = true },
      },
    },
    { path = "room.model", targets = opengl },
  },
  textures = {
    { path = "red.png", output = "bc7.dds", encoding = "bc7", targets = opengl },
    { path = "red.png", output = "bc6h.dds", encoding = "bc6h", targets = opengl },
    { path = "red.png", output = "r8.dds", encoding = "r8", usage = "data", targets = opengl },
    { path = "red.png", output = "array.dds", encoding = "rgba8", layers = { "glass.png" }, premultiply = true, targets = opengl },
    { path = "strip.png", output = "cube.dds", encoding = "rgba8", cube = "cross", targets = opengl },
    { path = "strip.png", output = "cube.ktx2", encoding = "rgba8", cube = "cross", targets = gles },
    { path = "red.png", output = "etc2.ktx2", encoding = "etc2", targets = gles },
    { path = "glass.png", output = "etc2_alpha.ktx2", encoding = "etc2", targets = gles },
    { path = "red.png", output = "astc.ktx2", encoding = "astc", astc_block = "6x6", targets = gles },
  },
  fonts = {
    { path = "boxes.ttf", field_size = 16, targets = opengl },
    { path = "boxes.ttf", output = "bitmaps.kfont", sizes = { 10, 20 }, hinting = "none", targets = opengl },
  },
  atlases = { { path = "ui.atlas", targets = opengl } },
  sounds = {
    { path = "saw.wav", loop = { 40, 360 }, targets = opengl },
    { path = "saw.wav", loop = { 40, 360 }, encoding = "ogg", targets = opengl },
  },
  effects = { "mask.effect" },
  shaders = { "count.comp" },
}

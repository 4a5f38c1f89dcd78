#if defined(KILN_OPENGL)
  #version 420
#elif defined(KILN_GLES)
  #version 300 es
  precision highp float;
#elif defined(KILN_VULKAN)
  #version 450
#endif

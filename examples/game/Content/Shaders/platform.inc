// Lets the rest be written once, in GLSL's words.
#pragma once

#if defined(KILN_OPENGL)
  #version 420
  #define BLOCK(name, slot) layout(std140, binding = slot) uniform name
  #define mul(matrix, vector) ((matrix) * (vector))
  #define saturate(x) clamp(x, 0.0, 1.0)

  // The game's projection gives depths from 0 to 1.
  vec4 forRasterizer(vec4 clip) { return vec4(clip.xy, 2.0 * clip.z - clip.w, clip.w); }
#elif defined(KILN_D3D11)
  #define BLOCK(name, slot) cbuffer name : register(b##slot)
  #define vec2 float2
  #define vec3 float3
  #define vec4 float4
  #define mat4 float4x4
  #define mix lerp
  #define fract frac

  vec4 forRasterizer(vec4 clip) { return clip; }
#endif

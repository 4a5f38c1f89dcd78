#version 450

uniform sampler2D page;

in vec2 uv;
out vec4 result;

// The page is a distance field, which is 0.5 on a glyph's edge. The edge fades over one pixel at any size.
void main() {
  float field = texture(page, uv).r;
  float perPixel = max(length(vec2(dFdx(field), dFdy(field))), 0.0001);
  result = vec4(1.0, 1.0, 1.0, clamp((field - 0.5) / perPixel + 0.5, 0.0, 1.0));
}

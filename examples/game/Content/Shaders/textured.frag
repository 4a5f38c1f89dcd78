#version 450
#include "lighting.inc"

// Kiln fills these from a model's material, by their names.
uniform Material {
  vec4 baseColor;
  float roughness;
};
uniform sampler2D baseColorMap;
uniform sampler2D normalMap;

in vec3 position;
in vec4 color;
in vec3 normal;
in vec2 uv;
in vec4 tangent;

out vec4 result;

// BC5 holds only x and y.
vec3 mappedNormal() {
  vec2 slope = 2.0 * texture(normalMap, uv).xy - 1.0;
  vec3 outwards = normalize(normal);
  vec3 right = normalize(tangent.xyz);
  vec3 up = tangent.w * cross(outwards, right);
  return normalize(slope.x * right + slope.y * up + sqrt(saturate(1.0 - dot(slope, slope))) * outwards);
}

void main() {
  vec3 unit = mappedNormal();
  vec3 surface = baseColor.rgb * color.rgb * texture(baseColorMap, uv).rgb;
  vec3 light = surface * lightOn(unit, 1.0) + (1.0 - roughness) * glint(position, unit, 8.0 / roughness);
  result = vec4(toScreen(light), 1.0);
}

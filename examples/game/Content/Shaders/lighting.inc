#pragma once
#include "blocks.inc"

vec3 toLinear(vec3 color) { return color * color; }
vec3 toScreen(vec3 light) { return sqrt(light / (1.0 + 0.25 * light)); }

// How much of the sun a surface mirrors towards the camera.
float glint(vec3 position, vec3 normal, float tightness) {
  vec3 halfway = normalize(normalize(cameraPosition.xyz - position) + towardsSun.xyz);
  return pow(saturate(dot(normal, halfway)), tightness);
}

// `sun` is 1 in the open and 0 in shadow.
vec3 lightOn(vec3 normal, float sun) {
  vec3 sky = mix(vec3(0.16, 0.11, 0.1), vec3(0.2, 0.23, 0.36), 0.5 + 0.5 * normal.y);
  return sky + sun * saturate(dot(normal, towardsSun.xyz)) * vec3(1.25, 1.08, 0.88);
}

vec4 tiledFloor(vec3 position, float sun) {
  vec2 tile = floor(position.xz);
  vec2 fromCentre = abs(fract(position.xz) - 0.5);
  float joint = smoothstep(0.47, 0.495, max(fromCentre.x, fromCentre.y));
  vec3 stone = mix(vec3(0.56, 0.56, 0.6), vec3(0.68, 0.67, 0.68), 2.0 * fract(0.5 * (tile.x + tile.y)));
  float pool = 1.0 / (1.0 + 0.07 * dot(position.xz, position.xz));
  vec3 light = lightOn(vec3(0.0, 1.0, 0.0), sun * pool);
  return vec4(toScreen(toLinear(stone * (1.0 - 0.3 * joint)) * light), 1.0);
}

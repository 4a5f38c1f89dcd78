#pragma once
#include "blocks.inc"

#define saturate(x) clamp(x, 0.0, 1.0)

vec3 toLinear(vec3 color) { return color * color; }
vec3 toScreen(vec3 light) { return sqrt(light / (1.0 + 0.25 * light)); }

// How much of the sun a surface mirrors towards the camera.
float glint(vec3 position, vec3 normal, float tightness) {
  vec3 halfway = normalize(normalize(cameraPosition - position) + towardsSun);
  return pow(saturate(dot(normal, halfway)), tightness);
}

// `sun` is 1 in the open and 0 in shadow.
vec3 lightOn(vec3 normal, float sun) {
  vec3 sky = mix(vec3(0.16, 0.11, 0.1), vec3(0.2, 0.23, 0.36), 0.5 + 0.5 * normal.y);
  return sky + sun * saturate(dot(normal, towardsSun)) * vec3(1.25, 1.08, 0.88);
}

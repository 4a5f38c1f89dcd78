#pragma once
#include "platform.inc"

BLOCK(Frame, 0) {
  mat4 worldToClip;
  vec4 cameraPosition;
  vec4 towardsSun;
};

BLOCK(Draw, 1) {
  mat4 localToWorld;
};

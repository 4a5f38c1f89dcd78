// The game fills these through the structs of the header that Kiln writes.
#pragma once

uniform Frame {
  mat4 worldToClip;
  vec3 cameraPosition;
  vec3 towardsSun;
};

uniform Draw {
  mat4 localToWorld;
};

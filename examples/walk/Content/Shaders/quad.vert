#version 450

// Each has the left, the top, the right and the bottom.
uniform Quad {
  vec4 onScreen;  // The picture runs from 0 to 1.
  vec4 onPage;
};

in vec3 inPosition;
out vec2 uv;

void main() {
  vec2 place = mix(onScreen.xy, onScreen.zw, inPosition.xy);
  gl_Position = vec4(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 0.0, 1.0);
  uv = mix(onPage.xy, onPage.zw, inPosition.xy);
}

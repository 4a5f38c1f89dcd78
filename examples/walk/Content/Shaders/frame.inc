uniform Frame {
  mat4 worldToClip;
  vec3 towardsSun;
  vec3 feet;  // Where the character stands.
};

#version 450
layout(local_size_x = 8, local_size_y = 2) in;
layout(std430, binding = 1) buffer Counts { uint total; uint each[]; };
void main() { each[gl_GlobalInvocationID.x] = total; }

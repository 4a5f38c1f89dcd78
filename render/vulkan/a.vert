#version 450
struct L{vec3 a;float b;mat3 c;}; uniform S{L m[64];};
in uvec4 j; in vec4 p; void main(){ gl_Position=vec4(m[j.x].c*m[j.y].a,m[j.z].b); }
#version 450
uniform Material { vec3 tint; float gain; };
uniform sampler2D albedo;
in vec2 uv;
out vec4 result;
void main() { result = vec4(tint * texture(albedo, uv).rgb, gain); }

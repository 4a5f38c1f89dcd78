#version 420

layout(binding = 0, std140) uniform Material
{
    vec3 tint;
    float gain;
} _13;

layout(binding = 0) uniform sampler2D albedo;

layout(location = 0) out vec4 result;
layout(location = 0) in vec2 uv;

void main()
{
    result = vec4(_13.tint * texture(albedo, uv).xyz, _13.gain);
}


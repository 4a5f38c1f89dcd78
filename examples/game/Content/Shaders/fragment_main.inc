// The entry point of a fragment shader that defines
//   vec4 shade(vec3 position, vec4 color, vec3 normal)

#if defined(KILN_OPENGL)
  layout(location = 0) in vec3 position;
  layout(location = 1) in vec4 color;
  layout(location = 2) in vec3 normal;
  layout(location = 0) out vec4 result;

  void main()
#elif defined(KILN_D3D11)
  void main(float4 pixel : SV_POSITION, float3 position : TEXCOORD0, float4 color : TEXCOORD1,
            float3 normal : TEXCOORD2, out float4 result : SV_TARGET)
#endif
{
  result = shade(position, color, normalize(normal));
}

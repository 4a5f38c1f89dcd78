// The entry point of a vertex shader that defines
//   void place(inout vec3 position, inout vec3 normal)
// to take a vertex into the world.

#if defined(KILN_OPENGL)
  layout(location = 0) in vec3 inPosition;
  layout(location = 1) in vec4 inColor;
  layout(location = 2) in vec3 inNormal;
  layout(location = 0) out vec3 position;
  layout(location = 1) out vec4 color;
  layout(location = 2) out vec3 normal;

  void main()
#elif defined(KILN_D3D11)
  void main(float3 inPosition : POSITION, float4 inColor : COLOR, float3 inNormal : NORMAL,
            out float4 gl_Position : SV_POSITION, out float3 position : TEXCOORD0,
            out float4 color : TEXCOORD1, out float3 normal : TEXCOORD2)
#endif
{
  position = inPosition;
  color = inColor;
  normal = inNormal;
  place(position, normal);
  gl_Position = forRasterizer(mul(worldToClip, vec4(position, 1.0)));
}

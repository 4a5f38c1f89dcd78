// The plainest form of a shader with a branch for each API.

#if defined(KILN_OPENGL)
  #version 420
  layout(location = 0) in vec3 inPosition;
  layout(location = 1) in vec4 inColor;
  layout(location = 0) out vec4 color;

  void main()
#elif defined(KILN_D3D11)
  #define vec4 float4

  void main(float3 inPosition : POSITION, float4 inColor : COLOR,
            out float4 gl_Position : SV_POSITION, out float4 color : TEXCOORD0)
#endif
{
  gl_Position = vec4(inPosition, 1.0);
  color = inColor;
}

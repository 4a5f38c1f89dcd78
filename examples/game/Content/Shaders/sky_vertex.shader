// A shader with a branch for each API. Kiln checks the code, and does not translate it.
#include "version.inc"

#if defined(KILN_D3D11)
  #define vec4 float4

  void main(float3 inPosition : POSITION, float4 inColor : COLOR,
            out float4 gl_Position : SV_POSITION, out float4 color : TEXCOORD0)
#else
  layout(location = 0) in vec3 inPosition;
  layout(location = 1) in vec4 inColor;
  out vec4 color;

  void main()
#endif
{
  gl_Position = vec4(inPosition, 1.0);
#if defined(KILN_VULKAN)
  gl_Position.y = -gl_Position.y;
#endif
  color = inColor;
}

#include "version.inc"

#if defined(KILN_D3D11)
  void main(float4 pixel : SV_POSITION, float4 color : TEXCOORD0, out float4 result : SV_TARGET)
#else
  in vec4 color;
  out vec4 result;

  void main()
#endif
{
  result = color;
}

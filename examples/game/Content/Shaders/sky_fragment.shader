#if defined(KILN_OPENGL)
  #version 420
  layout(location = 0) in vec4 color;
  layout(location = 0) out vec4 result;

  void main()
#elif defined(KILN_D3D11)
  void main(float4 pixel : SV_POSITION, float4 color : TEXCOORD0, out float4 result : SV_TARGET)
#endif
{
  result = color;
}

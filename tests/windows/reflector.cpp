// kiln-test-reflector COMPILER.dll FILE... prints a line of JSON for each file, with what that
// compiler's reflection says of it. A file is DXBC, or HLSL with its profile as its extension.

#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#include <d3dcompiler.h>
#include <nlohmann/json.hpp>
#include <wrl/client.h>

namespace {

using Microsoft::WRL::ComPtr;
using Json = nlohmann::json;

template <typename Function>
Function* functionOf(HMODULE library, const char* name) {
  return reinterpret_cast<Function*>(reinterpret_cast<void*>(GetProcAddress(library, name)));
}

std::string textOf(ID3DBlob* blob) {
  return {static_cast<const char*>(blob->GetBufferPointer()), blob->GetBufferSize()};
}

Json jsonOf(const char* name, ID3D11ShaderReflectionType* type) {
  D3D11_SHADER_TYPE_DESC it;
  type->GetDesc(&it);
  Json members = Json::array();
  for (UINT at = 0; at < it.Members; ++at)
    members.push_back(jsonOf(type->GetMemberTypeName(at), type->GetMemberTypeByIndex(at)));
  return {{"name", name},
          {"offset", it.Offset},
          {"elements", it.Elements},
          {"rows", it.Rows},
          {"columns", it.Columns},
          {"row_major", it.Class != D3D_SVC_MATRIX_COLUMNS},
          {"members", members}};
}

Json jsonOf(ID3D11ShaderReflectionConstantBuffer* buffer) {
  D3D11_SHADER_BUFFER_DESC whole;
  buffer->GetDesc(&whole);
  Json members = Json::array();
  for (UINT at = 0; at < whole.Variables; ++at) {
    D3D11_SHADER_VARIABLE_DESC it;
    buffer->GetVariableByIndex(at)->GetDesc(&it);
    members.push_back(jsonOf(it.Name, buffer->GetVariableByIndex(at)->GetType()));
    members.back()["offset"] = it.StartOffset;
  }
  return {{"size", whole.Size}, {"members", members}};
}

Json jsonOf(const D3D11_SIGNATURE_PARAMETER_DESC& it) {
  return {{"semantic", it.SemanticName + std::to_string(it.SemanticIndex)},
          {"register", it.Register},
          {"mask", it.Mask},
          {"type", it.ComponentType},
          {"system_value", it.SystemValueType}};
}

Json jsonOf(ID3D11ShaderReflection* shader) {
  D3D11_SHADER_DESC counts;
  shader->GetDesc(&counts);
  Json all{{"creator", counts.Creator},
           {"inputs", Json::array()},
           {"outputs", Json::array()},
           {"bindings", Json::array()}};
  D3D11_SIGNATURE_PARAMETER_DESC parameter;
  for (UINT at = 0; SUCCEEDED(shader->GetInputParameterDesc(at, &parameter)); ++at)
    all["inputs"].push_back(jsonOf(parameter));
  for (UINT at = 0; SUCCEEDED(shader->GetOutputParameterDesc(at, &parameter)); ++at)
    all["outputs"].push_back(jsonOf(parameter));
  D3D11_SHADER_INPUT_BIND_DESC it;
  for (UINT at = 0; SUCCEEDED(shader->GetResourceBindingDesc(at, &it)); ++at) {
    all["bindings"].push_back({{"name", it.Name}, {"type", it.Type}, {"register", it.BindPoint}});
    if (it.Type == D3D_SIT_CBUFFER)
      all["bindings"].back().update(jsonOf(shader->GetConstantBufferByName(it.Name)));
  }
  return all;
}

Json reflect(HMODULE compiler, const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string code(std::istreambuf_iterator<char>(file), {});
  if (!code.starts_with("DXBC")) {
    ComPtr<ID3DBlob> compiled;
    ComPtr<ID3DBlob> log;
    functionOf<decltype(D3DCompile)>(compiler, "D3DCompile")(
        code.data(), code.size(), "hlsl", nullptr, nullptr, "main",
        path.extension().string().c_str() + 1, 0, 0, &compiled, &log);
    if (!compiled) return {{"error", log ? textOf(log.Get()).c_str() : "it gives no reason"}};
    code = textOf(compiled.Get());
  }
  ComPtr<ID3D11ShaderReflection> shader;
  constexpr GUID ofVersion47{
      0x8d536ca1, 0x0cca, 0x4956, {0xa8, 0x37, 0x78, 0x69, 0x63, 0x75, 0x55, 0x84}};
  functionOf<decltype(D3DReflect)>(compiler, "D3DReflect")(code.data(), code.size(), ofVersion47,
                                                           &shader);
  return shader ? jsonOf(shader.Get()) : Json{{"error", "it cannot be reflected"}};
}

}  // namespace

int main(int count, char** words) try {
  const std::vector<std::string> arguments(words + 1, words + count);
  HMODULE compiler = LoadLibraryA(arguments.at(0).c_str());
  if (compiler == nullptr) throw std::runtime_error("cannot load " + arguments[0]);
  for (std::size_t at = 1; at < arguments.size(); ++at)
    std::cout << reflect(compiler, arguments[at]) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

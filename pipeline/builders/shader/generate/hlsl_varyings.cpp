#include "pipeline/builders/shader/generate/hlsl_varyings.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

void replaceFirst(std::string& code, std::string_view old, std::string_view text) {
  if (const std::size_t at = code.find(old); at != std::string::npos)
    code.replace(at, old.size(), text);
}

// An expression for each of its locations, such as "bones[1][2]".
std::vector<std::string> vectorNamesOf(const Variable& varying) {
  std::vector<std::uint32_t> counts = varying.dimensions;
  if (varying.type.columns > 1) counts.push_back(varying.type.columns);
  std::vector<std::string> parts{varying.codeName};
  for (const std::uint32_t count : counts) {
    for (const std::string& whole : std::exchange(parts, {})) {
      for (std::uint32_t index = 0; index < count; ++index)
        parts.push_back(fmt::format("{}[{}]", whole, index));
    }
  }
  return parts;
}

// Such as "centroid ", from its line among the struct's members.
std::string qualifiersOf(const Variable& varying, std::span<const std::string_view> lines) {
  const std::string semantic = fmt::format(" : TEXCOORD{};", varying.slot);
  std::string qualifiers = varying.interpolation == Interpolation::Flat ? "nointerpolation " : "";
  for (const std::string_view line : lines) {
    for (const std::string_view word : {"noperspective ", "centroid ", "sample "}) {
      if (line.ends_with(semantic) && line.find(fmt::format(" {}", word)) != std::string_view::npos)
        qualifiers += word;
    }
  }
  return qualifiers;
}

std::string membersFor(std::span<const Variable> varyings,
                       const std::map<std::uint32_t, Scalar>& unread, std::uint32_t leastCount,
                       std::span<const std::string_view> lines) {
  std::string position = "    float4 kiln_position : SV_Position;\n";
  std::string distances;
  std::string systemValues;
  for (const std::string_view line : lines) {
    if (line.ends_with(": SV_Position;")) {
      position = fmt::format("{}\n", line);
    } else if (line.find(": SV_ClipDistance") != std::string_view::npos) {
      distances += fmt::format("{}\n", line);
    } else if (line.find(": SV_") != std::string_view::npos) {
      systemValues += fmt::format("{}\n", line);
    }
  }
  std::vector<std::string> types(leastCount);
  for (const Variable& varying : varyings) {
    types.resize(std::max<std::size_t>(types.size(), varying.slot + varying.locationCount()));
    std::fill_n(types.begin() + varying.slot, varying.locationCount(),
                qualifiersOf(varying, lines) + typeNameOf(DataType{varying.type.scalar}));
  }
  std::string members = position;
  for (std::uint32_t location = 0; location < types.size(); ++location) {
    const Scalar scalar = unread.contains(location) ? unread.at(location) : Scalar::Float;
    if (types[location].empty())
      types[location] = scalar == Scalar::Int || scalar == Scalar::Uint
                            ? "nointerpolation " + typeNameOf(DataType{scalar})
                            : "float";
    members += fmt::format("    {0}4 location{1} : TEXCOORD{1};\n", types[location], location);
  }
  return members + distances + systemValues;
}

void replaceCopy(std::string& code, Stage stage, const Variable& varying) {
  const auto copy = [&](std::string_view member, std::string_view global) {
    return stageInfo(stage).readsVertices
               ? fmt::format("    stage_output.{} = {};\n", member, global)
               : fmt::format("    {} = stage_input.{};\n", global, member);
  };
  const std::string_view components = std::string_view("xyzw").substr(0, varying.type.rows);
  std::string copies;
  std::uint32_t location = varying.slot;
  for (const std::string& vector : vectorNamesOf(varying))
    copies += copy(fmt::format("location{}.{}", location++, components), vector);
  replaceFirst(code, copy(varying.codeName, varying.codeName), copies);
}

}  // namespace

std::string withOneRegisterPerLocation(std::string code, Stage stage,
                                       std::span<const Variable> varyings,
                                       const std::map<std::uint32_t, Scalar>& unread,
                                       std::uint32_t leastCount) {
  const std::string_view opening = stageInfo(stage).readsVertices ? "struct SPIRV_Cross_Output\n{\n"
                                                                  : "struct SPIRV_Cross_Input\n{\n";
  const std::size_t at = code.find(opening);
  if (at == std::string::npos) return code;
  for (const Variable& varying : varyings) replaceCopy(code, stage, varying);
  const std::size_t start = at + opening.size();
  const std::string members = code.substr(start, code.find("};", start) - start);
  code.replace(start, members.size(),
               membersFor(varyings, unread, leastCount, split(members, '\n')));
  if (stageInfo(stage).readsVertices) {
    replaceFirst(code, "SPIRV_Cross_Output stage_output;",
                 "SPIRV_Cross_Output stage_output = (SPIRV_Cross_Output)0;");
  }
  return code;
}

}  // namespace kiln::pipeline

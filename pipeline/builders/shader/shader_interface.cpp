#include "pipeline/builders/shader/shader_interface.hpp"

#include <fmt/format.h>

#include "pipeline/base/wire.hpp"

namespace kiln::pipeline {

// clang-format off
template <typename Wire> void fields(Wire& wire, Declared& it) { wire(it.name, it.codeName, it.where, it.count, it.slot, it.isExplicit, it.isUsed); }
template <typename Wire> void fields(Wire& wire, Variable& it) { wire(static_cast<Declared&>(it), it.type, it.dimensions, it.component, it.interpolation, it.attribute); }
template <typename Wire> void fields(Wire& wire, Resource& it) { wire(static_cast<Declared&>(it), it.kind, it.set, it.texture, it.members, it.endsUnsized, it.isWritable, it.hasMovedMembers); }
template <typename Wire> void fields(Wire& wire, ShaderInterface& it) { wire(it.stage, it.target, it.isPortable, it.placesVaryings, it.glslVersion, it.clipDistanceCount, it.hasOpenGlConvention, it.inputs, it.outputs, it.resources); }
// clang-format on

std::string summaryOf(const ShaderInterface& shader) { return toWire(shader); }

ShaderInterface interfaceIn(const Summary& summary) {
  return fromWire<ShaderInterface>(summary.bytes);
}

std::string typeNameOf(DataType type) {
  static constexpr std::pair<const char*, const char*> spellings[] = {
      {"float", ""}, {"int", "i"}, {"uint", "u"}, {"double", "d"}};
  if (type.scalar == Scalar::Other) return "other";
  const auto [scalar, prefix] = spellings[static_cast<int>(type.scalar) - 1];
  if (type.columns == 1) return type.rows == 1 ? scalar : fmt::format("{}vec{}", prefix, type.rows);
  return fmt::format("{}{}mat{}{}", type.isRowMajor != 0 ? "row_major " : "", prefix, type.columns,
                     type.rows == type.columns ? "" : fmt::format("x{}", type.rows));
}

std::string typeNameOf(const Variable& variable) {
  std::string name = typeNameOf(variable.type);
  for (const std::uint32_t count : variable.dimensions) name += fmt::format("[{}]", count);
  return name;
}

}  // namespace kiln::pipeline

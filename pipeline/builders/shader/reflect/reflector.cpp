#include "pipeline/builders/shader/reflect/reflector.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <spirv_cross.hpp>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/shader/compile/compiler.hpp"
#include "pipeline/builders/shader/reflect/attribute_names.hpp"
#include "pipeline/builders/shader/reflect/block_layout.hpp"
#include "pipeline/builders/shader/reflect/loose_uniforms.hpp"

namespace kiln::pipeline {
namespace {

using spirv_cross::SPIRType;

// No API promises a block of more than 64 KiB, and some drivers allow a little more.
constexpr std::uint64_t maxBlockValues = 1 << 18;

std::string_view lastPartOf(std::string_view name) { return name.substr(name.rfind('.') + 1); }

// SPIR-V has no lines for declarations, so take the first that looks like this one.
Location findDeclaration(std::string_view name, std::string_view code) {
  const auto lines = split(code, '\n');
  const auto has = [](std::string_view line, std::string_view word) {
    return findWord(line, word) != std::string_view::npos;
  };
  const std::string_view word = lastPartOf(name);
  auto start = lines.begin();
  if (word != name)
    start = std::ranges::find_if(
        lines, [&](auto line) { return has(line, name.substr(0, name.find('.'))); });
  auto found = std::find_if(start, lines.end(), [&](std::string_view line) {
    return has(line, word) &&
           (word != name ||
            std::ranges::any_of(split("in out uniform buffer varying attribute cbuffer :", ' '),
                                [&](std::string_view keyword) { return has(line, keyword); }));
  });
  if (found == lines.end())
    found = std::ranges::find_if(lines, [&](auto line) { return has(line, word); });
  if (found == lines.end()) return {};
  return {{},
          static_cast<std::uint32_t>(found - lines.begin() + 1),
          static_cast<std::uint32_t>(findWord(*found, word))};
}

Scalar scalarOf(const SPIRType& type) {
  switch (type.basetype) {
    case SPIRType::Float: return Scalar::Float;
    case SPIRType::Int: return Scalar::Int;
    case SPIRType::UInt:
    case SPIRType::Boolean: return Scalar::Uint;
    case SPIRType::Double: return Scalar::Double;
    default: return Scalar::Other;
  }
}

Dimension dimensionOf(spv::Dim dimension) {
  switch (dimension) {
    case spv::Dim1D: return Dimension::Line;
    case spv::Dim3D: return Dimension::Volume;
    case spv::DimCube: return Dimension::Cube;
    case spv::DimBuffer: return Dimension::Buffer;
    default: return Dimension::Plane;
  }
}

// With its index, as Direct3D compares them.
std::string fullSemantic(const std::string& semantic) {
  return upperCase(semantic) + (semantic.empty() || isDigit(semantic.back()) ? "" : "0");
}

std::uint64_t valueCountOf(std::span<const Member> members) {
  std::uint64_t total = 0;
  for (const Member& member : members) {
    std::uint64_t count = std::max<std::uint64_t>(valueCountOf(member.members), 1);
    for (const auto& dimension : member.dimensions)
      count = std::min(count * dimension.count, maxBlockValues + 1);
    total += count;
  }
  return total;
}

class Reflector {
 public:
  Reflector(const SpirvModule& module, const PreprocessedShader& shader)
      : module_(module),
        shader_(shader),
        isHlsl_(shader.language == Language::Hlsl),
        compiler_(module.words()),
        used_(module.usedPointers()) {}

  ShaderInterface run() {
    const spirv_cross::ShaderResources all = compiler_.get_shader_resources();
    ShaderInterface result{shader_.stage};
    for (const auto& input : all.stage_inputs) result.inputs.push_back(variableOf(input));
    for (const auto& output : all.stage_outputs) result.outputs.push_back(variableOf(output));
    // SPIR-V has no built-ins for the fixed pipeline of old GLSL, so they come as plain variables.
    const auto isBuiltIn = [&](const Variable& it) {
      return !isHlsl_ && it.name.starts_with("gl_");
    };
    std::erase_if(result.inputs, isBuiltIn);
    std::erase_if(result.outputs, isBuiltIn);
    const auto add = [&](const auto& resources, ResourceKind kind) {
      for (const auto& resource : resources) result.resources.push_back(resourceOf(resource, kind));
    };
    add(all.uniform_buffers, ResourceKind::Block);
    add(all.push_constant_buffers, ResourceKind::PushConstants);
    add(all.sampled_images, ResourceKind::Texture);
    add(all.separate_images, ResourceKind::Texture);
    add(all.subpass_inputs, ResourceKind::Texture);
    add(all.separate_samplers, ResourceKind::Sampler);
    add(all.storage_buffers, ResourceKind::StorageBuffer);
    add(all.storage_images, ResourceKind::StorageImage);

    const auto place = [](const Declared& it) {
      return std::tie(it.where.line, it.where.column, it.id);
    };
    std::ranges::sort(result.inputs, std::less(), place);
    std::ranges::sort(result.outputs, std::less(), place);
    std::ranges::sort(result.resources, std::less(), place);
    addPlainUniforms(result.resources);
    for (std::uint32_t axis = 0; shader_.stage == Stage::Compute && axis < 3; ++axis)
      result.workgroupSize[axis] =
          compiler_.get_execution_mode_argument(spv::ExecutionModeLocalSize, axis);
    result.clipDistanceCount = clipDistanceCountIn(all);
    if (isHlsl_) numberByRegister(result.varyings());
    if (stageInfo(shader_.stage).readsVertices) {
      for (Variable& input : result.inputs) input.attribute = attributeNamed(input.codeName);
    }
    return result;
  }

 private:
  // These lists have only the built-ins that the code uses.
  std::uint32_t clipDistanceCountIn(const spirv_cross::ShaderResources& all) const {
    for (const auto* builtIns : {&all.builtin_inputs, &all.builtin_outputs}) {
      for (const spirv_cross::BuiltInResource& it : *builtIns) {
        if (it.builtin == spv::BuiltInClipDistance)
          return dimensionsOf(compiler_.get_type(it.value_type_id)).at(0);
      }
    }
    return 0;
  }

  // Only GLSL that goes to the driver as it is still has loose uniforms.
  void addPlainUniforms(std::vector<Resource>& resources) const {
    Resource all{{.name = std::string(looseUniformsName), .isUsed = true},
                 ResourceKind::PlainUniforms};
    all.codeName = all.name;
    all.members = looseUniformsOf(module_);
    if (!all.members.empty() && valueCountOf(all.members) <= maxBlockValues)
      resources.push_back(std::move(all));
  }

  // A very long array of structs is left without members, since each element would be spelt out.
  void describeStorageBuffer(Resource& buffer, const SPIRType& type) const {
    buffer.isWritable =
        !compiler_.get_buffer_block_flags(buffer.id).get(spv::DecorationNonWritable);
    if (isHlsl_ || !compiler_.has_member_decoration(type.self, 0, spv::DecorationOffset)) return;
    buffer.members = membersOf(type);
    if (valueCountOf(buffer.members) > maxBlockValues) return buffer.members.clear();
    const std::vector<std::uint32_t> ofLast =
        dimensionsOf(compiler_.get_type(type.member_types.back()));
    buffer.endsUnsized = !ofLast.empty() && ofLast.front() == 0;
  }

  std::vector<std::uint32_t> dimensionsOf(const SPIRType& type) const {
    std::vector<std::uint32_t> dimensions;
    for (std::size_t at = type.array.size(); at-- > 0;) {
      dimensions.push_back(type.array_size_literal[at]
                               ? type.array[at]
                               : compiler_.get_constant(type.array[at]).scalar());
    }
    return dimensions;
  }

  // glslang reads HLSL's rows as columns.
  DataType dataTypeOf(const SPIRType& type, bool isRowMajor, bool hasMatrixStride = false) const {
    DataType result{scalarOf(type), static_cast<std::uint8_t>(type.vecsize),
                    static_cast<std::uint8_t>(type.columns)};
    if (type.columns == 1 && !hasMatrixStride) return result;
    if (isHlsl_) std::swap(result.rows, result.columns);
    result.isRowMajor = isRowMajor != isHlsl_;
    if (result.rows > 1 && result.columns > 1) return result;
    // HLSL has matrices such as float1x3. Each is stored as one vector, or as a register for each
    // number, and is described as a vector or as one row to match.
    const std::uint8_t count = std::max(result.rows, result.columns);
    const bool isOneVector = (result.isRowMajor != 0 ? result.rows : result.columns) == 1;
    return isOneVector ? DataType{result.scalar, count} : DataType{result.scalar, 1, count};
  }

  Declared declaredOf(const spirv_cross::Resource& resource, spv::Decoration slot) const {
    Declared declared{resource.name, resource.name, resource.id,
                      findDeclaration(resource.name, shader_.code)};
    for (const std::uint32_t count : dimensionsOf(compiler_.get_type(resource.type_id)))
      declared.count *= count;
    declared.slot = module_.decorationOf(resource.id, slot).value_or(noSlot);
    if (slot == spv::DecorationBinding) {
      declared.slot = declared.slot == 0 || declared.slot == noSlot
                          ? noSlot
                          : declared.slot - explicitBindingShift;
    }
    declared.isExplicit = declared.slot != noSlot;
    declared.isUsed = used_.contains(resource.id);
    return declared;
  }

  Variable variableOf(const spirv_cross::Resource& resource) const {
    const SPIRType& type = compiler_.get_type(resource.type_id);
    Variable variable{declaredOf(resource, spv::DecorationLocation), dataTypeOf(type, isHlsl_),
                      dimensionsOf(type),
                      compiler_.get_decoration(resource.id, spv::DecorationComponent)};
    if (compiler_.has_decoration(resource.id, spv::DecorationNoPerspective))
      variable.interpolation = Interpolation::NoPerspective;
    if (compiler_.has_decoration(resource.id, spv::DecorationFlat))
      variable.interpolation = Interpolation::Flat;
    if (variable.type.scalar == Scalar::Int || variable.type.scalar == Scalar::Uint)
      variable.interpolation = Interpolation::Flat;
    if (isHlsl_) {
      variable.codeName =
          fullSemantic(compiler_.get_decoration_string(resource.id, spv::DecorationUserSemantic));
      variable.name = lastPartOf(variable.name);
      if (variable.name.starts_with('@')) variable.name = variable.codeName;  // What main returns.
    }
    return variable;
  }

  std::vector<Member> membersOf(const SPIRType& holder) const {
    std::vector<Member> members;
    for (std::uint32_t index = 0; index < holder.member_types.size(); ++index) {
      const auto decoration = [&](spv::Decoration which) {
        return compiler_.get_member_decoration(holder.self, index, which);
      };
      const SPIRType& type = compiler_.get_type(holder.member_types[index]);
      const auto matrixStride =
          module_.decorationOf(holder.self, index, spv::DecorationMatrixStride);
      const bool isRowMajor =
          compiler_.has_member_decoration(holder.self, index, spv::DecorationRowMajor);
      Member member{compiler_.get_member_name(holder.self, index),
                    dataTypeOf(type, isRowMajor, matrixStride.has_value())};
      if (type.basetype == SPIRType::Struct) {
        member.structName = compiler_.get_name(type.self);
        member.members = membersOf(type);
      } else if (type.basetype != SPIRType::Boolean) {
        member.scalarSize = type.width / 8;
      }
      member.offset = decoration(spv::DecorationOffset);
      member.matrixStride = matrixStride.value_or(0);
      SpirvId array = holder.member_types[index];
      for (const std::uint32_t count : dimensionsOf(type)) {
        member.dimensions.push_back(
            {std::max(count, 1U), compiler_.get_decoration(array, spv::DecorationArrayStride)});
        array = compiler_.get_type(array).parent_type;
      }
      members.push_back(std::move(member));
    }
    return members;
  }

  Resource resourceOf(const spirv_cross::Resource& found, ResourceKind kind) const {
    spirv_cross::Resource named = found;
    const SPIRType& type = compiler_.get_type(found.base_type_id);
    if (type.basetype == SPIRType::Struct && !(isHlsl_ && kind == ResourceKind::StorageBuffer))
      named.name = compiler_.get_name(type.self);
    if (named.name == "$Global") named.name = "$Globals";  // As Direct3D calls it.
    Resource resource{declaredOf(named, spv::DecorationBinding), kind,
                      compiler_.get_decoration(found.id, spv::DecorationDescriptorSet)};
    if (kind == ResourceKind::Texture || kind == ResourceKind::StorageImage) {
      resource.texture = {dimensionOf(type.image.dim), type.image.arrayed, type.image.depth,
                          type.image.ms};
    }
    if (kind == ResourceKind::StorageImage)
      resource.isWritable = !compiler_.has_decoration(found.id, spv::DecorationNonWritable);
    if (kind == ResourceKind::StorageBuffer) describeStorageBuffer(resource, type);
    if (!resource.isBlock()) return resource;

    resource.members = membersOf(type);
    if (valueCountOf(resource.members) > maxBlockValues) {
      fail(shader_.locate(resource.where.line, resource.name),
           fmt::format("the block {} has more than {} values", resource.name, maxBlockValues),
           "put them in a texture or a storage buffer");
    }
    if (isHlsl_) {
      layOut(resource.members, Packing::Hlsl, usesPackOffset(resource));
    } else if (!compiler_.has_member_decoration(type.self, 0, spv::DecorationOffset)) {
      layOut(resource.members, Packing::Std140);  // What drivers make of the layout `shared`.
    }
    return resource;
  }

  // HLSL wants it on all of a block's members or on none.
  bool usesPackOffset(const Resource& block) const {
    const std::string_view code = shader_.code;
    const std::string_view rest = code.substr(std::min(findWord(code, block.name), code.size()));
    return findWord(rest.substr(0, rest.find(';')), "packoffset") != std::string_view::npos;
  }

  // Direct3D pairs varyings by their order, among which it counts the position. glslang makes them
  // in the order of the signature.
  void numberByRegister(std::vector<Variable>& varyings) const {
    std::ranges::sort(varyings, std::less(), &Variable::id);
    SpirvId position = noSlot;
    for (const Instruction& it : module_.declarations) {
      const auto builtIn = it.op == spv::OpVariable
                               ? module_.decorationOf(it.result(), spv::DecorationBuiltIn)
                               : std::nullopt;
      if (const auto which = builtIn.value_or(spv::BuiltInMax);
          which == spv::BuiltInPosition || which == spv::BuiltInFragCoord)
        position = it.result();
    }
    std::uint32_t next = 0;
    for (Variable& varying : varyings) {
      varying.slot = next + (varying.id > position ? 1 : 0);
      next += varying.locationCount();
    }
  }

  const SpirvModule& module_;
  const PreprocessedShader& shader_;
  bool isHlsl_;
  spirv_cross::Compiler compiler_;
  std::set<SpirvId> used_;
};

}  // namespace

ShaderInterface reflect(const SpirvModule& module, const PreprocessedShader& shader,
                        std::span<const Member> looseUniforms) {
  try {
    ShaderInterface declared = Reflector(module, shader).run();
    // The SPIR-V has neither their initial values nor the source's names for their structs.
    for (Resource& block : declared.resources) {
      if (!block.isLoose() || looseUniforms.empty()) continue;
      block.members.assign(looseUniforms.begin(), looseUniforms.end());
      block.where = findDeclaration(looseUniforms.front().name, shader.code);
    }
    return declared;
  } catch (const spirv_cross::CompilerError& error) {
    fail(shader.locate(0),
         fmt::format("Kiln cannot tell what the shader declares: {}", error.what()),
         "give each array a plain number for its size");
  }
}

void locateDeclarations(ShaderInterface& declared, const PreprocessedShader& shader) {
  const auto locate = [&](auto& list) {
    for (Declared& it : list) it.where = shader.locate(it.where.line, lastPartOf(it.name));
  };
  locate(declared.inputs);
  locate(declared.outputs);
  locate(declared.resources);
}

}  // namespace kiln::pipeline

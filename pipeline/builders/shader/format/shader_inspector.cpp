#include "pipeline/builders/shader/format/shader_inspector.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/text/json.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/shader/shader_interface.hpp"

namespace kiln::pipeline {
namespace {

// A classic shader is nothing but its code.
Bytes codeOf(const BuiltFile& file) {
  return file.container ? file.checked(viewShader(file.bytes, file.target)).code : file.bytes;
}

bool isBinary(const BuiltFile& file) {
  const std::string_view code = asText(codeOf(file));
  return code.starts_with("\x03\x02\x23\x07") || code.starts_with("DXBC");
}

Json jsonOf(const ShaderVariable& variable) {
  Json fact = Json{{"name", variable.name}, {"type", typeNameOf(variable.type)}};
  if (variable.count != 1) fact["count"] = variable.count;
  if (variable.location != noSlot) fact["location"] = variable.location;
  if (variable.codeName != variable.name) fact["code_name"] = variable.codeName;
  if (variable.attribute) fact["attribute"] = nameOf(*variable.attribute);
  return fact;
}

Json jsonOf(const BlockMember& member) {
  Json fact =
      Json{{"name", member.name}, {"type", typeNameOf(member.type)}, {"offset", member.offset}};
  if (member.arrayStride != 0)
    fact.update({{"count", member.count}, {"array_stride", member.arrayStride}});
  if (member.matrixStride != 0) fact["matrix_stride"] = member.matrixStride;
  return fact;
}

std::string samplerNameOf(TextureType type) {
  static constexpr const char* dimensions[] = {"", "1D", "2D", "3D", "Cube", "Buffer"};
  return fmt::format("sampler{}{}{}{}", dimensions[static_cast<int>(type.dimension)],
                     type.isMultisampled != 0 ? "MS" : "", type.isArray != 0 ? "Array" : "",
                     type.isShadow != 0 ? "Shadow" : "");
}

template <typename Item>
Json listOf(const Reflected<Item>& items);

Json jsonOf(const ShaderResource& resource) {
  Json fact = Json{{"name", resource.name}};
  if (resource.kind == ResourceKind::Texture) {
    fact["type"] = samplerNameOf(resource.texture);
  } else if (resource.kind != ResourceKind::Block) {
    fact["type"] = nameOf(resource.kind);
  }
  if (resource.count != 1) fact["count"] = resource.count;
  if (resource.set != 0) fact["set"] = resource.set;
  if (resource.binding != noSlot) fact["binding"] = resource.binding;
  if (resource.codeName != resource.name) fact["code_name"] = resource.codeName;
  if (resource.isWritable) fact["writable"] = true;
  if (resource.arrayStride != 0)
    fact.update({{"array_offset", resource.arrayOffset}, {"array_stride", resource.arrayStride}});
  if (!resource.members.empty())
    fact.update({{"size", resource.size}, {"members", listOf(resource.members)}});
  return fact;
}

template <typename Item>
Json listOf(const Reflected<Item>& items) {
  Json list = Json::array();
  for (const Item item : items) list.push_back(jsonOf(item));
  return list;
}

// Returns the member's numbers, an element and then a column at a time.
Json numbersOf(const BlockMember& member, Bytes block) {
  const auto [scalar, rows, columns, isRowMajor] = member.type;
  Json numbers = Json::array();
  for (std::size_t at = 0;
       scalar != Scalar::Other && at < std::size_t{member.count} * columns * rows; ++at) {
    const std::size_t vector = at / rows;
    const std::size_t place = member.offset + vector / columns * member.arrayStride +
                              vector % columns * member.matrixStride +
                              at % rows * (scalar == Scalar::Double ? 8 : 4);
    if (isRowMajor != 0) break;  // No loose uniform is.
    numbers.push_back(scalar == Scalar::Float  ? Json(recordAt<float>(block, place))
                      : scalar == Scalar::Int  ? Json(recordAt<std::int32_t>(block, place))
                      : scalar == Scalar::Uint ? Json(recordAt<std::uint32_t>(block, place))
                                               : Json(recordAt<double>(block, place)));
  }
  return numbers;
}

// Only the members that do not start as zeros are listed.
void addInitialValues(const ShaderReflection& reflection, Json& facts) {
  if (reflection.initialUniforms.empty()) return;
  const ShaderResource block = reflection.looseUniforms().value();
  for (const BlockMember member : block.members) {
    Json numbers = numbersOf(member, reflection.initialUniforms);
    if (std::count(numbers.begin(), numbers.end(), Json(0)) < std::ssize(numbers))
      facts["initial_values"][std::string(member.name)] =
          numbers.size() == 1 ? numbers[0] : numbers;
  }
}

void addFacts(const BuiltFile& file, Json& facts) {
  if (file.container) {
    const ShaderView shader = file.checked(viewShader(file.bytes, file.target));
    facts.update({{"stage", nameOf(shader.stage)}, {"language", nameOf(shader.language)}});
    if (shader.stage == Stage::Compute) facts["workgroup_size"] = Json(shader.workgroupSize);
    if (shader.clipDistanceCount > 0) facts["clip_distances"] = shader.clipDistanceCount;
    const ShaderReflection& reflection = shader.reflection;
    facts.update({{"inputs", listOf(reflection.inputs)},
                  {"outputs", listOf(reflection.outputs)},
                  {"blocks", listOf(reflection.blocks)},
                  {"textures", listOf(reflection.textures)}});
    if (!reflection.others.empty()) facts["other_resources"] = listOf(reflection.others);
    addInitialValues(reflection, facts);
  }
  facts["code_size"] = codeOf(file).size();
}

void addReflectionFields(const Container& container, const ShaderReflection& reflection,
                         std::vector<Field>& fields) {
  const auto add = [&](Tag tag, std::string_view label, const auto& items) {
    const Section section = container.find(tag);
    for (std::size_t index = 0; index < items.size(); ++index) {
      fields.push_back({section.data.subspan(index * section.recordSize, section.recordSize),
                        fmt::format("{}: {}", label, items[index].name)});
    }
  };
  add(inputsTag, "input", reflection.inputs);
  add(outputsTag, "output", reflection.outputs);
  add(blocksTag, "block", reflection.blocks);
  add(texturesTag, "texture", reflection.textures);
  add(othersTag, "resource", reflection.others);
  const Bytes names = container.find(namesTag).data;
  add(membersTag, "member",
      Reflected<BlockMember>(container.find(membersTag), {asText(names).data()}));
  if (!names.empty()) fields.push_back({names, "names"});
  for (const auto& [tag, label] :
       {std::pair(initialValuesTag, "initial values"),
        {storageTag, "storage: name, writable, array offset, array stride"},
        {workgroupSizeTag, "workgroup size"},
        {clipDistancesTag, "clip distances"}}) {
    if (const Bytes bytes = container.find(tag).data; !bytes.empty())
      fields.push_back({bytes, label});
  }
}

void addFields(const BuiltFile& file, std::vector<Field>& fields) {
  if (file.container) {
    const ShaderView shader = file.checked(viewShader(file.bytes, file.target));
    const Bytes info = file.container->find(shaderInfoTag).data;
    fields.push_back({info.subspan(offsetof(ShaderInfo, stage), 1),
                      fmt::format("stage: {}", nameOf(shader.stage))});
    fields.push_back({info.subspan(offsetof(ShaderInfo, language), 1),
                      fmt::format("language: {}", nameOf(shader.language))});
    addReflectionFields(*file.container, shader.reflection, fields);
  }
  if (isBinary(file)) return fields.push_back({codeOf(file), "code"});
  for (Bytes rest = codeOf(file); !rest.empty();) {
    const Bytes line = rest.first(std::min(asText(rest).find('\n'), rest.size() - 1) + 1);
    fields.push_back({line, fmt::format("code: {}", trim(asText(line)))});
    rest = rest.subspan(line.size());
  }
}

std::string dump(const BuiltFile& file) { return std::string(asText(codeOf(file))); }

}  // namespace

const Inspector shaderInspector{isNativeFile, addFacts, addFields, dump};

}  // namespace kiln::pipeline

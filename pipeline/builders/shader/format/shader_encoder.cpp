#include "pipeline/builders/shader/format/shader_encoder.hpp"

#include "pipeline/builders/native_writer.hpp"
#include "pipeline/builders/shader/reflect/block_layout.hpp"

namespace kiln::pipeline {
namespace {

class ReflectionWriter {
 public:
  explicit ReflectionWriter(NativeWriter& writer) : writer_(writer) {}

  void addVariables(Tag tag, std::span<const Variable> variables) {
    std::vector<VariableRecord> records;
    for (const Variable& it : variables) {
      if (!it.isUsed && tag != outputsTag) continue;
      records.push_back(
          {add(it.name), add(it.codeName), it.slot, it.count, it.type,
           it.attribute ? static_cast<std::uint32_t>(*it.attribute) : VariableRecord::noAttribute});
    }
    writer_.addRecords<VariableRecord>(tag, records);
  }

  void addResources(Tag tag, std::span<const Resource> resources) {
    std::vector<ResourceRecord> records;
    for (const Resource& it : resources) {
      const Tag own = it.isBlock()                       ? blocksTag
                      : it.kind == ResourceKind::Texture ? texturesTag
                                                         : othersTag;
      if (!it.isUsed || own != tag) continue;
      const auto firstMember = static_cast<std::uint32_t>(members_.size());
      for (const Member& member : flattened(it.members)) addMember(member);
      records.push_back({add(it.name), add(it.codeName), it.set, it.slot, it.count,
                         blockSizeOf(it.members), firstMember,
                         static_cast<std::uint32_t>(members_.size()) - firstMember, it.texture,
                         static_cast<std::uint32_t>(it.kind)});
      if (it.isWritable || it.endsUnsized)
        storage_.push_back({records.back().name, it.isWritable,
                            it.endsUnsized ? it.members.back().offset : 0,
                            it.endsUnsized ? it.members.back().dimensions.front().stride : 0});
      if (it.name == looseUniformsName)
        writer_.addRecords<char>(initialValuesTag, initialBytesOf(it.members));
    }
    writer_.addRecords<ResourceRecord>(tag, records);
  }

  void finish() {
    writer_.addRecords<MemberRecord>(membersTag, members_);
    if (!storage_.empty()) writer_.addRecords<StorageRecord>(storageTag, storage_);
  }

 private:
  std::uint32_t add(const std::string& name) { return writer_.addName(name); }

  void addMember(const Member& member) {
    const auto array =
        member.dimensions.empty() ? Member::Dimension{1, 0} : member.dimensions.front();
    members_.push_back({add(member.name), member.offset, array.count, array.stride,
                        member.matrixStride, member.type});
  }

  NativeWriter& writer_;
  std::vector<MemberRecord> members_;
  std::vector<StorageRecord> storage_;
};

}  // namespace

std::string encodeNativeShader(const ShaderInterface& shader, Language language,
                               std::string_view code) {
  NativeWriter writer(Kind::Shader, shader.target);
  writer.addRecord(shaderInfoTag, ShaderInfo{shader.stage, language});
  writer.addText(codeTag, code);
  ReflectionWriter reflection(writer);
  reflection.addVariables(inputsTag, shader.inputs);
  reflection.addVariables(outputsTag, shader.outputs);
  for (const Tag tag : {blocksTag, texturesTag, othersTag})
    reflection.addResources(tag, shader.resources);
  reflection.finish();
  if (shader.stage == Stage::Compute) writer.addRecord(workgroupSizeTag, shader.workgroupSize);
  if (shader.clipDistanceCount > 0) writer.addRecord(clipDistancesTag, shader.clipDistanceCount);
  return std::move(writer).finish();
}

}  // namespace kiln::pipeline

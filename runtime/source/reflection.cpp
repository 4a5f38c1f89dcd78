#include "kiln/reflection.hpp"

namespace kiln {
namespace {

std::uint64_t elementSizeOf(const MemberRecord& member) {
  const auto [scalar, rows, columns, isRowMajor] = member.type;
  const std::uint64_t numberSize = scalar == Scalar::Other ? 1 : scalar == Scalar::Double ? 8 : 4;
  const std::uint64_t vectorCount = isRowMajor != 0 ? rows : columns;
  return (vectorCount - 1) * member.matrixStride + (isRowMajor != 0 ? columns : rows) * numberSize;
}

class Checker {
 public:
  Checker(std::size_t namesSize, const Section& members)
      : namesSize_(namesSize), members_(members), unclaimedMembers_(members.count) {}

  template <typename Record>
  bool acceptsAll(const Section& section) {
    if (!section.isEmptyOrHolds<Record>()) return false;
    for (std::uint32_t index = 0; index < section.count; ++index) {
      const auto record = section.record<Record>(index);
      if (record.name >= namesSize_ || !accepts(record)) return false;
    }
    return true;
  }

 private:
  static bool accepts(DataType type) {
    return type.scalar >= Scalar::Float && type.scalar <= Scalar::Other && type.rows >= 1 &&
           type.rows <= 4 && type.columns >= 1 && type.columns <= 4;
  }

  static bool accepts(const MemberRecord& member) { return accepts(member.type); }

  bool accepts(const VariableRecord& variable) const {
    return variable.codeName < namesSize_ && accepts(variable.type) &&
           (variable.attribute < allSemantics.size() ||
            variable.attribute == VariableRecord::noAttribute);
  }

  bool accepts(const ResourceRecord& resource) {
    return resource.codeName < namesSize_ && resource.texture.dimension <= Dimension::Buffer &&
           resource.kind >= static_cast<std::uint32_t>(ResourceKind::Block) &&
           resource.kind <= static_cast<std::uint32_t>(ResourceKind::PlainUniforms) &&
           acceptsMembersOf(resource);
  }

  // A game writes whole members, so they must be inside the block.
  bool acceptsMembersOf(const ResourceRecord& block) {
    if (block.memberCount > unclaimedMembers_ ||
        block.firstMember > members_.count - block.memberCount)
      return false;
    unclaimedMembers_ -= block.memberCount;  // So that the work cannot outgrow the file.
    for (std::uint32_t index = 0; index < block.memberCount; ++index) {
      const auto member = members_.record<MemberRecord>(block.firstMember + index);
      const std::uint64_t last = std::uint64_t{member.count - 1} * member.arrayStride;
      if (last >= block.size || member.offset + last + elementSizeOf(member) > block.size)
        return false;
    }
    return true;
  }

  std::size_t namesSize_;
  Section members_;
  std::uint32_t unclaimedMembers_;
};

}  // namespace

ShaderVariable ShaderVariable::from(const Record& record, const ReflectionTables& tables) {
  ShaderVariable variable{tables.names + record.name, tables.names + record.codeName,
                          record.location, record.count, record.type};
  if (record.attribute != Record::noAttribute) variable.attribute = allSemantics[record.attribute];
  return variable;
}

BlockMember BlockMember::from(const Record& record, const ReflectionTables& tables) {
  return {tables.names + record.name, record.offset,       record.count,
          record.arrayStride,         record.matrixStride, record.type};
}

ShaderResource ShaderResource::from(const Record& record, const ReflectionTables& tables) {
  Section members = tables.members;
  members.count = record.memberCount;
  members.data = members.data.subspan(std::size_t{record.firstMember} * members.recordSize);
  StorageRecord storage{};
  for (std::uint32_t index = 0; index < tables.storage.count; ++index) {
    if (const auto it = tables.storage.record<StorageRecord>(index); it.name == record.name)
      storage = it;
  }
  return {static_cast<ResourceKind>(record.kind),
          tables.names + record.name,
          tables.names + record.codeName,
          record.set,
          record.binding,
          record.count,
          record.size,
          {members, tables},
          record.texture,
          storage.isWritable != 0,
          storage.arrayOffset,
          storage.arrayStride};
}

Result<ShaderReflection> viewReflection(const Container& shader) {
  const std::string_view names = asText(shader.find(namesTag).data);
  const ReflectionTables tables{names.data(), shader.find(membersTag), shader.find(storageTag)};
  Checker checker(names.size(), tables.members);
  bool isSound = (names.empty() || names.back() == '\0') &&
                 tables.storage.isEmptyOrHolds<StorageRecord>() &&
                 checker.acceptsAll<MemberRecord>(tables.members);
  const auto take = [&]<typename Item>(Tag tag, Reflected<Item>& list) {
    const Section records = shader.find(tag);
    isSound = isSound && checker.acceptsAll<typename Item::Record>(records);
    list = {records, tables};
  };
  ShaderReflection reflection;
  take(inputsTag, reflection.inputs);
  take(outputsTag, reflection.outputs);
  take(blocksTag, reflection.blocks);
  take(texturesTag, reflection.textures);
  take(othersTag, reflection.others);
  if (!isSound) return malformed("its reflection refers to something that is not there");
  reflection.initialUniforms = shader.find(initialValuesTag).data;
  if (!reflection.initialUniforms.empty() &&
      reflection.initialUniforms.size() !=
          reflection.looseUniforms().value_or(ShaderResource()).size)
    return malformed("its initial values do not fit their block");
  return reflection;
}

}  // namespace kiln

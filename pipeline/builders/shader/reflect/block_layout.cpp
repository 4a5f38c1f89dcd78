#include "pipeline/builders/shader/reflect/block_layout.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/text/spelling.hpp"

namespace kiln::pipeline {
namespace {

std::uint32_t roundUp(std::uint64_t size, std::uint32_t step) {
  return static_cast<std::uint32_t>((size + step - 1) / step * step);
}

// A matrix is stored as so many vectors of this length.
std::pair<std::uint32_t, std::uint32_t> vectorsOf(DataType type) {
  if (type.isRowMajor != 0) return {type.rows, type.columns};
  return {type.columns, type.rows};
}

void addFlat(Member member, std::vector<Member>& flat) {
  if (member.dimensions.size() > (member.members.empty() ? 1 : 0)) {
    const Member::Dimension outer = member.dimensions.front();
    member.dimensions.erase(member.dimensions.begin());
    for (std::uint32_t index = 0; index < outer.count; ++index) {
      Member element = member;
      element.name += fmt::format("[{}]", index);
      element.offset += index * outer.stride;
      addFlat(std::move(element), flat);
    }
    return;
  }
  if (member.members.empty()) return flat.push_back(std::move(member));
  for (Member& inner : member.members) {
    inner.name = member.name + '.' + inner.name;
    inner.offset += member.offset;
    addFlat(std::move(inner), flat);
  }
}

}  // namespace

void layOut(std::vector<Member>& members, Packing packing, bool keepOffsets) {
  std::uint64_t end = 0;
  for (Member& member : members) {
    layOut(member.members, packing);
    const auto [vectorCount, length] = vectorsOf(member.type);
    const std::uint32_t vectorSize = length * member.scalarSize;
    const bool isMatrix = vectorCount > 1;
    member.matrixStride = isMatrix ? roundUp(vectorSize, registerSize) : 0;
    std::uint32_t stride = roundUp(elementExtentOf(member), registerSize);
    for (std::size_t depth = member.dimensions.size(); depth-- > 0;) {
      member.dimensions[depth].stride = stride;
      stride *= member.dimensions[depth].count;
    }

    const bool takesRegisters = takesWholeRegisters(member);
    std::uint32_t alignment = registerSize;
    if (!takesRegisters && packing == Packing::Std140)
      alignment = (length == 3 ? 4 : length) * member.scalarSize;
    if (!takesRegisters && packing == Packing::Hlsl &&
        end % registerSize + vectorSize <= registerSize)
      alignment = member.scalarSize;
    if (!keepOffsets) member.offset = 0;
    if (!keepOffsets || packing == Packing::Std140)
      member.offset = roundUp(std::max<std::uint64_t>(end, member.offset), alignment);
    end =
        member.offset + (takesRegisters && packing == Packing::Std140 ? stride : extentOf(member));
  }
}

bool takesWholeRegisters(const Member& member) {
  return vectorsOf(member.type).first > 1 || !member.members.empty() || !member.dimensions.empty();
}

std::string initialBytesOf(std::span<const Member> members) {
  std::string bytes(blockSizeOf(members), '\0');
  for (const Member& it : members)
    bytes.replace(it.offset, it.initialValue.size(), it.initialValue);
  return bytes;
}

std::uint64_t elementExtentOf(const Member& member) {
  if (!member.members.empty()) return extentOf(member.members);
  const auto [vectorCount, length] = vectorsOf(member.type);
  return (vectorCount - 1) * member.matrixStride + length * member.scalarSize;
}

std::uint64_t extentOf(const Member& member) {
  std::uint64_t extent = elementExtentOf(member);
  for (const auto& [count, stride] : member.dimensions) extent += std::uint64_t{count - 1} * stride;
  return extent;
}

std::uint64_t extentOf(std::span<const Member> members) {
  std::uint64_t end = 0;
  for (const Member& member : members) end = std::max(end, member.offset + extentOf(member));
  return end;
}

std::uint32_t blockSizeOf(std::span<const Member> members) {
  return roundUp(extentOf(members), registerSize);
}

std::vector<Member> flattened(std::span<const Member> members) {
  std::vector<Member> flat;
  for (const Member& member : members) addFlat(member, flat);
  return flat;
}

bool isPadding(const Member& member) {
  const std::vector<std::string> words = wordsOfName(member.name);
  return std::ranges::any_of(words, [](const std::string& word) {
    return word == "pad" || word == "padding" || word == "unused" || word == "dummy" ||
           word == "reserved";
  });
}

}  // namespace kiln::pipeline

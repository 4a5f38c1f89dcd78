#include <cstring>

#include <fmt/format.h>
#include <zlib.h>

#include "kiln/format.hpp"
#include "pipeline/builders/model/import/fbx/fbx_record.hpp"
#include "pipeline/builders/model/import/importers.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::string_view fbxMagic = "Kaydara FBX Binary";
constexpr std::size_t byteOrderAt = 22;

[[noreturn]] void failDamaged(const Location& where, std::string_view cause) {
  fail(where, fmt::format("the file is damaged: {}", cause), "export or copy it again");
}

// A record is the offset of its end, the count and the size of its values, its name, its values
// and its children. A record of zeros ends a list of children.
class BinaryFbxParser {
 public:
  explicit BinaryFbxParser(const SourceFile& file) : file_(file) {}

  FbxRecord read() && {
    if (takeBytes(byteOrderAt).find('\0') == std::string_view::npos)
      failDamaged(file_.start(), "it has been saved as if it were text");
    if (take<std::uint8_t>() != 0)
      fail(file_.start(), "the file is a big-endian FBX", "export it again on a PC");
    hasWideOffsets_ = take<std::uint32_t>() >= 7500;
    FbxRecord root;
    readChildren(root, SIZE_MAX, 0);
    return root;
  }

 private:
  std::string_view takeBytes(std::size_t size) {
    if (size > file_.contents.size() - at_) failCutShort(file_);
    return file_.contents.substr(std::exchange(at_, at_ + size), size);
  }

  template <typename Number>
  Number take() {
    Number number;
    std::memcpy(&number, takeBytes(sizeof(number)).data(), sizeof(number));
    return number;
  }

  std::uint64_t takeOffset() {
    return hasWideOffsets_ ? take<std::uint64_t>() : take<std::uint32_t>();
  }

  template <typename Number>
  FbxValue takeWhole() {
    const std::int64_t whole = take<Number>() + 0;
    return {static_cast<double>(whole), whole};
  }

  FbxValue readValue() {
    const char type = take<char>();
    switch (type) {
      case 'B':
      case 'C':
      case 'Z': return takeWhole<std::uint8_t>();
      case 'Y': return takeWhole<std::int16_t>();
      case 'I': return takeWhole<std::int32_t>();
      case 'L': return takeWhole<std::int64_t>();
      case 'F': return {take<float>()};
      case 'D': return {take<double>()};
      case 'R':
      case 'S': return {.text = takeBytes(take<std::uint32_t>())};
      default: break;
    }
    if (std::string_view("bcdfil").find(type) == std::string_view::npos)
      failDamaged(file_.start(), fmt::format("the value at byte {} has no known type", at_ - 1));
    FbxValue array{.arrayType = type, .arrayCount = take<std::uint32_t>()};
    array.isDeflated = take<std::uint32_t>() != 0;
    array.text = takeBytes(take<std::uint32_t>());
    return array;
  }

  void readChildren(FbxRecord& parent, std::size_t parentEnd, int depth) {
    if (depth > maxFbxDepth) failDamaged(file_.start(), "its records are nested too deeply");
    while (at_ < parentEnd) {
      const std::uint64_t end = takeOffset();
      const std::uint64_t valueCount = takeOffset();
      takeOffset();
      const std::string_view name = takeBytes(take<std::uint8_t>());
      if (end == 0) return;
      if (end > file_.contents.size()) failCutShort(file_);
      FbxRecord& record = parent.children.emplace_back(FbxRecord{name});
      while (record.values.size() < valueCount) record.values.push_back(readValue());
      readChildren(record, end, depth + 1);
      if (at_ > end)
        failDamaged(file_.start(), fmt::format("a record runs past its end at byte {}", end));
      at_ = end;
    }
  }

  const SourceFile& file_;
  std::size_t at_ = 0;
  bool hasWideOffsets_ = false;
};

template <typename Number>
std::vector<double> numbersAs(const FbxValue& array, const Location& where) {
  constexpr std::uint64_t mostDeflateRatio = 1032;
  const std::uint64_t size = std::uint64_t{array.arrayCount} * sizeof(Number);
  if (size > std::min<std::uint64_t>(array.text.size() * (array.isDeflated ? mostDeflateRatio : 1),
                                     maxAssetSize))
    failDamaged(where, "an array claims more numbers than it holds");
  std::vector<Number> numbers(array.arrayCount);
  auto written = static_cast<uLongf>(size);
  if (!array.isDeflated || size == 0) {
    array.text.copy(reinterpret_cast<char*>(numbers.data()), size);
  } else if (uncompress(reinterpret_cast<Bytef*>(numbers.data()), &written,
                        reinterpret_cast<const Bytef*>(array.text.data()),
                        static_cast<uLong>(array.text.size())) != Z_OK ||
             written != size) {
    failDamaged(where, "a compressed array does not decode");
  }
  if constexpr (std::is_same_v<Number, double>) {
    return numbers;
  } else {
    return {numbers.begin(), numbers.end()};
  }
}

}  // namespace

bool isBinaryFbx(std::string_view contents) {
  return contents.starts_with(fbxMagic.substr(0, std::max<std::size_t>(contents.size(), 1)));
}

FbxRecord parseBinaryFbx(const SourceFile& file) { return BinaryFbxParser(file).read(); }

std::vector<double> numbersOfBinaryArray(const FbxValue& array, const Location& where) {
  switch (array.arrayType) {
    case 'd': return numbersAs<double>(array, where);
    case 'f': return numbersAs<float>(array, where);
    case 'i': return numbersAs<std::int32_t>(array, where);
    case 'l': return numbersAs<std::int64_t>(array, where);
    default: return numbersAs<std::uint8_t>(array, where);
  }
}

}  // namespace kiln::pipeline

#include "tests/support/fbx.hpp"

#include <cmath>

#include <zlib.h>

#include "pipeline/base/text/uri.hpp"
#include "pipeline/builders/model/import/fbx/fbx_record.hpp"
#include "tests/support/cook.hpp"

namespace kiln::pipeline {
namespace {

std::string sized(std::string_view bytes) {
  return packed({static_cast<std::uint32_t>(bytes.size())}).append(bytes);
}

std::string bytesOfValue(const FbxValue& value, std::string_view recordName) {
  if (value.arrayType != 0) {
    const std::vector numbers = numbersOfTextArray(value);
    uLongf size = compressBound(8 * numbers.size());
    std::string deflated(size, '\0');
    compress(reinterpret_cast<Bytef*>(deflated.data()), &size,
             reinterpret_cast<const Bytef*>(numbers.data()), 8 * numbers.size());
    return 'd' + packed({static_cast<std::uint32_t>(numbers.size()), 1U}) +
           sized(deflated.substr(0, size));
  }
  if (value.text.data()[-1] != '"')
    return value.number == std::floor(value.number) ? 'L' + packed({value.integer})
                                                    : 'D' + packed({value.number});
  const std::string text(value.text);
  if (recordName == "Content") return 'R' + sized(bytesOfDataUri("data:;base64," + text).value());
  const std::size_t colons = text.find("::");
  return 'S' + sized(colons == std::string::npos
                         ? text
                         : text.substr(colons + 2) + '\0' + '\1' + text.substr(0, colons));
}

void appendChildren(const FbxRecord& parent, std::size_t offsetSize, std::string& file) {
  const auto offset = [&](std::uint64_t number) { return packed({number}).substr(0, offsetSize); };
  for (const FbxRecord& record : parent.children) {
    std::string values;
    for (const FbxValue& value : record.values) values += bytesOfValue(value, record.name);
    const std::size_t start = file.size();
    file += offset(0) + offset(record.values.size()) + offset(values.size()) +
            static_cast<char>(record.name.size());
    file.append(record.name).append(values);
    if (!record.children.empty()) appendChildren(record, offsetSize, file);
    file.replace(start, offsetSize, offset(file.size()));
  }
  file.append(3 * offsetSize + 1, '\0');
}

}  // namespace

std::string binaryFbxOf(const std::string& text, bool hasWideOffsets) {
  const SourceFile source{{}, text};
  std::string file =
      std::string("Kaydara FBX Binary  \0\x1A\0", 23) + packed({hasWideOffsets ? 7500U : 7400U});
  appendChildren(parseTextFbx(source), hasWideOffsets ? 8 : 4, file);
  return file;
}

}  // namespace kiln::pipeline

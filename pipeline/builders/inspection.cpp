#include "pipeline/builders/inspection.hpp"

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {

void BuiltFile::reject(const Error& error) const {
  fail({path}, describe(error),
       !isClassic ? "build it again"
                  : "check --type, and give a classic mesh the attributes that it was built with: "
                    "--set attributes=position,color");
}

// A text may start with the magic word too, but not with the version's zeros after it.
bool isNativeFile(Bytes file) {
  return file.size() >= sizeof(FileHeader) && asText(file).starts_with(textOf(fileMagic)) &&
         recordAt<FileHeader>(file).version <= UINT8_MAX;
}

void addRecordFields(const Container& container,
                     std::initializer_list<std::pair<Tag, const char*>> meanings,
                     std::vector<Field>& fields) {
  for (const auto& [tag, meaning] : meanings) {
    const Section section = container.find(tag);
    const std::size_t size = section.recordSize == 1 ? section.count : section.recordSize;
    for (std::size_t at = 0; at < section.data.size(); at += size)
      fields.push_back({section.data.subspan(at, size), meaning});
  }
}

std::vector<Field> containerFields(const BuiltFile& file) {
  std::vector<Field> fields;
  if (!file.container) return fields;
  Bytes rest = file.bytes;
  const auto add = [&](const auto& member, std::string meaning) {
    fields.push_back({rest.first(sizeof(member)), std::move(meaning)});
    rest = rest.subspan(sizeof(member));
  };

  const auto header = recordAt<FileHeader>(rest);
  add(header.magic, "magic: KILN");
  add(header.version, fmt::format("format version: {}", header.version));
  add(header.kind, fmt::format("kind: {}", nameOf(header.kind)));
  add(header.target, fmt::format("target: {}", nameOf(header.target)));
  add(header.fileSize, fmt::format("file size: {}", header.fileSize));
  rest = rest.subspan(sizeof(header.zero));
  add(header.checksum, "checksum");

  Bytes sections = file.container->sections;
  for (rest = sections; const auto section = takeSection(sections); rest = sections) {
    add(section->tag, fmt::format("section: {}", printable(textOf(section->tag))));
    add(section->count, fmt::format("record count: {}", section->count));
    add(section->recordSize, fmt::format("record size: {}", section->recordSize));
  }
  return fields;
}

std::vector<std::string> placesOfRunTimePath(std::string_view builtFile,
                                             std::string_view runTimePath) {
  std::vector<std::string> places;
  if (!tryAssetPath(runTimePath)) return places;
  for (std::size_t end = builtFile.size(); end > 0;) {
    end = builtFile.rfind("/data/", end - 1);
    if (end == std::string_view::npos) break;
    places.push_back(joinPath(builtFile.substr(0, end + 1), runTimePath));
  }
  return places;
}

}  // namespace kiln::pipeline

#include "kiln/container.hpp"

#include <algorithm>

#include "kiln/internal/scan.hpp"

namespace kiln {
namespace {

std::optional<Error> checkIntegrity(Bytes file) {
  const std::string_view magic = textOf(fileMagic);
  if (!asText(file).starts_with(magic) && !magic.starts_with(asText(file)))
    return Error{ErrorCode::NotNative};
  if (file.size() < sizeof(FileHeader)) {
    return Error{ErrorCode::CutShort, file.size(), sizeof(FileHeader)};
  }
  const auto header = recordAt<FileHeader>(file);
  if (header.version != formatVersion) {
    return Error{ErrorCode::WrongVersion, header.version, formatVersion};
  }
  // The checksum leaves out the size, which tells a damaged size from a file that is cut short.
  if (header.checksum != checksumOf(file)) {
    if (header.fileSize > file.size()) {
      return Error{ErrorCode::CutShort, file.size(), header.fileSize};
    }
    return damaged(header.fileSize < file.size() ? "there are bytes after its end"
                                                 : "its checksum does not match");
  }
  if (header.fileSize != file.size()) return damaged("its header gives the wrong size");
  return std::nullopt;
}

}  // namespace

std::optional<std::string_view> terminatedText(Bytes bytes) {
  const std::string_view text = asText(bytes);
  if (text.empty() || text.find('\0') != text.size() - 1) return std::nullopt;
  return text.substr(0, text.size() - 1);
}

std::optional<Section> takeSection(Bytes& sections) {
  if (sections.size() < sizeof(SectionHeader)) return std::nullopt;
  const auto header = recordAt<SectionHeader>(sections);
  const Bytes rest = sections.subspan(sizeof(SectionHeader));
  const std::uint64_t size = std::uint64_t{header.count} * header.recordSize;
  if (paddedSize(size) > rest.size()) return std::nullopt;
  sections = rest.subspan(static_cast<std::size_t>(paddedSize(size)));
  return Section{header.tag, header.count, header.recordSize,
                 rest.first(static_cast<std::size_t>(size))};
}

Section Container::find(Tag tag) const {
  for (std::size_t at = 0; at < sections.size();) {
    if (const Section section = next(at); section.tag == tag) return section;
  }
  return {};
}

std::uint64_t xxh3Of(Bytes bytes) { return scan::fastest().hash(bytes.data(), bytes.size()); }

std::uint64_t checksumOf(Bytes file) {
  return xxh3Of(file.subspan(sizeof(FileHeader))) ^ recordAt<std::uint64_t>(file) ^
         recordAt<FileHeader>(file).zero;
}

Result<Container> openContainer(Bytes file) {
  if (const auto error = checkIntegrity(file)) return *error;
  const auto header = recordAt<FileHeader>(file);
  const Bytes sections = file.subspan(sizeof(FileHeader));
  for (Bytes rest = sections; !rest.empty();) {
    if (!takeSection(rest)) return malformed("a section runs past the end");
  }
  return Container{header.kind, header.target, sections};
}

Result<Container> openContainer(Bytes file, Kind kind, Target target) {
  const auto number = [](auto value) { return static_cast<std::uint64_t>(value); };
  auto container = openContainer(file);
  if (container && container->kind != kind) {
    return Error{ErrorCode::WrongKind, number(container->kind), number(kind)};
  }
  if (container && container->target != target) {
    return Error{ErrorCode::WrongTarget, number(container->target), number(target)};
  }
  return container;
}

}  // namespace kiln

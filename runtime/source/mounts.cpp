#include "kiln/mounts.hpp"

namespace kiln {
namespace {

Result<File> fileOf(const PackEntry& entry) {
  auto memory = File::blank(entry.isCompressed() ? static_cast<std::size_t>(entry.size) : 0);
  if (!memory) return memory;
  const auto bytes = unpack(entry, memory->room());
  if (!bytes) return bytes.error();
  return entry.isCompressed() ? std::move(*memory) : File::borrow(*bytes);
}

}  // namespace

std::optional<Error> Mounts::addPack(const char* path, Target target) {
  auto pack = load(File::map(path), viewPack, target);
  if (!pack) return pack.error();
  mounts_.emplace(mounts_.begin(), std::move(*pack));
  return std::nullopt;
}

void Mounts::addFolder(std::string path) {
  mounts_.emplace(mounts_.begin(), path.empty() ? path : std::move(path) + '/');
}

Result<File> Mounts::find(std::string_view path, bool checks) const {
  for (const auto& mount : mounts_) {
    if (const auto* pack = std::get_if<Loaded<PackView>>(&mount)) {
      const auto entry = pack->find(path);
      if (!entry) continue;
      return checks || entry->isCompressed() ? fileOf(*entry) : File::borrow(entry->stored);
    }
    auto file = File::read(std::string(*std::get_if<std::string>(&mount)).append(path).c_str());
    if (file || file.error().code != ErrorCode::NotFound) return file;
  }
  return Error{ErrorCode::NotFound};
}

}  // namespace kiln

#include "pipeline/builders/parts.hpp"

#include <utility>

#include "pipeline/base/wire.hpp"

namespace kiln::pipeline {

template <typename Wire>
void fields(Wire& wire, PartEntry& it) {
  wire(it.hash, it.offset, it.size, it.source);
}

void PartsWriter::add(std::string name, std::string bytes) {
  if (!index_.emplace(std::move(name), PartEntry{hashOf(bytes), storedSize_, bytes.size()}).second)
    return;
  storedSize_ += bytes.size();
  stored_.push_back(std::move(bytes));
}

std::string PartsWriter::finish() && {
  const std::string index = toWire(index_);
  std::string file = toWire(std::uint64_t{index.size()}) + index;
  file.reserve(file.size() + storedSize_);
  for (std::string& bytes : stored_) file += std::exchange(bytes, {});
  return file;
}

std::string_view storedPartOf(std::string_view file, const std::string& name) {
  const auto size = fromWire<std::uint64_t>(file);
  const PartEntry entry =
      fromWire<std::map<std::string, PartEntry>>(file.substr(sizeof(size))).at(name);
  return file.substr(sizeof(size) + size + entry.offset, entry.size);
}

PartsFile::PartsFile(std::string path, Disk& disk) : path_(std::move(path)) {
  const auto size = fromWire<std::uint64_t>(disk.readRange(path_, 0, sizeof(std::uint64_t)));
  start_ = sizeof(size) + size;
  index_ = fromWire<decltype(index_)>(disk.readRange(path_, sizeof(size), size));
}

Hash PartsFile::hashOf(const std::string& name) const {
  const auto entry = index_.find(name);
  return entry == index_.end() ? Hash() : entry->second.hash;
}

Contents PartsFile::read(const std::string& name, SourceTree& tree) const {
  if (const auto found = index_.find(name); found != index_.end()) {
    const PartEntry& entry = found->second;
    if (entry.source.empty())
      return tree.disk().readRange(path_, start_ + entry.offset, entry.size);
    // The roots may have moved or changed their order since the import, so the hash tells which one
    // it was.
    for (const std::string& root : tree.roots()) {
      const auto source = tree.find(entry.source, root);
      if (!source) continue;
      Contents bytes =
          tree.disk().readRange(tree.diskPath(source->projectPath), entry.offset, entry.size);
      if (pipeline::hashOf(bytes) == entry.hash) return bytes;
    }
  }
  fail({}, "the source changed during the build", "build again");
}

}  // namespace kiln::pipeline

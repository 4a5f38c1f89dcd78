// One source may hold many things. An import job reads it once, and keeps each thing as a named
// part under its own hash. Other jobs read single parts, and run again only when one of those
// changes.
//
// A file of parts is the size of its index, the index, and the parts' bytes. A part that lies whole
// in a source, as a GLB's image does, is not copied: the index says where it is.
#pragma once

#include <algorithm>
#include <map>

#include "pipeline/base/hash.hpp"
#include "pipeline/base/sources/source_tree.hpp"

namespace kiln::pipeline {

struct PartEntry {
  Hash hash;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::string source;  // An asset path; empty if the bytes follow the index.
};

class PartsWriter {
 public:
  void add(std::string name, std::string bytes);
  // For bytes that lie at `offset` in a source that the job has read.
  void addInPlace(std::string name, PartEntry entry) {
    index_.emplace(std::move(name), std::move(entry));
  }
  std::string finish() &&;

 private:
  std::map<std::string, PartEntry> index_;
  std::vector<std::string> stored_;
  std::uint64_t storedSize_ = 0;
};

// Returns a part that PartsWriter::add was given, from a whole file of parts in memory.
std::string_view storedPartOf(std::string_view file, const std::string& name);

// Reads only the index, until a part is asked for.
class PartsFile {
 public:
  PartsFile(std::string path, Disk& disk);

  // Returns zeros if there is no such part.
  Hash hashOf(const std::string& name) const;
  // Whether the parts with these names still have these hashes.
  bool holds(std::span<const std::pair<std::string, Hash>> parts) const {
    return std::ranges::all_of(parts,
                               [&](const auto& part) { return hashOf(part.first) == part.second; });
  }
  // Fails if the part is not there, or its source has changed since the import.
  Contents read(const std::string& name, SourceTree& tree) const;

 private:
  std::string path_;
  std::uint64_t start_;  // The offset of the first byte after the index.
  std::map<std::string, PartEntry> index_;
};

}  // namespace kiln::pipeline

#pragma once

#include <memory>
#include <optional>
#include <string>

#include "pipeline/base/sha256.hpp"

namespace kiln::pipeline {

// Bytes by name, which anyone may have altered. Several threads may use one at once, and what goes
// wrong is a Failure.
class CacheStore {
 public:
  virtual ~CacheStore() = default;

  // For messages. It has no secret in it.
  virtual std::string place() const = 0;
  // Returns nothing if there is no such file, or it is larger than `mostBytes`.
  virtual std::optional<std::string> get(const std::string& name, std::size_t mostBytes) = 0;
  virtual void put(const std::string& name, std::string_view bytes) = 0;
};

// Both kinds of store have the same names, so a server's folder can be used and trimmed as a
// folder.
inline constexpr std::string_view entriesFolder = "entries";
inline constexpr std::string_view contentsFolder = "contents";

inline std::string cacheNameOf(std::string_view folder, const Digest& digest) {
  const std::string hex = hexOf(digest);
  return std::string(folder) + '/' + hex.substr(0, 2) + '/' + hex;
}

std::unique_ptr<CacheStore> openFolderStore(std::string folder, bool isReadOnly);
// The store takes its credentials from the environment.
std::unique_ptr<CacheStore> openHttpStore(const std::string& url);

}  // namespace kiln::pipeline

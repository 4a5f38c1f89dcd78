#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace kiln::pipeline {

// Bytes by key, kept from one build to the next. Tests put one in memory.
class Store {
 public:
  struct Change {
    std::string_view key;
    std::optional<std::string_view> value;  // Nothing to erase the key.
  };

  virtual ~Store() = default;

  // Returns nothing if the key is not there, or the store is damaged.
  virtual std::optional<std::string> read(std::string_view key) = 0;
  // These two return false if the store is damaged. All throw if the disk fails.
  virtual bool readAll(const std::function<void(std::string_view, std::string_view)>& visit) = 0;
  // All of the changes or none, even if the process is killed.
  virtual bool write(std::span<const Change> changes) = 0;

  // Lets other processes use it, until the next call.
  virtual void close() {}
  // Empties it, whatever state it is in.
  virtual void reset() = 0;
};

// The caller must keep other processes away from the file.
std::unique_ptr<Store> openSqliteStore(std::string path);

}  // namespace kiln::pipeline

#pragma once

// Turns structs into bytes and back, for workers, the build's state and caches. Both ends are the
// same Kiln, so there are no tags or versions. A struct takes part by having, in this namespace,
//
//   template <typename Wire> void fields(Wire& wire, Location& it) { wire(it.path, it.line); }

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <type_traits>
#include <vector>

#include "pipeline/base/diagnostic.hpp"

namespace kiln::pipeline {

template <typename T>
inline constexpr bool isNumbers = std::is_arithmetic_v<T>;
template <typename T, std::size_t Size>
inline constexpr bool isNumbers<std::array<T, Size>> = isNumbers<T>;

// A value that is written as it lies in memory. It has no padding, whose bytes would vary.
template <typename T>
concept PlainBytes = std::has_unique_object_representations_v<T> || isNumbers<T>;

class WireWriter {
 public:
  template <typename... Values>
  void operator()(const Values&... values) {
    (write(values), ...);
  }

  std::string bytes;

 private:
  template <typename T>
  void write(const T& value) {
    if constexpr (PlainBytes<T>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof(value));
    } else {
      fields(*this, const_cast<T&>(value));
    }
  }
  void write(const std::string& text) {
    writeSize(text.size());
    bytes += text;
  }
  template <typename A, typename B>
  void write(const std::pair<A, B>& pair) {
    (*this)(pair.first, pair.second);
  }
  template <typename T>
  void write(const std::optional<T>& value) {
    write(value.has_value());
    if (value) write(*value);
  }
  template <typename T>
  void write(const std::vector<T>& items) {
    writeSize(items.size());
    if constexpr (PlainBytes<T>) {
      bytes.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T));
    } else {
      for (const T& item : items) write(item);
    }
  }

  template <typename T>
  void write(const std::set<T>& items) {
    write(std::vector(items.begin(), items.end()));
  }
  template <typename Key, typename T>
  void write(const std::map<Key, T>& items) {
    write(std::vector<std::pair<Key, T>>(items.begin(), items.end()));
  }

  // Seven bits to a byte, with the top bit set where more follow.
  void writeSize(std::size_t size) {
    for (; size >= 0x80; size >>= 7) bytes += static_cast<char>(size | 0x80);
    bytes += static_cast<char>(size);
  }
};

// Reading into a value that was read before reuses its memory.
class WireReader {
 public:
  explicit WireReader(std::string_view bytes) : rest_(bytes) {}

  template <typename... Values>
  void operator()(Values&... values) {
    (read(values), ...);
  }

 private:
  template <typename T>
  void read(T& value) {
    if constexpr (PlainBytes<T>) {
      std::memcpy(&value, take(sizeof(value)).data(), sizeof(value));
    } else {
      fields(*this, value);
    }
  }
  void read(bool& value) { value = take(1)[0] != 0; }
  void read(std::string& text) { text = take(readSize()); }
  template <typename A, typename B>
  void read(std::pair<A, B>& pair) {
    (*this)(pair.first, pair.second);
  }
  template <typename T>
  void read(std::optional<T>& value) {
    if (take(1)[0] == 0) return value.reset();
    read(value.emplace());
  }
  template <typename T>
  void read(std::vector<T>& items) {
    // The list grows only as far as the bytes go, since a cache's may claim any size.
    const std::size_t size = readSize();
    if constexpr (PlainBytes<T>) {
      const std::string_view all = take(size * sizeof(T));
      items.resize(size);
      all.copy(reinterpret_cast<char*>(items.data()), all.size());
    } else {
      items.resize(std::min(size, std::max<std::size_t>(items.size(), 256)));
      for (std::size_t at = 0; at < size; ++at)
        read(at < items.size() ? items[at] : items.emplace_back());
    }
  }

  template <typename T>
  void read(std::set<T>& items) {
    std::vector<T> list;
    read(list);
    items = {list.begin(), list.end()};
  }
  template <typename Key, typename T>
  void read(std::map<Key, T>& items) {
    std::vector<std::pair<Key, T>> pairs;
    read(pairs);
    items = {pairs.begin(), pairs.end()};
  }

  std::size_t readSize() {
    std::size_t size = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const auto byte = static_cast<unsigned char>(take(1)[0]);
      size |= std::size_t{byte & 0x7FU} << shift;
      if (byte < 0x80) break;
    }
    require(size);  // No item takes less than a byte.
    return size;
  }
  std::string_view take(std::size_t size) {
    require(size);
    const std::string_view taken(rest_.data(), size);
    rest_.remove_prefix(size);
    return taken;
  }
  void require(std::size_t size) const {
    if (size > rest_.size()) fail({}, "one of Kiln's own records is cut short");
  }

  std::string_view rest_;
};

template <typename T>
std::string toWire(const T& value) {
  WireWriter writer;
  writer(value);
  return std::move(writer.bytes);
}

template <typename T>
T fromWire(std::string_view bytes) {
  T value;
  WireReader{bytes}(value);
  return value;
}

}  // namespace kiln::pipeline

#pragma once

#include <cassert>
#include <cstdint>
#include <string>
#include <utility>
#include <variant>

namespace kiln {

enum class ErrorCode : std::uint8_t {
  CannotRead,       // `found` is the system's error number.
  NotNative,        // The magic number is missing: a classic file, or none of Kiln's.
  CutShort,         // `found` and `expected` are sizes in bytes.
  Damaged,          // The bytes are not the ones that Kiln wrote.
  WrongVersion,     // `found` and `expected` are format versions.
  WrongKind,        // `found` and `expected` are values of Kind.
  WrongTarget,      // `found` and `expected` are values of Target.
  Malformed,        // The parts of the file contradict each other; see `detail`.
  IndexOutOfRange,  // `found` is the index and `expected` the vertex count.
  Compressed,       // It needs decoding, which this function or this build cannot do.
  NotFound,         // There is no such file, or no pack or folder has it.
  TooLarge,         // `found` is the size that it would decode to, and `expected` the limit.
};

struct Error {
  ErrorCode code;
  std::uint64_t found = 0;
  std::uint64_t expected = 0;
  const char* detail = "";  // Static text.
};

// One line for a log, such as "the file is for d3d11, not opengl".
std::string describe(const Error& error);

// A value, or the reason that there is none. Test it before you use either.
template <typename T>
class [[nodiscard]] Result {
 public:
  Result(T value) : state_(std::move(value)) {}
  Result(Error error) : state_(error) {}

  explicit operator bool() const { return state_.index() == 0; }

  T& operator*() { return *checked(std::get_if<T>(&state_)); }
  const T& operator*() const { return *checked(std::get_if<T>(&state_)); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }
  const Error& error() const { return *checked(std::get_if<Error>(&state_)); }

 private:
  template <typename Part>
  static Part* checked(Part* part) {
    assert(part != nullptr);
    return part;
  }

  std::variant<T, Error> state_;
};

}  // namespace kiln

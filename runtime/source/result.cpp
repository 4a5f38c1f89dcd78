#include "kiln/result.hpp"

#include <system_error>

#include "kiln/format.hpp"

namespace kiln {

std::string describe(const Error& error) {
  const std::string found = std::to_string(error.found);
  const std::string expected = std::to_string(error.expected);
  switch (error.code) {
    case ErrorCode::CannotRead:
      return "the file cannot be read: " +
             std::system_category().message(static_cast<int>(error.found));
    case ErrorCode::NotNative:
      return "the file is not in Kiln's native format, or its magic number is damaged";
    case ErrorCode::CutShort:
      return "the file is cut short: it has " + found + " bytes and needs " + expected;
    case ErrorCode::Damaged: return std::string("the file is damaged: ") + error.detail;
    case ErrorCode::WrongVersion:
      return "the file has format version " + found + ", and this runtime reads " + expected;
    case ErrorCode::WrongKind:
      return std::string("the file's kind is ") + nameOf(static_cast<Kind>(error.found)) +
             ", not " + nameOf(static_cast<Kind>(error.expected));
    case ErrorCode::WrongTarget:
      return std::string("the file is for the target ") + nameOf(static_cast<Target>(error.found)) +
             ", not " + nameOf(static_cast<Target>(error.expected));
    case ErrorCode::Malformed: return std::string("the file is malformed: ") + error.detail;
    case ErrorCode::IndexOutOfRange:
      return "index " + found + " is out of range: the mesh has " + expected + " vertices";
    case ErrorCode::Compressed:
      return std::string("the file is compressed, so it needs ") + error.detail;
    case ErrorCode::NotFound: return "there is no such file";
    case ErrorCode::TooLarge:
      return "the file decodes to " + found + " bytes, and the limit is " + expected;
  }
  return "unknown error";
}

}  // namespace kiln

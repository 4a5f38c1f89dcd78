#include "pipeline/builders/header/cpp_names.hpp"

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::string_view keywords =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
    "char32_t class compl concept const consteval constexpr constinit const_cast continue "
    "contract_assert co_await co_return co_yield decltype default delete do double dynamic_cast "
    "else enum explicit export extern false float for friend goto if inline int long mutable "
    "namespace new noexcept not not_eq nullptr operator or or_eq private protected public register "
    "reinterpret_cast requires return short signed sizeof static static_assert static_cast struct "
    "switch template this thread_local throw true try typedef typeid typename typeof union "
    "unsigned using virtual void volatile wchar_t while xor xor_eq";

// What compilers, C libraries and windows.h define, and what the header itself needs.
constexpr std::string_view otherNames =
    "errno far i386 interface linux math_errhandling near pascal small stderr stdin stdout unix "
    "BUFSIZ DEBUG DELETE DOMAIN EOF ERROR FALSE IN INFINITY NAN NDEBUG NULL OPAQUE OUT OVERFLOW "
    "TRANSPARENT TRUE UNDERFLOW WIN32 std nameOf Padded";

bool mayBeMacro(std::string_view name) {
  const bool isLimit = name.ends_with("_MAX") || name.ends_with("_MIN") ||
                       name.ends_with("_WIDTH") || name.starts_with("M_");
  const bool isCompilers = name.size() > 1 && name[0] == '_' && name[1] != lowerCase(name[1]);
  return isCompilers || (isLimit && name == upperCase(name));
}

}  // namespace

std::string cppName(std::string_view text) {
  std::string name;
  for (const char c : text) {
    if (static_cast<unsigned char>(c) >= 0x80) {
      name += fmt::format("x{:02x}", static_cast<unsigned char>(c));
    } else if (isNamePart(c) && c != '_') {
      name += c;
    } else if (!name.ends_with('_')) {  // C++ reserves two in a row.
      name += '_';
    }
  }
  if (name.empty() || isDigit(name.front())) name.insert(0, "_");
  return isOneOf(name, keywords) || isOneOf(name, otherNames) ||
                 (mayBeMacro(name) && !name.ends_with('_'))
             ? name + '_'
             : name;
}

std::string cppQuoted(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool isPlain = !isControl(c) && byte < 0x80 && c != '"' && c != '\\' && c != '?';
    literal += isPlain ? std::string(1, c) : fmt::format("\\{:03o}", byte);
  }
  return literal + '"';
}

std::string CppScope::claim(std::string_view text, const std::string& thing,
                            const Location& where) {
  const auto& [name, owner] = *things_.try_emplace(cppName(text), thing).first;
  if (owner == thing) return name;
  fail(where, fmt::format("{} and {} would both be called {} in the header", owner, thing, name),
       "rename one");
}

std::string CppScope::invent(std::string_view text) {
  std::string name = cppName(text);
  for (int number = 2; !things_.try_emplace(name).second; ++number)
    name = cppName(fmt::format("{}_{}", text, number));
  return name;
}

}  // namespace kiln::pipeline

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/header/block_fields.hpp"
#include "pipeline/builders/header/block_struct.hpp"
#include "pipeline/builders/shader/reflect/block_layout.hpp"

namespace kiln::pipeline {
namespace {

// The structs inside a block come before its own, and have its name in front of theirs.
class CStructWriter {
 public:
  CStructWriter(const Resource& block, const std::string& name, CppScope& scope)
      : block_(block), name_(name), scope_(scope) {}

  std::string write() && {
    const std::vector<Member> fields =
        fieldsOf(block_.members, blockSizeOf(block_.members), block_);
    define(name_, fields, blockSizeOf(block_.members));
    std::string initial;
    for (const Member& field : fields) {
      for (const auto& [place, numbers] : initialValuesOf(field, HeaderLanguage::C))
        initial += fmt::format(" .{}{} = {},", field.name, place,
                               numbers.size() == 1 ? numbers[0] : '{' + join(numbers, ", ") + '}');
    }
    defineMacro("NAME", cppQuoted(block_.name));
    defineMacro("INITIAL", initial.empty() ? "{0}" : '{' + initial + " }");
    return std::move(text_);
  }

 private:
  void defineMacro(std::string_view ending, std::string_view value) {
    const std::string name = fmt::format("{}_{}", name_, ending);
    text_ += fmt::format("#define {} {}\n", scope_.claim(name, "a macro of " + name_, block_.where),
                         value);
  }

  // C99 has no assertion at compile time, but it refuses an array of a negative size.
  void define(const std::string& name, std::span<const Member> fields, std::uint64_t size) {
    std::string body;
    std::string facts = fmt::format("sizeof({}) == {}", name, size);
    for (const Member& field : fields) {
      body += fmt::format("  {};\n", declarationOf(field, cppSizeOf(field), field.name));
      if (!isGap(field))
        facts += fmt::format("\n  && offsetof({}, {}) == {}", name, field.name, field.offset);
    }
    text_ += fmt::format("typedef struct {0} {{\n{1}}} {0};\ntypedef char {2}[{3} ? 1 : -1];\n",
                         name, body, scope_.invent(name + "_has_its_layout"), facts);
  }

  // What it declares takes up exactly `size` bytes.
  std::string declarationOf(const Member& member, std::uint64_t size,
                            const std::string& declarator) {
    if (isGap(member)) return fmt::format("unsigned char {}[{}]", declarator, size);
    if (member.dimensions.empty() && !member.members.empty())
      return innerType(member, size) + ' ' + declarator;
    if (const std::uint64_t own = cppSizeOf(member); own != size)
      return fmt::format("struct {{ {}; unsigned char padding[{}]; }} {}",
                         declarationOf(member, own, "value"), size - own, declarator);
    if (!member.dimensions.empty())
      return declarationOf(elementOf(member), member.dimensions[0].stride,
                           fmt::format("{}[{}]", declarator, member.dimensions[0].count));
    return fmt::format("{} {}{}", scalarTypeOf(member, HeaderLanguage::C), declarator,
                       member.type.rows > 1 ? fmt::format("[{}]", member.type.rows) : "");
  }

  std::string innerType(const Member& member, std::uint64_t size) {
    for (const InnerStruct& known : inner_) {
      if (known.members == member.members && known.size == size) return known.name;
    }
    std::string name = scope_.invent(name_ + '_' + member.structName);
    define(name, fieldsOf(member.members, size, block_), size);
    inner_.push_back({member.members, size, name});
    return name;
  }

  const Resource& block_;
  const std::string& name_;
  CppScope& scope_;
  std::vector<InnerStruct> inner_;
  std::string text_;
};

}  // namespace

std::string cStructFor(const Resource& block, const std::string& name, CppScope& scope) {
  return CStructWriter(block, name, scope).write();
}

}  // namespace kiln::pipeline

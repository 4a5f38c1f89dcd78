#include "pipeline/builders/model/import/ply/ply_file.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/import/importers.hpp"
#include "pipeline/builders/model/import/line_words.hpp"
#include "pipeline/builders/model/mesh_limits.hpp"

namespace kiln::pipeline {
namespace {

template <typename Number>
constexpr PlyType plyType(std::string_view names) {
  return {names, sizeof(Number),
          std::is_integral_v<Number> ? static_cast<double>(std::numeric_limits<Number>::max()) : 1,
          [](const char* bytes) {
            Number number;
            std::memcpy(&number, bytes, sizeof(number));
            return static_cast<double>(number);
          }};
}

constexpr PlyType plyTypes[] = {
    plyType<std::int8_t>("char int8"),    plyType<std::uint8_t>("uchar uint8"),
    plyType<std::int16_t>("short int16"), plyType<std::uint16_t>("ushort uint16"),
    plyType<std::int32_t>("int int32"),   plyType<std::uint32_t>("uint uint32"),
    plyType<std::int64_t>("int64"),       plyType<std::uint64_t>("uint64"),
    plyType<float>("float float32"),      plyType<double>("double float64")};

class PlyParser {
 public:
  explicit PlyParser(const SourceFile& file) : file_(file), words_(file) {}

  PlyFile read() && {
    readHeader();
    for (PlyElement& element : ply_.elements) {
      for (std::size_t row = 0; row < element.count && !element.properties.empty(); ++row)
        readRow(element);
    }
    return std::move(ply_);
  }

 private:
  [[noreturn]] void reject(std::string_view word, std::string_view complaint) const {
    fail(words_.locate(word.empty() ? words_.place() : word.data()),
         fmt::format("'{}' {}", word.substr(0, 40), complaint), "mend the model or its exporter");
  }

  const PlyType* typeNamed(std::string_view word) const {
    for (const PlyType& type : plyTypes) {
      if (isOneOf(lowerCase(word), type.names)) return &type;
    }
    reject(word, "is no type of PLY's");
  }

  void readElement() {
    PlyElement& element = ply_.elements.emplace_back(PlyElement{lowerCase(words_.word())});
    words_.hasWord();
    const char* start = words_.place();
    const std::int64_t count = words_.integer();
    if (count < 0 || words_.place() == start) reject(words_.word(), "is no count");
    element.count = static_cast<std::size_t>(count);
    requireWithinLimits(element.name == "vertex" ? element.count : 0,
                        element.name == "face" ? element.count : 0, file_.start());
  }

  void readProperty(std::string_view keyword) {
    if (ply_.elements.empty()) reject(keyword, "comes before any element");
    PlyProperty& property = ply_.elements.back().properties.emplace_back();
    std::string_view type = words_.word();
    if (equalIgnoringCase(type, "list")) {
      property.lengthType = typeNamed(words_.word());
      type = words_.word();
    }
    property.type = typeNamed(type);
    property.name = lowerCase(words_.word());
  }

  // Scanners add lines of their own, so any that is not known is passed over.
  void readHeader() {
    if (!equalIgnoringCase(words_.word(), "ply"))
      fail(file_.start(), "the file does not start with 'ply'", "export it again as PLY");
    const std::string_view afterMagic(words_.place());
    const bool endsLinesWithCr = afterMagic.starts_with('\r') && !afterMagic.starts_with("\r\n");
    for (std::string keyword; keyword != "end_header";) {
      words_.nextStatement();
      if (words_.atEnd()) failCutShort(file_);
      const std::string_view word = words_.word();
      keyword = lowerCase(word);
      if (keyword == "element") readElement();
      if (keyword == "property") readProperty(word);
      if (keyword == "format") format_ = words_.word();
      if (keyword == "comment" && equalIgnoringCase(words_.word(), "texturefile") &&
          words_.hasWord()) {
        const Location where = words_.locate(words_.place());
        ply_.images.emplace_back(unquoted(words_.restOfLine()), where);
      }
    }
    isText_ = equalIgnoringCase(format_, "ascii");
    isBigEndian_ = equalIgnoringCase(format_, "binary_big_endian");
    if (!isText_ && !isBigEndian_ && !equalIgnoringCase(format_, "binary_little_endian"))
      reject(format_, "is no format of PLY's");
    // The first byte of binary data may be that of a line end, so exactly one line end is taken.
    while (words_.take(' ') || words_.take('\t')) continue;
    if (!words_.take('\r') || !endsLinesWithCr) words_.take('\n');
    rest_ = file_.contents.substr(words_.place() - file_.contents.data());
  }

  void goToWord() {
    for (; !words_.hasWord(); words_.nextStatement()) {
      if (words_.atEnd()) failCutShort(file_);
    }
  }

  // A scanner writes words such as "nan" or "-1.#IND" where it has no value.
  double takeNumber(const PlyType& type) {
    if (isText_) {
      goToWord();
      const auto number = words_.number<double>();
      if (std::isnan(number) && !words_.isWordEnd()) words_.word();
      return number;
    }
    if (rest_.size() < type.size) failCutShort(file_);
    std::array<char, 8> bytes{};
    rest_.copy(bytes.data(), type.size);
    rest_.remove_prefix(type.size);
    if (isBigEndian_) std::reverse(bytes.data(), bytes.data() + type.size);
    return type.read(bytes.data());
  }

  // In text a row starts on a line of its own, and a list at its end may be left out.
  void readRow(PlyElement& element) {
    if (isText_) goToWord();
    for (PlyProperty& property : element.properties) {
      const bool isLeftOut = isText_ && !words_.hasWord();
      if (property.lengthType == nullptr) {
        if (isLeftOut) words_.finiteNumber();
        property.numbers.push_back(takeNumber(*property.type));
        continue;
      }
      const double length = isLeftOut ? 0 : takeNumber(*property.lengthType);
      if (!(length >= 0 && length <= static_cast<double>(file_.contents.size())))
        fail(file_.start(),
             fmt::format("a list of the element '{}' has the length {}", element.name, length),
             "export or copy the model again");
      for (auto left = static_cast<std::size_t>(length); left > 0; --left)
        property.numbers.push_back(takeNumber(*property.type));
      property.ends.push_back(property.numbers.size());
    }
    if (isText_) words_.nextStatement();
  }

  const SourceFile& file_;
  LineWords words_;
  std::string_view format_;
  bool isText_ = false;
  bool isBigEndian_ = false;
  std::string_view rest_;  // The binary data that has not been read.
  PlyFile ply_;
};

}  // namespace

const PlyProperty* PlyElement::find(std::string_view names, bool isList) const {
  const auto found = std::ranges::find_if(properties, [&](const PlyProperty& it) {
    return isOneOf(it.name, names) && (it.lengthType != nullptr) == isList;
  });
  return found == properties.end() ? nullptr : &*found;
}

PlyFile readPlyFile(SourceFile file) {
  const SourceFile text = asTextFile(std::move(file));
  return PlyParser(text).read();
}

}  // namespace kiln::pipeline

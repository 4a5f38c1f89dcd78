#include "cli/printing/hex_view.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"

namespace kiln::cli {
namespace {

constexpr std::size_t bytesPerLine = 16;

// ANSI colours. Neighbouring fields never share one, and bytes that mean nothing are grey.
constexpr std::array fieldColors{36, 33, 32, 35, 34};
constexpr int grey = 90;

class HexWriter {
 public:
  HexWriter(Bytes file, bool colored) : file_(file), colored_(colored) {}

  void write(const Field& field) {
    writeGap(field.bytes.data() - file_.data());
    writeRun(field.bytes.size(), printable(field.meaning),
             fieldColors[fieldCount_++ % fieldColors.size()]);
  }

  std::string finish() && {
    writeGap(file_.size());
    return std::move(text_);
  }

 private:
  void writeGap(std::size_t end) {
    const Bytes gap = file_.subspan(offset_, end - offset_);
    const bool zeros = std::ranges::count(gap, std::byte{0}) == std::ssize(gap);
    writeRun(gap.size(), zeros ? "zeros" : "unknown to this version", grey);
  }

  void writeRun(std::size_t size, std::string_view meaning, int color) {
    for (const std::size_t end = offset_ + size; offset_ < end;) {
      std::string line;
      const Bytes bytes = file_.subspan(offset_, std::min(bytesPerLine, end - offset_));
      for (const std::byte byte : bytes) line += fmt::format("{:02x} ", std::to_integer<int>(byte));
      line = trim(fmt::format("{:{}} {}", line, 3 * bytesPerLine, std::exchange(meaning, {})));
      if (colored_) line = fmt::format("\x1B[{}m{}\x1B[0m", color, line);
      text_ += fmt::format("{:08x}  {}\n", offset_, line);
      offset_ += bytes.size();
    }
  }

  Bytes file_;
  bool colored_;
  std::size_t offset_ = 0;
  std::size_t fieldCount_ = 0;
  std::string text_;
};

}  // namespace

std::string hexView(Bytes file, std::vector<Field> fields, bool colored) {
  std::ranges::sort(fields, {}, [](const Field& field) { return field.bytes.data(); });
  HexWriter writer(file, colored);
  const std::byte* written = file.data();
  for (const Field& field : fields) {
    if (field.bytes.data() < written)
      continue;  // Attributes may overlap in a file that is not ours.
    writer.write(field);
    written = field.bytes.data() + field.bytes.size();
  }
  return std::move(writer).finish();
}

}  // namespace kiln::cli

#include "pipeline/base/text/byte_size.hpp"

#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {

std::optional<std::uint64_t> bytesIn(std::string_view text) {
  text = trim(text);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  std::string unit = lowerCase(trim({end, text.data() + text.size()}));
  const std::size_t power = unit.empty() ? 0 : std::string_view("kmgt").find(unit[0]) + 1;
  unit.erase(0, power > 0 ? 1 : 0);
  const bool isBinary = power > 0 && unit == "ib";
  number *= std::pow(isBinary ? 1024 : 1000, static_cast<double>(power));
  if (error != std::errc() || !(unit.empty() || unit == "b" || isBinary) ||
      !(number >= 0 && number < 1e18))
    return std::nullopt;
  return std::llround(number);
}

std::string describeBytes(std::uint64_t size) {
  auto number = static_cast<double>(size);
  std::size_t power = 0;
  for (; number >= 999.5; number /= 1000) ++power;
  return fmt::format("{:.3g} {}B", number, std::string_view(" kMGTPE").substr(power, power > 0));
}

}  // namespace kiln::pipeline

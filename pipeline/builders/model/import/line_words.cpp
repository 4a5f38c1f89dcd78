#include "pipeline/builders/model/import/line_words.hpp"

#include <fmt/format.h>

namespace kiln::pipeline {

void LineWords::rejectNumber(const char* start) {
  at_ = start;
  const std::string_view written = word().substr(0, 40);
  fail(locate(start),
       written.empty() ? "a number is missing here"
                       : fmt::format("'{}' is not a finite 32-bit number", written),
       written.find(',') != std::string_view::npos ? "part the numbers with spaces"
                                                   : "mend the model or its exporter");
}

}  // namespace kiln::pipeline

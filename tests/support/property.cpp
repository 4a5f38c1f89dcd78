#include "tests/support/property.hpp"

#include <sstream>

#include <rapidcheck.h>

namespace kiln::pipeline {

std::string checkProperty(int caseCount, int mostChoices,
                          const std::function<std::string(Choices&)>& property) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = caseCount;
  parameters.maxSize = mostChoices;
  const auto number = rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint16_t>());
  const auto result = rc::detail::checkTestable(
      [&] {
        const auto numbers = *rc::gen::container<std::vector<std::uint16_t>>(number);
        Choices choices(numbers);
        const std::string fault = property(choices);
        if (!fault.empty()) RC_FAIL(fault);
      },
      rc::detail::TestMetadata(), parameters);
  if (result.is<rc::detail::SuccessResult>()) return {};
  std::ostringstream text;
  rc::detail::printResultMessage(result, text);
  return text.str();
}

}  // namespace kiln::pipeline

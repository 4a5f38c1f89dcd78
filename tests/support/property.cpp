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
  std::string smallestFault;
  int shrinksLeft = 2 * caseCount;  // Left alone, shrinking a slow property takes many minutes.
  const auto result = rc::detail::checkTestable(
      [&] {
        const auto numbers = *rc::gen::container<std::vector<std::uint16_t>>(number);
        Choices choices(numbers);
        if (!smallestFault.empty() && shrinksLeft-- <= 0) return;
        const std::string fault = property(choices);
        if (!fault.empty()) RC_FAIL(smallestFault = fault);
      },
      rc::detail::TestMetadata(), parameters);
  if (result.is<rc::detail::SuccessResult>() || !smallestFault.empty()) return smallestFault;
  std::ostringstream text;
  rc::detail::printResultMessage(result, text);
  return text.str();
}

}  // namespace kiln::pipeline

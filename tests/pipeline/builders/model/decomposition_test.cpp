#include "pipeline/builders/model/decomposition.hpp"

#include <fmt/format.h>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <gtest/gtest.h>

#include "tests/support/property.hpp"

namespace kiln::pipeline {
namespace {

// Small whole numbers often give a mirror, a shear, or an axis with no length.
TEST(Decomposition, ItsStepsMultiplyToAnyMatrix) {
  EXPECT_EQ("", checkProperty(2000, 40, [](Choices& choices) -> std::string {
              Transform matrix(1);
              for (int at = 0; at < 12; ++at)
                matrix[at / 3][at % 3] =
                    choices.oneIn(2) ? 0 : static_cast<double>(choices.below(5)) - 2;
              Transform product(1);
              for (const LocalTransform& step : decompose(matrix)) {
                const auto [x, y, z, w] = step.rotation;
                product *= glm::translate(Transform(1), pointOf(step.translation)) *
                           glm::mat4_cast(glm::dquat(w, x, y, z)) *
                           glm::scale(Transform(1), pointOf(step.scale));
              }
              for (int column = 0; column < 4; ++column) {
                if (!(glm::distance(product[column], matrix[column]) < 1e-5))
                  return fmt::format("column {} differs", column);
              }
              return "";
            }));
}

TEST(Decomposition, OnlyAShearTakesTwoSteps) {
  Transform matrix = glm::scale(glm::rotate(Transform(1), 1.0, Point(1, 2, 3)), Point(-2, 3, 4));
  ASSERT_EQ(decompose(transformOf(matrixOf(matrix))).size(), 1U);
  EXPECT_EQ(decompose(matrix)[0].scale, (Vector3{-2, 3, 4}));
  matrix[1] += 0.001 * matrix[0];
  EXPECT_EQ(decompose(matrix).size(), 2U);
}

}  // namespace
}  // namespace kiln::pipeline

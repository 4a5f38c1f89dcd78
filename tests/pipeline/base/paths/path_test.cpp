#include "pipeline/base/paths/path.hpp"

#include <gtest/gtest.h>

namespace kiln::pipeline {
namespace {

TEST(Path, ADriveOrAShareIsARoot) {
  EXPECT_EQ(tidyPath("C:/a/../b"), "C:/b");
  EXPECT_EQ(tidyPath("//server/share/./b"), "//server/share/b");
  EXPECT_EQ(joinPath("game", "D:/art"), "D:/art");
  EXPECT_EQ(relativePath("C:/game/built", "C:/game/a"), "../a");
  EXPECT_EQ(relativePath("C:/game", "D:/art"), "D:/art");
  EXPECT_FALSE(tryAssetPath("C:\\a.mesh"));
  EXPECT_FALSE(tryAssetPath("\\\\server\\share\\a.mesh"));
}

}  // namespace
}  // namespace kiln::pipeline

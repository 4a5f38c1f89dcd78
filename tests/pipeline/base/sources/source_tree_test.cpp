#include "pipeline/base/sources/source_tree.hpp"

#include "pipeline/base/paths/path.hpp"
#include "tests/support/cook.hpp"

namespace kiln::pipeline {
namespace {

TEST(AssetPath, IsTidiedAndStaysBelowItsRoot) {
  EXPECT_EQ(tryAssetPath(R"(.\Meshes\\old\..\café 1.mesh)"), "Meshes/café 1.mesh");
  for (const char* path : {"", ".", "..", "a/../../b", "/etc/x", R"(C:\x)", "a\tb"}) {
    EXPECT_EQ(tryAssetPath(path), std::nullopt) << path;
  }
  EXPECT_EQ(tryAssetPath("..a/b"), "..a/b");
}

TEST(Path, RelativePathsClimbAsFarAsNeeded) {
  EXPECT_EQ(relativePath("/a/game/content", "/a/engine"), "../../engine");
  EXPECT_EQ(relativePath("/a/b", "/a/bc"), "../bc");
  EXPECT_EQ(relativePath("/a", "/a"), ".");
  EXPECT_EQ(relativePath("/a", "/b"), "../b");
  EXPECT_EQ(replaceExtension("v1.0/plane", ".kmesh"), "v1.0/plane.kmesh");
}

TEST(SourceTree, TheFirstRootWinsInAnyLetterCase) {
  MemoryDisk disk({{"game/meshes/A.mesh", ""}, {"engine/Meshes/a.mesh", ""}, {"engine/b", ""}});
  SourceTree tree(disk, "game", {"", "../engine"});
  EXPECT_EQ(tree.find("Meshes/a.mesh")->projectPath, "meshes/A.mesh");
  EXPECT_EQ(tree.find("B")->projectPath, "../engine/b");
  EXPECT_FALSE(tree.find("meshes"));
  EXPECT_EQ(tree.describeRoots(), "searched these roots: 'game', 'engine'");
}

TEST(SourceTree, FilesThatDifferOnlyInCaseAreAnError) {
  MemoryDisk disk({{"M/a", ""}, {"m/a", ""}, {"m/b", ""}});
  SourceTree tree(disk, "", {""});
  EXPECT_THAT(
      [&] { tree.find("m/a"); },
      testing::ThrowsMessage<Failure>(HasSubstr("'M/a' and 'm/a' differ only in letter case")));
  EXPECT_TRUE(tree.find("M/b"));
}

TEST(SourceTree, GlobsCoverAllRootsButNotHiddenFilesOrOutput) {
  MemoryDisk disk({{"p/a.ogg", ""},
                   {"p/.a.ogg", ""},
                   {"p/x/é.OGG", ""},
                   {"p/x/y/[c].ogg", ""},
                   {"p/built/.kiln/state", ""},
                   {"p/built/opengl/data/a.ogg", ""},
                   {"e/A.ogg", ""},
                   {"e/z.ogg", ""}});
  SourceTree tree(disk, "p", {"", "../e"});
  EXPECT_THAT(tree.glob("*.ogg"), ElementsAre("a.ogg", "z.ogg"));
  EXPECT_THAT(tree.glob("**/*.ogg"), ElementsAre("a.ogg", "x/y/[c].ogg", "x/é.OGG", "z.ogg"));
  EXPECT_THAT(tree.glob("X/?.ogg"), ElementsAre("x/é.OGG"));
  EXPECT_THAT(tree.glob("x/**"), ElementsAre("x/y/[c].ogg", "x/é.OGG"));
  EXPECT_THAT(tree.glob(".*"), ElementsAre(".a.ogg"));
}

}  // namespace
}  // namespace kiln::pipeline

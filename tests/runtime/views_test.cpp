#include "kiln/compressed_mesh.hpp"
#include "kiln/container.hpp"
#include "kiln/effect.hpp"
#include "kiln/file.hpp"
#include "kiln/hot_reload.hpp"
#include "kiln/internal/scan.hpp"
#include "kiln/material.hpp"
#include "kiln/mesh.hpp"
#include "kiln/shader.hpp"
#include "tests/support/cook.hpp"
#include "tests/support/kept_files.hpp"
#include "tests/support/native_files.hpp"

namespace kiln::pipeline {
namespace {

using namespace std::string_literals;

template <typename View>
std::string verdict(const Result<View>& view) {
  return view ? "loads" : describe(view.error());
}

std::string meshVerdict(const std::string& file) {
  return verdict(viewMesh(bytesOf(file), Target::OpenGl));
}

struct NativeFile {
  std::string bytes;
  std::string (*verdictOn)(const std::string&);
};

template <auto view>
std::string verdictOf(const std::string& file) {
  return verdict(view(bytesOf(file), Target::OpenGl));
}

std::vector<NativeFile> nativeFiles() {
  const Files files = keptFiles("released/1/files");
  const auto asset = [&](const std::string& name) { return files.at("opengl/data/" + name); };
  return {{cook("mesh", triangleMesh).bytes, meshVerdict},
          {asset("limb_compressed.kmesh"), verdictOf<decodingSizesOf>},
          {asset("wall.keffect"), verdictOf<viewEffect>},
          {asset("wall.frag.kshader"), verdictOf<viewShader>},
          {asset("wall.kmat"), verdictOf<viewMaterial>},
          {files.at(noticePathOf(Target::OpenGl)), verdictOf<viewNotice>}};
}

TEST(NativeFile, EveryPrefixIsCutShort) {
  for (const NativeFile& file : nativeFiles()) {
    ASSERT_EQ(file.verdictOn(file.bytes), "loads");
    for (std::size_t size = 0; size < file.bytes.size(); ++size) {
      EXPECT_THAT(file.verdictOn(file.bytes.substr(0, size)), HasSubstr("cut short")) << size;
    }
    EXPECT_THAT(file.verdictOn(file.bytes + '\0'), HasSubstr("bytes after its end"));
  }
}

TEST(NativeFile, EveryChangedByteIsRefused) {
  for (const NativeFile& file : nativeFiles()) {
    for (std::size_t at = 0; at < file.bytes.size(); ++at) {
      for (int change = 1; change < 256; ++change) {
        std::string changed = file.bytes;
        changed[at] = static_cast<char>(changed[at] ^ change);
        const char* word = at == 4 || at == 5 ? "format version" : "damaged";
        ASSERT_NE(file.verdictOn(changed).find(word), std::string::npos) << at;
      }
    }
  }
}

TEST(NativeFile, SaysWhichVersionKindOrTargetItIsFor) {
  std::string mesh = cook("mesh", triangleMesh, {"target=d3d11"}).bytes;
  EXPECT_EQ(meshVerdict(mesh), "the file is for the target d3d11, not opengl");
  EXPECT_EQ(verdict(viewEffect(bytesOf(mesh), Target::D3d11)),
            "the file's kind is mesh, not effect");
  mesh[4] = 2;
  EXPECT_EQ(meshVerdict(resealed(mesh)), "the file has format version 2, and this runtime reads 1");
}

TEST(NativeFile, UnknownSectionsAreSkipped) {
  std::string mesh = cook("mesh", triangleMesh).bytes;
  mesh.insert(32, "NEW!" + packed<std::uint32_t>({5, 1, 0}) + "hello" + std::string(11, '\0'));
  EXPECT_EQ(meshVerdict(resealed(mesh)), "loads");
}

TEST(NativeFile, NeedsNoAlignment) {
  const std::string shifted = ' ' + cook("mesh", triangleMesh).bytes;
  const auto mesh = viewMesh(bytesOf(shifted).subspan(1), Target::OpenGl);
  ASSERT_TRUE(mesh);
  EXPECT_EQ(mesh->index(2), 2U);
}

TEST(MeshView, ThatLoadsIsSafeToDrawWhateverTheChecksumSays) {
  const std::string good = cook("mesh", triangleMesh).bytes;
  std::string bad = good;
  bad[48] = 3;
  EXPECT_EQ(meshVerdict(resealed(bad)), "index 3 is out of range: the mesh has 3 vertices");
  for (std::size_t at = 32; at < good.size(); ++at) {
    for (const int value : {0, 1, 2, 3, 4, 6, 13, 128, 255}) {
      bad = good;
      bad[at] = static_cast<char>(value);
      bad = resealed(bad);
      const auto mesh = viewMesh(bytesOf(bad), Target::OpenGl);
      if (!mesh) continue;
      for (std::size_t i = 0; i < mesh->indexCount; ++i) {
        ASSERT_LE(mesh->index(i) * mesh->vertexSize + mesh->layout.size(), mesh->vertices.size());
      }
    }
  }
}

TEST(ClassicFile, IsCheckedAsFarAsItCanBe) {
  const std::array position{Semantic::Position};
  const auto mesh = [&](const std::string& file) {
    return verdict(viewClassicMesh(bytesOf(file), position));
  };
  const std::string vertices = packed<std::uint16_t>({3}) + std::string(36, '\0');
  const std::string good = packed<std::uint16_t>({3, 0, 1, 2}) + vertices;
  EXPECT_EQ(mesh(good), "loads");
  for (std::size_t size = 0; size < good.size(); ++size) {
    EXPECT_THAT(mesh(good.substr(0, size)), HasSubstr("cut short"));
  }
  EXPECT_THAT(mesh(good + "more"), HasSubstr("larger than these attributes"));
  EXPECT_THAT(mesh(packed<std::uint16_t>({3, 0, 1, 7}) + vertices), HasSubstr("index 7"));

  const std::string effect = "\5\2\3v\0fs\0"s;
  const auto view = viewClassicEffect(bytesOf(effect));
  ASSERT_TRUE(view);
  EXPECT_EQ(view->state, (RenderState{Blend::Alpha, false, false, true}));
  EXPECT_STREQ(view->fragmentShader.data(), "fs");
  EXPECT_THAT(verdict(viewClassicEffect(bytesOf("\5\2\3vvfs\0"s))), HasSubstr("NUL"));
  EXPECT_THAT(verdict(viewClassicEffect(bytesOf("\10\2\3v\0fs\0"s))), HasSubstr("unknown"));
  EXPECT_THAT(verdict(viewClassicEffect(bytesOf(effect.substr(0, 7)))), HasSubstr("cut short"));
  EXPECT_FALSE(viewClassicShader({}, Stage::Vertex, Language::Glsl));
}

TEST(Load, GivesTheViewOrTheSystemsReason) {
  const std::string path = testing::TempDir() + "kiln-" + std::to_string(getpid()) + ".kmesh";
  systemDisk().write(path, cook("mesh", triangleMesh).bytes);
  const auto mesh = load(path.c_str(), viewMesh, Target::OpenGl);
  systemDisk().removeFile(path);
  ASSERT_TRUE(mesh);
  EXPECT_EQ(mesh->bounds->max, (std::array{1.0F, 1.0F, 0.0F}));
  EXPECT_THAT(verdict(load(path.c_str(), viewMesh, Target::OpenGl)), HasSubstr("no such file"));
  EXPECT_THAT(verdict(load("/", viewMesh, Target::OpenGl)), HasSubstr("Is a directory"));
}

TEST(Load, ReadsFilesOfEverySizeWhole) {
  const std::string path = testing::TempDir() + "kiln-" + std::to_string(getpid());
  for (const std::size_t size : {0, 1, 8191, 8192, 32767, 32768, 32769, 300'000}) {
    std::string bytes;
    while (bytes.size() < size) bytes += static_cast<char>(bytes.size() % 251);
    systemDisk().write(path, bytes);
    EXPECT_TRUE(asText(File::read(path.c_str())->bytes()) == bytes) << size;
  }
  systemDisk().removeFile(path);
}

template <typename Index>
std::uint32_t plainLargest(Bytes bytes) {
  Index largest = 0;
  for (std::size_t at = 0; at + sizeof(Index) <= bytes.size(); at += sizeof(Index))
    largest = std::max(largest, recordAt<Index>(bytes, at));
  return largest;
}

TEST(Scan, FastestLoopsAgreeWithThePortableOnesAndWithAPlainLoop) {
  std::vector<std::byte> bytes;
  for (std::uint32_t state = 1; bytes.size() < 3000;) {
    bytes.push_back(static_cast<std::byte>((state = state * 1664525 + 1013904223) >> 24));
    const std::size_t size = bytes.size() - 1;
    const std::byte* odd = bytes.data() + 1;
    ASSERT_EQ(scan::fastest().hash(odd, size), scan::portable.hash(odd, size));
    for (const scan::Loops* loops : {&scan::fastest(), &scan::portable}) {
      ASSERT_EQ(loops->largest16(odd, size / 2), plainLargest<std::uint16_t>({odd, size}));
      ASSERT_EQ(loops->largest32(odd, size / 4), plainLargest<std::uint32_t>({odd, size}));
    }
  }
}

}  // namespace
}  // namespace kiln::pipeline

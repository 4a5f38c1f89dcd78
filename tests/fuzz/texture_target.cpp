// A .dds or a .ktx2 is both what the runtime loads and a source, so each input goes to both.
// A TGA is only a source.

#include "kiln/texture.hpp"
#include "pipeline/base/diagnostic.hpp"
#include "pipeline/builders/texture/read/readers.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/cook.hpp"
#include "tests/support/kept_files.hpp"
#include "tests/support/native_files.hpp"

namespace kiln::pipeline {
namespace {

bool isReadAsSource(const std::string& input) {
  // A larger image only takes longer.
  const auto refuseLarge = [](std::uint64_t bytes) {
    if (bytes > 1 << 16) fail({}, "too large");
  };
  try {
    for (const Image& image : readImages({{}, input}, {true, false, refuseLarge}).images)
      forEachTexel(image.picture, [](const Texel& texel) {
        requireOfReader(!std::isnan(texel[0]), "a texel is not a number");
      });
    return true;
  } catch (const Failure&) {
    return false;
  }
}

bool runTextures(const std::string& input) {
  if (isTga(input)) return isReadAsSource(input);
  if (!isTextureFile(input)) return false;
  const std::string sealed = resealed(input);
  const std::vector<std::byte> file(bytesOf(sealed).begin(), bytesOf(sealed).end());
  const auto texture = viewTexture(file);
  for (std::uint32_t at = 0; texture && at < texture->imageCount() * texture->levelCount; ++at)
    xxh3Of(texture->level(at % texture->levelCount, at / texture->levelCount).data);
  return isReadAsSource(input) && texture;
}

Files textureSeeds() {
  const Files sources{{"a.png", keptFiles("released/1/sources").at("red.png")}};
  // The TGA is 2 x 2, with a palette of two colours and two runs.
  Files seeds{{"tga", {"\0\1\x09\0\0\2\0\x18\0\0\0\0\2\0\2\0\x08\0redblu\x82\1\0\0", 28}}};
  for (const std::string encoding : {"astc", "bc1", "bc5", "bc6h", "bc7", "etc2", "rgba16f"}) {
    const Words settings{"encoding=" + encoding, "usage=data", "opaque=true"};
    seeds[encoding] = cookFile("texture", "a.png", settings, sources).bytes;
    seeds[encoding + " cubes"] =
        cookFile("texture", "a.png",
                 {settings[0], settings[1], settings[2], "cube=panorama", "layers=a.png"}, sources)
            .bytes;
  }
  return seeds;
}

}  // namespace

const FuzzTarget texturesTarget{"textures", runTextures, textureSeeds};

}  // namespace kiln::pipeline

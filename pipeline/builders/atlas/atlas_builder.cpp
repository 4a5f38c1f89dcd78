#include "pipeline/builders/atlas/atlas_builder.hpp"

#include "pipeline/base/paths/path.hpp"
#include "pipeline/builders/atlas/atlas_inspector.hpp"
#include "pipeline/builders/atlas/atlas_layout.hpp"
#include "pipeline/builders/atlas/sequences.hpp"

namespace kiln::pipeline {
namespace {

const Setting pageEncodingSetting{
    .name = "encoding",
    .choices = {"rgba8", "auto", "best", "bc1", "bc3", "bc7", "etc2", "astc"},
    .fallback = "rgba8",
    .help = "How the pages are stored, as for a texture. Only the default keeps each pixel exact."};
const Setting pageMipsSetting = flagSetting(
    "mips", false,
    "Add smaller levels, for sprites that are drawn far away. Each sprite then takes more room.");
const Setting mipLevelsSetting{.name = "mip_levels",
                               .fallback = "4",
                               .help =
                                   "How many levels a page has with mips. Each level doubles the "
                                   "margin that keeps sprites apart.",
                               .refine = [](Words& words, const Location& where) {
                                 checkWholeNumber(words[0], "mip_levels", 2, 8, where);
                               }};

PageOfLayout patternOfPages(const Job& job) {
  PageOfLayout page;
  const std::array ofTexture{&pageEncodingSetting, &astcBlockSetting, &effortSetting,
                             &premultiplySetting};
  page.ofTexture = job.settings.only(ofTexture);
  page.ofTexture.spellOutDefaults(ofTexture);
  const Encoding* encoding = textureOptionsOf(page.ofTexture).encoding;
  const PageLayout layout{
      encoding != nullptr ? infoOf(encoding->format).blockSide : 4,
      job.settings.flag(pageMipsSetting) ? job.settings.wholeNumber(mipLevelsSetting) : 1};
  page.layout = layoutJobOf(job, std::array{&paddingSetting, &pageSizeSetting}, layout);
  return page;
}

std::string buildAtlasLayout(const Job& job, PageLayout layout, Context& context) {
  auto [sprites, pages] = layOutAtlas(job, layout, context);
  return partsOfLayout(toWire(sprites), std::move(pages));
}

std::string buildAtlas(const Job& job, Context& context) {
  NativeWriter file(Kind::Atlas, job.target);
  std::vector<NameGroup> names{{"sprites", {}}, {"sequences", {}}};
  std::vector<SpriteRecord> sprites;
  for (auto& [name, record] : fromWire<BuiltSprites>(
           addPages(atlasType, job, patternOfPages(job), "sprites", file, context))) {
    record.name = file.addName(name);
    sprites.push_back(record);
    names[0].second.push_back(name);
  }
  std::vector<SequenceRecord> sequences;
  std::vector<std::uint32_t> frames;
  for (const auto& [name, own] : sequencesAmong(names[0].second)) {
    sequences.push_back({file.addName(name), static_cast<std::uint32_t>(frames.size()),
                         static_cast<std::uint32_t>(own.size())});
    frames.insert(frames.end(), own.begin(), own.end());
    names[1].second.push_back(name);
  }
  file.addRecords<SpriteRecord>(spritesTag, sprites);
  file.addRecords<SequenceRecord>(sequencesTag, sequences);
  file.addRecords<std::uint32_t>(spriteFramesTag, frames);
  context.count(sprites.size());
  context.summarize(toWire(names));
  return std::move(file).finish();
}

}  // namespace

const AssetType atlasType{
    .name = "atlases",
    .singular = "atlas",
    .extensions = ".atlas",
    .settings = {&paddingSetting, &pageSizeSetting, &pageMipsSetting, &mipLevelsSetting,
                 &pageEncodingSetting, &astcBlockSetting, &effortSetting, &premultiplySetting},
    .counts = "sprites",
    .readsOutputPath = true,
    .main = {.outputPath = [](const Job& job) { return replaceExtension(job.source, ".katlas"); },
             .build = buildAtlas},
    .otherKinds = pagedKinds<atlasType, buildAtlasLayout>(),
    .inspector = &atlasInspector,
    .namesIn = fromWire<std::vector<NameGroup>>};

}  // namespace kiln::pipeline

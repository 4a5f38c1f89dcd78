#include "pipeline/builders/font/font_builder.hpp"

#include "pipeline/base/paths/path.hpp"
#include "pipeline/builders/font/character_set.hpp"
#include "pipeline/builders/font/font_inspector.hpp"
#include "pipeline/builders/font/font_layout.hpp"
#include "pipeline/builders/font/font_settings.hpp"

namespace kiln::pipeline {
namespace {

std::string buildFontLayout(const Job& job, PageLayout /*payload*/, Context& context) {
  auto [font, pages] = layOutFont(job, context);
  return partsOfLayout(toWire(font), std::move(pages));
}

// A block encoding would fray the edges of a distance field.
Settings settingsOfGlyphPages() {
  Settings settings;
  settings.set(encodingSetting.name, {"r8"});
  settings.set(usageSetting.name, {"data"});
  return settings;
}

std::string buildFont(const Job& job, Context& context) {
  NativeWriter file(Kind::Font, job.target);
  const PageOfLayout pattern{layoutJobOf(job, fontType.settings, {}), settingsOfGlyphPages()};
  const auto font = fromWire<BuiltFont>(addPages(fontType, job, pattern, "glyphs", file, context));
  file.addRecord(fontTag, font.head);
  file.addRecords<CharacterRecord>(charactersTag, font.characters);
  file.addRecords<float>(sizesTag, font.sizes);
  file.addRecords<GlyphRecord>(glyphsTag, font.glyphs);
  file.addRecords<std::int16_t>(kerningTag, font.kerning);
  context.count(font.characters.size() - 1);
  return std::move(file).finish();
}

std::vector<JobKind> otherFontKinds() {
  std::vector<JobKind> kinds = pagedKinds<fontType, buildFontLayout>();
  kinds.push_back(kindFor<FindCharacters, findCharacters>());
  return kinds;
}

}  // namespace

const AssetType fontType{
    .name = "fonts",
    .singular = "font",
    .extensions = ".ttf .otf .ttc .otc .woff .woff2",
    .settings = {&sizesSetting, &hintingSetting, &fieldSizeSetting, &rangesSetting, &textSetting,
                 &faceSetting, &weightSetting, &axesSetting, &fallbacksSetting, &pageSizeSetting},
    .warnings = {&missingGlyphWarning, &needsShapingWarning, &colorGlyphsWarning},
    .counts = "glyphs",
    .readsOutputPath = true,
    .main = {.outputPath = [](const Job& job) { return replaceExtension(job.source, ".kfont"); },
             .build = buildFont},
    .otherKinds = otherFontKinds(),
    .inspector = &fontInspector};

}  // namespace kiln::pipeline

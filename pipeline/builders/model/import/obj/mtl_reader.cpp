#include "pipeline/builders/model/import/obj/mtl_reader.hpp"

#include <fmt/core.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/import/importers.hpp"
#include "pipeline/builders/model/import/obj/obj_words.hpp"
#include "pipeline/builders/model/import/side_files.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::pair<std::string_view, ImageRole> maps[] = {
    {"map_kd", ImageRole::BaseColor}, {"map_ke", ImageRole::Emissive}, {"norm", ImageRole::Normal},
    {"map_kn", ImageRole::Normal},    {"map_bump", ImageRole::Normal}, {"bump", ImageRole::Normal}};

// One number serves for all three.
void readColor(ObjWords& words, std::span<float> color) {
  float channel = words.number();
  for (std::size_t at = 0; at < 3 && std::isfinite(channel); ++at) {
    color[at] = channel;
    if (words.hasWord()) channel = words.number();
  }
}

// Reads options such as "-bm 0.5", for as long as there are any.
void readMapOptions(ObjWords& words, ModelImage& image, ModelMaterial& material) {
  while (words.hasWord() && *words.place() == '-') {
    const std::string_view option = words.word();
    const float first = words.number();
    if (option == "-bm" && std::isfinite(first)) material.normalScale = first;
    if (!std::isfinite(first) && words.word() == "on" && option == "-clamp")
      image.sampling = {Wrap::Clamp, Wrap::Clamp};
    int moreNumbers = option == "-mm" ? 1 : isOneOf(option, "-o -s -t") ? 2 : 0;
    while (moreNumbers-- > 0 && std::isfinite(words.number())) continue;
  }
}

// Options come before the path, but some exporters put them after it.
void readMap(ObjWords& words, std::string_view folder, ModelImage& image, ModelMaterial& material) {
  readMapOptions(words, image, material);
  image.where = words.locate(words.place());
  if (!words.hasWord()) return;
  std::string_view path = words.restOfLine();
  for (const std::string_view option :
       split("-blendu -blendv -bm -boost -cc -clamp -imfchan -mm -o -s -t", ' '))
    path = path.substr(0, path.find(fmt::format(" {} ", option)));
  image.path = joinPath(folder, withForwardSlashes(trim(path)));
  words.goBackTo(path.data() + path.size());
  readMapOptions(words, image, material);
}

void readStatement(const std::string& keyword, ObjWords& words, std::string_view folder,
                   ModelMaterial& material) {
  if (keyword == "kd") readColor(words, material.baseColor);
  if (keyword == "ke") readColor(words, material.emissive);
  for (const auto& [name, role] : maps) {
    if (keyword == name) readMap(words, folder, material.image(role), material);
  }
  const float number = words.number();
  if (!std::isfinite(number)) return;
  if (keyword == "d") material.baseColor[3] = number;
  if (keyword == "tr" && material.baseColor[3] == 1 && number < 1)
    material.baseColor[3] = 1 - number;  // Some write d as Tr 1.
  if (keyword == "pm") material.metallic = number;
  if (keyword == "pr" || keyword == "ns")
    material.roughness = keyword == "pr" ? number : roughnessOf(number);
}

bool readLibrary(const SourceFile& model, std::string_view name, const Location& where,
                 MaterialLibrary& library, Context& context) {
  const auto found = findSideFile(model, name, true, where, context);
  if (!found) return false;
  const SourceFile file = asTextFile(*found);
  const std::string folder =
      relativePath('/' + std::string(folderOf(model.path)), '/' + std::string(folderOf(file.path)));
  ModelMaterial* material = nullptr;
  for (ObjWords words(file); !words.atEnd(); words.nextStatement()) {
    const std::string keyword = lowerCase(words.word());
    if (keyword == "newmtl") material = &library[std::string(words.restOfLine())];
    if (material != nullptr) readStatement(keyword, words, folder == "." ? "" : folder, *material);
  }
  return true;
}

}  // namespace

bool readMaterialLibraries(const SourceFile& model, std::string_view names, const Location& where,
                           MaterialLibrary& library, Context& context) {
  // Spaces part the names, but exporters also write one name with spaces in it.
  if (names.empty() || readLibrary(model, names, where, library, context)) return true;
  bool foundAll = true;
  for (const std::string_view name : split(names, ' '))
    foundAll &= name.empty() || readLibrary(model, name, where, library, context);
  return foundAll;
}

}  // namespace kiln::pipeline

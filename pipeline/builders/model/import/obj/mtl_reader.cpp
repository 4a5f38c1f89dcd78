#include "pipeline/builders/model/import/obj/mtl_reader.hpp"

#include <fmt/format.h>

#include "pipeline/base/paths/file_names.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/import/obj/mtl_material.hpp"
#include "pipeline/builders/model/import/side_files.hpp"
#include "pipeline/builders/model/model_warnings.hpp"

namespace kiln::pipeline {
namespace {

// An exporter signs its file in a comment at the top.
MtlWriter writerOf(std::string_view text) {
  const std::string_view top = text.substr(0, std::min<std::size_t>(text.find("newmtl"), 1000));
  const auto has = [&](std::string_view words) {
    return top.find(words) != std::string_view::npos;
  };
  if (has("# Blender")) return MtlWriter::Blender;
  return has("3ds Max") || has("SketchUp") ? MtlWriter::MaxOrSketchUp : MtlWriter::Other;
}

}  // namespace

bool MaterialLibrary::readOne(std::string_view name, const Location& where) {
  const auto found = findSideFile(model_, name, true, where, context_);
  if (!found) return false;
  const SourceFile file = asTextFile(*found);
  const std::string folder = relativePath('/' + std::string(folderOf(model_.path)),
                                          '/' + std::string(folderOf(file.path)));
  const MtlWriter writer = writerOf(file.contents);
  std::optional<MtlMaterial> open;
  const auto close = [&] {
    if (!open) return;
    ModelMaterial material = std::move(*open).finish();
    if (!materials_.contains(material.name))
      namesByKey_.emplace(nameKeyOf(material.name), material.name);
    materials_[material.name] = std::move(material);
  };
  for (LineWords words(file); !words.atEnd(); words.nextStatement()) {
    const std::string keyword = lowerCase(words.word());
    if (keyword == "newmtl") {
      close();
      open.emplace(unquoted(words.restOfLine()), folder == "." ? "" : folder, writer);
    } else if (open && !keyword.empty()) {
      open->readStatement(keyword, words);
    }
  }
  close();
  return true;
}

// Spaces part the names, but exporters also write one name with spaces in it.
bool MaterialLibrary::read(std::string_view names, const Location& where) {
  if (names.empty() || readOne(unquoted(names), where)) return true;
  bool foundAll = true;
  for (const std::string_view name : split(names, names.starts_with('"') ? '"' : ' '))
    foundAll &= trim(name).empty() || readOne(name, where);
  lacksFile_ |= !foundAll;
  return foundAll;
}

ModelMaterial MaterialLibrary::find(const std::string& name, const Location& where) const {
  if (const auto exact = materials_.find(name); exact != materials_.end()) return exact->second;
  const auto [first, end] = namesByKey_.equal_range(nameKeyOf(name));
  const auto count = std::distance(first, end);
  ModelMaterial material = count == 1 ? materials_.at(first->second) : ModelMaterial();
  material.name = name;
  // Exporters write these names for faces that have no material.
  const bool meansNone = name.empty() || isOneOf(lowerCase(name), "(null) none default");
  if (count == 1 || meansNone || lacksFile_ || materials_.empty()) return material;
  material.faults.push_back(missingSideFileWarning.at(
      where,
      count == 0 ? fmt::format("no MTL file of the model has the material '{}'{}", name,
                               encodingHint(name))
                 : fmt::format("the material '{}' could be '{}' or '{}'", name, first->second,
                               std::next(first)->second),
      "spell it as its newmtl does"));
  // A modelling program shows plain faces there too.
  if (count == 0) material.faults.back().severity = Severity::Warning;
  return material;
}

}  // namespace kiln::pipeline

#pragma once

#include <map>

#include "pipeline/builders/model/import/line_words.hpp"
#include "pipeline/builders/model/mesh.hpp"

namespace kiln::pipeline {

// Exporters give some of MTL's statements meanings of their own.
enum class MtlWriter : std::uint8_t { Other, Blender, MaxOrSketchUp };

// Gathers the statements of one newmtl. What one means depends on the others, in any order.
class MtlMaterial {
 public:
  // `folder` leads from the model's folder to the MTL file's.
  MtlMaterial(std::string_view name, std::string folder, MtlWriter writer)
      : material_{std::string(name)}, folder_(std::move(folder)), writer_(writer) {}

  // `keyword` is in lower case, and `words` stands after it.
  void readStatement(const std::string& keyword, LineWords& words);
  ModelMaterial finish() &&;

 private:
  void readNumbers(const std::string& keyword, LineWords& words);
  void readMap(ImageRole role, LineWords& words);
  void readOptions(ImageRole role, LineWords& words, std::map<std::string_view, Vector2>& pairs);
  bool has(const char* keyword) const { return numbers_.contains(keyword); }
  Vector3 colorOr(const char* keyword, Vector3 fallback) const;
  Vector3 factorOfMap(ImageRole role, const char* keyword, Vector3 fallback) const;
  float opacity() const;
  float roughness() const;
  float metallic() const;

  ModelMaterial material_;
  std::string folder_;
  MtlWriter writer_;
  std::map<std::string, Vector3> numbers_;  // By their keywords.
  std::map<ImageRole, std::size_t>
      ranks_;  // Where the keyword of each image is in the table of maps.
};

}  // namespace kiln::pipeline

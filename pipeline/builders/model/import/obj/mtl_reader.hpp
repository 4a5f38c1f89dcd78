#pragma once

#include <map>

#include "pipeline/builders/context.hpp"
#include "pipeline/builders/model/model_material.hpp"

namespace kiln::pipeline {

// The materials of all the MTL files that one OBJ file names.
class MaterialLibrary {
 public:
  MaterialLibrary(const SourceFile& model, Context& context) : model_(model), context_(context) {}

  // `names` is the rest of a line that starts with mtllib. Returns whether it found them all.
  bool read(std::string_view names, const Location& where);
  // Returns what a usemtl at `where` means. A name may differ in case from that of its newmtl.
  ModelMaterial find(const std::string& name, const Location& where) const;

 private:
  bool readOne(std::string_view name, const Location& where);

  const SourceFile& model_;
  Context& context_;
  std::map<std::string, ModelMaterial> materials_;
  std::multimap<std::string, std::string> namesByKey_;  // The keys have no letter case.
  bool lacksFile_ = false;
};

}  // namespace kiln::pipeline

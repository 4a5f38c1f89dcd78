#pragma once

#include <deque>
#include <map>
#include <optional>

#include "pipeline/builders/model/import/fbx/fbx_record.hpp"
#include "pipeline/builders/model/vectors.hpp"

namespace kiln::pipeline {

// The named values of an object. A file leaves out those that equal its template's for that type.
struct FbxProperties {
  const FbxRecord* own;
  const FbxRecord* defaults;

  // Returns the record `P: name, type, label, flags, values...`, which is empty if there is none.
  const FbxRecord& find(std::string_view name) const;
  bool has(std::string_view name) const { return find(name).isThere(); }
  // A value that is not finite counts as not there.
  double number(std::string_view name, double fallback) const;
  // One number serves for all three.
  Point vector(std::string_view name, Point fallback) const;
  std::string_view text(std::string_view name) const { return find(name).value(4).text; }
};

struct FbxObject {
  // Another object that is connected to this one, or to one of its properties.
  struct Source {
    const FbxObject* object;
    std::string_view property;
  };

  const FbxRecord* record;
  std::string name;
  std::string_view type;     // Such as "Model", "Geometry" or "Deformer".
  std::string_view subtype;  // Such as "Mesh", "LimbNode" or "Skin".
  FbxProperties properties;
  std::vector<Source> sources;  // In the file's order.
  // The objects that this one is connected to as a whole, and not to a property of theirs.
  std::vector<const FbxObject*> parents;

  // Returns the connected objects of a type, and of a subtype if one is given.
  std::vector<const FbxObject*> sourcesOf(std::string_view wantedType,
                                          std::string_view wantedSubtype = {}) const;
};

// An FBX file of version 7, which programs have written since 2010.
class FbxDocument {
 public:
  explicit FbxDocument(SourceFile file);
  FbxDocument(const FbxDocument&) = delete;

  const Location& start() const { return start_; }
  const std::deque<FbxObject>& objects() const { return objects_; }
  FbxProperties settings() const;
  // Times are counted in ticks.
  double ticksPerSecond() const;
  // Blender gives some properties meanings of its own.
  bool isFromBlender() const { return isFromBlender_; }

  bool isBinary() const { return isBinary_; }

  // Returns the array that a record holds. It is empty if the record is.
  std::vector<double> numbersOf(const FbxRecord& record) const;
  // Returns the file that a record embeds.
  std::string bytesOf(const FbxRecord& content) const;

 private:
  void readObjects();
  void readConnections(const std::map<std::int64_t, FbxObject*>& byId) const;

  bool isBinary_;
  SourceFile file_;
  Location start_;
  FbxRecord root_;
  bool isFromBlender_;
  std::deque<FbxObject> objects_;
};

}  // namespace kiln::pipeline

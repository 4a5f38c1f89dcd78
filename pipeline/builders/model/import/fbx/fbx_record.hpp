// An FBX file, as text or as bytes, is a tree of named records that each have some values. Data
// meets this folder's files in this order:
//
//   fbx_record.hpp     the tree, from fbx_text.cpp or fbx_binary.cpp
//   fbx_document.hpp   the objects in it, with their properties and connections
//   fbx_reader.cpp     the Scene: fbx_nodes.hpp, fbx_mesh.hpp, fbx_material.hpp,
//                      fbx_attachments.hpp and fbx_animation.hpp each give a part
#pragma once

#include <vector>

#include "pipeline/base/sources/source_file.hpp"

namespace kiln::pipeline {

struct FbxValue {
  double number = 0;
  std::int64_t integer =
      0;  // The number again, exactly, if it is whole. An object's id needs all 64 bits.
  std::string_view text;  // A string, raw bytes, or an array as the file holds it.
  // An array has a type: 'd', 'f', 'i', 'l', 'b' or 'c' in a binary file, and 'a' in text.
  char arrayType = 0;
  bool isDeflated = false;
  std::uint32_t arrayCount = 0;
};

struct FbxRecord {
  std::string_view name;
  std::vector<FbxValue> values;
  std::vector<FbxRecord> children;

  // What is not there comes back as an empty record or value, so look-ups can be chained.
  const FbxRecord& operator[](std::string_view childName) const;
  const FbxValue& value(std::size_t place = 0) const;
  bool isThere() const { return !name.empty(); }
};

inline constexpr int maxFbxDepth = 64;

bool isBinaryFbx(std::string_view contents);
// Each returns a record whose children are those at the top of the file. It points into the file.
FbxRecord parseBinaryFbx(const SourceFile& file);
FbxRecord parseTextFbx(const SourceFile& file);

// Each decodes an array, which is left as it lies until it is needed.
std::vector<double> numbersOfBinaryArray(const FbxValue& array, const Location& where);
std::vector<double> numbersOfTextArray(const FbxValue& array);

}  // namespace kiln::pipeline

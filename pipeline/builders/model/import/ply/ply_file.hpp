// A PLY file is a header of text, and then tables as text or as bytes. The header calls a table an
// element, and a column a property. This reads the tables, and ply_reader.cpp knows what they mean.
#pragma once

#include <span>
#include <vector>

#include "pipeline/base/sources/source_file.hpp"

namespace kiln::pipeline {

struct PlyType {
  std::string_view names;
  std::size_t size;
  double largest;  // This is 1 for a float.
  double (*read)(const char* littleEndian);
};

struct PlyProperty {
  std::string name;  // In lower case.
  const PlyType* type = nullptr;
  const PlyType* lengthType = nullptr;  // Only a list has one.
  std::vector<double> numbers;          // Those of all rows, one row after another.
  std::vector<std::size_t> ends;        // For a list, where each row's numbers end.

  std::span<const double> listAt(std::size_t row) const {
    const std::size_t start = row == 0 ? 0 : ends[row - 1];
    return std::span(numbers).subspan(start, ends[row] - start);
  }
};

struct PlyElement {
  std::string name;  // In lower case.
  std::size_t count = 0;
  std::vector<PlyProperty> properties;

  // Returns a property that has one of these names, between spaces, or null.
  const PlyProperty* find(std::string_view names, bool isList = false) const;
};

struct PlyFile {
  std::vector<PlyElement> elements;
  // The images that comments of the form "TextureFile NAME" give, and where they do.
  std::vector<std::pair<std::string, Location>> images;
};

PlyFile readPlyFile(SourceFile file);

}  // namespace kiln::pipeline

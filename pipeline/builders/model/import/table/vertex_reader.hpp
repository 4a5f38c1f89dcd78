#pragma once

#include "pipeline/builders/context.hpp"
#include "pipeline/builders/model/import/table/vertex_parser.hpp"

namespace kiln::pipeline {

struct VertexLists {
  Value vertices;
  std::array<Value, partCount> parallel;  // Each absent, or with an item for each vertex.
  std::size_t jointCount = 0;
  bool has16BitColors = false;
};

// Whether the list is one run of numbers, with no table for each vertex.
bool isFlatList(Value vertices);

// A mesh with its attributes, and no indices yet.
Mesh readVertices(const VertexLists& lists, const Settings& settings, Context& context);

// Reports a loss, and returns true, if the field's unknown key is a misspelling of a known one.
bool reportIfMisspelt(Value field, Context& context);

}  // namespace kiln::pipeline

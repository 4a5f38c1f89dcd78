#pragma once

#include "pipeline/builders/model/import/gltf/gltf_file.hpp"

namespace kiln::pipeline {

// The elements of the accessor that `number` refers to, however they are stored. They are finite,
// and if they have one number fewer than Item, its last is 1. Item is an array of floats, or a u32.
template <typename Item>
std::vector<Item> readAccessor(GltfFile& file, Value number);

}  // namespace kiln::pipeline

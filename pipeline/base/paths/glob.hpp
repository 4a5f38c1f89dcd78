// In a glob, * stands for any characters of one name, ? for one, and ** for any number of folders.
// Letter case and Unicode's normal forms make no difference.
#pragma once

#include <string_view>
namespace kiln::pipeline {

bool isGlob(std::string_view path);

// Whether one name fits one part of a glob.
bool matchesGlob(std::string_view pattern, std::string_view name);

// Whether `wide` matches every path that `narrow` does. `narrow` may be a plain path.
bool globCovers(std::string_view wide, std::string_view narrow);

}  // namespace kiln::pipeline

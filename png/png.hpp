#pragma once

#include <string>
#include <string_view>
namespace kiln::png {

// The bytes of a PNG file, from rows that run from the top down. A pixel has 3 channels, or 4 with
// alpha. The file names Kiln as its writer in a text chunk.
std::string encode(int width, int height, int channels, const void* pixels);

// Whether a file has that chunk, which tells a screenshot from somebody's art.
bool isOwn(std::string_view file);

}  // namespace kiln::png

#pragma once

#include <string_view>
namespace kiln::pipeline {

// How the texels of a file must be moved for the picture to stand as its author saw it. The mirrors
// come first.
struct Orientation {
  bool mirrorsColumns = false;  // Left becomes right.
  bool mirrorsRows = false;     // Top becomes bottom.
  bool transposes = false;      // Rows become columns.

  bool operator==(const Orientation&) const = default;
};

// EXIF and TIFF number the orientations from 1 to 8. Any other number means that nothing moves.
Orientation orientationNumbered(std::size_t number);

// Returns what the EXIF data of a JPEG or PNG file says. A camera stores a photo as its sensor saw
// it, and notes there how it was held. Missing or damaged data means that nothing moves.
Orientation exifOrientationOf(std::string_view file);

}  // namespace kiln::pipeline

#pragma once

#include <cstdint>
#include <string>

namespace kiln::preview {

enum class Channel : std::uint8_t { All, Red, Green, Blue, Alpha };

// All that the user chooses about a picture.
struct Viewpoint {
  double yaw = 30;    // Degrees, from +z towards +x.
  double pitch = 20;  // Degrees above the horizon.
  double zoom = 1;    // At 1 the whole asset fits.
  double panX = 0;    // How far the view has moved right, in heights of the picture.
  double panY = 0;    // How far the view has moved down, in the same unit.
  int level = 0;      // A mesh's level of detail, or a texture's mip.
  int image = -1;     // One face, layer or page. With -1 all are side by side, or a font sets text.
  Channel channel = Channel::All;
  bool wireframe = false;
  bool normals = false;
  bool marksBackFaces = true;  // If not, they are left out, as most effects do.
  bool skeleton = false;
  std::string clip;  // The name of a model's clip, or empty for its rest pose.
  double time = 0;   // In seconds.
  bool isPlaying = false;
  std::string text;  // What a font sets. If it is empty, the font shows a choice of its characters.
};

}  // namespace kiln::preview

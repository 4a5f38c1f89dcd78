#pragma once

// What `kiln view` sends to the program kiln-view, which does nothing but show it.

#include <optional>

#include "preview/preview_asset.hpp"
#include "preview/viewpoint.hpp"

namespace kiln::preview {

inline constexpr std::string_view windowProgram = "kiln-view";

struct WindowMessage {
  std::string title;
  std::optional<PreviewAsset> asset;  // Nothing to keep the last one.
  std::string errors;
  Viewpoint start;  // The window takes its viewpoint from the first message alone.
};

template <typename Wire>
void fields(Wire& wire, Viewpoint& it) {
  wire(it.yaw, it.pitch, it.zoom, it.panX, it.panY, it.level, it.image, it.channel, it.wireframe,
       it.normals, it.marksBackFaces, it.skeleton, it.clip, it.time, it.isPlaying, it.text);
}

template <typename Wire>
void fields(Wire& wire, WindowMessage& it) {
  wire(it.title, it.asset, it.errors, it.start);
}

}  // namespace kiln::preview

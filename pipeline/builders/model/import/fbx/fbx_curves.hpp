// A property is animated by an AnimationCurveNode, which has an AnimationCurve for each channel.
#pragma once

#include "pipeline/builders/model/import/baking.hpp"
#include "pipeline/builders/model/import/fbx/fbx_document.hpp"

namespace kiln::pipeline {

inline constexpr std::array<std::string_view, 3> axisChannels{"d|X", "d|Y", "d|Z"};

// Returns null if the channel has no curve, and so keeps the value of the property of that name.
const FbxObject* curveOf(const FbxObject& curveNode, std::string_view channel);

// The result is empty if the curve has no keys. `name` is what messages call it.
Curve readFbxCurve(const FbxDocument& document, const FbxObject& source, std::string_view name);

// Whether the curve goes on in a cycle or a slope before its first key, or after its last.
bool isExtrapolated(const FbxObject& curve, bool afterItsEnd);

}  // namespace kiln::pipeline

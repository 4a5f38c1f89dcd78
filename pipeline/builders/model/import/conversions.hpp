// Turns what model files hold into the terms of a Scene. Several readers need each of these.
#pragma once

#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {

// Takes three numbers, and fails unless a float holds each.
Vector3 positionOf(std::span<const double> numbers, const Location& where);
// Takes three numbers. Exporters write NaN for a value that they do not have, which comes out as
// zeros.
Vector3 finiteOrZero(std::span<const double> numbers);
// Takes two numbers, which count v from the image's bottom.
Vector2 uvOrZero(std::span<const double> numbers);
// Converts numbers from 0 to 1, and clamps any others.
Rgba16 colorOf(const Vector4& color);
// Likewise for three numbers, or four with an alpha.
Rgba16 colorOfNumbers(std::span<const double> numbers);

// Gives the mesh its tangents, if it has normals and both lists are there.
void setTangents(Mesh& mesh, std::span<const Vector3> tangents,
                 std::span<const Vector3> bitangents);

// Notes in the scene a face that has too few corners for a triangle.
void noteIfNoArea(std::size_t cornerCount, Scene& scene);

// Converts a Phong exponent, which older formats have in place of roughness.
float roughnessOf(float shininess);

// Sets the alpha mode for a format that has none. Only an opacity below 1 or an image for the
// opacity counts, since the alpha of a colour image may hold anything.
void blendIfSeeThrough(ModelMaterial& material);

// Returns the angle from the bottom to the top of a view that has this one from left to right.
double verticalAngleOf(double horizontal, double aspect);

// Adds a clip that `read` fills. If that fails, the clip keeps the error in place of its tracks.
void addClip(Scene& scene, std::string name, const std::function<void(SceneClip&)>& read);

// Notes, once for each kind, that a clip animates something which a built clip cannot.
void noteUnbuiltTrack(SceneClip& clip, const Location& where, std::string_view what);

}  // namespace kiln::pipeline

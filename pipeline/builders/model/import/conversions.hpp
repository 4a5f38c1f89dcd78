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

}  // namespace kiln::pipeline

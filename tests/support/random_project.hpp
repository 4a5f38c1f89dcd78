#pragma once

#include "tests/support/project.hpp"
#include "tests/support/property.hpp"

namespace kiln::pipeline {

// A project whose assets depend on each other in every way that there is. Its roots are the
// folders "game", "e1" and "e2".
TestProject randomProject(Choices& choices);
// Returns what it did.
std::string randomEdit(Choices& choices, TestProject& test);
// The types "bundles" and "sounds"; the second's files get this extension.
void writeDefinitions(TestProject& test, const std::string& suffix);

// These say how the last build, or a new one, differs from a clean build.
std::string compareWithClean(TestProject& test);
std::string buildAndCompare(TestProject& test);

}  // namespace kiln::pipeline

#pragma once

// How the manifest, and what a job is given, go through a WireWriter and a WireReader.

#include "pipeline/base/wire.hpp"
#include "pipeline/engine/manifest/manifest.hpp"

namespace kiln::pipeline {

// clang-format off

template <typename Wire> void fields(Wire& wire, ReadyOutput& it) { wire(it.job, it.wanted, it.contents, it.path, it.summary); }

template <typename Wire> void fields(Wire& wire, TargetedSettings& it) { wire(it.all, it.byTarget); }
template <typename Wire> void fields(Wire& wire, ManifestEntry& it) { wire(it.path, it.settings, it.line, it.column, it.exclude); }
template <typename Wire> void fields(Wire& wire, ManifestList& it) { wire(it.type, it.entries); }
template <typename Wire> void fields(Wire& wire, Budget& it) { wire(it.target, it.type, it.isOfCount, it.limit, it.location); }
template <typename Wire> void fields(Wire& wire, Manifest& it) { wire(it.path, it.targets, it.roots, it.format, it.warnings, it.budgets, it.userTypes, it.defaults, it.lists); }
// clang-format on

}  // namespace kiln::pipeline

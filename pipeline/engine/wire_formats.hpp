#pragma once

// How the builders' and the manifest's structs go through a WireWriter and a WireReader.

#include "pipeline/base/wire.hpp"
#include "pipeline/engine/manifest.hpp"

namespace kiln::pipeline {

// clang-format off
template <typename Wire> void fields(Wire& wire, Diagnostic& it) { wire(it.severity, it.location, it.cause, it.remedy, it.warningName); }

template <typename Wire> void fields(Wire& wire, Lookup& it) { wire(it.path, it.onlyRoot, it.place, it.found, it.contents, it.stamp); }
template <typename Wire> void fields(Wire& wire, Listing& it) { wire(it.pattern, it.matches); }
template <typename Wire> void fields(Wire& wire, Registration& it) { wire(it.job, it.origin); }
template <typename Wire> void fields(Wire& wire, Use& it) { wire(it.producer, it.isOfSummary, it.contents); }
template <typename Wire> void fields(Wire& wire, JobRecord& it) { wire(it.lookups, it.listings, it.uses, it.registrations, it.diagnostics, it.summary, it.count); }
template <typename Wire> void fields(Wire& wire, Summary& it) { wire(it.bytes, it.hasFailed); }
template <typename Wire> void fields(Wire& wire, ReadyOutput& it) { wire(it.job, it.path, it.summary); }

template <typename Wire> void fields(Wire& wire, TargetedSettings& it) { wire(it.all, it.byTarget); }
template <typename Wire> void fields(Wire& wire, ManifestEntry& it) { wire(it.path, it.settings, it.line, it.column); }
template <typename Wire> void fields(Wire& wire, ManifestList& it) { wire(it.type, it.entries); }
template <typename Wire> void fields(Wire& wire, Budget& it) { wire(it.target, it.type, it.isOfCount, it.limit, it.location); }
template <typename Wire> void fields(Wire& wire, Manifest& it) { wire(it.path, it.targets, it.roots, it.format, it.warnings, it.budgets, it.userTypes, it.defaults, it.lists); }
// clang-format on

}  // namespace kiln::pipeline

#include "pipeline/engine/state/build_state.hpp"

#include "pipeline/engine/manifest/wire_formats.hpp"

namespace kiln::pipeline {

template <typename Wire>
void fields(Wire& wire, Run& it) {
  wire(it.job, it.reason, it.record, it.output, it.outputSize, it.microseconds, it.outputStamp,
       it.data);
}

namespace {

constexpr std::string_view revisionKey = "revision";

using Checksum = std::uint64_t;

constexpr std::uint64_t identityOfNotes = 0;

Checksum checksumOf(std::string_view key, std::string_view value) {
  return hashOf(value.substr(sizeof(Checksum)), hashOf(key).low).low;
}

bool isIntact(std::string_view key, std::string_view value) {
  return value.size() >= sizeof(Checksum) && fromWire<Checksum>(value) == checksumOf(key, value);
}

// False if another Kiln wrote it.
bool decode(std::string_view value, std::uint64_t identity, Run& run) {
  WireReader reader(value.substr(sizeof(Checksum)));
  std::uint64_t writer = 0;
  reader(writer);
  if (writer == identity) reader(run);
  return writer == identity;
}

}  // namespace

std::string failureKeyOf(std::string_view key) { return std::string("!").append(key); }

BuildState::BuildState(Store& store, std::uint64_t identity) : store_(store), identity_(identity) {
  bool allRowsSound = true;
  const bool readable = store.readAll([&](std::string_view key, std::string_view value) {
    if (isIntact(key, value)) {
      rows_.emplace(keep(key), keep(value));
    } else {
      allRowsSound = false;
    }
  });
  if (readable && allRowsSound) return;
  for (const Target target : allTargets) rows_.erase(nameOf(target));
  rewriteStore();
}

BuildState::Found BuildState::read(std::string_view key, Run& run) const {
  const auto row = rows_.find(key);
  if (row == rows_.end()) return Found::Nothing;
  return decode(row->second, identity_, run) ? Found::Run : Found::FromAnotherKiln;
}

Summary BuildState::summaryOf(std::string_view key, bool hasFailed) const {
  Run run;
  read(key, run);
  return {std::move(run.record.summary), hasFailed};
}

std::optional<Run> BuildState::readAlone(Store& store, std::string_view key,
                                         std::uint64_t identity) {
  const auto value = store.read(key);
  Run run;
  if (!value || !isIntact(key, *value) || !decode(*value, identity, run)) return std::nullopt;
  return run;
}

std::vector<std::string_view> BuildState::keys() const {
  std::vector<std::string_view> keys;
  keys.reserve(rows_.size());
  for (const auto& [key, value] : rows_) keys.push_back(key);
  return keys;
}

void BuildState::put(std::string_view key, const Run& run) {
  WireWriter writer;
  writer(Checksum(), identity_, run);
  putValue(key, std::move(writer.bytes));
}

std::string BuildState::sourceOf(std::string_view key) const {
  if (!has(key)) return {};
  const std::string_view run = rows_.at(key).substr(sizeof(Checksum) + sizeof(identity_));
  return fromWire<std::pair<std::string, std::string>>(run).second;
}

std::string_view BuildState::note(std::string_view key) const {
  const std::string_view value = has(key) ? rows_.at(key).substr(sizeof(Checksum)) : "";
  return value.starts_with(toWire(identityOfNotes)) ? value.substr(sizeof(identityOfNotes)) : "";
}

void BuildState::putNote(std::string_view key, std::string_view text) {
  if (note(key) != text) putValue(key, toWire(Checksum()) + toWire(identityOfNotes).append(text));
}

void BuildState::putValue(std::string_view key, std::string value) {
  value.replace(0, sizeof(Checksum), toWire(checksumOf(key, value)));
  const auto row = rows_.insert_or_assign(keep(key), keep(value)).first;
  changes_.push_back({row->first, row->second});
}

void BuildState::erase(std::string_view key) {
  const auto row = rows_.find(key);
  if (row == rows_.end()) return;
  changes_.push_back({row->first});
  rows_.erase(row);
}

void BuildState::commit() {
  if (changes_.empty()) return;
  Hash next = hashOf(revision());
  for (const auto& [key, value] : changes_)
    next = hashOf(value.value_or(key).substr(0, sizeof(Checksum)), next.low);
  put(revisionKey, {.output = next});
  if (!store_.write(changes_)) rewriteStore();
  changes_.clear();
}

bool BuildState::isCurrent() const { return store_.read(revisionKey) == revision(); }

std::string_view BuildState::revision() const {
  return has(revisionKey) ? rows_.at(revisionKey) : "";
}

std::string_view BuildState::keep(std::string_view bytes) {
  auto* const copy = static_cast<char*>(memory_.allocate(bytes.size(), 1));
  return {copy, bytes.copy(copy, bytes.size())};
}

void BuildState::rewriteStore() {
  changes_.clear();
  for (const auto& [key, value] : rows_) changes_.push_back({key, value});
  store_.reset();
  if (!store_.write(changes_)) fail({}, "cannot write the build's state");
  changes_.clear();
}

}  // namespace kiln::pipeline

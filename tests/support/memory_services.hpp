#pragma once

#include "pipeline/engine/cache/caching_runner.hpp"
#include "tests/support/project.hpp"

namespace kiln::pipeline {

class MemoryStore : public Store {
 public:
  explicit MemoryStore(TestProject& test) : test_(test) {}

  std::optional<std::string> read(std::string_view key) override {
    test_.disk.before("readState", "");
    const auto row = test_.rows.find(std::string(key));
    return row == test_.rows.end() ? std::nullopt : std::optional(row->second);
  }

  bool readAll(const std::function<void(std::string_view, std::string_view)>& visit) override {
    test_.disk.before("readAllState", "");
    for (const auto& [key, value] : test_.rows) visit(key, value);
    return true;
  }

  bool write(std::span<const Change> changes) override {
    test_.disk.before("writeState", "");
    for (const Change& change : changes) {
      test_.rows.erase(std::string(change.key));
      if (change.value) test_.rows.emplace(change.key, *change.value);
    }
    return true;
  }

  void reset() override { test_.rows.clear(); }

 private:
  TestProject& test_;
};

// Finishes jobs from last to first, since nothing may depend on their order.
class InProcess : public Runner, public BuildObserver {
 public:
  explicit InProcess(TestProject& test) : test_(test) {}

  void run(const Workspace& workspace, Work& work) override {
    Server server(workspace, std::to_string(serverCount_++), test_.disk);
    std::vector<std::size_t> ready;
    for (std::size_t known = 0;; ready.pop_back()) {
      for (const std::size_t count = work.supply(ready.empty()); known < count;)
        ready.push_back(known++);
      if (ready.empty()) return;
      work.tick(ready.back());
      Request request = work.request(ready.back());
      test_.ran.push_back(request.job.source);
      work.finish(ready.back(), server.serve(std::move(request)));
    }
  }

  void built(std::string_view /*path*/, std::string_view reason, bool /*isFromCache*/) override {
    test_.reasons.emplace_back(reason);
  }

 private:
  TestProject& test_;
  int serverCount_ = 0;
};

class MemoryCacheStore : public CacheStore {
 public:
  explicit MemoryCacheStore(Files* files) : files_(files) {}

  std::string place() const override { return "memory"; }
  std::optional<std::string> get(const std::string& name, std::size_t mostBytes) override {
    const auto file = files_->find(name);
    if (file == files_->end() || file->second.size() > mostBytes) return std::nullopt;
    return file->second;
  }
  void put(const std::string& name, std::string_view bytes) override { (*files_)[name] = bytes; }

 private:
  Files* files_;
};

struct MemoryServices {
  explicit MemoryServices(TestProject& test)
      : store(test),
        runner(test),
        cachingRunner(cache, runner, test.disk, {test.identity, 1}),
        all{test.disk, store, test.cache != nullptr ? static_cast<Runner&>(cachingRunner) : runner,
            runner, test.identity} {
    cache.addStore(std::make_unique<MemoryCacheStore>(test.cache), false);
  }

  MemoryStore store;
  InProcess runner;
  Cache cache;
  CachingRunner cachingRunner;
  Services all;
};

}  // namespace kiln::pipeline

#include <atomic>
#include <chrono>

#include "pipeline/base/diagnostic.hpp"
#include "pipeline/base/system/http.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/engine/cache/cache_store.hpp"

namespace kiln::pipeline {
namespace {

// A server that answers each request just in time would still make a large build crawl.
constexpr std::chrono::seconds slowAnswer(1);
constexpr int mostSlowAnswersInARow = 40;
constexpr std::size_t smallSize = 1 << 16;

class HttpStore final : public CacheStore {
 public:
  explicit HttpStore(const std::string& url)
      : place_(withoutSecrets(url)),
        client_(url,
                {environmentVariable("KILN_CACHE_USER"), environmentVariable("KILN_CACHE_PASSWORD"),
                 environmentVariable("KILN_CACHE_TOKEN"), environmentVariable("NETRC"),
                 environmentVariable("KILN_CACHE_CA_FILE")}) {}

  std::string place() const override { return place_; }

  std::optional<std::string> get(const std::string& name, std::size_t mostBytes) override {
    const std::size_t likelySize = name.starts_with(contentsFolder) ? mostBytes : 0;
    const auto start = std::chrono::steady_clock::now();
    auto body = client_.get(name, mostBytes, likelySize);
    noteAnswer(start, likelySize);
    return body;
  }

  void put(const std::string& name, std::string_view bytes) override {
    const auto start = std::chrono::steady_clock::now();
    client_.put(name, bytes);
    noteAnswer(start, bytes.size());
  }

 private:
  void noteAnswer(std::chrono::steady_clock::time_point start, std::size_t size) {
    if (size > smallSize) return;
    if (std::chrono::steady_clock::now() - start < slowAnswer) {
      slowCount_ = 0;
    } else if (++slowCount_ >= mostSlowAnswersInARow) {
      fail({}, "it takes over a second for each answer");
    }
  }

  std::string place_;
  HttpClient client_;
  std::atomic<int> slowCount_ = 0;
};

}  // namespace

std::unique_ptr<CacheStore> openHttpStore(const std::string& url) {
  return std::make_unique<HttpStore>(url);
}

}  // namespace kiln::pipeline

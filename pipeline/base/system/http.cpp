#include "pipeline/base/system/http.hpp"

#include <mutex>
#include <vector>

#include <curl/curl.h>
#include <fmt/format.h>

#include "pipeline/base/diagnostic.hpp"
#include "pipeline/base/system/shared_library.hpp"
#include "pipeline/base/system/system.hpp"

namespace kiln::pipeline {
namespace {

// A request gets this long, and more at the slowest useful speed; less if nothing moves.
constexpr long patienceInSeconds = 4;
constexpr long slowestBytesPerSecond = 20'000;

SharedLibrary loadCurl() {
  const std::string name = libraryFileName("curl", 4);
  return SharedLibrary(findLibrary(name).value_or(name));
}

struct Curl {
  Curl() {
    ignoreBrokenPipes();  // With CURLOPT_NOSIGNAL, TLS to a server that has gone would end Kiln.
    const CURLcode result =
        library.function<decltype(curl_global_init)>("curl_global_init")(CURL_GLOBAL_DEFAULT);
    if (result != CURLE_OK) fail({}, describe(result));
  }

  SharedLibrary library = loadCurl();
  decltype(&curl_easy_init) open = library.function<decltype(curl_easy_init)>("curl_easy_init");
  decltype(&curl_easy_cleanup) close =
      library.function<decltype(curl_easy_cleanup)>("curl_easy_cleanup");
  decltype(&curl_easy_setopt) set =
      library.function<decltype(curl_easy_setopt)>("curl_easy_setopt");
  decltype(&curl_easy_perform) perform =
      library.function<decltype(curl_easy_perform)>("curl_easy_perform");
  decltype(&curl_easy_getinfo) ask =
      library.function<decltype(curl_easy_getinfo)>("curl_easy_getinfo");
  decltype(&curl_easy_strerror) describe =
      library.function<decltype(curl_easy_strerror)>("curl_easy_strerror");
};

const Curl& curl() {
  static const Curl loaded;
  return loaded;
}

struct Exchange {
  std::optional<std::string_view> upload;
  std::size_t mostBytes;
  std::size_t likelySize;
  std::size_t sent = 0;
  std::string body;
  bool isTooLong = false;
};

std::size_t receive(char* bytes, std::size_t /*one*/, std::size_t size, void* to) try {
  Exchange& exchange = *static_cast<Exchange*>(to);
  exchange.isTooLong = exchange.body.size() + size > exchange.mostBytes;
  if (exchange.isTooLong) return 0;
  exchange.body.append(bytes, size);
  return size;
} catch (const std::bad_alloc&) {
  return 0;  // No exception may pass through libcurl.
}

std::size_t supply(char* room, std::size_t /*one*/, std::size_t size, void* from) {
  Exchange& exchange = *static_cast<Exchange*>(from);
  const std::size_t count = exchange.upload->copy(room, size, exchange.sent);
  exchange.sent += count;
  return count;
}

// For an upload that starts again because the server had closed a kept connection.
int seek(void* in, curl_off_t offset, int /*fromStart*/) {
  static_cast<Exchange*>(in)->sent = static_cast<std::size_t>(offset);
  return CURL_SEEKFUNC_OK;
}

class Connection {
 public:
  explicit Connection(const HttpClient::Access& access) {
    if (!handle_) throw std::bad_alloc();
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_NETRC, static_cast<long>(CURL_NETRC_OPTIONAL));
    set(CURLOPT_CONNECTTIMEOUT, patienceInSeconds);
    set(CURLOPT_LOW_SPEED_TIME, patienceInSeconds);
    set(CURLOPT_LOW_SPEED_LIMIT, slowestBytesPerSecond / 10);
    set(CURLOPT_HTTPHEADER, &withoutExpect_);
    set(CURLOPT_WRITEFUNCTION, receive);
    set(CURLOPT_READFUNCTION, supply);
    set(CURLOPT_SEEKFUNCTION, seek);
    for (const auto& [option, text] : {std::pair(CURLOPT_USERNAME, access.user),
                                       {CURLOPT_PASSWORD, access.password},
                                       {CURLOPT_XOAUTH2_BEARER, access.token},
                                       {CURLOPT_NETRC_FILE, access.netrcFile},
                                       {CURLOPT_CAINFO, access.authorities}}) {
      if (!text.empty()) set(option, text.c_str());
    }
    if (!access.token.empty()) set(CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
  }

  // Returns the status.
  long run(const std::string& url, Exchange& exchange) {
    set(CURLOPT_URL, url.c_str());
    set(CURLOPT_UPLOAD, exchange.upload ? 1L : 0L);
    set(CURLOPT_INFILESIZE_LARGE, static_cast<curl_off_t>(exchange.upload.value_or("").size()));
    set(CURLOPT_TIMEOUT,
        patienceInSeconds + static_cast<long>(exchange.likelySize / slowestBytesPerSecond));
    for (const CURLoption data : {CURLOPT_WRITEDATA, CURLOPT_READDATA, CURLOPT_SEEKDATA})
      set(data, &exchange);
    const CURLcode result = curl().perform(handle_.get());
    long status = 0;
    curl().ask(handle_.get(), CURLINFO_RESPONSE_CODE, &status);
    if (result != CURLE_OK && !exchange.isTooLong && status < 300)
      fail({}, curl().describe(result));
    return status;
  }

 private:
  template <typename Value>
  void set(CURLoption option, Value value) {
    curl().set(handle_.get(), option, value);
  }

  // That header would cost each upload a round trip.
  curl_slist withoutExpect_{const_cast<char*>("Expect:"), nullptr};
  std::unique_ptr<CURL, void (*)(CURL*)> handle_{curl().open(), curl().close};
};

void requireSuccess(long status, const char* method) {
  if (status / 100 != 2) fail({}, fmt::format("it answers a {} with status {}", method, status));
}

}  // namespace

struct HttpClient::State {
  long run(const std::string& path, Exchange& exchange) {
    std::unique_ptr<Connection> connection;
    if (const std::lock_guard lock(mutex); !idle.empty()) {
      connection = std::move(idle.back());
      idle.pop_back();
    }
    if (!connection) connection = std::make_unique<Connection>(access);
    const long status = connection->run(url + path, exchange);
    const std::lock_guard lock(mutex);
    idle.push_back(std::move(connection));
    return status;
  }

  std::string url;
  Access access;
  std::mutex mutex;
  std::vector<std::unique_ptr<Connection>> idle;
};

HttpClient::HttpClient(std::string url, Access access) : state_(std::make_unique<State>()) {
  state_->url = url.ends_with('/') ? std::move(url) : url + '/';
  state_->access = std::move(access);
}

HttpClient::~HttpClient() = default;

std::optional<std::string> HttpClient::get(const std::string& path, std::size_t mostBytes,
                                           std::size_t likelySize) {
  constexpr std::size_t roomForErrorPage = 1
                                           << 16;  // Cutting one short would close the connection.
  Exchange exchange{std::nullopt, mostBytes + roomForErrorPage, likelySize};
  const long status = state_->run(path, exchange);
  if (status == 404) return std::nullopt;
  requireSuccess(status, "GET");
  if (exchange.isTooLong || exchange.body.size() > mostBytes) return std::nullopt;
  return std::move(exchange.body);
}

void HttpClient::put(const std::string& path, std::string_view bytes) {
  Exchange exchange{bytes, 1 << 16, bytes.size()};
  requireSuccess(state_->run(path, exchange), "PUT");
}

bool isUrl(std::string_view text) { return text.find("://") != std::string_view::npos; }

std::string withoutSecrets(std::string_view url) {
  const std::size_t start = url.find("://") + 3;
  std::string_view rest = url.substr(start);
  rest.remove_prefix(rest.rfind('@') + 1);
  return std::string(url.substr(0, start)).append(rest.substr(0, rest.find_first_of("?#")));
}

}  // namespace kiln::pipeline

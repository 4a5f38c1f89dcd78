#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace kiln::pipeline {

// GET and PUT below one URL, through libcurl, which is loaded with the first request. Several
// threads may use it at once, and it keeps a connection for each. It follows no redirect, always
// verifies TLS, and takes credentials from the URL, from these, or from netrc.
class HttpClient {
 public:
  struct Access {
    std::string user;
    std::string password;
    std::string token;        // For "Authorization: Bearer".
    std::string netrcFile;    // If this is set, it is read in place of ~/.netrc.
    std::string authorities;  // A file of certificates, in place of the system's.
  };

  HttpClient(std::string url, Access access);
  ~HttpClient();

  // These fail, with no credentials in the message, unless the server has done it in a time that
  // suits the size. get() gives nothing for a 404, or for a body over `mostBytes`.
  std::optional<std::string> get(const std::string& path, std::size_t mostBytes,
                                 std::size_t likelySize);
  void put(const std::string& path, std::string_view bytes);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

bool isUrl(std::string_view text);
// Removes the user, the password and the query, so that a message can show the URL.
std::string withoutSecrets(std::string_view url);

}  // namespace kiln::pipeline

#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace kiln::pipeline {

// The bytes of a file, kept alive by every copy of this. A NUL follows them.
class Contents : public std::string_view {
 public:
  Contents() : std::string_view("") {}
  Contents(std::string bytes) {
    auto owned = std::make_shared<const std::string>(std::move(bytes));
    std::string_view::operator=(*owned);
    owner_ = std::move(owned);
  }
  Contents(std::string_view bytes, std::shared_ptr<const void> owner)
      : std::string_view(bytes), owner_(std::move(owner)) {}

 private:
  std::shared_ptr<const void> owner_;
};

}  // namespace kiln::pipeline

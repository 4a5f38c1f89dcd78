// The skyline is the outline of what lies on a page so far. Most packers take the next rectangle
// and look for its best place. This one takes the lowest gap in the skyline and looks for its best
// rectangle, which leaves far fewer holes when there are many to choose from.

#include "pipeline/builders/pages/packer.hpp"

#include <map>
#include <optional>

namespace kiln::pipeline {
namespace {

// The rectangles that have no place yet.
class Stock {
 public:
  explicit Stock(std::span<const Extent> rectangles) {
    for (auto number = static_cast<std::uint32_t>(rectangles.size()); number-- > 0;) {
      const auto [width, height] = rectangles[number];
      if (width > 0 && height > 0) byWidth_[width][height].push_back(number);
      area_ += rectangles[number].area();
    }
  }

  bool isEmpty() const { return byWidth_.empty(); }
  std::uint64_t area() const { return area_; }
  std::uint32_t widest() const { return byWidth_.rbegin()->first; }

  // Returns the size that suits a gap best, or nothing if none fits. `walls` are the heights that
  // would bring a rectangle level with its left and its right neighbour.
  std::optional<Extent> bestFor(Extent gap, std::array<std::uint32_t, 2> walls) const {
    if (const auto exact = byWidth_.find(gap.width); exact != byWidth_.end()) {
      for (const std::uint32_t wall : walls) {
        if (exact->second.contains(wall)) return Extent{gap.width, wall};
      }
      if (const std::uint32_t height = tallestOf(exact->second, gap.height); height > 0)
        return Extent{gap.width, height};
    }
    // The best leaves a gap that another can fill. Then it is level with a wall, and then tall.
    std::optional<Extent> best;
    std::tuple<bool, bool, std::uint32_t> bestRank;
    for (auto it = byWidth_.begin(); it != byWidth_.end() && it->first < gap.width; ++it) {
      const std::uint32_t wall = std::max(walls[0], walls[1]);
      const bool isLevel = it->second.contains(wall);
      const std::uint32_t height = isLevel ? wall : tallestOf(it->second, gap.height);
      const std::uint32_t rest = gap.width - it->first;
      const std::tuple rank(rest > widest() || byWidth_.contains(rest), isLevel, height);
      if (height == 0 || rank < bestRank) continue;
      best = Extent{it->first, height};
      bestRank = rank;
    }
    return best;
  }

  // Returns the number of a rectangle of this size.
  std::uint32_t take(Extent size) {
    Heights& heights = byWidth_.at(size.width);
    std::vector<std::uint32_t>& numbers = heights.at(size.height);
    const std::uint32_t number = numbers.back();
    numbers.pop_back();
    if (numbers.empty()) heights.erase(size.height);
    if (heights.empty()) byWidth_.erase(size.width);
    area_ -= size.area();
    return number;
  }

 private:
  using Heights = std::map<std::uint32_t, std::vector<std::uint32_t>>;

  static std::uint32_t tallestOf(const Heights& heights, std::uint32_t most) {
    const auto after = heights.upper_bound(most);
    return after == heights.begin() ? 0 : std::prev(after)->first;
  }

  std::map<std::uint32_t, Heights> byWidth_;
  std::uint64_t area_ = 0;
};

// A level stretch of the skyline.
struct Ledge {
  std::uint32_t x;
  std::uint32_t width;
  std::uint32_t y;
};

struct FilledPage {
  Extent used{};
  std::vector<std::pair<std::uint32_t, Placement>> placed;  // Each has its rectangle's number.
};

void joinLevelLedges(std::vector<Ledge>& skyline) {
  std::size_t last = 0;
  for (std::size_t at = 1; at < skyline.size(); ++at) {
    if (skyline[at].y == skyline[last].y) {
      skyline[last].width += skyline[at].width;
    } else {
      skyline[++last] = skyline[at];
    }
  }
  skyline.resize(last + 1);
}

// Takes from the stock until nothing more fits.
FilledPage fillPage(Stock& stock, Extent size) {
  FilledPage page;
  for (std::vector<Ledge> skyline{{0, size.width, 0}}; !stock.isEmpty(); joinLevelLedges(skyline)) {
    const auto gap = std::ranges::min_element(skyline, std::less(), &Ledge::y);
    if (gap->y == size.height) break;
    const std::uint32_t left = (gap == skyline.begin() ? size.height : gap[-1].y) - gap->y;
    const std::uint32_t right = (gap + 1 == skyline.end() ? size.height : gap[1].y) - gap->y;
    const std::optional<Extent> best =
        stock.bestFor({gap->width, size.height - gap->y}, {left, right});
    if (!best) {
      gap->y += std::min(left, right);
      continue;
    }
    // It goes against the higher wall, so that what is left of the gap may join the lower one.
    const bool goesLeft = left >= right;
    const Ledge top{goesLeft ? gap->x : gap->x + gap->width - best->width, best->width,
                    gap->y + best->height};
    page.placed.emplace_back(stock.take(*best), Placement{0, top.x, gap->y});
    page.used = {std::max(page.used.width, top.x + top.width), std::max(page.used.height, top.y)};
    const Ledge rest{goesLeft ? gap->x + top.width : gap->x, gap->width - top.width, gap->y};
    *gap = top;
    if (rest.width > 0) skyline.insert(goesLeft ? gap + 1 : gap, rest);
  }
  return page;
}

// The last page is seldom full. This tries several widths for it, and finds by bisection how low a
// page of each can be.
FilledPage smallestPageFor(const Stock& stock, FilledPage best, std::uint32_t pageSide) {
  const double squareSide = std::sqrt(static_cast<double>(stock.area()));
  for (const double stretch : {1.0, 0.75, 1.15, 1.5}) {
    const std::uint32_t width = std::clamp(
        static_cast<std::uint32_t>(std::ceil(stretch * squareSide)), stock.widest(), pageSide);
    std::uint64_t tooLow = (stock.area() - 1) / width;
    std::uint64_t tooHigh = std::min<std::uint64_t>((best.used.area() - 1) / width, pageSide) + 1;
    while (tooLow + 1 < tooHigh) {
      const auto height = static_cast<std::uint32_t>((tooLow + tooHigh) / 2);
      Stock rest = stock;
      FilledPage page = fillPage(rest, {width, height});
      (rest.isEmpty() ? tooHigh : tooLow) = rest.isEmpty() ? page.used.height : height;
      if (rest.isEmpty()) best = std::move(page);
    }
  }
  return best;
}

}  // namespace

Packing packRectangles(std::span<const Extent> rectangles, std::uint32_t pageSide) {
  Packing packing{{}, std::vector<Placement>(rectangles.size())};
  for (Stock stock(rectangles); !stock.isEmpty();) {
    const bool mayBeLast = stock.area() <= Extent{pageSide, pageSide}.area();
    const Stock before = mayBeLast ? stock : Stock({});
    FilledPage page = fillPage(stock, {pageSide, pageSide});
    if (stock.isEmpty()) page = smallestPageFor(before, std::move(page), pageSide);
    for (const auto& [number, place] : page.placed)
      packing.placements[number] = {static_cast<std::uint32_t>(packing.pages.size()), place.x,
                                    place.y};
    packing.pages.push_back(page.used);
  }
  if (packing.pages.empty()) packing.pages.push_back({1, 1});
  return packing;
}

}  // namespace kiln::pipeline

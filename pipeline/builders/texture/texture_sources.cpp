#include "pipeline/builders/texture/texture_sources.hpp"

#include <fmt/format.h>

#include "pipeline/base/paths/glob.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/texture/read/image_reader.hpp"
#include "pipeline/builders/texture/shape/cube.hpp"
#include "pipeline/builders/texture/shape/packed_image.hpp"
#include "pipeline/builders/texture/texture_settings.hpp"

namespace kiln::pipeline {
namespace {

// In each way of naming faces, a face may have other spellings after a bar.
constexpr std::array<std::string_view, 6> faceNamings[] = {
    {"right", "left", "top|up", "bottom|down", "front", "back"},
    {"posx", "negx", "posy", "negy", "posz", "negz"},
    {"pos_x", "neg_x", "pos_y", "neg_y", "pos_z", "neg_z"},
    {"positive_x", "negative_x", "positive_y", "negative_y", "positive_z", "negative_z"},
    {"xpos", "xneg", "ypos", "yneg", "zpos", "zneg"},
    {"px", "nx", "py", "ny", "pz", "nz"},
    {"+x", "-x", "+y", "-y", "+z", "-z"}};

// Returns a face's name with the capitals that another one has at its ends, or throughout.
std::string inCaseOf(std::string_view other, std::string_view name) {
  const std::string capitals = upperCase(name);
  std::string cased(other == upperCase(other) ? capitals : name);
  if (other.front() != lowerCase(other.front())) cased.front() = capitals.front();
  if (other.back() != lowerCase(other.back())) cased.back() = capitals.back();
  return cased;
}

struct FacePaths {
  Words found;
  std::string firstMissing;
};

// Takes some letters of the path for its own face's name, and looks for the six files.
FacePaths findFaces(const std::string& path, std::size_t start, std::size_t length,
                    std::span<const std::string_view> naming, Context& context) {
  FacePaths faces;
  for (const std::string_view spellings : naming) {
    Words tried;
    for (const std::string_view name : split(spellings, '|'))
      tried.push_back(
          std::string(path).replace(start, length, inCaseOf(path.substr(start, length), name)));
    const auto found =
        std::ranges::find_if(tried, [&](const std::string& it) { return context.has(it); });
    if (found != tried.end()) faces.found.push_back(*found);
    if (found == tried.end() && faces.firstMissing.empty())
      faces.firstMissing = join(tried, "' or '");
  }
  return faces;
}

// A name such as "px_background" can be read in several ways. The one that finds the most files
// counts.
Words pathsOfFaces(const std::string& path, Context& context) {
  const std::string stem = lowerCase(replaceExtension(path, ""));
  FacePaths best;
  for (const auto& naming : faceNamings) {
    const std::string names = join(naming, "|");
    for (const std::string_view name : split(names, '|')) {
      for (std::size_t at = stem.size() - fileNameOf(stem).size();
           (at = stem.find(name, at)) != std::string::npos; ++at) {
        if (FacePaths faces = findFaces(path, at, name.size(), naming, context);
            faces.found.size() > best.found.size())
          best = std::move(faces);
      }
    }
  }
  if (best.found.size() == 6) return std::move(best.found);
  if (best.firstMissing.empty())
    fail({}, fmt::format("nothing in the name of '{}' says which face it is", path),
         "name the faces right, left, top, bottom, front and back, or px, nx, py, ny, pz and nz");
  fail({}, fmt::format("the cube of '{}' lacks the face '{}'", path, best.firstMissing),
       "all six need one folder and one extension");
}

// A value of the setting `channels`: "[1-]PATH[:CHANNEL]", or a number.
std::pair<std::string, NumberSource> parseChannel(std::string_view value, const Location& where) {
  if (const double number = numberIn(value); number >= 0 && number <= 1)
    return {"", {.scale = 0, .bias = static_cast<float>(number)}};
  if (!std::isnan(numberIn(value)))
    fail(where, fmt::format("a channel cannot be {}", value), "give a number from 0 to 1");
  NumberSource source;
  if (value.starts_with("1-") || value.starts_with("1 -")) {
    source = {.scale = -1, .bias = 1};
    value = trim(value.substr(value.find('-') + 1));
  }
  if (value.size() > 2 && value[value.size() - 2] == ':') {
    const std::size_t channel = std::string_view("rgba").find(value.back());
    if (channel == std::string_view::npos)
      fail(where, fmt::format("'{}' ends in no channel", value), "write :r, :g, :b or :a");
    source.channel = static_cast<NumberSource::Channel>(channel);
    value.remove_suffix(2);
  }
  return {assetPath(value, where), source};
}

std::size_t channelNamed(std::string_view key, const Location& where) {
  const std::vector<std::string_view> names = split("r red g green b blue a alpha", ' ');
  const auto found = std::ranges::find(names, key);
  if (found == names.end())
    fail(where, fmt::format("channels has the key '{}'", key), "its keys are r, g, b and a");
  return static_cast<std::size_t>(found - names.begin()) / 2;
}

class SourceReader {
 public:
  SourceReader(const Job& job, Context& context)
      : job_(job),
        context_(context),
        options_(textureOptionsOf(job.settings)),
        cube_(job.settings.word(cubeSetting)) {}

  ImageSet read() {
    Words paths{job_.source};
    for (const std::string& layer : job_.settings.words(layersSetting)) {
      Words matches = isGlob(layer) ? context_.glob(layer) : Words{layer};
      if (isGlob(layer)) std::erase(matches, job_.source);
      if (matches.empty())
        fail({}, fmt::format("no other file fits '{}', which layers names", layer));
      std::ranges::move(matches, std::back_inserter(paths));
    }
    if (paths.size() * (cube_ == "none" ? 1 : 6) > maxTextureImages)
      fail({}, fmt::format("a texture has at most {} layers, or a sixth as many cubes",
                           maxTextureImages));
    for (const std::string& path : paths) addLayers(path);
    return std::move(set_);
  }

 private:
  ReadingOptions reading(bool isSrgb) {
    return {isSrgb, options_.followsExif,
            [this](std::uint64_t bytes) { context_.reserveMemory(reserved_ += bytes); }};
  }

  void addLayers(const std::string& path) {
    const bool isSrgb = options_.usage == Usage::Color;
    if (cube_ == "faces") {
      context_.find(path, {});  // This fails if even the face that the entry names is missing.
      for (const std::string& face : pathsOfFaces(path, context_))
        add(withChannels(readImage(context_.read(face), reading(isSrgb))), 6, face);
      return;
    }
    ImageSet own = readImages(context_.read(path), reading(isSrgb));
    for (Image& image : own.images) {
      image = withChannels(std::move(image));
      if (cube_ == "none" || own.faceCount == 6) {
        add(std::move(image), own.faceCount, path);
      } else {
        addFaces(image, path);
      }
    }
  }

  void addFaces(const Image& whole, const std::string& path) {
    const auto [width, height] = whole.picture.size;
    if (cube_ == "panorama")
      context_.reserveMemory(reserved_ += whole.picture.size.area() * sizeof(Texel));
    const std::optional<Faces> faces =
        cube_ == "panorama" ? facesOfPanorama(whole.picture) : facesOfCross(whole.picture);
    if (!faces)
      fail({},
           fmt::format("'{}' is {} x {}, which is no cross of six squares", path, width, height),
           "a cross has 4 x 3 or 3 x 4 squares, and a strip 6 x 1 or 1 x 6");
    for (const Picture& face : *faces) {
      Image image{.picture = face, .isHdr = whole.isHdr, .isPremultiplied = whole.isPremultiplied};
      // The corners of a cross are often clear.
      if (whole.hasAlpha) describeAlpha(image);
      add(std::move(image), 6, path);
    }
  }

  void add(Image image, std::uint32_t faceCount, const std::string& path) {
    const auto [width, height] = image.picture.size;
    if (faceCount == 6 && width != height)
      fail({}, fmt::format("the face '{}' is {} x {}, and a cube's faces are square", path, width,
                           height));
    if (set_.images.empty()) {
      firstPath_ = path;
      set_.faceCount = faceCount;
    } else if (const Extent first = set_.images[0].picture.size; first != image.picture.size) {
      fail({},
           fmt::format("'{}' is {} x {}, and '{}' is {} x {}", path, width, height, firstPath_,
                       first.width, first.height),
           "give all the faces and layers of a texture one size");
    } else if (faceCount != set_.faceCount || set_.images.size() == maxTextureImages) {
      fail({}, fmt::format(
                   "'{}' cannot be a layer beside '{}': only one is a cube, or there are too many",
                   path, firstPath_));
    }
    set_.images.push_back(std::move(image));
  }

  // In a colour texture, a packed red, green or blue is read as sRGB, so the built byte is the
  // source's.
  Image withChannels(Image image) {
    for (const std::string& word : job_.settings.words(channelsSetting)) {
      const std::size_t channel = channelNamed(splitPair(word).first, {});
      const auto [path, choice] = parseChannel(splitPair(word).second, {});
      const Image source = path.empty() ? Image{pictureOf({1, 1}, {Texel{}})}
                                        : readImage(context_.read(path), reading(false));
      image = withChannel(std::move(image), channel, source, choice,
                          channel < 3 && options_.usage == Usage::Color && !source.isHdr);
      // An alpha that is packed so is a number of its own, over colours that matter.
      if (channel == 3) image.hasColorsUnderClear = true;
    }
    return image;
  }

  const Job& job_;
  Context& context_;
  TextureOptions options_;
  std::string_view cube_;
  ImageSet set_;
  std::string firstPath_;
  std::uint64_t reserved_ = 0;
};

}  // namespace

const Setting channelsSetting{
    .name = "channels",
    .shape = Setting::Shape::Table,
    .help =
        R"(Replaces channels by the red of other images, by a channel that you name, by its inverse, or by a number: { g = "rough.png", b = "1-gloss.png:a", a = 1 }.)",
    .refine = [](Words& words, const Location& where) {
      for (const std::string& word : words) {
        channelNamed(splitPair(word).first, where);
        parseChannel(splitPair(word).second, where);
      }
    }};
const Setting cubeSetting{.name = "cube",
                          .choices = {"none", "faces", "panorama", "cross"},
                          .fallback = "none",
                          .help =
                              "Makes a cube map. With faces, the path names one of six files, such "
                              "as right.jpg or sky_px.png."};
const Setting layersSetting{
    .name = "layers",
    .shape = Setting::Shape::List,
    .help = "Makes an array, in which these paths or globs follow the entry's own image.",
    .refine = [](Words& words, const Location& where) {
      for (std::string& word : words) word = assetPath(word, where);
    }};

ImageSet readTextureSources(const Job& job, Context& context) {
  return SourceReader(job, context).read();
}

}  // namespace kiln::pipeline

#include <filesystem>

#include "kiln/mounts.hpp"
#include "kiln/texture.hpp"
#include "pipeline/base/files/large_file.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/builders/native_writer.hpp"
#include "pipeline/engine/output/pack_writer.hpp"
#include "tests/support/cook.hpp"

namespace kiln::pipeline {
namespace {

class Pack : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(folder); }

  std::string write(const std::string& name, const Files& files, bool compresses = false) {
    PackOrder order{folder + name, {}, Target::OpenGl, compresses};
    disk.makeFolders(order.installFolder + "/data");
    for (const auto& [path, bytes] : files)
      disk.write(order.installFolder + '/' + order.paths.emplace_back(path), bytes);
    writePack(order, folder + name + ".kpack");
    return folder + name + ".kpack";
  }

  Disk& disk = systemDisk();
  const std::string folder = testing::TempDir() + "kiln-pack-" + std::to_string(processId()) + '/';
};

std::string textOf(const Result<File>& file) {
  return file ? std::string(asText(file->bytes())) : describe(file.error());
}

TEST_F(Pack, FindsEveryPathAlignedAndStoresEqualContentsOnce) {
  Files files{{"data/large", std::string(600'000, 'x')}};
  for (std::size_t number = 0; number < 300; ++number)
    files["data/" + std::to_string(number)] = std::string(number % 100, 'a');
  for (const bool compresses : {false, true}) {
    const auto pack =
        load(File::map(write("a", files, compresses).c_str()), viewPack, Target::OpenGl);
    ASSERT_TRUE(pack);
    for (const auto& [path, bytes] : files) {
      const PackEntry entry = pack->find(path).value_or(PackEntry());
      std::vector<std::byte> memory(entry.size);
      EXPECT_EQ(asText(*unpack(entry, memory)), bytes);
      EXPECT_EQ(reinterpret_cast<std::uintptr_t>(entry.stored.data()) % 16, 0U);
      EXPECT_EQ(entry.isCompressed(), compresses && entry.stored.size() < bytes.size());
    }
    EXPECT_FALSE(pack->find("data/300"));
    EXPECT_EQ(pack->find("data/57").value_or(PackEntry()).stored.data(),
              pack->find("data/257").value_or(PackEntry()).stored.data());
    EXPECT_EQ(pack->file.bytes().size() < 100'000, compresses);
  }
}

TEST_F(Pack, ALaterPackOrFolderOverridesAnEarlierOne) {
  Mounts mounts;
  EXPECT_FALSE(mounts.addPack(
      write("game", {{"data/a", "game"}, {"data/b", "game"}, {"data/c", "game"}}).c_str(),
      Target::OpenGl));
  EXPECT_FALSE(mounts.addPack(
      write("patch", {{"data/b", std::string(99, 'p')}, {"data/c", "patch"}}, true).c_str(),
      Target::OpenGl));
  EXPECT_FALSE(mounts.addPack(write("empty", {}).c_str(), Target::OpenGl));
  const std::string mod = write("mod", {{"data/c", "mod"}});
  mounts.addFolder(folder + "mod");
  EXPECT_THAT((Words{textOf(mounts.read("data/a")), textOf(mounts.read("data/b")),
                     textOf(mounts.read("data/c")), textOf(mounts.read("data/d"))}),
              ElementsAre("game", std::string(99, 'p'), "mod", "there is no such file"));
  EXPECT_EQ(mounts.addPack(mod.c_str(), Target::D3d11).value_or(Error()).code,
            ErrorCode::WrongTarget);
}

// Whether all of it reads. What does must be right.
bool readsWhole(const std::string& bytes, const Files& files) {
  const auto pack = viewPack(bytesOf(bytes), Target::OpenGl);
  return pack && std::ranges::all_of(files, [&](const auto& file) {
           const auto entry = pack->find(file.first);
           std::vector<std::byte> memory(entry ? entry->size : 0);
           const auto contents = entry ? unpack(*entry, memory) : malformed("");
           EXPECT_TRUE(!contents || asText(*contents) == file.second);
           return static_cast<bool>(contents);
         });
}

TEST_F(Pack, DamageIsAnErrorEvenBehindAMendedChecksum) {
  const Files files{{"data/a", "0123456789abcdef"}, {"data/b", std::string(200, 'b')}};
  const std::string good(disk.read(write("a", files, true)));
  ASSERT_TRUE(readsWhole(good, files));
  const std::size_t index = recordAt<PackHeader>(bytesOf(good)).indexOffset;
  for (std::size_t at = 0; at < good.size(); ++at) {
    EXPECT_FALSE(readsWhole(good.substr(0, at), files));
    const bool isPadding = at < index && at > good.find_last_not_of('\0', index - 1);
    for (const int change : {1, 0x80}) {
      std::string bad = good;
      bad[at] = static_cast<char>(bad[at] ^ change);
      EXPECT_EQ(readsWhole(bad, files), isPadding) << at;
      bad.replace(index + offsetof(FileHeader, checksum), 8,
                  packed({checksumOf(bytesOf(bad).subspan(index))}));
      readsWhole(bad, files);
    }
  }
}

// The file has a hole, so it takes no room.
TEST_F(Pack, AnEntryMayLiePastFourGibibytes) {
  const std::uint64_t far = std::uint64_t{5} << 30;
  NativeWriter index(Kind::Pack, Target::OpenGl);
  index.addRecord(entriesTag, PackRecord{far, 3, 3, xxh3Of(std::as_bytes(std::span("far", 3))),
                                         index.addName("a"), 1});
  index.addRecord(bucketsTag, 1U);
  const std::string path = write("a", {});
  LargeFileWriter file(path);
  file.append("KPAK" + packed<std::uint32_t>({1}) + packed({far + 16}));
  file.writeAt(far, "far");
  file.writeAt(far + 16, std::move(index).finish());
  Mounts mounts;
  EXPECT_FALSE(mounts.addPack(path.c_str(), Target::OpenGl));
  EXPECT_EQ(textOf(mounts.read("a")), "far");
}

TEST(Texture, EveryPrefixAndEveryChangedByteIsRefused) {
  const Cooked good = cook(
      "texture",
      packed<std::uint8_t>({0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 0, 2, 0, 8, 0}) + "0123456789",
      {"encoding=bc3"});
  ASSERT_TRUE(viewTexture(good.view())) << good.messages;
  EXPECT_EQ(viewTexture(good.view())->level(2).data.data(), &good.view()[148 + 32 + 16]);
  for (std::size_t at = 0; at < good.bytes.size(); ++at) {
    EXPECT_FALSE(viewTexture(good.view().first(at)));
    for (int change = 1; change < 256; ++change) {
      std::string bad = good.bytes;
      bad[at] = static_cast<char>(bad[at] ^ change);
      ASSERT_FALSE(viewTexture(bytesOf(bad))) << at;
    }
  }
}

TEST(Texture, OfAnotherWriterNeedsNoChecksum) {
  std::string file(sizeof(DdsHeader) + 4, '\0');
  const DdsHeader header{.height = 1, .width = 1, .mark = {}, .format = TextureFormat::Rgba8};
  std::memcpy(file.data(), &header, sizeof(header));
  EXPECT_TRUE(viewTexture(bytesOf(file)));
}

}  // namespace
}  // namespace kiln::pipeline

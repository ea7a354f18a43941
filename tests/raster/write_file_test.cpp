#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "files.hpp"

namespace marrow::raster {
namespace {

namespace fs = std::filesystem;
using test::Folder;
using test::has_text;
using test::text_in;

TEST_CASE("a write that fails leaves the old file whole, and nothing beside it") {
  const Folder folder;
  const std::string file = folder.write("a", "old");
  rlimit usual{};
  REQUIRE(getrlimit(RLIMIT_FSIZE, &usual) == 0);
  const rlimit small{10, usual.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  REQUIRE(setrlimit(RLIMIT_FSIZE, &small) == 0);
  const std::optional<Error> error = write_file(file, std::string(100, 'x'));
  REQUIRE(setrlimit(RLIMIT_FSIZE, &usual) == 0);

  CHECK_THAT(error.value_or(Error{}).message, has_text("a: cannot write it: "));
  CHECK(text_in(file) == "old");
  CHECK(std::distance(fs::directory_iterator(folder / ""), {}) == 1);
}

TEST_CASE("a write keeps symbolic links and permissions") {
  const Folder folder;
  const std::string file = folder.write("in/a", "old");
  constexpr fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(file, owner_only);
  fs::create_symlink("in/a", folder / "link");
  fs::create_symlink("in/b", folder / "dangling");
  fs::create_symlink("loop", folder / "loop");

  REQUIRE_FALSE(write_file(folder / "link", "new"));
  REQUIRE_FALSE(write_file(folder / "dangling", "made"));
  CHECK(write_file(folder / "loop", "lost"));
  CHECK(text_in(file) == "new");
  CHECK(text_in(folder / "in/b") == "made");
  CHECK(fs::status(file).permissions() == owner_only);
  for (const char* link : {"link", "dangling", "loop"}) CHECK(fs::is_symlink(folder / link));
}

TEST_CASE("a pipe and an open descriptor are written directly") {
  const Folder folder;
  REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);
  const int pipe = open((folder / "pipe").c_str(), O_RDONLY | O_NONBLOCK);
  const int file = open(folder.write("a", "").c_str(), O_RDWR);
  fs::create_symlink("/dev/fd/" + std::to_string(file), folder / "descriptor");

  for (const auto& [name, descriptor] : {std::pair{"pipe", pipe}, {"descriptor", file}}) {
    REQUIRE_FALSE(write_file(folder / name, "new"));
    std::array<char, 8> text{};
    CHECK(read(descriptor, text.data(), text.size()) == 3);
    close(descriptor);
  }
}

}  // namespace
}  // namespace marrow::raster

#include "save/file.hpp"

#include <algorithm>
#include <string>
#include <unordered_map>
#include <utility>

#include "save/records.hpp"

namespace marrow::save {
namespace {

constexpr std::string_view signature = "MRWSTATE";
constexpr std::uint32_t version = 1;
constexpr std::size_t max_name_bytes = 4096;

class Writer final : public Stream {
 public:
  void name(std::string_view& text) override {
    expect(text.size() <= max_name_bytes, "a name", "is longer than 4096 bytes");
    const auto [found, is_new] = numbers_.try_emplace(text, count_of(names_));
    if (is_new) names_.push_back(text);
    integer(found->second);
  }

  /// Puts the header before the records that have been written.
  std::vector<std::byte> finish() {
    const std::vector<std::byte> records = std::exchange(bytes_, {});
    append(signature);
    bits(version, 4);
    bits(names_.size(), 4);
    for (const std::string_view text : names_) {
      bits(text.size(), 4);
      append(text);
    }
    bytes_.insert(bytes_.end(), records.begin(), records.end());
    return std::move(bytes_);
  }

 private:
  std::uint64_t bits(std::uint64_t value, std::size_t bytes) override {
    for (std::size_t at = 0; at < bytes; ++at) bytes_.push_back(static_cast<std::byte>(value >> 8 * at));
    return value;
  }

  void append(std::string_view text) {
    for (const char letter : text) bytes_.push_back(static_cast<std::byte>(letter));
  }

  [[nodiscard]] bool may_hold(std::size_t /*items*/) const override { return true; }
  [[nodiscard]] std::string place() const override { return "cannot save: "; }

  std::vector<std::byte> bytes_;
  std::vector<std::string_view> names_;
  std::unordered_map<std::string_view, Index> numbers_;
};

class Reader final : public Stream {
 public:
  explicit Reader(std::span<const std::byte> bytes) : bytes_(bytes) {}

  void read_header() {
    expect(take(std::min(signature.size(), left())) == signature, "the file", "is not Marrow's saved state");
    const std::uint64_t found = bits(0, 4);
    expect(found == version, "the format's version is " + std::to_string(found) + ",",
           "and this release reads only " + std::to_string(version));
    list(names_, "the names", [this](std::string_view& text) {
      const auto size = static_cast<std::size_t>(bits(0, 4));
      expect(size <= max_name_bytes, "a name", "is longer than 4096 bytes");
      text = take(size);
    });
  }

  void name(std::string_view& text) override {
    const auto number = static_cast<std::size_t>(bits(0, 4));
    expect(number < names_.size(), "the number of a name");
    if (number < names_.size()) text = names_[number];
  }

  [[nodiscard]] std::size_t left() const { return bytes_.size() - at_; }

 private:
  /// Empty if there are fewer.
  std::string_view take(std::size_t size) {
    expect(size <= left(), "the file", "is cut short");
    if (size > left()) return {};
    return {reinterpret_cast<const char*>(bytes_.data()) + std::exchange(at_, at_ + size), size};
  }

  std::uint64_t bits(std::uint64_t /*value*/, std::size_t bytes) override {
    const std::string_view taken = take(bytes);
    std::uint64_t value = 0;
    for (std::size_t at = 0; at < taken.size(); ++at)
      value |= std::uint64_t{static_cast<unsigned char>(taken[at])} << 8 * at;
    return value;
  }

  [[nodiscard]] bool may_hold(std::size_t items) const override { return items <= left(); }
  [[nodiscard]] std::string place() const override { return "saved state, before byte " + std::to_string(at_) + ": "; }

  std::span<const std::byte> bytes_;
  std::size_t at_ = 0;
  std::vector<std::string_view> names_;
};

}  // namespace

Result<std::vector<std::byte>> encode(SavedState state) {
  Writer writer;
  transfer_state(writer, state, none);
  if (!writer.fault().empty()) return Error{writer.fault()};
  return writer.finish();
}

Result<SavedState> decode(std::span<const std::byte> bytes, std::size_t max_characters) {
  Reader reader(bytes);
  SavedState state;
  reader.read_header();
  transfer_state(reader, state, max_characters);
  reader.expect(reader.left() == 0, "the file", "goes on past its end");
  if (!reader.fault().empty()) return Error{reader.fault()};
  return state;
}

}  // namespace marrow::save

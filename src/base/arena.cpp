#include "base/arena.hpp"

#include <cstring>
#include <stdexcept>
#include <string>
#include <utility>

namespace marrow {
namespace {

constexpr std::size_t chunk_bytes = 8192;
constexpr std::size_t large = chunk_bytes / 8;  // An array that would strand more than this gets its own chunk.

}  // namespace

Arena::~Arena() {
  while (chunks_ != nullptr) {
    Chunk* const chunk = std::exchange(chunks_, chunks_->next);
    memory_->deallocate(chunk, chunk->bytes);
  }
}

void Arena::expect(std::uint64_t bytes) const {
  if (held_ + bytes <= budget_) return;
  throw std::runtime_error(std::to_string(held_ + bytes) + " bytes in the loaded rig are more than the limit of " +
                           std::to_string(budget_) + " (Limits::rig_bytes)");
}

std::string_view Arena::text(std::string_view text) {
  if (text.empty()) return "";
  const std::span<char> kept = make<char>(text.size() + 1);
  std::ranges::copy(text, kept.begin());
  return {kept.data(), text.size()};
}

void* Arena::take(std::uint64_t wanted, std::size_t alignment) {
  if (wanted == 0) return nullptr;
  if (wanted > large) expect(wanted + alignment + sizeof(Chunk) + slack);
  const auto bytes = static_cast<std::size_t>(wanted);
  used_ += bytes;
  if (std::align(alignment, bytes, free_, room_) == nullptr) {
    const std::span<std::byte> chunk = add_chunk(bytes > large ? bytes + alignment : chunk_bytes);
    void* start = chunk.data();
    std::size_t room = chunk.size();
    std::align(alignment, bytes, start, room);
    if (bytes > large) return start;
    free_ = start;
    room_ = room;
  }
  room_ -= bytes;
  return std::exchange(free_, static_cast<std::byte*>(free_) + bytes);
}

std::span<std::byte> Arena::add_chunk(std::size_t bytes) {
  const std::size_t whole = sizeof(Chunk) + bytes + slack;
  expect(whole);
  void* const memory = std::memset(memory_->allocate(whole), 0, whole);
  chunks_ = new (memory) Chunk{chunks_, whole};
  held_ += whole;
  return {static_cast<std::byte*>(memory) + sizeof(Chunk), bytes};
}

}  // namespace marrow

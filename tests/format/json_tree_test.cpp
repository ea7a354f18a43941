#include "format/json_tree.hpp"

#include <array>
#include <optional>
#include <random>
#include <string>

#include "support/catch.hpp"

namespace marrow::format::json {
namespace {

using test::has_text;

struct Tree {
  explicit Tree(std::string_view text, std::uint32_t nesting = 32) : values(parse(text, nesting, strings)) {}
  const Value* operator->() const { return values.data(); }

  std::pmr::monotonic_buffer_resource strings;
  std::vector<Value> values;
};

/// The keys and numbers from the given value on, or nothing for a text that is refused.
std::optional<std::vector<std::pair<std::string, float>>> numbers_of(const std::string& text, std::size_t first) {
  try {
    const Tree tree(text);
    std::vector<std::pair<std::string, float>> numbers;
    for (std::size_t i = first; i < tree.values.size(); ++i) {
      const Value& value = tree.values[i];
      numbers.emplace_back(value.key(), value.is(Value::Type::number) ? value.number() : -1);
    }
    return numbers;
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

TEST_CASE("the JSON tree keeps members in order, with their types") {
  const Tree tree(R"({"z": 1.5, "list": [1, 2, [], {"deep": [3]}, 4], "a": "\u00e9\n", "yes": true, "no": null})");
  std::string keys;
  for (const Value& member : tree->members()) keys += std::string(member.key()) + " ";
  CHECK(keys == "z list a yes no ");
  CHECK(tree->number("z", 0) == 1.5F);
  CHECK(tree->items("list").size() == 5);
  CHECK(tree->text("a", "") == "\xC3\xA9\n");
  CHECK(tree->flag("yes", false));
  CHECK(tree->number("no", 7) == 7);
  CHECK(tree->find("deep") == nullptr);
  CHECK(tree->path_to(tree.values[8]) == "list[3].deep[0]");
}

TEST_CASE("JSON integers are exact, and numbers must fit") {
  const Tree tree(R"({"a": 2147483647, "b": -2147483648, "c": 2.0e1, "d": 2147483648, "e": 0.5, "f": 1e39})");
  CHECK(tree->at("a").integer() == INT32_MAX);
  CHECK(tree->at("b").integer() == INT32_MIN);
  CHECK(tree->at("c").integer() == 20);
  CHECK_THROWS_WITH(tree->at("d").integer(), has_text("fits 32 bits"));
  CHECK_THROWS_WITH(tree->at("e").integer(), has_text("whole number"));
  CHECK_THROWS_WITH(tree->at("f").number(), has_text("fits a float"));
}

// A null at the front hands the whole list to the library, so the two ways of reading can be compared.
TEST_CASE("leading numbers are read, and refused, exactly as the JSON library would") {
  constexpr auto pieces = std::to_array<std::string_view>(
      {"0", "1", "7", "25", "123456789", "0.5", ".", ".001", "-", "+", "E-4", "e-", "e2", " ", "\n", ",", ",", ", "});
  std::mt19937 random(1);
  std::size_t accepted = 0;
  for (int round = 0; round < 4000; ++round) {
    std::string items = "3";
    for (auto count = random() % 7; count > 0; --count) items += pieces[random() % pieces.size()];
    std::string members = R"("k":)";
    for (const char c : items) members += c == ',' && random() % 8 != 0 ? R"(,"key": )" : std::string(1, c);

    CAPTURE(items, members);
    const auto list = numbers_of("[" + items + "]", 1);
    REQUIRE(list == numbers_of("[null," + items + "]", 2));
    REQUIRE(numbers_of("{" + members + "}", 1) == numbers_of(R"({"n":null,)" + members + "}", 2));
    if (list) ++accepted;
  }
  CHECK(accepted > 1000);
  CHECK(accepted < 3000);
}

TEST_CASE("malformed JSON is refused with its line and column") {
  CHECK_THROWS_WITH(Tree("{\"a\": [1, 2,\n 3,]}"), has_text("line 2, column 4: malformed JSON: unexpected ']'"));
  CHECK_THROWS_WITH(Tree("[1e999]"), "line 1, column 7: malformed JSON: number overflow");
  CHECK_THROWS_WITH(Tree("{} {}"), has_text("expected end of input"));
  CHECK_THROWS_WITH(Tree("[\"caf\xE9\"]"), has_text("ill-formed UTF-8"));
  CHECK_THROWS_WITH(Tree("{\"" + std::string(65'536, 'a') + "\": 1}"), has_text("longer than 65535 bytes"));

  const std::string whole = R"({"time": 0.25, "curve": [1.5E-4, -2], "name": "a"})";
  for (std::size_t size = 0; size < whole.size(); ++size) {
    const std::vector<char> part(whole.data(), whole.data() + size);
    CHECK_THROWS_WITH(Tree(std::string_view(part.data(), part.size())), has_text("malformed JSON"));
  }
}

TEST_CASE("JSON nests as deep as the limit and no deeper") {
  CHECK(Tree("[[[]]]", 3).values.size() == 3);
  CHECK_THROWS_WITH(Tree("[[[[]]]]", 3), has_text("limit of 3 (Limits::nesting)"));
  CHECK_THROWS_WITH(Tree(std::string(1'000'000, '[')), has_text("Limits::nesting"));
}

}  // namespace
}  // namespace marrow::format::json

#include "format/json_tree.hpp"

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

TEST_CASE("the last of a JSON object's repeated members counts, at any depth") {
  const Tree tree(R"({"a": [1, {"x": 1, "x": 2}], "b": 3, "a": {"k": 4, "j": [5], "k": {"z": 6}}, "c": 7, "b": 8})");
  std::string keys;
  for (const Value& member : tree->members()) keys += member.key();
  CHECK(keys == "acb");
  CHECK(tree->members().size() == 3);
  CHECK(tree->number("b", 0) == 8);
  CHECK(tree->members("a").size() == 2);
  CHECK(tree->at("a").at("k").number("z", 0) == 6);
  CHECK(tree->path_to(tree->at("a").at("k").at("z")) == "a.k.z");
}

TEST_CASE("JSON comments are white space, but not inside a string") {
  const Tree tree("// one\n{/* two */ \"a\": /* 3, */ 4, // five\r\n \"b\": \"//*\"} // six");
  CHECK(tree->number("a", 0) == 4);
  CHECK(tree->text("b", "") == "//*");
}

TEST_CASE("0 and 1 are the only numbers that serve as JSON flags") {
  const Tree tree(R"({"no": 0, "yes": 1.0, "other": 2})");
  CHECK(!tree->flag("no", true));
  CHECK(tree->flag("yes", false));
  CHECK_THROWS_WITH(tree->flag("other", false), has_text("expected true or false"));
}

TEST_CASE("keys without quotes are traced to the editor's other styles") {
  for (const char* const text : {"{skeleton:{}}", "{\n\tbones: [\n{ name: root }]}", R"({"a": 1, name: 2})"}) {
    CHECK_THROWS_WITH(Tree(text), has_text("JavaScript or Minimal style") && has_text("format set to JSON"));
  }
  for (const char* const text : {"[1, x]", R"({"a": x})", R"({"a": "b, c)"}) {
    CHECK_THROWS_WITH(Tree(text), has_text("malformed JSON"));
  }
}

TEST_CASE("malformed JSON is refused with its line and column") {
  CHECK_THROWS_WITH(Tree("{\"a\": [1, 2,\n 3,]}"), has_text("line 2, column 4: malformed JSON: unexpected ']'"));
  CHECK_THROWS_WITH(Tree("[1e999]"), "line 1, column 6: malformed JSON: number overflow");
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

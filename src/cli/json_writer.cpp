#include "json_writer.hpp"

#include <nlohmann/json.hpp>

namespace marrow::cli {

void JsonWriter::value(std::string_view text) {
  token(nlohmann::json(text).dump(-1, ' ', /*ensure_ascii=*/true, nlohmann::json::error_handler_t::replace));
}

}  // namespace marrow::cli

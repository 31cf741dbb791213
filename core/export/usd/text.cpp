#include "core/export/usd/text.h"

#include "core/base/jobs.h"

namespace tw::usd {

std::string in_quotes(std::string_view text) {
    std::string literal = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\' || letter == '\n') literal += '\\';
        literal += letter == '\n' ? 'n' : letter;
    }
    return literal + '"';
}

std::string prim_name(const std::string& identifier) {
    return identifier[0] <= '9' ? '_' + identifier : identifier;
}

void Text::open(std::string_view head, std::string_view metadata) {
    metadata.empty() ? line("{} {{", head) : line("{} ({}) {{", head, metadata);
    ++depth_;
}

void Text::close() {
    --depth_;
    line("}}");
}

void Text::array(std::string_view before, std::size_t count, const Item& item,
                 std::string_view after) {
    constexpr std::size_t kItemsABlock = 4096;
    std::vector<std::string> blocks(chunk_count(count, kItemsABlock));
    for_each_chunk(count, kItemsABlock, [&](Chunk chunk) {
        Buffer<char> room((chunk.end - chunk.begin) * RowWriter::kLongestRow);
        RowWriter out(room.data());
        for (std::size_t index = chunk.begin; index < chunk.end; ++index) {
            if (index > 0) out << ',';
            item(index, out);
        }
        blocks[chunk.index].assign(room.data(), out.end());
    });
    text_.append(depth_, '\t').append(before).append(" [");
    for (const std::string& block : blocks) text_ += block;
    text_.append("]").append(after) += '\n';
}

void Text::extent(const Box& box) {
    array("float3[] extent =", 2, [&](std::size_t end, RowWriter& out) {
        tuple<5>(out, end == 0 ? box.lower : box.upper);
    });
}

}  // namespace tw::usd

// Tables of any struct, with lists and curves.
#include "core/base/params/rows.h"
#include "core/base/params/table_json.h"
#include "core/base/params/values.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

struct Hedge {
    struct Gap {
        float at = 0;
        Curve outline;

        bool operator==(const Gap&) const = default;
    };
    struct Face {
        float lean = 0;

        bool operator==(const Face&) const = default;
    };

    Face front;
    Face back;
    std::vector<Gap> gaps;

    bool operator==(const Hedge&) const = default;
};

class TypedTable : public testing::Test {
protected:
    TypedTable() {
        const auto add_face = [&](const Group<Hedge::Face, Hedge>& group) {
            add_rows(table.rows, group,
                     {{.key = "lean", .field = &Hedge::Face::lean, .range = {-9, 9}}});
        };
        add_face({"front.", MemberOf<&Hedge::front>(), stage::kBark});
        add_face({"back.", MemberOf<&Hedge::back>(), stage::kBark});
        add_list<&Hedge::gaps>(
            table, "gaps", 3, stage::kSkeleton,
            {{.key = "at", .traits = trait::kRequired, .field = &Hedge::Gap::at, .range = {0, 1}},
             {.key = "outline",
              .field = &Hedge::Gap::outline,
              .range = {0, 2},
              .stages = stage::kFoliage}});
    }
    Result<Hedge> read(const std::string& text) const {
        return TableReader(table, nullptr).read(Json::parse(text));
    }

    TableOf<Hedge> table;
    const Hedge hedge{{1}, {-2}, {{0.25F}, {0.5F, {{{0, 0}, {0.3F, 2}, {1, 0.5F}}}}}};
};

TEST_F(TypedTable, GoesThroughJsonUnchanged) {
    Json json;
    write_table(table, hedge, nullptr, json);
    EXPECT_EQ(json["back"]["lean"], -2);
    EXPECT_EQ(json["gaps"][1]["outline"][1][1], 2);
    EXPECT_TRUE(must(read(json.dump())) == hedge);
}

TEST_F(TypedTable, ReachesAnItemByItsPathAndKnowsWhatThatChanges) {
    Hedge changed = hedge;
    const ParamOf<Hedge> row = must(table.find("gaps.0.outline", hedge));
    row.set(changed, must(parse_value(row, "0:0, 0.5:2, 1:1")));
    EXPECT_FLOAT_EQ(changed.gaps[0].outline.at(0.25F), 1);
    EXPECT_FLOAT_EQ(changed.gaps[0].outline.at(0.75F), 1.5F);
    EXPECT_EQ(table.changed_stages(hedge, changed), stage::kFoliage);
    changed = hedge;
    changed.gaps.pop_back();
    EXPECT_EQ(table.changed_stages(hedge, changed), stage::kSkeleton);
    EXPECT_THAT(error_of(table.find("gaps.2.at", hedge)), HasSubstr("has 2 entries"));
}

TEST_F(TypedTable, NamesTheFieldThatIsWrong) {
    EXPECT_THAT(error_of(read(R"({"gaps": [{"at": 0}, {"at": 7}]})")), HasSubstr("gaps.1.at"));
    EXPECT_THAT(error_of(read(R"({"gaps": [{}]})")), HasSubstr("gaps.0.at is missing"));
    EXPECT_THAT(error_of(read(R"({"gaps": [{}, {}, {}, {}]})")), HasSubstr("limit of 3"));
    for (const char* points : {"[]", "[[0, 1]]", "[[1, 1], [0, 1]]", "[[0, 1], [1, 3]]",
                               "[[0, 1], [0, 2], [1, 1]]", "[1, 2]"}) {
        EXPECT_THAT(
            error_of(read(fmt::format(R"({{"gaps": [{{"at": 0, "outline": {}}}]}})", points))),
            HasSubstr("gaps.0.outline"))
            << points;
    }
}

}  // namespace
}  // namespace tw::test

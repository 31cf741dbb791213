// The wind's own shader, run on chosen points and read back.
#include <fstream>

#include <glm/packing.hpp>
#include "core/export/engine_files.h"
#include "core/export/scene/compact_wind.h"
#include "tests/support/gltf_file.h"
#include "tests/support/scratch.h"
#include "tests/support/studio.h"

namespace tw::test {
namespace {

struct Point {
    Vec3 position;
    Anchor anchor;
};

class Wind : public Studio {
protected:
    static constexpr float kGusts = 1;
    static constexpr float kTempo = 1000;
    // A point with this anchor gets the axis of flutter, for its X as the leaf's random number.
    static constexpr Anchor kFlutters = ~0U;

    static std::vector<Vec3> swayed(const Tree& tree, const std::vector<Point>& points, Vec3 wind,
                                    float time) {
        const std::string source = "#version 330 core\n" + gl::shader_source("frame") +
                                   gl::shader_source("sway") + gl::shader_source("flutter") + R"(
            layout(location = 0) in uvec4 point;
            out vec3 moved;
            void main() {
                vec3 normal = vec3(0, 1, 0);
                moved = uintBitsToFloat(point.xyz);
                if (point.w == ~0u) moved = flutter(moved.x, length(wind), gusts, time * wind_tempo).xyz;
                else sway(moved, normal, point.w, wind, time);
            })";
        use_program(source);
        RenderStats stats;
        Resources resources(stats);
        resources.bind(gl::Unit::colour, tree.sway);
        const Frame frame{.time = time, .wind_tempo = kTempo, .wind = wind, .gusts = kGusts};
        const std::array<gl::Buffer, 2> buffers;
        const gl::VertexArray array;
        gl::upload(GL_UNIFORM_BUFFER, buffers[0], std::as_bytes(std::span(&frame, 1)));
        glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffers[0].id());
        glBindVertexArray(array.id());
        gl::upload(GL_ARRAY_BUFFER, buffers[1], std::as_bytes(std::span(points)));
        glVertexAttribIPointer(0, 4, GL_UNSIGNED_INT, 0, nullptr);
        glEnableVertexAttribArray(0);
        return run_on(points.size());
    }

    // As a game would: the manual's shader, given nothing but what the file holds.
    static std::vector<Vec3> swayed_from_file(const GltfFile& file, float time) {
        const GLuint program =
            use_program("#version 330 core\n" + contents_of(source_path("docs/wind.glsl")) + R"(
            layout(location = 0) in vec3 position;
            layout(location = 1) in vec2 uv[3];
            uniform float seconds;
            out vec3 moved;
            void main() { moved = sway(position, uv[0], uv[1], uv[2], seconds); })");
        const tinygltf::Value& extras = file.model.nodes[0].extras;
        const auto number = [](const tinygltf::Value& value) {
            return static_cast<float>(value.GetNumberAsDouble());
        };
        for (const char* name : {"wind_gusts", "wind_tempo", "wind_reach"})
            glUniform1f(glGetUniformLocation(program, name), number(extras.Get(name)));
        const tinygltf::Value& wind = extras.Get("wind");
        glUniform3f(glGetUniformLocation(program, "wind"), number(wind.Get(0)), number(wind.Get(1)),
                    number(wind.Get(2)));
        glUniform1f(glGetUniformLocation(program, "seconds"), time);
        const std::array<gl::Buffer, 4> buffers;
        const gl::VertexArray array;
        glBindVertexArray(array.id());
        for (GLuint i = 0; i < 4; ++i) {
            const std::string name = i == 0 ? "POSITION" : fmt::format("TEXCOORD_{}", i);
            gl::upload(GL_ARRAY_BUFFER, buffers[i],
                       std::as_bytes(file.attribute<float>(file.leaves(), name)));
            glVertexAttribPointer(i, i == 0 ? 3 : 2, GL_FLOAT, GL_FALSE, 0, nullptr);
            glEnableVertexAttribArray(i);
        }
        return run_on(file.attribute<Vec3>(file.leaves(), "POSITION").size());
    }

    // With the engines' shader, from UVs that have been through half precision.
    static std::vector<Vec3> swayed_compactly(const Tree& tree, const std::vector<Point>& points,
                                              float flutter, float time) {
        const GLuint program = use_program("#version 330 core\n" + engine_source("sway") + R"(
            layout(location = 0) in vec4 point;
            uniform float seconds;
            out vec3 moved;
            void main() {
                uint bits = floatBitsToUint(point.w);
                vec2 data = vec2(bits & 4095u, bits >> 12u & 4095u) - 2048.0;
                moved = swayed(point.xyz, vec3(0, 1, 0), data, wind, seconds);
            })");
        const CompactWind compact(tree);
        for (const auto& [name, values] : compact.uniforms()) {
            const std::vector<float> numbers(values.begin(), values.end());
            (numbers.size() == 1 ? glUniform1fv : glUniform3fv)(
                glGetUniformLocation(program, name.c_str()), 1, numbers.data());
        }
        glUniform1f(glGetUniformLocation(program, "seconds"), time);
        std::vector<Point> packed = points;
        for (Point& point : packed) {
            const Vec2 data = compact.at(point.position, point.anchor, flutter);
            for (const Vec2 stored : {data, Vec2(data.x, 1 - data.y)})
                EXPECT_EQ(glm::unpackHalf2x16(glm::packHalf2x16(stored)), stored);
            // The high bits keep it an ordinary float on its way in.
            point.anchor = 0x40000000U + static_cast<Anchor>(data.x + 2048) +
                           (static_cast<Anchor>(data.y + 2048) << 12U);
        }
        const gl::Buffer buffer;
        const gl::VertexArray array;
        glBindVertexArray(array.id());
        gl::upload(GL_ARRAY_BUFFER, buffer, std::as_bytes(std::span(packed)));
        glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
        glEnableVertexAttribArray(0);
        return run_on(points.size());
    }

    // The file's leaves, each corner with the anchor of its leaf.
    static std::vector<Point> leaf_points(const GltfFile& file, const Tree& tree) {
        const std::span<const Vec3> corners = file.attribute<Vec3>(file.leaves(), "POSITION");
        const Buffer<Placement>& leaves = tree.skeleton->leaves;
        std::vector<Point> points(corners.size());
        for (std::size_t i = 0; i < points.size(); ++i)
            points[i] = {corners[i], leaves[i / (points.size() / leaves.size())].anchor};
        return points;
    }

    // As a share of how far the viewport moves the points.
    static double error_of_sway(const std::vector<Point>& rest, const std::vector<Vec3>& viewport,
                                const std::vector<Vec3>& other) {
        double error = 0;
        double travel = 0;
        for (std::size_t i = 0; i < rest.size(); ++i) {
            error += glm::distance(viewport[i], other[i]);
            travel += glm::distance(viewport[i], rest[i].position);
        }
        return error / travel;
    }

private:
    static GLuint use_program(const std::string& source) {
        const GLuint shader = glCreateShader(GL_VERTEX_SHADER);
        const GLuint program = glCreateProgram();
        const char* text = source.c_str();
        const char* output = "moved";
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glTransformFeedbackVaryings(program, 1, &output, GL_INTERLEAVED_ATTRIBS);
        glLinkProgram(program);
        glUseProgram(program);
        return program;
    }

    static std::vector<Vec3> run_on(std::size_t count) {
        std::vector<Vec3> moved(count);
        const gl::Buffer results;
        gl::upload(GL_TRANSFORM_FEEDBACK_BUFFER, results, std::as_bytes(std::span(moved)));
        glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, results.id());
        glBeginTransformFeedback(GL_POINTS);
        glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(count));
        glEndTransformFeedback();
        glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0,
                           std::ssize(moved) * GLsizeiptr{sizeof(Vec3)}, moved.data());
        EXPECT_EQ(glGetError(), GL_NO_ERROR);
        return moved;
    }
};

TEST_F(Wind, NoStemComesAwayFromItsParentEvenInAGale) {
    for (const char* id : {"paper_black_oak", "paper_weeping_willow", "bamboo"}) {
        const TreePtr tree = built(preset(id), BuildGoal::lighting);
        const Buffer<Stem>& stems = tree->skeleton->stems;
        // Each foot twice: as a point of its own stem, and as a point of its parent.
        std::vector<Point> points;
        for (std::uint32_t i = 0; i < stems.size(); ++i) {
            if (stems[i].parent == kNoStem) continue;
            const Node& foot = tree->skeleton->nodes_of(stems[i])[0];
            points.push_back({foot.position, make_anchor(i, foot.arc / stems[i].span)});
            points.push_back(
                {foot.position,
                 make_anchor(stems[i].parent, stems[i].attachment / stems[stems[i].parent].span)});
        }
        for (const float time : {0.F, 1.3F, 7.7F}) {
            const std::vector<Vec3> moved = swayed(*tree, points, {5, 0, 2}, time);
            float gap = 0;
            float travel = 0;
            for (std::size_t i = 0; i < points.size(); i += 2) {
                gap = std::max(gap, glm::distance(moved[i], moved[i + 1]));
                travel = std::max(travel, glm::distance(moved[i], points[i].position));
            }
            EXPECT_LT(gap, 1e-4F) << id;
            EXPECT_GT(travel, 0.1F) << id;
        }
    }
}

TEST_F(Wind, TheTreeLeansDownwindAndTwigsMoveMoreThanLimbs) {
    const TreePtr tree = built(preset("paper_black_oak"), BuildGoal::lighting);
    std::vector<Point> tips;
    tips.reserve(tree->skeleton->stems.size());
    for (std::uint32_t i = 0; i < tree->skeleton->stems.size(); ++i)
        tips.push_back({tree->skeleton->nodes_of(tree->skeleton->stems[i]).back().position,
                        make_anchor(i, 1)});
    Vec3 drift(0);
    std::array<Vec2, 3> turning{};
    for (int second = 0; second < 30; ++second) {
        const std::vector<Vec3> moved = swayed(*tree, tips, {0, 0, -1}, static_cast<float>(second));
        for (std::size_t i = 0; i < tips.size(); ++i) {
            const Stem& stem = tree->skeleton->stems[i];
            drift += moved[i] - tips[i].position;
            turning[stem.level] += Vec2(glm::distance(moved[i], tips[i].position) / stem.span, 1);
        }
    }
    EXPECT_LT(glm::normalize(drift).z, -0.9F);
    EXPECT_GT(turning[1].x / turning[1].y, turning[0].x / turning[0].y);
    EXPECT_GT(turning[2].x / turning[2].y, turning[1].x / turning[1].y);
}

TEST_F(Wind, TheShaderAgreesWithTheReference) {
    const TreePtr tree = built(sapling(), BuildGoal::lighting);
    const float time = 2.7F;
    const auto reference = [&](Point point, Vec3 wind) {
        if (point.anchor == kFlutters) {
            const Quat rotation =
                flutter(point.position.x, glm::length(wind), kGusts, time * kTempo);
            return Vec3(rotation.x, rotation.y, rotation.z);
        }
        for (Anchor at = point.anchor; anchor_stem(at) != kNoStem;) {
            const Sway& sway = (*tree->sway)[anchor_stem(at)];
            const auto swing = [&](float start) {
                const float phase = start + sway.rate * kTempo * time;
                return wind_swing(phase, kWindGustPace * phase, kGusts);
            };
            const Vec3 push =
                wind_push(wind, sway.flexibility * anchor_fraction(at), swing(sway.phase),
                          swing((1 + kWindCrossLead) * sway.phase));
            const Vec3 arm = point.position - sway.pivot;
            point.position = sway.pivot + wind_rotation(normalize_or(arm, kUp), push) * arm;
            at = sway.parent;
        }
        return point.position;
    };
    std::vector<Point> points{
        {Vec3(0), kFlutters}, {Vec3(0.37F), kFlutters}, {Vec3(0.9F), kFlutters}};
    for (const Placement& leaf : tree->skeleton->leaves)
        points.push_back({leaf.position, leaf.anchor});
    for (const Vec3 wind : {Vec3(3, 0, 1), Vec3(0.1F, -2, 0)}) {
        const std::vector<Vec3> moved = swayed(*tree, points, wind, time);
        for (std::size_t i = 0; i < points.size(); ++i)
            ASSERT_LT(glm::distance(moved[i], reference(points[i], wind)), 1e-3F) << i;
    }
}

TEST_F(Wind, TheManualsShaderIsMadeOfTheViewports) {
    const std::string made = gl::shader_source("wind");
    const Path fresh = Path(TREEWRIGHT_BUILD) / "wind.glsl";
    std::ofstream(fresh) << made;
    EXPECT_TRUE(contents_of(source_path("docs/wind.glsl")) == made)
        << "copy " << fresh << " to docs";
}

TEST_F(Wind, TheManualsShaderReproducesTheViewportFromExportedData) {
    // The tupelo has a fourth level and the grown tree many more, which ride on the third.
    for (const auto& [id, most] :
         {std::pair{"paper_black_oak", 0.02}, {"paper_black_tupelo", 0.1}, {"grown_tree", 0.15}}) {
        const Document document = preset(id, {"TL_WIND=2,0,1", "scene.gusts=1"});
        const TreePtr tree = built(document, BuildGoal::lighting);
        const GltfFile file(document, {.wind = WindForm::data, .texture_size = TextureSize::px256});
        const std::vector<Point> points = leaf_points(file, *tree);
        for (const float time : {0.F, 100.3F}) {
            const double error = error_of_sway(points, swayed(*tree, points, {2, 0, 1}, time),
                                               swayed_from_file(file, time));
            RecordProperty(fmt::format("{}_{}", id, time), fmt::format("{:.3f}", error));
            EXPECT_LT(error, most) << id;
        }
    }
}

TEST_F(Wind, TheCompactFormSurvivesHalfPrecisionAndFollowsTheViewport) {
    for (const char* id : {"paper_black_oak", "black_oak", "scots_pine", "bamboo"}) {
        const TreePtr tree =
            built(preset(id, {"TL_WIND=2,0,1", "scene.gusts=1", "wood.fused=false"}),
                  BuildGoal::lighting);
        std::vector<Point> tips;
        for (std::uint32_t i = 0; i < tree->skeleton->stems.size(); i += 3)
            tips.push_back({tree->skeleton->nodes_of(tree->skeleton->stems[i]).back().position,
                            make_anchor(i, 1)});
        double error = 0;
        for (const float time : {0.F, 1.F, 4.F, 7.F, 11.F})
            error += error_of_sway(tips, swayed(*tree, tips, {2, 0, 1}, time),
                                   swayed_compactly(*tree, tips, 0, time)) /
                     5;
        RecordProperty(id, fmt::format("{:.2f}", error));
        EXPECT_LT(error, 0.7) << id;
        EXPECT_NE(swayed_compactly(*tree, tips, 1, 2), swayed_compactly(*tree, tips, 0, 2));
        EXPECT_EQ(swayed_compactly(*tree, {{Vec3(0), make_anchor(0, 0)}}, 0, 2)[0], Vec3(0));
    }
}

TEST_F(Wind, ExportedBonesStartWhereTheViewportDoes) {
    const Document document = preset("paper_quaking_aspen", {"TL_WIND=1,0,0.5", "scene.gusts=1"});
    const TreePtr tree = built(document, BuildGoal::lighting);
    const GltfFile file(document, {.wind = WindForm::bones, .texture_size = TextureSize::px256});
    const std::vector<Point> points = leaf_points(file, *tree);
    const double error = error_of_sway(points, swayed(*tree, points, {1, 0, 0.5F}, 0),
                                       file.skinned(file.leaves(), 0));
    RecordProperty("error", fmt::format("{:.3f}", error));
    EXPECT_LT(error, 0.15);
}

TEST_F(Wind, WithoutWindTimeChangesNothing) {
    Shot shot = shot_of(sapling({"TL_WIND=0,0,0"}));
    const Image rest = picture(shot);
    shot.composition.time = 3.3F;
    EXPECT_EQ(picture(shot), rest);
}

}  // namespace
}  // namespace tw::test

// The wind's own shader, run on chosen points and read back.
#include "tests/support/studio.h"

namespace tw::test {
namespace {

struct Point {
    Vec3 position;
    Anchor anchor;
};

class Wind : public Studio {
protected:
    static std::vector<Vec3> swayed(const Tree& tree, const std::vector<Point>& points, Vec3 wind,
                                    float time) {
        const std::string source =
            "#version 330 core\n" + gl::shader_source("frame") + gl::shader_source("wind") + R"(
            layout(location = 0) in uvec4 point;
            out vec3 moved;
            void main() {
                vec3 normal = vec3(0, 1, 0);
                moved = uintBitsToFloat(point.xyz);
                sway(moved, normal, point.w, wind, time);
            })";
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

        RenderStats stats;
        Resources resources(stats);
        resources.bind(gl::Unit::colour, tree.sway);
        const Frame frame{.time = time, .wind_tempo = 1000, .wind = wind, .gusts = 1};
        std::vector<Vec3> moved(points.size());
        const std::array<gl::Buffer, 3> buffers;
        const gl::VertexArray array;
        gl::upload(GL_UNIFORM_BUFFER, buffers[0], std::as_bytes(std::span(&frame, 1)));
        glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffers[0].id());
        gl::upload(GL_TRANSFORM_FEEDBACK_BUFFER, buffers[1], std::as_bytes(std::span(moved)));
        glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffers[1].id());
        glBindVertexArray(array.id());
        gl::upload(GL_ARRAY_BUFFER, buffers[2], std::as_bytes(std::span(points)));
        glVertexAttribIPointer(0, 4, GL_UNSIGNED_INT, 0, nullptr);
        glEnableVertexAttribArray(0);
        glBeginTransformFeedback(GL_POINTS);
        glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(points.size()));
        glEndTransformFeedback();
        glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0,
                           std::ssize(moved) * GLsizeiptr{sizeof(Vec3)}, moved.data());
        EXPECT_EQ(glGetError(), GL_NO_ERROR);
        return moved;
    }
};

TEST_F(Wind, NoStemComesAwayFromItsParentEvenInAGale) {
    for (const char* id : {"black_oak", "weeping_willow", "coconut_palm"}) {
        const TreePtr tree = built(preset(id), Parts::lighting);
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
    const TreePtr tree = built(preset("black_oak"), Parts::lighting);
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

TEST_F(Wind, WithoutWindTimeChangesNothing) {
    Shot shot = shot_of(sapling({"TL_WIND=0,0,0"}));
    const Image rest = picture(shot);
    shot.composition.time = 3.3F;
    EXPECT_EQ(picture(shot), rest);
}

}  // namespace
}  // namespace tw::test

// The library in a host's OpenGL context, core and compatibility.
#include "render/gl/handles.h"
#include "tests/treelib/host.h"

namespace tw::test {
namespace {

class Drawing : public Library, public testing::WithParamInterface<bool> {
protected:
    void SetUp() override {
        Library::SetUp();
        tw_set_float(nullptr, TL_LOD_FALLOFF, 2);  // Keeps the tree clear of its first cross-fade.
        tree = tw_create_tree_from_seed(3);
    }
    Image picture(const std::function<bool()>& draw = tw_render_composition) {
        put(tree, Vec3(0), {0.6F, 0, 0.8F});
        Image image = HostContext::frame(draw);
        tw_flush_composition();
        return image;
    }

    std::optional<HostContext> host{GetParam()};
    tw_tree* tree = nullptr;
};

TEST_P(Drawing, ThePartsInAnyOrderMakeTheWholeAndOnlyTheWholeFlushes) {
    const Image whole = picture();
    EXPECT_GT(cover_of(whole), 0.1F);
    EXPECT_GT(mean_of(whole).y, 1.3F * mean_of(whole).z);
    EXPECT_EQ(tw_get_int(tree, TL_FACES), tw_get_int(tree, TL_INDEX_PATH_LENGTH) / 3);
    std::array parts{tw_render_imposters, tw_render_leaves, tw_render_shadows, tw_render_branches};
    for (int order = 0; order < 2; ++order) {
        const auto all = [&] {
            return std::ranges::all_of(parts, [](auto part) { return part(); });
        };
        EXPECT_LT(difference(opaque(picture(all)), opaque(whole)), 0.002F);
        std::ranges::reverse(parts);
    }
    EXPECT_LT(cover_of(picture(tw_render_branches)), 0.3F * cover_of(picture(tw_render_leaves)));
    put(tree);
    HostContext::frame();
    EXPECT_EQ(cover_of(HostContext::frame()), 0);
}

TEST_P(Drawing, TheThreeLeafStrategiesDrawTheSamePicture) {
    tw_set_floats(nullptr, TL_WIND, std::array{3.F, 0.F, 1.F}.data());
    for (const char* form :
         {"leaf.form=camera_facing", "leaf.form=card", "leaf.form=folded_card"}) {
        set(tree, {form});
        tw_rebuild_tree(tree);
        tw_set_int(nullptr, TL_RENDER_STRATEGY, TL_BEST_AVAILABLE);
        const Image best = picture(tw_render_leaves);
        EXPECT_GT(cover_of(best), 0.08F);
        EXPECT_EQ(tw_get_int(nullptr, TL_RENDER_STRATEGY), TL_POINTS_SHADER);
        for (const int strategy : {TL_CPU_TRANSFORM, TL_COLLAPSED_QUADS_SHADER}) {
            tw_set_int(nullptr, TL_RENDER_STRATEGY, strategy);
            EXPECT_LT(difference(picture(tw_render_leaves), best), 0.003F) << form << strategy;
        }
    }
}

TEST_P(Drawing, TheHostsOwnShadersGetTheDocumentedAttributes) {
    tw_set_floats(nullptr, TL_WIND, std::array{0.F, 0.F, 0.F}.data());
    const Image bark = picture(tw_render_branches);
    const Image leaves = picture(tw_render_leaves);
    const std::string version = GetParam() ? "#version 330 core\n" : "#version 330 compatibility\n";
    const std::string inputs = version +
                               (GetParam() ? R"(
        layout(location = 0) in vec4 position;
        layout(location = 3) in vec4 colour;
        layout(location = 8) in vec4 first;
        layout(location = 12) in mat4 to_world;
        uniform mat4 view;
        #define SEEN (view * to_world * position)
    )"
                                           : R"(
        #define colour gl_Color
        #define first gl_MultiTexCoord0
        #define SEEN (gl_ModelViewMatrix * gl_Vertex)
    )") + "uniform mat4 lens; uniform float spread;";
    const std::string paint = version + R"(
        uniform sampler2D map; in vec2 uv; out vec4 result;
        void main() { result = vec4(texture(map, uv).rgb, 1); if (texture(map, uv).a <= 0.5) discard; })";
    const std::vector direct{inputs + R"(out vec2 uv;
        void main() { uv = first.xy; gl_Position = lens * (SEEN + vec4(first.zw * spread, 0, 0)) * colour; })",
                             paint};
    const std::vector from_points{
        inputs + "out vec4 axes; void main() { axes = first; gl_Position = SEEN; }", paint,
        version + R"(
        layout(points) in; layout(triangle_strip, max_vertices = 4) out;
        uniform mat4 lens; in vec4 axes[]; out vec2 uv;
        void main() { for (int i = 0; i < 4; ++i) {
            uv = vec2(i % 2, i / 2);
            vec2 step = axes[0].xy * (2.0 * uv.x - 1.0) + axes[0].zw * (2.0 * uv.y - 1.0);
            gl_Position = lens * (gl_in[0].gl_Position + vec4(step, 0, 0));
            EmitVertex();
        } })"};
    const Camera camera{.target = {0, 3, 0}, .distance = 14, .elevation = 15};
    const auto mismatch = [&](const std::vector<std::string>& stages, bool (*part)(),
                              const Image& ours) {
        const GLuint program = use_program(stages);
        const Mat4 view = camera.view();
        const Mat4 lens = camera.projection(1);
        glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, &view[0].x);
        glUniformMatrix4fv(glGetUniformLocation(program, "lens"), 1, GL_FALSE, &lens[0].x);
        glUniform1f(glGetUniformLocation(program, "spread"), part == tw_render_leaves ? 1 : 0);
        Image theirs = picture(part);
        EXPECT_EQ(gl::integer(GL_CURRENT_PROGRAM), program);
        EXPECT_GT(difference(theirs, ours), 0.002F);  // It is unlit.
        for (std::size_t i = 0; i < ours.cells.size(); ++i)
            theirs.cells[i].alpha ^= ours.cells[i].alpha;
        return cover_of(theirs) / cover_of(ours);
    };
    tw_set_int(nullptr, TL_USE_BARK_SHADERS, 0);
    EXPECT_LT(mismatch(direct, tw_render_branches, bark), 0.02F);
    tw_set_int(nullptr, TL_RENDER_STRATEGY, TL_COLLAPSED_QUADS);
    EXPECT_LT(mismatch(direct, tw_render_leaves, leaves), 0.05F);
    tw_set_int(nullptr, TL_RENDER_STRATEGY, TL_POINTS);
    EXPECT_LT(mismatch(from_points, tw_render_leaves, leaves), 0.05F);
}

TEST_P(Drawing, AStylisedCrownCanGoThroughTheHostsOwnShaders) {
    set(tree, {"style.foliage=blobs"});
    tw_rebuild_tree(tree);
    use_program(
        {"#version 330 core\nlayout(location = 0) in vec4 position;\n"
         "void main() { gl_Position = vec4(position.xy / 10, 0, 1); }",
         "#version 330 core\nout vec4 result;\nvoid main() { result = vec4(1); }"});
    tw_set_int(nullptr, TL_RENDER_STRATEGY, TL_COLLAPSED_QUADS);
    EXPECT_GT(cover_of(picture(tw_render_leaves)), 0.001F);
    tw_set_int(nullptr, TL_RENDER_STRATEGY, TL_POINTS);
    EXPECT_EQ(cover_of(picture(tw_render_leaves)), 0);
}

// The clock, and the free memory that ATI_meminfo and NVX_gpu_memory_info report, are no state.
bool is_gauge(int name) {
    return name == GL_TIMESTAMP || (name >= 0x87FB && name <= 0x87FD) ||
           (name >= 0x9047 && name <= 0x904B);
}

// All that OpenGL 3.3 tells of, by trying every name in the ranges where its state is numbered.
std::map<int, std::array<GLdouble, 16>> whole_state() {
    std::map<int, std::array<GLdouble, 16>> state;
    const GLint active = gl::integer(GL_ACTIVE_TEXTURE);
    for (const auto& [first, last] :
         {std::pair{0x0B00, 0x0E00}, {0x2A00, 0x2A40}, {0x8000, 0x9130}}) {
        for (int name = first; name < last; ++name) {
            std::array<GLdouble, 1024> values{};
            glGetDoublev(name, values.data());
            if (glGetError() == GL_NO_ERROR && !is_gauge(name))
                std::copy_n(values.begin(), 16, state[name].begin());
        }
    }
    for (int unit = 0; unit < 12; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        for (int i = 0; const GLenum name :
                        {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_3D, GL_TEXTURE_BINDING_CUBE_MAP,
                         GL_TEXTURE_BINDING_BUFFER, GL_SAMPLER_BINDING})
            glGetDoublev(name, &state[-unit].at(i++));
    }
    glActiveTexture(active);
    glGetDoublei_v(GL_BLEND_EQUATION_RGB, 1, state[-100].data());
    glGetDoublei_v(GL_VIEWPORT, 1, state[-101].data());
    return state;
}

TEST_P(Drawing, TheHostsStateNeitherChangesNorMatters) {
    tw_set_int(tree, TL_SHADOW, TW_CAST_SHADOW);
    const auto draw = [&] {
        const auto before = whole_state();
        put(tw_create_tree_from_seed(4), {3, 0, -120});
        put(tw_create_tree_from_seed(4), {3, 0, -2});
        const bool drawn = tw_render_composition();
        EXPECT_EQ(glGetError(), GL_NO_ERROR);
        for (const auto& [name, values] : whole_state())
            EXPECT_EQ(values, before.at(name)) << std::hex << name;
        glPixelStorei(GL_PACK_ROW_LENGTH, 0);
        return drawn;
    };
    const Image plain = picture(draw);
    tw_release_context();
    GLuint sampler = 0;
    const gl::Buffer buffer;
    glGenSamplers(1, &sampler);
    glBindSampler(0, sampler);
    glActiveTexture(GL_TEXTURE5);
    gl::upload(GL_PIXEL_UNPACK_BUFFER, buffer, std::array<std::byte, 512>{});
    glBindBufferRange(GL_UNIFORM_BUFFER, 0, buffer.id(), 256, 64);
    for (const GLenum name : {GL_UNPACK_ROW_LENGTH, GL_PACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS})
        glPixelStorei(name, 7);
    for (const GLenum on : {GL_BLEND, GL_CULL_FACE, GL_PRIMITIVE_RESTART, GL_FRAMEBUFFER_SRGB})
        glEnable(on);
    glBlendEquation(GL_FUNC_SUBTRACT);
    glFrontFace(GL_CW);
    glDepthRange(0, 0.5);
    glBlendEquationiARB(1, GL_MAX);
    glViewportIndexedf(1, 1, 2, 3, 4);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    EXPECT_LT(difference(picture(draw), plain), 0.002F);
}

TEST_P(Drawing, ItKeepsToTheViewportTheScissorAndTheDepth) {
    const float whole = cover_of(picture());
    glViewport(80, 80, 80, 80);
    const Image corner = picture();
    EXPECT_NEAR(cover_of(corner), whole / 4, whole / 20);
    EXPECT_EQ(corner.at(40, 45).alpha, 0);
    const auto scissored = [] {
        glEnable(GL_SCISSOR_TEST);
        glScissor(0, 0, 80, 160);
        const bool drawn = tw_render_composition();
        glDisable(GL_SCISSOR_TEST);
        return drawn;
    };
    EXPECT_EQ(cover_of(picture(scissored)), 0);
    glClearDepth(0.1);
    EXPECT_EQ(cover_of(picture()), 0);
}

TEST_P(Drawing, SettingsThatNeedNoRebuildShowAtOnce) {
    Image last = picture();
    const auto changes = [&](tw_tree* owner, int attribute, float value) {
        EXPECT_TRUE(tw_set_float(owner, attribute, value)) << tw_error();
        const Image before = std::exchange(last, picture());
        return difference(opaque(before), opaque(last)) > 0.001F;
    };
    EXPECT_FALSE(changes(tree, TL_AGE, 14));
    EXPECT_TRUE(changes(tree, TL_SHADOW_CONE_STEEPNESS, 1));
    EXPECT_TRUE(changes(tree, TL_SHADOW, TL_NO_SHADOW));
    EXPECT_TRUE(changes(tree, TL_LEAF_SIZE, 0.6F));
    EXPECT_TRUE(changes(tree, TL_ROTATE_LEAVES, 0));
    EXPECT_TRUE(changes(nullptr, TL_SNOW_DENSITY, 1));
    EXPECT_TRUE(changes(tree, TL_LOD_FALLOFF, 0.4F));
    set(nullptr, {"render.view=wireframe"});
    EXPECT_GT(difference(picture(), last), 0.001F);
    EXPECT_TRUE(changes(nullptr, TL_MAX_VIEWING_DISTANCE, 5));
}

TEST_P(Drawing, AFarTreeIsAnImposterAndNothingElse) {
    const float near = cover_of(picture());
    tw_set_float(nullptr, TL_IMPOSTER_RANGE, 5);
    EXPECT_NEAR(cover_of(picture(tw_render_imposters)), near, 0.25F * near);
    const Image blank = HostContext::frame();
    for (const auto part : {tw_render_branches, tw_render_leaves, tw_render_shadows})
        EXPECT_TRUE(picture(part) == blank);
    EXPECT_GT(tw_get_int(tree, TL_FACES), tw_get_int(tree, TL_INDEX_PATH_LENGTH) / 3);
}

TEST_P(Drawing, TexturesComeByNameOrByHandle) {
    TreeLib::setAttributecv(tree, TL_BARK_TEXTURE, picture_file("red.png", {220, 0, 0}));
    EXPECT_STREQ(tw_get_string(tree, TL_BARK_TEXTURE), "red.png");
    EXPECT_EQ(tw_get_int(tree, TL_BARK_TEXTURE), 0);
    const Vec3 bark = mean_of(picture(tw_render_branches));
    EXPECT_GT(bark.x, 2 * bark.y);
    EXPECT_TRUE(glIsTexture(tw_get_int(tree, TL_BARK_TEXTURE)));

    const int blue = preloadTexture(picture_file("blue.png", {0, 0, 220}), true);
    tw_set_int(tree, TL_LEAF_TEXTURE, blue);
    tw_set_int(tree, TL_BARK_BUMP_MAP, preloadNormalMap(picture_file("grey.png", {99, 99, 99})));
    const Vec3 leaves = mean_of(picture(tw_render_leaves));
    EXPECT_GT(leaves.z, 2 * leaves.y);
    EXPECT_EQ(tw_get_int(tree, TL_LEAF_TEXTURE), blue);
    EXPECT_TRUE(preloadGlobalTextures());
    EXPECT_TRUE(glIsTexture(tw_get_int(nullptr, TL_LEAF_TEXTURE)));

    EXPECT_EQ(preloadTexture("missing.png", false), 0);
    tw_set_string(tree, TL_BARK_TEXTURE, "missing.png");
    EXPECT_GT(cover_of(picture([] { return !tw_render_composition(); })), 0.1F);
    EXPECT_THAT(tw_error(), HasSubstr("missing.png"));
    tw_set_string(tree, TL_BARK_TEXTURE, picture_file("missing.png", {220, 0, 0}));
    EXPECT_GT(mean_of(picture(tw_render_branches)).x, 2 * bark.y);
    tw_set_int(tree, TL_LEAF_TEXTURE, 9999);
    picture([] { return !tw_render_composition(); });
    EXPECT_THAT(tw_error(), HasSubstr("TL_LEAF_TEXTURE: 9999 is not a 2D texture"));
}

TEST_P(Drawing, TheCallbackSeesEachPassOnceAndCanCastAShadow) {
    tw_set_int(tree, TL_SHADOW, TW_CAST_SHADOW);
    const float sunlit = brightness(picture());
    std::vector<int> kinds;
    tw_set_pass_callback(
        [](const tw_pass* pass, void* seen) {
            static_cast<std::vector<int>*>(seen)->push_back(pass->kind);
            EXPECT_EQ(glIsTexture(pass->sun_shadow_map) != 0, pass->kind == TW_LIT_PASS);
            EXPECT_FALSE(tw_render_leaves());
            const float roof = 0;
            if (pass->kind == TW_SHADOW_PASS) glClearBufferfv(GL_DEPTH, 0, &roof);
        },
        &kinds);
    EXPECT_LT(brightness(picture([] { return tw_render_branches() && tw_render_leaves(); })),
              0.8F * sunlit);
    EXPECT_THAT(kinds, ElementsAre(TW_SHADOW_PASS, TW_LIT_PASS));
}

TEST_P(Drawing, PassesSayWhichLightTheyAreForAndEachLightHasItsOwnSwitch) {
    const auto lights_with = [&](const std::map<std::string, std::string>& settings) {
        for (const auto& [name, value] : settings)
            EXPECT_TRUE(tw_set_parameter(nullptr, name.c_str(), value.c_str())) << tw_error();
        std::set<int> lights;
        tw_set_pass_callback(
            [](const tw_pass* pass, void* seen) {
                if (pass->kind == TW_SHADOW_PASS)
                    static_cast<std::set<int>*>(seen)->insert(pass->light);
            },
            &lights);
        picture();
        tw_set_pass_callback(nullptr, nullptr);
        return lights;
    };
    tw_set_int(tree, TL_SHADOW, TW_CAST_SHADOW);
    EXPECT_THAT(lights_with({{"scene.lamps.0.kind", "point"}, {"scene.lamps.1.kind", "spot"}}),
                ElementsAre(0, 1, 2));
    EXPECT_THAT(
        lights_with({{"scene.sun_casts_shadow", "off"}, {"scene.lamps.0.casts_shadow", "off"}}),
        ElementsAre(2));
    tw_set_int(tree, TL_SHADOW, TL_NO_SHADOW);
    EXPECT_THAT(lights_with({}), ElementsAre());
}

TEST_P(Drawing, ATreeOutlivesItsContextAndAPutTreeMayBeDiscarded) {
    const Image first = picture();
    for (int again = 0; again < 3; ++again) {
        host.emplace(GetParam());
        std::array<GLuint, 30> mine{};
        glGenTextures(mine.size(), mine.data());
        for (const GLuint texture : mine) glBindTexture(GL_TEXTURE_2D, texture);
        EXPECT_TRUE(picture() == first);
        EXPECT_TRUE(std::ranges::all_of(mine, glIsTexture));
    }
    EXPECT_EQ(cover_of(picture([&] { return tw_discard_tree(tree) && tw_render_composition(); })),
              0);
}

INSTANTIATE_TEST_SUITE_P(Contexts, Drawing, testing::Bool(),
                         [](const auto& named) { return named.param ? "core" : "compatibility"; });

TEST_F(Library, ALegacyProgramsLightAndFogApplyAndACoreOneNeedsACamera) {
    tw_tree* tree = tw_create_tree_from_seed(3);
    const auto lit_from = [&](float z) {
        glLightfv(GL_LIGHT0, GL_POSITION, std::array{0.F, 0.5F, z, 0.F}.data());
        put(tree);
        return mean_of(HostContext::frame(tw_render_branches));
    };
    {
        const HostContext legacy(false);
        glEnable(GL_LIGHT0);
        EXPECT_GT(lit_from(1).x, 1.3F * lit_from(-1).x);
        glEnable(GL_FOG);
        glFogfv(GL_FOG_COLOR, std::array{0.F, 0.F, 1.F, 1.F}.data());
        EXPECT_GT(lit_from(1).z, 0.99F);
    }
    const HostContext core(true);
    tw_set_camera(nullptr, nullptr);
    EXPECT_FALSE(tw_render_composition());
    EXPECT_THAT(tw_error(), HasSubstr("tw_set_camera"));
}

}  // namespace
}  // namespace tw::test

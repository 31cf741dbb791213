#include "core/structure/lsystem/turtle.h"

#include "core/base/limits.h"
#include "core/base/trig.h"
#include "core/document/grammar/advice.h"

namespace tw::lsystem {
namespace {

// The frame's x, y and z are the book's left, up and heading.
struct Turtle {
    Vec3 position{0};
    Quat frame = glm::quat_cast(glm::mat3(Vec3(-1, 0, 0), Vec3(0, 0, 1), kUp));
    std::uint32_t joint = kNoJoint;   // Where it stands, unless it has moved without drawing.
    std::uint32_t holder = kNoJoint;  // The last joint that it drew.
    bool continues = true;
    float width = -1;  // Negative until the grammar sets one.
    float narrowing = 1;
    float stride = 1;  // Multiplies the length of each step.
};

class Walker {
public:
    explicit Walker(const LSystem& system) : system_(system) {}

    Result<JointGraph> walk(const Word& word) {
        // Reserved pages cost nothing until they are written.
        graph_.joints.reserve(word.modules.size());
        for (std::size_t index = 0; index < word.modules.size(); ++index) {
            const Module& module = word.modules[index];
            if (module.symbol == '%') index = word.end_of_branch(index) - 1;
            obey(module, word.arguments_of(module));
        }
        if (is_lost_) return too_far("shorter steps or fewer iterations");
        if (!graph_.joints.empty()) thicken();
        graph_.flare = system_.flare;
        return std::move(graph_);
    }

private:
    void obey(const Module& module, std::span<const float> arguments) {
        const auto argument = [&](float usual) { return arguments.empty() ? usual : arguments[0]; };
        const auto angle = [&] { return std::remainder(argument(system_.angle), 720.F) * kDegree; };
        Quat& frame = turtle_.frame;
        if (!system_.letter_commands &&
            (module.symbol == 'D' || module.symbol == 'L' || module.symbol == 'R'))
            return;
        switch (command_of(module.symbol)) {
            case 'F':
            case 'D': advance(module.key, argument(system_.step) * turtle_.stride, true); break;
            case 'f': advance(module.key, argument(system_.step) * turtle_.stride, false); break;
            case '+': frame *= rotation_y(angle()); break;
            case '-': frame *= rotation_y(-angle()); break;
            case '&': frame *= rotation_x(angle()); break;
            case '^': frame *= rotation_x(-angle()); break;
            case '/':
            case 'R': frame *= rotation_z(angle()); break;
            case '\\':
            case 'L': frame *= rotation_z(-angle()); break;
            case '|': frame *= Quat(0, 0, 1, 0); break;
            case '$': level_out(); break;
            case '!': arguments.empty() ? narrow() : set_width(arguments[0]); break;
            case '@':
                turtle_.stride = std::clamp(turtle_.stride * argument(1), 0.F, kMostReach);
                break;
            case '~': add_leaf(module.key, argument(1)); break;
            case '[':
                stack_.push_back(turtle_);
                turtle_.continues = false;
                break;
            case ']':
                turtle_ = stack_.back();
                stack_.pop_back();
                break;
            default: break;
        }
    }

    void narrow() { turtle_.narrowing *= system_.width_decay; }

    void set_width(float width) {
        turtle_.width = std::clamp(width * system_.scale * system_.width_scale, 0.F, kMostReach);
        turtle_.narrowing = 1;
    }

    void level_out() {
        const Vec3 heading = axis_z(turtle_.frame);
        const Vec3 left = glm::cross(kUp, heading);
        if (glm::dot(left, left) > 1e-8F)
            turtle_.frame = glm::quat_cast(glm::mat3(
                glm::normalize(left), glm::cross(heading, glm::normalize(left)), heading));
    }

    void advance(Key key, float length, bool draws) {
        turtle_.frame = glm::normalize(turtle_.frame);
        const Vec3 heading = axis_z(turtle_.frame);
        const Vec3 end = turtle_.position + heading * std::clamp(length * system_.scale,
                                                                 -2 * kMostReach, 2 * kMostReach);
        is_lost_ |= glm::length(end) > kMostReach;
        // A step too short for a float to tell from none would give a ring no direction.
        if (is_lost_ || glm::distance(end, turtle_.position) <= 1e-6F * (glm::length(end) + 1e-3F))
            return;
        if (draws && turtle_.joint == kNoJoint) turtle_.joint = add_joint(key);
        turtle_.position = end;
        turtle_.joint = draws ? turtle_.holder = add_joint(key) : kNoJoint;
        turtle_.continues = true;
        // The book's tropism: a turn of e |H x T| towards T after each segment.
        const Vec3 torque = glm::cross(heading, system_.tropism);
        if (const float strength = glm::length(torque);
            draws && system_.elasticity != 0 && strength > 1e-6F)
            turtle_.frame =
                rotation_about(torque / strength, system_.elasticity * strength) * turtle_.frame;
    }

    // Until thicken() runs, a negative radius is the share of the pipe model's that is wanted.
    std::uint32_t add_joint(Key key) {
        const float radius =
            std::max(turtle_.narrowing, 1e-6F) * (turtle_.width < 0 ? -1 : turtle_.width / 2);
        graph_.joints.push_back({key, turtle_.position, radius, turtle_.joint, turtle_.continues});
        return graph_.joints.size() - 1;
    }

    void add_leaf(Key key, float size) {
        if (size <= 0) return;
        const Placement leaf{
            turtle_.position, std::min(size * system_.leaf_size * system_.scale, kMostReach),
            pack(glm::normalize(turtle_.frame)), 0, static_cast<std::uint32_t>(key)};
        graph_.leaves.push_back({leaf, turtle_.holder == kNoJoint ? 0 : turtle_.holder});
    }

    // The pipe model, with the length of wood that a piece carries standing for its leaves. That
    // tapers an unbranched stem too.
    void thicken() {
        std::vector<Joint>& joints = graph_.joints;
        std::vector<double> carried(joints.size());
        double most = 0;
        Box box;
        for (std::size_t index = joints.size(); index-- > 0;) {
            const Joint& joint = joints[index];
            box.add(joint.position);
            if (joint.parent == kNoJoint) continue;
            const double own = glm::distance(joint.position, joints[joint.parent].position);
            carried[joint.parent] += carried[index] + own;
            most = std::max(most, carried[index] += own / 4);
        }
        const float thickest =
            system_.thickness * std::max({box.size().x, box.size().y, box.size().z});
        for (std::size_t index = 0; index < joints.size(); ++index) {
            float& radius = joints[index].radius;
            if (radius < 0)
                radius *= -thickest * std::pow(static_cast<float>(carried[index] / most),
                                               1 / system_.pipe_exponent);
            radius = std::max(radius, 1e-4F * thickest);
        }
    }

    const LSystem& system_;
    Turtle turtle_;
    std::vector<Turtle> stack_;
    JointGraph graph_;
    bool is_lost_ = false;
};

}  // namespace

Result<JointGraph> walk(const Word& word, const LSystem& system) {
    return Walker(system).walk(word);
}

Result<> generate(const LSystem& system, int seed, Skeleton& out, Warnings& warnings) {
    const Result<Derivation> derivation = derive_word(system, seed);
    if (!derivation) return derivation.error();
    const Result<JointGraph> graph = walk(derivation->word, system);
    if (!graph) return graph.error();
    advise_on_grammar(system, *derivation, warnings);
    if (graph->joints.empty()) {
        const std::string why = warnings.empty() ? "" : ". " + sentence(warnings.front());
        return fail(
            "the grammar draws too little to be a tree: its word needs an F or a D of some "
            "length{}",
            why);
    }
    out.leaf_width = system.leaf_width;
    out.leaf_offset = 0;
    if (Result<> flattened = flatten(*graph, out); !flattened) return flattened;
    advise_on_sizes(system, derivation->word, out.scale, warnings);
    return {};
}

}  // namespace tw::lsystem

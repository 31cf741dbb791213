// Reads and writes attributes, and parameters by name.
#include <atomic>
#include <climits>

#include "app/treelib/attributes.h"
#include "app/treelib/drawing.h"
#include "app/treelib/state.h"
#include "core/base/params/values.h"
#include "core/document/table/table.h"

namespace tw::lib {
namespace {

static_assert(TW_CAST_SHADOW == static_cast<int>(Shadow::cast));
static_assert(TL_POINTY_CAP == static_cast<int>(BottomCap::pointed));

// A double holds every int and every float.
using Reading = std::variant<double, const float*, const int*, const char*>;

void check_domain(std::string_view name, Domain domain, const tw_tree* tree) {
    if (domain == Domain::tree && tree == nullptr) refuse("{} needs a tree", name);
    if (domain == Domain::global && tree != nullptr)
        refuse("{} is global: pass NULL for the tree", name);
}

const Attribute& attribute_for(const tw_tree* tree, int id, unsigned type) {
    const auto found = std::ranges::find(all_attributes(), id, &Attribute::id);
    if (found == all_attributes().end()) refuse("there is no attribute {}", id);
    check_domain(found->name, found->domain, tree);
    if ((found->types & type) != 0) return *found;
    constexpr std::array kNames{"a float", "an int", "floats", "ints", "a string"};
    refuse("{} is {}, not {}", found->name, kNames.at(std::countr_zero(found->types)),
           kNames.at(std::countr_zero(type)));
}

Configuration configuration_of(tw_tree* tree) {
    return tree == nullptr ? *global_configuration() : plant_of(tree)->configuration();
}

void change(tw_tree* tree, bool at_once, const std::function<void(Configuration&)>& apply) {
    tree == nullptr ? change_global(apply) : plant_of(tree)->change(apply, at_once);
}

// Which of a configuration's textures it is, if any.
std::optional<std::size_t> texture_slot(std::string_view name) {
    for (std::size_t slot = 0; slot < kTextureKeys.size(); ++slot) {
        if (name == param_at(kTextureKeys[slot]).alias) return slot;
    }
    return std::nullopt;
}

Reading read_built(Plant& plant, int id) {
    // Another thread may rebuild the tree meanwhile.
    const std::shared_ptr<const Shape> held = plant.shape();
    const Shape& shape = *held;
    const auto count = [](std::size_t size) { return static_cast<double>(size); };
    // A bare tree has an empty path, which is not a failure.
    static constexpr float kNoLeaves = 0;
    std::size_t nodes = 0;
    switch (id) {
        case TL_FACES: return count(plant.faces_drawn());
        case TL_LEAVES: return count(shape.leaves.size());
        case TL_BOX_LOWER_CORNER: return &shape.box.lower.x;
        case TL_BOX_UPPER_CORNER: return &shape.box.upper.x;
        case TL_CENTER: return &shape.centre.x;
        case TL_RADIUS: return shape.radius;
        case TL_VERTEX_PATH: return reinterpret_cast<const float*>(plant.bark()->vertices.data());
        case TL_VERTEX_PATH_LENGTH: return count(plant.bark()->vertices.size());
        case TL_INDEX_PATH: return plant.bark()->indices.data();
        case TL_INDEX_PATH_LENGTH: return count(plant.bark()->indices.size());
        case TL_LEAF_PATH: return shape.leaves.empty() ? &kNoLeaves : &shape.leaves[0].x;
        default:
            for (const Stem& stem : shape.tree->skeleton->stems) nodes += stem.node_count;
            return count(nodes);
    }
}

Reading read_setting(tw_tree* tree, const Attribute& attribute, bool as_text) {
    const Configuration configuration = configuration_of(tree);
    if (attribute.id == TL_SCALE) return configuration.scale;
    if (attribute.id == TL_RENDER_STRATEGY) return static_cast<double>(configuration.strategy);
    if (attribute.id == TL_USE_BARK_SHADERS) return configuration.bark_shaders ? 1. : 0.;
    if (const std::optional<std::size_t> slot = texture_slot(attribute.name)) {
        thread_local std::array<std::string, 3> names;
        const TextureChoice& choice = configuration.textures[*slot];
        if (as_text) return (names[*slot] = choice.name).c_str();
        if (choice.own) return static_cast<double>(choice.own->handle);
        return static_cast<double>(
            (tree == nullptr ? preloaded_handles() : plant_of(tree)->handles())[*slot]);
    }
    const Value value = param_at(attribute.name).get(configuration.document);
    thread_local Vec3 vector;
    if (const Vec3* own = std::get_if<Vec3>(&value)) return &(vector = *own).x;
    if (const bool* flag = std::get_if<bool>(&value)) return *flag ? 1. : 0.;
    if (const int* whole = std::get_if<int>(&value)) return static_cast<double>(*whole);
    return std::get<float>(value);
}

Reading read_attribute(tw_tree* tree, int id, unsigned type) {
    const Attribute& attribute = attribute_for(tree, id, type);
    if (id == TL_ERROR) return tw_error();
    if (id == TL_VERSION && type == access::kString) return TREEWRIGHT_VERSION;
    if (id == TL_VERSION) return static_cast<double>(TREEWRIGHT_VERSION_NUMBER);
    if (id == TL_EXPORTED_FLOATS_PER_VERTEX)
        return static_cast<double>(sizeof(PlainVertex)) / sizeof(float);
    return attribute.effect == Effect::read_only
               ? read_built(*plant_of(tree), id)
               : read_setting(tree, attribute, type == access::kString);
}

int whole_number(const Attribute& attribute, const std::string& text, double most) {
    return std::get<int>(or_refuse(parse_value(
        {.key = std::string(attribute.name), .type = Type::integer, .range = {0, most}}, text)));
}

unsigned next_serial() {
    static std::atomic<unsigned> count = 0;
    return ++count;
}

void set_texture_file(tw_tree* tree, std::size_t slot, const std::string& name) {
    const std::string path = texture_path(name).string();
    const unsigned serial = next_serial();
    change(tree, true, [&](Configuration& configuration) {
        configuration.textures[slot].name = name;
        configuration.textures[slot].serial = serial;
        use_texture(configuration.document, slot, path);
    });
}

// 0 goes back to the file.
void set_texture_handle(tw_tree* tree, std::size_t slot, int handle) {
    std::shared_ptr<HostTexture> own;
    if (handle != 0) {
        own = std::make_shared<HostTexture>();
        own->handle = handle;
        own->stand_in_name = fmt::format("<texture {}>", next_serial());
    }
    change(tree, true,
           [&](Configuration& configuration) { configuration.textures[slot].own = own; });
}

void set_parameter(tw_tree* tree, const Param& param, const std::string& text, bool at_once) {
    const Value value = or_refuse(parse_value(param, text));
    change(tree, at_once, [&](Configuration& target) {
        Document document = target.document;
        param.set(document, value);
        or_refuse(check_is_read(param, document));
        or_refuse(document_table().check(document));
        target.document = std::move(document);
    });
}

// Every value goes by way of text, so that it meets the same checks as in a file.
void write_attribute(tw_tree* tree, int id, unsigned type, const std::string& text) {
    const Attribute& attribute = attribute_for(tree, id, type);
    if (attribute.effect == Effect::read_only) refuse("{} can only be read", attribute.name);
    if (const std::optional<std::size_t> slot = texture_slot(attribute.name)) {
        type == access::kString
            ? set_texture_file(tree, *slot, text)
            : set_texture_handle(tree, *slot, whole_number(attribute, text, INT_MAX));
    } else if (id == TL_SCALE) {
        const Value scale = or_refuse(parse_value(param_at("TL_SCALE"), text));
        change_global([&](Configuration& global) { global.scale = std::get<float>(scale); });
    } else if (id == TL_RENDER_STRATEGY) {
        const int strategy = whole_number(attribute, text, TL_POINTS_SHADER);
        change_global([&](Configuration& global) { global.strategy = strategy; });
    } else if (id == TL_USE_BARK_SHADERS) {
        const bool used = whole_number(attribute, text, 1) == 1;
        change_global([&](Configuration& global) { global.bark_shaders = used; });
    } else {
        set_parameter(tree, param_at(attribute.name), text, attribute.effect == Effect::at_once);
    }
}

// The rules of its attribute if it has one, and otherwise those that its stages suggest.
Attribute rules_of(const Param& param) {
    const auto found = std::ranges::find(all_attributes(), param.alias, &Attribute::name);
    // TL_SCALE is the scene's, and growth.scale one tree's.
    if (found != all_attributes().end() && found->id != TL_SCALE) return *found;
    const bool is_picture = (param.stages & (stage::kTree | stage::kChain)) == 0;
    return {0, param.key, param.scope == Scope::scene ? Domain::global : Domain::both,
            is_picture ? Effect::at_once : Effect::on_rebuild};
}

const char* text_of(tw_tree* tree, const Param& param) {
    thread_local std::string text;
    text = format_value(param, param.get(configuration_of(tree).document));
    return text.c_str();
}

Param parameter_for(tw_tree* tree, const char* name) {
    if (std::string_view(required(name, "the name")) == "TL_SCALE")
        refuse("TL_SCALE is the scene's, and is set as an attribute. One tree's is growth.scale");
    Param param = or_refuse(document_table().find(name, configuration_of(tree).document));
    check_domain(param.key, rules_of(param).domain, tree);
    return param;
}

}  // namespace
}  // namespace tw::lib

using namespace tw;
using namespace tw::lib;

float tw_get_float(tw_tree* tree, int attribute) {
    return guarded([&] {
        return static_cast<float>(
            std::get<double>(read_attribute(tree, attribute, access::kFloat)));
    });
}

int tw_get_int(tw_tree* tree, int attribute) {
    return guarded([&] {
        return static_cast<int>(std::get<double>(read_attribute(tree, attribute, access::kInt)));
    });
}

const float* tw_get_floats(tw_tree* tree, int attribute) {
    return guarded(
        [&] { return std::get<const float*>(read_attribute(tree, attribute, access::kFloats)); });
}

const int* tw_get_ints(tw_tree* tree, int attribute) {
    return guarded(
        [&] { return std::get<const int*>(read_attribute(tree, attribute, access::kInts)); });
}

const char* tw_get_string(tw_tree* tree, int attribute) {
    return guarded(
        [&] { return std::get<const char*>(read_attribute(tree, attribute, access::kString)); });
}

bool tw_set_float(tw_tree* tree, int attribute, float value) {
    return guarded(
        [&] { write_attribute(tree, attribute, access::kFloat, fmt::format("{}", value)); });
}

bool tw_set_int(tw_tree* tree, int attribute, int value) {
    return guarded([&] { write_attribute(tree, attribute, access::kInt, std::to_string(value)); });
}

bool tw_set_floats(tw_tree* tree, int attribute, const float* value) {
    return guarded([&] {
        required(value, "the value");
        write_attribute(tree, attribute, access::kFloats,
                        fmt::format("{},{},{}", value[0], value[1], value[2]));
    });
}

bool tw_set_string(tw_tree* tree, int attribute, const char* value) {
    return guarded(
        [&] { write_attribute(tree, attribute, access::kString, required(value, "the value")); });
}

const char* tw_get_parameter(tw_tree* tree, const char* name) {
    return guarded([&] { return text_of(tree, parameter_for(tree, name)); });
}

bool tw_set_parameter(tw_tree* tree, const char* name, const char* value) {
    return guarded([&] {
        const Param param = parameter_for(tree, name);
        const std::string text = required(value, "the value");
        if (const std::optional<std::size_t> slot = texture_slot(param.alias)) {
            set_texture_file(tree, *slot, text);
        } else {
            set_parameter(tree, param,
                          param.type == Type::file ? texture_path(text).string() : text,
                          rules_of(param).effect == Effect::at_once);
        }
    });
}

const char* tw_parameter_name(int index) {
    return guarded([&] {
        return index >= 0 && index < std::ssize(all_params()) ? all_params()[index].key.c_str()
                                                              : nullptr;
    });
}

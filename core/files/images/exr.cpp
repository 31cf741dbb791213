// Reads OpenEXR files, through OpenEXR.
#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>

#include "core/files/images/decoders.h"

namespace tw {
namespace {

class ExrBytes : public Imf::IStream {
public:
    explicit ExrBytes(std::string_view bytes) : IStream(""), bytes_(bytes) {}

    bool read(char* out, int count) override {
        if (count < 0 || place_ > bytes_.size() || std::cmp_less(bytes_.size() - place_, count))
            throw Iex::InputExc("It is cut short.");
        place_ += bytes_.copy(out, count, place_);
        return place_ < bytes_.size();
    }
    std::uint64_t tellg() override { return place_; }
    void seekg(std::uint64_t place) override { place_ = place; }

private:
    std::string_view bytes_;
    std::uint64_t place_ = 0;
};

// The library allocates by the header's size as it opens a file.
Imath::Box2i window_of_exr(std::string_view bytes) {
    ExrBytes stream(bytes);
    std::array<int, 2> mark_and_version{};
    stream.read(reinterpret_cast<char*>(mark_and_version.data()), sizeof mark_and_version);
    Imf::Header header;
    header.readFrom(stream, mark_and_version[1]);
    return header.dataWindow();
}

// Red, green, blue and alpha, of the unnamed layer or else the first. Or one channel of grey.
std::vector<std::string> channels_to_read(const Imf::ChannelList& channels) {
    std::set<std::string> layers;
    channels.layers(layers);
    layers.insert("");
    for (const std::string& layer : layers) {
        const std::string prefix = layer.empty() ? "" : layer + '.';
        if (channels.findChannel(prefix + 'G') != nullptr)
            return {prefix + 'R', prefix + 'G', prefix + 'B', prefix + 'A'};
    }
    return {channels.findChannel("Y") != nullptr ? "Y" : channels.begin().name()};
}

Result<Grid<Vec4>> read_exr(std::string_view bytes) {
    const Imath::Box2i window = window_of_exr(bytes);
    const glm::i64vec2 size = glm::i64vec2(window.max.x, window.max.y) -
                              glm::i64vec2(window.min.x, window.min.y) + std::int64_t{1};
    if (Result<> fits = check_image_size(size.x, size.y); !fits) return fits.error();
    ExrBytes stream(bytes);
    Imf::InputFile file(stream);
    const Imf::ChannelList& channels = file.header().channels();
    if (channels.begin() == channels.end() || channels.findChannel("RY") != nullptr)
        return fail("it has neither RGB channels nor a grey one");
    const std::vector<std::string> names = channels_to_read(channels);
    Grid<Vec4> image(static_cast<int>(size.x), static_cast<int>(size.y), Vec4(1));
    Imf::FrameBuffer frame;
    for (int index = 0; const std::string& name : names) {
        frame.insert(name,
                     Imf::Slice::Make(Imf::FLOAT, &image.cells[0][index], window, sizeof(Vec4),
                                      sizeof(Vec4) * image.width, 1, 1, index == 3 ? 1 : 0));
        ++index;
    }
    file.setFrameBuffer(frame);
    file.readPixels(window.min.y, window.max.y);
    // A sun may overflow half precision.
    constexpr float kLargestHalf = 65504;
    for (Vec4& value : image.cells) {
        for (int i = 0; i < 4; ++i)
            value[i] = value[i] > 0 ? (std::isinf(value[i]) ? kLargestHalf : value[i]) : 0;
        const Vec3 light = names.size() == 1 ? Vec3(value.x) : Vec3(value);
        constexpr float kLeastAlpha = 1e-3F;
        value = Vec4(value.w > kLeastAlpha ? light / value.w : light, value.w);
    }
    return image;
}

}  // namespace

Result<Grid<Vec4>> decode_exr(std::string_view bytes) {
    try {
        return read_exr(bytes);
    } catch (const std::exception& exception) {
        return fail("the image is damaged or cut short ({:.200})", exception.what());
    }
}

}  // namespace tw

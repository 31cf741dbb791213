#include "core/base/k_means.h"

#include "core/base/key.h"

namespace tw {
namespace {

float mismatch(const Features& a, const Features& b) {
    return glm::dot(a[0] - b[0], a[0] - b[0]) + glm::dot(a[1] - b[1], a[1] - b[1]);
}

// Each is drawn by its squared distance from those before it (Arthur and Vassilvitskii 2007).
std::vector<Features> first_means(std::span<const Features> things, std::size_t count) {
    std::vector<Features> means{things[things.size() / 2]};
    std::vector<float> nearest(things.size(), kHuge);
    while (means.size() < count) {
        double left = 0;
        for (std::size_t i = 0; i < things.size(); ++i)
            left += nearest[i] = std::min(nearest[i], mismatch(things[i], means.back()));
        if (left <= 0) break;
        left *= uniform(means.size(), 0);
        std::size_t drawn = 0;
        while (drawn + 1 < things.size() && (left -= nearest[drawn]) > 0) ++drawn;
        means.push_back(things[drawn]);
    }
    return means;
}

}  // namespace

Groups k_means(std::span<const Features> things, std::size_t count, std::span<const float> flaws) {
    constexpr int kRounds = 8;
    if (things.empty()) return {};
    std::vector<Features> means = first_means(things, count);
    Groups groups{std::vector<int>(things.size())};
    for (int round = 0; round < kRounds; ++round) {
        std::vector<Features> sums(means.size(), {Vec3(0), Vec3(0)});
        std::vector<float> members(means.size());
        for (std::size_t i = 0; i < things.size(); ++i) {
            std::pair<float, int> best{kHuge, 0};
            for (int group = 0; group < std::ssize(means); ++group)
                best = std::min(best, {mismatch(things[i], means[group]), group});
            const int group = groups.of_each[i] = best.second;
            sums[group] = {sums[group][0] + things[i][0], sums[group][1] + things[i][1]};
            ++members[group];
        }
        for (std::size_t group = 0; group < means.size(); ++group) {
            if (members[group] > 0)
                means[group] = {sums[group][0] / members[group], sums[group][1] / members[group]};
        }
    }
    std::vector<int> numbers(means.size(), -1);
    for (std::size_t i = 0; i < things.size(); ++i) {
        const Features& mean = means[groups.of_each[i]];
        int& number = numbers[groups.of_each[i]];
        if (number < 0) {
            number = static_cast<int>(groups.most_typical.size());
            groups.most_typical.push_back(i);
        }
        std::size_t& typical = groups.most_typical[groups.of_each[i] = number];
        const auto cost = [&](std::size_t one) {
            return mismatch(things[one], mean) + (flaws.empty() ? 0 : flaws[one]);
        };
        if (cost(i) < cost(typical)) typical = i;
    }
    return groups;
}

}  // namespace tw

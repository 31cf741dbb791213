// One of a document's shapes, standing in the scene.
#pragma once

#include <memory>

#include "core/document/direction.h"
#include "core/files/assets.h"
#include "core/structure/environment/floor.h"

namespace tw {

class Body {
public:
    // `mesh` is null for a plain form that nothing touches, and `looks` if it is not to be drawn.
    Body(SceneShape shape, std::shared_ptr<const TriangleTree> mesh,
         std::shared_ptr<const ShapeMesh> looks = nullptr);

    const SceneShape& shape() const { return shape_; }
    const TriangleTree* mesh() const { return mesh_.get(); }
    const ShapeMesh* looks() const { return looks_.get(); }
    // Before it is scaled, turned and moved.
    Box own_bounds() const;
    Vec3 to_scene(Vec3 own) const;
    // From its middle, and still in metres.
    Vec3 to_own_axes(Vec3 point) const { return unturn_ * (point - shape_.position); }
    const Box& bounds() const { return bounds_; }
    // The side of a cube as large as its box, or as one tier of a trellis.
    float girth() const { return girth_; }
    // Finds any floor that the tree stands on. That is then no part of an obstacle.
    void part_from_floor();
    const Floor* floor() const { return floor_.get(); }
    bool is_in_the_way() const {
        return shape_.is_of_set() && shape_.role != ShapeRole::support && (!floor_ || floor_->rest);
    }
    // Negative inside. What a plant touches has no inside, and gives no more than `far`.
    float distance(Vec3 point, float far = kHuge) const;
    // As its mesh has them, but in the scene. It must have one.
    std::optional<Contact> nearest(Vec3 point, float reach) const;
    std::optional<Contact> first_hit(Vec3 from, Vec3 way, float reach) const;
    // How a force would turn a stem of this level: towards this, and the more the longer it is.
    Vec3 force_at(Vec3 point, int level) const;
    bool operator==(const Body& other) const {
        return shape_ == other.shape_ && mesh_ == other.mesh_;
    }
    // In the scene.
    std::vector<Triangle> surface() const;

private:
    std::optional<Contact> in_scene(std::optional<Contact> own) const;
    float distance_from_whole(Vec3 point) const;

    SceneShape shape_;
    std::shared_ptr<const TriangleTree> mesh_;
    std::shared_ptr<const ShapeMesh> looks_;
    std::shared_ptr<const Floor> floor_;
    Quat rotation_;
    glm::mat3 unturn_ = glm::mat3_cast(glm::conjugate(rotation_));
    Box bounds_;
    float girth_ = 1;
};

}  // namespace tw

#pragma once

#include "scene3d/model/patches.h"

namespace waywright::editor {

/// The heights of one patch. They are sampled at the corners of square blocks and interpolated between those, so that
/// pieces of any size meet without cracks.
class PatchHeights {
public:
    PatchHeights(const SurfaceModel& surfaceModel, const Patch& patch);

    bool isFlat() const { return isFlat_; }
    /// Returns the width of a block, in the surface's units.
    double step() const { return step_; }
    /// Whether cliffs get vertical faces. In a patch too coarse for that, they become steep slopes.
    bool hasCliffFaces() const { return !isFlat_ && step_ <= surface_.cellSize; }

    /// A point on a cliff has two heights. `inside` chooses one: it is a nearby point on that side, in the same block.
    double heightAt(Vec2 point, Vec2 inside) const;
    Vec3 normalAt(Vec2 point, Vec2 inside) const;

private:
    bool computeIsFlat(const SurfaceModel& surfaceModel, bool isDetailed) const;

    const Surface& surface_;
    HeightField field_;
    Box box_;
    double step_;
    bool isFlat_;
};

} // namespace waywright::editor

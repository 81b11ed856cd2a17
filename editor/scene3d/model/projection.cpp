#include "scene3d/model/projection.h"

namespace waywright::editor {
namespace {

/// Projects the items of one draw layer to screen space.
class Projector {
public:
    Projector(const draw::Layer& layer, const SceneModel& sceneModel, const OrbitCamera& camera,
              std::vector<draw::Item>& output)
        : layer_(layer), sceneModel_(sceneModel), camera_(camera), output_(output),
          isHilly_(!sceneModel.posedMap().map().world().heights.empty()) {}

    void operator()(const draw::Raster&) const {}

    void operator()(const draw::Triangles& triangles) const {
        draw::Triangles result{triangles.fill};
        for (const auto& corners : triangles.corners)
            if (const Polygon points = onScreen(corners); points.size() == 3)
                result.corners.push_back({points[0], points[1], points[2]});
        output_.emplace_back(std::move(result));
    }

    void operator()(const draw::Area& area) const {
        if (Polygon points = onScreen(area.polygon); points.size() == area.polygon.size())
            output_.emplace_back(draw::Area{area.fill, area.stroke, std::move(points)});
    }

    void operator()(const draw::Lines& lines) const {
        draw::Lines result{lines.stroke};
        for (const Segment& segment : lines.segments)
            if (const Polygon ends = onScreen(std::array{segment.a, segment.b}); ends.size() == 2)
                result.segments.push_back({ends[0], ends[1]});
        output_.emplace_back(std::move(result));
    }

    void operator()(const draw::Polyline& line) const {
        // Subdivide long segments, so that they follow hills.
        Polygon points;
        for (std::size_t index = 0; index < line.points.size(); ++index) {
            const Segment piece{line.points[std::max<std::size_t>(index, 1) - 1], line.points[index]};
            const int parts =
                isHilly_ ? static_cast<int>(std::clamp(distance(piece.a, piece.b) / sceneModel_.metre(), 1.0, 32.0))
                         : 1;
            for (int part = 1; part <= parts; ++part)
                points.push_back(piece.at(1.0 * part / parts));
        }
        output_.emplace_back(draw::Polyline{line.stroke, onScreen(points)});
    }

    void operator()(const draw::Discs& discs) const {
        constexpr int corners = 20;
        // A large set of discs is usually small marks, so it is drawn as screen-space circles, which is cheaper.
        if (discs.centres.size() > 200) {
            output_.emplace_back(draw::Discs{discs.fill, discs.stroke, discs.radius / camera_.pixelAt(camera_.target),
                                             onScreen(discs.centres)});
            return;
        }
        for (const Vec2 centre : discs.centres) {
            Polygon rim;
            const Vec3 middle = onGround(centre);
            for (int corner = 0; corner < corners; ++corner)
                if (const auto point =
                        camera_.toScreen(middle + withHeight(directionOf(360.0 * corner / corners) * discs.radius, 0)))
                    rim.push_back(*point);
            output_.emplace_back(draw::Area{discs.fill, discs.stroke, std::move(rim)});
        }
    }

    void operator()(draw::Label label) const {
        if (const auto at = camera_.toScreen(onGround(label.at))) {
            label.at = *at;
            output_.emplace_back(std::move(label));
        }
    }

private:
    Location locationOf(Vec2 point) const {
        return layer_.surface ? Location{*layer_.surface, point} : sceneModel_.locate(layer_.toWorld.apply(point));
    }
    Vec3 onGround(Vec2 point) const { return sceneModel_.standingPointAt(locationOf(point)); }

    bool isOnCliff(Vec2 point) const {
        const Map& map = sceneModel_.posedMap().map();
        const Location location = locationOf(point);
        return HeightField(map.surfaces[location.surface], map.maxSlope).isOnCliff(location.at);
    }

    /// For a point on a cliff, returns the ground on the side that is nearest to `height`.
    Vec3 besideCliff(Vec2 point, double height) const {
        const double aside = 1e-4 * sceneModel_.metre();
        return std::ranges::min(std::array{onGround(point + Vec2{aside, aside}), onGround(point + Vec2{-aside, aside}),
                                           onGround(point + Vec2{aside, -aside}),
                                           onGround(point + Vec2{-aside, -aside})},
                                {}, [&](Vec3 side) { return std::abs(side.z - height); });
    }

    /// Projects points, dropping those behind the eye. A point on a cliff keeps to the level of the previous point.
    Polygon onScreen(std::span<const Vec2> points) const {
        Polygon result;
        if (points.empty())
            return result;
        const auto clear = std::ranges::find_if_not(points, [&](Vec2 point) { return isOnCliff(point); });
        Vec3 last = onGround(clear == points.end() ? Box::around(points).centre() : *clear);
        for (const Vec2 point : points) {
            last = isOnCliff(point) ? besideCliff(point, last.z) : onGround(point);
            if (const auto at = camera_.toScreen(last))
                result.push_back(*at);
        }
        return result;
    }

    const draw::Layer& layer_;
    const SceneModel& sceneModel_;
    const OrbitCamera& camera_;
    std::vector<draw::Item>& output_;
    bool isHilly_;
};

} // namespace

draw::DrawList projected(const draw::DrawList& list, const SceneModel& sceneModel, const OrbitCamera& camera) {
    draw::DrawList result;
    for (const draw::Layer& layer : list) {
        result.push_back({.opacity = layer.opacity});
        const Projector projector(layer, sceneModel, camera, result.back().items);
        for (const draw::Item& item : layer.items)
            std::visit(projector, item);
    }
    return result;
}

} // namespace waywright::editor

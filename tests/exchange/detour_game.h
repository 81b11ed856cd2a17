#pragma once

#include "support/detour_file.h"

#include <waywright/map/frame.h>

#include <DetourNavMeshQuery.h>
#include <gtest/gtest.h>

namespace waywright {

/// Loads a file as RecastDemo does. Queries take map coordinates, and results are in the file's coordinates.
class DetourGame {
public:
    explicit DetourGame(const std::string& file, const Frame& frame = {}) : frame_(frame) {
        loadDetourFile(file, mesh);
        query_.init(&mesh, 65535);
    }

    struct Nearest {
        dtPolyRef poly = 0;
        std::array<float, 3> at{};
    };

    Nearest nearest(Vec3 point) const {
        point = frame_(point);
        const std::array reach{static_cast<float>(0.2 * frame_.scale.x), static_cast<float>(0.5 * frame_.scale.z),
                               static_cast<float>(0.2 * frame_.scale.y)};
        const std::array wanted{static_cast<float>(point.x), static_cast<float>(point.z), static_cast<float>(point.y)};
        Nearest found;
        query_.findNearestPoly(wanted.data(), reach.data(), &filter, &found.poly, found.at.data());
        EXPECT_NE(found.poly, 0U) << point.x << ", " << point.y << ", " << point.z;
        return found;
    }

    /// The result is empty if there is no path.
    std::vector<Vec3> route(Vec3 from, Vec3 to) {
        const Nearest start = nearest(from);
        const Nearest goal = nearest(to);
        constexpr int maxPolygons = 4096;
        std::vector<dtPolyRef> corridor(maxPolygons);
        int count = 0;
        query_.findPath(start.poly, goal.poly, start.at.data(), goal.at.data(), &filter, corridor.data(), &count,
                        maxPolygons);
        if (count == 0 || corridor[count - 1] != goal.poly)
            return {};
        std::vector<float> points(std::size_t{3} * maxPolygons);
        query_.findStraightPath(start.at.data(), goal.at.data(), corridor.data(), count, points.data(), nullptr,
                                nullptr, &count, maxPolygons);
        std::vector<Vec3> route(count);
        for (std::size_t index = 0; index < route.size(); ++index)
            route[index] = {points[3 * index], points[3 * index + 2], points[3 * index + 1]};
        return route;
    }

    dtNavMesh mesh;
    dtQueryFilter filter;

private:
    Frame frame_;
    dtNavMeshQuery query_;
};

} // namespace waywright

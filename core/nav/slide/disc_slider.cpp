#include "slide/disc_slider.h"

#include <waywright/navmesh/clearance.h>
#include <waywright/navmesh/seam_joint.h>

namespace waywright::detail {

double DiscSlider::minRadiusOn(const TriMesh& mesh) {
    return std::max(4 * weldSnap, 256 * mesh.tolerance);
}

MeshPoint DiscSlider::slide(const TriMesh& mesh, MeshPoint from, Vec2 target, double radius,
                            std::span<const Segment> oneWays, std::vector<Vec2>& points) {
    mesh_ = &mesh;
    at_ = from;
    target_ = target;
    radius_ = radius;
    oneWays_ = oneWays;
    // Between two corners the disc closes in on its resting place by ever smaller moves, so those are counted.
    constexpr int maxSmallMoves = 64;
    const double small = std::max(radius / 64, 4 * minRadiusOn(mesh));
    for (int smallMoves = 0; smallMoves < maxSmallMoves && at_.at != target;) {
        const Vec2 direct = target - at_.at;
        Vec2 move = sweep(direct);
        const bool arrives = move == direct;
        if (!arrives && length(move) <= 16 * mesh.tolerance) {
            findContacts();
            move = bestMoveAlongWalls();
            if (length(move) <= mesh.tolerance)
                return at_;
        }
        const MeshPoint next = lineWalker_.walk(mesh, at_, arrives ? target : at_.at + move);
        if (!next)
            break;
        at_ = next;
        points.push_back(at_.at);
        smallMoves = length(move) < small ? smallMoves + 1 : 0;
    }
    contacts_.clear();
    if (at_.at != target)
        findContacts();
    return at_;
}

Vec2 DiscSlider::normal() const {
    const auto squarest = std::ranges::min_element(
        contacts_, {}, [&](const Contact& each) { return dot(each.normal, target_ - at_.at); });
    return squarest == contacts_.end() ? Vec2{} : squarest->normal;
}

Vec2 DiscSlider::sweep(Vec2 move) {
    // A target far beyond the mesh would only cost precision.
    if (const double span = 2 * length(mesh_->bounds.size()); length(move) > span)
        move = normalized(move) * span;
    double fraction = castDisc(*mesh_, at_, at_.at + move, radius_, flood_).fraction;
    const double margin = minRadiusOn(*mesh_);
    for (const Segment& line : oneWays_) {
        const Vec2 inward = normalized(perpendicular(line.b - line.a));
        const double height = dot(at_.at - line.a, inward);
        const double closing = -dot(move, inward);
        if (height < -margin || closing <= mesh_->tolerance)
            continue;
        const double met = std::max(height - margin, 0.0) / closing;
        if (met < fraction && distance(line, at_.at + move * met) <= 2 * margin)
            fraction = met;
    }
    return move * fraction;
}

void DiscSlider::findContacts() {
    contacts_.clear();
    const double reach = radius_ + 64 * mesh_->tolerance;
    for (flood_.begin(mesh_->triangles.size(), at_.triangle); !flood_.done();)
        for (const Edge edge : edgesOf(flood_.take())) {
            const Segment side = mesh_->segment(edge);
            const Vec2 away = at_.at - nearestPoint(side, at_.at);
            if (length(away) > reach)
                continue;
            if (mesh_->isOpen(edge)) {
                flood_.add(mesh_->across(edge));
                continue;
            }
            // For a small disc, `away` has too few digits to follow a long wall by.
            const double along = nearestFraction(side, at_.at);
            contacts_.push_back({side, normalized(along > 0 && along < 1 ? perpendicular(side.b - side.a) : away)});
        }
    for (const Segment& line : oneWays_)
        if (distance(line, at_.at) <= 2 * minRadiusOn(*mesh_))
            contacts_.push_back({line, normalized(perpendicular(line.b - line.a))});
}

Vec2 DiscSlider::bestMoveAlongWalls() {
    const Vec2 direct = target_ - at_.at;
    // A corner is rounded by short tangents, between which the disc falls back toward the target.
    const double roundCorner = radius_ / 4;
    Vec2 best;
    const auto offer = [&](Vec2 axis, const Segment* wall) {
        const Vec2 heading = dot(axis, direct) < 0 ? -axis : axis;
        double limit = roundCorner;
        if (wall && std::abs(cross(heading, normalized(wall->b - wall->a))) < 1e-6)
            limit = std::max({limit, dot(wall->a - at_.at, heading), dot(wall->b - at_.at, heading)});
        const Vec2 move = sweep(heading * std::min(dot(heading, direct), limit));
        if (dot(move, direct) > dot(best, direct))
            best = move;
    };
    for (std::size_t index = 0; index < contacts_.size(); ++index) {
        const Contact& contact = contacts_[index];
        offer(perpendicular(contact.normal), &contact.wall);
        // In a gap that the disc fits exactly, only the line down its middle is free.
        for (const Contact& other : std::span(contacts_).first(index))
            if (dot(contact.normal, other.normal) < -0.99)
                offer(perpendicular(normalized(contact.normal - other.normal)), nullptr);
    }
    return best;
}

} // namespace waywright::detail

#include "legs/corridor_band.h"

namespace waywright::detail {
namespace {

/// Limits how steeply a side moves away from the path, since a thin spike between two obstacles is no use for steering.
constexpr double steepestSide = 2;
/// The cosine of the sharpest turn that gets a mitre. At a sharper one the band ends, and starts again.
constexpr double sharpestMitre = -0.6;

/// Returns the tangent of half the turn, which is positive to the right, or 0 if the turn gets no mitre.
double mitreBetween(Vec2 before, Vec2 after) {
    return dot(before, after) < sharpestMitre ? 0 : cross(before, after) / (1 + dot(before, after));
}

} // namespace

void CorridorBand::build(const TriMesh& mesh, std::span<const Vec2> points,
                         std::span<const LineWalker::Stretch> stretches, double width, std::vector<Vec2>& left,
                         std::vector<Vec2>& right) {
    mesh_ = &mesh;
    reach_ = std::min(width / 2, length(mesh.bounds.size()));
    runs_.clear();
    for (std::size_t first = 0, last = 0; last < stretches.size(); ++last) {
        const std::uint32_t segment = stretches[last].segment;
        if (last + 1 < stretches.size() && stretches[last + 1].segment == segment)
            continue;
        if (const double run = stretches[last].end; run > 100 * mesh.tolerance)
            runs_.push_back({points[segment], (points[segment + 1] - points[segment]) / run, run,
                             stretches.subspan(first, last + 1 - first)});
        first = last + 1;
    }
    if (runs_.empty())
        left = right = {points.front(), points.back()};

    double lastMitre = 0;
    for (std::size_t index = 0; index < runs_.size(); ++index) {
        const Run& run = runs_[index];
        const Vec2 onward = index + 1 < runs_.size() ? runs_[index + 1].heading : -run.heading;
        Station from{0, lastMitre};
        lastMitre = mitreBetween(run.heading, onward);
        const Station to{run.length, -lastMitre};
        // If the run is long enough, its sections turn square to it soon after each mitre.
        const auto turning = [&](Station end) {
            return std::abs(end.lean) < 0.02 ? 0 : 1.5 * reach_ * std::abs(end.lean);
        };
        if (turning(from) + turning(to) < 0.9 * run.length)
            for (const double along : {turning(from), run.length - turning(to)})
                if (along > 0 && along < run.length)
                    sweep(run, std::exchange(from, {along, 0}), {along, 0});
        sweep(run, from, to);
        if (dot(run.heading, onward) >= sharpestMitre)
            continue;
        flush(left, right);
        if (index + 1 < runs_.size()) {
            left.push_back(runs_[index + 1].from);
            right.push_back(runs_[index + 1].from);
        }
    }
}

void CorridorBand::sweep(const Run& run, Station from, Station to) {
    const double length = to.along - from.along;
    for (const bool onRight : {false, true}) {
        const double sign = onRight ? 1 : -1;
        const auto rayAt = [&](Station station) {
            return Beam::Ray{run.from + run.heading * station.along,
                             (perpendicular(run.heading) + run.heading * station.lean) * sign};
        };
        // On the inside of a bend, the sections stop just before they would cross.
        const double closing = (from.lean - to.lean) * sign;
        Beam& beam = beams_[onRight];
        beam.begin(*mesh_, rayAt(from), rayAt(to), onRight,
                   closing > 0 ? std::min(reach_, 0.999 * length / closing) : reach_);
        for (const LineWalker::Stretch& stretch : run.stretches)
            if (stretch.end > from.along && stretch.start < to.along)
                beam.castFrom(stretch.triangle, std::max((stretch.start - from.along) / length, 0.0),
                              std::min((stretch.end - from.along) / length, 1.0));
    }
    addSections(length);
}

/// Adds a section wherever a piece of either beam ends.
void CorridorBand::addSections(double length) {
    const std::array pieces{beams_[0].finish(), beams_[1].finish()};
    std::array<std::size_t, 2> next{};
    const auto sectionAt = [&](double share) {
        const Beam::Ray ray = beams_[1].rayAt(share);
        Section section{ray.from, normalized(ray.along)};
        for (const std::size_t side : {0, 1}) {
            const double aside = dot(beams_[side].endOf(pieces[side][next[side]], share) - ray.from, section.rightward);
            section.room[side] = std::clamp(side == 0 ? -aside : aside, 0.0, reach_);
        }
        return section;
    };
    for (double done = 0; next[0] < pieces[0].size() && next[1] < pieces[1].size();) {
        const Section first = sectionAt(done);
        if (sections_.empty())
            sections_.push_back(first);
        for (const std::size_t side : {0, 1})
            sections_.back().room[side] = std::min(sections_.back().room[side], first.room[side]);
        const double until = std::min(pieces[0][next[0]].last, pieces[1][next[1]].last);
        if (until - done > Beam::leastShare) {
            // A side needs sections at which it is back to full width, after something narrows it at either end.
            const Section last = sectionAt(until);
            const double ramp =
                std::max({first.room[0], first.room[1], last.room[0], last.room[1]}) / (steepestSide * length);
            if (until - done > 3 * ramp && ramp > Beam::leastShare)
                sections_.insert(sections_.end(), {sectionAt(done + ramp), sectionAt(until - ramp)});
            else if (until - done > ramp)
                sections_.push_back(sectionAt((done + until) / 2));
            sections_.push_back(last);
            done = until;
        }
        for (const std::size_t side : {0, 1})
            next[side] += pieces[side][next[side]].last <= until ? 1 : 0;
    }
}

/// Trims the spikes off the sections, and moves them to the corridor.
void CorridorBand::flush(std::vector<Vec2>& left, std::vector<Vec2>& right) {
    const auto limit = [](const Section& by, Section& section) {
        const double apart = distance(by.centre, section.centre);
        const double turn = distance(by.rightward, section.rightward);
        for (const std::size_t side : {0, 1})
            section.room[side] =
                std::min(section.room[side], by.room[side] + steepestSide * (apart + by.room[side] * turn));
    };
    for (std::size_t index = 1; index < sections_.size(); ++index)
        limit(sections_[index - 1], sections_[index]);
    for (std::size_t index = sections_.size() - 1; index > 0; --index)
        limit(sections_[index], sections_[index - 1]);
    for (const Section& section : sections_) {
        left.push_back(section.centre - section.rightward * section.room[0]);
        right.push_back(section.centre + section.rightward * section.room[1]);
    }
    sections_.clear();
}

} // namespace waywright::detail

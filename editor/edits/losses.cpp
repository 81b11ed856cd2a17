#include "edits/losses.h"

#include "edits/references.h"

#include <waywright/base/text.h>
#include <waywright/formats/map_file.h>
#include <waywright/map/ids.h>

namespace waywright::editor {
namespace {

/// The number of characters that fit in the status bar.
constexpr std::size_t longestLossText = 130;

/// The removed items of one kind.
struct Loss {
    std::string noun;
    std::string_view link;        ///< A word such as "of", if `ids` are those of the items' owners.
    std::vector<std::string> ids; ///< One id for each item.
};

std::string joinedWithAnd(const std::vector<std::string>& parts) {
    std::string text;
    for (std::size_t index = 0; index < parts.size(); ++index)
        text += (index == 0 ? "" : index + 1 == parts.size() ? " and " : ", ") + parts[index];
    return text;
}

/// Returns text such as `portals "front" and "back"`, `2 stops of "guard"` or `12 markers`.
std::string wordsFor(const Loss& loss, bool withIds) {
    const std::string noun = loss.noun + (loss.ids.size() == 1 ? "" : "s");
    std::string counted = std::to_string(loss.ids.size()) + " " + noun;
    std::vector<std::string> ids = loss.ids;
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    if (!withIds || ids.size() > 2)
        return counted;
    std::ranges::transform(ids, ids.begin(), inQuotes);
    return (loss.link.empty() ? noun : counted + " " + std::string(loss.link)) + " " + joinedWithAnd(ids);
}

/// Compares the maps before and after a deletion, and words the differences.
class LossFinder {
public:
    LossFinder(const Map& before, const Map& after, const Refs& chosen) : left_(takenIds(after)) {
        const auto went = [&](ThingKind kind, const std::string& id) {
            return !left_.contains(id) && !chosen.contains({kind, id});
        };
        for (const Surface& surface : before.surfaces)
            if (went(ThingKind::Surface, surface.id))
                note(std::string(nameOf(surface.kind)), {}, surface.id);
        const auto noteGone = [&](const auto& things, ThingKind kind) {
            for (const auto& thing : things)
                if (went(kind, thing.id))
                    note(std::string(nounOf(kind)), {}, thing.id);
        };
        noteGone(before.portals, ThingKind::Portal);
        forEachPlacedList(before, noteGone);
        for (const Background& background : before.backgrounds)
            if (isGone(background.surface))
                note("background", "on", background.surface);
        noteRoutines(before.agents);
        noteRoutines(before.spawners);
        for (const Portal& portal : before.portals)
            for (const std::string& id : portal.lockedFor)
                if (!isGone(portal.id) && isGone(id))
                    note("lock", "on", portal.id);
        const auto known = takenIds(before);
        for (const Check& check : before.checks) {
            bool breaks = false;
            forEachIdIn(check, [&](const std::string& id) { breaks = breaks || (known.contains(id) && isGone(id)); });
            if (breaks)
                checks_.ids.push_back(check.id);
        }
    }

    std::string text(bool withIds) const {
        std::vector<std::string> parts;
        parts.reserve(losses_.size());
        for (const Loss& loss : losses_)
            parts.push_back(wordsFor(loss, withIds));
        std::string said = parts.empty() ? "" : "That took along " + joinedWithAnd(parts) + ".";
        if (!checks_.ids.empty())
            said += (said.empty() ? "Now " : " Now ") + wordsFor(checks_, withIds) + " cannot pass.";
        return said;
    }

private:
    bool isGone(const std::string& id) const { return !id.empty() && !left_.contains(id); }

    void note(const std::string& noun, std::string_view link, const std::string& id) {
        const auto known = std::ranges::find(losses_, noun, &Loss::noun);
        (known == losses_.end() ? losses_.emplace_back(Loss{noun, link}) : *known).ids.push_back(id);
    }

    template <class Walkers>
    void noteRoutines(const Walkers& walkers) {
        for (const auto& walker : walkers) {
            if (isGone(walker.id))
                continue;
            if (isGone(walker.type))
                note("type", "of", walker.id);
            if (walker.goal && isGone(walker.goal->surface))
                note("goal", "of", walker.id);
            if (!walker.behaviour)
                continue;
            if (isGone(walker.behaviour->leader))
                note("leader", "of", walker.id);
            for (const Stop& stop : walker.behaviour->stops)
                if (isGone(stop.place.surface))
                    note("stop", "of", walker.id);
        }
    }

    std::unordered_set<std::string_view> left_;
    std::vector<Loss> losses_;
    Loss checks_{"check"};
};

} // namespace

std::string describeLosses(const Map& before, const Map& after, const Refs& chosen) {
    const LossFinder finder(before, after, chosen);
    const std::string full = finder.text(true);
    return full.size() <= longestLossText ? full : finder.text(false);
}

} // namespace waywright::editor

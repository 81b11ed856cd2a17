#include "edits/checks.h"

#include "edits/basics.h"

namespace waywright::editor {

Check newCheck(const OpenMap& open, CheckKind kind, double limit, const std::string& portal) {
    Check check{.kind = kind};
    for (int number = 1; check.id.empty() || indexOfId(open.map().checks, check.id); ++number)
        check.id = std::string(checkKindNames.at(static_cast<std::size_t>(kind))) + "-" + std::to_string(number);
    check.limit = check.hasLimit() ? limit : 0;
    check.portal = check.hasPortal() ? portal : "";
    if (!check.isOfPath())
        return check;
    const PathQuery query = open.probedQuery();
    check.from = query.from;
    check.to = query.to;
    for (Place* place : {&check.from, &check.to})
        place->at = tidy(place->at);
    check.agent = query.who.agent;
    check.radius = query.who.radius;
    check.mode = query.mode;
    check.snap = query.snap;
    check.lock = query.lock;
    check.time = std::ranges::any_of(open.map().surfaces, &Surface::moves) ? query.time : 0;
    return check;
}

void probeCheck(OpenMap& open, const Check& check) {
    if (!check.isOfPath())
        return;
    const auto& baked = open.baker().latest();
    ProbeSettings settings = open.probeSettings();
    settings.from = check.from;
    settings.to = check.to;
    settings.via.reset();
    settings.agentType = std::min((baked ? baked->world.findAgentType(check.agent) : std::nullopt).value_or(0),
                                  open.map().agentTypes.size() - 1);
    settings.radius = check.radius;
    settings.snap = check.snap;
    settings.lock = check.lock;
    settings.modes.insert(check.mode == PathMode::Exists ? PathMode::Fast : check.mode);
    open.set(settings);
    if (!open.playback().started())
        open.set(&ViewOptions::time, check.time);
}

} // namespace waywright::editor

#pragma once

#include "route/explorer.h"
#include "route/portal_search.h"
#include "route/span_tuner.h"

namespace waywright::detail {

/// Plans between two positions at which the agent fits.
class RoutePlanner {
public:
    /// Null if there is no way. The route holds until the next call.
    const Route* plan(Party& party, const Position& from, const Position& to, Diligence diligence);

private:
    const Route* planDirectly(const Position& from, const Position& to);
    double costOf(const Party& party, const Route& route);

    Connectivity connectivity_;
    Crossings crossings_;
    PortalSearch search_;
    SpanTuner tuner_;
    Trail trail_;
    Route route_;
    Route second_;
};

} // namespace waywright::detail

#include "document/export_previewer.h"

#include <waywright/bake/bake.h>

namespace waywright::editor {
namespace {

std::shared_ptr<ExportView> viewOfExport(const Map& map, const ExportTarget& target, const ExportPreview& preview) {
    auto view = std::make_shared<ExportView>(ExportView{map, target});
    const World world = bakeOnDemand(map);
    const auto placeOn = [&](SurfaceIndex surface, Vec3 point) {
        return Place{map.surfaces[surface].id, world.toWorld(surface, 0).unapply(point.xy())};
    };
    for (const ExportPolygon& polygon : preview.polygons) {
        const Transform toWorld = world.toWorld(polygon.surface, 0);
        Polygon corners;
        for (const Vec3 corner : polygon.corners)
            corners.push_back(toWorld.unapply(corner.xy()));
        const Box bounds = Box::around(corners);
        view->faces[map.surfaces[polygon.surface].id].push_back({std::move(corners), bounds, polygon.enabled});
    }
    view->faceCount = preview.polygons.size();
    for (const ExportLink& link : preview.links)
        view->links.push_back({link.name,
                               {placeOn(link.surfaces[0], link.ends[0]), placeOn(link.surfaces[1], link.ends[1])},
                               link.oneWay,
                               link.enabled});
    for (const ExportLoss& loss : preview.report.losses) {
        const auto location = world.locate({"", loss.place.xy(), loss.place.z});
        view->losses.push_back({loss.message, placeOn(location ? location->surface : map.worldIndex(), loss.place)});
    }
    return view;
}

} // namespace

bool ExportView::isUpToDateFor(Map later) const {
    later.exports = map.exports;
    later.checks = map.checks;
    return later == map;
}

void ExportPreviewer::request(const Map& map, const ExportTarget& target) {
    const auto matches = [&](const ExportView& view) { return view.target == target && view.isUpToDateFor(map); };
    if (worker_.busy() && matches(awaited_))
        return;
    worker_.cancel();
    if (!latest_ || !matches(*latest_) || (!latest_->hasPolygons && latest_->error.empty())) {
        awaited_ = {map, target};
        worker_.submit([this, map, target](Progress& progress) -> Task {
            const Result<ExportPreview> preview = previewExport(map, target, &progress);
            const auto view = viewOfExport(map, target, preview ? *preview : ExportPreview{});
            view->hasPolygons = static_cast<bool>(preview);
            view->error = preview ? "" : preview.error().cause;
            return [this, view] {
                latest_ = view;
                onChange_();
            };
        });
    }
    onChange_();
}

void ExportPreviewer::adopt(const Map& map, const ExportTarget& target, const ExportReport& report) {
    if (latest_ && latest_->hasPolygons && latest_->target == target && latest_->isUpToDateFor(map))
        return;
    latest_ = viewOfExport(map, target, {.report = report});
    onChange_();
}

ExportTarget previewTarget(const FileFormat& format, std::string agentType) {
    return {"trial" + format.extensions.front(), format.id, format.isForOneAgentType ? std::move(agentType) : ""};
}

ExportTarget firstExportToShow(const Map& map) {
    for (const ExportTarget& target : map.exports)
        if (const auto format = findExportFormat(target); format && (*format)->hasPolygons)
            return target;
    return previewTarget(*std::ranges::find_if(exportFormats(), &FileFormat::hasPolygons), {});
}

std::string describeExport(const Map& map, const ExportTarget& target) {
    const auto format = findExportFormat(target);
    if (!format)
        return target.file;
    const std::string& agent = target.agentType.empty() ? map.agentTypes.front().id : target.agentType;
    return (*format)->name + ((*format)->isForOneAgentType ? ", for " + agent : "");
}

} // namespace waywright::editor

#include <waywright/navmesh/saved_edits.h>
#include <waywright/runtime/game_world.h>

namespace waywright {

GameWorld::GameWorld(const detail::NavFile& file)
    : EditableWorld(World(file.world), Upkeep::AllTypes), file_(std::make_shared<detail::NavFile>(file)) {
    file.world->weldAhead();
}

Result<GameWorld> GameWorld::load(const std::filesystem::path& path) {
    const auto file = detail::loadNavFile(path);
    return file ? Result<GameWorld>(GameWorld(*file)) : file.error();
}

Result<GameWorld> GameWorld::fromBytes(std::string_view bytes) {
    const auto file = detail::decodeNavFile(bytes);
    return file ? Result<GameWorld>(GameWorld(*file)) : file.error();
}

const Frame& GameWorld::frame() const {
    return file_->frame;
}

Result<> GameWorld::setAxes(Axes axes, std::optional<double> scale) {
    const Result<EngineFrame> chosen = EngineFrame::of(frame(), axes, scale);
    if (!chosen)
        return chosen.error();
    engineFrame_ = *chosen;
    return {};
}

Place GameWorld::placeAt(Vec3 inEngine, double time) const {
    Place place = engineFrame_.placeAt(inEngine);
    if (place.z && !latest().locate(place, time))
        place.z.reset();
    return place;
}

std::string GameWorld::saveEdits() const {
    return detail::encodeEdits(*file_, latest().data());
}

Result<> GameWorld::loadEdits(std::string_view bytes) {
    const auto world = detail::decodeEdits(*file_, bytes);
    if (!world)
        return world.error();
    (*world)->weldAhead();
    restart(World(*world));
    return {};
}

} // namespace waywright

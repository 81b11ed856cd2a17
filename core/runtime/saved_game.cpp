#include <waywright/crowd/crowd_codec.h>
#include <waywright/navmesh/checksum.h>
#include <waywright/runtime/saved_game.h>

namespace waywright {
namespace {

constexpr std::string_view saveSignature = "WWSAVE\r\n";
constexpr std::uint32_t saveVersion = 1;

Error damagedSave(std::string_view cause) {
    return {.cause = "the saved game is damaged: " + std::string(cause)};
}

/// Returns what follows the header, once the header has vouched for it.
Result<std::string_view> payloadOfSave(std::string_view bytes) {
    if (bytes.empty())
        return Error{.cause = "the saved game is empty"};
    if (!bytes.starts_with(saveSignature))
        return Error{.cause = "the bytes are not a saved game: they lack its signature"};
    detail::ByteReader header(bytes.substr(saveSignature.size()));
    const auto version = header.word<std::uint32_t>();
    const auto checksum = header.word<std::uint32_t>();
    const auto size = header.word<std::uint64_t>();
    if (version > saveVersion)
        return Error{.cause = "the saved game has version " + std::to_string(version) +
                              ", and this runtime reads up to version " + std::to_string(saveVersion)};
    if (!header.ok() || size > header.left())
        return damagedSave("it is cut off");
    const std::string_view payload = header.raw(header.left());
    if (version == 0 || size != payload.size() || checksum != detail::checksumOf(payload))
        return damagedSave("its checksum does not match");
    return payload;
}

} // namespace

Result<std::string> saveGame(const GameWorld& world, const Crowd* crowd) {
    if (crowd && &crowd->world().data() != &world.snapshot().data()) {
        Crowd current = *crowd;
        if (const Result<> taken = current.setWorld(world.snapshot()); !taken)
            return taken.error();
        return saveGame(world, &current);
    }
    detail::ByteWriter payload;
    const std::string edits = world.saveEdits();
    payload.count(edits.size());
    payload.raw(edits);
    if (crowd)
        detail::CrowdCodec::encode(*crowd, payload);

    detail::ByteWriter out;
    out.raw(saveSignature);
    out.word(saveVersion);
    out.word(detail::checksumOf(payload.bytes()));
    out.word(std::uint64_t{payload.bytes().size()});
    return out.bytes() + payload.bytes();
}

Result<> loadGame(std::string_view bytes, GameWorld& world, Crowd* crowd) {
    const Result<std::string_view> payload = payloadOfSave(bytes);
    if (!payload)
        return payload.error();
    detail::ByteReader in(*payload);
    const std::string_view edits = in.raw(in.length());
    if (!in.ok())
        return damagedSave(in.cause());
    GameWorld loaded = world;
    if (Result<> applied = loaded.loadEdits(edits); !applied)
        return applied;
    if (crowd) {
        if (in.left() == 0)
            return Error{.cause = "the saved game has no crowd"};
        std::optional<Crowd> running = detail::CrowdCodec::decode(in, loaded.snapshot(), *crowd);
        if (!in.require(in.left() == 0, "there are bytes after its end") || !running)
            return damagedSave(in.cause());
        *crowd = *std::move(running);
    }
    world = std::move(loaded);
    return {};
}

} // namespace waywright

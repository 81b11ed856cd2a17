#include "guard/provenance.h"

#include "guard/ledger.h"
#include "guard/places.h"
#include "guard/seal.h"

#include <waywright/formats/files.h>

#include <algorithm>
#include <fstream>

namespace waywright::formats {
namespace {

constexpr auto outputTopic = "output";

enum class Proof {
    None,
    Signature, ///< Its first bytes. Nobody edits such a file and leaves those.
    Ledger,    ///< The format has no room for a seal, or a person would have to look at it for ever.
    Seal,
};

struct KindTraits {
    std::string_view name;
    Proof proof = Proof::None;
    /// Whether a file with no seal and no note in the ledger is just as Waywright lays this kind out.
    bool (*looksOurs)(std::string_view bytes) = [](std::string_view) { return false; };
};

bool mentions(std::string_view bytes, std::string_view words) {
    return bytes.find(words) != std::string_view::npos;
}

/// Godot adds a uid to a scene that it saves, or in version 3 spaces within brackets.
bool looksLikeOurScene(std::string_view bytes) {
    if (!bytes.starts_with("[gd_scene load_steps=") || !mentions(bytes, "\n[sub_resource type=\"Navigation") ||
        mentions(bytes, "uid=") || mentions(bytes, "Array( ") || mentions(bytes, "\nscript"))
        return false;
    int others = 0;
    for (std::size_t at = bytes.find("\n["); at != std::string_view::npos; at = bytes.find("\n[", at + 1))
        others += !mentions(bytes.substr(at, bytes.find('\n', at + 1) - at), " type=\"Navigation");
    return others <= 1; // The root.
}

/// Tiled adds its version to a map that it saves.
bool looksLikeOurTiled(std::string_view bytes) {
    return (bytes.starts_with("<?xml version=\"1.0\"?>\n<map version=\"1.8\" orientation=") ||
            bytes.starts_with("{\n  \"type\": \"map\",\n  \"version\": \"1.8\",\n")) &&
           mentions(bytes, "-terrains.png\"") && !mentions(bytes, "tiledversion");
}

/// One row of tiles, with a palette and no chunk of a paint program's.
bool looksLikeOurTileset(std::string_view bytes) {
    using namespace std::string_view_literals;
    return bytes.starts_with("\x89PNG") && bytes.size() > 54 && bytes.substr(20, 4) == "\0\0\0\x10"sv &&
           bytes.substr(37, 4) == "sRGB" && bytes.substr(50, 4) == "PLTE";
}

bool looksLikeOurModel(std::string_view bytes) {
    return bytes.starts_with("# A navigation mesh from Waywright") ||
           (bytes.starts_with("glTF") && mentions(bytes, R"("generator":"Waywright")"));
}

bool looksLikeOurStatistics(std::string_view bytes) {
    return bytes.starts_with("id,type,state,blockedBy,surface,x,y,addedAt,arrivedAt,arrivals,travelSeconds,"
                             "waitingSeconds,length,distanceCost,densityCost,replans\n") ||
           (bytes.starts_with(R"({"agents": )") && mentions(bytes, R"("densityCost": )") &&
            mentions(bytes, R"("journeys": [)"));
}

bool looksLikeOurReport(std::string_view bytes) {
    return bytes.starts_with("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n    <testsuite name=\"") &&
           (mentions(bytes, ".wwmap\" tests=\"") || mentions(bytes, R"(name="validators")"));
}

bool looksLikeOurSvg(std::string_view bytes) {
    return bytes.starts_with("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=") &&
           mentions(bytes.substr(0, 300), "\" fill=\"#f4f5f7\"/>\n<");
}

KindTraits traitsOf(OutputKind kind) {
    using Bytes = std::string_view;
    switch (kind) {
    case OutputKind::Document:
        break;
    case OutputKind::Map:
        return {"map", Proof::Ledger};
    case OutputKind::Object:
        return {"object", Proof::Ledger};
    case OutputKind::Grid:
        return {"grid", Proof::Seal};
    case OutputKind::Tiled:
        return {"Tiled map", Proof::Seal, looksLikeOurTiled};
    case OutputKind::Tileset:
        return {"tileset", Proof::Seal, looksLikeOurTileset};
    case OutputKind::Runtime:
        return {"baked map", Proof::Signature, [](Bytes bytes) { return bytes.starts_with("WWNAV\r\n\x1a"); }};
    case OutputKind::Detour:
        return {"Detour mesh", Proof::Ledger};
    case OutputKind::DetourSidecar:
        return {"Detour sidecar", Proof::Seal,
                [](Bytes bytes) { return bytes.starts_with("{\n  \"format\": \"waywright-detour\","); }};
    case OutputKind::Godot:
        return {"Godot scene", Proof::Seal, looksLikeOurScene};
    case OutputKind::Model:
        return {"model", Proof::Seal, looksLikeOurModel};
    case OutputKind::Navmesh:
        return {"navmesh", Proof::Seal,
                [](Bytes bytes) { return bytes.starts_with("{\n  \"format\": \"waywright-navmesh\","); }};
    case OutputKind::Picture:
        return {"picture", Proof::Seal, looksLikeOurSvg};
    case OutputKind::Run:
        return {"run", Proof::Signature,
                [](Bytes bytes) { return bytes.starts_with(R"({"format": "waywright-run",)"); }};
    case OutputKind::Trace:
        return {"trace", Proof::Signature, [](Bytes bytes) { return bytes.starts_with(R"({"step": 0, "at": [)"); }};
    case OutputKind::Statistics:
        return {"statistics", Proof::Seal, looksLikeOurStatistics};
    case OutputKind::TestReport:
        return {"test report", Proof::Seal, looksLikeOurReport};
    }
    return {};
}

std::string firstBytesOf(const std::filesystem::path& file) {
    std::string bytes(64, '\0');
    std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes));
    return bytes;
}

std::string ledgerNoteOn(std::string_view bytes, const KindTraits& traits) {
    return std::string(traits.name) + ", " + checksumOf(bytes);
}

/// A Detour file has no room for a seal, so its sidecar holds its checksum, or from an earlier release none.
bool isVouchedFor(const std::filesystem::path& mesh, std::string_view bytes) {
    const std::filesystem::path sidecar = std::filesystem::path(mesh) += ".json";
    if (std::error_code absent; !bytes.starts_with("TESM") || !std::filesystem::is_regular_file(sidecar, absent))
        return false;
    const auto text = readBinaryFile(sidecar);
    return text && mentions(*text, "\"waywright-detour\"") &&
           (!findSeal(*text) || mentions(*text, R"("meshChecksum": ")" + checksumOf(bytes)));
}

} // namespace

Result<> writeMarked(const Output& output, std::string bytes) {
    const KindTraits traits = traitsOf(output.kind);
    const bool isSealed = traits.proof == Proof::Seal && addSeal(bytes, traits.name);
    if (Result<> written = writeFileAtomically(output.file, bytes); !written)
        return written;
    // A binary model names its generator, as any program that rewrites it does. A sealed file is noted too, in case
    // its seal is cut out.
    const bool isNoted =
        isSealed || traits.proof == Proof::Ledger || (traits.proof == Proof::Seal && output.kind != OutputKind::Model);
    if (isNoted && !isStream(output.file))
        noteInLedger(output.file, outputTopic, ledgerNoteOn(bytes, traits));
    return {};
}

Provenance provenanceOf(const Output& output) {
    const KindTraits traits = traitsOf(output.kind);
    if (traits.proof == Proof::None || traits.proof == Proof::Signature)
        return traits.looksOurs(firstBytesOf(output.file)) ? Provenance::Ours : Provenance::Unknown;
    const auto bytes = readBinaryFile(output.file);
    if (!bytes)
        return Provenance::Unknown;
    if (const auto seal = traits.proof == Proof::Seal ? findSeal(*bytes) : std::nullopt) {
        if (seal->kind != traits.name)
            return Provenance::OtherKind;
        return seal->isIntact ? Provenance::Ours : Provenance::Changed;
    }
    if (output.kind == OutputKind::Detour && isVouchedFor(output.file, *bytes))
        return Provenance::Ours;
    if (const auto note = findInLedger(output.file, outputTopic)) {
        if (*note == ledgerNoteOn(*bytes, traits))
            return Provenance::Ours;
        return note->ends_with(checksumOf(*bytes)) ? Provenance::OtherKind : Provenance::Changed;
    }
    return traits.looksOurs(*bytes) ? Provenance::Ours : Provenance::Unknown;
}

} // namespace waywright::formats

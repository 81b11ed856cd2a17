#include "guard/provenance.h"

#include "guard/paths.h"

#include <waywright/formats/files.h>

#include <algorithm>
#include <fstream>

namespace waywright::formats {
namespace {

constexpr auto outputTopic = "output";

/// How an earlier output of some kind is recognised.
enum class Recognition {
    None,
    Signature, ///< By its first bytes. Such files are not edited by hand.
    Ledger,    ///< By the ledger. The format has no room for a seal, or people edit the file.
    Seal,
};

struct KindTraits {
    std::string_view name;
    Recognition recognition = Recognition::None;
    /// Whether a file with no seal and no ledger entry has exactly the layout that Waywright writes.
    bool (*matchesLayout)(std::string_view bytes) = [](std::string_view) { return false; };
};

bool mentions(std::string_view bytes, std::string_view words) {
    return bytes.find(words) != std::string_view::npos;
}

/// When Godot saves a scene, it adds a uid or, in version 3, spaces within brackets.
bool looksLikeOurScene(std::string_view bytes) {
    if (!bytes.starts_with("[gd_scene load_steps=") || !mentions(bytes, "\n[sub_resource type=\"Navigation") ||
        mentions(bytes, "uid=") || mentions(bytes, "Array( ") || mentions(bytes, "\nscript"))
        return false;
    int others = 0;
    for (std::size_t at = bytes.find("\n["); at != std::string_view::npos; at = bytes.find("\n[", at + 1))
        others += !mentions(bytes.substr(at, bytes.find('\n', at + 1) - at), " type=\"Navigation");
    return others <= 1; // Only the root node may be of another type.
}

/// Tiled adds its version to a map that it saves.
bool looksLikeOurTiled(std::string_view bytes) {
    return (bytes.starts_with("<?xml version=\"1.0\"?>\n<map version=\"1.8\" orientation=") ||
            bytes.starts_with("{\n  \"type\": \"map\",\n  \"version\": \"1.8\",\n")) &&
           mentions(bytes, "-terrains.png\"") && !mentions(bytes, "tiledversion");
}

/// Our tileset is one row of tiles with a palette, and has none of the chunks that a paint program adds.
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
        return {"map", Recognition::Ledger};
    case OutputKind::Object:
        return {"object", Recognition::Ledger};
    case OutputKind::Grid:
        return {"grid", Recognition::Seal};
    case OutputKind::Tiled:
        return {"Tiled map", Recognition::Seal, looksLikeOurTiled};
    case OutputKind::Tileset:
        return {"tileset", Recognition::Seal, looksLikeOurTileset};
    case OutputKind::Runtime:
        return {"baked map", Recognition::Signature, [](Bytes bytes) { return bytes.starts_with("WWNAV\r\n\x1a"); }};
    case OutputKind::Detour:
        return {"Detour mesh", Recognition::Ledger};
    case OutputKind::DetourSidecar:
        return {"Detour sidecar", Recognition::Seal,
                [](Bytes bytes) { return bytes.starts_with("{\n  \"format\": \"waywright-detour\","); }};
    case OutputKind::Godot:
        return {"Godot scene", Recognition::Seal, looksLikeOurScene};
    case OutputKind::Model:
        return {"model", Recognition::Seal, looksLikeOurModel};
    case OutputKind::Navmesh:
        return {"navmesh", Recognition::Seal,
                [](Bytes bytes) { return bytes.starts_with("{\n  \"format\": \"waywright-navmesh\","); }};
    case OutputKind::Picture:
        return {"picture", Recognition::Seal, looksLikeOurSvg};
    case OutputKind::Run:
        return {"run", Recognition::Signature,
                [](Bytes bytes) { return bytes.starts_with(R"({"format": "waywright-run",)"); }};
    case OutputKind::Trace:
        return {"trace", Recognition::Signature,
                [](Bytes bytes) { return bytes.starts_with(R"({"step": 0, "at": [)"); }};
    case OutputKind::Statistics:
        return {"statistics", Recognition::Seal, looksLikeOurStatistics};
    case OutputKind::TestReport:
        return {"test report", Recognition::Seal, looksLikeOurReport};
    }
    return {};
}

std::string firstBytesOf(const std::filesystem::path& file) {
    std::string bytes(64, '\0');
    std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes));
    return bytes;
}

std::string ledgerEntryFor(std::string_view bytes, const KindTraits& traits) {
    return std::string(traits.name) + ", " + checksumOf(bytes);
}

/// A Detour file has no room for a seal, so its sidecar holds its checksum. An unsealed sidecar is trusted without.
bool matchesSidecar(const std::filesystem::path& mesh, std::string_view bytes) {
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
    const bool isSealed = traits.recognition == Recognition::Seal && addSeal(bytes, traits.name);
    if (Result<> written = writeFileAtomically(output.file, bytes); !written)
        return written;
    // A .glb needs no ledger entry, since any program that rewrites it changes its generator field. A sealed file gets
    // an entry too, in case its seal is removed.
    const bool needsEntry = isSealed || traits.recognition == Recognition::Ledger ||
                            (traits.recognition == Recognition::Seal && !looksLikeOurModel(bytes));
    if (needsEntry && !isStream(output.file))
        recordInLedger(output.file, outputTopic, ledgerEntryFor(bytes, traits));
    return {};
}

Provenance provenanceOf(const Output& output) {
    const KindTraits traits = traitsOf(output.kind);
    if (traits.recognition == Recognition::None || traits.recognition == Recognition::Signature)
        return traits.matchesLayout(firstBytesOf(output.file)) ? Provenance::Ours : Provenance::Unknown;
    const auto bytes = readBinaryFile(output.file);
    if (!bytes)
        return Provenance::Unknown;
    if (const auto seal = traits.recognition == Recognition::Seal ? findSeal(*bytes) : std::nullopt) {
        if (seal->kind != traits.name)
            return Provenance::OtherKind;
        return seal->isIntact ? Provenance::Ours : Provenance::Changed;
    }
    if (output.kind == OutputKind::Detour && matchesSidecar(output.file, *bytes))
        return Provenance::Ours;
    if (const auto note = findInLedger(output.file, outputTopic)) {
        if (*note == ledgerEntryFor(*bytes, traits))
            return Provenance::Ours;
        return note->ends_with(checksumOf(*bytes)) ? Provenance::OtherKind : Provenance::Changed;
    }
    return traits.matchesLayout(*bytes) ? Provenance::Ours : Provenance::Unknown;
}

} // namespace waywright::formats

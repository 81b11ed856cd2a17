
#include "import/parsed_source.h"
#include "import/vocabulary.h"
#include "wwmap/sections.h"
#include "wwmap/wwmap.h"

#include <waywright/formats/files.h>
#include <waywright/formats/refusal.h>
#include <waywright/formats/write_guard.h>
#include <waywright/map/terrain_edits.h>

namespace waywright::formats {
namespace {

constexpr std::string_view choicesSignature = "waywright-rules";
constexpr std::string_view choicesName = "waywright.wwrules";

bool isProjectTop(const std::filesystem::path& folder) {
    std::error_code unreadable;
    for (std::filesystem::directory_iterator entry(folder, unreadable), end; entry != end; entry.increment(unreadable))
        if (const auto name = entry->path().filename();
            name == ".git" || name == "project.godot" || name.extension() == ".tiled-project")
            return true;
    return false;
}

ProjectChoices readProjectChoices(const std::filesystem::path& file, Notes& warnings) {
    if (std::error_code missing; !std::filesystem::is_regular_file(file, missing))
        return {file};
    return orThrow(catchRefusal<ProjectChoices>(file, [&] {
        const std::string text = orThrow(readTextFile(file));
        const JsonDocument document(text);
        const JsonValue root(document);
        JsonFields fields(root);
        readSignature(fields, choicesSignature);
        ProjectChoices choices{file, readRules(fields, "rules", warnings), readRules(fields, "confirmed", warnings)};
        if (root.find("terrains"))
            choices.terrains = readTerrains(root, fields, warnings);
        choices.unknown = fields.rest(warnings);
        return choices;
    }));
}

std::string textOf(const ProjectChoices& choices) {
    JsonWriter json;
    json.beginObject(JsonWriter::Layout::LineEach).field("format", choicesSignature).field("version", fileVersion);
    writeList(json, "terrains", choices.terrains, writeTerrain);
    writeList(json, "rules", choices.rules, writeRule);
    writeList(json, "confirmed", choices.confirmed, writeRule);
    endWithUnknown(json, choices.unknown);
    return json.text() + '\n';
}

struct Choice {
    std::string terrain;
    bool isRule = false;
};

using ChoicesBySubject = std::map<std::pair<std::string, std::string>, Choice>; ///< By layer, then value.

/// Collects the user's choices. A tile also gets a rule for every layer, since other maps have other layers.
ChoicesBySubject choicesIn(const ParsedSource& parsed, const Source& source, const Outcomes& outcomes) {
    ChoicesBySubject made;
    std::map<std::string, std::optional<Choice>> anywhere;
    for (std::size_t layer = 0; layer < parsed.layers.size(); ++layer)
        for (std::size_t index = 0; index < parsed.layers[layer].values.size(); ++index) {
            const Outcome& outcome = outcomes.byLayer[layer][index];
            if (outcome.basis != Basis::Rule && outcome.basis != Basis::Confirmed)
                continue;
            const Evidence& evidence = parsed.evidence[layer].values[index];
            const SourceValue& value = parsed.layers[layer].values[index];
            const Choice choice{outcome.becomes, outcome.basis == Basis::Rule};
            made[{parsed.layers[layer].name, value.name}] = choice;
            const bool isOwnKind = evidence.kind == ValueKind::Tile || evidence.kind == ValueKind::TileObject ||
                                   evidence.kind == ValueKind::Entity;
            if (!isOwnKind || evidence.classification.isDecidedByLayer)
                continue;
            auto& common = anywhere.try_emplace(value.name, choice).first->second;
            if (common && common->terrain != choice.terrain)
                common.reset();
        }
    for (const auto& [value, choice] : anywhere)
        if (choice)
            made[{"", value}] = *choice;
    for (const TerrainRule& rule : source.rules) {
        // "Tile Layer 1" means something else in every map.
        if (rule.value.empty() ? !isDefaultName(rule.layer.substr(0, rule.layer.rfind(" ("))) : rule.layer.empty())
            made[{rule.layer, rule.value}] = {rule.terrain, true};
    }
    return made;
}

} // namespace

ProjectChoices findProjectChoices(const std::filesystem::path& source, Notes& warnings) {
    const std::vector<std::filesystem::path> folders = foldersAbove(source);
    for (const std::filesystem::path& folder : folders)
        if (std::error_code missing; std::filesystem::is_regular_file(folder / choicesName, missing))
            return readProjectChoices(folder / choicesName, warnings);
    const auto top = std::ranges::find_if(folders, isProjectTop);
    return {(top == folders.end() ? folders.front() : *top) / choicesName};
}

void keepProjectChoices(const ParsedSource& parsed, const Source& source, const Outcomes& outcomes) {
    Notes ignored;
    ProjectChoices choices = readProjectChoices(parsed.project.file, ignored);
    const ChoicesBySubject made = choicesIn(parsed, source, outcomes);
    // When a rule for every layer changes, the rules for single layers that only repeated it are removed.
    std::set<std::pair<std::string, std::string>> outdated;
    for (const auto* list : {&choices.rules, &choices.confirmed})
        for (const TerrainRule& old : *list)
            if (const auto now = made.find({"", old.value});
                old.layer.empty() && now != made.end() && now->second.terrain != old.terrain)
                outdated.emplace(old.value, old.terrain);
    const auto isReplaced = [&](const TerrainRule& old) {
        if (outdated.contains({old.value, old.terrain}))
            return true;
        const auto fromLayer = made.find({old.layer, ""});
        return made.contains({old.layer, old.value}) || (!old.layer.empty() && fromLayer != made.end());
    };
    std::erase_if(choices.rules, isReplaced);
    std::erase_if(choices.confirmed, isReplaced);
    for (const auto& [subject, choice] : made) {
        (choice.isRule ? choices.rules : choices.confirmed).push_back({subject.first, subject.second, choice.terrain});
        const auto terrain = indexOfId(parsed.terrains, choice.terrain);
        if (terrain && !indexOfId(builtInTerrains(), choice.terrain))
            orThrow(mergeTerrains(choices.terrains, {parsed.terrains[*terrain]}));
    }
    orThrow(WriteGuard().allow(choices.file).write({choices.file}, textOf(choices)));
}

} // namespace waywright::formats

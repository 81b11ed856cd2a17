#include "import/vocabulary.h"

#include <waywright/formats/text_tools.h>

#include <algorithm>
#include <array>
#include <unordered_map>

namespace waywright::formats {
namespace {

/// In the order of Sense.
constexpr std::array<std::string_view, static_cast<std::size_t>(Sense::None)> wordsBySense{
    "camera cam viewport trigger spawn spawner spawnpoint respawn sensor checkpoint waypoint",
    "shadow shading sky cloud parallax lighting fog weather particle backdrop reflection",
    "ghost intangible noclip passthrough walkthrough",
    "collision collider colision colisione colisao kollision kollisionen collisione blocked hitbox",
    "collide collidable collideable colliding solid blocking blocker impassable impassible obstacle obstruction "
    "impassability solidity obstructed barrier obstaculo hinderni",
    "walkable walkability passability passable passible navigable traversable pathable navmesh navigation nav",
    "above overhead roof rooftop canopy ceiling over overlay",
    "decor decoration decorative deco detail decal ornament foreground fg fringe top upper front",
    "bridge ladder stair staircase stairway ramp dock pier plank vine rope doorway opening gap passage tunnel",
    "door gate portcullis",
    "wall fence cliff hedge railing palisade mur muro pared parede wand mauer",
    "shallow ford puddle",
    "water lake sea river ocean pond agua eau wasser",
    "lava pit hole chasm abyss void spike",
    "player hero npc enemy monster mob guard character start goal finish item coin gem pickup collectible collectable "
    "loot key zone area region event marker exit entrance warp portal teleport teleporter music sound audio light text label "
    "route patrol button switch lever target",
    "street road",
    "footpath sidewalk pavement",
    "floor flooring ground terrain background bg base below path carpet rug empty open air free suelo sol boden",
    "tree bush rock boulder stump pillar column statue building house mountain furniture table crate barrel chest box "
    "block bound boundary border platform",
    "grass dirt sand snow mud stone gravel earth",
};

Sense senseOfWord(std::string_view word) {
    static const auto senses = [] {
        std::unordered_map<std::string_view, Sense> all;
        for (std::size_t sense = 0; sense < wordsBySense.size(); ++sense)
            for (const std::string_view known : splitFields(wordsBySense[sense], ""))
                all.emplace(known, static_cast<Sense>(sense));
        return all;
    }();
    const auto found = senses.find(word);
    return found == senses.end() ? Sense::None : found->second;
}

bool isNegation(std::string_view word) {
    return isListed(word, "no not non un never without ignore disable cannot cant dont");
}

std::string singular(std::string word) {
    if (word.size() > 4 && word.ends_with("ies"))
        return word.replace(word.size() - 3, 3, "y");
    if (word.ends_with("xes") || word.ends_with("shes") || word.ends_with("ches"))
        word.pop_back(), word.pop_back();
    else if (word.size() > 2 && word.ends_with('s') && !word.ends_with("ss") && !word.ends_with("llis"))
        word.pop_back();
    return word;
}

/// Parts words that were run together, as in "nocollision" and "wallslayer".
void addWord(std::vector<std::string>& words, const std::string& written) {
    std::string word = singular(written);
    for (const std::string_view ending : {"layer", "map", "tile", "mask", "object", "box", "zone", "area"})
        if (senseOfWord(word) == Sense::None && word.size() > ending.size() + 2 && word.ends_with(ending))
            if (std::string stem = singular(word.substr(0, word.size() - ending.size()));
                senseOfWord(stem) != Sense::None || stem.starts_with("no"))
                word = std::move(stem);
    for (const std::string_view start : {"non", "not", "no", "un", "is"})
        if (senseOfWord(word) == Sense::None && word.starts_with(start))
            if (const std::string rest = word.substr(start.size());
                senseOfWord(rest) != Sense::None || rest == "walk") {
                words.emplace_back(start);
                word = rest;
            }
    words.push_back(std::move(word));
}

bool blocks(Sense sense) {
    return sense == Sense::Collision || sense == Sense::Solid || sense == Sense::Wall;
}

} // namespace

std::vector<std::string> wordsOf(std::string_view name) {
    const auto isLower = [&](std::size_t at) { return at < name.size() && name[at] >= 'a' && name[at] <= 'z'; };
    const auto isUpper = [&](std::size_t at) { return at < name.size() && name[at] >= 'A' && name[at] <= 'Z'; };
    std::vector<std::string> words;
    std::string word;
    for (std::size_t at = 0; at <= name.size(); ++at) {
        const bool isLetter = isLower(at) || isUpper(at) || (at < name.size() && (name[at] & 0x80) != 0);
        // The last capital of "NPCSpawn" starts a word, but not that of "NPCs".
        const bool startsWord = isUpper(at) && at > 0 && (isLower(at - 1) || (isLower(at + 1) && isLower(at + 2)));
        if ((!isLetter || startsWord) && !word.empty()) {
            addWord(words, lowerCase(word));
            word.clear();
        }
        if (isLetter)
            word += name[at];
    }
    return words;
}

bool isListed(std::string_view word, std::string_view list) {
    for (std::size_t at = list.find(word); at != std::string_view::npos && !word.empty(); at = list.find(word, at + 1))
        if ((at == 0 || list[at - 1] == ' ') && (at + word.size() == list.size() || list[at + word.size()] == ' '))
            return true;
    return false;
}

bool hasAnyOf(std::span<const std::string> words, std::string_view list) {
    return std::ranges::any_of(words, [&](const std::string& word) { return isListed(word, list); });
}

NameSense senseOf(std::string_view name) {
    const std::vector<std::string> words = wordsOf(name);
    NameSense found{.name = std::string(name)};
    bool mayBlock = false;
    for (std::size_t at = 0; at < words.size(); ++at) {
        Sense sense = senseOfWord(words[at]);
        const bool isNegated = (at > 0 && isNegation(words[at - 1])) ||
                               (at + 1 < words.size() && isListed(words[at + 1], "free off disabled"));
        if (isListed(words[at], "walk pass go entry") && at > 0 && (isNegated || words[at - 1] == "can"))
            sense = Sense::Walkable;
        if (isNegated)
            sense = blocks(sense) ? Sense::Harmless : sense == Sense::Walkable ? Sense::Solid : Sense::None;
        mayBlock = mayBlock || blocks(sense);
        found.sense = std::min(found.sense, sense);
    }
    // A collision layer for bullets may not stop the player, and neither may an old one, a fake wall or a solid coin.
    const bool isQualified = hasAnyOf(words, "back background bg bullet projectile enemy npc monster sight oneway one "
                                             "old backup unused copy temp fake false secret illusory breakable "
                                             "destructible coin gem pickup collectible loot");
    const bool isRoadBlock =
        isAmong(found.sense, {Sense::Street, Sense::Footpath, Sense::Passage}) &&
        std::ranges::any_of(words, [](const std::string& word) { return senseOfWord(word) == Sense::Prop; });
    found.isMixed = isRoadBlock || (mayBlock && found.sense > Sense::Effect && (!blocks(found.sense) || isQualified));
    return found;
}

NameSense senseOf(std::span<const std::string> names) {
    NameSense found;
    for (const std::string& name : names) {
        NameSense next = senseOf(name);
        const bool isPlainer = (found.sense >= Sense::Prop && next.sense < found.sense) ||
                               (found.sense >= Sense::Wall && next.sense <= Sense::Solid);
        if (isPlainer)
            found = std::move(next);
    }
    return found;
}

bool isDefaultName(std::string_view name) {
    return std::ranges::all_of(wordsOf(name), [](const std::string& word) {
        return isListed(word, "tile object image layer unnamed group value colour copy of");
    });
}

bool isOnlyAboutBlocking(std::string_view name) {
    return std::ranges::all_of(wordsOf(name), [](const std::string& word) {
        const Sense sense = senseOfWord(word);
        return blocks(sense) || sense == Sense::Harmless || sense == Sense::Walkable || isNegation(word) ||
               isListed(word,
                        "is ha can be ge tile layer type kind mode player enabled enable active value flag walk pass "
                        "on by for with movement block sensor trigger free off disabled");
    });
}

} // namespace waywright::formats
